//! Reads one tick's contacts by handle, from the solver's cache and the sensors' records together.

use crate::{
    Pair, Result,
    broad::sort_pairs,
    memory,
    physics::solver::{ContactCache, Other, Record},
};

pub(super) struct TickReader<'a> {
    cache: &'a ContactCache,
    sensed: &'a [Record],
    other: Other,
    /// The late pairs that touched at the tick's end, as handles in ascending order.
    late: &'a [Pair],
}

impl<'a> TickReader<'a> {
    /// `late` is scratch space.
    pub fn new(
        cache: &'a ContactCache,
        sensed: &'a [Record],
        other: Other,
        late: &'a mut Vec<Pair>,
    ) -> Result<Self> {
        late.clear();
        for mut record in cache.late.iter().copied() {
            if other == Other::Body && record.is(Record::HELD) {
                memory::push(late, name(cache, other, &mut record))?;
            }
        }
        sort_pairs(late);
        Ok(Self {
            cache,
            sensed,
            other,
            late,
        })
    }

    /// Visits the handles and the records of all that touched. With `only_new`, it may leave out
    /// what touched at the end of the tick before.
    pub fn each(
        &self,
        only_new: bool,
        visit: &mut dyn FnMut(Pair, &Record) -> Result<()>,
    ) -> Result<()> {
        let (cache, other) = (self.cache, self.other);
        cache.each_record(other, only_new, &mut |mut record| {
            visit(name(cache, other, &mut record), &record)
        })?;
        for record in self.sensed {
            if !(only_new && record.is(Record::WAS_HELD)) {
                visit(record.pair, record)?;
            }
        }
        Ok(())
    }

    /// Whether two handles touched at the end of the tick.
    pub fn holds(&self, pair: Pair) -> bool {
        let second = match self.other {
            Other::Body => self.cache.slot(pair[1]),
            Other::Collider => Some(pair[1]),
        };
        let slots = self.cache.slot(pair[0]).zip(second);
        slots.is_some_and(|slots| self.cache.holds(self.other, slots.into()))
            || self.late.binary_search(&pair).is_ok()
            || Record::holds(self.sensed, pair)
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
