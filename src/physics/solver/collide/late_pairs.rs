//! New pairs for bodies that are knocked off their expected paths in mid-tick.
//!
//! Without them, a body that is hit hard would fly through the neighbour behind it. The broad phase
//! is asked about the rest of its new path. It knows only the old paths of other such bodies, so those
//! are paired by sort and sweep. An explosion could ask without end, so each tick has a budget.

use super::{pairs::CollisionDetection, paths::Path, tracker::Escape};
use crate::{Aabb, Pair, Result, Vec2, broad::sort_pairs, memory, physics::bodies::Bodies};

/// The boxes that a tick may look at: in any case, and for each body whose path is swept. A further
/// one is allowed for every four bodies.
const BUDGET: usize = 8192;
const BUDGET_PER_SWEPT: usize = 64;
/// What a query costs besides the boxes that it finds.
const QUERY_COST: usize = 4;
/// How many comparisons of the sweep cost as much as one box of a query.
const SWEEP_DISCOUNT: usize = 16;

#[derive(Default)]
pub(crate) struct LatePairs {
    /// All so far, as owner and other, in ascending order.
    known: Vec<Pair>,
    /// Those of the latest search.
    pub found: Vec<Pair>,
    /// All of this tick, and how many of them have been searched for.
    pub escapes: Vec<Escape>,
    searched: usize,
    /// For the sweep: the box of each escape, and its low edge and number, in ascending order.
    boxes: Vec<Aabb>,
    order: Vec<Pair>,
    budget: usize,
}

impl LatePairs {
    pub fn reset(&mut self, collision: &CollisionDetection) {
        self.known.clear();
        self.escapes.clear();
        self.searched = 0;
        self.budget = BUDGET + collision.discs.len() / 4 + BUDGET_PER_SWEPT * collision.swept;
    }

    pub fn len(&self) -> usize {
        self.known.len()
    }

    /// Finds the pairs that the new escapes need from the share `from` of the tick on, but for
    /// those that are solved already.
    pub fn find(
        &mut self,
        from: f32,
        collision: &mut CollisionDetection,
        bodies: &Bodies,
        is_solved: &dyn Fn(Pair) -> bool,
    ) -> Result<()> {
        self.found.clear();
        let first = std::mem::replace(&mut self.searched, self.escapes.len());
        if first == self.escapes.len() || self.budget == 0 {
            return Ok(());
        }
        for number in first..self.escapes.len() {
            self.query(self.escapes[number], from, collision)?;
        }
        self.sweep(first, from)?;
        sort_pairs(&mut self.found);
        self.found.dedup();
        self.found.retain(|&pair| {
            let [a, b] = pair.map(|slot| bodies.groups[slot as usize]);
            pair[0] != pair[1]
                && a.collides(b)
                && !is_solved(pair)
                && self.known.binary_search(&pair).is_err()
        });
        memory::extend(&mut self.known, &self.found)?;
        sort_pairs(&mut self.known);
        Ok(())
    }

    /// Pairs an escape with the bodies that are on their first paths.
    fn query(
        &mut self,
        Escape { slot, path }: Escape,
        from: f32,
        collision: &mut CollisionDetection,
    ) -> Result<()> {
        let region = path.bounds(from, collision.frame);
        if self.budget == 0 || !region.is_finite() {
            return Ok(());
        }
        let (near, discs, travels) = collision.query(region)?;
        self.budget = self.budget.saturating_sub(QUERY_COST + near.len());
        for &other in near {
            if path.may_meet(&Path::of(other as usize, discs, travels), from) {
                memory::push_ample(&mut self.found, [slot.max(other), slot.min(other)])?;
            }
        }
        Ok(())
    }

    /// Pairs the escapes from `first` on with all escapes.
    fn sweep(&mut self, first: usize, from: f32) -> Result<()> {
        self.boxes.clear();
        self.order.clear();
        memory::reserve_ample(&mut self.boxes, self.escapes.len())?;
        memory::reserve_ample(&mut self.order, self.escapes.len())?;
        (self.boxes).extend(
            self.escapes
                .iter()
                .map(|it| it.path.bounds(from, Vec2::ZERO)),
        );
        let finite = (0..).zip(&self.boxes).filter(|(_, aabb)| aabb.is_finite());
        let all = finite
            .clone()
            .fold(Aabb::NOTHING, |all, (_, aabb)| all.union(aabb));
        let axis = usize::from(all.size().y > all.size().x);
        // The bits of a distance sort as the distance does. `abs` drops the sign of a zero.
        let edge = |at: Vec2| (at[axis] - all.min[axis]).abs().to_bits();
        (self.order).extend(finite.map(|(number, aabb)| [edge(aabb.min), number]));
        sort_pairs(&mut self.order);

        let mut comparisons = self.budget.saturating_mul(SWEEP_DISCOUNT);
        for (rank, &[_, a]) in self.order.iter().enumerate() {
            let (a, end) = (a as usize, edge(self.boxes[a as usize].max));
            for &[_, b] in self.order[rank + 1..]
                .iter()
                .take(comparisons)
                .take_while(|it| it[0] <= end)
            {
                comparisons -= 1;
                let b = b as usize;
                let (one, other) = (&self.escapes[a], &self.escapes[b]);
                if a.max(b) >= first
                    && self.boxes[a].overlaps(&self.boxes[b])
                    && one.path.may_meet(&other.path, from)
                {
                    memory::push_ample(
                        &mut self.found,
                        [one.slot.max(other.slot), one.slot.min(other.slot)],
                    )?;
                }
            }
        }
        self.budget = comparisons / SWEEP_DISCOUNT;
        Ok(())
    }
}
