//! A dense list whose items have handles: the home of colliders, constraints and forces.

use super::limits::check_count;
use crate::{Result, handles::HandleTable, memory};

/// Declares the handle type of one kind of thing in a world.
macro_rules! handle {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(bytemuck::Pod, bytemuck::Zeroable)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[repr(transparent)]
        pub struct $name(pub u32);
    };
}
pub(super) use handle;

pub(super) struct Registry<T> {
    pub items: Vec<T>,
    /// The handle of each item.
    pub handles: Vec<u32>,
    pub table: HandleTable,
    plural: &'static str,
    limit: usize,
}

impl<T> Registry<T> {
    pub fn new(noun: &'static str, plural: &'static str, limit: usize) -> Self {
        Self {
            items: Vec::new(),
            handles: Vec::new(),
            table: HandleTable::new(noun),
            plural,
            limit,
        }
    }

    pub fn insert(&mut self, item: T) -> Result<u32> {
        let count = self.items.len() + 1;
        check_count(self.plural, count, self.limit)?;
        memory::reserve(&mut self.items, count)?;
        memory::reserve(&mut self.handles, count)?;
        let handle = self.table.insert(self.items.len() as u32)?;
        self.items.push(item);
        self.handles.push(handle);
        Ok(handle)
    }

    pub fn get(&self, handle: u32) -> Result<&T> {
        Ok(&self.items[self.table.place(handle)? as usize])
    }

    pub fn get_mut(&mut self, handle: u32) -> Result<&mut T> {
        Ok(&mut self.items[self.table.place(handle)? as usize])
    }

    pub fn place(&self, handle: u32) -> Result<usize> {
        Ok(self.table.place(handle)? as usize)
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        self.items.swap(a, b);
        self.handles.swap(a, b);
        self.table.set_place(self.handles[a], a as u32);
        self.table.set_place(self.handles[b], b as u32);
    }

    /// Takes an item out. The last one moves into its place.
    pub fn remove(&mut self, handle: u32) -> Result<T> {
        let place = self.table.remove(handle)?;
        self.handles.swap_remove(place as usize);
        if let Some(&moved) = self.handles.get(place as usize) {
            self.table.set_place(moved, place);
        }
        Ok(self.items.swap_remove(place as usize))
    }
}
