//! Reads one tick's contacts by handle, from the solver's cache and the sensors' records together.

use crate::{
    BodyHandle, Pair, Result,
    broad::sort_pairs,
    handles::HandleTable,
    memory,
    physics::{
        bodies::Bodies,
        solver::{ContactCache, Other, Record},
    },
};

#[derive(Default)]
pub(super) struct Scratch {
    /// The slot that each handle had in the tick. Empty until a body is not where it was.
    slots: Vec<u32>,
    /// The late pairs that touched at the tick's end, as handles in ascending order.
    late: Vec<Pair>,
}

pub(super) struct TickReader<'a> {
    cache: &'a ContactCache,
    sensed: &'a [Record],
    other: Other,
    bodies: &'a Bodies,
    scratch: &'a mut Scratch,
}

impl<'a> TickReader<'a> {
    pub fn new(
        cache: &'a ContactCache,
        sensed: &'a [Record],
        other: Other,
        bodies: &'a Bodies,
        scratch: &'a mut Scratch,
    ) -> Result<Self> {
        scratch.slots.clear();
        scratch.late.clear();
        for mut record in cache.late.iter().copied() {
            if other == Other::Body && record.is(Record::HELD) {
                memory::push(&mut scratch.late, name(cache, other, &mut record))?;
            }
        }
        sort_pairs(&mut scratch.late);
        Ok(Self {
            cache,
            sensed,
            other,
            bodies,
            scratch,
        })
    }

    /// Visits the handles and the records of all that touched. With `only_new`, it may leave out
    /// what touched at the end of the tick before.
    pub fn each(
        &mut self,
        only_new: bool,
        visit: &mut dyn FnMut(&mut Self, Pair, &Record) -> Result<()>,
    ) -> Result<()> {
        let (cache, other) = (self.cache, self.other);
        cache.each_record(other, only_new, &mut |mut record| {
            visit(self, name(cache, other, &mut record), &record)
        })?;
        for record in self.sensed {
            if !(only_new && record.is(Record::WAS_HELD)) {
                visit(self, record.pair, record)?;
            }
        }
        Ok(())
    }

    /// Whether two handles touched at the end of the tick.
    pub fn holds(&mut self, pair: Pair) -> Result<bool> {
        let first = self.slot(pair[0])?;
        let second = match self.other {
            Other::Body => self.slot(pair[1])?,
            Other::Collider => Some(pair[1]),
        };
        Ok(first
            .zip(second)
            .is_some_and(|slots| self.cache.holds(self.other, slots.into()))
            || self.scratch.late.binary_search(&pair).is_ok()
            || Record::holds(self.sensed, pair))
    }

    /// The slot that a solid body had in the tick.
    fn slot(&mut self, handle: u32) -> Result<Option<u32>> {
        let (handles, slots) = (&self.cache.handles, &mut self.scratch.slots);
        let is_its = |slot: &u32| handles.get(*slot as usize) == Some(&BodyHandle(handle));
        if let Some(slot) = self.bodies.table.get(handle).filter(is_its) {
            return Ok(Some(slot));
        }
        if slots.is_empty() {
            let entries = handles.iter().map(|it| HandleTable::slot_of(it.0));
            memory::resize(slots, entries.clone().max().unwrap_or(0) + 1, 0)?;
            entries
                .zip(0..)
                .for_each(|(entry, slot)| slots[entry] = slot);
        }
        Ok(slots
            .get(HandleTable::slot_of(handle))
            .copied()
            .filter(is_its))
    }
}

/// The handles of a record of the solver. Of two bodies, it puts the lower handle first.
fn name(cache: &ContactCache, other: Other, record: &mut Record) -> Pair {
    let handle = |slot: u32| cache.handles.get(slot as usize).map_or(u32::MAX, |it| it.0);
    let first = handle(record.pair[0]);
    if other == Other::Collider {
        return [first, record.pair[1]];
    }
    let second = handle(record.pair[1]);
    if first > second {
        record.reverse();
    }
    [first.min(second), first.max(second)]
}
