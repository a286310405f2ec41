use super::{Aabb, check_finite};
use crate::{Error, Result, Vec2, printed::Printed};

/// A disc, laid out as `x, y, radius`.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the rim.
    pub radius: f32,
}

impl Circle {
    /// The disc of `radius` around `center`.
    #[inline]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// The box around the disc, rounded outwards.
    pub fn bounds(&self) -> Aabb {
        let (center, radius) = (self.center.as_dvec2(), f64::from(self.radius));
        Aabb::enclosing(center - radius, center + radius)
    }

    /// Whether the disc and a box share a point.
    #[inline]
    pub fn overlaps(&self, aabb: &Aabb) -> bool {
        let radius = f64::from(self.radius);
        aabb.distance_squared(self.center) <= radius * radius
    }

    /// Refuses a centre that is not finite, and a radius that is negative or NaN.
    pub(crate) fn validate(&self) -> Result<()> {
        check_finite("the centre", self.center)?;
        if self.radius >= 0.0 {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the radius is {}; it must be 0 or more",
            Printed(self.radius)
        )))
    }
}
