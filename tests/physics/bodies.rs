//! Adding, reading, changing and removing bodies.

use crate::support::*;
use nearmiss::{
    Aabb, Body, BodyHandle, BodyOptions, Circle, ErrorKind, Group, MAX_BODIES, Scene, Vec2, World,
    WorldOptions,
};

#[test]
fn handles_and_the_order_added_survive_random_edits_and_ticks() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut world = open(0.0);
    let (mut model, mut removed) = (Vec::<(BodyHandle, Body)>::new(), Vec::new());
    for _ in 0..3000 {
        // They collide with nothing and stand still, so only the edits change them.
        let body = Body {
            position: random_point(&mut random, 50.0),
            radius: 0.1 + random.f32(),
            options: BodyOptions {
                pinned: random.bool(),
                mass: random.bool().then_some(3.0),
                group: Group::new(random.u32(..), 0),
                ..material(random.f32(), random.f32())
            },
        };
        let chosen = random.usize(..model.len().max(1));
        match random.u32(..6) {
            0 if !model.is_empty() => {
                removed.push(model.remove(chosen).0);
                world.remove_body(removed[removed.len() - 1]).unwrap();
            }
            1 if !model.is_empty() => {
                model[chosen].1 = body;
                world.set_body(model[chosen].0, &body).unwrap();
            }
            2 | 3 => {
                let disc = Circle::new(body.position, body.radius);
                model.push((world.add_body(disc, &body.options).unwrap(), body));
            }
            _ => run(&mut world, 1),
        }
    }
    assert!(world.handles().eq(model.iter().map(|it| it.0)));
    assert!(world.positions().eq(model.iter().map(|it| it.1.position)));
    for (&(handle, body), drawn) in model.iter().zip(world.render_buffer()) {
        assert_eq!(world.body(handle).unwrap(), body);
        assert_eq!(drawn, [body.position.x, body.position.y, body.radius, 0.0]);
    }
    for handle in removed {
        let error = world.set_velocity(handle, Vec2::X).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::UnknownHandle);
    }
}

#[test]
fn a_pinned_body_stands_and_bears_until_it_is_freed() {
    let mut world = open(20.0);
    let pinned = BodyOptions {
        pinned: true,
        ..BodyOptions::default()
    };
    let post = ball(&mut world, Vec2::ZERO, pinned);
    let load = ball(&mut world, xy(0.0, 3.0), weighing(1e6, material(0.3, 0.0)));
    world.apply_impulse(post, xy(9.0, 9.0)).unwrap();
    run(&mut world, 60);
    assert_eq!(position(&world, post), Vec2::ZERO);
    assert_near(position(&world, load), xy(0.0, 1.0), 0.01);

    let mut freed = world.body(post).unwrap();
    freed.options.pinned = false;
    world.set_body(post, &freed).unwrap();
    run(&mut world, 60);
    assert_within(velocity(&world, post).y, -20.0, 0.01);
}

#[test]
fn bodies_collide_only_if_each_mask_has_the_others_category() {
    for (masks, collide) in [([2, 1], true), ([2, 2], false), ([1, 1], false)] {
        let mut world = open(0.0);
        for (side, category, mask) in [(-1.0, 1, masks[0]), (1.0, 2, masks[1])] {
            let options = BodyOptions {
                velocity: xy(-5.0 * side, 0.0),
                group: Group::new(category, mask),
                ..BodyOptions::default()
            };
            ball(&mut world, xy(2.0 * side, 0.0), options);
        }
        run(&mut world, 60);
        assert_eq!(top_speed(&world) < 0.01, collide);
    }
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut world = scene(Scene::Pile, 50);
    let (before, first) = (world.hash(), world.handles().next().unwrap());
    let (good, usual) = (Circle::new(Vec2::ZERO, 1.0), BodyOptions::default());
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let discs = [good, Circle::new(Vec2::ZERO, radius)];
        assert_refused(world.add_bodies(&discs, &usual), "body 1: the radius");
    }
    for (options, cause) in [
        (moving(Vec2::NAN, usual), "velocity"),
        (weighing(0.0, usual), "mass"),
        (material(-0.1, 0.0), "friction"),
        (material(0.0, 1.5), "restitution"),
    ] {
        assert_refused(world.add_body(good, &options), cause);
    }
    assert_refused(world.add_bodies(&vec![good; MAX_BODIES], &usual), "limit");
    assert_refused(world.set_position(first, Vec2::INFINITY), "position");
    assert_refused(world.remove_bodies(&[first, BodyHandle(999)]), "999");
    assert_eq!(world.hash(), before);

    let refuse = |change: fn(&mut WorldOptions), cause| {
        let mut options = WorldOptions::default();
        change(&mut options);
        assert_refused(World::new(options), cause);
    };
    refuse(|it| it.substeps = 0, "substeps");
    refuse(|it| it.gravity = Vec2::NAN, "gravity");
    refuse(|it| it.bounds = Some(Aabb::default()), "bounds");
}

#[test]
fn a_tick_over_the_pair_limit_is_refused_and_can_be_retried() {
    let [mut world, mut twin] = [(); 2].map(|()| scene(Scene::OneSpot, 100));
    run(&mut world, 3);
    let mut options = world.options().clone();
    options.broad_phase.max_pairs = 50;
    world.set_options(options).unwrap();
    assert_refused(world.step(TICK), "maxPairs");
    world.set_options(twin.options().clone()).unwrap();
    run(&mut world, 3);
    run(&mut twin, 6);
    assert_eq!(world.hash(), twin.hash());
}

#[test]
fn velocities_are_set_in_bulk_in_the_order_added_or_by_handle_or_not_at_all() {
    let mut world = open(0.0);
    let kinds = [(false, true), (false, false), (true, false), (false, false)];
    let [sensor, gone, pinned, free] = kinds.map(|(pinned, sensor)| {
        let options = BodyOptions {
            pinned,
            sensor,
            ..BodyOptions::default()
        };
        ball(&mut world, Vec2::ZERO, options)
    });
    world.remove_body(gone).unwrap();
    let [a, b, c] = [xy(1.0, 2.0), xy(3.0, 4.0), xy(5.0, 6.0)];
    let read = |world: &World| [sensor, pinned, free].map(|body| world.velocity(body).unwrap());

    world.set_velocities(&[a, b, c], None).unwrap();
    assert_eq!(read(&world), [a, Vec2::ZERO, c]);
    (world.set_velocities(&[a, b], Some(&[free, sensor]))).unwrap();
    assert_eq!(read(&world), [b, Vec2::ZERO, a]);

    assert_refused(world.set_velocities(&[c, c], None), "2 velocities for 3");
    assert_refused(world.set_velocities(&[c, c, Vec2::NAN], None), "body 2");
    assert!(world.set_velocities(&[c, c], Some(&[free, gone])).is_err());
    assert!(world.position(gone).is_err() && world.velocity(gone).is_err());
    assert_eq!(read(&world), [b, Vec2::ZERO, a]);
}
