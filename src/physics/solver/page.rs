//! The contacts of one block in one tick, and how each ended it.

use super::{
    extend, make_room,
    motion::Layout,
    ordering::{Rows, pair_of},
    set_len,
    sifting::Lists,
    touches::Touch,
};
use crate::{
    Pair, Result, Vec2,
    broad::{pair_rank, sort_pairs},
};
use std::ops::Range;

/// Whether a contact touched at any time in a tick, and in its latest substep.
#[derive(Clone, Copy, Default)]
pub(crate) struct Touching(u8);

impl Touching {
    #[inline]
    pub(super) fn new(ever: bool, now: bool) -> Self {
        Self(u8::from(ever) | u8::from(now) << 1)
    }

    pub fn ever(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn now(self) -> bool {
        self.0 & 2 != 0
    }
}

/// How a pair ended a tick.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Outcome {
    pub impulse: Vec2,
    /// Anything but 0 is true.
    touched: u32,
    touches: u32,
}

impl Outcome {
    pub fn touching(&self) -> Touching {
        Touching::new(self.touched != 0, self.touches != 0)
    }
}

/// A pair belongs to its higher slot, which is never a pinned one.
#[derive(Default)]
pub(super) struct Page {
    /// Each pair as its owner, then the other body: the inner ones in ascending order, and then
    /// the outer ones, which the seam solves, in ascending order.
    pub pairs: Vec<Pair>,
    /// The inner pairs of the block's body `i` are those from `starts[i]` to `starts[i + 1]`.
    starts: Vec<u32>,
    /// One for each pair: the last tick's, until this one's are reported.
    pub outcomes: Vec<Outcome>,
    /// In ascending order of slot, then collider.
    pub touches: Vec<Touch>,
    /// If not, no pair has an impulse.
    pub is_loaded: bool,
}

impl Page {
    /// Takes the block's pairs from all threads, and puts them in the one canonical order.
    pub fn order<'a>(
        &mut self,
        lists: impl Iterator<Item = Lists<'a>> + Clone,
        layout: Layout,
        rows: &mut Rows,
    ) -> Result<()> {
        rows.order(lists.clone(), layout, &mut self.starts, &mut self.pairs)?;
        self.append_outer(&mut lists.map(|list| list.crossing), layout)
    }

    /// Takes the inner pairs of the `last` page instead, if they are still nearly right. The few
    /// that are new join those that cross into another block; those that have parted do no harm.
    pub fn follow<'a>(
        &mut self,
        last: &Self,
        lists: impl Iterator<Item = Lists<'a>> + Clone,
        layout: Layout,
        rows: &mut Rows,
    ) -> Result<bool> {
        let Some(newcomers) = rows.newcomers(lists.clone(), &last.starts) else {
            return Ok(false);
        };
        self.starts.clear();
        self.pairs.clear();
        extend(&mut self.starts, &last.starts)?;
        extend(&mut self.pairs, last.inner().0)?;
        let crossing = lists.map(|list| list.crossing as &[i32]);
        self.append_outer(&mut crossing.chain([newcomers]), layout)?;
        Ok(true)
    }

    fn append_outer(
        &mut self,
        lists: &mut dyn Iterator<Item = &[i32]>,
        layout: Layout,
    ) -> Result<()> {
        let (first, pairs) = (self.pairs.len(), &mut self.pairs);
        for keys in lists {
            make_room(pairs, pairs.len() + keys.len())?;
            pairs.extend(keys.iter().map(|&key| pair_of(key, layout)));
        }
        sort_pairs(&mut pairs[first..]);
        set_len(&mut self.outcomes, pairs.len(), Outcome::default())
    }

    pub fn inner_len(&self) -> usize {
        self.starts.last().map_or(0, |&end| end as usize)
    }

    pub fn inner(&self) -> (&[Pair], &[Outcome]) {
        let len = self.inner_len();
        (&self.pairs[..len], &self.outcomes[..len])
    }

    pub fn outer(&self) -> (&[Pair], &[Outcome]) {
        let first = self.inner_len();
        (&self.pairs[first..], &self.outcomes[first..])
    }

    /// Takes the outcomes of its outer pairs from the front of a list, and returns the rest.
    pub fn take_outer<'a>(&mut self, outcomes: &'a [Outcome]) -> &'a [Outcome] {
        let first = self.inner_len();
        let (own, rest) = outcomes.split_at(self.pairs.len() - first);
        self.outcomes[first..].copy_from_slice(own);
        rest
    }

    /// The rest of the page from this pair on, if it is there. `row` is that of its owner.
    #[inline(always)]
    pub fn starting_at(&self, [owner, other]: Pair, row: usize) -> Option<(&[Pair], &[Outcome])> {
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
        Some((&self.pairs[place..], &self.outcomes[place..]))
    }
}

#[inline(always)]
pub(super) fn is_same(a: Pair, b: Pair) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) == 0
}
