//! Which contacts held, began and ended in the last tick.
//!
//! They are read off the contact caches and the sensors' records of the last two ticks when somebody
//! asks. A tick itself only logs its bounces and the contacts that may be new.

mod details;
mod reader;

use super::{
    BodyHandle, ColliderHandle, World,
    solver::{ContactCache, Other, Record},
};
use crate::{Pair, Result, Vec2, broad::pair_rank, memory};
use bytemuck::{Pod, cast_slice};
use details::LastBodies;
use reader::TickReader;

/// Two bodies in contact, the lower handle first.
pub type Contact = [BodyHandle; 2];

/// A body in contact with a collider, or with [`ColliderHandle::BOUNDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct ColliderContact {
    /// The body.
    pub body: BodyHandle,
    /// What it touches.
    pub collider: ColliderHandle,
}

/// The contacts of one tick, each list in ascending order. A bounce within the tick is in all three.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvents<'a, T> {
    /// Those that touched at any moment of the tick.
    pub touching: &'a [T],
    /// Those of them that were apart at the end of the tick before.
    pub began: &'a [T],
    /// Those that have parted by the tick's end, or lost a body or collider before it.
    pub ended: &'a [T],
}

/// One of the lists of [`ContactEvents`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ContactPhase {
    /// Those that touched at any moment of the tick.
    Touching,
    /// Those of them that were apart at the end of the tick before.
    Began,
    /// Those that have parted. They have no points, normals or impulses.
    Ended,
}

/// One list of contacts in ascending order, and what happened at each.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactDetails<'a, T> {
    /// What touched.
    pub pairs: &'a [T],
    /// Where: at the hardest bounce, at a sensor's first touch, or else at the tick's end.
    pub points: &'a [Vec2],
    /// The unit direction in which the first of the pair is pushed: out of the second.
    pub normals: &'a [Vec2],
    /// The momentum that the first gained along the normal in the whole tick. It is 0 for a sensor.
    pub impulses: &'a [f32],
}

#[derive(Default)]
pub(super) struct Events {
    pub last_bodies: LastBodies,
    /// The pairs of each phase.
    lists: [Vec<Pair>; 3],
    points: Vec<Vec2>,
    normals: Vec<Vec2>,
    impulses: Vec<f32>,
    records: Vec<Record>,
    /// The two handles of each record, and its place in `records`.
    order: Vec<(u64, u32)>,
    /// Scratch space for the readers of the last two ticks.
    late: [Vec<Pair>; 2],
}

impl World {
    /// The last tick's contacts between bodies.
    pub fn contacts(&mut self) -> Result<ContactEvents<'_, Contact>> {
        self.list_all_contacts(Other::Body)?;
        Ok(self.events.lists())
    }

    /// The last tick's contacts of bodies with colliders and walls.
    pub fn collider_contacts(&mut self) -> Result<ContactEvents<'_, ColliderContact>> {
        self.list_all_contacts(Other::Collider)?;
        Ok(self.events.lists())
    }

    /// One list of [`contacts`](Self::contacts), with points, normals and impulses. Asking for those
    /// that began takes no time for the contacts that rest.
    ///
    /// ```
    /// use nearmiss::{BodyOptions, Circle, ContactPhase, Vec2, World};
    ///
    /// let mut world = World::new(Default::default())?;
    /// let options = BodyOptions { mass: Some(2.0), restitution: 1.0, ..BodyOptions::default() };
    /// let cue = world.add_body(Circle::new(Vec2::ZERO, 1.0), &options)?;
    /// world.add_body(Circle::new(Vec2::new(3.0, 0.0), 1.0), &options)?;
    /// world.set_velocity(cue, Vec2::new(100.0, 0.0))?;
    /// world.step(1.0 / 60.0)?;
    ///
    /// let hits = world.contact_details(ContactPhase::Began)?;
    /// assert!(hits.points[0].distance(Vec2::new(2.0, 0.0)) < 0.001);
    /// assert!((hits.normals[0] * hits.impulses[0]).distance(Vec2::new(-200.0, 0.0)) < 0.01);
    /// # Ok::<(), nearmiss::Error>(())
    /// ```
    pub fn contact_details(&mut self, phase: ContactPhase) -> Result<ContactDetails<'_, Contact>> {
        self.list_contacts(Other::Body, phase, true)?;
        Ok(self.events.details(phase))
    }

    /// One list of [`collider_contacts`](Self::collider_contacts), with points, normals and impulses.
    pub fn collider_contact_details(
        &mut self,
        phase: ContactPhase,
    ) -> Result<ContactDetails<'_, ColliderContact>> {
        self.list_contacts(Other::Collider, phase, true)?;
        Ok(self.events.details(phase))
    }

    fn list_all_contacts(&mut self, other: Other) -> Result<()> {
        [
            ContactPhase::Touching,
            ContactPhase::Began,
            ContactPhase::Ended,
        ]
        .into_iter()
        .try_for_each(|phase| self.list_contacts(other, phase, false))
    }

    #[inline(never)]
    fn list_contacts(&mut self, other: Other, phase: ContactPhase, detailed: bool) -> Result<()> {
        let detailed = detailed && phase != ContactPhase::Ended;
        (self.solver.caches.iter_mut()).try_for_each(ContactCache::index_handles)?;
        let Events {
            records,
            order,
            late: [last, before],
            ..
        } = &mut self.events;
        let reader = |age: usize, scratch| {
            let sensed = &self.sensors.records[age][other as usize];
            TickReader::new(&self.solver.caches[age], sensed, other, scratch)
        };
        let (last, before) = (reader(0, last)?, reader(1, before)?);
        records.clear();
        order.clear();
        let mut keep = |pair: Pair, record: &Record| {
            memory::push(order, (pair_rank(&pair), records.len() as u32))?;
            if detailed {
                memory::push(records, *record)
            } else {
                Ok(())
            }
        };
        last.each(phase != ContactPhase::Touching, &mut |pair, record| {
            let is_left_out = match phase {
                ContactPhase::Touching => false,
                ContactPhase::Began => before.holds(pair),
                ContactPhase::Ended => last.holds(pair),
            };
            if is_left_out {
                Ok(())
            } else {
                keep(pair, record)
            }
        })?;
        if phase == ContactPhase::Ended {
            before.each(false, &mut |pair, record| {
                let has_parted = record.is(Record::HELD) && !last.holds(pair);
                if has_parted {
                    keep(pair, record)
                } else {
                    Ok(())
                }
            })?;
        }
        self.events.merge(other, phase, detailed)
    }
}

impl Events {
    /// Makes one contact of all the records of a pair.
    fn merge(&mut self, other: Other, phase: ContactPhase, detailed: bool) -> Result<()> {
        let list = &mut self.lists[phase as usize];
        list.clear();
        self.points.clear();
        self.normals.clear();
        self.impulses.clear();
        self.order.sort_unstable();
        for same in self.order.chunk_by(|a, b| a.0 == b.0) {
            memory::push(list, [(same[0].0 >> 32) as u32, same[0].0 as u32])?;
            if detailed {
                let records = &mut same.iter().map(|&(_, place)| &self.records[place as usize]);
                let (point, normal, impulse) = self.last_bodies.details(other, records);
                memory::push(&mut self.points, point)?;
                memory::push(&mut self.normals, normal)?;
                memory::push(&mut self.impulses, impulse)?;
            }
        }
        Ok(())
    }

    fn lists<T: Pod>(&self) -> ContactEvents<'_, T> {
        let [touching, began, ended] = self.lists.each_ref().map(|list| cast_slice(list));
        ContactEvents {
            touching,
            began,
            ended,
        }
    }

    fn details<T: Pod>(&self, phase: ContactPhase) -> ContactDetails<'_, T> {
        ContactDetails {
            pairs: cast_slice(&self.lists[phase as usize]),
            points: &self.points,
            normals: &self.normals,
            impulses: &self.impulses,
        }
    }
}
