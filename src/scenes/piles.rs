//! Bodies that fall into a box and come to rest.

use super::{
    SceneOptions,
    crowds::GAS,
    set::{GRAVITY, Recipe, Set, WIDE, grain, view_filled},
};
use crate::{Aabb, Vec2};

pub(super) const PILE: Recipe = Recipe {
    options: &["bodies", "seed", "size", "spread", "density"],
    view: |options| view_filled(options, 0.4, WIDE),
    gravity: Set::weight,
    substeps: 6,
    body: |set, index| set.heaped(set.view, index, 0.1, 0.0),
    ..GAS
};

/// The distance between the centres of neighbours at the start.
const PITCH: f32 = 1.05;

/// How many discs a row of the reference pile has: 190 when there are 10,000.
fn columns(options: &SceneOptions) -> u32 {
    ((1.9 * (options.bodies as f32).sqrt() + 0.5) as u32).max(2)
}

pub(super) const REFERENCE: Recipe = Recipe {
    options: &["bodies"],
    bodies: 10_000,
    view: |options| {
        let width = (columns(options) as f32 * 205.0 / 190.0).max(4.0);
        Aabb::new(Vec2::ZERO, Vec2::new(width, width / WIDE))
    },
    gravity: |_| GRAVITY,
    is_live: false,
    body: |set, index| {
        let columns = columns(&set.options);
        let (column, row) = (index % columns, index / columns);
        let margin = 0.5 * (set.view.max.x - PITCH * (columns as f32 - 0.5));
        let across = column as f32 + 0.5 * (row % 2) as f32;
        let position = Vec2::new(margin, 0.55) + Vec2::new(across, row as f32) * PITCH;
        grain(position, 0.5, 0.0, 0.0)
    },
    ..PILE
};
