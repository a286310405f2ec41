//! Drops that spawn at a rate, fall, and bounce off a big circle that follows the pointer.

use super::{
    crowds::GAS,
    options::USUAL_SIZE,
    set::{Recipe, Set, WIDE, add, grain, view_filled},
};
use crate::{Aabb, Body, ColliderOptions, Result, Shape, Vec2, World};

pub(super) const RAIN: Recipe = Recipe {
    options: &[
        "bodies",
        "seed",
        "size",
        "spread",
        "density",
        "speed",
        "rate",
        "pointerRadius",
    ],
    view: |options| view_filled(options, 0.05, WIDE),
    has_walls: false,
    // A drop doubles its speed on the way down.
    gravity: |set| 1.5 * start_speed(set) * start_speed(set) / set.height(),
    substeps: 4,
    furnish: |set, world| {
        let options = ColliderOptions {
            friction: 0.0,
            restitution: 0.7,
            ..ColliderOptions::default()
        };
        set.add_prop(world, circle(set), &options)
    },
    // It is already raining when the scene opens.
    body: |set, _| {
        let fallen = set.random.f32();
        drop_at(set, fallen)
    },
    direct: spawn_and_recycle,
    ..GAS
};

/// A taller world has faster rain, up to a speed at which boxes are still not much larger than drops.
fn start_speed(set: &Set) -> f32 {
    (0.22 * set.height()).min(30.0 * USUAL_SIZE) * set.options.speed
}

fn circle(set: &Set) -> Shape {
    Shape::Circle {
        center: Vec2::ZERO,
        radius: set.options.pointer_radius * set.height(),
    }
}

/// A drop that has spent the share `fallen` of its time in the view.
fn drop_at(set: &mut Set, fallen: f32) -> Body {
    let (speed, radius) = (start_speed(set), set.radius());
    let y = set.view.max.y + radius - set.height() * fallen * (2.0 + fallen) / 3.0;
    let mut body = grain(Vec2::new(set.point(0.0).x, y), radius, 0.0, 0.5);
    body.options.velocity = Vec2::new(0.02 * set.signed(), -1.0 - fallen) * speed;
    body
}

fn spawn_and_recycle(set: &mut Set, world: &mut World, seconds: f32) -> Result<()> {
    if let Some((prop, _)) = set.main_prop(world)
        && seconds == 0.0
    {
        world.set_collider_shape(prop, circle(set))?;
    }
    let Aabb { min, max } = set.view.padded(2.0 * set.options.size);
    set.pick_outside(world, Aabb::new(min, max + set.at(0.0, 1.0)))?;
    // The timer counts the drops that are due.
    set.timer += set.options.rate * set.options.bodies as f32 * seconds;
    let mut due = set.timer as u32;
    set.timer -= due as f32;
    // Drops of one tick are spread over the way that they fall in it, or they would come in rows.
    let tick = 1.5 * seconds * start_speed(set) / set.height();
    let fresh = |set: &mut Set| {
        let fallen = -tick * set.random.f32();
        drop_at(set, fallen.max(-0.5))
    };
    while let Some(fallen) = set.picked.pop() {
        if due == 0 || world.len() > set.options.bodies as usize {
            world.remove_body(fallen)?;
        } else {
            world.set_body(fallen, &fresh(set))?;
            due -= 1;
        }
    }
    for _ in 0..due.min(set.options.bodies.saturating_sub(world.len() as u32)) {
        add(world, &fresh(set))?;
    }
    Ok(())
}
