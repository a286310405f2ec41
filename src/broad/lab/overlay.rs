//! The structure as something to draw.

use crate::Aabb;
use crate::broad::{BroadPhase, layers::SubIndexView};
use glam::UVec2;

/// A cell, strip or node.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct OverlayCell {
    /// Where it is. A strip is cut to the view; with an endless view, edges may be infinite.
    pub bounds: Aabb,
    /// The boxes that it holds itself.
    pub load: u32,
    /// Its level in a tree, and 0 elsewhere.
    pub depth: u32,
    /// Whether it has no children.
    pub leaf: bool,
}

impl OverlayCell {
    /// A cell of a structure that has no levels.
    pub(in crate::broad) fn flat(bounds: Aabb, load: usize) -> Self {
        Self {
            bounds,
            load: load as u32,
            depth: 0,
            leaf: true,
        }
    }
}

/// What a picture of the structure needs beyond its cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OverlayDetails {
    /// The whole array of each bounded grid, with its columns and rows.
    pub arrays: Vec<(Aabb, UVec2)>,
    /// The boxes that lie across a cut of a tree, and so stay above its leaves.
    pub boxes_at_cuts: Vec<u32>,
    /// The axis along which sweep and prune has sorted.
    pub sweep_axis: Option<usize>,
}

/// What a structure adds for the page.
pub(in crate::broad) trait Overlay {
    /// Lists the cells to draw. Those outside `view` may be left out.
    fn overlay(&self, view: &Aabb, draw: &mut dyn FnMut(OverlayCell));

    /// Calls `label(box, number)` with a number that the boxes of one cell share.
    fn label_boxes(&self, label: &mut dyn FnMut(u32, u32));

    /// Adds its own details, if it has any.
    fn add_details(&self, _: &mut OverlayDetails) {}
}

impl BroadPhase {
    fn chosen_structures(&self) -> impl Iterator<Item = SubIndexView<'_>> {
        (self.contents.sub_indices().iter()).filter(|it| !it.oversized)
    }

    /// Lists the cells of the chosen structure that meet `view`: of the moving boxes, then of the
    /// static ones.
    pub fn overlay(&self, view: Aabb, visit: &mut dyn FnMut(OverlayCell)) {
        for sub_index in self.chosen_structures() {
            sub_index.structure.overlay(&view, &mut |cell| {
                if cell.bounds.overlaps(&view) {
                    visit(cell);
                }
            });
        }
    }

    /// What the cells of the chosen structure do not tell.
    pub fn overlay_details(&self) -> OverlayDetails {
        let mut details = OverlayDetails::default();
        for sub_index in self.chosen_structures() {
            let known = details.boxes_at_cuts.len();
            sub_index.structure.add_details(&mut details);
            let local = details.boxes_at_cuts.split_off(known);
            let ids = local.into_iter().filter_map(|it| sub_index.id(it));
            details.boxes_at_cuts.extend(ids);
        }
        details
    }

    /// Gives each box a number that the boxes of one cell share, and that stays with the cell.
    /// A box in several cells gets one of them, and a box in none gets 0.
    pub fn cell_of_each_box(&self, labels: &mut Vec<u32>) {
        labels.clear();
        labels.resize(self.len(), 0);
        for sub_index in self.chosen_structures() {
            sub_index.structure.label_boxes(&mut |local, label| {
                if let Some(id) = sub_index.id(local) {
                    labels[id as usize] = label;
                }
            });
        }
    }
}
