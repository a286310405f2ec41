//! The contact cache: for each contact of a finished tick, the impulse that warm-starts it in the
//! next, and whether it touched, from which events are read.

use super::block_contacts::{BlockContacts, is_same};
use crate::{
    BodyHandle, Pair, Result, Vec2, memory,
    physics::{
        Reader, Writer,
        bodies::Bodies,
        solver::{
            body_state::{BLOCK, Layout},
            context::Touching,
            statics::Manifold,
        },
    },
};

#[derive(Default)]
pub(crate) struct ContactCache {
    blocks: Vec<BlockContacts>,
    /// The pairs that were found in mid-tick.
    pub late: Vec<(Pair, Touching)>,
    /// The handle of each slot, as of the tick.
    handles: Vec<BodyHandle>,
    revision: Option<u64>,
    pinned: u32,
}

impl ContactCache {
    /// Makes sure that storing a tick cannot fail.
    pub fn reserve(&mut self, bodies: &Bodies, blocks: usize, late: usize) -> Result<()> {
        memory::reserve(&mut self.handles, bodies.len())?;
        memory::reserve(&mut self.blocks, blocks)?;
        memory::reserve_ample(&mut self.late, late.max(1))
    }

    /// Takes the contacts of a finished tick, and leaves its old ones in their place for reuse.
    pub fn store<'a>(
        &mut self,
        bodies: &Bodies,
        blocks: impl ExactSizeIterator<Item = &'a mut BlockContacts>,
    ) {
        self.blocks
            .resize_with(blocks.len(), BlockContacts::default);
        (self.blocks.iter_mut().zip(blocks)).for_each(|(old, new)| std::mem::swap(old, new));
        self.late.clear();
        self.pinned = bodies.pinned as u32;
        if self.revision.replace(bodies.layout) != Some(bodies.layout) {
            self.handles.clear();
            (self.handles).extend_from_slice(&bodies.handles[..bodies.solids()]);
        }
    }

    pub fn block(&self, block: usize) -> &BlockContacts {
        &self.blocks[block]
    }

    /// The block that held a slot, and the slot's row in it.
    #[inline]
    fn row(&self, slot: u32) -> Option<(&BlockContacts, usize)> {
        let offset = slot.wrapping_sub(self.pinned) as usize;
        Some((self.blocks.get(offset / BLOCK)?, offset % BLOCK))
    }

    /// Gives each pair of a new list from `first` on the impulse that it has here, under its bodies'
    /// `last_slots`.
    #[inline(never)]
    pub fn load_impulses<'a>(
        &'a self,
        block: &mut BlockContacts,
        first: usize,
        last_slots: &[u32],
    ) {
        // In a gas there is nothing to look up.
        if !self.blocks.iter().any(|block| block.is_loaded) {
            return (block.cached[first..].iter_mut()).for_each(|it| it.impulse = Vec2::ZERO);
        }
        let last_pair =
            |&[owner, other]: &Pair| [last_slots[owner as usize], last_slots[other as usize]];
        let (pairs, mut next) = (&block.pairs[..], first);
        let cached = &mut block.cached[..pairs.len()];
        while let Some([a, b]) = pairs.get(next).map(last_pair) {
            let find =
                |(old, row): (&'a BlockContacts, usize)| old.starting_at([a.max(b), a.min(b)], row);
            let (old_pairs, old_cached) = self.row(a.max(b)).and_then(find).unwrap_or_default();
            let impulse = old_cached.first().map_or(Vec2::ZERO, |it| it.impulse);
            cached[next].impulse = if a > b || old_pairs.is_empty() {
                impulse
            } else {
                -impulse
            };
            // Pairs mostly come in last tick's order, so those that follow need no search.
            let len = old_pairs.len().min(pairs.len() - next);
            let (old_pairs, old_cached) = (&old_pairs[..len], &old_cached[..len]);
            let (pairs, cached) = (&pairs[next..][..len], &mut cached[next..][..len]);
            let mut run = 1;
            while run < len && is_same(last_pair(&pairs[run]), old_pairs[run]) {
                cached[run] = old_cached[run];
                run += 1;
            }
            next += run;
        }
    }

    /// The contacts with colliders of the body that then had this slot.
    pub fn manifold(&self, slot: u32) -> Option<&Manifold> {
        let (block, row) = self.row(slot)?;
        block.statics.manifold(row)
    }

    /// Visits the handles of each pair of bodies, the lower first.
    pub fn each_pair(&self, visit: &mut dyn FnMut(Pair, Touching) -> Result<()>) -> Result<()> {
        let mut visit = |slots: Pair, touching| {
            let [a, b] = slots.map(|slot| self.handles[slot as usize].0);
            visit([a.min(b), a.max(b)], touching)
        };
        for block in &self.blocks {
            (block.pairs.iter().zip(&block.cached))
                .try_for_each(|(&pair, cached)| visit(pair, cached.touching()))?;
        }
        (self.late.iter()).try_for_each(|&(pair, touching)| visit(pair, touching))
    }

    /// Visits the handles of each body and collider that were near each other.
    pub fn each_static(&self, visit: &mut dyn FnMut(Pair, Touching) -> Result<()>) -> Result<()> {
        self.blocks.iter().try_for_each(|block| {
            block.statics.each_contact(&mut |slot, collider, touching| {
                visit([self.handles[slot as usize].0, collider.0], touching)
            })
        })
    }
}

/// Snapshots.
impl ContactCache {
    pub fn save(&self, out: &mut Writer) {
        let Self {
            blocks,
            late,
            handles,
            pinned,
            revision: _,
        } = self;
        out.list(handles);
        out.put(*pinned);
        blocks.iter().for_each(|block| block.save(out));
        out.count(late.len());
        for &(pair, touching) in late {
            out.put(pair);
            out.put(touching);
        }
    }

    pub fn load(&mut self, input: &mut Reader) -> Result<()> {
        input.list(&mut self.handles)?;
        self.pinned = input.word();
        let (first, slots) = (self.pinned, self.handles.len() as u32);
        input.require(first <= slots)?;
        let whole = Layout {
            first,
            len: slots - first,
        };
        for number in 0..(whole.len as usize).div_ceil(BLOCK) {
            memory::push(&mut self.blocks, BlockContacts::default())?;
            self.blocks[number].load(input, whole, whole.block(number))?;
        }
        for _ in 0..input.count() {
            let (pair, touching): (Pair, _) = (input.get(), input.get());
            input.require(pair[0].max(pair[1]) < slots)?;
            memory::push(&mut self.late, (pair, touching))?;
        }
        Ok(())
    }

    /// Whether its blocks are those that these bodies would have.
    pub fn fits(&self, bodies: &Bodies) -> bool {
        (self.handles.len(), self.pinned as usize) == (bodies.solids(), bodies.pinned)
    }
}
