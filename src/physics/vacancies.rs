//! The slots that removed bodies have left since the last tick.
//!
//! A removal fills its slot with the last body, and an addition takes a new last slot, so both would
//! spoil the spatial order. Instead, a new body takes the vacated slot that lay nearest to it, and a
//! body that filled one goes back to the end.

use super::{Reader, Writer};
use crate::{Result, Vec2, memory};

/// A new body chooses among this many, so that adding takes constant time. A power of two.
const SEARCHED: usize = 1024;
/// One slot in this many is remembered. More edits than that leave no order to keep.
const SHARE: usize = 16;

#[derive(Default)]
pub(super) struct Vacancies {
    slots: Vec<u32>,
    /// Where the body of each was.
    centers: Vec<Vec2>,
}

impl Vacancies {
    /// Makes sure that `push` needs no memory in a world of that many bodies.
    pub fn reserve(&mut self, bodies: usize) -> Result<()> {
        memory::reserve(&mut self.slots, bodies / SHARE)?;
        memory::reserve(&mut self.centers, bodies / SHARE)
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.centers.clear();
    }

    pub fn push(&mut self, slot: usize, center: Vec2, bodies: usize) {
        if self.slots.len() < bodies / SHARE {
            self.slots.push(slot as u32);
            self.centers.push(center);
        }
    }

    /// The slot that was vacated last, and the one nearest to a point. A new last body that is swapped
    /// with each in turn ends in the nearest, and sends the body that filled the latest back.
    pub fn take(&mut self, point: Vec2) -> Option<[u32; 2]> {
        let latest = *self.slots.last()?;
        let first = self.slots.len().saturating_sub(SEARCHED);
        // The bits of a distance sort as the distance does. Its lowest give way to the place.
        let (mut least, places) = (u32::MAX, SEARCHED as u32 - 1);
        for (place, center) in self.centers[first..].iter().enumerate() {
            least = least.min(center.distance_squared(point).to_bits() & !places | place as u32);
        }
        let nearest = first + (least & places) as usize;
        self.centers.swap_remove(nearest);
        Some([latest, self.slots.swap_remove(nearest)])
    }

    pub fn save(&self, out: &mut Writer) {
        let Self { slots, centers } = self;
        out.list(slots);
        out.column(centers);
    }

    pub fn load(&mut self, input: &mut Reader) -> Result<()> {
        input.list(&mut self.slots)?;
        input.column(&mut self.centers, self.slots.len())
    }
}

#[cfg(test)]
mod tests {
    use crate::{BodyOptions, Circle, Vec2, World, WorldOptions};

    #[test]
    fn bodies_that_are_replaced_in_any_order_leave_every_slot_where_it_was() {
        let mut world = World::new(WorldOptions::default()).unwrap();
        let disc = |it: usize| Circle::new(Vec2::new((it % 20) as f32, (it / 20) as f32), 0.4);
        let (discs, options) = (Vec::from_iter((0..400).map(disc)), BodyOptions::default());
        let bodies = world.add_bodies(&discs, &options).unwrap();
        let before = world.bodies.positions.clone();
        (world.remove_bodies(&[7, 300, 41, 120, 42].map(|it| bodies[it]))).unwrap();
        (world.add_bodies(&[41, 7, 42, 300, 120].map(disc), &options)).unwrap();
        assert_eq!(world.bodies.positions, before);
    }
}
