//! Sensors see all that passes through them, and change nothing.

use crate::support::*;
use fastrand::Rng;
use nearmiss::{
    Algorithm, Anchor, BodyHandle, BodyOptions, Circle, ColliderContact, ColliderHandle,
    ColliderOptions, ContactPhase, Force, Group, Scene, Shape, Vec2, World,
};
use std::collections::BTreeSet;

fn sensor_body(pinned: bool) -> BodyOptions {
    BodyOptions {
        sensor: true,
        pinned,
        ..BodyOptions::default()
    }
}

fn zone(world: &mut World, shape: Shape) -> ColliderHandle {
    let options = ColliderOptions {
        sensor: true,
        ..ColliderOptions::default()
    };
    world.add_collider(shape, &options).unwrap()
}

#[test]
fn sensors_change_no_bit_of_any_other_motion() {
    for (name, count) in [(Scene::Gas, 2200), (Scene::Pile, 200), (Scene::Drum, 200)] {
        let [plain, sensed] = [false, true].map(|has_sensors| {
            let mut world = scene(name, count);
            let (mut solids, places): (Vec<_>, _) = (world.handles().collect(), discs(&world));
            let (mut bodies, mut zones, mut pegs, mut seen) = (vec![], vec![], vec![], 0);
            let (mut random, mut sensing) = (Rng::with_seed(1), Rng::with_seed(2));
            for tick in 0..40 {
                let Circle { center, radius } = places[sensing.usize(..places.len())];
                if has_sensors {
                    let fast = random_point(&mut sensing, 600.0 * radius);
                    let options = moving(fast, sensor_body(sensing.bool()));
                    bodies.push(
                        world
                            .add_body(Circle::new(center, 3.0 * radius), &options)
                            .unwrap(),
                    );
                    zones.push(zone(&mut world, disc(center, 5.0 * radius)));
                    world.move_collider(zones[0], center, 1.0).unwrap();
                    world.set_position(bodies[0], center).unwrap();
                    if tick % 3 == 2 {
                        world.remove_body(bodies.remove(0)).unwrap();
                        world.remove_collider(zones.remove(0)).unwrap();
                    }
                }
                if tick % 8 == 7 {
                    let Circle { center, radius } = places[random.usize(..places.len())];
                    world
                        .remove_body(solids.remove(random.usize(..solids.len())))
                        .unwrap();
                    let options = BodyOptions {
                        pinned: random.bool(),
                        ..BodyOptions::default()
                    };
                    solids.push(
                        world
                            .add_body(Circle::new(center + 0.3 * radius, radius), &options)
                            .unwrap(),
                    );
                    pegs.extend(
                        [1.0, 2.0].map(|it| solid(&mut world, disc(center - it * radius, radius))),
                    );
                    world.remove_collider(pegs.remove(0)).unwrap();
                }
                run(&mut world, 1);
                let touching = world.collider_contacts().unwrap().touching;
                seen += touching
                    .iter()
                    .filter(|it| zones.contains(&it.collider))
                    .count();
            }
            assert_eq!(seen > 100, has_sensors);
            let state = |&body: &BodyHandle| [position(&world, body), velocity(&world, body)];
            solids.iter().map(state).collect::<Vec<_>>()
        });
        assert!(plain == sensed, "{name:?}");
    }
}

/// Holds one tick's events to the least gap of each pair during it, and to its gap at the end.
struct Oracle<T> {
    held: BTreeSet<T>,
    /// How many touched in mid-tick only.
    passes: usize,
}

impl<T: Copy + Ord + std::fmt::Debug> Oracle<T> {
    fn new() -> Self {
        Self {
            held: BTreeSet::new(),
            passes: 0,
        }
    }

    /// A gap within `margin` of 0 may count either way.
    fn check(&mut self, events: nearmiss::ContactEvents<T>, gaps: &[(T, f32, f32)], margin: f32) {
        let touching: BTreeSet<T> = events.touching.iter().copied().collect();
        assert!(touching.iter().eq(events.touching));
        assert!(touching.difference(&self.held).eq(events.began));
        self.held.extend(events.began);
        assert!(events.ended.iter().all(|it| self.held.remove(it)));
        self.passes += events
            .began
            .iter()
            .filter(|it| events.ended.contains(it))
            .count();
        assert!(
            touching
                .union(&self.held)
                .all(|it| gaps.iter().any(|gap| gap.0 == *it))
        );
        for (pair, least, last) in gaps {
            assert!(
                least.abs() < margin || touching.contains(pair) == (*least < 0.0),
                "{pair:?} {least}"
            );
            assert!(
                last.abs() < 1e-3 || self.held.contains(pair) == (*last < 0.0),
                "{pair:?} {last}"
            );
        }
    }
}

/// Solid ones do not collide with each other, so all fly straight.
fn add_flyer(world: &mut World, random: &mut Rng, sensor: bool) -> BodyHandle {
    let options = BodyOptions {
        sensor,
        pinned: random.u32(..5) == 0,
        group: match sensor {
            true => Group::new(2 << random.u32(..2), random.u32(1..8) | 1),
            false => Group::new(1, 2 * random.u32(1..4)),
        },
        ..BodyOptions::default()
    };
    let disc = Circle::new(random_point(random, 10.0), 0.1 + random.f32());
    world.add_body(disc, &options).unwrap()
}

/// Replaces one body, and sends all towards new places, a third of them at once.
fn stir(world: &mut World, random: &mut Rng) {
    let gone = world.handles().nth(random.usize(..world.len())).unwrap();
    let sensor = world.body(gone).unwrap().options.sensor;
    world.remove_body(gone).unwrap();
    add_flyer(world, random, sensor);
    for body in world.handles().collect::<Vec<_>>() {
        let way = random_point(random, 10.0) - position(world, body);
        let rate = if random.u32(..3) == 0 {
            1.0 / TICK
        } else {
            1.0
        };
        world.set_velocity(body, way * rate).unwrap();
    }
}

#[test]
fn sensor_bodies_report_what_brute_force_finds_on_every_algorithm() {
    for (seed, &algorithm) in (0..).zip(Algorithm::ALL) {
        let (mut world, mut random, mut oracle) = (open(0.0), Rng::with_seed(seed), Oracle::new());
        let mut options = world.options().clone();
        options.broad_phase.algorithm = algorithm;
        world.set_options(options).unwrap();
        for place in 0..40 {
            add_flyer(&mut world, &mut random, place % 3 == 0);
        }
        for _ in 0..20 {
            stir(&mut world, &mut random);
            let bodies: Vec<_> = world
                .handles()
                .map(|it| (it, world.body(it).unwrap()))
                .collect();
            let mut gaps = vec![];
            for (a, b) in all_pairs(bodies.len()) {
                let [(first, a), (second, b)] = [bodies[a], bodies[b]];
                if (a.options.sensor || b.options.sensor)
                    && a.options.group.collides(b.options.group)
                {
                    let from = b.position - a.position;
                    let way = (b.options.velocity - a.options.velocity) * TICK;
                    let nearest =
                        (-from.dot(way) / way.length_squared().max(1e-20)).clamp(0.0, 1.0);
                    let gap = |share: f32| (from + way * share).length() - a.radius - b.radius;
                    gaps.push((
                        [first.min(second), first.max(second)],
                        gap(nearest),
                        gap(1.0),
                    ));
                }
            }
            run(&mut world, 1);
            oracle.check(world.contacts().unwrap(), &gaps, 1e-3);
        }
        assert!(oracle.passes > 50);
    }
}

#[test]
fn sensor_colliders_that_move_and_turn_report_what_marching_finds() {
    let shapes = [
        slab(Vec2::ZERO, xy(6.0, 0.0)),
        subtraction(vec![
            slab(Vec2::ZERO, xy(3.0, 2.0)),
            disc(xy(0.0, 1.0), 2.5),
        ]),
        inverse(disc(Vec2::ZERO, 12.0)),
        Shape::HalfPlane {
            point: xy(0.0, -9.0),
            normal: Vec2::Y,
        },
    ];
    let (mut world, mut random, mut oracle) = (open(0.0), Rng::with_seed(3), Oracle::new());
    let zones = shapes.clone().map(|shape| zone(&mut world, shape));
    let mut at_rest = open(0.0);
    let twins = shapes.map(|shape| solid(&mut at_rest, shape));
    for place in 0..10 {
        add_flyer(&mut world, &mut random, place % 3 == 0);
    }
    for _ in 0..25 {
        stir(&mut world, &mut random);
        let mut gaps = vec![];
        for (collider, twin) in zones.into_iter().zip(twins) {
            let was = *world.collider(collider).unwrap().1;
            let (mut way, mut turn) = (Vec2::ZERO, 0.0);
            if random.bool() {
                (way, turn) = (
                    random_point(&mut random, 4.0) - was.position,
                    5.0 * random.f32() - 2.5,
                );
                world
                    .move_collider(collider, was.position + way, was.angle + turn)
                    .unwrap();
            }
            for handle in world.handles() {
                let body = world.body(handle).unwrap();
                let gap = |share: f32| {
                    let center = body.position + body.options.velocity * (TICK * share);
                    let back = Vec2::from_angle(-was.angle - turn * share);
                    let local = back.rotate(center - was.position - way * share);
                    at_rest.collider_distance(twin, local).unwrap() - body.radius
                };
                let least = (0..=400)
                    .map(|it| gap(it as f32 / 400.0))
                    .fold(f32::MAX, f32::min);
                gaps.push((
                    ColliderContact {
                        body: handle,
                        collider,
                    },
                    least,
                    gap(1.0),
                ));
            }
        }
        run(&mut world, 1);
        oracle.check(world.collider_contacts().unwrap(), &gaps, 0.08);
    }
    assert!(oracle.passes > 50);
}

#[test]
fn a_body_that_bounces_through_a_sensor_and_back_within_a_substep_is_seen() {
    for step in 0..60 {
        let mut world = room(1000.0, 10.0, 0.0);
        let off_a_body = step % 2 == 0;
        if off_a_body {
            let pinned = BodyOptions {
                pinned: true,
                ..BodyOptions::default()
            };
            ball(&mut world, xy(895.5, 5.0), pinned);
        }
        let face = if off_a_body { 895.0 } else { 1000.0 };
        let line = zone(&mut world, slab(xy(face - 0.2, 5.0), xy(0.0, 5.0)));
        zone(&mut world, slab(xy(face + 0.2, 5.0), xy(0.0, 5.0)));
        // The pinned body's own contact with the second sensor begins here.
        run(&mut world, 1);
        let fast = moving(xy(6000.0, 0.0), material(0.0, 1.0));
        let body = ball(&mut world, xy(face - 5.0 - 1.5 * step as f32, 5.0), fast);
        run(&mut world, 1);
        assert!(velocity(&world, body).x < 0.0);
        let hits = world.collider_contact_details(ContactPhase::Began).unwrap();
        let sensed = hits
            .pairs
            .iter()
            .filter(|it| it.collider != ColliderHandle::BOUNDS);
        assert!(
            sensed.eq(&[ColliderContact {
                body,
                collider: line
            }]),
            "{step}"
        );
        assert_near(hits.points[0], xy(face - 0.2, 5.0), 1e-3);
        assert_eq!((hits.normals[0], hits.impulses[0]), (Vec2::NEG_X, 0.0));
    }
}

#[test]
fn a_sensor_between_the_two_legs_of_a_bounce_is_not_touched() {
    let mut world = room(200.0, 100.0, 0.0);
    ball(&mut world, xy(100.0, 30.0), sensor_body(true));
    let body = ball(
        &mut world,
        xy(70.0, 30.0),
        moving(xy(60.0, -59.0) / TICK, material(0.0, 1.0)),
    );
    run(&mut world, 1);
    assert_near(position(&world, body), xy(130.0, 30.0), 0.01);
    assert!(world.contacts().unwrap().touching.is_empty());
}

#[test]
fn a_sensor_body_flies_as_a_free_body_does_and_reports_the_shapes_and_walls_that_it_crosses() {
    let [mut free, mut world] = [open(10.0), room(10.0, 10.0, 10.0)];
    let collider = solid(&mut world, slab(xy(5.0, 4.0), xy(5.0, 0.1)));
    let twin = ball(
        &mut free,
        xy(5.0, 8.0),
        moving(Vec2::X, BodyOptions::default()),
    );
    let body = ball(
        &mut world,
        xy(5.0, 8.0),
        moving(Vec2::X, sensor_body(false)),
    );
    let mut began = vec![];
    for world in [&mut free, &mut world] {
        world.add_force(Force::Drag { rate: 0.3 }).unwrap();
        for _ in 0..120 {
            run(world, 1);
            began.extend_from_slice(world.collider_contacts().unwrap().began);
        }
    }
    assert_near(position(&world, body), position(&free, twin), 1e-3);
    assert_eq!(
        began,
        [collider, ColliderHandle::BOUNDS].map(|collider| ColliderContact { body, collider })
    );
}

#[test]
fn a_contact_goes_on_when_one_side_becomes_a_sensor_and_solid_again() {
    let mut world = open(0.0);
    let collider = solid(&mut world, slab(xy(0.0, -1.0), xy(5.0, 0.5)));
    let [body, _] = [0.0, 1.0].map(|x| ball(&mut world, xy(x, 0.0), BodyOptions::default()));
    run(&mut world, 1);
    let solid_hash = world.hash();
    for sensor in [true, false] {
        let mut state = world.body(body).unwrap();
        state.options.sensor = sensor;
        world.set_body(body, &state).unwrap();
        let options = ColliderOptions {
            sensor,
            ..ColliderOptions::default()
        };
        world.set_collider(collider, &options).unwrap();
        assert_eq!(
            (world.body(body).unwrap(), world.hash() != solid_hash),
            (state, sensor)
        );
        run(&mut world, 1);
        let events = world.contacts().unwrap();
        assert_eq!(
            [events.touching, events.began, events.ended].map(<[_]>::len),
            [1, 0, 0]
        );
        let events = world.collider_contacts().unwrap();
        assert_eq!(
            [events.touching, events.began, events.ended].map(<[_]>::len),
            [2, 0, 0]
        );
    }
}

#[test]
fn a_sensor_takes_no_constraint() {
    let mut world = open(0.0);
    let sensor = ball(&mut world, Vec2::ZERO, sensor_body(false));
    let body = ball(&mut world, Vec2::X, BodyOptions::default());
    for (from, to) in [(sensor, body), (body, sensor)] {
        assert_refused(
            world.add_constraint(from, Anchor::Body(to), &Default::default()),
            "is a sensor",
        );
    }
    world
        .add_constraint(body, Anchor::Point(Vec2::Y), &Default::default())
        .unwrap();
    let mut state = world.body(body).unwrap();
    state.options.sensor = true;
    assert_refused(world.set_body(body, &state), "has constraints");
}

#[test]
fn a_tick_with_too_many_contacts_of_sensors_is_refused_and_changes_nothing() {
    for as_bodies in [true, false] {
        let mut world = open(10.0);
        let mut options = world.options().clone();
        options.broad_phase.max_pairs = 10;
        world.set_options(options).unwrap();
        ball(&mut world, Vec2::ZERO, sensor_body(false));
        for _ in 0..11 {
            match as_bodies {
                true => _ = ball(&mut world, Vec2::ZERO, sensor_body(false)),
                false => _ = zone(&mut world, disc(Vec2::ZERO, 1.0)),
            }
        }
        let before = world.hash();
        assert_refused(world.step(TICK), "maxPairs");
        assert_eq!(world.hash(), before);
    }
}
