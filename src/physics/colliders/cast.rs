//! The first wall or solid collider along a ray.

use super::{Collider, Colliders};
use crate::{
    Aabb, CastHit, CastTarget, Filter, Result,
    physics::{BodyHandle, box_tree::Sweep},
};

impl Colliders {
    /// The first within reach whose category the filter keeps, ties to the lower handle.
    pub fn cast(
        &mut self,
        sweep: &Sweep,
        max_distance: f64,
        filter: &Filter<BodyHandle>,
    ) -> Result<Option<CastHit>> {
        if !self.is_indexed {
            self.update_indexes(0.0)?;
        }
        let (mut first, mut limit) = (None::<(u32, CastHit)>, max_distance);
        let mut test = |collider: &Collider| {
            let handle = collider.handle.0;
            if filter.keeps(collider.options.group.category)
                && let Some(hit) = collider.cast(sweep, limit)
                && first.is_none_or(|(other, _)| hit.distance < limit || handle < other)
            {
                (first, limit) = (Some((handle, hit)), hit.distance);
            }
            limit
        };
        let mut reach = max_distance;
        if self.bounds != Aabb::EVERYTHING {
            self.walls.iter().for_each(|wall| reach = test(wall));
        }
        (self.index).along(&self.list.items[..self.solids], sweep, reach, &mut test);
        Ok(first.map(|(_, hit)| hit))
    }
}

impl Collider {
    fn cast(&self, &(from, direction, radius): &Sweep, limit: f64) -> Option<CastHit> {
        let (pose, boundary) = (&self.rest, &self.boundary);
        let from = pose.local(from);
        let (distance, spot) = if boundary.distance(from) <= radius {
            (0.0, boundary.touch(from))
        } else {
            boundary.cast(from, pose.turn_back(direction), radius, limit)?
        };
        Some(CastHit {
            target: CastTarget::Collider(self.handle),
            distance,
            point: pose.world(spot.point).as_vec2(),
            normal: pose.turn(spot.normal).as_vec2(),
        })
    }
}
