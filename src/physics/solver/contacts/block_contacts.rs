//! The contacts of one block in one tick, and how each ended it.

use crate::{
    Group, Pair, Result, Vec2,
    broad::{pair_rank, sort_pairs},
    memory,
    physics::solver::{
        body_state::Layout,
        collide::{BlockKeys, PairRows, pair_of},
        context::Touching,
        record::Record,
        statics::Statics,
    },
    physics::{Reader, Writer},
};
use std::ops::Range;

/// How a pair ended a tick.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct CachedContact {
    pub impulse: Vec2,
    /// The bits of the sum of its normal impulses over the substeps. To keep this to one SIMD load,
    /// the lowest bit of x says whether it touched in the tick, and that of y whether it touches now.
    total: [u32; 2],
}

impl CachedContact {
    pub fn touching(&self) -> Touching {
        Touching::new(self.total[0] & 1 != 0, self.total[1] & 1 != 0)
    }

    pub fn record(&self, pair: Pair) -> Record {
        let total = Vec2::from(self.total.map(|bits| f32::from_bits(bits & !1)));
        // An impulse is what the second gets.
        Record::pressed(pair, -total, self.touching())
    }
}

/// A pair belongs to its higher slot, which is never a pinned one.
#[derive(Default)]
pub(crate) struct BlockContacts {
    /// Each pair as its owner, then the other body: the inner ones in ascending order, and then
    /// the outer ones, which are solved after the blocks, in ascending order.
    pub pairs: Vec<Pair>,
    /// The inner pairs of the block's body `i` are those from `starts[i]` to `starts[i + 1]`.
    starts: Vec<u32>,
    /// One for each pair: the last tick's, until this one's are stored.
    pub cached: Vec<CachedContact>,
    /// The impacts, and the pairs that may have begun to touch. A region's first block has the region's too.
    pub log: Vec<Record>,
    pub statics: Statics,
    /// If no block is, no pair has an impulse.
    pub is_loaded: bool,
}

impl BlockContacts {
    /// Takes the block's pairs from all threads, and puts them in the one canonical order.
    pub fn sort<'a>(
        &mut self,
        lists: impl Iterator<Item = BlockKeys<'a>> + Clone,
        layout: Layout,
        rows: &mut PairRows,
    ) -> Result<()> {
        rows.sort(lists.clone(), layout, &mut self.starts, &mut self.pairs)?;
        self.append_outer(&mut lists.map(|list| list.crossing), layout)
    }

    /// Takes the inner pairs of the `last` tick instead, if they are still nearly right. The few
    /// that are new join those that cross into another block; those that have parted do no harm.
    pub fn reuse<'a>(
        &mut self,
        last: &Self,
        lists: impl Iterator<Item = BlockKeys<'a>> + Clone,
        layout: Layout,
        rows: &mut PairRows,
    ) -> Result<bool> {
        let Some(new_keys) = rows.new_keys(lists.clone(), &last.starts) else {
            return Ok(false);
        };
        self.starts.clear();
        self.pairs.clear();
        memory::extend(&mut self.starts, &last.starts)?;
        memory::extend(&mut self.pairs, last.inner().0)?;
        let crossing = lists.map(|list| list.crossing as &[i32]);
        self.append_outer(&mut crossing.chain([new_keys]), layout)?;
        Ok(true)
    }

    fn append_outer(
        &mut self,
        lists: &mut dyn Iterator<Item = &[i32]>,
        layout: Layout,
    ) -> Result<()> {
        let (first, pairs) = (self.pairs.len(), &mut self.pairs);
        for keys in lists {
            memory::reserve_ample(pairs, pairs.len() + keys.len())?;
            pairs.extend(keys.iter().map(|&key| pair_of(key, layout)));
        }
        sort_pairs(&mut pairs[first..]);
        memory::resize_ample(&mut self.cached, pairs.len(), CachedContact::default())
    }

    /// How many bodies the block had.
    pub fn rows(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    /// Whether the bodies that are now in the slots of each inner pair may collide.
    pub fn all_collide(&self, groups: &[Group]) -> bool {
        let collides = |&[a, b]: &Pair| groups[a as usize].collides(groups[b as usize]);
        self.inner().0.iter().all(collides)
    }

    pub fn inner_len(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    pub fn inner(&self) -> (&[Pair], &[CachedContact]) {
        let len = self.inner_len();
        (&self.pairs[..len], &self.cached[..len])
    }

    /// The rest of the list from this pair on, if it is there. `row` is that of its owner.
    #[inline(always)]
    pub fn starting_at(
        &self,
        [owner, other]: Pair,
        row: usize,
    ) -> Option<(&[Pair], &[CachedContact])> {
        let &[start, end] = self.starts.get(row..)?.first_chunk()?;
        let search = |places: Range<usize>| {
            let pairs = &self.pairs[places.clone()];
            let found = match pairs.len() {
                0..16 => pairs.iter().position(|&pair| is_same(pair, [owner, other])),
                _ => pairs
                    .binary_search_by_key(&pair_rank(&[owner, other]), pair_rank)
                    .ok(),
            };
            Some(places.start + found?)
        };
        let sections = [
            start as usize..end as usize,
            self.inner_len()..self.pairs.len(),
        ];
        let place = sections.into_iter().find_map(search)?;
        Some((&self.pairs[place..], &self.cached[place..]))
    }
}

/// Snapshots.
impl BlockContacts {
    pub fn save(&self, out: &mut Writer) {
        let Self {
            pairs,
            cached,
            log,
            statics,
            is_loaded,
            starts: _,
        } = self;
        out.list(pairs);
        out.column(cached);
        out.count(self.inner_len());
        out.flag(*is_loaded);
        out.list(log);
        statics.save(out);
    }

    pub fn load(&mut self, input: &mut Reader, whole: Layout, layout: Layout) -> Result<()> {
        input.list(&mut self.pairs)?;
        input.column(&mut self.cached, self.pairs.len())?;
        let inner = input.word() as usize;
        self.is_loaded = input.flag();
        memory::resize_ample(&mut self.starts, layout.len as usize + 1, 0)?;
        let (mut is_valid, mut last) = (inner <= self.pairs.len(), 0);
        for (place, pair @ &[owner, other]) in self.pairs.iter().enumerate() {
            let row = owner.wrapping_sub(layout.first);
            is_valid &= (row < layout.len) & (other < owner);
            if is_valid && place < inner {
                is_valid =
                    (last < pair_rank(pair)) & ((other < whole.first) | (other >= layout.first));
                (self.starts[row as usize + 1], last) = (place as u32 + 1, pair_rank(pair));
            }
        }
        input.require(is_valid)?;
        // An empty row ends where the one before it does.
        let mut end = 0;
        for start in &mut self.starts {
            end = end.max(*start);
            *start = end;
        }
        input.list(&mut self.log)?;
        self.statics.load(input, layout)
    }
}

#[inline(always)]
pub(super) fn is_same(a: Pair, b: Pair) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) == 0
}
