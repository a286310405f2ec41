//! The contact manifold of one body: the faces that it touches, of all colliders together.

use super::planes::{MAX_PLANES, Plane, Planes, project};
use crate::{
    ColliderHandle, Vec2,
    physics::solver::{
        context::{Tick, Touching},
        record::Record,
    },
};
use bytemuck::cast;

/// A surface acts on a body's velocity from this many radii away. From further off it would also
/// stop bodies that are only passing by.
pub(super) const NEAR: f32 = 0.05;
/// A gap of this many radii counts as none: it is the rounding of a resting body's position.
pub(super) const RESTING_GAP: f32 = 0.002;
/// Two normals whose dot product is above this are those of one face, a substep apart.
pub(super) const SAME_FACE: f32 = 0.95;
/// A body that could only escape at this many times the speed of what pushes it is being crushed.
const MOST_LEVERAGE: f32 = 4.0;

/// The tangent plane of a collider at its nearest point to a body. Vectors are in the world's frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Face {
    pub collider: ColliderHandle,
    pub normal: Vec2,
    /// From the plane to the body's rim.
    pub gap: f32,
    pub surface_velocity: Vec2,
    pub friction: f32,
    pub restitution: f32,
    /// The accumulated impulse: what it did to the body's velocity in the last substep.
    pub impulse: Vec2,
    /// The sum of its normal impulses over the substeps.
    pub total: Vec2,
    /// Whether the body is known to have touched its collider at the end of the last tick.
    pub was_held: bool,
    pub just_bounced: bool,
    /// Whether it is not yet near, but lies where the body's velocity would take it.
    pub is_speculative: bool,
    pub touching: Touching,
}

impl Face {
    pub fn record(&self, slot: u32) -> Record {
        let mut record = Record::pressed([slot, self.collider.0], self.total, self.touching);
        if record.impulse == 0.0 {
            record.normal = self.normal;
        }
        record
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Manifold {
    faces: [Face; MAX_PLANES],
    len: usize,
    /// The impulses of faces that are gone, which the body still gets until they are taken back.
    pub dropped: Vec2,
}

impl Manifold {
    #[inline]
    pub fn faces(&self) -> &[Face] {
        &self.faces[..self.len]
    }

    #[inline]
    pub fn faces_mut(&mut self) -> &mut [Face] {
        &mut self.faces[..self.len]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.len == MAX_PLANES
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// There must be room.
    #[inline]
    pub fn push(&mut self, face: Face) -> &mut Face {
        self.faces[self.len] = face;
        self.len += 1;
        &mut self.faces[self.len - 1]
    }

    pub fn impulse(&self) -> Vec2 {
        self.faces().iter().map(|face| face.impulse).sum()
    }

    /// Whether it touches the collider with this handle now.
    pub fn holds(&self, collider: u32) -> bool {
        (self.faces().iter()).any(|face| face.collider.0 == collider && face.touching.now())
    }

    /// Each face's plane, with the `least` that it asks for, if any.
    #[inline]
    pub(super) fn planes(&self, least: impl Fn(&Face) -> Option<f32>) -> Planes {
        let mut planes = [Plane::OPEN; MAX_PLANES];
        for (plane, face) in planes.iter_mut().zip(self.faces()) {
            if let Some(least) = least(face) {
                (plane.normal, plane.least) = (face.normal, least);
            }
        }
        planes
    }

    /// The least change to a vector that gives it the `least` that each face asks for along its normal.
    #[inline]
    pub(super) fn correction(
        &self,
        wanted: Vec2,
        least: impl Fn(&Face) -> Option<f32>,
    ) -> Option<Vec2> {
        match self.faces() {
            [] => Some(Vec2::ZERO),
            [only] => {
                let lack = least(only).map_or(0.0, |least| least - only.normal.dot(wanted));
                Some(if lack > 0.0 {
                    only.normal * lack
                } else {
                    Vec2::ZERO
                })
            }
            _ => project(&self.planes(least), wanted).map(|(change, _)| change),
        }
    }

    /// Takes the faces of the last tick, with their impulses scaled to this one.
    pub fn carry_over(&mut self, last: &Self, tick: &Tick) {
        for face in last.faces() {
            let [impulse, _] = cast::<_, [Vec2; 2]>(tick.carry.apply(cast([face.impulse; 2])));
            let (normal, rest) = (face.normal, Face::default());
            self.push(Face {
                normal,
                impulse,
                ..rest
            });
        }
    }

    /// Hands an old face's impulse to the new one that looks the same way, be it of another collider.
    /// Returns whether that one also carries on its record of touching.
    #[inline]
    pub fn inherit(&mut self, old: &Face) -> bool {
        let (mut heir, mut best) = (None, SAME_FACE);
        for face in &mut self.faces[..self.len] {
            // Of two faces in one plane, the same collider's is taken.
            let likeness = face.normal.dot(old.normal)
                + if face.collider == old.collider {
                    1e-4
                } else {
                    0.0
                };
            if likeness > best {
                (heir, best) = (Some(face), likeness);
            }
        }
        let Some(heir) = heir else {
            self.dropped += old.impulse;
            return false;
        };
        heir.impulse += old.impulse;
        heir.just_bounced |= old.just_bounced;
        let is_same = heir.collider == old.collider;
        if is_same {
            let [a, b] = [heir.touching, old.touching];
            heir.touching = Touching::new(a.ever() | b.ever(), a.now() | b.now());
            heir.total += old.total;
            heir.was_held |= old.was_held;
        }
        is_same
    }

    /// If the faces close in on the body and leave it no way out, the slowest wins: the others only
    /// hold it, as if they moved with that one, and pass into it.
    pub fn yield_if_crushed(&mut self, tick: &Tick) {
        let velocities = self.faces().iter().map(|face| face.surface_velocity);
        let slower = |a: Vec2, b: Vec2| {
            if b.length_squared() < a.length_squared() {
                b
            } else {
                a
            }
        };
        let slowest = velocities.clone().reduce(slower).unwrap_or_default();
        let closing = velocities.fold(0.0, |most, it| it.distance(slowest).max(most));
        let planes = self.planes(|face| {
            Some(
                face.normal.dot(face.surface_velocity - slowest)
                    - face.gap.max(0.0) * tick.per_substep,
            )
        });
        if project(&planes, Vec2::ZERO)
            .is_some_and(|(escape, _)| escape.length() <= MOST_LEVERAGE * closing)
        {
            return;
        }
        for face in self.faces_mut() {
            face.restitution = 0.0;
            if face.surface_velocity != slowest {
                (face.surface_velocity, face.gap) = (slowest, face.gap.max(0.0));
            }
        }
    }
}
