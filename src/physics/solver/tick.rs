//! The constants of one tick, and the time that its stages take.

use super::Solver;
use crate::{Clock, Force, Vec2, WorldOptions, physics::limits::MAX_MAGNITUDE};
use std::ops::{Index, IndexMut};
use wide::f32x4;

pub(crate) struct Tick {
    pub seconds: f32,
    pub substeps: u32,
    /// The length of a substep, and its inverse.
    pub substep: f32,
    pub per_substep: f32,
    pub contact_iterations: u32,
    pub constraint_iterations: u32,
    pub threads: u32,
    /// What gravity adds to a velocity in a substep.
    pub fall: Vec2,
    /// A slower approach does not bounce, so that bouncing things can come to rest.
    pub rest_speed: f32,
    /// Scales the last tick's impulses to this tick's substeps.
    pub carry_over: f32,
    /// The share of its velocity that a body keeps over the tick while it is held up in a pile.
    pub settled: f32,
}

impl Tick {
    pub fn new(seconds: f32, options: &WorldOptions, forces: &[Force], solver: &Solver) -> Self {
        let substep = seconds / options.substeps as f32;
        let pull = options.gravity.length() + forces.iter().map(Force::pull).sum::<f32>();
        Self {
            seconds,
            substeps: options.substeps,
            substep,
            per_substep: 1.0 / substep,
            contact_iterations: options.contact_iterations,
            constraint_iterations: options.constraint_iterations,
            threads: options.broad_phase.threads,
            fall: options.gravity * substep,
            rest_speed: 2.0 * pull * seconds,
            // A passing blow in a very short tick must not be taken for a lasting load.
            carry_over: (substep / solver.last_substep).min(4.0),
            settled: 1.0 / (1.0 + options.settling * seconds),
        }
    }

    /// Impulses of the last tick, as the start of this one's. One that has overflowed is dropped.
    #[inline(always)]
    pub fn carried(&self, impulses: f32x4) -> f32x4 {
        let scaled = impulses * self.carry_over;
        scaled & scaled.abs().simd_le(f32x4::splat(MAX_MAGNITUDE))
    }

    /// The seconds from the tick's start to that of a substep.
    pub fn elapsed(&self, substep: u32) -> f32 {
        substep as f32 * self.substep
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Order,
    Integrate,
    Colliders,
    Contacts,
    Constraints,
    PushOut,
}

/// Milliseconds for each stage.
#[derive(Default)]
pub(crate) struct StageTimes([f64; 6]);

impl StageTimes {
    /// Divides `elapsed_ms` among the stages, as the threads divided their own time.
    pub(super) fn share_out(&mut self, elapsed_ms: f64, spent: impl Iterator<Item = Self>) {
        let mut sums = [0.0; 6];
        for times in spent {
            (sums.iter_mut().zip(times.0)).for_each(|(sum, time)| *sum += time);
        }
        let total: f64 = sums.iter().sum();
        if total > 0.0 {
            (self.0.iter_mut().zip(sums)).for_each(|(time, sum)| *time += elapsed_ms * sum / total);
        }
    }
}

impl Index<Stage> for StageTimes {
    type Output = f64;

    fn index(&self, stage: Stage) -> &f64 {
        &self.0[stage as usize]
    }
}

impl IndexMut<Stage> for StageTimes {
    fn index_mut(&mut self, stage: Stage) -> &mut f64 {
        &mut self.0[stage as usize]
    }
}

pub(super) struct Stopwatch {
    pub clock: Clock,
    last_ms: f64,
}

impl Stopwatch {
    pub fn start(clock: Clock) -> Self {
        let last_ms = clock.now_ms();
        Self { clock, last_ms }
    }

    /// The milliseconds since the last lap.
    pub fn lap(&mut self) -> f64 {
        let now_ms = self.clock.now_ms();
        now_ms - std::mem::replace(&mut self.last_ms, now_ms)
    }
}
