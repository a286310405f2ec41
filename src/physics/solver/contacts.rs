//! Contacts between bodies, four at a time.
//!
//! A contact keeps the impulse that stops its discs from closing any further than their gap, within
//! its friction cone. Impulses are changes of relative velocity, which each body takes its share
//! of. The same visit moves overlapping discs apart, at a capped speed and with no change of velocity.

use super::{
    Tick, append,
    dealing::{Candidate, Four, deal, is_single},
    impact,
    ledger::Touching,
    make_room,
    motion::{GROUND, Layout, Motion, Motions},
    parting::{Parting, deep_lanes},
    survey::{Disc, columns},
};
use crate::{BodyHandle, Result, Vec2, physics::bodies::Bodies};
use bytemuck::cast;
use wide::{f32x4, i32x4};

/// Overlap that is left alone, as a share of the radii, so that resting contacts do not flicker.
const REST_OVERLAP: f32 = 0.001;
/// A gap of this share of the radii does not end a contact: it is the rounding of resting positions.
const RESTING_GAP: f32 = 0.001;
/// The share of an overlap that one visit removes. With more, a pile lifts itself and falls again.
const PUSH_SHARE: f32 = 0.25;
/// The fastest that one contact removes it, in radii a second.
const PUSH_SPEED: f32 = 24.0;
/// Centres that are within this share of the radii have no direction between them.
const COINCIDENT: f32 = 1e-6;
/// Discs that close by more than this share of their radii in a substep need their time of impact.
const FAST: f32 = 0.25;

/// Four pairs that share no moving body. Vectors point from `a` to `b`.
#[derive(Clone, Copy, Default)]
pub(super) struct Batch {
    /// Indices of the motions.
    pub a: [u32; 4],
    pub b: [u32; 4],
    /// The offset between the centres at the start of the tick.
    pub x: f32x4,
    pub y: f32x4,
    /// The sum of the radii. An empty lane has a negative one, and so never touches.
    pub radii: f32x4,
    /// The share of an impulse that `a` takes.
    pub share: f32x4,
    pub friction: f32x4,
    pub restitution: f32x4,
    pub max_push: f32x4,
    impulse_x: f32x4,
    impulse_y: f32x4,
    /// A bit for each lane: it touched in this tick, touches now, bounced in the last visit.
    pub touched: u8,
    pub touching: u8,
    pub bounced: u8,
}

/// What all visits of one pass share.
struct Constants {
    pushing: f32x4,
    per_substep: f32x4,
    rest_speed: f32x4,
    fast: f32x4,
}

/// The contacts of one block, or of the seam.
#[derive(Default)]
pub(super) struct ContactSet {
    pub candidates: Vec<Candidate>,
    /// How many of the candidates are in batches.
    packed: usize,
    batches: Vec<Batch>,
    /// For each batch, the candidate in each lane.
    places: Vec<[u32; 4]>,
    has_deep_overlaps: bool,
    parting: Parting,
    layout: Layout,
}

impl ContactSet {
    pub fn reset(&mut self, layout: Layout) -> Result<()> {
        self.candidates.clear();
        self.batches.clear();
        self.places.clear();
        (self.packed, self.layout) = (0, layout);
        self.has_deep_overlaps = false;
        self.parting.reserve(layout)
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn extend(&mut self, candidates: &[Candidate]) -> Result<()> {
        let total = self.len() + candidates.len();
        make_room(&mut self.candidates, total)?;
        self.candidates.extend_from_slice(candidates);
        Ok(())
    }

    /// Packs the candidates that are new since the last call into batches.
    pub fn pack(
        &mut self,
        discs: &[Disc],
        bodies: &Bodies,
        tick: &Tick,
        motions: &mut Motions,
    ) -> Result<()> {
        deal(&self.candidates, self.packed, &mut |four| {
            let batch = Batch::new(four, discs, bodies, self.layout, tick);
            batch.warm_start(motions);
            self.has_deep_overlaps |= deep_lanes(&batch) != 0;
            append(&mut self.places, four.places.map(|place| place as u32))?;
            append(&mut self.batches, batch)
        })?;
        self.packed = self.candidates.len();
        Ok(())
    }

    /// Starts the tick by shifting bodies out of deep overlaps.
    pub fn part(&mut self, discs: &[Disc], tick: &Tick, motions: &mut Motions) {
        if self.has_deep_overlaps {
            (self.parting).part(&mut self.batches, self.layout, discs, tick, motions.motions);
        }
    }

    pub fn solve(&mut self, motions: &mut Motions, tick: &Tick, iteration: u32) {
        // However many passes there are, overlap is removed at one speed.
        let pass = Constants {
            pushing: f32x4::splat(if iteration == 0 { PUSH_SHARE } else { 0.0 }),
            per_substep: f32x4::splat(tick.per_substep),
            rest_speed: f32x4::splat(tick.rest_speed),
            fast: f32x4::splat(FAST * tick.per_substep),
        };
        for batch in &mut self.batches {
            let impacts = batch.solve(motions.motions, &pass);
            if impacts != 0 {
                impact::resolve(batch, impacts, motions, tick);
            }
        }
    }

    /// Visits each candidate's place, its latest impulse, and whether it touched.
    #[inline]
    pub fn each_result(&self, mut visit: impl FnMut(usize, Vec2, Touching)) {
        for (batch, places) in self.batches.iter().zip(&self.places) {
            let mut visit_lane = |lane: usize| {
                let has = |bits: u8| bits >> lane & 1 != 0;
                let [x, y] = [&batch.impulse_x, &batch.impulse_y].map(|it| it.as_array()[lane]);
                let touching = Touching::new(has(batch.touched), has(batch.touching));
                visit(places[lane] as usize, Vec2::new(x, y), touching);
            };
            visit_lane(0);
            if !is_single(places) {
                (1..4).for_each(visit_lane);
            }
        }
    }

    /// Calls `count` with the indices of both bodies of each contact, and whether it bears a load.
    #[inline]
    pub fn count_loads(&self, mut count: impl FnMut(u32, bool)) {
        for batch in &self.batches {
            let loaded = batch.loaded_lanes();
            for lane in 0..4 {
                count(batch.a[lane], loaded >> lane & 1 != 0);
                count(batch.b[lane], loaded >> lane & 1 != 0);
            }
        }
    }

    pub fn is_loaded(&self) -> bool {
        self.batches.iter().any(|batch| batch.loaded_lanes() != 0)
    }
}

impl Batch {
    /// A bit for each lane whose centres begin the tick within this share of its radii.
    #[inline(always)]
    pub fn closer_than(&self, share: f32) -> u8 {
        let near = self.radii * share;
        (self.x * self.x + self.y * self.y)
            .simd_lt(near * near.abs())
            .to_bitmask() as u8
    }

    #[inline(always)]
    fn loaded_lanes(&self) -> u32 {
        (self.impulse_x.simd_ne(f32x4::ZERO) | self.impulse_y.simd_ne(f32x4::ZERO)).to_bitmask()
    }

    /// Works out all that stays the same during the tick.
    #[inline(always)]
    fn new(four: &Four, discs: &[Disc], bodies: &Bodies, layout: Layout, tick: &Tick) -> Self {
        let [ax, ay, a_radius, _] = columns(discs, four.owners);
        let [bx, by, b_radius, _] = columns(discs, four.others);
        let [a_weight, a_friction, a_bounce, _] = columns(&bodies.materials, four.owners);
        let [b_weight, b_friction, b_bounce, _] = columns(&bodies.materials, four.others);
        let [p, q, r, s] = four.impulses;
        let carried = |last| tick.carried(f32x4::from_array(last));
        let mut batch = Self {
            a: layout.indices_of(four.owners),
            b: layout.indices_of(four.others),
            x: bx - ax,
            y: by - ay,
            radii: a_radius + b_radius,
            share: a_weight / (a_weight + b_weight),
            friction: (a_friction * b_friction).sqrt(),
            restitution: a_bounce.fast_max(b_bounce),
            max_push: a_radius.fast_min(b_radius) * (PUSH_SPEED * tick.substep),
            impulse_x: carried([p.x, q.x, r.x, s.x]),
            impulse_y: carried([p.y, q.y, r.y, s.y]),
            ..Self::default()
        };
        let coincident = (batch.x.abs() + batch.y.abs()).simd_lt(batch.radii * COINCIDENT);
        if coincident.any() {
            let lanes = coincident.to_bitmask();
            (batch.x, batch.y) = nudged(batch.x, batch.y, batch.radii, lanes, four, bodies);
        }
        if is_single(&four.places) {
            let first: f32x4 = cast([u32::MAX, 0, 0, 0]);
            batch.a = [batch.a[0], GROUND, GROUND, GROUND];
            batch.b = [batch.b[0], GROUND, GROUND, GROUND];
            batch.radii = first.select(batch.radii, -f32x4::ONE);
            batch.impulse_x &= first;
            batch.impulse_y &= first;
        }
        batch.touched = batch.closer_than(1.0);
        batch
    }

    #[inline(always)]
    fn warm_start(&self, motions: &mut Motions) {
        if self.loaded_lanes() != 0 {
            let (x, y) = (self.impulse_x * self.share, self.impulse_y * self.share);
            let changes = f32x4::transpose([-x, -y, self.impulse_x - x, self.impulse_y - y]);
            for (lane, change) in changes.into_iter().enumerate() {
                let ends = [self.a[lane], self.b[lane]].map(|index| index as usize);
                let sums = cast::<_, f32x4>(ends.map(|end| motions.supports[end])) + change;
                [motions.supports[ends[0]], motions.supports[ends[1]]] = cast(sums);
            }
        }
    }

    /// One visit to the four contacts. Returns the lanes that it left for `impact` to resolve.
    #[inline(always)]
    fn solve(&mut self, motions: &mut [Motion], pass: &Constants) -> u8 {
        let zero = f32x4::ZERO;
        let [ax, ay, avx, avy] = columns(motions, self.a);
        let [bx, by, bvx, bvy] = columns(motions, self.b);
        let (x, y) = (self.x + (bx - ax), self.y + (by - ay));
        let distance = (x * x + y * y).fast_max(f32x4::splat(1e-36)).sqrt();
        let inverse = f32x4::ONE / distance;
        let (nx, ny, gap) = (x * inverse, y * inverse, distance - self.radii);

        // The impulse that would stop all relative motion, cut down to what a contact can give.
        let (vx, vy) = (bvx - avx, bvy - avy);
        let (wanted_x, wanted_y) = (self.impulse_x - vx, self.impulse_y - vy);
        let stopping = wanted_x * nx + wanted_y * ny;
        let normal = (stopping - gap.fast_max(zero) * pass.per_substep).fast_max(zero);
        let grip = normal * self.friction;
        let tangent = (nx * wanted_y - ny * wanted_x)
            .fast_min(grip)
            .fast_max(zero - grip);
        let mut impulse_x = nx * normal - ny * tangent;
        let mut impulse_y = ny * normal + nx * tangent;
        let overlap = zero - gap - self.radii * REST_OVERLAP;
        let mut push = (overlap * pass.pushing)
            .fast_min(self.max_push)
            .fast_max(zero);

        let pressed = normal.simd_gt(zero);
        let mut touching = (pressed | gap.simd_le(self.radii * RESTING_GAP)).to_bitmask() as u8;
        let bouncy = self.restitution.simd_gt(zero);
        let threshold = bouncy.select(pass.rest_speed, self.radii * pass.fast);
        let mut impacts = (pressed & stopping.simd_gt(threshold)).to_bitmask() as u8;
        let bounced = std::mem::take(&mut self.bounced);
        if impacts != 0 {
            // Under a load, an approach is an impact only if it is greater than the load.
            let load = self.impulse_x * nx + self.impulse_y * ny;
            impacts &= (stopping - load - load).simd_gt(threshold).to_bitmask() as u8;
            // A pair that is driven together again at once is being pressed, and has to bear it.
            if pass.rest_speed.as_array()[0] > 0.0 {
                impacts &= !bounced;
            }
            let bits = i32x4::splat(impacts.into()) & i32x4::from_array([1, 2, 4, 8]);
            let keep: f32x4 = cast(bits.simd_eq(i32x4::ZERO));
            impulse_x = keep.select(impulse_x, self.impulse_x);
            impulse_y = keep.select(impulse_y, self.impulse_y);
            push &= keep;
            touching &= !impacts;
        }
        self.touching = touching;
        self.touched |= touching;

        let changes = f32x4::transpose([
            nx * push,
            ny * push,
            impulse_x - self.impulse_x,
            impulse_y - self.impulse_y,
        ]);
        (self.impulse_x, self.impulse_y) = (impulse_x, impulse_y);
        for (lane, change) in changes.into_iter().enumerate() {
            let taken = change * self.share.as_array()[lane];
            *bytemuck::cast_mut::<_, f32x4>(&mut motions[self.a[lane] as usize]) -= taken;
            *bytemuck::cast_mut::<_, f32x4>(&mut motions[self.b[lane] as usize]) += change - taken;
        }
        impacts
    }
}

/// Gives the `lanes` whose centres coincide a direction to part in.
#[cold]
fn nudged(
    mut x: f32x4,
    mut y: f32x4,
    radii: f32x4,
    lanes: u32,
    four: &Four,
    bodies: &Bodies,
) -> (f32x4, f32x4) {
    for lane in (0..4).filter(|lane| lanes >> lane & 1 != 0) {
        let [from, to] =
            [four.owners, four.others].map(|slots| scatter(bodies.handles[slots[lane] as usize]));
        let offset = (to - from).normalize_or(Vec2::X) * (radii.as_array()[lane] * COINCIDENT);
        (x.as_mut_array()[lane], y.as_mut_array()[lane]) = offset.into();
    }
    (x, y)
}

/// A point that stands for a body. Bodies on one spot part as if they had been at these points.
fn scatter(body: BodyHandle) -> Vec2 {
    let fraction = |factor: u32| (body.0.wrapping_mul(factor) >> 8) as f32;
    Vec2::new(fraction(0xc13f_a9a9), fraction(0x91e1_0da5))
}
