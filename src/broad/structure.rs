//! What an algorithm has to do. It sees valid boxes, numbered from 0, and nothing else.

#[cfg(feature = "lab")]
use super::lab::OverlayCell;
use super::{BroadPhaseOptions, shared::Sink};
use crate::{Aabb, Result, Vec2};
use std::ops::Range;

/// The most regions that `visit_each` is given.
pub(super) const VISITS_AT_ONCE: usize = 32;

/// A spatial structure.
pub(super) trait Structure: Send + Sync {
    /// Replaces the contents with `boxes`. A structure may turn away boxes that are too large for
    /// it, by appending their indices to `oversized` in order; they are indexed elsewhere.
    fn update(
        &mut self,
        boxes: &[Aabb],
        options: &BroadPhaseOptions,
        oversized: &mut Vec<u32>,
    ) -> Result<()>;

    /// Finding pairs is cut into this many units, such as one box against its neighbours. They can
    /// run in any order and on any thread, and the search can pause between them.
    fn units(&self) -> usize;

    /// Reports the overlapping pairs that these units find. Each pair belongs to one unit.
    fn pairs(&self, units: Range<usize>, sink: &mut Sink) -> Result<()>;

    /// Reports each box that overlaps `region` once, paired with `asker`.
    fn visit(&self, region: &Aabb, asker: u32, sink: &mut Sink) -> Result<()>;

    /// Visits several regions. A structure can then wait for their memory all at once.
    fn visit_each(&self, askers: &[(u32, Aabb)], sink: &mut Sink) -> Result<()> {
        (askers.iter()).try_for_each(|(asker, region)| self.visit(region, *asker, sink))
    }

    /// Counts what the structure holds.
    fn census(&self) -> Census;

    /// The comparisons that `pairs` is already known to need, so that hopeless work is not begun.
    fn least_checks(&self) -> u64 {
        0
    }

    /// Lists the cells to draw. Those outside `view` may be left out.
    #[cfg(feature = "lab")]
    fn overlay(&self, view: &Aabb, draw: &mut dyn FnMut(OverlayCell));

    /// Calls `label(box, number)` with a number that the boxes of one cell share.
    #[cfg(feature = "lab")]
    fn label_boxes(&self, label: &mut dyn FnMut(u32, u32));

    /// Panics if an invariant of the structure is broken.
    #[cfg(test)]
    fn validate(&self) {}
}

/// A structure's share of [`BroadPhaseStats`](super::BroadPhaseStats).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    pub entries: u64,
    pub cells: u64,
    pub max_cell_load: u64,
    /// Boxes that it holds although they are too large for its cells.
    pub oversized: u64,
    pub bytes: usize,
    pub cell_size: Option<Vec2>,
}

impl Census {
    /// The census of cells that hold these numbers of boxes.
    pub fn of_loads(loads: impl Iterator<Item = usize>, bytes: usize) -> Self {
        let mut census = Self {
            bytes,
            ..Self::default()
        };
        for load in loads {
            census.entries += load as u64;
            census.cells += u64::from(load > 0);
            census.max_cell_load = census.max_cell_load.max(load as u64);
        }
        census
    }
}

/// N(N−1)/2.
pub(super) fn pairs_among(count: usize) -> u64 {
    count as u64 * count.saturating_sub(1) as u64 / 2
}
