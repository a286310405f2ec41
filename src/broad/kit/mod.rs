//! The parts that algorithms are made of, each written once.

mod cell_lists;
mod columns;
mod partition_tree;
mod sample;
mod sort;
mod sorted_runs;

pub(super) use cell_lists::{CellLists, CellSpan, cell_hash};
pub(super) use columns::{Columns, Entry, GUEST};
pub(super) use partition_tree::{PartitionTree, Split};
pub(super) use sample::{SHADOW_PAIRS, bounds_of, sample_indices, shadow_overlaps, typical_size};
pub(super) use sort::{Keyed, Sorter, counts_to_starts, mend_order, ordered_bits};
pub(super) use sorted_runs::{Place, SortedRuns};

use crate::{Aabb, Vec2};

/// The part of the plane from `low` to `high` along one axis, endless along the other.
pub(super) fn slab(axis: usize, low: f32, high: f32) -> Aabb {
    let mut slab = Aabb::EVERYTHING;
    (slab.min[axis], slab.max[axis]) = (low, high);
    slab
}

/// A box with its infinite edges pulled in, for arithmetic that must not give NaN.
#[inline]
pub(super) fn tamed(aabb: &Aabb) -> Aabb {
    const EDGE: Vec2 = Vec2::splat(1e37);
    Aabb::new(aabb.min.max(-EDGE).min(EDGE), aabb.max.max(-EDGE).min(EDGE))
}
