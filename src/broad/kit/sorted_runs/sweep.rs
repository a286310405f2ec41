//! The pairs within sorted runs.

use super::{LANES, SortedRuns};
use crate::broad::{kit::GUEST, shared::Sink};
use crate::{Aabb, Result};
use std::ops::Range;
use wide::f32x8;

/// Boxes that are swept together. Their lists stay in the first-level cache.
const TILE: usize = 256;

impl SortedRuns {
    /// Reports the pairs that the boxes at these positions make with later ones. `cell` gives the
    /// part of the plane that a run stands for, as seen from a box.
    pub fn sweep(
        &self,
        units: Range<usize>,
        sink: &mut Sink,
        cell: &dyn Fn(usize, &Aabb) -> Aabb,
    ) -> Result<()> {
        let runs_before =
            |position| (self.runs).partition_point(|run| (run.start as usize) < position);
        sink.count_visits(runs_before(units.end) - runs_before(units.start));
        if sink.is_recording() {
            return units.into_iter().try_for_each(|position| {
                self.sweep_one(position, runs_before(position + 1) - 1, sink, cell)
            });
        }
        (units.clone().step_by(TILE))
            .try_for_each(|start| self.sweep_tile(start..units.end.min(start + TILE), sink))
    }

    /// The later boxes of its run that start before the one at `position` ends.
    pub fn met_by(&self, position: usize, run: usize) -> Range<usize> {
        let (edges, next) = (&self.columns.edges, position + 1);
        let end = edges[self.axis + 2][position];
        let later = edges[self.axis].get(next..self.runs[run].end as usize);
        next..next + later.map_or(0, |starts| starts.partition_point(|&start| start <= end))
    }

    /// The sweep at its plainest. `sweep_tile` makes the same comparisons.
    fn sweep_one(
        &self,
        position: usize,
        run: usize,
        sink: &mut Sink,
        cell: &dyn Fn(usize, &Aabb) -> Aabb,
    ) -> Result<()> {
        let (ids, aabb) = (&self.columns.ids, self.columns.aabb(position));
        sink.show_cell(ids[position] & !GUEST, || cell(run, &aabb));
        let met = self.met_by(position, run);
        sink.check_run(
            (ids[position] & !GUEST, &aabb),
            &self.columns,
            met,
            |other| ids[position] & ids[other] & GUEST == 0,
        )
    }

    /// Compares every box of the tile with its next eight, then those that reach further with the
    /// eight after, and so on. Results are appended by arithmetic: a branch on each would be
    /// mispredicted so often that it would double the time.
    fn sweep_tile(&self, tile: Range<usize>, sink: &mut Sink) -> Result<()> {
        let (along, across) = (self.axis, 1 - self.axis);
        let len = self.columns.len() - tile.start;
        let [starts, ends, lows, highs] = [along, along + 2, across, across + 2]
            .map(|edge| &self.columns.edges[edge & 3][tile.start..][..len]);
        let ids = &self.columns.ids[tile.start..][..len];

        let mut open: [u8; TILE] = std::array::from_fn(|own| own as u8);
        // A box of the tile in the high byte, and which of eight it overlaps in the low one.
        let mut hits = [0u16; TILE];
        let (mut open_count, mut ahead) = (tile.len(), 1);
        while open_count > 0 {
            let (mut still_open, mut hit_count, mut checked) = (0, 0, 0);
            for turn in 0..open_count {
                let own = open[turn % TILE] as usize;
                let next = |column: &[f32]| match column[own + ahead..].first_chunk() {
                    Some(lanes) => f32x8::from_array(*lanes),
                    None => unreachable!("a run ends in blanks"),
                };
                let begun = next(starts).simd_le(f32x8::splat(ends[own])).to_bitmask();
                let beside = next(lows).simd_le(f32x8::splat(highs[own]))
                    & f32x8::splat(lows[own]).simd_le(next(highs));
                let overlapping = begun & beside.to_bitmask();
                checked += begun.trailing_ones() as usize;
                hits[hit_count % TILE] = (own << 8) as u16 | overlapping as u16;
                hit_count += usize::from(overlapping != 0);
                open[still_open % TILE] = own as u8;
                still_open += begun as usize >> (LANES - 1);
            }
            sink.count_checks(checked);
            report(&mut hits, hit_count, ids, ahead, sink)?;
            (open_count, ahead) = (still_open, ahead + LANES);
        }
        Ok(())
    }
}

/// Turns hits into pairs: each pass takes the first overlap of every hit that still has one.
#[inline(always)]
fn report(
    hits: &mut [u16; TILE],
    mut count: usize,
    ids: &[u32],
    ahead: usize,
    sink: &mut Sink,
) -> Result<()> {
    while count > 0 {
        let pairs = sink.room(TILE)?;
        let (mut written, mut left) = (0, 0);
        for turn in 0..count {
            let hit = hits[turn % TILE] as usize;
            let own = hit >> 8;
            let (a, b) = (ids[own], ids[own + ahead + hit.trailing_zeros() as usize]);
            pairs[written % TILE] = [a & !GUEST, b & !GUEST];
            written += usize::from(a & b & GUEST == 0);
            let rest = hit & (hit - 1);
            hits[left % TILE] = rest as u16;
            left += usize::from(rest as u8 != 0);
        }
        sink.commit(written);
        count = left;
    }
    Ok(())
}
