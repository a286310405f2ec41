//! How many substeps a tick gets.
//!
//! Warm-started contacts and joints give a little under load, like springs whose stiffness depends
//! on the substep's length. If that length changed from tick to tick, it would pump a stack or a rope
//! as one pumps a swing. So an unusually long or short tick changes the number of substeps instead.

use crate::physics::{Reader, Writer};

/// The weight of one tick in the usual length. It counts as at most `MAX_JUMP` usual ticks.
const WEIGHT: f32 = 0.05;
const MAX_JUMP: f32 = 4.0;
/// The most times its usual substeps that an unusually long tick gets.
const MAX_FACTOR: f32 = 16.0;
/// With constraints, a tick that is longer than this many seconds gets more substeps even if it is
/// usual. How far a rope gives, and whether it stays stable, depends on the length of a substep.
const LONGEST_JOINTED_TICK: f32 = 0.02;
const MAX_SUBSTEPS: u32 = 256;

#[derive(Default)]
pub(crate) struct Pace {
    /// The running mean of the ticks' lengths.
    usual_tick: Option<f32>,
    pub last_substep: f32,
    /// Whether every tick gets the usual substeps, whatever its length.
    pub is_fixed: bool,
}

impl Pace {
    /// The substeps for a tick of `seconds`, where a usual one has `usual`.
    pub fn substeps(&self, seconds: f32, usual: u32, has_joints: bool) -> u32 {
        if self.is_fixed {
            return usual;
        }
        let mut factor = (seconds / self.usual_tick.unwrap_or(seconds)).min(MAX_FACTOR);
        if has_joints {
            factor = factor.max(seconds / LONGEST_JOINTED_TICK);
        }
        ((usual as f32 * factor + 0.5) as u32).clamp(1, MAX_SUBSTEPS)
    }

    pub fn save(&self, out: &mut Writer) {
        let Self {
            usual_tick,
            last_substep,
            is_fixed: _,
        } = *self;
        out.put([usual_tick.unwrap_or(0.0), last_substep]);
    }

    pub fn load(&mut self, input: &mut Reader) {
        let [usual_tick, last_substep]: [f32; 2] = input.get();
        (self.usual_tick, self.last_substep) =
            ((usual_tick > 0.0).then_some(usual_tick), last_substep);
    }

    pub fn record(&mut self, seconds: f32, substep: f32) {
        let usual = self.usual_tick.get_or_insert(seconds);
        *usual += WEIGHT * (seconds.min(MAX_JUMP * *usual) - *usual);
        self.last_substep = substep;
    }
}
