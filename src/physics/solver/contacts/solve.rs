//! Four contacts between bodies, solved at once.
//!
//! A contact keeps the impulse that stops its discs from closing any further than their gap, within
//! its friction cone. Impulses are changes of relative velocity, which each body takes its share
//! of. The same visit moves overlapping discs apart, at a capped speed and with no change of velocity.

use super::{batching::BatchPairs, block_contacts::CachedContact, depenetrate::DEEP};
use crate::{
    BodyHandle, Vec2,
    physics::{
        bodies::{Bodies, Material},
        solver::{
            body_state::{DUMMY, Layout, Motion},
            context::{Carry, Context, Disc, Tick},
            lanes::{columns, each_lane, item},
            restitution,
        },
    },
};
use bytemuck::cast;
use std::cell::Cell;
use wide::{f32x4, f64x2, i32x4};

/// An overlap of this share of the radii is left alone, and such a gap does not end a contact: it is
/// the rounding of resting positions, and would make them flicker.
const SLOP: f32 = 0.001;
/// The share of an overlap that one visit removes. With more, a pile lifts itself and falls again.
const PUSH_SHARE: f32 = 0.3;
/// The fastest that one contact removes it, in radii a second.
const PUSH_SPEED: f32 = 24.0;
/// Centres that are within this share of the radii have no direction between them.
const COINCIDENT: f32 = 1e-6;
/// Discs that close by more than this share of their radii in a substep need their time of impact.
const FAST: f32 = 0.25;
const LANE_BITS: i32x4 = i32x4::from_array([1, 2, 4, 8]);

/// Four pairs that share no moving body. Vectors point from `a` to `b`.
#[derive(Clone, Copy, Default)]
pub(super) struct Batch {
    /// Indices of the motions.
    pub a: [u32; 4],
    pub b: [u32; 4],
    /// The offset between the centres at the start of the tick.
    pub x: f32x4,
    pub y: f32x4,
    /// The sum of the radii. An empty lane has 0 and an offset, and so never touches.
    pub radii: f32x4,
    /// The share of an impulse that `a` takes.
    pub share: f32x4,
    pub friction: f32x4,
    pub restitution: f32x4,
    /// A faster approach is an impact.
    impact_speed: f32x4,
    pub max_push: f32x4,
    impulse_x: f32x4,
    impulse_y: f32x4,
    /// The sum of the normal impulses over the substeps.
    total_x: f32x4,
    total_y: f32x4,
    /// A bit for each lane that is known to have touched at the end of the last tick.
    pub held: u8,
    /// A bit for each lane: it touched in this tick, touches now, bounced in the last visit.
    pub touched: u8,
    pub touching: u8,
    pub bounced: u8,
}

/// What `begin_tick` reads. Each is a factor.
pub(super) struct TickConstants {
    max_push: f32x4,
    impact_speed: f32x4,
    deep: f32x4,
    carry: Carry,
}

impl TickConstants {
    pub fn new(tick: &Tick) -> Self {
        Self {
            max_push: f32x4::splat(PUSH_SPEED * tick.substep),
            impact_speed: f32x4::splat(FAST * tick.per_substep),
            deep: f32x4::splat((1.0 - DEEP) * (1.0 - DEEP)),
            carry: tick.carry,
        }
    }
}

/// What all visits of one pass share.
pub(super) struct Constants {
    /// These two turn the excess of a squared distance into a push, and into an allowed speed.
    push: f32x4,
    closing: f32x4,
    /// The share of the squared radii that is the slop's excess.
    slop: f32x4,
    tiny: f32x4,
    zero: f32x4,
    one: f32x4,
    /// All bits are set in the last pass of a substep.
    is_last: f32x4,
    /// The thresholds for a second bounce in a row, at restitutions of 1 and 0.
    repeat_thresholds: [f32; 2],
}

impl Constants {
    pub fn new(tick: &Tick, iteration: u32) -> Self {
        Self {
            // However many passes there are, overlap is removed at one speed.
            push: f32x4::splat(if iteration == 0 {
                -0.5 * PUSH_SHARE
            } else {
                0.0
            }),
            closing: f32x4::splat(0.5 * tick.per_substep),
            slop: f32x4::splat(2.0 * SLOP),
            tiny: f32x4::splat(1e-36),
            zero: f32x4::ZERO,
            one: f32x4::ONE,
            is_last: cast(i32x4::splat(-i32::from(
                iteration + 1 == tick.contact_iterations,
            ))),
            repeat_thresholds: [1.0, 0.0].map(|it| restitution::repeat_threshold(it, tick)),
        }
    }
}

impl Batch {
    /// Works out what stays the same from tick to tick, and takes the pairs' last impulses.
    #[inline(never)]
    pub fn fill(
        &mut self,
        pairs: &BatchPairs,
        cached: &[CachedContact],
        materials: &[Material],
        layout: Layout,
    ) {
        let [impulse_x, impulse_y, _, flags] = columns(cached, pairs.places);
        (self.impulse_x, self.impulse_y) = (impulse_x, impulse_y);
        self.touching = (cast::<_, i32x4>(flags) << 31_u32).to_bitmask() as u8;
        let [a_inverse_mass, a_friction, a_restitution, _] = columns(materials, pairs.owners);
        let [b_inverse_mass, b_friction, b_restitution, _] = columns(materials, pairs.others);
        self.share = a_inverse_mass / (a_inverse_mass + b_inverse_mass);
        self.friction = (a_friction * b_friction).sqrt();
        self.restitution = a_restitution.fast_max(b_restitution);
        (self.a, self.b) = (
            layout.indices_of(pairs.owners),
            layout.indices_of(pairs.others),
        );
    }

    /// Works out what stays the same during a tick. Returns whether it needs `adjust` too.
    #[inline(always)]
    pub fn begin_tick(&mut self, pairs: &BatchPairs, discs: &[Disc], tick: &TickConstants) -> bool {
        let [ax, ay, a_radius, _] = columns(discs, pairs.owners);
        let [bx, by, b_radius, _] = columns(discs, pairs.others);
        (self.x, self.y, self.radii) = (bx - ax, by - ay, a_radius + b_radius);
        self.max_push = a_radius.fast_min(b_radius) * tick.max_push;
        self.impact_speed = self.radii * tick.impact_speed;
        self.impulse_x = tick.carry.apply(self.impulse_x);
        self.impulse_y = tick.carry.apply(self.impulse_y);
        (self.total_x, self.total_y, self.held) = (f32x4::ZERO, f32x4::ZERO, self.touching);
        let (squared, radii) = (self.x * self.x + self.y * self.y, self.radii * self.radii);
        (self.touched, self.touching, self.bounced) =
            (squared.simd_lt(radii).to_bitmask() as u8, 0, 0);
        let is_deep = squared.simd_lt(radii * tick.deep);
        (is_deep | self.restitution.simd_gt(f32x4::ZERO)).to_bitmask() != 0 || pairs.is_single()
    }

    /// The rest of `begin_tick`, for bouncy pairs, coincident centres and empty lanes.
    #[inline(never)]
    pub fn adjust(&mut self, pairs: &BatchPairs, context: &Context) {
        let distance = (self.x * self.x + self.y * self.y)
            .sqrt()
            .fast_max(self.radii);
        let threshold = restitution::thresholds(
            self.x / distance,
            self.y / distance,
            self.restitution,
            context.tick,
        );
        let is_bouncy = self.restitution.simd_gt(f32x4::ZERO);
        self.impact_speed = is_bouncy.select(threshold, self.impact_speed);
        let coincident = (self.x.abs() + self.y.abs()).simd_lt(self.radii * COINCIDENT);
        if coincident.to_bitmask() != 0 {
            self.separate_centers(coincident.to_bitmask(), pairs, context.bodies);
        }
        if pairs.is_single() {
            self.keep_first_lane();
        }
    }

    /// Gives the `lanes` whose centres coincide a direction to part in.
    #[cold]
    fn separate_centers(&mut self, lanes: u32, pairs: &BatchPairs, bodies: &Bodies) {
        for lane in (0..4).filter(|lane| lanes >> lane & 1 != 0) {
            let [from, to] = [pairs.owners, pairs.others]
                .map(|slots| scatter(bodies.handles[slots[lane] as usize]));
            let length = self.radii.as_array()[lane] * COINCIDENT;
            let offset = (to - from).normalize_or(Vec2::X) * length;
            (self.x.as_mut_array()[lane], self.y.as_mut_array()[lane]) = offset.into();
        }
    }

    #[cold]
    #[inline(never)]
    fn keep_first_lane(&mut self) {
        let first: f32x4 = cast([u32::MAX, 0, 0, 0]);
        self.a[1..].fill(DUMMY);
        self.b[1..].fill(DUMMY);
        self.x = first.select(self.x, f32x4::ONE);
        self.radii &= first;
        self.impulse_x &= first;
        self.impulse_y &= first;
        self.touched &= 1;
    }

    /// A bit for each lane whose centres begin the tick within this share of its radii.
    #[inline(always)]
    pub fn closer_than(&self, share: f32) -> u8 {
        let near = self.radii * share;
        (self.x * self.x + self.y * self.y)
            .simd_lt(near * near)
            .to_bitmask() as u8
    }

    /// All bits are set in the lanes that have an impulse.
    #[inline(always)]
    pub fn loaded(&self) -> i32x4 {
        cast(self.impulse_x.simd_ne(f32x4::ZERO) | self.impulse_y.simd_ne(f32x4::ZERO))
    }

    #[inline(always)]
    pub fn cached(&self) -> [CachedContact; 4] {
        let flagged = |total: f32x4, bits: u8| {
            // A true lane is −1.
            cast((cast::<_, i32x4>(total) | i32x4::ONE) + clear_lanes(bits))
        };
        cast(f32x4::transpose([
            self.impulse_x,
            self.impulse_y,
            flagged(self.total_x, self.touched),
            flagged(self.total_y, self.touching),
        ]))
    }

    /// Adds the impulses to the accumulated impulses of their bodies.
    #[inline(always)]
    pub fn warm_start(&self, impulses: &mut [Vec2]) {
        if self.loaded().to_bitmask() != 0 {
            // As bytes, a vector is moved whole instead of number by number.
            let [a, b] = self.ends::<[u8; 8]>(bytemuck::cast_slice_mut(impulses));
            let (x, y) = (self.impulse_x * self.share, self.impulse_y * self.share);
            let changes = f32x4::transpose([
                f32x4::ZERO - x,
                f32x4::ZERO - y,
                self.impulse_x - x,
                self.impulse_y - y,
            ]);
            for (lane, change) in changes.into_iter().enumerate() {
                let both = f64x2::from_array([cast(a[lane].get()), cast(b[lane].get())]);
                let [for_a, for_b] = cast::<_, f64x2>(cast::<_, f32x4>(both) + change).to_array();
                a[lane].set(cast(for_a));
                b[lane].set(cast(for_b));
            }
        }
    }

    /// The items of its bodies. They are cells because several lanes may use the dummy.
    #[inline(always)]
    pub fn ends<'a, T>(&self, items: &'a mut [T]) -> [[&'a Cell<T>; 4]; 2] {
        let cells = Cell::from_mut(items).as_slice_of_cells();
        [
            each_lane(|lane| item(cells, self.a[lane])),
            each_lane(|lane| item(cells, self.b[lane])),
        ]
    }

    /// Visits batches until one may have an impact, and returns the rest from that one on. A call
    /// inside this loop, or a branch that joins it again, would make it spill its registers.
    #[inline(never)]
    pub fn solve_resting<'a, const FRICTION: bool>(
        mut batches: &'a mut [Self],
        motions: &mut [Motion],
        pass: &Constants,
    ) -> &'a mut [Self] {
        // `black_box` makes the compiler load the constants, which is quicker than building them.
        let pass = std::hint::black_box(pass);
        while let [batch, ..] = batches
            && batch.visit::<FRICTION, false>(motions, pass) == 0
        {
            batches = &mut batches[1..];
        }
        batches
    }

    /// One visit to the four contacts. Returns the lanes that it left for `time_of_impact`.
    #[inline(never)]
    pub fn solve(&mut self, motions: &mut [Motion], pass: &Constants) -> u8 {
        self.visit::<true, true>(motions, pass)
    }

    /// Returns the lanes with an impact. Without `IMPACTS`, it changes nothing if there are any.
    #[inline(always)]
    fn visit<const FRICTION: bool, const IMPACTS: bool>(
        &mut self,
        motions: &mut [Motion],
        pass: &Constants,
    ) -> u8 {
        let zero = pass.zero;
        let [a, b] = self.ends::<f32x4>(bytemuck::cast_slice_mut(motions));
        let [x, y, vx, vy] = f32x4::transpose(each_lane(|lane| b[lane].get() - a[lane].get()));
        let (x, y) = (self.x + x, self.y + y);
        // Speeds and lengths below are multiplied by the distance, and `(ux, uy)` is the normal over
        // the distance. Little then has to wait for the root or the division.
        let (squared, radii) = ((x * x + y * y).fast_max(pass.tiny), self.radii * self.radii);
        let (distance, inverse) = (squared.sqrt(), pass.one / squared);
        let (ux, uy) = (x * inverse, y * inverse);
        // Half of this stands for the gap. That is exact at contact, and too little elsewhere.
        let excess = squared - radii;

        // The impulse that would stop all relative motion, cut down to what a contact can give.
        let (wanted_x, wanted_y) = (self.impulse_x - vx, self.impulse_y - vy);
        let stopping = wanted_x * x + wanted_y * y;
        let mut normal = (stopping - excess.fast_max(zero) * pass.closing).fast_max(zero);
        let pressed = normal.simd_gt(zero);

        let (mut impacts, mut resting) = (0, zero.simd_eq(zero));
        let impact_speed = self.impact_speed * distance;
        if stopping.simd_gt(impact_speed).to_bitmask() != 0 {
            // Under a load, an approach is an impact only if it is greater than the load.
            let load = self.impulse_x * x + self.impulse_y * y;
            let speed = stopping.fast_min(stopping - load - load);
            impacts = (pressed & speed.simd_gt(impact_speed)).to_bitmask() as u8;
            if IMPACTS {
                // A pair that closes again at once, and slowly, is being pressed and has to bear it.
                let [least, most] = pass.repeat_thresholds;
                let threshold = (self.restitution * (least - most) + most) * distance;
                impacts &= !(self.bounced & stopping.simd_le(threshold).to_bitmask() as u8);
                resting = cast(clear_lanes(impacts));
                normal = resting.select(normal, load);
            } else if impacts != 0 {
                return impacts;
            }
        }

        let slop = radii * pass.slop;
        let touching = (pressed | excess.simd_le(slop)).to_bitmask() as u8 & !impacts;
        (self.touched, self.touching, self.bounced) = (self.touched | touching, touching, 0);
        let mut push = ((excess + slop) * pass.push)
            .fast_max(zero)
            .fast_min(self.max_push * distance);
        let (mut impulse_x, mut impulse_y) = (ux * normal, uy * normal);
        self.total_x += impulse_x & pass.is_last;
        self.total_y += impulse_y & pass.is_last;
        if FRICTION {
            // Coulomb friction: the tangent impulse is at most `friction` times the normal one.
            let max_friction = normal * self.friction;
            let tangent = (x * wanted_y - y * wanted_x)
                .fast_min(max_friction)
                .fast_max(zero - max_friction);
            impulse_x -= uy * tangent;
            impulse_y += ux * tangent;
        }
        if IMPACTS {
            impulse_x = resting.select(impulse_x, self.impulse_x);
            impulse_y = resting.select(impulse_y, self.impulse_y);
            push &= resting;
        }

        let changes = f32x4::transpose([
            ux * push,
            uy * push,
            impulse_x - self.impulse_x,
            impulse_y - self.impulse_y,
        ]);
        (self.impulse_x, self.impulse_y) = (impulse_x, impulse_y);
        for (lane, change) in changes.into_iter().enumerate() {
            let taken = change * self.share.as_array()[lane];
            a[lane].set(a[lane].get() - taken);
            b[lane].set(b[lane].get() + (change - taken));
        }
        impacts
    }
}

/// All bits are set in the lanes whose bit is not.
#[inline(always)]
fn clear_lanes(bits: u8) -> i32x4 {
    (i32x4::splat(bits.into()) & LANE_BITS).simd_eq(i32x4::ZERO)
}

/// A pseudo-random point for a body. Bodies on one spot part as if they had been at these points.
fn scatter(body: BodyHandle) -> Vec2 {
    let fraction = |factor: u32| (body.0.wrapping_mul(factor) >> 8) as f32;
    Vec2::new(fraction(0xc13f_a9a9), fraction(0x91e1_0da5))
}
