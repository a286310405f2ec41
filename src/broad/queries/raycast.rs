//! The first thing along a ray: in each part of the extent, search the box around one piece of the
//! ray after another.

use super::Searcher;
use super::extent::Part;
use super::item::Cast;
use crate::geometry::lesser;
use crate::{Aabb, Ray, Result};
use glam::DVec2;

/// Further than any ray can go before it meets an `f32` edge, however shallow its angle.
const FARTHEST: f64 = 1e130;
/// A piece that meets fewer boxes than this is followed by one twice as long.
const FEW_BOXES: usize = 4;

/// The first thing that a ray meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct RayHit {
    /// Its index, or its handle where things have handles.
    pub index: u32,
    /// How far from the origin the ray meets it: 0 from inside.
    pub distance: f64,
}

impl Searcher<'_, '_> {
    /// The first thing that a circle meets as its centre moves along a ray, ties to the lower id.
    /// It passes through the ids for which `stops` is false.
    pub(super) fn cast(
        &mut self,
        ray: Ray,
        radius: f32,
        stops: &dyn Fn(u32) -> bool,
    ) -> Result<Option<RayHit>> {
        ray.validate()?;
        let cast = Cast {
            ray,
            origin: ray.origin.as_dvec2(),
            direction: ray.unit_direction(),
            radius: radius.into(),
            rounding: self.rounding,
        };
        // How far from the ray the box of a hit can be, by rounding or by the radius.
        let error = self.rounding + 1e-14;
        let at_origin = 6.5 * error * (cast.origin.abs().max_element() + cast.radius)
            + (cast.radius + 4.0 * self.disc_margin());
        let margin_at = |distance: f64| at_origin + 4.5 * error * distance;
        let span_in = |bounds: &Aabb| {
            let farthest = (bounds.min.abs().max(bounds.max.abs()).as_dvec2()).element_sum();
            let margin = margin_at(lesser(farthest, FARTHEST) + cast.origin.abs().element_sum());
            ray.span_in(bounds, [DVec2::splat(margin); 2])
        };

        let (mut best, mut limit) = (None::<RayHit>, FARTHEST);
        let (first_length, even_length) = (4.0 * self.spacing(), 4.0 * self.extent.spacing);
        let (mut pieces, mut first_met) = (0.0, 0);
        for (Part { bounds, .. }, (mut start, leave)) in self.extent.nearest_first(span_in) {
            if start > limit {
                break;
            }
            let mut length = first_length.max(2.0 * margin_at(start));
            loop {
                let end = lesser(lesser(leave, limit), start + length);
                let [from, to] = [start, end].map(|it| cast.origin + cast.direction * it);
                let margin = margin_at(end);
                let region = Aabb::enclosing(from.min(to) - margin, from.max(to) + margin);
                let met = self.gather(&bounds.clamp(&region))?;
                let is_near = cast.near_line(from, end - start);
                (self.sets).retain(&mut self.scratch.candidates, is_near);
                for &candidate in &self.scratch.candidates {
                    let (item, index) = (self.sets.item(candidate), candidate.id);
                    if let Some(distance) = cast.distance_to(&item)
                        && best.is_none_or(|best| (distance, index) < (best.distance, best.index))
                        && stops(index)
                    {
                        (best, limit) = (Some(RayHit { index, distance }), distance);
                    }
                }
                if pieces == 0.0 {
                    first_met = met;
                    if length == first_length {
                        self.learn_spacing(met, 8.0);
                    }
                }
                pieces += 1.0;
                if end >= leave || end >= limit {
                    break;
                }
                start = end;
                // A slanted piece costs the square of its length, so pieces stay short among boxes.
                // They still grow, ever faster, so that the walk ends at any scale.
                // Among large boxes that overlap, a shorter piece meets no fewer.
                let is_too_short = length < even_length && met <= 2 * first_met;
                length *= if met < FEW_BOXES || is_too_short {
                    2.0
                } else {
                    1.0 + pieces / 4096.0
                };
            }
        }
        Ok(best)
    }
}
