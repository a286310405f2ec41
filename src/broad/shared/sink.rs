//! Where a structure reports its work: pairs, comparisons and visits.

use super::referee::Referee;
use crate::broad::Pair;
use crate::broad::kit::Columns;
#[cfg(feature = "lab")]
use crate::broad::lab::Recorder;
use crate::{Aabb, Result, memory};
use std::ops::Range;

/// What one thread has found. Aligned so that two threads never write to one cache line.
#[derive(Default)]
#[repr(align(128))]
pub(in crate::broad) struct Findings {
    /// Longer than `len`, so that a pair can be written first and counted afterwards.
    buffer: Vec<Pair>,
    len: usize,
    /// The pairs before this one have been through the referee.
    judged: usize,
    pub checked: u64,
    pub visits: u64,
    #[cfg(feature = "lab")]
    pub recorder: Option<Recorder>,
}

impl Findings {
    #[inline]
    pub fn pairs(&self) -> &[Pair] {
        &self.buffer[..self.len]
    }

    pub fn pairs_mut(&mut self) -> &mut [Pair] {
        &mut self.buffer[..self.len]
    }

    #[inline]
    pub fn drop_pairs(&mut self) {
        (self.len, self.judged) = (0, 0);
    }

    pub fn reset(&mut self) {
        self.drop_pairs();
        (self.checked, self.visits) = (0, 0);
    }

    #[inline]
    pub fn work(&self) -> u64 {
        self.checked + self.visits
    }

    /// Moves the pairs of another thread here.
    pub fn absorb(&mut self, other: &mut Self) -> Result<()> {
        let total = self.len + other.len;
        memory::scratch(&mut self.buffer, total)?[self.len..].copy_from_slice(other.pairs());
        (self.len, self.judged) = (total, total);
        other.drop_pairs();
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        memory::bytes_of(&self.buffer)
    }
}

/// A structure's view of the findings. It speaks in the structure's own box numbers.
pub(in crate::broad) struct Sink<'a> {
    findings: &'a mut Findings,
    /// Absent in a query, whose hits are read back as they are.
    referee: Option<&'a Referee<'a>>,
}

impl<'a> Sink<'a> {
    #[inline]
    pub fn new(findings: &'a mut Findings, referee: Option<&'a Referee<'a>>) -> Self {
        Self { findings, referee }
    }

    /// Compares one box with a run of columns. Reports the overlaps whose position `accept`s.
    #[inline(always)]
    pub fn check_run(
        &mut self,
        (id, aabb): (u32, &Aabb),
        columns: &Columns,
        run: Range<usize>,
        accept: impl Fn(usize) -> bool,
    ) -> Result<()> {
        #[cfg(feature = "lab")]
        if let Some(recorder) = &mut self.findings.recorder
            && !recorder.record_run(id, columns, run.clone())
        {
            return Ok(());
        }
        self.count_checks(run.len());
        columns.for_each_overlap(aabb, run, |position| {
            self.room(1)?[0] = [id, columns.id(position)];
            self.commit(usize::from(accept(position)));
            Ok(())
        })
    }

    /// Counts the comparison of two boxes, and reports them if they are a `hit`.
    #[inline(always)]
    pub fn check(&mut self, pair: Pair, hit: bool) -> Result<()> {
        #[cfg(feature = "lab")]
        if let Some(recorder) = &mut self.findings.recorder {
            recorder.record(pair);
        }
        self.count_checks(1);
        self.room(1)?[0] = pair;
        self.commit(usize::from(hit));
        Ok(())
    }

    #[inline(always)]
    pub fn count_checks(&mut self, count: usize) {
        self.findings.checked += count as u64;
    }

    #[inline(always)]
    pub fn count_visits(&mut self, count: usize) {
        self.findings.visits += count as u64;
    }

    /// Tells the inspector that a cell was searched for the box `id`.
    #[inline(always)]
    #[cfg_attr(not(feature = "lab"), allow(unused_variables))]
    pub fn show_cell(&mut self, id: u32, bounds: impl FnOnce() -> Aabb) {
        #[cfg(feature = "lab")]
        if let Some(recorder) = &mut self.findings.recorder
            && recorder.watches(id)
        {
            recorder.cells.push(bounds());
        }
    }

    /// Counts a visit, and shows its cell.
    #[inline(always)]
    pub fn visit_cell(&mut self, id: u32, bounds: impl FnOnce() -> Aabb) {
        self.count_visits(1);
        self.show_cell(id, bounds);
    }

    /// Whether the inspector listens. A loop that writes to `room` itself must then use `check_run`.
    #[inline(always)]
    pub fn is_recording(&self) -> bool {
        #[cfg(feature = "lab")]
        return self.findings.recorder.is_some();
        #[cfg(not(feature = "lab"))]
        false
    }

    /// Space for `count` pairs. Those written count only once they are committed.
    #[inline(always)]
    pub fn room(&mut self, count: usize) -> Result<&mut [Pair]> {
        if self.findings.buffer.len() - self.findings.len < count {
            self.make_room(count)?;
        }
        Ok(&mut self.findings.buffer[self.findings.len..][..count])
    }

    #[inline(always)]
    pub fn commit(&mut self, count: usize) {
        self.findings.len += count;
    }

    #[cold]
    fn make_room(&mut self, count: usize) -> Result<()> {
        self.judge()?;
        let Findings { buffer, len, .. } = self.findings;
        memory::scratch(buffer, *len + *len / 2 + count.max(1024)).map(drop)
    }

    /// Passes the new pairs through the referee.
    pub fn judge(&mut self) -> Result<()> {
        if let Some(referee) = self.referee {
            let findings = &mut *self.findings;
            findings.judged +=
                referee.judge(&mut findings.buffer[findings.judged..findings.len])?;
            findings.len = findings.judged;
        }
        Ok(())
    }
}
