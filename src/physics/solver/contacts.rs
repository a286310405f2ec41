//! Contacts between bodies, four at a time.
//!
//! A contact keeps the impulse that stops its discs from closing any further than their gap, within
//! its friction cone. Impulses are changes of relative velocity, which each body takes its share
//! of. The same visit moves overlapping discs apart, at a capped speed and with no change of velocity.

use super::{
    CONTACT_SLOP, Tick,
    colouring::{Candidate, Palette},
    impact,
    ledger::Touching,
    make_room,
    motion::{BLOCK, GROUND, Layout, Motion, Motions},
    parting,
    survey::{Disc, columns},
    tick::PUSH_SPEED,
};
use crate::{BodyHandle, Result, Vec2, physics::bodies::Bodies};
use std::ops::Range;
use wide::{f32x4, i32x4};

/// Overlap that is left alone, as a share of the radii, so that resting contacts do not flicker.
const REST_OVERLAP: f32 = 0.001;
/// The share of an overlap that one visit removes.
const PUSH_SHARE: f32 = 0.5;
/// The seam pushes on top of the blocks, so it gets only this share of their speed.
const SEAM_PUSH: f32 = 0.25;
/// Discs that close by more than this share of their radii in a substep need their time of impact.
const FAST: f32 = 0.25;

/// Four pairs that share no moving body. Vectors point from `a` to `b`.
#[derive(Clone, Copy, Default)]
pub(super) struct Batch {
    /// Slots while it is packed, then indices of the motions.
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
    max_push: f32x4,
    impulse_x: f32x4,
    impulse_y: f32x4,
    /// A bit for each lane: it touched in this tick, touches now, bounced in the last visit.
    pub touched: u8,
    pub touching: u8,
    pub bounced: u8,
}

/// The contacts of one block, or of the seam.
#[derive(Default)]
pub(super) struct ContactSet {
    pub candidates: Vec<Candidate>,
    /// How many of the candidates are in batches.
    packed: usize,
    batches: Vec<Batch>,
    palette: Palette,
    layout: Layout,
}

impl ContactSet {
    pub fn reset(&mut self, layout: Layout) -> Result<()> {
        self.candidates.clear();
        self.batches.clear();
        (self.packed, self.layout) = (0, layout);
        self.palette.resize(layout)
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

    /// Colours the candidates that are new since the last call, and packs them into batches.
    pub fn pack(
        &mut self,
        discs: &[Disc],
        bodies: &Bodies,
        tick: &Tick,
        motions: &mut Motions,
    ) -> Result<()> {
        let (layout, first) = (self.layout, self.batches.len());
        let candidates = &mut self.candidates[self.packed..];
        let count = self.palette.deal(candidates, layout, first as u32 * 4)? as usize / 4;
        make_room(&mut self.batches, count)
            .inspect_err(|_| self.palette.wipe(candidates, layout))?;
        // An empty lane pairs a body with itself.
        let empty = Batch {
            a: [layout.first; 4],
            b: [layout.first; 4],
            ..Batch::default()
        };
        self.batches.resize(count, empty);
        for candidate in candidates.iter() {
            let batch = &mut self.batches[candidate.lane as usize / 4];
            let lane = candidate.lane as usize % 4;
            (batch.a[lane], batch.b[lane]) = (candidate.owner, candidate.other);
            batch.impulse_x.as_mut_array()[lane] = candidate.impulse.x;
            batch.impulse_y.as_mut_array()[lane] = candidate.impulse.y;
        }
        let is_seam = layout.len as usize > BLOCK;
        let push = PUSH_SPEED * tick.substep * if is_seam { SEAM_PUSH } else { 1.0 };
        for batch in &mut self.batches[first..] {
            batch.fill(discs, bodies, layout, &self.palette, push);
            batch.warm_start(motions);
        }
        self.palette.wipe(candidates, layout);
        self.packed = self.candidates.len();
        Ok(())
    }

    /// Starts the tick by shifting bodies out of deep overlaps.
    pub fn part(&self, discs: &[Disc], tick: &Tick, motions: &mut Motions) {
        if parting::push_apart(&self.batches, motions.motions) {
            let slots = self.candidates.iter().flat_map(|it| [it.owner, it.other]);
            parting::limit_speed(slots, self.layout, discs, tick, motions.motions);
        }
    }

    pub fn solve(&mut self, motions: &mut Motions, tick: &Tick, iteration: u32) {
        // However many passes there are, overlap is removed at one speed.
        let pushing = f32x4::splat(if iteration == 0 { PUSH_SHARE } else { 0.0 });
        for batch in &mut self.batches {
            let impacts = batch.solve(motions.motions, tick, pushing);
            if impacts != 0 {
                impact::resolve(batch, impacts, motions, tick);
            }
        }
    }

    /// Visits some of the candidates with their latest impulse, and whether they touched.
    #[inline]
    pub fn each_result(
        &self,
        range: Range<usize>,
        mut visit: impl FnMut(&Candidate, Vec2, Touching),
    ) {
        for candidate in &self.candidates[range] {
            let batch = &self.batches[candidate.lane as usize / 4];
            let lane = candidate.lane as usize % 4;
            let has = |bits: u8| bits >> lane & 1 != 0;
            let touching = Touching::new(has(batch.touched), has(batch.touching));
            visit(candidate, batch.impulse(lane), touching);
        }
    }
}

impl Batch {
    #[inline]
    fn impulse(&self, lane: usize) -> Vec2 {
        Vec2::new(
            self.impulse_x.as_array()[lane],
            self.impulse_y.as_array()[lane],
        )
    }

    /// Works out all that stays the same during the tick.
    #[inline]
    fn fill(
        &mut self,
        discs: &[Disc],
        bodies: &Bodies,
        layout: Layout,
        palette: &Palette,
        push: f32,
    ) {
        let slots = [self.a, self.b];
        let [ax, ay, a_radius, _] = columns(discs, self.a);
        let [bx, by, b_radius, _] = columns(discs, self.b);
        let [a_weight, a_friction, a_bounce, _] = columns(&bodies.materials, self.a);
        let [b_weight, b_friction, b_bounce, _] = columns(&bodies.materials, self.b);
        (self.x, self.y, self.radii) = (bx - ax, by - ay, a_radius + b_radius);
        self.share = a_weight / (a_weight + b_weight);
        self.friction = (a_friction * b_friction).sqrt();
        self.restitution = a_bounce.fast_max(b_bounce);
        self.a = self.a.map(|slot| layout.index(slot));
        self.b = self.b.map(|slot| layout.index(slot));

        // A body's pairs share its speed limit, or a crowd on one spot would burst.
        let busier = |lane: usize| {
            palette
                .pairs_of(self.a[lane])
                .max(palette.pairs_of(self.b[lane]))
        };
        let pairs = i32x4::from_array(std::array::from_fn(|lane| busier(lane).max(1) as i32));
        self.max_push = a_radius.fast_min(b_radius) * push / f32x4::from_i32x4(pairs);

        let tiny = self.radii * 1e-6;
        let coincident = (self.x.abs() + self.y.abs()).simd_lt(tiny).to_bitmask();
        if coincident != 0 {
            self.break_ties(coincident, slots, &bodies.handles);
        }
    }

    /// Deals with the lanes whose centres coincide: the empty ones, and bodies on one spot.
    #[cold]
    fn break_ties(&mut self, lanes: u32, [a, b]: [[u32; 4]; 2], handles: &[BodyHandle]) {
        for lane in (0..4).filter(|lane| lanes >> lane & 1 != 0) {
            let radii = &mut self.radii.as_mut_array()[lane];
            if a[lane] == b[lane] {
                (self.a[lane], self.b[lane], *radii) = (GROUND, GROUND, -1.0);
                continue;
            }
            let [from, to] = [a, b].map(|slots| scatter(handles[slots[lane] as usize]));
            let offset = (to - from).normalize_or(Vec2::X) * (*radii * 1e-6);
            self.x.as_mut_array()[lane] = offset.x;
            self.y.as_mut_array()[lane] = offset.y;
        }
    }

    #[inline]
    fn warm_start(&self, motions: &mut Motions) {
        if (self.impulse_x.simd_ne(f32x4::ZERO) | self.impulse_y.simd_ne(f32x4::ZERO)).any() {
            for lane in 0..4 {
                let share = self.share.as_array()[lane];
                motions.warm_start([self.a[lane], self.b[lane]], share, self.impulse(lane));
            }
        }
    }

    /// One visit to the four contacts. Returns the lanes that it left for `impact` to resolve.
    #[inline(always)]
    fn solve(&mut self, motions: &mut [Motion], tick: &Tick, pushing: f32x4) -> u8 {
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
        let normal = (stopping - gap.fast_max(zero) * tick.per_substep).fast_max(zero);
        let grip = normal * self.friction;
        let tangent = (nx * wanted_y - ny * wanted_x)
            .fast_min(grip)
            .fast_max(zero - grip);
        let mut impulse_x = nx * normal - ny * tangent;
        let mut impulse_y = ny * normal + nx * tangent;
        let overlap = zero - gap - self.radii * REST_OVERLAP;
        let mut push = (overlap * pushing).fast_min(self.max_push).fast_max(zero);

        let pressed = normal.simd_gt(zero);
        let mut touching = (pressed | gap.simd_le(self.radii * CONTACT_SLOP)).to_bitmask() as u8;
        let fast = self.radii * (FAST * tick.per_substep);
        let bouncy = self.restitution.simd_gt(zero);
        let threshold = bouncy.select(f32x4::splat(tick.rest_speed), fast);
        let mut impacts = (pressed & stopping.simd_gt(threshold)).to_bitmask() as u8;
        let bounced = std::mem::take(&mut self.bounced);
        if impacts != 0 {
            // Under a load, an approach is an impact only if it is greater than the load.
            let load = self.impulse_x * nx + self.impulse_y * ny;
            impacts &= (stopping - load - load).simd_gt(threshold).to_bitmask() as u8;
            // A pair that is driven together again at once is being pressed, and has to bear it.
            if tick.rest_speed > 0.0 {
                impacts &= !bounced;
            }
            let bits = i32x4::splat(impacts.into()) & i32x4::from_array([1, 2, 4, 8]);
            let keep: f32x4 = bytemuck::cast(bits.simd_eq(i32x4::ZERO));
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

/// A point that stands for a body. Bodies on one spot part as if they had been at these points.
fn scatter(body: BodyHandle) -> Vec2 {
    let fraction = |factor: u32| (body.0.wrapping_mul(factor) >> 8) as f32;
    Vec2::new(fraction(0xc13f_a9a9), fraction(0x91e1_0da5))
}
