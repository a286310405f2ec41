//! The handles of one kind of thing: those in use, and those that will be given out next.

use super::{Reader, Writer};
use crate::{BodyHandle, Result, handles::HandleTable};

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
    pub(in crate::physics) fn handles(&mut self, table: &mut HandleTable) -> Result<usize> {
        self.fill_table(table, &mut Vec::new(), false)
    }

    /// Sets up a new table in which the saved bodies have their places, and lists their handles.
    pub(super) fn body_handles(
        &mut self,
        table: &mut HandleTable,
        handles: &mut Vec<BodyHandle>,
    ) -> Result<usize> {
        let living = self.fill_table(table, handles, true)?;
        handles.truncate(living);
        Ok(living)
    }

    #[inline(never)]
    fn fill_table(
        &mut self,
        table: &mut HandleTable,
        handles: &mut Vec<BodyHandle>,
        are_placed: bool,
    ) -> Result<usize> {
        let (slots, living) = (self.word() as usize, self.count());
        self.list(handles)?;
        let placed = if are_placed { living } else { 0 };
        let is_valid = table.restore(slots, bytemuck::cast_slice(handles), placed)?;
        self.require(is_valid && living <= handles.len())?;
        Ok(living)
    }
}
