//! Building the tree from nothing: halve the space that the centres take up, top down.

use super::Bvh;
use super::node::{Bounds, NONE, Node};
use crate::broad::kit::tamed;
use crate::{Aabb, Result, Vec2, memory};

/// Below this depth, lists are halved by count, which bounds the height at any scale.
const MAX_SPATIAL_DEPTH: u32 = 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    center: Vec2,
    id: u32,
}

impl Bvh {
    pub(super) fn rebuild(&mut self) -> Result<()> {
        let count = self.boxes.len();
        memory::resize(&mut self.nodes, 2 * count, Node::default())?;
        let mut scratch = std::mem::take(&mut self.scratch);
        let items = memory::scratch(&mut scratch, count)?;
        for (item, (id, aabb)) in items.iter_mut().zip((0..).zip(&self.boxes)) {
            let center = tamed(aabb).center();
            *item = Item { center, id };
            self.nodes[2 * id as usize] = Node {
                bounds: Self::enlarged(aabb, self.margin),
                ..Node::default()
            };
        }
        self.spare_branch = 1;
        self.root = self.build(items, 0);
        self.nodes[self.root as usize].parent = NONE;
        self.scratch = scratch;
        Ok(())
    }

    /// Returns the root of a tree over `items`. Branches are taken in order from `spare_branch`.
    fn build(&mut self, items: &mut [Item], depth: u32) -> u32 {
        if let [only] = items {
            return 2 * only.id;
        }
        let spatial = items.len() > 2 && depth < MAX_SPATIAL_DEPTH;
        let cut = spatial.then(|| partition(items)).flatten();
        let (low, high) = items.split_at_mut(cut.unwrap_or(items.len() / 2));
        let children = [self.build(low, depth + 1), self.build(high, depth + 1)];
        let branch = self.spare_branch;
        self.spare_branch += 2;
        self.adopt(branch, children);
        branch
    }
}

/// Moves the items in the lower half of the longer side to the front, and returns how many they
/// are, unless one half is empty.
fn partition(items: &mut [Item]) -> Option<usize> {
    let points = (items.iter()).map(|item| Bounds::from(Aabb::new(item.center, item.center)));
    let spread = Aabb::from(points.fold(Bounds::NOTHING, Bounds::union));
    let axis = usize::from(spread.size().y > spread.size().x);
    let middle = spread.center()[axis];
    let mut low = 0;
    // Always swapping costs less than a branch that goes either way half of the time.
    for next in 0..items.len() {
        let is_low = items[next].center.as_ref()[axis] < middle;
        items.swap(low, next);
        low += usize::from(is_low);
    }
    (0 < low && low < items.len()).then_some(low)
}
