//! The colliders in a snapshot.
//!
//! The order of an outline's pieces breaks ties between contacts, and it depends on which cuts were
//! carved and which were part of the shape. So those that were carved are carved again, in turn.

use super::{Collider, ColliderHandle, ColliderOptions, Colliders};
use crate::{
    Group, Result, Shape, Vec2, memory,
    physics::{
        boundary::Boundary,
        limits::{check_signed, check_vector},
        snapshot::{Reader, Writer},
    },
};
use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SavedCollider {
    position: Vec2,
    angle: f32,
    velocity: Vec2,
    spin: f32,
    friction: f32,
    restitution: f32,
    group: Group,
    flags: u32,
    target: Vec2,
    target_angle: f32,
    cuts: u32,
}

impl Colliders {
    pub(in crate::physics) fn save(&self, out: &mut Writer) {
        out.handles(&self.list.table, &self.list.handles);
        for collider in &self.list.items {
            let ColliderOptions {
                position,
                angle,
                velocity,
                spin,
                friction,
                restitution,
                group,
                sensor,
            } = collider.options;
            let (target, target_angle) = collider.target.unwrap_or((Vec2::NAN, f32::NAN));
            out.put(SavedCollider {
                position,
                angle,
                velocity,
                spin,
                friction,
                restitution,
                group,
                flags: sensor.into(),
                target,
                target_angle,
                cuts: collider.cuts,
            });
            out.shape(&collider.shape);
        }
    }

    /// Fills a store that is new. A collider whose boundary is among the `present` ones gets none
    /// until [`take_boundaries`](Self::take_boundaries), so a rollback builds only what has changed.
    pub(in crate::physics) fn load(
        &mut self,
        input: &mut Reader,
        present: Option<&Self>,
    ) -> Result<()> {
        for place in 0..input.handles(&mut self.list.table)? {
            let (saved, shape) = (input.get::<SavedCollider>(), input.shape(0)?);
            let options = ColliderOptions {
                position: saved.position,
                angle: saved.angle,
                velocity: saved.velocity,
                spin: saved.spin,
                friction: saved.friction,
                restitution: saved.restitution,
                sensor: saved.flags == 1,
                group: saved.group,
            };
            options.check()?;
            shape.terms().iter().try_for_each(Shape::validate)?;
            // The sensors come last.
            let least = self
                .list
                .items
                .last()
                .map_or(0, |it| it.options.sensor.into());
            input.require(
                (least..=1).contains(&saved.flags) && (saved.cuts as usize) < shape.terms().len(),
            )?;
            let handle = self.list.insert(Collider::unbuilt(shape, options))?;
            let collider = &mut self.list.items[place];
            (collider.handle, collider.cuts) = (ColliderHandle(handle), saved.cuts);
            if !saved.target.is_nan() {
                check_vector("the position", saved.target)?;
                check_signed("the angle", saved.target_angle)?;
                collider.target = Some((saved.target, saved.target_angle));
            }
            if !present.is_some_and(|it| it.has_boundary_of(collider)) {
                collider.build_and_carve()?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn has_boundary_of(&self, collider: &Collider) -> bool {
        (self.list.table.get(collider.handle.0)).is_some_and(|place| {
            let own = &self.list.items[place as usize];
            own.cuts == collider.cuts && own.shape == collider.shape
        })
    }

    pub(in crate::physics) fn take_boundaries(&mut self, present: &mut Self) {
        for collider in &mut self.list.items {
            if present.has_boundary_of(collider)
                && let Ok(old) = present.list.get_mut(collider.handle.0)
            {
                std::mem::swap(&mut collider.boundary, &mut old.boundary);
            }
        }
    }
}

impl Collider {
    fn build_and_carve(&mut self) -> Result<()> {
        let mut cuts = Vec::new();
        if let Shape::Subtraction { shapes, .. } = &mut self.shape {
            for _ in 0..std::mem::take(&mut self.cuts) {
                shapes
                    .pop()
                    .map_or(Ok(()), |cut| memory::push(&mut cuts, cut))?;
            }
        }
        self.boundary = Boundary::new(&self.shape)?;
        while let Some(cut) = cuts.pop() {
            self.carve(cut)?;
        }
        Ok(())
    }
}
