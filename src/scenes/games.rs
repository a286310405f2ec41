//! Two scenes from games, in which most pairs never need to be looked at.

use super::{
    crowds::{GAS, molecule},
    set::{Recipe, Set, WIDE, elastic, lattice, launch, view_to_scale},
};
use crate::{Body, ColliderOptions, Group, Result, Shape, Vec2, World, physics::rotation};
use fastrand::Rng;
use std::f32::consts::TAU;

/// One body in this many moves.
const MOVER_EVERY: u32 = 25;
/// Pinned bodies in each piece of wall.
const WALL: u32 = 8;

pub(super) const LEVEL: Recipe = Recipe {
    options: &["bodies", "seed", "size", "speed"],
    view: |options| view_to_scale(options, 0.075, WIDE, 12.0),
    is_live: false,
    body: |set, index| match index % MOVER_EVERY {
        0 => molecule(set),
        _ => brick(set, index - index / MOVER_EVERY - 1),
    },
    ..GAS
};

fn brick(set: &Set, number: u32) -> Body {
    let (piece, size) = (number / WALL, set.options.size);
    let bricks = set.options.bodies - set.options.bodies.div_ceil(MOVER_EVERY);
    let center = lattice(set.view, f32::INFINITY, bricks.div_ceil(WALL), piece);
    let mut random = Rng::with_seed(u64::from(set.options.seed) << 32 | u64::from(piece));
    let along = if random.bool() { Vec2::X } else { Vec2::Y };
    let offset = (number % WALL) as f32 - 0.5 * (WALL - 1) as f32;
    let mut body = elastic(center + along * (offset * size), 0.5 * size, Vec2::ZERO);
    body.options.pinned = true;
    body
}

const ENEMY: Group = Group::new(0b01, 0b11);
const BULLET: Group = Group::new(0b10, 0b01);
/// One body in this many is an enemy.
const ENEMY_EVERY: u32 = 80;
/// Where the turrets are, in heights of the view.
const TURRETS: [[f32; 2]; 3] = [[-0.45, 0.15], [0.0, -0.2], [0.45, 0.15]];
/// The spirals of each turret.
const ARMS: u32 = 5;

pub(super) const BULLET_HELL: Recipe = Recipe {
    options: &["bodies", "seed", "size", "speed"],
    bodies: 4000,
    view: |options| view_to_scale(options, 0.12, WIDE, 16.0),
    has_walls: false,
    is_live: false,
    furnish: fence_enemies_in,
    body: |set, index| {
        let size = set.options.size;
        if index % ENEMY_EVERY == 0 {
            let mut enemy = elastic(set.point(2.0 * size), 2.0 * size, set.velocity(5.0));
            enemy.options.group = ENEMY;
            enemy.options.mass = Some(2000.0 * size * size);
            return enemy;
        }
        let flown = set.random.f32() * 0.7 * set.height();
        let (position, velocity) = shot(set, flown);
        let mut bullet = elastic(position, 0.35 * size, velocity);
        bullet.options.group = BULLET;
        bullet
    },
    direct: |set, world, seconds| {
        set.timer += seconds * bullet_speed(set);
        set.pick_outside(world, set.view)?;
        while let Some(bullet) = set.picked.pop() {
            let flown = set.random.f32() * seconds * bullet_speed(set);
            let (position, velocity) = shot(set, flown);
            launch(world, bullet, position, velocity)?;
        }
        Ok(())
    },
    ..GAS
};

/// Four planes that only enemies meet. Walls would stop the bullets too.
fn fence_enemies_in(set: &mut Set, world: &mut World) -> Result<()> {
    let options = ColliderOptions {
        group: Group::new(ENEMY.category, ENEMY.category),
        ..ColliderOptions::default()
    };
    for normal in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let point = -normal * set.view.max;
        set.add_prop(world, Shape::HalfPlane { point, normal }, &options)?;
    }
    Ok(())
}

fn bullet_speed(set: &Set) -> f32 {
    18.0 * set.options.size * set.options.speed
}

/// The position and velocity of a bullet that has `flown` that far. The timer is how far the first
/// bullet has flown, and the turrets turn with it.
fn shot(set: &mut Set, flown: f32) -> (Vec2, Vec2) {
    let turret = set.random.u32(..TURRETS.len() as u32) as usize;
    let arm = set.random.u32(..ARMS) as f32 * (TAU / ARMS as f32);
    let turn =
        if turret.is_multiple_of(2) { 5.0 } else { -5.0 } * (set.timer - flown) / set.height();
    let direction = rotation(arm + turn + 0.04 * set.signed());
    let [x, y] = TURRETS[turret];
    (
        set.at(x, y) + direction * flown,
        direction * bullet_speed(set),
    )
}
