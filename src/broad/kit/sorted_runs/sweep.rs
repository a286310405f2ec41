//! The pairs within sorted runs.

use super::{LANES, SortedRuns};
use crate::broad::{kit::GUEST, shared::Sink};
use crate::{Aabb, Pair, Result};
use std::ops::Range;
use wide::f32x8;

/// Boxes that are swept together. Their lists stay in the first-level cache.
const TILE: usize = 256;
/// What a tile's boxes, each a byte from its start, and their next eight can reach. Seen through a
/// window of this fixed size, a column needs no bounds checks.
pub(super) const WINDOW: usize = TILE + LANES;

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
        let (along, across, edges) = (self.axis, 1 - self.axis, &self.columns.edges);
        let [starts, ends, lows, highs] =
            [along, along + 2, across, across + 2].map(|edge| &edges[edge & 3][tile.start..]);
        let (ids, own) = (
            &self.columns.ids[tile.start..],
            [ends, lows, highs].map(window),
        );
        let mut round = Round::new(tile.len());
        let mut ahead = 1;
        while round.open_count > 0 {
            let later = [starts, lows, highs].map(|column| window(&column[ahead..]));
            sink.count_checks(round.compare(own, later));
            while round.hit_count > 0 {
                let pairs = sink.room(TILE)?.as_chunks_mut().0;
                let written = round.report(window(ids), window(&ids[ahead..]), &mut pairs[0]);
                sink.commit(written);
            }
            ahead += LANES;
        }
        Ok(())
    }
}

#[inline(always)]
fn window<T>(column: &[T]) -> &[T; WINDOW] {
    column
        .first_chunk()
        .expect("room for a window after the last run")
}

/// The lists of a tile. The steps that fill them stay apart, or they would run out of registers.
struct Round {
    /// The boxes that reach further than the sweep has looked.
    open: [u8; TILE],
    open_count: usize,
    /// A box in the high byte, and which of eight it overlaps in the low one.
    hits: [u16; TILE],
    hit_count: usize,
}

impl Round {
    fn new(boxes: usize) -> Self {
        Self {
            open: std::array::from_fn(|own| own as u8),
            open_count: boxes,
            hits: [0; TILE],
            hit_count: 0,
        }
    }

    /// Compares each open box with eight later ones. Returns how many of those started in time.
    #[inline(never)]
    fn compare(
        &mut self,
        [ends, lows, highs]: [&[f32; WINDOW]; 3],
        [later_starts, later_lows, later_highs]: [&[f32; WINDOW]; 3],
    ) -> usize {
        let (mut still_open, mut hit_count, mut checked) = (0, 0, 0);
        for turn in 0..self.open_count.min(TILE) {
            let own = self.open[turn] as usize;
            let next = |column: &[f32; WINDOW]| f32x8::from_array(column[own..].as_chunks().0[0]);
            let begun = next(later_starts)
                .simd_le(f32x8::splat(ends[own]))
                .to_bitmask();
            let beside = next(later_lows).simd_le(f32x8::splat(highs[own]))
                & f32x8::splat(lows[own]).simd_le(next(later_highs));
            let overlapping = begun & beside.to_bitmask();
            checked += begun.trailing_ones() as usize;
            self.hits[hit_count % TILE] = (own << 8) as u16 | overlapping as u16;
            hit_count += usize::from(overlapping != 0);
            self.open[still_open % TILE] = own as u8;
            still_open += begun as usize >> (LANES - 1);
        }
        (self.open_count, self.hit_count) = (still_open, hit_count);
        checked
    }

    /// Turns the first overlap of every hit into a pair, and returns how many pairs count.
    #[inline(never)]
    fn report(
        &mut self,
        ids: &[u32; WINDOW],
        later_ids: &[u32; WINDOW],
        pairs: &mut [Pair; TILE],
    ) -> usize {
        let (mut written, mut left) = (0, 0);
        for turn in 0..self.hit_count.min(TILE) {
            let hit = self.hits[turn] as usize;
            let own = hit >> 8;
            let (a, b) = (
                ids[own],
                later_ids[own + hit.trailing_zeros() as usize % LANES],
            );
            pairs[written % TILE] = [a & !GUEST, b & !GUEST];
            written += usize::from(a & b & GUEST == 0);
            let rest = hit & (hit - 1);
            self.hits[left % TILE] = rest as u16;
            left += usize::from(rest as u8 != 0);
        }
        self.hit_count = left;
        written
    }
}
