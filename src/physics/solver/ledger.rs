//! What a tick leaves behind about each of its contacts: the impulse with which the next tick
//! starts it, and whether it touched, from which events are read.

use super::{
    make_room,
    motion::BLOCK,
    page::{Page, Touching, is_same},
    touches::Touch,
};
use crate::{
    BodyHandle, ColliderHandle, Pair, Result, Vec2, memory,
    physics::{bodies::Bodies, colliders::Colliders},
};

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
    pub(super) fn recall<'a>(&'a self, page: &mut Page, first: usize, last_slots: &[u32]) {
        // In a gas there is nothing to look up.
        if !self.pages.iter().any(|page| page.is_loaded) {
            return (page.outcomes[first..].iter_mut()).for_each(|it| it.impulse = Vec2::ZERO);
        }
        let as_it_was =
            |&[owner, other]: &Pair| [last_slots[owner as usize], last_slots[other as usize]];
        let (pairs, mut next) = (&page.pairs[..], first);
        let outcomes = &mut page.outcomes[..pairs.len()];
        while let Some([a, b]) = pairs.get(next).map(as_it_was) {
            let find = |(old, row): (&'a Page, usize)| old.starting_at([a.max(b), a.min(b)], row);
            let (old_pairs, old_outcomes) = self.row(a.max(b)).and_then(find).unwrap_or_default();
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
