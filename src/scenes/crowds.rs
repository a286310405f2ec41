//! Weightless crowds, each spread out in a way that suits one broad phase and troubles another.

use super::set::{Recipe, Set, WIDE, elastic, grain, view_filled};
use crate::{Aabb, Body, Result, Vec2, World};
use fastrand::Rng;

/// Diameters a second.
const SPEED: f32 = 8.0;

pub(super) const GAS: Recipe = Recipe {
    options: &["bodies", "seed", "size", "spread", "density", "speed"],
    bodies: 1000,
    max_bodies: 1_000_000,
    view: |options| view_filled(options, 0.1, WIDE),
    has_walls: true,
    gravity: |_| 0.0,
    // Bounces are resolved at their time of impact, and nothing here bears a load.
    substeps: 2,
    is_live: true,
    furnish: |_, _| Ok(()),
    body: |set, _| {
        let radius = set.radius();
        elastic(set.point(radius), radius, set.velocity(SPEED))
    },
    direct: |_, _, _| Ok(()),
};

pub(super) const MIXED_SIZES: Recipe = Recipe {
    options: &["bodies", "seed", "size", "density", "speed"],
    body: |set, _| {
        // A power law: twice the radius is four times as rare.
        let least = 0.2 * set.options.size;
        let radius = (least / set.random.f32().sqrt()).min(0.12 * set.height());
        let velocity = set.velocity(SPEED) * (least / radius).sqrt();
        elastic(set.point(radius), radius, velocity)
    },
    ..GAS
};

pub(super) const LINE: Recipe = Recipe {
    options: &["bodies", "seed", "size", "spread", "speed"],
    bodies: 200,
    // Any longer, and an `f32` could no longer tell where in its own diameter a body is.
    max_bodies: 50_000,
    view: |options| {
        let length = (0.8 * options.bodies as f32).max(8.0);
        Aabb::around(Vec2::ZERO, Vec2::new(length, 4.0) * 0.5 * options.size)
    },
    ..GAS
};

/// Seconds after which the crowd is put back on its spot.
const PARTING: f32 = 10.0;

pub(super) const ONE_SPOT: Recipe = Recipe {
    options: &["bodies", "seed", "size", "spread"],
    bodies: 400,
    // Over a million pairs, all of which overlap.
    max_bodies: 1500,
    view: |options| view_filled(options, 0.25, WIDE),
    substeps: 4,
    is_live: false,
    body: |set, _| grain(Vec2::ZERO, set.radius(), 0.0, 0.0),
    direct: |set, world, seconds| {
        set.timer += seconds;
        if set.timer < PARTING {
            Ok(())
        } else {
            set.start_over(world)
        }
    },
    ..GAS
};

/// The swarms stand one in each cell of a grid of this many columns and rows.
const SWARM_GRID: [u32; 2] = [4, 2];
const SWARMS: usize = (SWARM_GRID[0] * SWARM_GRID[1]) as usize;
/// A swarm's radius, as a share of the view's height.
const SWARM_RADIUS: f32 = 0.04;

pub(super) const CLUSTERS: Recipe = Recipe {
    options: &["bodies", "seed", "spread", "speed"],
    view: |options| view_filled(options, 0.007, WIDE),
    body: |set, index| {
        let reach = SWARM_RADIUS * set.height() * set.random.f32().sqrt();
        let position = swarm_center(set, index % SWARMS as u32) + set.direction() * reach;
        elastic(position, set.radius(), set.velocity(SPEED))
    },
    direct: |set, world, _| herd(set, world),
    ..GAS
};

fn swarm_center(set: &Set, swarm: u32) -> Vec2 {
    let mut random = Rng::with_seed(u64::from(set.options.seed) << 8 | u64::from(swarm));
    let [columns, rows] = SWARM_GRID;
    let cell = Vec2::new((swarm % columns) as f32, (swarm / columns) as f32);
    let within = Vec2::new(random.f32(), random.f32()) * 0.6 + 0.2;
    set.view.min + (cell + within) * set.view.size() / Vec2::new(columns as f32, rows as f32)
}

/// Turns back the bodies that are leaving their swarm.
fn herd(set: &Set, world: &mut World) -> Result<()> {
    let centers: [Vec2; SWARMS] = std::array::from_fn(|swarm| swarm_center(set, swarm as u32));
    let (radius, [columns, rows]) = (SWARM_RADIUS * set.height(), SWARM_GRID);
    let grid = glam::UVec2::new(columns, rows);
    let cells_per_unit = grid.as_vec2() / set.view.size();
    for slot in 0..world.len() {
        let slots = world.slots();
        let (position, velocity) = (slots.positions[slot], slots.velocities[slot]);
        let cell = ((position - set.view.min) * cells_per_unit)
            .as_uvec2()
            .min(grid - 1);
        let out = position - centers[(cell.y * columns + cell.x) as usize];
        if out.length_squared() > radius * radius && out.dot(velocity) > 0.0 {
            world.set_velocity(slots.handles[slot], velocity.reflect(out / out.length()))?;
        }
    }
    Ok(())
}

/// A body of the plain gas.
pub(super) fn molecule(set: &mut Set) -> Body {
    (GAS.body)(set, 0)
}
