//! Moving boxes, divided among layers: one for each crowd, and one for the rest.

use super::{Crowds, Layer};
use crate::broad::{BroadPhaseOptions, Group, MAX_BOXES, shapes::Shapes};
use crate::{Aabb, Result, memory};

#[derive(Default)]
pub(in crate::broad) struct Partition {
    /// The rest, then each crowd. Those from `used` on only keep their memory.
    layers: Vec<Layer>,
    used: usize,
    pub crowds: Crowds,
    /// With crowds, for each box: its layer × `MAX_BOXES`, plus its place in that layer.
    places: Vec<u32>,
    sample: Vec<(Aabb, Group)>,
}

impl Partition {
    /// Indexes the boxes that `only` lists, or all. It looks for more crowds than the `known` ones.
    pub fn index(
        &mut self,
        (shapes, groups): (Shapes, &[Group]),
        only: Option<&[u32]>,
        known: &Crowds,
        options: &BroadPhaseOptions,
    ) -> Result<()> {
        self.clear();
        let count = only.map_or(shapes.len(), <[_]>::len);
        let member = |index: usize| only.map_or(index, |only| only[index] as usize);
        self.crowds = *known;
        if !groups.is_empty() {
            let item = |index| (shapes.aabb(member(index)), groups[member(index)]);
            self.crowds.add_dense(count, &item, &mut self.sample)?;
        }
        let used = 1 + self.crowds.groups().len();
        while self.layers.len() < used {
            memory::push(&mut self.layers, Layer::default())?;
        }
        let layers = &mut self.layers[..used];
        layers.iter_mut().for_each(Layer::clear);
        if used == 1 && only.is_none() {
            layers[0].index_all(shapes, options)?;
        } else {
            memory::reserve(&mut self.places, count)?;
            for member in (0..count).map(member) {
                let crowd = self.crowds.admit(groups[member]);
                let layer = crowd.map_or(0, |crowd| crowd + 1);
                let place = layers[layer].add(member as u32)?;
                self.places.push((layer * MAX_BOXES + place) as u32);
            }
            (layers.iter_mut()).try_for_each(|layer| layer.index_added(shapes, options))?;
        }
        for (layer, &crowd) in layers[1..].iter_mut().zip(self.crowds.groups()) {
            layer.crowd = Some(crowd);
        }
        self.used = used;
        Ok(())
    }

    /// Empties it and keeps its memory.
    pub fn clear(&mut self) {
        self.used = 0;
        self.places.clear();
    }

    #[inline]
    pub fn layers(&self) -> &[Layer] {
        &self.layers[..self.used]
    }

    /// The count of boxes that were indexed.
    pub fn len(&self) -> usize {
        match self.layers() {
            [] => 0,
            [only] => only.len(),
            _ => self.places.len(),
        }
    }

    /// After all boxes were indexed, invalidates one. Returns whether it was valid until now.
    pub fn invalidate(&mut self, member: u32) -> Result<bool> {
        let place = *self.places.get(member as usize).unwrap_or(&member) as usize;
        self.layers[place / MAX_BOXES].invalidate((place % MAX_BOXES) as u32)
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(Layer::bytes).sum::<usize>()
            + memory::bytes_of(&self.places)
            + memory::bytes_of(&self.sample)
    }
}
