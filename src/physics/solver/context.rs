//! What every stage reads: the constants of the tick, and the bodies and colliders at its start.

use super::{lanes::twice, pace::Pace};
use crate::{
    Aabb, Clock, Force, Vec2, WorldOptions,
    physics::{bodies::Bodies, colliders::Colliders, limits::MAX_MAGNITUDE},
};
use wide::f32x4;

pub(crate) struct Tick {
    pub seconds: f32,
    pub substeps: u32,
    /// The length of a substep, and its inverse.
    pub substep: f32,
    pub per_substep: f32,
    /// The length of the last tick's substeps.
    pub last_substep: f32,
    pub contact_iterations: u32,
    /// Even, since they run forwards and backwards in turn. 0 if there are no constraints.
    pub constraint_iterations: u32,
    pub threads: u32,
    pub gravity: Vec2,
    /// What gravity adds to a velocity in a substep.
    pub gravity_kick: Vec2,
    /// The most that the forces accelerate a body at rest.
    pub force_pull: f32,
    pub carry: Carry,
    /// The share of its velocity that a body keeps over the tick while it is held up in a pile.
    pub settling_factor: f32,
    /// Whether each body's shift is kept after every substep, which sensors need.
    pub keeps_paths: bool,
}

impl Tick {
    pub fn new(
        seconds: f32,
        options: &WorldOptions,
        forces: &[Force],
        has_joints: bool,
        pace: &Pace,
        threads: u32,
    ) -> Self {
        let substeps = pace.substeps(seconds, options.substeps, has_joints);
        let last_substep = pace.last_substep;
        let constraint_iterations =
            options.constraint_iterations.next_multiple_of(2) * u32::from(has_joints);
        let substep = seconds / substeps as f32;

        Self {
            seconds,
            substeps,
            substep,
            per_substep: 1.0 / substep,
            last_substep,
            contact_iterations: options.contact_iterations,
            constraint_iterations,
            threads,
            gravity_kick: options.gravity * substep,
            gravity: options.gravity,
            force_pull: forces.iter().map(Force::pull).sum(),
            carry: Carry {
                // Capped, or a brief impact in a very short tick would be scaled into a huge force.
                scale: f32x4::splat((substep / last_substep).min(4.0)),
                limit: f32x4::splat(MAX_MAGNITUDE * MAX_MAGNITUDE),
            },
            settling_factor: 1.0 / (1.0 + options.settling * seconds),
            keeps_paths: false,
        }
    }

    /// The share of the tick that has passed at the start of a substep.
    pub fn share(&self, substep: u32) -> f32 {
        substep as f32 / self.substeps as f32
    }

    /// The share of the tick that has passed `time` into a substep.
    pub fn share_at(&self, substep: u32, time: f32) -> f32 {
        (self.elapsed(substep) + time) / self.seconds
    }

    /// The seconds from the tick's start to that of a substep.
    pub fn elapsed(&self, substep: u32) -> f32 {
        substep as f32 * self.substep
    }
}

/// Scales impulses of the last tick to this tick's substeps, for the warm start.
#[derive(Clone, Copy)]
pub(crate) struct Carry {
    scale: f32x4,
    /// An impulse with a greater square has overflowed, and is dropped.
    limit: f32x4,
}

impl Carry {
    #[inline(always)]
    pub fn apply(&self, impulses: f32x4) -> f32x4 {
        let scaled = impulses * self.scale;
        scaled & (scaled * scaled).simd_le(self.limit)
    }
}

/// Which pass of which substep is being solved.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub substep: u32,
    pub iteration: u32,
}

/// A body at the start of the tick.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Disc {
    pub center: Vec2,
    pub radius: f32,
    /// How far it may stray from its swept path in the tick, or from its start if it has none.
    pub pad: f32,
}

impl Disc {
    /// The direction of each edge of a box from its centre.
    pub const OUTWARDS: f32x4 = f32x4::from_array([-1.0, -1.0, 1.0, 1.0]);

    /// The box around all that it covers within `reach` of its start.
    #[inline(always)]
    pub fn region(&self, reach: f32) -> Aabb {
        bytemuck::cast(twice(&self.center) + Self::OUTWARDS * (self.radius + reach))
    }
}

/// Whether a contact touched at any time in a tick, and in its latest substep.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Touching(u8);

impl Touching {
    #[inline]
    pub fn new(ever: bool, now: bool) -> Self {
        Self(u8::from(ever) | u8::from(now) << 1)
    }

    pub fn ever(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn now(self) -> bool {
        self.0 & 2 != 0
    }
}

/// The world as the stages see it. None of it changes during a pass.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub bodies: &'a Bodies,
    pub colliders: &'a Colliders,
    pub forces: &'a [Force],
    pub discs: &'a [Disc],
    /// The swept part of each body's way. Empty if none has one.
    pub travels: &'a [Vec2],
    pub tick: &'a Tick,
    pub clock: Clock,
}
