//! Rigid transforms. A rotation is the cosine and sine of its angle.

use crate::{Aabb, Vec2};
use glam::DVec2;

/// Cosine and sine, the same on every platform.
pub(crate) fn rotation(angle: f32) -> Vec2 {
    if angle == 0.0 {
        return Vec2::X;
    }
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// Undoes `rotation.rotate(vector)`.
#[inline]
pub(super) fn unrotate(rotation: Vec2, vector: Vec2) -> Vec2 {
    Vec2::new(rotation.dot(vector), rotation.perp_dot(vector))
}

/// A position and a rotation: the transform from a shape's frame to the world's.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub position: Vec2,
    pub rotation: Vec2,
}

impl Pose {
    pub fn new(position: Vec2, angle: f32) -> Self {
        let rotation = rotation(angle);
        Self { position, rotation }
    }

    /// A point of the world in the shape's frame.
    #[inline]
    pub fn local(&self, point: DVec2) -> DVec2 {
        self.turn_back(point - self.position.as_dvec2())
    }

    /// A vector of the world in the shape's frame.
    #[inline]
    pub fn turn_back(&self, vector: DVec2) -> DVec2 {
        let rotation = self.rotation.as_dvec2();
        DVec2::new(rotation.dot(vector), rotation.perp_dot(vector))
    }

    /// A point of the shape's frame in the world's.
    pub fn world(&self, point: DVec2) -> DVec2 {
        self.position.as_dvec2() + self.turn(point)
    }

    /// A vector of the shape's frame in the world's.
    #[inline]
    pub fn turn(&self, vector: DVec2) -> DVec2 {
        self.rotation.as_dvec2().rotate(vector)
    }

    /// The world's box around a finite box in the shape's frame.
    pub fn world_bounds(&self, local: Aabb) -> Aabb {
        let (half, Vec2 { x: cos, y: sin }) = (local.size() * 0.5, self.rotation.abs());
        let reach = Vec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        Aabb::around(self.rotation.rotate(local.center()) + self.position, reach)
    }
}
