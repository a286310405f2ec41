//! The caller's boxes, and the structures that index them.
//!
//! ```text
//! BoxSet          the caller's boxes and groups: the moving ones, or the static ones
//!   Layer         those of them that are indexed together
//!     SubIndex    the chosen structure
//!     SubIndex    `auto`, for the oversized boxes that the chosen structure rejected
//! ```
//!
//! Pairs come from within each sub-index and from across each two; a query searches them all.
//! A box has three numbers: `local` in its structure, `member` in its set, and the caller's `id`.

mod box_set;

pub(super) use box_set::BoxSet;

use crate::broad::structure::{Input, Structure};
use crate::broad::{Algorithm, BroadPhaseOptions};
use crate::{Aabb, Result, memory};

/// In `SubIndex::members`: the structure's answers about this box no longer count.
const TOMBSTONE: u32 = u32::MAX;

/// One structure, and which members of a set its boxes are.
#[derive(Default)]
struct SubIndex {
    structure: Option<Box<dyn Structure>>,
    /// The count of boxes in the structure.
    len: usize,
    /// The member number of each, or none if they are the same numbers.
    members: Vec<u32>,
}

impl SubIndex {
    /// Indexes the boxes that `members` lists, or all if it is empty.
    fn update<'a>(&mut self, mut input: Input<'a>, gathered: &'a mut Vec<Aabb>) -> Result<()> {
        if !self.members.is_empty() {
            memory::reserve(gathered, self.members.len())?;
            gathered.clear();
            gathered.extend(self.members.iter().map(|&it| input.boxes[it as usize]));
            input.boxes = gathered;
        }
        // A structure that fails half way is dropped, with its memory.
        let kept = self.structure.take();
        let mut structure = kept.unwrap_or_else(|| input.options.algorithm.make(&input.options));
        structure.update(&mut input)?;
        self.structure = Some(structure);
        self.len = input.boxes.len();
        Ok(())
    }

    /// Puts a tombstone on the box at `local`, and returns its member number.
    fn invalidate(&mut self, local: usize) -> Result<u32> {
        if self.members.is_empty() {
            memory::reserve(&mut self.members, self.len)?;
            self.members.extend(0..self.len as u32);
        }
        Ok(std::mem::replace(&mut self.members[local], TOMBSTONE))
    }
}

/// Some members of a set, indexed.
#[derive(Default)]
pub(super) struct Layer {
    main: SubIndex,
    oversized: SubIndex,
    /// Where the boxes of `oversized` were among those given to `main`, in order.
    rejected: Vec<u32>,
    gathered: Vec<Aabb>,
    /// Whether its boxes pair with each other, rather than only with other layers.
    pub pairs_within: bool,
}

impl Layer {
    /// Indexes all of `boxes`.
    pub fn index_all(&mut self, boxes: &[Aabb], options: &BroadPhaseOptions) -> Result<()> {
        self.clear();
        self.index(boxes, options)
    }

    /// Indexes the listed ones.
    pub fn index_some(
        &mut self,
        boxes: &[Aabb],
        members: &mut dyn Iterator<Item = u32>,
        options: &BroadPhaseOptions,
    ) -> Result<()> {
        self.clear();
        for member in members {
            memory::push(&mut self.main.members, member)?;
        }
        let none = self.main.members.is_empty();
        self.index(if none { &[] } else { boxes }, options)
    }

    fn index(&mut self, boxes: &[Aabb], options: &BroadPhaseOptions) -> Result<()> {
        if boxes.is_empty() {
            return Ok(());
        }
        let input = Input {
            boxes,
            options: *options,
            oversized: &mut self.rejected,
        };
        self.main.update(input, &mut self.gathered)?;
        if self.rejected.is_empty() {
            return Ok(());
        }
        for &local in &self.rejected {
            let member = self.main.invalidate(local as usize)?;
            memory::push(&mut self.oversized.members, member)?;
        }
        let mut input = Input {
            boxes,
            options: *options,
            oversized: &mut Vec::new(),
        };
        input.options.algorithm = Algorithm::Auto; // It rejects nothing.
        self.oversized.update(input, &mut self.gathered)
    }

    /// Empties the layer and keeps its memory.
    pub fn clear(&mut self) {
        for sub_index in [&mut self.main, &mut self.oversized] {
            sub_index.len = 0;
            sub_index.members.clear();
        }
        self.rejected.clear();
    }

    /// The count of boxes that were indexed.
    pub fn len(&self) -> usize {
        self.main.len
    }

    /// After `index_all`, invalidates one box. Returns whether it was valid until now.
    pub fn invalidate(&mut self, member: u32) -> Result<bool> {
        let was = match self.rejected.binary_search(&member) {
            Ok(local) => self.oversized.invalidate(local)?,
            Err(_) => self.main.invalidate(member as usize)?,
        };
        Ok(was != TOMBSTONE)
    }

    /// Its sub-indices that hold anything. `number` tells layers apart.
    pub fn sub_indices<'a>(&'a self, set: &'a BoxSet, number: u8) -> [Option<SubIndexView<'a>>; 2] {
        [(&self.main, false), (&self.oversized, true)].map(|(own, oversized)| {
            Some(SubIndexView {
                structure: own.structure.as_deref().filter(|_| own.len > 0)?,
                len: own.len,
                members: &own.members,
                set,
                layer: number,
                pairs_within: self.pairs_within,
                oversized,
            })
        })
    }

    pub fn bytes(&self) -> usize {
        let own = [&self.main, &self.oversized].map(|sub_index| {
            let structure = sub_index.structure.as_ref();
            structure.map_or(0, |it| it.stats().bytes) + memory::bytes_of(&sub_index.members)
        });
        own[0] + own[1] + memory::bytes_of(&self.rejected) + memory::bytes_of(&self.gathered)
    }
}

/// A sub-index, with what maps its box numbers to the caller's.
#[derive(Clone, Copy)]
pub(super) struct SubIndexView<'a> {
    pub structure: &'a dyn Structure,
    pub len: usize,
    members: &'a [u32],
    pub set: &'a BoxSet,
    pub layer: u8,
    pub pairs_within: bool,
    pub oversized: bool,
}

/// Every sub-index of a broad phase.
pub(super) type SubIndices<'a> = [[Option<SubIndexView<'a>>; 2]; 3];

impl SubIndexView<'_> {
    /// Which member of the set the structure means by `local`, unless it was invalidated.
    #[inline]
    pub fn member(&self, local: u32) -> Option<u32> {
        let member = self.members.get(local as usize).copied().unwrap_or(local);
        (member != TOMBSTONE).then_some(member)
    }

    /// Whether the structure's numbers are the caller's, up to `first_id`, and all pairs count.
    pub fn is_plain(&self) -> bool {
        let set = self.set;
        self.members.is_empty()
            && set.ids.is_empty()
            && set.groups.is_empty()
            && set.circles.is_empty()
    }
}
