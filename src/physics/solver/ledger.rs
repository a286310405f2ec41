//! What a tick leaves behind about each of its contacts: the impulse with which the next tick
//! starts it, and whether it touched, from which events are read.

use super::{
    extend, make_room,
    motion::{BLOCK, Layout},
    ordering::{Rows, pair_of},
    set_len,
    sifting::Lists,
    touches::Touch,
};
use crate::{
    BodyHandle, ColliderHandle, Pair, Result, Vec2,
    broad::sort_pairs,
    memory,
    physics::{bodies::Bodies, colliders::Colliders},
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

/// The contacts of one block. A pair belongs to its higher slot, which is never a pinned one.
#[derive(Default)]
pub(super) struct Page {
    /// Each pair as its owner, then the other body: the inner ones in ascending order, and then
    /// the outer ones, which the seam solves, in ascending order.
    pairs: Vec<Pair>,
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
    /// that are new then join those that cross into another block.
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
}

#[derive(Default)]
pub(crate) struct Ledger {
    pages: Vec<Page>,
    /// The pairs that were found in mid-tick.
    pub(super) late: Vec<(Pair, Touching)>,
    /// The handle of each slot, as of the tick.
    handles: Vec<BodyHandle>,
    revision: Option<u64>,
    pinned: u32,
}

impl Ledger {
    /// Makes sure that filing a tick cannot fail.
    pub(super) fn make_room(&mut self, bodies: &Bodies, pages: usize, late: usize) -> Result<()> {
        memory::reserve(&mut self.handles, bodies.len())?;
        memory::reserve(&mut self.pages, pages)?;
        make_room(&mut self.late, late.max(1))
    }

    /// Takes the pages of a finished tick, and leaves its old ones in their place for reuse.
    pub(super) fn file<'a>(
        &mut self,
        bodies: &Bodies,
        pages: impl ExactSizeIterator<Item = &'a mut Page>,
    ) {
        self.pages.resize_with(pages.len(), Page::default);
        (self.pages.iter_mut().zip(pages)).for_each(|(old, new)| std::mem::swap(old, new));
        self.late.clear();
        self.pinned = bodies.pinned as u32;
        if self.revision.replace(bodies.layout) != Some(bodies.layout) {
            self.handles.clone_from(&bodies.handles);
        }
    }

    pub(super) fn page(&self, block: usize) -> &Page {
        &self.pages[block]
    }

    /// The page that held a slot, and the slot's row in it.
    #[inline]
    fn row(&self, slot: u32) -> Option<(&Page, usize)> {
        let offset = slot.wrapping_sub(self.pinned) as usize;
        Some((self.pages.get(offset / BLOCK)?, offset % BLOCK))
    }

    /// Gives each pair of a new page from `first` on the impulse that it has here, under its bodies'
    /// `last_slots`.
    #[inline(never)]
    pub(super) fn recall(&self, page: &mut Page, first: usize, last_slots: &[u32]) {
        // In a gas there is nothing to look up.
        if !self.pages.iter().any(|page| page.is_loaded) {
            return (page.outcomes[first..].iter_mut()).for_each(|it| it.impulse = Vec2::ZERO);
        }
        let as_it_was =
            |&[owner, other]: &Pair| [last_slots[owner as usize], last_slots[other as usize]];
        let (pairs, mut next) = (&page.pairs[..], first);
        let outcomes = &mut page.outcomes[..pairs.len()];
        while let Some([a, b]) = pairs.get(next).map(as_it_was) {
            let (old_pairs, old_outcomes) =
                self.starting_at([a.max(b), a.min(b)]).unwrap_or_default();
            let impulse = old_outcomes.first().map_or(Vec2::ZERO, |it| it.impulse);
            outcomes[next].impulse = if a > b || old_pairs.is_empty() {
                impulse
            } else {
                -impulse
            };
            // Pairs mostly come in last tick's order, so those that follow need no search.
            let len = old_pairs.len().min(pairs.len() - next);
            let (old_pairs, old_outcomes) = (&old_pairs[..len], &old_outcomes[..len]);
            let (pairs, outcomes) = (&pairs[next..][..len], &mut outcomes[next..][..len]);
            let mut run = 1;
            while run < len && is_same(as_it_was(&pairs[run]), old_pairs[run]) {
                outcomes[run] = old_outcomes[run];
                run += 1;
            }
            next += run;
        }
    }

    /// The rest of a page from this pair on, if it is there.
    #[inline(always)]
    fn starting_at(&self, [owner, other]: Pair) -> Option<(&[Pair], &[Outcome])> {
        let (page, row) = self.row(owner)?;
        let &[start, end] = page.starts.get(row..)?.first_chunk()?;
        let search = |places: Range<usize>| {
            let pairs = &page.pairs[places.clone()];
            let found = match pairs.len() {
                0..16 => pairs.iter().position(|&pair| is_same(pair, [owner, other])),
                _ => pairs
                    .binary_search_by_key(&rank([owner, other]), |&it| rank(it))
                    .ok(),
            };
            Some(places.start + found?)
        };
        let sections = [
            start as usize..end as usize,
            page.inner_len()..page.pairs.len(),
        ];
        let place = sections.into_iter().find_map(search)?;
        Some((&page.pairs[place..], &page.outcomes[place..]))
    }

    /// The last touch between a collider and the body that then had this slot.
    pub(super) fn touch(&self, slot: u32, collider: ColliderHandle) -> Option<&Touch> {
        let touches = &self.row(slot)?.0.touches;
        let place = touches.binary_search_by_key(&Touch::key_of(slot, collider), Touch::key);
        Some(&touches[place.ok()?])
    }

    /// Visits the handles of each pair of bodies, the lower first.
    pub fn each_pair(&self, visit: &mut dyn FnMut(Pair, Touching) -> Result<()>) -> Result<()> {
        let mut visit = |slots: Pair, touching| {
            let [a, b] = slots.map(|slot| self.handles[slot as usize].0);
            visit([a.min(b), a.max(b)], touching)
        };
        for page in &self.pages {
            (page.pairs.iter().zip(&page.outcomes))
                .try_for_each(|(&pair, outcome)| visit(pair, outcome.touching()))?;
        }
        (self.late.iter()).try_for_each(|&(pair, touching)| visit(pair, touching))
    }

    /// Visits the handles of each body and collider that were near each other.
    pub fn each_touch(&self, visit: &mut dyn FnMut(Pair, Touching) -> Result<()>) -> Result<()> {
        let mut touches = self.pages.iter().flat_map(|page| &page.touches);
        touches.try_for_each(|touch| {
            let collider = match touch.number < Colliders::WALLS {
                true => ColliderHandle::BOUNDS,
                false => touch.collider,
            };
            visit(
                [self.handles[touch.slot as usize].0, collider.0],
                touch.touching,
            )
        })
    }
}

#[inline(always)]
fn is_same(a: Pair, b: Pair) -> bool {
    (a[0] ^ b[0]) | (a[1] ^ b[1]) == 0
}

#[inline(always)]
fn rank([owner, other]: Pair) -> u64 {
    u64::from(owner) << 32 | u64::from(other)
}
