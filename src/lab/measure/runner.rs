//! One contender in a heat: an untimed pass that checks and counts, then timed turns.
//!
//! Frames play in order, forwards and then backwards, so that the end of a recording is no jump.
//! A turn is a whole number of passes, so a fast contender sees the same mix of frames as a slow one.

use super::heat::Effort;
use super::timing::{Samples, Turn, round_to_digits};
use super::{Counters, Entry, Origin, Outcome, Recording, Stopwatch};
use crate::broad::Progress;
use crate::{BroadPhase, BroadPhaseOptions, Pair, Result};
use std::hint::black_box;

/// Ends the warm-up even if the clock has stopped.
const MOST_FRAMES: usize = 1 << 22;

/// What an untimed pass over every frame found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Check {
    /// Equal for equal pairs in every frame, whatever their order.
    pub digest: u64,
    pub counters: Counters,
    pub ms: f64,
}

/// A broad phase at some point of a recording.
pub(super) struct Player {
    broad: BroadPhase,
    /// Counts up to the last frame, and on while playing back down.
    position: usize,
}

impl Player {
    /// Plays every frame once, or gives up after `limit_ms`.
    pub(super) fn check(
        recording: &Recording,
        options: &BroadPhaseOptions,
        watch: Stopwatch,
        limit_ms: f64,
    ) -> Result<Option<(Self, Check)>> {
        let mut broad = recording.broad_phase(options)?;
        broad.set_clock(watch.clock());
        let (start, frames) = (watch.now_ms(), recording.frames());
        let mut check = Check::default();
        for frame in 0..frames {
            recording.load(frame, &mut broad)?;
            let left_ms = limit_ms - (watch.now_ms() - start);
            if left_ms < 0.0 || broad.advance_pairs(left_ms)? == Progress::Partial {
                return Ok(None);
            }
            let digests = broad.pairs()?.iter().map(|&pair| digest(frame, pair));
            check.digest = digests.fold(check.digest, u64::wrapping_add);
            let (stats, sums) = (broad.stats(), &mut check.counters);
            sums.checked += stats.checked as f64;
            sums.entries += stats.entries as f64;
            sums.visits += stats.visits as f64;
            sums.overlapping += stats.overlapping as f64;
            sums.bytes = sums.bytes.max(stats.bytes);
            let size = stats.cell_size.filter(|_| options.uses("cellSize"));
            sums.cell_size = size.map(|size| round_to_digits(size.x.into(), 3));
        }
        let Counters {
            checked,
            entries,
            visits,
            overlapping,
            ..
        } = &mut check.counters;
        for sum in [checked, entries, visits, overlapping] {
            *sum /= frames as f64;
        }
        check.ms = watch.now_ms() - start;
        // A broad phase reads its own clock for its counters, which in wasm costs as much as a small frame.
        broad.set_clock(crate::Clock::new(|| 0.0));
        let position = frames - 1;
        Ok(Some((Self { broad, position }, check)))
    }

    /// Plays the next `frames` frames as a program would, and gives the time that they took.
    fn play(&mut self, recording: &Recording, frames: usize, watch: Stopwatch) -> Result<f64> {
        let cycle = (2 * recording.frames() - 2).max(1);
        let start = watch.now_ms();
        for _ in 0..frames {
            self.position = (self.position + 1) % cycle;
            recording.load(self.position.min(cycle - self.position), &mut self.broad)?;
            black_box(self.broad.pairs()?);
        }
        Ok(watch.now_ms() - start)
    }

    /// Plays whole passes for at least `turn_ms`, and times them about `batch` frames at a time.
    fn sample(
        &mut self,
        recording: &Recording,
        batch: usize,
        watch: Stopwatch,
        turn_ms: f64,
    ) -> Result<Turn> {
        let frames = batch.next_multiple_of(pass_length(recording));
        let samples = (frames / batch) as u64;
        let end_of = |sample: u64| (sample * frames as u64 / samples) as usize;
        let (start, mut turn) = (watch.now_ms(), Vec::new());
        while watch.now_ms() - start < turn_ms || turn.is_empty() {
            for sample in 0..samples {
                let length = end_of(sample + 1) - end_of(sample);
                turn.push(self.play(recording, length, watch)? / length as f64);
            }
        }
        Ok(Turn(turn))
    }
}

fn digest(frame: usize, [first, second]: Pair) -> u64 {
    let mix = |value: u64| (value ^ value >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mix(mix(
        mix(u64::from(first) << 32 | u64::from(second)) ^ !(frame as u64)
    ))
}

/// A contender that got through its check.
struct Timer {
    /// Dropped when no turn is left, to give its memory back.
    player: Option<Player>,
    check: Check,
    exact: bool,
    frames_per_sample: usize,
    samples: Samples,
    spent_ms: f64,
}

impl Timer {
    /// Runs until the code is optimised, and finds how many frames the clock needs to time them well.
    fn warm_up(&mut self, recording: &Recording, watch: Stopwatch, effort: Effort) -> Result<()> {
        let Some(player) = &mut self.player else {
            return Ok(());
        };
        let sample_ms = effort.ticks_per_sample * watch.tick_ms();
        let (mut frames, mut ms) = (recording.frames(), self.check.ms);
        let enough_ms = effort.turn_ms.max(sample_ms / 2.0);
        // A check that took long has warmed everything already.
        if ms < 4.0 * enough_ms {
            frames = pass_length(recording);
            ms = player.play(recording, frames, watch)?;
            while ms < enough_ms && frames < MOST_FRAMES {
                frames *= 2;
                ms = player.play(recording, frames, watch)?;
            }
        }
        let wanted = (frames as f64 * sample_ms / ms).ceil() as usize;
        self.frames_per_sample = wanted.clamp(1, MOST_FRAMES);
        Ok(())
    }

    fn take_turn(&mut self, recording: &Recording, watch: Stopwatch, effort: Effort) -> Result<()> {
        let Some(player) = &mut self.player else {
            return Ok(());
        };
        let (start, wanted_ms) = (watch.now_ms(), effort.ticks_per_sample * watch.tick_ms());
        loop {
            let frames = self.frames_per_sample;
            let turn = player.sample(recording, frames, watch, effort.turn_ms)?;
            let sample_ms = turn.median_ms() * frames as f64;
            if 2.0 * sample_ms >= wanted_ms || frames == MOST_FRAMES {
                self.samples.add(turn);
                break;
            }
            // A stall made the warm-up's frames look slow, so these samples are too short to read.
            let growth = wanted_ms / sample_ms.max(watch.tick_ms());
            self.frames_per_sample = ((frames as f64 * growth) as usize).min(MOST_FRAMES);
        }
        self.spent_ms += watch.now_ms() - start;
        // An even number of turns has as many passes backwards as forwards.
        let turns = self.samples.turns();
        if turns == effort.turns || (turns.is_multiple_of(2) && self.spent_ms > effort.patience_ms)
        {
            self.player = None;
        }
        Ok(())
    }
}

/// The steps from one end of a recording to the other.
fn pass_length(recording: &Recording) -> usize {
    (recording.frames() - 1).max(1)
}

enum State {
    Untimed(Outcome),
    Timed(Box<Timer>),
}

/// A contender.
pub(super) struct Runner {
    pub options: BroadPhaseOptions,
    origin: Origin,
    state: State,
}

impl Runner {
    /// It runs on one thread, whatever `options` say.
    pub(super) fn new(options: BroadPhaseOptions, origin: Origin) -> Self {
        Self {
            options: BroadPhaseOptions {
                threads: 1,
                ..options
            },
            origin,
            state: State::Untimed(Outcome::Waiting),
        }
    }

    /// Takes it out of the heat.
    pub(super) fn retire(&mut self, outcome: Outcome) {
        self.state = State::Untimed(outcome);
    }

    /// Checks it against `reference` and warms it up, or takes its next timed turn.
    pub(super) fn advance(
        &mut self,
        recording: &Recording,
        reference: &Check,
        watch: Stopwatch,
        effort: Effort,
    ) {
        let result = match &mut self.state {
            State::Untimed(Outcome::Waiting) => self.start(recording, reference, watch, effort),
            State::Untimed(_) => Ok(()),
            State::Timed(timer) => timer.take_turn(recording, watch, effort),
        };
        if let Err(error) = result {
            let message = error.to_string();
            self.retire(Outcome::Failed { message });
        }
    }

    fn start(
        &mut self,
        recording: &Recording,
        reference: &Check,
        watch: Stopwatch,
        effort: Effort,
    ) -> Result<()> {
        let limit_ms = effort.limit_ms(reference.ms);
        let Some((player, check)) = Player::check(recording, &self.options, watch, limit_ms)?
        else {
            self.retire(Outcome::Skipped { limit_ms });
            return Ok(());
        };
        let mut timer = Box::new(Timer {
            player: Some(player),
            check,
            exact: check.digest == reference.digest,
            frames_per_sample: 1,
            samples: Samples::default(),
            spent_ms: 0.0,
        });
        timer.warm_up(recording, watch, effort)?;
        self.state = State::Timed(timer);
        Ok(())
    }

    pub(super) fn entry(&self, watch: Stopwatch) -> Entry {
        let outcome = match &self.state {
            State::Untimed(outcome) => outcome.clone(),
            State::Timed(timer) => {
                let timing = timer
                    .samples
                    .timing(timer.frames_per_sample, watch.tick_ms());
                timing.map_or(Outcome::Waiting, |timing| Outcome::Measured {
                    timing,
                    counters: timer.check.counters,
                    exact: timer.exact,
                })
            }
        };
        Entry::new(&self.options, self.origin, outcome)
    }
}
