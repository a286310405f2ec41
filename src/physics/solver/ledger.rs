//! What a tick leaves behind about each of its contacts: the impulse with which the next tick
//! starts it, and whether it touched, from which events are read.

use super::{
    dealing::Candidate,
    make_room,
    motion::{BLOCK, Layout},
    ordering, refill,
    touches::Touch,
};
use crate::{
    BodyHandle, ColliderHandle, Pair, Result, Vec2, memory,
    physics::{bodies::Bodies, colliders::Colliders},
};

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

/// The contacts of one block. A pair belongs to its higher slot, which is never a pinned one.
#[derive(Default)]
pub(super) struct Page {
    /// The pairs of the block's body `i` are those from `starts[i]` to `starts[i + 1]`.
    starts: Vec<u32>,
    /// Each pair as its owner, then the other body, in ascending order.
    pub pairs: Vec<Pair>,
    outcomes: Vec<(Vec2, Touching)>,
    /// In ascending order of slot, then collider.
    pub touches: Vec<Touch>,
    /// Whether any pair has an impulse.
    pub is_loaded: bool,
}

impl Page {
    /// Takes the block's pairs from all threads, and puts them in the one canonical order.
    pub fn order<'a>(
        &mut self,
        lists: impl Iterator<Item = &'a [Pair]> + Clone,
        layout: Layout,
        keys: &mut Vec<i32>,
    ) -> Result<()> {
        ordering::order(lists, layout, keys, &mut self.starts, &mut self.pairs)?;
        refill(&mut self.outcomes, self.pairs.len(), Default::default())
    }

    #[inline]
    pub fn record(&mut self, candidate: &Candidate, impulse: Vec2, touching: Touching) {
        self.outcomes[candidate.entry as usize] = (impulse, touching);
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

    /// The page that held a slot, and the slot's row in it.
    #[inline]
    fn row(&self, slot: u32) -> Option<(&Page, usize)> {
        let offset = slot.wrapping_sub(self.pinned) as usize;
        Some((self.pages.get(offset / BLOCK)?, offset % BLOCK))
    }

    /// A reader of the last impulses, unless all were zero, as in a gas.
    pub(super) fn impulses(&self) -> Option<Impulses<'_>> {
        (self.pages.iter().any(|page| page.is_loaded)).then_some(Impulses {
            ledger: self,
            pairs: &[],
            outcomes: &[],
        })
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
                .try_for_each(|(&pair, &(_, touching))| visit(pair, touching))?;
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

/// Looks up pairs in a ledger. They mostly come in last tick's order, so it tries the next one first.
pub(super) struct Impulses<'a> {
    ledger: &'a Ledger,
    /// What follows the last pair that was found, in its page.
    pairs: &'a [Pair],
    outcomes: &'a [(Vec2, Touching)],
}

impl Impulses<'_> {
    /// The last impulse between the bodies that then had these slots, as `a` against `b`.
    #[inline(always)]
    pub fn between(&mut self, a: u32, b: u32) -> Option<Vec2> {
        if self.pairs.first() == Some(&[a, b]) {
            return self.take();
        }
        self.seek([a.max(b), a.min(b)])?;
        self.take().map(|it| if a > b { it } else { -it })
    }

    #[inline(always)]
    fn take(&mut self) -> Option<Vec2> {
        self.pairs.split_off_first()?;
        self.outcomes.split_off_first().map(|outcome| outcome.0)
    }

    #[inline(always)]
    fn seek(&mut self, [owner, other]: Pair) -> Option<()> {
        let (page, row) = self.ledger.row(owner)?;
        let &[start, end] = page.starts.get(row..)?.first_chunk()?;
        let pairs = &page.pairs[start as usize..end as usize];
        let place = start as usize
            + match pairs.len() {
                0..16 => pairs.iter().position(|pair| pair[1] == other)?,
                _ => pairs.binary_search_by_key(&other, |pair| pair[1]).ok()?,
            };
        (self.pairs, self.outcomes) = (&page.pairs[place..], &page.outcomes[place..]);
        Some(())
    }
}
