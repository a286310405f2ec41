//! Contacts between bodies.
//!
//! A block's sorted pairs are listed in `block_contacts`, and take their last impulses from the
//! `cache`. `batching` groups them in fours, which a `set` hands to `solve` in every substep. Bounces
//! go on to `time_of_impact`, and deep overlaps are removed by `depenetrate`. `report` reads
//! the contacts of a finished tick.

mod batching;
mod block_contacts;
mod cache;
mod depenetrate;
mod report;
mod set;
mod solve;
mod time_of_impact;

pub(crate) use cache::ContactCache;
pub(super) use {
    block_contacts::{BlockContacts, CachedContact},
    set::ContactSet,
};
