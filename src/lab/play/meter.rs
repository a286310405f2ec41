//! Averages the timings. One tick's are too noisy to read, and finer than some browsers' clocks.

use crate::WorldStats;
use std::collections::VecDeque;

/// How far back the average reaches.
const WINDOW_MS: f64 = 500.0;

/// The last half second of ticks.
#[derive(Default)]
pub(super) struct Meter {
    /// When each tick ended, its counters, and the time that an exact broad phase took on it.
    ticks: VecDeque<(f64, WorldStats, f64)>,
}

impl Meter {
    pub fn clear(&mut self) {
        self.ticks.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.ticks.is_empty()
    }

    pub fn record(&mut self, now_ms: f64, stats: WorldStats, exact_ms: f64) {
        while self
            .ticks
            .front()
            .is_some_and(|tick| tick.0 < now_ms - WINDOW_MS)
        {
            self.ticks.pop_front();
        }
        self.ticks.push_back((now_ms, stats, exact_ms));
    }

    pub fn exact_ms(&self) -> f64 {
        self.ticks.iter().map(|tick| tick.2).sum::<f64>() / self.ticks.len().max(1) as f64
    }

    /// `reading`, with its times replaced by their averages.
    pub fn averaged(&self, mut reading: WorldStats) -> WorldStats {
        let times: [fn(&mut WorldStats) -> &mut f64; 11] = [
            |stats| &mut stats.broad.build_ms,
            |stats| &mut stats.broad.pairs_ms,
            |stats| &mut stats.broad.broad_ms,
            |stats| &mut stats.tick_ms,
            |stats| &mut stats.order_ms,
            |stats| &mut stats.integrate_ms,
            |stats| &mut stats.colliders_ms,
            |stats| &mut stats.contacts_ms,
            |stats| &mut stats.constraints_ms,
            |stats| &mut stats.push_out_ms,
            |stats| &mut stats.load,
        ];
        for time in times {
            let total: f64 = self
                .ticks
                .iter()
                .map(|&(_, mut stats, _)| *time(&mut stats))
                .sum();
            *time(&mut reading) = total / self.ticks.len().max(1) as f64;
        }
        reading
    }
}
