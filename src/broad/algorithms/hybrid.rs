//! Hybrid: brute force below a threshold, and a chosen structure from there up.
//!
//! A structure takes time to build, which a handful of boxes never pay back. It loses where the
//! threshold is set far from the count at which the two cost the same.

use super::brute::Brute;
use super::prelude::*;

struct Hybrid {
    /// Brute force and the structure. Both keep their memory while the other works.
    choices: [Box<dyn Structure>; 2],
    chosen: usize,
}

pub(super) fn make(options: &BroadPhaseOptions) -> Box<dyn Structure> {
    Box::new(Hybrid {
        choices: [Box::<Brute>::default(), options.above.make(options)],
        chosen: 0,
    })
}

impl Structure for Hybrid {
    fn update(
        &mut self,
        boxes: &[Aabb],
        options: &BroadPhaseOptions,
        oversized: &mut Vec<u32>,
    ) -> Result<()> {
        self.chosen = usize::from(boxes.len() >= options.threshold as usize);
        self.choices[self.chosen].update(boxes, options, oversized)
    }

    fn units(&self) -> usize {
        self.choices[self.chosen].units()
    }

    fn pairs(&self, units: Range<usize>, sink: &mut Sink) -> Result<()> {
        self.choices[self.chosen].pairs(units, sink)
    }

    fn visit(&self, region: &Aabb, asker: u32, sink: &mut Sink) -> Result<()> {
        self.choices[self.chosen].visit(region, asker, sink)
    }

    fn least_checks(&self) -> u64 {
        self.choices[self.chosen].least_checks()
    }

    fn census(&self) -> Census {
        let mut census = self.choices[self.chosen].census();
        census.bytes += self.choices[1 - self.chosen].census().bytes;
        census
    }

    #[cfg(feature = "lab")]
    fn overlay(&self, view: &Aabb, draw: &mut dyn FnMut(OverlayCell)) {
        self.choices[self.chosen].overlay(view, draw);
    }

    #[cfg(feature = "lab")]
    fn label_boxes(&self, label: &mut dyn FnMut(u32, u32)) {
        self.choices[self.chosen].label_boxes(label);
    }
}
