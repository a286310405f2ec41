use super::{Aabb, check_finite};
use crate::{Error, Result, Vec2, printed::Printed};
use glam::DVec2;

/// A half-line or a segment, laid out as `x, y, directionX, directionY, maxDistance`.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec2,
    /// Which way it goes. Its length does not matter, but must not be 0.
    pub direction: Vec2,
    /// How far it goes, in the units of the coordinates. It may be infinite.
    pub max_distance: f32,
}

impl Ray {
    /// A ray without an end.
    pub const fn new(origin: Vec2, direction: Vec2) -> Self {
        Self {
            origin,
            direction,
            max_distance: f32::INFINITY,
        }
    }

    /// How far along the ray it first meets a box: 0 from inside, `None` for a miss.
    pub fn distance_to(&self, aabb: &Aabb) -> Option<f64> {
        self.span_in(aabb).map(|(enter, _)| enter)
    }

    pub(crate) fn unit_direction(&self) -> DVec2 {
        self.direction.as_dvec2().normalize()
    }

    /// The distances at which the ray enters and leaves a box.
    pub(crate) fn span_in(&self, aabb: &Aabb) -> Option<(f64, f64)> {
        self.span_in_widened(aabb, [DVec2::ZERO; 2])
    }

    /// The same, with a finite margin below the low corner and one above the high corner.
    pub(crate) fn span_in_widened(&self, aabb: &Aabb, margins: [DVec2; 2]) -> Option<(f64, f64)> {
        // Measured in whole directions until the end, so that a ray through a corner stays on it.
        let (origin, direction) = (self.origin.as_dvec2(), self.direction.as_dvec2());
        let (low, high) = (aabb.min.as_dvec2() - origin, aabb.max.as_dvec2() - origin);
        let (low, high) = (low - margins[0], high + margins[1]);
        let (mut enter, mut leave) = (0.0, f64::INFINITY);
        for axis in 0..2 {
            if direction[axis] != 0.0 {
                let (a, b) = (low[axis] / direction[axis], high[axis] / direction[axis]);
                // Neither is NaN, and in wasm `min` and `max` are calls.
                let (near, far) = if direction[axis] > 0.0 {
                    (a, b)
                } else {
                    (b, a)
                };
                enter = if near > enter { near } else { enter };
                leave = if far < leave { far } else { leave };
            } else if low[axis] > 0.0 || high[axis] < 0.0 {
                return None;
            }
        }
        let (length, limit) = (direction.length(), f64::from(self.max_distance));
        let reached = enter <= leave && enter.is_finite() && enter * length <= limit;
        reached.then(|| (enter.abs() * length, (leave * length).min(limit)))
    }

    /// Refuses a ray that has no start, direction or length.
    pub(crate) fn validate(&self) -> Result<()> {
        check_finite("the ray's origin", self.origin)?;
        check_finite("the ray's direction", self.direction)?;
        if self.direction == Vec2::ZERO {
            return Err(Error::invalid(
                "the ray's direction is (0, 0); it must point somewhere",
            ));
        }
        if self.max_distance >= 0.0 {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the ray's maxDistance is {}; it must be 0 or more",
            Printed(self.max_distance)
        )))
    }
}
