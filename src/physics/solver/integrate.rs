//! Moving bodies by their velocities, and changing those by gravity and forces: Verlet in its
//! leapfrog form, which stores the velocity.

use super::{
    body_state::{Motion, Motions},
    context::{Disc, Tick},
    lanes::{sums, twice},
};
use crate::{
    Force, Vec2,
    physics::limits::{MAX_MAGNITUDE, confine},
};
use bytemuck::{cast, cast_mut};
use wide::{f32x4, f64x2};

/// Contacts that must bear a load before a body counts as part of a pile.
const PILED: u32 = 3;

/// Moves every body by `seconds` of its velocity, then gives it gravity and its warm start for the
/// next substep. Calls `escaped` with the index of each body that is now beyond its reach.
#[inline(never)]
pub(super) fn advance<const ACCELERATE: bool>(
    state: &mut Motions,
    reaches: &[Vec2],
    seconds: f32,
    tick: &Tick,
    mut escaped: impl FnMut(u32),
) {
    let gravity_kick: f32x4 = cast([tick.gravity_kick; 2]);
    let len = reaches.len() / 2;
    let motions = &mut state.motions.as_chunks_mut::<2>().0[..len];
    let impulses = &mut state.impulses.as_chunks_mut::<2>().0[..len];
    let predicted = &mut state.predicted.as_chunks_mut::<2>().0[..len];
    let reaches = &reaches.as_chunks::<2>().0[..len];
    let mut moved = (0..len).map(|two| {
        let [mut shift, mut velocity] = interleave(cast(motions[two]));
        shift += velocity * seconds;
        let corrected =
            cast::<_, f32x4>(impulses[two]) + (velocity - cast::<_, f32x4>(predicted[two]));
        impulses[two] = cast(corrected);
        if ACCELERATE {
            velocity += corrected + gravity_kick;
            predicted[two] = cast(velocity);
        }
        motions[two] = cast(interleave([shift, velocity]));
        (
            two,
            shift
                .abs()
                .simd_gt(cast::<_, f32x4>(reaches[two]))
                .to_bitmask(),
        )
    });
    // A call inside the hot loop would make it spill its registers, so `find` leaves it first.
    while let Some((two, beyond)) = moved.find(|&(_, beyond)| beyond != 0) {
        (0..2)
            .filter(|body| beyond >> (2 * body) & 0b11 != 0)
            .for_each(|body| escaped(2 * two as u32 + body));
    }
}

/// Swaps between two whole motions, and their shifts and their velocities.
#[inline(always)]
fn interleave(vectors: [f32x4; 2]) -> [f32x4; 2] {
    let [a, b]: [f64x2; 2] = cast(vectors);
    cast([a.interleave_low(b), a.interleave_high(b)])
}

pub(super) fn apply_forces(state: &mut Motions, discs: &[Disc], forces: &[Force], tick: &Tick) {
    for force in forces {
        for (index, disc) in (0..).zip(discs) {
            let Motion { shift, velocity } = state.motions[index as usize];
            // Drag acts on the velocity from before this substep's gravity and warm start.
            let unforced = velocity - state.impulses[index as usize] - tick.gravity_kick;
            state.kick(
                index,
                force.kick(disc.center + shift, unforced, tick.substep),
            );
        }
    }
}

/// Adds the tick's shifts to the positions, and damps the bodies that a pile holds up.
#[inline(never)]
pub(super) fn commit(
    state: &Motions,
    previous: &[Vec2],
    positions: &mut [Vec2],
    velocities: &mut [Vec2],
    tick: &Tick,
) {
    let (gravity_kick, len) = (twice(&tick.gravity_kick), positions.len());
    // `black_box` keeps the constants from being built again for each body.
    let [half_weight, damping, one, limit] = std::hint::black_box([
        f32x4::splat(-0.5 * tick.gravity_kick.length_squared()),
        f32x4::from_array([1.0, 1.0, tick.settling_factor, tick.settling_factor]),
        f32x4::ONE,
        f32x4::splat(MAX_MAGNITUDE * MAX_MAGNITUDE),
    ]);
    let (motions, impulses, loads) = (
        &state.motions[..len],
        &state.impulses[..len],
        &state.loads[..len],
    );
    let velocities = &mut velocities[..len];
    let mut is_in_range = one.simd_eq(one);
    for index in 0..len {
        // Nothing holds up a clump in free flight, however tightly it is packed.
        let is_held = sums(twice(&impulses[index]) * gravity_kick).simd_lt(half_weight);
        let factors = is_held.select(if loads[index] >= PILED { damping } else { one }, one);
        let position = cast::<_, f64x2>(twice(&positions[index])).interleave_low(f64x2::ZERO);
        let state = cast::<_, f32x4>(position) + cast::<_, f32x4>(motions[index]) * factors;
        is_in_range &= (state * state).simd_lt(limit);
        let [moved, damped] = cast::<_, f64x2>(state).to_array().map(f64::to_ne_bytes);
        (
            *cast_mut(&mut positions[index]),
            *cast_mut(&mut velocities[index]),
        ) = (moved, damped);
    }
    if !is_in_range.all() {
        for index in 0..len {
            positions[index] = confine(positions[index], previous[index]);
            velocities[index] = confine(velocities[index], Vec2::ZERO);
        }
    }
}
