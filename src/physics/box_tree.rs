//! A bounding volume hierarchy with four children to a node, over colliders or the pieces of one.
//!
//! It is not a `BroadPhase` because every thread reads it at once in mid-tick, and because the chosen
//! algorithm must not change its cost.
//!
//! Boxes can be appended cheaply by the logarithmic method (Bentley and Saxe): it is a forest of
//! static trees, each under half the size of the one before, and only the last few are rebuilt.

use crate::{
    Aabb, Pair, Result, Vec2,
    broad::{ordered_bits, select_pair},
    memory,
};
use glam::DVec2;
use wide::f32x4;

/// Marks a child that is a box's id, not a node.
const LEAF: u32 = 1 << 31;
/// So few boxes are tested in turn, and need no nodes.
const FEW: usize = 4;

/// A disc that moves along a ray: where it starts, its unit direction and its radius.
pub(super) type Sweep = (DVec2, DVec2, f64);

#[derive(Clone, Copy)]
struct Node {
    /// The children's `min.x`, `min.y`, `max.x` and `max.y`. NaN in an unused lane fails every test.
    edges: [f32x4; 4],
    children: [u32; 4],
}

/// One tree of the forest.
#[derive(Clone, Copy)]
struct Root {
    first_box: u32,
    /// Its root, which its other nodes follow.
    node: u32,
}

#[derive(Default)]
pub(super) struct BoxTree {
    bounds: Option<Aabb>,
    boxes: Vec<Aabb>,
    nodes: Vec<Node>,
    roots: Vec<Root>,
    /// How many of the boxes are in the trees. The others, at most `FEW`, are tested in turn.
    indexed: usize,
    /// Scratch for building: a coordinate above an id.
    keys: Vec<Pair>,
}

impl BoxTree {
    pub fn len(&self) -> usize {
        self.boxes.len()
    }

    /// A box around all of them.
    pub fn bounds(&self) -> Aabb {
        self.bounds.unwrap_or(Aabb::NOTHING)
    }

    pub fn clear(&mut self) {
        self.bounds = None;
        self.boxes.clear();
        self.nodes.clear();
        self.roots.clear();
        self.indexed = 0;
    }

    /// Makes room for `total` boxes in all, so that `extend` allocates nothing.
    pub fn reserve(&mut self, total: usize) -> Result<()> {
        memory::reserve(&mut self.boxes, total)?;
        if total > FEW {
            memory::reserve(&mut self.nodes, total)?;
            memory::reserve(&mut self.keys, total)?;
            memory::reserve(&mut self.roots, total.ilog2() as usize + 1)?;
        }
        Ok(())
    }

    /// Frees the room that `reserve` took in excess.
    pub fn shrink(&mut self) {
        self.boxes.shrink_to_fit();
        self.nodes.shrink_to_fit();
        self.keys = Vec::new();
    }

    /// Appends boxes, whose ids count on from the last. There must be room for them.
    pub fn extend(&mut self, boxes: &mut dyn Iterator<Item = Aabb>) {
        for aabb in boxes {
            self.bounds = Some(self.bounds().union(&aabb));
            self.boxes.push(aabb);
        }
        let (mut first, end) = (self.indexed, self.boxes.len());
        if end - first <= FEW {
            return;
        }
        while let Some(&Root { first_box, node }) = self.roots.last()
            && first - first_box as usize <= 2 * (end - first)
        {
            first = first_box as usize;
            self.nodes.truncate(node as usize);
            self.roots.pop();
        }
        let mut keys = std::mem::take(&mut self.keys);
        keys.clear();
        keys.extend((first as u32..end as u32).map(|id| [0, id]));
        let (first_box, node) = (first as u32, self.build(&mut keys).0);
        self.roots.push(Root { first_box, node });
        (self.keys, self.indexed) = (keys, end);
    }

    /// Returns the child that stands for one box or more, and its bounds.
    fn build(&mut self, keys: &mut [Pair]) -> (u32, Aabb) {
        if let [[_, id]] = *keys {
            return (id | LEAF, self.boxes[id as usize]);
        }
        let mut node = Node {
            edges: [f32x4::splat(f32::NAN); 4],
            children: [0; 4],
        };
        let (place, mut all) = (self.nodes.len(), Aabb::NOTHING);
        self.nodes.push(node);
        let [[a, b], [c, d]] = self.halve(keys).map(|half| self.halve(half));
        for (lane, quarter) in [a, b, c, d].into_iter().enumerate() {
            if !quarter.is_empty() {
                let (child, aabb) = self.build(quarter);
                let edges: [f32; 4] = bytemuck::cast(aabb);
                (0..4).for_each(|edge| node.edges[edge].as_mut_array()[lane] = edges[edge]);
                node.children[lane] = child;
                all = all.union(&aabb);
            }
        }
        self.nodes[place] = node;
        (place as u32, all)
    }

    /// Splits at the median centre along the wider axis. Keys are unique, so every platform agrees.
    fn halve<'a>(&self, keys: &'a mut [Pair]) -> [&'a mut [Pair]; 2] {
        let center = |[_, id]: Pair| {
            let Aabb { min, max } = self.boxes[id as usize];
            min.max(Vec2::splat(-1e30)) + max.min(Vec2::splat(1e30))
        };
        let points = keys.iter().map(|&key| Aabb::new(center(key), center(key)));
        let spread = points.fold(Aabb::NOTHING, |all, it| all.union(&it)).size();
        for key in &mut *keys {
            // Adding 0 drops the sign of a zero.
            key[0] = ordered_bits::from(center(*key)[usize::from(spread.y > spread.x)] + 0.0);
        }
        let middle = keys.len() / 2;
        select_pair(keys, middle);
        keys.split_at_mut(middle).into()
    }

    /// Whether `test` holds for the id of any box that meets `region`. It stops at the first.
    #[inline]
    pub fn any(&self, region: &Aabb, test: &mut dyn FnMut(u32) -> bool) -> bool {
        let mut loose = (self.indexed as u32..).zip(&self.boxes[self.indexed..]);
        (self.roots.iter()).any(|root| self.any_below(root.node, region, test))
            || loose.any(|(id, aabb)| aabb.overlaps(region) && test(id))
    }

    /// Calls `visit` with the id of each box that meets `region`, until it fails.
    #[inline]
    pub fn visit(&self, region: &Aabb, visit: impl FnMut(u32) -> Result<()>) -> Result<()> {
        until_failure(|test| self.any(region, test), visit)
    }

    fn any_below(&self, node: u32, region: &Aabb, test: &mut dyn FnMut(u32) -> bool) -> bool {
        let Node { edges, children } = &self.nodes[node as usize];
        let meets = edges[0].simd_le(f32x4::splat(region.max.x))
            & edges[1].simd_le(f32x4::splat(region.max.y))
            & edges[2].simd_ge(f32x4::splat(region.min.x))
            & edges[3].simd_ge(f32x4::splat(region.min.y));
        let mut lanes = meets.to_bitmask();
        while lanes != 0 {
            let child = children[lanes.trailing_zeros() as usize & 3];
            lanes &= lanes - 1;
            let found = match child & LEAF {
                0 => self.any_below(child, region, test),
                _ => test(child ^ LEAF),
            };
            if found {
                return true;
            }
        }
        false
    }

    /// The least that `distance` gives for any id, or `limit`. No item may be nearer than its box.
    pub fn nearest(
        &self,
        point: Vec2,
        mut limit: f64,
        distance: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        for root in &self.roots {
            limit = self.nearest_below(root.node, point, limit, distance);
        }
        (self.indexed as u32..self.len() as u32).fold(limit, |least, id| least.min(distance(id)))
    }

    fn nearest_below(
        &self,
        node: u32,
        point: Vec2,
        mut limit: f64,
        distance: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        let Node { edges, children } = &self.nodes[node as usize];
        let beyond = |axis: usize| {
            let at = f32x4::splat(point[axis]);
            let outside = (edges[axis] - at).fast_max(at - edges[axis + 2]);
            outside & outside.simd_gt(f32x4::ZERO)
        };
        let (x, y) = (beyond(0), beyond(1));
        // Capped where a square overflows, and shrunk by more than rounding can have added.
        let gaps = (x * x + y * y).sqrt().fast_min(f32x4::splat(1e19));
        let mut gaps = (gaps * 0.999_999).to_array();
        loop {
            let unused = |lane: &usize| children[*lane] == 0;
            let mut lanes = (0..4).filter(|lane| !unused(lane) && f64::from(gaps[*lane]) < limit);
            let Some(first) = lanes.next() else {
                return limit;
            };
            let lane = lanes.fold(first, |a, b| if gaps[b] < gaps[a] { b } else { a });
            gaps[lane] = f32::INFINITY;
            limit = match children[lane] & LEAF {
                0 => self.nearest_below(children[lane], point, limit, distance),
                _ => limit.min(distance(children[lane] ^ LEAF)),
            };
        }
    }

    /// The least that `distance` gives for any id, or `limit`. It asks only about boxes that a sweep
    /// enters within the least so far, and mostly about the nearer ones first.
    pub fn along(
        &self,
        sweep: &Sweep,
        mut limit: f64,
        distance: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        for root in &self.roots {
            limit = self.along_below(root.node, sweep, limit, distance);
        }
        for (id, aabb) in (self.indexed as u32..).zip(&self.boxes[self.indexed..]) {
            if entry(sweep, bytemuck::cast(*aabb)) <= limit {
                limit = limit.min(distance(id));
            }
        }
        limit
    }

    fn along_below(
        &self,
        node: u32,
        sweep: &Sweep,
        mut limit: f64,
        distance: &mut dyn FnMut(u32) -> f64,
    ) -> f64 {
        let Node { edges, children } = &self.nodes[node as usize];
        let mut entries = f32x4::transpose(*edges).map(|aabb| entry(sweep, aabb.to_array()));
        loop {
            let reached = (0..4).filter(|&lane| children[lane] != 0 && entries[lane] <= limit);
            let Some(lane) = reached.reduce(|a, b| if entries[b] < entries[a] { b } else { a })
            else {
                return limit;
            };
            entries[lane] = f64::NAN;
            limit = match children[lane] & LEAF {
                0 => self.along_below(children[lane], sweep, limit, distance),
                _ => limit.min(distance(children[lane] ^ LEAF)),
            };
        }
    }
}

/// How far a sweep goes before it may touch a box, by the slab test. It is NaN for a miss.
#[inline(never)]
fn entry(&(from, direction, radius): &Sweep, edges: [f32; 4]) -> f64 {
    let (mut enter, mut leave) = (0.0, f64::INFINITY);
    for axis in 0..2 {
        let [min, max] = [edges[axis], edges[axis + 2]].map(f64::from);
        // The box of a collider that is moved or turned has been rounded.
        let margin = radius + 1e-6 * (min.abs() + max.abs()) + 1e-12 * from[axis].abs() + 1e-30;
        let [a, b] = [min - margin, max + margin].map(|edge| (edge - from[axis]) / direction[axis]);
        let (near, far) = if a < b { (a, b) } else { (b, a) };
        enter = if near > enter { near } else { enter };
        leave = if far < leave { far } else { leave };
    }
    if enter <= leave && enter < f64::INFINITY {
        enter
    } else {
        f64::NAN
    }
}

/// A box that is sure to hold all within `range` of a point.
#[inline]
pub(super) fn region_around(center: DVec2, range: f64) -> Aabb {
    let center = center.as_vec2();
    let rounding = (center.abs() + range as f32) * (2.0 * f32::EPSILON) + f32::MIN_POSITIVE;
    Aabb::around(center, rounding + range as f32)
}

/// Runs a search that stops at its first hit, with a visitor whose failure is that hit.
#[inline]
pub(super) fn until_failure(
    search: impl FnOnce(&mut dyn FnMut(u32) -> bool) -> bool,
    mut visit: impl FnMut(u32) -> Result<()>,
) -> Result<()> {
    let mut failure = None;
    search(&mut |id| visit(id).map_err(|error| failure = Some(error)).is_err());
    failure.map_or(Ok(()), Err)
}
