//! What is read of a finished tick's contacts with colliders, in a snapshot.

use super::{Statics, body::StaticBody, manifold::Face};
use crate::{
    Result, memory,
    physics::{Reader, Writer, solver::body_state::Layout},
};

impl Statics {
    pub fn save(&self, out: &mut Writer) {
        let Self {
            bodies,
            buffers,
            places: _,
        } = self;
        let in_contact = bodies.iter().filter(|body| !body.manifold.is_empty());
        out.count(in_contact.clone().count());
        for body in in_contact {
            out.put([body.index, body.manifold.faces().len() as u32]);
            for face in body.manifold.faces() {
                let Face {
                    collider,
                    normal,
                    impulse,
                    total,
                    touching,
                    // The next tick finds these anew.
                    gap: _,
                    surface_velocity: _,
                    friction: _,
                    restitution: _,
                    was_held: _,
                    just_bounced: _,
                    is_speculative: _,
                } = *face;
                out.put(collider);
                out.put([normal, impulse, total]);
                out.put(touching);
            }
        }
        out.list(&buffers.log);
    }

    pub fn load(&mut self, input: &mut Reader, layout: Layout) -> Result<()> {
        for place in 0..input.count() {
            let (mut body, [index, faces]) = (StaticBody::default(), input.get::<[u32; 2]>());
            input.require(index < layout.len)?;
            (body.index, body.slot) = (index, layout.first + index);
            for _ in 0..faces {
                input.require(!body.manifold.is_full())?;
                let face = body.manifold.push(Face::default());
                face.collider = input.get();
                [face.normal, face.impulse, face.total] = input.get();
                face.touching = input.get();
            }
            memory::resize(&mut self.places, layout.len as usize, u32::MAX)?;
            self.places[index as usize] = place as u32;
            memory::push_ample(&mut self.bodies, body)?;
        }
        input.list(&mut self.buffers.log)
    }
}
