//! The tuned path: cut space into strips, and sweep along each.
//!
//! ```text
//! ──────────────────────────────────
//!   ▭  ▭▭   ▭    ┌┐  ▭     ▭▭   ▭     1. plan   a sample says where to cut, and which way
//! ───────────────┤├─────────────────  2. deal   each box goes to the strips that it reaches
//!  ▭   ▭   ▭▭▭   └┘    ▭  ▭     ▭     3. sort   each strip by where its boxes start
//! ──────────────────────────────────  4. sweep  eight comparisons at a time
//! ```
//!
//! A box is at home in the strip of its low edge, and a guest in any above. A pair counts only
//! where one of the two is at home, so it is found once. A strip is small enough to stay in cache,
//! and only its thickness has to fit the boxes: along it, the sort adapts to anything.
//!
//! It is linear. Strips lose where long boxes lie in bundles both ways; the plan sees that, and a
//! tree is used instead.

mod deal;
mod plan;
mod ruler;
mod strips;

use super::bvh::Bvh;
use super::prelude::*;
use strips::Strips;

#[derive(Default)]
pub(super) struct Auto {
    strips: Strips,
    tree: Bvh,
    uses_tree: bool,
}

impl Auto {
    fn chosen(&self) -> &dyn Structure {
        if self.uses_tree {
            &self.tree
        } else {
            &self.strips
        }
    }
}

impl Structure for Auto {
    fn update(
        &mut self,
        boxes: &[Aabb],
        options: &BroadPhaseOptions,
        oversized: &mut Vec<u32>,
    ) -> Result<()> {
        self.strips.update(boxes, options, oversized)?;
        self.uses_tree = self.strips.gave_up();
        if !self.uses_tree {
            return Ok(());
        }
        let tight = BroadPhaseOptions {
            leaf_margin: 0.0,
            ..*options
        };
        self.tree.update(boxes, &tight, oversized)
    }

    fn units(&self) -> usize {
        self.chosen().units()
    }

    fn pairs(&self, units: Range<usize>, sink: &mut Sink) -> Result<()> {
        self.chosen().pairs(units, sink)
    }

    fn visit(&self, region: &Aabb, asker: u32, sink: &mut Sink) -> Result<()> {
        self.chosen().visit(region, asker, sink)
    }

    fn visit_each(&self, askers: &[(u32, Aabb)], sink: &mut Sink) -> Result<()> {
        self.chosen().visit_each(askers, sink)
    }

    fn census(&self) -> Census {
        Census {
            bytes: self.strips.census().bytes + self.tree.census().bytes,
            ..self.chosen().census()
        }
    }

    #[cfg(feature = "lab")]
    fn overlay(&self, view: &Aabb, draw: &mut dyn FnMut(OverlayCell)) {
        self.chosen().overlay(view, draw);
    }

    #[cfg(feature = "lab")]
    fn label_boxes(&self, label: &mut dyn FnMut(u32, u32)) {
        self.chosen().label_boxes(label);
    }
}
