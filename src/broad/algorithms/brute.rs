//! Brute force: compare every box with every later one.
//!
//! It costs N(N−1)/2 comparisons, whatever the boxes are. With nothing to build it wins for a few
//! dozen boxes, and it is the oracle that the others are tested against.

use super::prelude::*;
use crate::broad::kit::Columns;
use crate::broad::structure::pairs_among;

#[derive(Default)]
pub(super) struct Brute {
    columns: Columns,
}

impl Structure for Brute {
    fn update(&mut self, boxes: &[Aabb], _: &BroadPhaseOptions, _: &mut Vec<u32>) -> Result<()> {
        self.columns.resize(boxes.len())?;
        for (index, aabb) in boxes.iter().enumerate() {
            self.columns.set(index, index as u32, aabb);
        }
        Ok(())
    }

    fn units(&self) -> usize {
        self.columns.len()
    }

    fn pairs(&self, mut units: Range<usize>, sink: &mut Sink) -> Result<()> {
        units.try_for_each(|index| {
            let asker = (index as u32, &self.columns.aabb(index));
            sink.check_run(asker, &self.columns, index + 1..self.columns.len(), |_| {
                true
            })
        })
    }

    fn visit(&self, region: &Aabb, asker: u32, sink: &mut Sink) -> Result<()> {
        sink.check_run(
            (asker, region),
            &self.columns,
            0..self.columns.len(),
            |_| true,
        )
    }

    fn least_checks(&self) -> u64 {
        pairs_among(self.columns.len())
    }

    fn census(&self) -> Census {
        Census::of_loads(std::iter::empty(), self.columns.bytes())
    }

    #[cfg(feature = "lab")]
    fn overlay(&self, _: &Aabb, _: &mut dyn FnMut(OverlayCell)) {}

    #[cfg(feature = "lab")]
    fn label_boxes(&self, _: &mut dyn FnMut(u32, u32)) {}
}
