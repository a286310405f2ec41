//! The contact cache: for each contact of a finished tick, the impulse that warm-starts it in the
//! next, and whether it touched, from which events are read.

use super::block_contacts::{BlockContacts, CachedContact, is_same};
use crate::{
    BodyHandle, Pair, Result,
    handles::HandleTable,
    memory,
    physics::{
        Reader, Writer,
        bodies::Bodies,
        solver::{
            body_state::{BLOCK, Layout},
            record::Record,
            statics::Manifold,
        },
    },
};

#[derive(Default)]
pub(crate) struct ContactCache {
    pub(super) blocks: Vec<BlockContacts>,
    /// The pairs that were found in mid-tick, and touched.
    pub late: Vec<Record>,
    /// The handle of each slot, as of the tick.
    pub handles: Vec<BodyHandle>,
    /// The reverse, by a handle's place in its table. Empty until it is needed.
    slots: Vec<u32>,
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
            bodies.handles[..bodies.solids()].clone_into(&mut self.handles);
            self.slots.clear();
        }
    }

    /// Makes `slot` work. Only a reader of events needs it, so a tick does not do this.
    pub fn index_handles(&mut self) -> Result<()> {
        if self.slots.is_empty() {
            let entries = self.handles.iter().map(|it| HandleTable::slot_of(it.0));
            memory::resize(&mut self.slots, entries.clone().max().unwrap_or(0) + 1, 0)?;
            (entries.zip(0..)).for_each(|(entry, slot)| self.slots[entry] = slot);
        }
        Ok(())
    }

    /// The slot that a solid body had in the tick.
    pub fn slot(&self, handle: u32) -> Option<u32> {
        let slot = *self.slots.get(HandleTable::slot_of(handle))?;
        (self.handles.get(slot as usize) == Some(&BodyHandle(handle))).then_some(slot)
    }

    #[cfg(test)]
    pub fn block(&self, block: usize) -> &BlockContacts {
        &self.blocks[block]
    }

    /// The block of that number, if it had the slots of `layout`.
    pub fn same_block(
        &self,
        number: usize,
        layout: Layout,
        bodies: &Bodies,
    ) -> Option<&BlockContacts> {
        let block = self.blocks.get(number)?;
        (self.pinned as usize == bodies.pinned && block.rows() == layout.len as usize)
            .then_some(block)
    }

    /// The block that held a slot, and the slot's row in it.
    #[inline]
    pub(super) fn row(&self, slot: u32) -> Option<(&BlockContacts, usize)> {
        let offset = slot.wrapping_sub(self.pinned) as usize;
        Some((self.blocks.get(offset / BLOCK)?, offset % BLOCK))
    }

    /// Gives each pair of a new list from `first` on the impulse and flags that it has here, under its bodies'
    /// `last_slots`.
    #[inline(never)]
    pub fn load_impulses(&self, block: &mut BlockContacts, first: usize, last_slots: &[u32]) {
        // In a gas there is nothing to look up.
        if !self.blocks.iter().any(|block| block.is_loaded) {
            return block.cached[first..].fill(CachedContact::default());
        }
        let last_pair =
            |&[owner, other]: &Pair| [last_slots[owner as usize], last_slots[other as usize]];
        let (pairs, mut next) = (&block.pairs[..], first);
        let cached = &mut block.cached[..pairs.len()];
        while let Some(pair) = pairs.get(next).map(last_pair) {
            let (old_pairs, old_cached) = self.load_impulse(pair, &mut cached[next]);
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

    /// Sets `cached` to what a pair of last slots has here. Returns the rest of its list, from it on.
    #[inline(never)]
    pub fn load_impulse(
        &self,
        [a, b]: Pair,
        cached: &mut CachedContact,
    ) -> (&[Pair], &[CachedContact]) {
        let block = self.row(a.max(b));
        let found = block.and_then(|(old, row)| old.starting_at([a.max(b), a.min(b)], row));
        *cached = found.map_or_else(Default::default, |(_, rest)| rest[0]);
        if a <= b && found.is_some() {
            cached.impulse = -cached.impulse;
        }
        found.unwrap_or_default()
    }

    /// The contacts with colliders of the body that then had this slot.
    pub fn manifold(&self, slot: u32) -> Option<&Manifold> {
        let (block, row) = self.row(slot)?;
        block.statics.manifold(row)
    }
}

/// Snapshots.
impl ContactCache {
    pub fn save(&self, out: &mut Writer, bodies: &Bodies) {
        let Self {
            blocks,
            late,
            handles,
            pinned,
            slots: _,
            revision: _,
        } = self;
        out.list_like(handles, &bodies.handles);
        out.put(*pinned);
        blocks.iter().for_each(|block| block.save(out));
        out.list(late);
    }

    pub fn load(&mut self, input: &mut Reader, bodies: &Bodies) -> Result<()> {
        input.list_like(&mut self.handles, &bodies.handles)?;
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
        input.list(&mut self.late)
    }
}
