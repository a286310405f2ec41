//! Runs of boxes sorted by their low edge along one axis, and the sweep over them.
//!
//! ```text
//! │ run 0: a b c d e f g h i j · · · · · · │ · · … │ run 1: k l m …
//!           └─────▶ a box meets only those that start before it ends
//! ```
//!
//! Each run is whole blocks and ends in blanks, so the sweep never has to look where it ends.
//! Two guests are never a pair: they have met in an earlier run.

use super::columns::{Columns, Entry, GUEST};
use super::sort::Keyed;
use crate::broad::shared::Sink;
use crate::{Aabb, Result, memory};
use std::ops::Range;
use wide::{f32x4, f32x8};

/// Boxes compared in one step of the sweep.
const LANES: usize = 8;
/// Boxes that are swept together. Their lists stay in the first-level cache.
const TILE: usize = 256;
/// Boxes that a query takes or skips together.
const BLOCK: usize = 16;
const NO_BLOCK: u32 = u32::MAX;

/// What a query needs to know about a block, along the sorted axis.
#[derive(Clone, Copy, Default)]
struct Block {
    start: f32,
    /// The farthest high edge.
    reach: f32,
    /// The nearest earlier block of the run that reaches further.
    further: u32,
}

#[derive(Default)]
pub(in crate::broad) struct SortedRuns {
    columns: Columns,
    blocks: Vec<Block>,
    runs: Vec<Range<u32>>,
    axis: usize,
}

/// The positions that a run of `len` boxes takes up.
fn padded(len: usize) -> usize {
    (len + LANES).next_multiple_of(BLOCK)
}

impl SortedRuns {
    /// Makes room for runs of these lengths, and returns a writer for each.
    pub fn lay_out(
        &mut self,
        axis: usize,
        lens: &[u32],
    ) -> Result<impl Iterator<Item = RunWriter<'_>> + Send> {
        self.axis = axis;
        memory::resize(&mut self.runs, lens.len(), 0..0)?;
        let mut total = 0;
        for (run, &len) in self.runs.iter_mut().zip(lens) {
            *run = total as u32..total as u32 + len;
            total += padded(len as usize);
        }
        self.columns.resize(total)?;
        let mut blocks = memory::scratch(&mut self.blocks, total / BLOCK)?;
        let mut edges = self.columns.edges.each_mut().map(|it| it.as_chunks_mut().0);
        let mut ids = self.columns.ids.as_chunks_mut().0;
        Ok(self.runs.iter().map(move |run| {
            let own = ..padded(run.len()) / BLOCK;
            RunWriter {
                edges: (edges.each_mut()).map(|it| it.split_off_mut(own).unwrap_or_default()),
                ids: ids.split_off_mut(own).unwrap_or_default(),
                blocks: blocks.split_off_mut(own).unwrap_or_default(),
                axis,
            }
        }))
    }

    /// Keeps room for this many boxes and runs, so that sizes which vary stop allocating.
    pub fn reserve(&mut self, positions: usize, runs: usize) -> Result<()> {
        self.columns.resize(positions)?;
        memory::reserve(&mut self.blocks, positions / BLOCK)?;
        memory::reserve(&mut self.runs, runs)
    }

    pub fn axis(&self) -> usize {
        self.axis
    }

    /// The positions of each run's boxes.
    pub fn runs(&self) -> &[Range<u32>] {
        &self.runs
    }

    #[cfg(feature = "lab")]
    pub fn columns(&self) -> &Columns {
        &self.columns
    }

    /// The positions to sweep: up to the last box.
    pub fn units(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end as usize)
    }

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

    /// Reports the boxes of one run that overlap `region`, with or without its guests.
    #[inline]
    pub fn visit(
        &self,
        run: usize,
        asker: (u32, &Aabb),
        with_guests: bool,
        sink: &mut Sink,
    ) -> Result<()> {
        let (start, end) = (self.runs[run].start as usize, self.runs[run].end as usize);
        let blocks = &self.blocks[start / BLOCK..end.div_ceil(BLOCK)];
        let (low, high) = (asker.1.min[self.axis], asker.1.max[self.axis]);
        let (ids, refused) = (&self.columns.ids, if with_guests { 0 } else { GUEST });

        // From the last block that starts in time, back through those that reach far enough.
        let mut index = blocks
            .partition_point(|it| it.start <= high)
            .wrapping_sub(1);
        while let Some(block) = blocks.get(index) {
            if block.reach < low {
                index = block.further as usize;
                continue;
            }
            let first = start + index * BLOCK;
            let boxes = first..end.min(first + BLOCK);
            if sink.is_recording() {
                sink.check_run(asker, &self.columns, boxes, |it| ids[it] & refused == 0)?;
            } else {
                sink.count_checks(boxes.len());
                self.search_block(first, asker, refused, sink)?;
            }
            index = index.wrapping_sub(1);
        }
        Ok(())
    }

    /// Compares a whole block before it looks at any result, which spares most wrong branches.
    #[inline(always)]
    fn search_block(
        &self,
        first: usize,
        (asker, region): (u32, &Aabb),
        refused: u32,
        sink: &mut Sink,
    ) -> Result<()> {
        let ids = &self.columns.ids[first..][..BLOCK];
        let mut hits = self.columns.overlaps::<BLOCK>(region, first);
        if hits == 0 {
            return Ok(());
        }
        let (pairs, mut written) = (sink.room(BLOCK)?, 0);
        while hits != 0 {
            let id = ids[hits.trailing_zeros() as usize % BLOCK];
            pairs[written % BLOCK] = [asker, id & !GUEST];
            written += usize::from(id & refused == 0);
            hits &= hits - 1;
        }
        sink.commit(written);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.columns.bytes() + memory::bytes_of(&self.blocks) + memory::bytes_of(&self.runs)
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

/// The part of the columns that one run owns, so that runs can be written at the same time.
pub(in crate::broad) struct RunWriter<'a> {
    edges: [&'a mut [[f32; BLOCK]]; 4],
    ids: &'a mut [[u32; BLOCK]],
    blocks: &'a mut [Block],
    axis: usize,
}

impl RunWriter<'_> {
    /// Writes `entry(item.index)` for each item of a sorted `order`.
    #[inline]
    pub fn write(mut self, order: &[Keyed], entry: impl Fn(usize) -> Entry) {
        let (whole, rest) = order.as_chunks::<BLOCK>();
        for (index, items) in whole.iter().enumerate() {
            self.write_block(index, |lane| entry(items[lane].index as usize));
        }
        let mut tail = [Entry::BLANK; 2 * BLOCK];
        for (slot, item) in tail.iter_mut().zip(rest) {
            *slot = entry(item.index as usize);
        }
        for (index, entries) in (whole.len()..self.blocks.len()).zip(tail.as_chunks::<BLOCK>().0) {
            self.write_block(index, |lane| entries[lane]);
        }
    }

    #[inline(always)]
    fn write_block(&mut self, index: usize, entry: impl Fn(usize) -> Entry) {
        let mut edges = (self.edges.each_mut()).map(|it| it[index].as_chunks_mut::<4>().0);
        let ids = &mut self.ids[index];
        let mut farthest = f32x4::splat(f32::NEG_INFINITY);
        for group in 0..BLOCK / 4 {
            let mut take = |lane: usize| {
                let Entry { aabb, id } = entry(4 * group + lane);
                ids[4 * group + lane] = id;
                bytemuck::cast::<_, f32x4>(aabb)
            };
            let rows = f32x4::transpose([take(0), take(1), take(2), take(3)]);
            for (column, row) in edges.iter_mut().zip(rows) {
                column[group] = row.to_array();
            }
            let ends = if self.axis == 0 { rows[2] } else { rows[3] };
            farthest = farthest.simd_lt(ends).select(ends, farthest);
        }

        let [a, b, c, d] = farthest.to_array().map(f32x4::splat);
        let reach = a.fast_max(b).fast_max(c.fast_max(d)).to_array()[0];
        let mut further = (index as u32).checked_sub(1).unwrap_or(NO_BLOCK);
        while let Some(block) = self
            .blocks
            .get(further as usize)
            .filter(|it| it.reach <= reach)
        {
            further = block.further;
        }
        self.blocks[index] = Block {
            start: edges[self.axis & 1][0][0],
            reach,
            further,
        };
    }
}
