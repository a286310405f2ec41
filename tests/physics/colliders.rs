//! Colliders that stand, move and turn.

use crate::support::*;
use nearmiss::{BodyOptions, ColliderOptions, Group, Shape, Vec2};

#[test]
fn a_paddle_hands_on_its_velocity_and_a_teleport_does_not() {
    for restitution in [0.0, 1.0] {
        let mut world = open(0.0);
        let paddle = solid(&mut world, slab(Vec2::ZERO, xy(0.2, 3.0)));
        let body = ball(&mut world, xy(4.0, 0.0), material(0.0, restitution));
        for tick in 1..=4 {
            let to = xy(2.0 * tick as f32, 0.0);
            world.move_collider(paddle, to, 0.0).unwrap();
            run(&mut world, 1);
            assert!(position(&world, body).x > to.x + 0.69);
        }
        let expected = (1.0 + restitution) * 2.0 / TICK;
        assert_within(velocity(&world, body).x, expected, 0.01);

        world.set_velocity(body, Vec2::ZERO).unwrap();
        let onto_it = ColliderOptions {
            position: position(&world, body) - xy(0.1, 0.0),
            ..ColliderOptions::default()
        };
        world.set_collider(paddle, &onto_it).unwrap();
        run(&mut world, 30);
        assert_eq!(velocity(&world, body), Vec2::ZERO);
        assert_within(position(&world, body).x - onto_it.position.x, 0.7, 0.01);
    }
}

#[test]
fn friction_carries_a_body_along_on_a_moving_floor() {
    let mut world = open(20.0);
    let belt = ColliderOptions {
        velocity: xy(3.0, 0.0),
        ..ColliderOptions::default()
    };
    let floor = slab(xy(0.0, -1.0), xy(50.0, 1.0));
    let floor = world.add_collider(floor, &belt).unwrap();
    let body = ball(&mut world, xy(0.0, 0.5), BodyOptions::default());
    run(&mut world, 120);
    assert_near(velocity(&world, body), belt.velocity, 0.01);
    assert_near(world.collider(floor).unwrap().1.position, xy(6., 0.), 1e-3);
}

#[test]
fn a_spinning_container_keeps_every_body_in() {
    let mut world = open(20.0);
    let options = ColliderOptions {
        spin: 3.0,
        ..ColliderOptions::default()
    };
    let container = Shape::Inverse(Box::new(slab(Vec2::ZERO, xy(8.0, 5.0))));
    let container = world.add_collider(container, &options).unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let at = random_point(&mut random, 4.4);
        ball(&mut world, at, material(0.3, 0.5));
    }
    for _ in 0..300 {
        run(&mut world, 1);
        for at in world.positions() {
            assert!(world.collider_distance(container, at).unwrap() > 0.48);
        }
    }
}

#[test]
fn a_body_rests_in_a_groove_between_two_shapes_or_inside_one() {
    let plane = |x| Shape::HalfPlane {
        point: Vec2::ZERO,
        normal: xy(x, 1.0),
    };
    for slope in [0.2, 1.0, 3.0] {
        let (shapes, smooth) = (vec![plane(-slope), plane(slope)], 0.0);
        for groove in [shapes.clone(), vec![Shape::Union { shapes, smooth }]] {
            let mut world = open(20.0);
            for shape in groove {
                solid(&mut world, shape);
            }
            let body = ball(&mut world, xy(0.3, 6.0), material(0.01, 0.0));
            run(&mut world, 900);
            let seat = xy(0.0, 0.5 * slope.hypot(1.0));
            assert_near(position(&world, body), seat, 0.01);
            assert!(top_speed(&world) < 0.01, "{}", top_speed(&world));
        }
    }
}

#[test]
fn culling_misses_no_collider_whatever_their_sizes_and_places() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut world = open(0.0);
    for _ in 0..300 {
        let radius = (0.3 / random.f32()).min(15.0);
        solid(&mut world, disc(random_point(&mut random, 100.0), radius));
    }
    solid(&mut world, slab(xy(0.0, 101.0), xy(1e6, 1.0)));
    solid(&mut world, disc(xy(1e9, 0.0), 1.0));
    let colliders: Vec<_> = world.colliders().collect();
    let clearance = |world: &nearmiss::World, at| {
        let distances = colliders.iter().map(|&it| world.collider_distance(it, at));
        distances.map(Result::unwrap).fold(f32::MAX, f32::min)
    };
    while world.len() < 150 {
        let at = random_point(&mut random, 99.0);
        if clearance(&world, at) > 0.5 {
            let options = moving(random_point(&mut random, 80.0), material(0.0, 1.0));
            ball(&mut world, at, options);
        }
    }
    for _ in 0..60 {
        run(&mut world, 1);
        assert!(world.positions().all(|at| clearance(&world, at) > 0.48));
    }
}

#[test]
fn a_body_falls_through_a_collider_that_is_masked_carved_or_removed() {
    let floor = || slab(xy(0.0, -1.0), xy(5.0, 1.0));
    for change in 0..3 {
        let mut world = open(20.0);
        let collider = solid(&mut world, floor());
        let body = ball(&mut world, xy(0.0, 1.0), BodyOptions::default());
        run(&mut world, 60);
        assert_near(position(&world, body), xy(0.0, 0.5), 0.005);
        let masked = ColliderOptions {
            group: Group::new(1, 2),
            ..ColliderOptions::default()
        };
        let (shapes, smooth) = (vec![floor(), disc(xy(0.0, -1.0), 2.5)], 0.0);
        match change {
            0 => world.set_collider(collider, &masked),
            1 => world.set_collider_shape(collider, Shape::Subtraction { shapes, smooth }),
            _ => world.remove_collider(collider),
        }
        .unwrap();
        run(&mut world, 60);
        assert_within(velocity(&world, body).y, -20.0, 0.01);
    }
}
