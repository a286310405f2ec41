//! Bodies that are held together: by rigid joints in a bridge, and by springs in soft shapes.

use super::{
    machines::MACHINE,
    set::{Recipe, Set, WIDE, add, grain, lattice, launch, view_to_scale},
};
use crate::{
    Aabb, Anchor, ConstraintOptions, Force, Group, Result, Vec2, World, physics::rotation,
};

/// Planks overlap, so they must not collide with each other.
const PLANK: Group = Group::new(0b10, 0b01);
const MAX_PLANKS: u32 = 60;

pub(super) const BRIDGE: Recipe = Recipe {
    bodies: 1000,
    max_bodies: 10_000,
    view: |options| view_to_scale(options, 0.07, WIDE, 12.0),
    has_walls: false,
    is_live: false,
    furnish: build_bridge,
    // The grains start in a tall, thin cloud, and so arrive over several seconds.
    body: |set, _| {
        let position = above_bridge(set) + set.at(0.0, 1.5) * set.random.f32();
        grain(position, set.radius(), 0.1, 0.0)
    },
    direct: |set, world, _| {
        let below = set.view.min.y - set.options.size;
        set.pick_outside(world, Aabb::new(Vec2::new(f32::MIN, below), Vec2::MAX))?;
        while let Some(body) = set.picked.pop() {
            if world.body(body)?.options.group != PLANK {
                let position = above_bridge(set) + set.at(0.0, 0.5) * set.random.f32();
                launch(world, body, position, Vec2::ZERO)?;
            }
        }
        Ok(())
    },
    ..MACHINE
};

fn above_bridge(set: &mut Set) -> Vec2 {
    let across = 0.4 * set.signed();
    set.at(across, 0.4)
}

fn build_bridge(set: &mut Set, world: &mut World) -> Result<()> {
    // Air keeps the grains from arriving as hail, and the bridge from swinging for ever.
    world.add_force(Force::Drag { rate: 0.5 })?;
    let planks = (set.options.bodies * 2 / 3).min(MAX_PLANKS);
    let gaps = planks.max(2) as f32 - 1.0;
    let radius = (0.55 * set.height() / gaps).min(0.04 * set.height());
    // Light links between heavy loads stretch, so the bridge weighs about as much as all grains.
    let mass = set.options.size * set.options.size * set.options.bodies as f32 / gaps;
    let mut last = None;
    for plank in 0..planks {
        let along = 2.0 * plank as f32 / gaps - 1.0;
        let position = set.at(0.45 * along, -0.1 - 0.07 * (1.0 - along * along));
        let mut body = grain(position, radius, 0.1, 0.0);
        body.options.group = PLANK;
        body.options.mass = Some(mass);
        body.options.pinned = plank == 0 || plank + 1 == planks;
        let handle = add(world, &body)?;
        if let Some(last) = last.replace(handle) {
            world.add_constraint(handle, Anchor::Body(last), &ConstraintOptions::default())?;
        }
    }
    Ok(())
}

/// Each shape, as the number of bodies in each of its rows: a hexagon, a triangle and a slab.
const OUTLINES: [&[u32]; 3] = [&[3, 4, 5, 4, 3], &[5, 4, 3, 2, 1], &[5, 6, 5]];
/// The bodies of the smallest outline.
const LEAST_SHAPE: u32 = 15;
/// Seconds between tosses.
const TOSS_EVERY: f32 = 7.0;

pub(super) const SOFT_SHAPES: Recipe = Recipe {
    options: &["bodies", "seed", "size"],
    bodies: 500,
    max_bodies: 5000,
    view: |options| view_to_scale(options, 0.16, WIDE, 12.0),
    is_live: false,
    furnish: build_shapes,
    // The few that are left over.
    body: |set, _| {
        grain(
            set.point(set.options.size),
            0.5 * set.options.size,
            0.3,
            0.0,
        )
    },
    direct: toss,
    ..MACHINE
};

fn build_shapes(set: &mut Set, world: &mut World) -> Result<()> {
    let (size, places) = (set.options.size, set.options.bodies / LEAST_SHAPE);
    let spring = ConstraintOptions {
        stiffness: Some(1200.0 * size * size),
        damping: 3.0 * size * size,
        ..ConstraintOptions::default()
    };
    for place in 0..places {
        let rows = OUTLINES[place as usize % OUTLINES.len()];
        if world.len() as u32 + rows.iter().sum::<u32>() > set.options.bodies {
            break;
        }
        let center = lattice(set.view, f32::INFINITY, places, place);
        let (turn, mut parts) = (set.direction() * (1.05 * size), Vec::new());
        for (row, &count) in rows.iter().enumerate() {
            for column in 0..count {
                let x = column as f32 - 0.5 * (count - 1) as f32;
                let local = Vec2::new(x, 0.866 * (row as f32 - 0.5 * (rows.len() - 1) as f32));
                let mut body = grain(center + turn.rotate(local), 0.5 * size, 0.3, 0.0);
                // Every category meets every other; they only tell the shapes apart.
                body.options.group.category = 2 << (place % 8);
                let handle = add(world, &body)?;
                // Springs to the neighbours' neighbours too, so that a shape cannot fold over.
                for &(other, at) in &parts {
                    if local.distance(at) < 1.8 {
                        world.add_constraint(handle, Anchor::Body(other), &spring)?;
                    }
                }
                parts.push((handle, local));
            }
        }
    }
    Ok(())
}

/// Throws everything up in a wave, as if the floor were a sheet that somebody shakes.
fn toss(set: &mut Set, world: &mut World, seconds: f32) -> Result<()> {
    set.timer += seconds;
    if set.timer < TOSS_EVERY {
        return Ok(());
    }
    set.timer = 0.0;
    let (speed, phase) = ((set.weight() * set.height()).sqrt(), 3.0 * set.signed());
    for slot in 0..world.len() {
        let slots = world.slots();
        let wave = rotation(phase + 6.0 * slots.positions[slot].x / set.height());
        let kick = Vec2::new(0.2 * wave.x, 0.7 + 0.3 * wave.y) * speed;
        world.set_velocity(slots.handles[slot], slots.velocities[slot] + kick)?;
    }
    Ok(())
}
