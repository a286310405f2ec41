//! Contenders take turns on one recording, so that whatever else the machine does slows all alike.

use super::entry::rank;
use super::runner::{Check, Player, Runner};
use super::{Entry, Recording, Stopwatch};
use crate::Result;
use std::rc::Rc;

/// The most boxes that all live contenders hold together. Past it they run one after another, as
/// wasm's memory would not hold them side by side.
const MOST_LIVE_BOXES: usize = 6_000_000;

/// How much time a heat spends on precision.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// Timed turns for each contender.
    pub turns: usize,
    /// The shortest turn.
    pub turn_ms: f64,
    /// The shortest sample, in ticks of the clock.
    pub ticks_per_sample: f64,
    /// About how long a slow contender may take: for its check, and again for its turns.
    pub patience_ms: f64,
}

impl Effort {
    /// For a verdict.
    pub const THOROUGH: Self = Self {
        turns: 8,
        turn_ms: 12.0,
        ticks_per_sample: 25.0,
        patience_ms: 1000.0,
    };
    /// For one of many points on a curve.
    pub const QUICK: Self = Self {
        turns: 4,
        turn_ms: 3.0,
        ticks_per_sample: 12.0,
        patience_ms: 400.0,
    };

    /// The time for one pass past which a contender is skipped. Large recordings get longer.
    pub fn limit_ms(self, reference_ms: f64) -> f64 {
        self.patience_ms.max(10.0 * reference_ms)
    }
}

pub(super) struct Heat {
    pub recording: Rc<Recording>,
    pub runners: Vec<Runner>,
    pub watch: Stopwatch,
    effort: Effort,
    /// The default algorithm's pass, which sets the right pairs and the time limit.
    reference: Option<Check>,
    step: usize,
}

impl Heat {
    pub fn new(
        recording: Rc<Recording>,
        runners: Vec<Runner>,
        watch: Stopwatch,
        effort: Effort,
    ) -> Self {
        Self {
            recording,
            runners,
            watch,
            effort,
            reference: None,
            step: 0,
        }
    }

    /// One contender's check or turn. An error is one that no algorithm could escape, such as too many pairs.
    pub fn advance(&mut self) -> Result<()> {
        let Some(reference) = &self.reference else {
            let pass = Player::check(&self.recording, &Default::default(), self.watch, f64::MAX)?;
            self.reference = pass.map(|(_, check)| check);
            return Ok(());
        };
        let count = self.runners.len();
        let runner = if self.recording.extent().boxes * count > MOST_LIVE_BOXES {
            self.step / self.rounds()
        } else {
            // Each round starts one further on, so that no contender is always first.
            self.step + self.step / count
        };
        self.runners[runner % count].advance(&self.recording, reference, self.watch, self.effort);
        self.step += 1;
        Ok(())
    }

    fn rounds(&self) -> usize {
        1 + self.effort.turns
    }

    pub fn progress(&self) -> f64 {
        (self.step as f64 / (self.rounds() * self.runners.len()) as f64).min(1.0)
    }

    /// A ranked entry for each runner, in the runners' order.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<_> = self
            .runners
            .iter()
            .map(|runner| runner.entry(self.watch))
            .collect();
        rank(&mut entries);
        entries
    }
}
