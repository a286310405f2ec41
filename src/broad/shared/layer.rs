//! Boxes that are indexed together, and the second home of those that a grid turns away.

use super::BoxSet;
use crate::broad::structure::Structure;
use crate::broad::{Algorithm, BroadPhaseOptions};
use crate::{Aabb, Result, memory};

/// In `Shelf::members`: the structure's answers about this box no longer count.
const ABSENT: u32 = u32::MAX;

/// One structure, and which members of a set its boxes are.
#[derive(Default)]
struct Shelf {
    structure: Option<Box<dyn Structure>>,
    /// The count of boxes that the structure was shown.
    len: usize,
    /// The member number of each, or none if they are the same numbers.
    members: Vec<u32>,
}

impl Shelf {
    /// Shows the structure the boxes that `members` lists, or all if it is empty.
    fn update(
        &mut self,
        boxes: &[Aabb],
        options: &BroadPhaseOptions,
        gathered: &mut Vec<Aabb>,
        oversized: &mut Vec<u32>,
    ) -> Result<()> {
        let mut shown = boxes;
        if !self.members.is_empty() {
            memory::reserve(gathered, self.members.len())?;
            gathered.clear();
            gathered.extend(self.members.iter().map(|&member| boxes[member as usize]));
            shown = gathered;
        }
        // A structure that fails half way is dropped, with its memory.
        let kept = self.structure.take();
        let mut structure = kept.unwrap_or_else(|| options.algorithm.make(options));
        structure.update(shown, options, oversized)?;
        self.structure = Some(structure);
        self.len = shown.len();
        Ok(())
    }

    /// Disowns the box at `local`, and returns its member number.
    fn disown(&mut self, local: usize) -> Result<u32> {
        if self.members.is_empty() {
            memory::reserve(&mut self.members, self.len)?;
            self.members.extend(0..self.len as u32);
        }
        Ok(std::mem::replace(&mut self.members[local], ABSENT))
    }
}

/// Some members of a set, indexed.
#[derive(Default)]
pub(in crate::broad) struct Layer {
    main: Shelf,
    oversized: Shelf,
    /// Where the boxes of `oversized` were among those shown to `main`, in order.
    turned_away: Vec<u32>,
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
        let (gathered, turned_away) = (&mut self.gathered, &mut self.turned_away);
        self.main.update(boxes, options, gathered, turned_away)?;
        if turned_away.is_empty() {
            return Ok(());
        }
        for &local in turned_away.iter() {
            let member = self.main.disown(local as usize)?;
            memory::push(&mut self.oversized.members, member)?;
        }
        let takes_all = BroadPhaseOptions {
            algorithm: Algorithm::Auto,
            ..*options
        };
        (self.oversized).update(boxes, &takes_all, gathered, &mut Vec::new())
    }

    /// Empties the layer and keeps its memory.
    pub fn clear(&mut self) {
        for shelf in [&mut self.main, &mut self.oversized] {
            shelf.len = 0;
            shelf.members.clear();
        }
        self.turned_away.clear();
    }

    /// The count of boxes that were indexed.
    pub fn len(&self) -> usize {
        self.main.len
    }

    /// After `index_all`, stops answering for one box. Returns whether it did so until now.
    pub fn disown(&mut self, member: u32) -> Result<bool> {
        let was = match self.turned_away.binary_search(&member) {
            Ok(local) => self.oversized.disown(local)?,
            Err(_) => self.main.disown(member as usize)?,
        };
        Ok(was != ABSENT)
    }

    /// Its shelves that hold anything. `number` tells layers apart.
    pub fn shelves<'a>(&'a self, set: &'a BoxSet, number: u8) -> [Option<ShelfView<'a>>; 2] {
        [(&self.main, false), (&self.oversized, true)].map(|(shelf, oversized)| {
            Some(ShelfView {
                structure: shelf.structure.as_deref().filter(|_| shelf.len > 0)?,
                len: shelf.len,
                members: &shelf.members,
                set,
                layer: number,
                pairs_within: self.pairs_within,
                oversized,
            })
        })
    }

    pub fn bytes(&self) -> usize {
        let shelves = [&self.main, &self.oversized].map(|shelf| {
            let structure = shelf.structure.as_ref();
            structure.map_or(0, |it| it.census().bytes) + memory::bytes_of(&shelf.members)
        });
        shelves[0]
            + shelves[1]
            + memory::bytes_of(&self.turned_away)
            + memory::bytes_of(&self.gathered)
    }
}

/// A shelf, with all that is needed to make sense of its answers.
#[derive(Clone, Copy)]
pub(in crate::broad) struct ShelfView<'a> {
    pub structure: &'a dyn Structure,
    pub len: usize,
    members: &'a [u32],
    pub set: &'a BoxSet,
    pub layer: u8,
    pub pairs_within: bool,
    pub oversized: bool,
}

/// Every shelf of a broad phase.
pub(in crate::broad) type Shelves<'a> = [[Option<ShelfView<'a>>; 2]; 3];

impl ShelfView<'_> {
    /// Which member of the set the structure means by `local`, unless it was disowned.
    #[inline]
    pub fn member(&self, local: u32) -> Option<u32> {
        let member = self.members.get(local as usize).copied().unwrap_or(local);
        (member != ABSENT).then_some(member)
    }

    /// Whether the structure's numbers are the caller's, up to `first_name`, and all pairs count.
    pub fn is_plain(&self) -> bool {
        let set = self.set;
        self.members.is_empty()
            && set.names.is_empty()
            && set.groups.is_empty()
            && set.hidden_truth().is_none()
    }
}
