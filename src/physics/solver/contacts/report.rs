//! Reads the contacts of a finished tick out of its cache.

use super::{BlockContacts, ContactCache};
use crate::{
    Pair, Result,
    physics::solver::record::{Other, Record},
};

impl BlockContacts {
    pub fn log(&self, other: Other) -> &[Record] {
        match other {
            Other::Body => &self.log,
            Other::Collider => self.statics.log(),
        }
    }
}

impl ContactCache {
    /// Visits the records of all contacts that touched. With `only_logged`, it leaves out most of
    /// those that touched at the end of the tick before, and takes no time for them.
    pub fn each_record(
        &self,
        other: Other,
        only_logged: bool,
        visit: &mut dyn FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        for block in &self.blocks {
            for record in block.log(other) {
                if only_logged || !record.is(Record::COPY) {
                    visit(*record)?;
                }
            }
            match other {
                _ if only_logged => {}
                Other::Collider => block.statics.each_face(visit)?,
                Other::Body => {
                    for (&pair, cached) in block.pairs.iter().zip(&block.cached) {
                        if cached.touching().ever() {
                            visit(cached.record(pair))?;
                        }
                    }
                }
            }
        }
        if other == Other::Body && !only_logged {
            self.late.iter().try_for_each(|&record| visit(record))?;
        }
        Ok(())
    }

    /// Whether a pair touched at the end of the tick. It knows no late pair.
    pub fn holds(&self, other: Other, [a, b]: Pair) -> bool {
        match other {
            Other::Body => (self.row(a.max(b)))
                .and_then(|(block, row)| block.starting_at([a.max(b), a.min(b)], row))
                .is_some_and(|(_, cached)| cached[0].touching().now()),
            Other::Collider => self.manifold(a).is_some_and(|it| it.holds(b)),
        }
    }
}
