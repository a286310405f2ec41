//! What every algorithm gets without writing it.
//!
//! ```text
//! BoxSet        the caller's boxes and groups: the moving ones, or the static ones
//!   Layer       those of them that are indexed together
//!     Shelf     the chosen structure
//!     Shelf     `auto`, for the boxes that the chosen structure turned away
//! ```
//!
//! Pairs come from within each shelf and from across each two; a query asks every shelf.

mod box_set;
mod density;
mod layer;
mod nearest;
mod pairing;
mod raycast;
mod referee;
mod searcher;
mod sink;

pub(super) use box_set::BoxSet;
pub(super) use layer::{Layer, ShelfView, Shelves};
pub(crate) use nearest::Ranked;
pub(super) use pairing::Pairing;
pub(crate) use pairing::Progress;
pub(super) use referee::too_many_pairs;
pub(super) use searcher::SearchScratch;
pub(crate) use searcher::Searcher;
pub(super) use sink::Sink;
#[cfg(feature = "lab")]
pub(super) use {pairing::Job, referee::Referee, sink::Findings};
