//! `World.cast`. `castHit` in js/runtime/cast.js reads what it writes.

use super::{Outcome, buffers::Input, outcome, world::RawWorld};
use crate::{CastHit, CastTarget, Ray, Vec2};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl RawWorld {
    /// The filter carries the ray's length. The result is empty for a miss.
    pub fn cast(
        &mut self,
        x: f32,
        y: f32,
        direction_x: f32,
        direction_y: f32,
        radius: f32,
        filter: &Input,
    ) -> Outcome {
        let filter = filter.filter();
        let ray = Ray {
            origin: Vec2::new(x, y),
            direction: Vec2::new(direction_x, direction_y),
            max_distance: filter.max_distance,
        };
        match self.0.cast(ray, radius, filter) {
            Ok(hit) => (self.1).collect(hit.iter().len(), hit.map(words).into_iter()),
            Err(error) => outcome(Err(error)),
        }
    }
}

fn words(hit: CastHit) -> [[u32; 2]; 4] {
    let target = match hit.target {
        CastTarget::Body(body) => [0, body.0],
        CastTarget::Collider(collider) => [1, collider.0],
    };
    // Adding 0 turns -0 into 0.
    let [point, normal] = [hit.point, hit.normal].map(|it| bytemuck::cast(it + 0.0));
    [target, bytemuck::cast(hit.distance), point, normal]
}
