//! The boxes of a sorted run that overlap a region: from the last block that starts in time, back
//! through those that reach far enough.

use super::{BLOCK, Block, SortedRuns};
use crate::broad::{kit::GUEST, shared::Sink};
use crate::{Aabb, Result};
use wide::f32x4;

/// Where a search of one run begins.
#[derive(Clone, Copy, Default)]
pub(in crate::broad) struct Place {
    /// The positions of the run's boxes.
    start: usize,
    end: usize,
    /// The last of its blocks that starts before the region ends; the first if none does.
    block: usize,
}

impl SortedRuns {
    #[inline(always)]
    fn blocks_of(&self, start: usize, end: usize) -> &[Block] {
        &self.blocks[start / BLOCK..end.div_ceil(BLOCK)]
    }

    #[inline(always)]
    pub fn locate(&self, run: usize, region: &Aabb) -> Place {
        let (start, end) = (self.runs[run].start as usize, self.runs[run].end as usize);
        let (blocks, high) = (self.blocks_of(start, end), region.max[self.axis]);
        let (mut block, mut candidates) = (0, blocks.len());
        while candidates > 1 {
            let half = candidates / 2;
            // A vector's mask keeps this from becoming a branch, which would be wrong half the time.
            let passed = f32x4::splat(blocks[block + half].start).simd_le(f32x4::splat(high));
            block += half & bytemuck::cast::<_, [u32; 4]>(passed)[0] as usize;
            candidates -= half;
        }
        Place { start, end, block }
    }

    /// Brings the two blocks that each search is likely to need into the cache. With nothing else in
    /// this loop, the processor has many loads on their way at once.
    pub fn fetch(&self, places: impl Iterator<Item = Place>) {
        let ([a, b, c, d], mut bits) = (&self.columns.edges, 0);
        for Place { start, block, .. } in places {
            for at in [
                start + block * BLOCK,
                start + block.saturating_sub(1) * BLOCK,
            ] {
                bits |= (a[at] + b[at] + c[at] + d[at]).to_bits() | self.columns.ids[at];
            }
        }
        std::hint::black_box(bits);
    }

    /// Reports the boxes of one run that overlap the asker's region, with or without its guests.
    #[inline]
    pub fn visit(
        &self,
        Place { start, end, block }: Place,
        asker: (u32, &Aabb),
        with_guests: bool,
        sink: &mut Sink,
    ) -> Result<()> {
        let (blocks, mut index) = (self.blocks_of(start, end), block);
        let (low, high) = (asker.1.min[self.axis], asker.1.max[self.axis]);
        let (ids, refused) = (&self.columns.ids, if with_guests { 0 } else { GUEST });
        while let Some(block) = blocks.get(index).filter(|it| it.start <= high) {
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
}
