//! The search for all pairs, spread over threads and able to pause.

use super::referee::{Referee, Tally};
use super::sink::{Findings, Sink};
use super::{ShelfView, Shelves};
use crate::broad::structure::VISITS_AT_ONCE;
use crate::broad::{BroadPhaseOptions, MAX_WORK, Pair};
use crate::{Aabb, Error, Result, memory, parallel};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Units that a thread takes at a time: about 10 µs of ordinary work.
const TASK_UNITS: usize = 1024;
/// Comparisons and visits between two looks at the clock: a few milliseconds.
const ROUND_WORK: u64 = 1 << 23;
/// A grid can be asked about this many giants. With more, its boxes ask about them instead.
const FEW_GIANTS: usize = 8;

/// Whether a search has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Done,
    Partial,
}

/// The pairs within one shelf, or across two.
#[derive(Clone, Copy)]
pub(in crate::broad) struct Job<'a> {
    /// Across shelves, each box of the first is a query of the second.
    pub sides: [ShelfView<'a>; 2],
    within: bool,
}

impl<'a> Job<'a> {
    /// Every job, always in the same order.
    pub fn all(shelves: &'a Shelves<'a>) -> impl Iterator<Item = Self> {
        let shelves = shelves.as_flattened();
        let count = shelves.len();
        (0..count * count).filter_map(move |index| {
            let (first, second) = (index / count, index % count);
            let (a, b) = (shelves[first].as_ref()?, shelves[second].as_ref()?);
            if first > second || (a.layer == b.layer && !a.pairs_within) {
                return None;
            }
            let (few, many) = if a.len < b.len { (a, b) } else { (b, a) };
            let many_giants = few.oversized && few.len > FEW_GIANTS && !many.oversized;
            Some(Self {
                sides: if many_giants {
                    [*many, *few]
                } else {
                    [*few, *many]
                },
                within: first == second,
            })
        })
    }

    pub fn units(&self) -> usize {
        match self.within {
            true => self.sides[0].structure.units(),
            false => self.sides[0].len,
        }
    }

    pub fn run(&self, units: Range<usize>, sink: &mut Sink) -> Result<()> {
        let [askers, answers] = &self.sides;
        if self.within {
            answers.structure.pairs(units, sink)?;
        } else {
            for first in units.clone().step_by(VISITS_AT_ONCE) {
                let (mut regions, mut count) = ([(0, Aabb::NOTHING); VISITS_AT_ONCE], 0);
                for local in first as u32..units.end.min(first + VISITS_AT_ONCE) as u32 {
                    if let Some(member) = askers.member(local) {
                        regions[count] = (local, askers.set.boxes[member as usize]);
                        count += 1;
                    }
                }
                answers.structure.visit_each(&regions[..count], sink)?;
            }
        }
        sink.judge()
    }
}

/// One search: how far it has come, and what it has found.
#[derive(Default)]
pub(in crate::broad) struct Pairing {
    /// One for each thread.
    findings: Vec<Findings>,
    tally: Tally,
    job: usize,
    /// The tasks of that job that are left, once it has begun.
    tasks: Option<Range<usize>>,
    pub is_done: bool,
    pub elapsed_ms: f64,
}

impl Pairing {
    pub fn restart(&mut self) {
        self.findings.iter_mut().for_each(Findings::reset);
        self.tally = Tally::default();
        (self.job, self.tasks, self.is_done, self.elapsed_ms) = (0, None, false, 0.0);
    }

    /// Goes on until the search ends or `should_pause` says so. A refusal frees what was found.
    pub fn advance(
        &mut self,
        shelves: &Shelves,
        options: &BroadPhaseOptions,
        should_pause: &dyn Fn() -> bool,
    ) -> Result<Progress> {
        let progress = self.run_jobs(shelves, options, should_pause);
        match progress {
            Ok(progress) => self.is_done = progress == Progress::Done,
            Err(_) => *self = Self::default(),
        }
        progress
    }

    fn run_jobs(
        &mut self,
        shelves: &Shelves,
        options: &BroadPhaseOptions,
        should_pause: &dyn Fn() -> bool,
    ) -> Result<Progress> {
        let threads = parallel::available(options.threads).max(self.findings.len());
        self.findings.resize_with(threads, Findings::default);
        for job in Job::all(shelves).skip(self.job) {
            if job.within {
                check_work(job.sides[0].structure.least_checks())?;
            }
            let all = 0..job.units().div_ceil(TASK_UNITS);
            let mut tasks = self.tasks.take().unwrap_or(all);
            while !tasks.is_empty() {
                self.run_round(&job, &mut tasks, options)?;
                check_work(self.findings.iter().map(Findings::work).sum())?;
                if !tasks.is_empty() && should_pause() {
                    self.tasks = Some(tasks);
                    return Ok(Progress::Partial);
                }
            }
            self.job += 1;
        }
        Ok(Progress::Done)
    }

    fn run_round(
        &mut self,
        job: &Job,
        tasks: &mut Range<usize>,
        options: &BroadPhaseOptions,
    ) -> Result<()> {
        let referee = Referee {
            sides: job.sides,
            tally: &self.tally,
            max_pairs: options.max_pairs,
        };
        let (units, work) = (job.units(), AtomicU64::new(0));
        let threads = parallel::available(options.threads).min(units.div_ceil(2 * TASK_UNITS));
        let mut left = parallel::from_both_ends(tasks);
        let round =
            std::iter::from_fn(|| (work.load(Relaxed) < ROUND_WORK).then(|| left.next())?);
        parallel::try_for_each(&mut self.findings[..threads], round, |findings, task| {
            let (before, start) = (findings.work(), task * TASK_UNITS);
            let sink = &mut Sink::new(findings, Some(&referee));
            job.run(start..units.min(start + TASK_UNITS), sink)?;
            work.fetch_add(findings.work() - before, Relaxed);
            Ok(())
        })
    }

    pub fn findings(&self) -> &[Findings] {
        &self.findings
    }

    /// All threads' pairs as one list.
    pub fn joined(&mut self) -> Result<&mut [Pair]> {
        let Some((first, rest)) = self.findings.split_first_mut() else {
            return Ok(&mut []);
        };
        rest.iter_mut().try_for_each(|other| first.absorb(other))?;
        Ok(first.pairs_mut())
    }

    pub fn bytes(&self) -> usize {
        memory::bytes_of(&self.findings) + self.findings.iter().map(Findings::bytes).sum::<usize>()
    }
}

#[inline]
pub(super) fn check_work(work: u64) -> Result<()> {
    if work <= MAX_WORK {
        return Ok(());
    }
    Err(Error::limit(format!(
        "this needs more comparisons than the limit of {MAX_WORK}; use the algorithm \"auto\", a cell size nearer the boxes' size, or fewer boxes"
    )))
}
