//! The exact tests of what a broad phase holds: a box, or a disc within its box.
//!
//! Each takes `rounding`: the relative error that any coordinate may carry. It is 0, or that of a
//! number rounded to `f32`. Comparing two coordinates needs no allowance, since rounding keeps their
//! order. Sums and products do, and get a little more than the worst case.

use crate::broad::circles;
use crate::{Aabb, Circle, Ray, Vec2};
use glam::DVec2;
use wide::f32x4;

#[derive(Clone, Copy)]
pub(super) enum Item {
    Box(Aabb),
    Disc(Circle),
}

/// How far a length measured from `center` may have reached before rounding.
#[inline]
pub(super) fn reach(length: f64, center: Vec2, rounding: f64) -> f64 {
    length * (1.0 + 4.0 * rounding) + 2.0 * rounding * center.as_dvec2().length()
}

impl Item {
    /// The square of the distance from a point to the nearest edge, or 0 from inside.
    #[inline]
    pub fn distance_squared(&self, point: Vec2) -> f64 {
        match self {
            Self::Box(aabb) => aabb.distance_squared(point),
            Self::Disc(disc) => {
                let to_center = disc.center.as_dvec2().distance(point.as_dvec2());
                let to_rim = (to_center - f64::from(disc.radius)).max(0.0);
                to_rim * to_rim
            }
        }
    }

    /// Whether it overlaps a rectangle, given that its box is near it.
    #[inline]
    pub fn overlaps(&self, rectangle: &Aabb, rounding: f64) -> bool {
        match *self {
            Self::Box(aabb) => aabb.overlaps(rectangle),
            Self::Disc(disc) => Self::Box(*rectangle).overlaps_circle(&disc, rounding),
        }
    }

    #[inline]
    pub fn overlaps_circle(&self, circle: &Circle, rounding: f64) -> bool {
        let (distance_squared, radius) = match self {
            Self::Box(aabb) => (aabb.distance_squared(circle.center), 0.0),
            Self::Disc(disc) if rounding == 0.0 => return circles::overlap(disc, circle),
            Self::Disc(Circle { center, radius }) => {
                let offset = center.as_dvec2() - circle.center.as_dvec2();
                (offset.length_squared(), f64::from(*radius))
            }
        };
        let reach = reach(radius + f64::from(circle.radius), circle.center, rounding);
        distance_squared <= reach * reach
    }
}

/// A ray, or a circle whose centre follows one, with what every test of it needs.
pub(super) struct Cast {
    pub ray: Ray,
    pub origin: DVec2,
    /// Of length 1.
    pub direction: DVec2,
    pub radius: f64,
    pub rounding: f64,
}

impl Cast {
    /// How far it goes before it meets an item: 0 from inside.
    #[inline]
    pub fn distance_to(&self, item: &Item) -> Option<f64> {
        match item {
            Item::Box(aabb) => (self.ray.distance_to(aabb)).or_else(|| self.grazes(aabb)),
            Item::Disc(disc) => self.distance_to_disc(disc),
        }
    }

    /// A quick test, with no branch, of whether an item is near the ray's line. It passes all that are
    /// hit within `length` after the point `from`.
    #[inline(always)]
    pub fn near_line(&self, from: DVec2, length: f64) -> impl Fn(&Item) -> bool {
        // It covers the allowances of `distance_to`, and working in `f32`. If that could overflow,
        // it is infinite.
        let scale = self.origin.abs().max_element() + from.abs().max_element() + length;
        let margin = (2.0 * scale) as f32 * (2.5 * f32::EPSILON) + f32::MIN_POSITIVE;
        let twice = |it: DVec2| bytemuck::cast::<_, f32x4>([it.as_vec2(); 2]);
        let (start, normal) = (twice(from), twice(self.direction.perp()));
        move |item| match *item {
            Item::Box(aabb) => {
                let terms = (bytemuck::cast::<_, f32x4>(aabb) - start) * normal;
                // How far each corner is to the left. An infinite edge can give NaN, on neither side.
                let [a, b, c, d] = terms.to_array();
                let corners = terms + f32x4::from_array([b, c, d, a]);
                !(corners.simd_gt(margin).all() | corners.simd_lt(-margin).all())
            }
            Item::Disc(Circle { center, radius }) => {
                let aside = self.direction.perp_dot(center.as_dvec2() - self.origin);
                aside.abs() <= (f64::from(radius) + self.radius) * (1.0 + 1e-6) + f64::from(margin)
            }
        }
    }

    /// Where a ray that misses a box may have met it before rounding.
    #[cold]
    fn grazes(&self, aabb: &Aabb) -> Option<f64> {
        let Ray {
            origin, direction, ..
        } = self.ray;
        let is_behind = (aabb.max.cmplt(origin) & direction.cmpge(Vec2::ZERO))
            | (aabb.min.cmpgt(origin) & direction.cmple(Vec2::ZERO));
        if self.rounding == 0.0 || is_behind.any() {
            return None;
        }
        let doubt = |edge: Vec2| {
            (edge.abs().min(Vec2::MAX).as_dvec2() + self.origin.abs()) * 3.0 * self.rounding
        };
        let margins = [doubt(aabb.min), doubt(aabb.max)];
        Some(self.ray.span_in(aabb, margins)?.0)
    }

    #[inline]
    fn distance_to_disc(&self, disc: &Circle) -> Option<f64> {
        let offset = disc.center.as_dvec2() - self.origin;
        let (along, aside) = (offset.dot(self.direction), offset.perp_dot(self.direction));
        let within = |radius: f64| {
            if offset.length_squared() <= radius * radius {
                return Some(0.0);
            }
            // A miss makes the root NaN, which fails the comparison.
            let distance = along - (radius * radius - aside * aside).sqrt();
            (along > 0.0 && distance <= f64::from(self.ray.max_distance))
                .then_some(distance.max(0.0))
        };
        let radius = f64::from(disc.radius) + self.radius;
        let doubt = 4.0 * self.rounding * along.abs();
        let widened = within(reach(radius, self.ray.origin, self.rounding) + doubt)?;
        Some(within(radius).unwrap_or(widened))
    }
}
