//! The handles of one kind of thing: those in use, and those that will be given out next.

use super::{Reader, Writer};
use crate::{Result, handles::HandleTable};

impl Writer {
    #[inline(never)]
    pub(in crate::physics) fn handles(&mut self, table: &HandleTable, living: &[u32]) {
        let waiting = table.waiting();
        self.count(table.slots());
        self.count(living.len());
        self.count(living.len() + waiting.len());
        self.column(living);
        self.words(waiting.len(), waiting);
    }
}

impl Reader<'_> {
    /// Sets up a new table so that adding the saved things in turn gives each its old handle.
    /// Returns how many there are.
    #[inline(never)]
    pub(in crate::physics) fn handles(&mut self, table: &mut HandleTable) -> Result<usize> {
        let (slots, living, mut handles) = (self.word() as usize, self.count(), Vec::new());
        self.list(&mut handles)?;
        let is_valid = table.queue(slots, &handles)?;
        self.require(is_valid && living <= handles.len())?;
        Ok(living)
    }
}
