//! Collision detection: which pairs of bodies may meet in a tick.
//!
//! `paths` predicts where each body goes, `pairs` runs the broad phase on the boxes of those,
//! unless the `pair_list` of an earlier tick will do, `narrow_phase` keeps the pairs whose discs can
//! meet, and `sort` puts them in one order. When the `tracker` sees a body leave its path in
//! mid-tick, `late_pairs` finds its new neighbours.

mod late_pairs;
mod narrow_phase;
mod pair_list;
mod pairs;
mod paths;
mod sort;
mod tracker;

pub use narrow_phase::CONTACT_SLOP;
pub(crate) use pairs::CollisionDetection;
pub(super) use {
    late_pairs::LatePairs,
    narrow_phase::NearPairs,
    paths::{MAX_PAD, Path},
    sort::{BlockKeys, PairRows, pair_of},
    tracker::{ESCAPE_MARGIN, Escape, Tracker},
};
