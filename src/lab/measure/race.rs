//! Every algorithm on the same frames.

use super::entry::{by_speed, changed_options};
use super::heat::{Effort, Heat};
use super::runner::Runner;
use super::{Entry, Extent, Measurement, Origin, Recording, Stopwatch, Sweep, Usage, swept_option};
use crate::{Algorithm, BroadPhaseOptions, Result};
use serde::Serialize;
use std::rc::Rc;

/// Who races beside the algorithms with their default options.
#[derive(Clone, Debug, Default)]
pub struct RaceOptions {
    /// The caller's own options, if they differ from the defaults. They may cheat.
    pub current: Option<BroadPhaseOptions>,
    /// Whether to sweep each grid and tree first, and enter the values that beat its default.
    pub tune: bool,
}

/// The state of a [`Race`].
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RaceReport {
    /// What was raced on.
    pub recording: Extent,
    /// The smallest step of the clock.
    pub clock_tick_ms: f64,
    /// The contenders.
    pub entries: Vec<Entry>,
    /// The index of the entry to use. Of a tie it is `auto`, which needs no tuning, or else the fastest.
    pub best: Option<usize>,
    /// Code that uses it.
    pub usage: Option<Usage>,
}

/// Times every algorithm on one recording, and checks its pairs.
pub struct Race {
    /// Still to be done before the heat.
    sweeps: Vec<Sweep>,
    sweep_count: usize,
    heat: Heat,
}

impl Race {
    /// A race that has not started.
    pub fn new(recording: Rc<Recording>, options: RaceOptions, watch: Stopwatch) -> Result<Self> {
        let mut runners = default_runners();
        let mut sweeps = Vec::new();
        for Runner {
            options: defaults, ..
        } in &runners
        {
            if options.tune && swept_option(defaults.algorithm).is_some() {
                sweeps.push(Sweep::with_effort(
                    recording.clone(),
                    defaults,
                    watch,
                    Effort::QUICK,
                )?);
            }
        }
        let current = options
            .current
            .map(|current| Runner::new(current, Origin::Current));
        runners.extend(current.filter(|runner| !changed_options(&runner.options).is_empty()));
        Ok(Self {
            sweep_count: sweeps.len(),
            sweeps,
            heat: Heat::new(recording, runners, watch, Effort::THOROUGH),
        })
    }
}

pub(super) fn default_runners() -> Vec<Runner> {
    let defaults = |&algorithm| BroadPhaseOptions {
        algorithm,
        ..Default::default()
    };
    let options = Algorithm::ALL.iter().map(defaults);
    options
        .map(|options| Runner::new(options, Origin::Default))
        .collect()
}

impl Measurement for Race {
    type Report = RaceReport;

    fn advance(&mut self) -> Result<()> {
        let Some(sweep) = self.sweeps.last_mut() else {
            return self.heat.advance();
        };
        sweep.advance()?;
        if sweep.progress() == 1.0 {
            let tuned = sweep
                .improvement()
                .map(|tuned| Runner::new(tuned, Origin::Tuned));
            self.heat.runners.extend(tuned);
            self.sweeps.pop();
        }
        Ok(())
    }

    fn progress(&self) -> f64 {
        let current = self
            .sweeps
            .last()
            .map_or(self.heat.progress(), Sweep::progress);
        ((self.sweep_count - self.sweeps.len()) as f64 + current) / (self.sweep_count + 1) as f64
    }

    fn report(&self) -> RaceReport {
        let entries = self.heat.entries();
        let best = by_speed(&entries)
            .into_iter()
            .map(|(index, _)| index)
            .min_by_key(|&index| {
                (
                    entries[index].rank,
                    entries[index].algorithm != Algorithm::Auto,
                )
            });
        RaceReport {
            recording: self.heat.recording.extent(),
            clock_tick_ms: self.heat.watch.tick_ms(),
            usage: best.map(|best| Usage::new(&entries[best], &self.heat.recording)),
            entries,
            best,
        }
    }
}
