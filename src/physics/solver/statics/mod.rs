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
    context::{Context, Pass},
    record::Record,
    restitution::rewind,
};
use crate::{Result, Vec2, memory};
use body::{Buffers, StaticBody};
use manifold::Face;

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
            let last = last(context.bodies.last_slots[body.slot as usize]);
            if let Some(last) = last {
                body.manifold.carry_over(last, context.tick);
            }
            body.find_faces(false, &mut self.buffers, context)?;
            body.nearby.release(&mut self.buffers.pieces);
            body.manifold.dropped = Vec2::ZERO;
            for face in body.manifold.faces_mut() {
                face.was_held = last.is_some_and(|last| last.holds(face.collider.0));
            }
            motions.impulses[body.index as usize] += body.manifold.impulse();
        }
        Ok(())
    }

    /// One pass over the bodies' velocities.
    pub fn solve(&mut self, motions: &mut Motions, context: &Context, pass: Pass) -> Result<()> {
        for body in &mut self.bodies {
            if pass.iteration == 0 {
                body.look_ahead(motions, &mut self.buffers, context)?;
                body.nearby.release(&mut self.buffers.pieces);
            }
            if !body.manifold.is_empty() {
                let (tick, log) = (context.tick, &mut self.buffers.log);
                let bounced = |face: &Face, shift: Vec2, time, change: Vec2| {
                    let (pair, normal) = ([body.slot, face.collider.0], face.normal);
                    let point = body.start + (shift - normal * body.radius);
                    let share = tick.share_at(pass.substep, time);
                    let impact = Record::impact(pair, normal, change.dot(normal), point, share);
                    memory::push_ample(log, impact)
                };
                (body.manifold).solve(motions, (body.index, body.radius), (tick, pass), bounced)?;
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

    /// Adds to each body's count the faces that bear a load, and logs those that may be new.
    pub fn finish(&mut self, loads: &mut [u32]) -> Result<()> {
        for body in &self.bodies {
            for face in body.manifold.faces() {
                loads[body.index as usize] += u32::from(face.impulse != Vec2::ZERO);
                if face.touching.ever() && !face.was_held {
                    let record = face.record(body.slot).with(Record::COPY);
                    memory::push_ample(&mut self.buffers.log, record)?;
                }
            }
        }
        Ok(())
    }

    pub fn log(&self) -> &[Record] {
        &self.buffers.log
    }

    /// Visits each face that touched in the tick and is still there.
    pub fn each_face(&self, visit: &mut dyn FnMut(Record) -> Result<()>) -> Result<()> {
        for body in &self.bodies {
            for face in body.manifold.faces().iter().filter(|it| it.touching.ever()) {
                visit(face.record(body.slot))?;
            }
        }
        Ok(())
    }
}
