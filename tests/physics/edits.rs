//! A seeded player who makes every kind of edit to a world, and writes down all that can be seen.

use crate::support::*;
use fastrand::Rng;
use nearmiss::{
    Anchor, BodyHandle, BodyOptions, Circle, ColliderOptions, ConstraintOptions, Force,
    ForceHandle, Group, Result, SceneOptions, Shape, Vec2, World, WorldOptions,
};
use std::hash::{DefaultHasher, Hash, Hasher};

/// All that it keeps outside the world, so a copy replays the same frames.
#[derive(Clone)]
pub struct Player {
    random: Rng,
    forces: Vec<ForceHandle>,
    /// The share of frames that have edits. The solver keeps the most through those that have none.
    busy: f32,
    /// The size of the bodies.
    unit: f32,
}

/// What one frame showed, by name.
pub type Frame = [(&'static str, u64); 10];

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// All that a world shows between ticks. The first item stands for what the `calls` returned.
pub fn observe(world: &mut World, calls: &str) -> Frame {
    let events = digest(format!("{:?}", world.contacts().unwrap()));
    let phase = nearmiss::ContactPhase::Touching;
    let details = digest(format!("{:?}", world.contact_details(phase)));
    let collider_details = digest(format!("{:?}", world.collider_contact_details(phase)));
    let collider_events = digest(format!("{:?}", world.collider_contacts().unwrap()));
    let handles = (
        world.handles().collect::<Vec<_>>(),
        world.colliders().collect::<Vec<_>>(),
        world.constraints().collect::<Vec<_>>(),
    );
    let (stats, probe) = (world.stats(), world.positions().next().unwrap_or_default());
    let distance = |it| world.collider_distance(it, probe).unwrap().to_bits();
    let distances: Vec<_> = world.colliders().map(distance).collect();
    let scene = format!("{:?} {:?}", world.scene(), world.observers());
    [
        ("results of calls", digest(calls)),
        ("hash", digest(world.hash())),
        ("handles", digest(handles)),
        ("contacts", events),
        ("collider contacts", collider_events),
        ("contact details", details),
        ("collider contact details", collider_details),
        ("broken constraints", digest(world.broken_constraints())),
        ("distances", digest(distances)),
        (
            "counters and scene",
            digest((world.time().to_bits(), stats.ticks, stats.contacts, scene)),
        ),
    ]
}

impl Player {
    pub fn new(seed: u64, busy: f32, world: &World) -> Self {
        Self {
            random: Rng::with_seed(seed),
            forces: Vec::new(),
            busy,
            unit: 2.0 * world.radii().next().unwrap_or(0.5),
        }
    }

    /// Runs a tick, and then perhaps makes some edits, which the next tick has yet to see.
    pub fn frame(&mut self, world: &mut World) -> Frame {
        let uneven = self.random.f32() < 0.2 * self.busy;
        let seconds = TICK * if uneven { 3.0 * self.random.f32() } else { 1.0 };
        let mut calls = format!("{:?}", world.step(seconds));
        if self.random.f32() < self.busy {
            for _ in 0..self.random.u32(1..6) {
                calls += &format!("{:?}", self.edit(world));
            }
        }
        observe(world, &calls)
    }

    fn pick<T: Default>(&mut self, items: impl ExactSizeIterator<Item = T>) -> T {
        let place = self.random.u32(..items.len().max(1) as u32);
        { items }.nth(place as usize).unwrap_or_default()
    }

    fn offset(&mut self, reach: f32) -> Vec2 {
        random_point(&mut self.random, reach * self.unit)
    }

    fn body_options(&mut self) -> BodyOptions {
        let mut options = material(
            self.random.f32(),
            [0.0, 0.0, 0.6][self.random.u32(..3) as usize],
        );
        options.velocity = self.offset(20.0);
        options.mass = self
            .random
            .bool()
            .then(|| self.unit * self.unit * (0.2 + self.random.f32()));
        options.pinned = self.random.u32(..6) == 0;
        options.sensor = self.random.u32(..6) == 0;
        if self.random.u32(..4) == 0 {
            options.group = Group::new(self.random.u32(1..4), self.random.u32(1..4));
        }
        options
    }

    pub fn shape(&mut self, center: Vec2, size: f32) -> Shape {
        let radius = size * self.unit * (0.3 + self.random.f32());
        let mut two = || {
            [(); 2]
                .map(|()| {
                    let center = center + self.offset(0.5 * size);
                    self.shape(center, 0.9 * size)
                })
                .into()
        };
        // The radius's digits choose, so that `two` can hold the generator.
        match digest(radius.to_bits()) % 12 {
            0 => union(two()),
            1 => subtraction(two()),
            2 => Shape::Intersection {
                shapes: two(),
                smooth: 0.0,
            },
            3 => Shape::Union {
                shapes: vec![disc(center, radius), disc(center + radius, 0.6 * radius)],
                smooth: 0.4 * radius,
            },
            4 => inverse(inverse(disc(center, radius))),
            5 => Shape::Polygon {
                points: [xy(-1.0, -1.0), xy(1.0, -0.5), xy(0.0, 0.0), xy(-0.3, 1.0)]
                    .map(|it| center + it * radius)
                    .into(),
            },
            6 | 7 => Shape::Capsule {
                from: center,
                to: center + self.offset(size),
                radius: 0.4 * radius,
            },
            8 | 9 => Shape::Box {
                center,
                half_size: xy(radius, 0.5 * radius),
                angle: self.random.f32(),
                rounding: if self.random.bool() {
                    0.2 * radius
                } else {
                    0.0
                },
            },
            _ => disc(center, radius),
        }
    }

    fn force(&mut self, center: Vec2) -> Force {
        let rate = self.random.f32();
        match self.random.u32(..3) {
            0 => Force::Drag { rate },
            1 => Force::Wind {
                velocity: self.offset(5.0),
                rate,
            },
            _ => Force::Attractor {
                center,
                strength: 30.0 * self.unit * rate,
                radius: 9.0 * self.unit,
            },
        }
    }

    /// Returns a number that the call gave, if any. Calls on things that are gone are refused.
    pub fn edit(&mut self, world: &mut World) -> Result<u32> {
        let (body, unit) = (self.pick(world.handles()), self.unit);
        let (collider, constraint) = (self.pick(world.colliders()), self.pick(world.constraints()));
        let force = self.pick(self.forces.clone().into_iter());
        let near = world.body(body).map_or(Vec2::ZERO, |it| it.position) + self.offset(2.0);
        match self.random.u32(..30) {
            0 | 1 => {
                return Ok(world
                    .add_body(Circle::new(near, 0.5 * unit), &self.body_options())?
                    .0);
            }
            2 => {
                // On one spot, bodies part by their handles.
                let discs = [Circle::new(near, 0.4 * unit); 4];
                return Ok(world.add_bodies(&discs, &self.body_options())?[3].0);
            }
            3 => world.remove_body(body)?,
            4 => world.remove_body(world.constraint(constraint)?.body)?,
            5 => {
                let hits = world.query_circle(Circle::new(near, unit))?.to_vec();
                world.remove_bodies(&hits)?;
            }
            6 => {
                let mut state = world.body(body)?;
                (state.radius, state.options) =
                    (unit * (0.3 + 0.4 * self.random.f32()), self.body_options());
                world.set_body(body, &state)?;
            }
            7 => world.set_position(body, near)?,
            8 => world.set_velocity(body, self.offset(200.0))?,
            9 => world.apply_impulse(body, self.offset(30.0 * unit * unit))?,
            10 | 11 => {
                let mut options = ColliderOptions {
                    position: near,
                    ..ColliderOptions::default()
                };
                options.sensor = self.random.u32(..4) == 0;
                if self.random.u32(..3) == 0 {
                    (options.velocity, options.spin) = (self.offset(2.0), self.random.f32());
                }
                return Ok(world.add_collider(self.shape(Vec2::ZERO, 3.0), &options)?.0);
            }
            12 => world.remove_collider(collider)?,
            13 => {
                let mut options = *world.collider(collider)?.1;
                (options.friction, options.restitution) = (self.random.f32(), self.random.f32());
                options.sensor = self.random.u32(..4) == 0;
                options.position += self.offset(0.5);
                world.set_collider(collider, &options)?;
            }
            14 => world.set_collider_shape(collider, self.shape(Vec2::ZERO, 2.0))?,
            15 => {
                let options = *world.collider(collider)?.1;
                world.move_collider(
                    collider,
                    options.position + self.offset(0.5),
                    options.angle + 0.1,
                )?;
            }
            16..=18 => {
                let center = world.collider(collider)?.1.position + self.offset(3.0);
                return Ok(world
                    .carve_collider(collider, self.shape(center, 1.0))?
                    .into());
            }
            19..=22 => {
                // Often on a body that has some already, since their order is part of the state.
                let held = world.constraint(constraint).map_or(body, |it| it.body);
                let body = if self.random.bool() { held } else { body };
                let center = world.body(body)?.position;
                let others: Vec<BodyHandle> = world.nearest(center, 6)?.to_vec();
                let anchor = match self.random.u32(..3) {
                    0 => Anchor::Point(center + self.offset(2.0)),
                    _ => Anchor::Body(self.pick(others.into_iter())),
                };
                let options = ConstraintOptions {
                    length: None,
                    stiffness: self
                        .random
                        .bool()
                        .then(|| unit * unit * 10_f32.powi(self.random.i32(1..7))),
                    damping: self.random.f32(),
                    break_force: self
                        .random
                        .bool()
                        .then(|| 200.0 * unit.powi(3) * self.random.f32()),
                };
                return Ok(world.add_constraint(body, anchor, &options)?.0);
            }
            23 => world.remove_constraint(constraint)?,
            24 => {
                let from = world.body(world.constraint(constraint)?.body)?.position;
                world.move_pin(constraint, from + self.offset(1.0))?;
            }
            25 => {
                let added = world.add_force(self.force(near))?;
                self.forces.push(added);
                return Ok(added.0);
            }
            26 => world.set_force(force, self.force(near))?,
            27 => world.remove_force(force)?,
            28 => world.set_options(WorldOptions {
                gravity: world.options().gravity + self.offset(1.0),
                substeps: self.random.u32(2..7),
                contact_iterations: self.random.u32(1..3),
                ..world.options().clone()
            })?,
            _ => {
                let old = world.scene().map_or(SceneOptions::default(), |it| *it.1);
                world.set_scene_options(&SceneOptions {
                    bodies: old.bodies + self.random.u32(..3) - 1,
                    seed: old.seed + u32::from(self.random.u32(..4) == 0),
                    ..old
                })?;
            }
        }
        Ok(0)
    }
}
