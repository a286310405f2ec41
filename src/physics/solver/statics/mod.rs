//! Bodies against colliders and walls. A body meets all the colliders near it as one surface.
//!
//! | file       | job                                                                   |
//! | ---------- | --------------------------------------------------------------------- |
//! | `nearby`   | lists the pieces of boundary around a body                            |
//! | `manifold` | picks from those the few faces that it touches                        |
//! | `contacts` | changes its velocity: support, friction and bounces                   |
//! | `sweep`    | changes its position: stops its path at the pieces, and pushes it out |
//! | `planes`   | finds the nearest vector that several faces allow                     |

mod body;
mod contacts;
mod manifold;
mod nearby;
mod planes;
mod snapshot;
mod sweep;

pub(super) use manifold::Manifold;

use super::{
    body_state::{Layout, Motion, Motions},
    context::{Context, Touching},
    restitution::rewind,
};
use crate::{ColliderHandle, Result, Vec2, memory};
use body::{Buffers, StaticBody};

/// The bodies of one block that are near a collider in this tick.
#[derive(Default)]
pub(crate) struct Statics {
    bodies: Vec<StaticBody>,
    /// For each body of the block, its place in `bodies`, if it has one. Empty while none has.
    places: Vec<u32>,
    buffers: Buffers,
}

impl Statics {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.places.clear();
        self.buffers.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    fn body(&self, index: usize) -> Option<&StaticBody> {
        self.bodies.get(*self.places.get(index)? as usize)
    }

    pub fn manifold(&self, index: usize) -> Option<&Manifold> {
        self.body(index).map(|body| &body.manifold)
    }

    /// Lists a body, unless it can shift by `reach` along either axis without meeting a collider.
    /// Once listed, it finds its own colliders wherever it goes.
    #[inline(never)]
    pub fn watch(
        &mut self,
        index: u32,
        reach: f32,
        layout: Layout,
        context: &Context,
    ) -> Result<()> {
        if self.body(index as usize).is_none()
            && let Some(body) = StaticBody::new(
                index,
                layout.first + index,
                reach,
                &mut self.buffers,
                context,
            )?
        {
            memory::resize(&mut self.places, layout.len as usize, u32::MAX)?;
            self.places[index as usize] = self.bodies.len() as u32;
            memory::push_ample(&mut self.bodies, body)?;
        }
        Ok(())
    }

    /// Finds the faces that the bodies touch as the tick starts, and gives each the impulse that it
    /// had in the `last` manifold of its body's slot.
    pub fn warm_start<'a>(
        &mut self,
        last: &dyn Fn(u32) -> Option<&'a Manifold>,
        motions: &mut Motions,
        context: &Context,
    ) -> Result<()> {
        for body in &mut self.bodies {
            if let Some(last) = last(context.bodies.last_slots[body.slot as usize]) {
                body.manifold.carry_over(last, context.tick);
            }
            body.find_faces(false, &mut self.buffers, context)?;
            body.nearby.release(&mut self.buffers.pieces);
            body.manifold.dropped = Vec2::ZERO;
            motions.impulses[body.index as usize] += body.manifold.impulse();
        }
        Ok(())
    }

    /// One pass over the bodies' velocities.
    pub fn solve(
        &mut self,
        motions: &mut Motions,
        context: &Context,
        is_first: bool,
    ) -> Result<()> {
        for body in &mut self.bodies {
            if is_first {
                body.look_ahead(motions, &mut self.buffers, context)?;
                body.nearby.release(&mut self.buffers.pieces);
            }
            if !body.manifold.is_empty() {
                body.manifold
                    .solve(motions, body.index, body.radius, context.tick);
            }
        }
        Ok(())
    }

    /// Follows each body's move in the last substep, and keeps it out of the colliders. `to_now`
    /// turns a stored velocity into that of this moment.
    pub fn sweep(&mut self, motions: &mut Motions, context: &Context, to_now: Vec2) -> Result<()> {
        for body in &mut self.bodies {
            let Motion { shift, velocity } = motions.motions[body.index as usize];
            let swept = body.sweep(shift, &mut self.buffers, context)?;
            motions.motions[body.index as usize].shift = swept;
            // One that was stopped short, and is about to bounce, must keep its energy.
            if swept != shift
                && body
                    .manifold
                    .faces()
                    .iter()
                    .any(|face| face.restitution > 0.0)
            {
                motions.kick(
                    body.index,
                    rewind(velocity + to_now, swept - shift, context.tick),
                );
            }
            body.nearby.release(&mut self.buffers.pieces);
        }
        Ok(())
    }

    /// Adds to each body's count the faces that bear a load.
    pub fn count_loads(&self, loads: &mut [u32]) {
        for body in &self.bodies {
            let faces = body.manifold.faces().iter();
            loads[body.index as usize] +=
                faces.filter(|it| it.impulse != Vec2::ZERO).count() as u32;
        }
    }

    /// Visits the slot and the collider of each contact of the tick, perhaps more than once.
    pub fn each_contact(
        &self,
        visit: &mut dyn FnMut(u32, ColliderHandle, Touching) -> Result<()>,
    ) -> Result<()> {
        for body in &self.bodies {
            for face in body.manifold.faces() {
                visit(body.slot, face.collider, face.touching)?;
            }
        }
        let mut parted = self.buffers.parted.iter();
        parted.try_for_each(|&(slot, collider)| visit(slot, collider, Touching::new(true, false)))
    }
}
