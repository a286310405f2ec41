//! Where a ray or a moving disc first meets a boundary.

use super::{Boundary, piece::Spot};
use glam::DVec2;

/// Longer than any way through a world. It is a power of two, so that scaling by it rounds nothing.
const FAR: f64 = (1_u64 << 60) as f64;

impl Boundary {
    /// How far a disc that starts clear of it goes along a unit `direction` until they touch, if
    /// that is at most `limit`, and where they touch.
    pub fn cast(
        &self,
        from: DVec2,
        direction: DVec2,
        radius: f64,
        limit: f64,
    ) -> Option<(f64, Spot)> {
        let mut first: Option<(f64, Spot)> = None;
        (self.outline).along(&(from, direction, radius), limit, &mut |piece| {
            let reach = |radius| piece.cast(from, direction * FAR, radius) * FAR;
            let (mut distance, is_ray) = (reach(radius), radius <= piece.tolerance());
            // Rounding must not let a ray through where two pieces meet.
            let is_graze = distance > FAR && is_ray;
            if is_graze {
                distance = reach(piece.tolerance() + 1e-14 * from.abs().element_sum());
            }
            if distance > FAR {
                return f64::INFINITY;
            }
            let center = from + direction * distance;
            let mut spot = piece.closest(center);
            if is_graze {
                distance = (spot.point - from).dot(direction).max(0.0);
            } else if spot.is_end && !is_ray {
                spot.normal = (center - spot.point) / radius;
            }
            if is_ray && spot.normal.dot(direction) >= 0.0 {
                return f64::INFINITY;
            }
            if distance <= limit && first.is_none_or(|first| distance < first.0) {
                first = Some((distance, spot));
            }
            distance
        });
        first
    }

    /// Where a disc that touches or overlaps it does so: at the nearest point of the surface, or at
    /// its centre if that is inside. The normal is the shortest way out.
    pub fn touch(&self, center: DVec2) -> Spot {
        let (point, normal, is_end) = (center, DVec2::Y, false);
        let (mut least, mut spot) = (
            f64::INFINITY,
            Spot {
                point,
                normal,
                is_end,
            },
        );
        (self.outline).nearest(center, f64::INFINITY, &mut |_, piece| {
            let closest = piece.closest(center);
            let distance = closest.point.distance(center);
            if distance < least {
                (least, spot) = (distance, closest);
            }
            distance
        });
        let side = self.distance(center).signum();
        // A wall of no thickness has a face on either side, so the piece's own normal may be wrong.
        if least > 1e-9 * center.abs().element_sum() {
            spot.normal = ((center - spot.point) * side).normalize_or(spot.normal);
        }
        if side < 0.0 {
            spot.point = center;
        }
        spot
    }
}
