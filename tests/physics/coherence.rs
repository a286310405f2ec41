//! What a tick keeps from the one before, pairs and batches, must be right after any edit.

use crate::{edits::observe, support::*};
use fastrand::Rng;
use nearmiss::{Algorithm, BodyHandle, BodyOptions, Circle, Group, Scene, Vec2, World};

fn on_sweep(world: &World) -> World {
    let mut copy = World::from_snapshot(&world.snapshot().unwrap()).unwrap();
    let mut options = copy.options().clone();
    options.broad_phase.algorithm = Algorithm::Sweep;
    copy.set_options(options).unwrap();
    copy
}

/// Whether the last tick took its pairs from a list, and so searched no cell or strip.
fn was_listed(world: &World) -> bool {
    let stats = world.stats().broad;
    stats.visits == 0 && stats.checked >= stats.overlapping
}

/// Square rows of discs that touch, or nearly do, with no gravity.
fn lattice(side: u32, pitch: f32) -> (World, Vec<BodyHandle>) {
    let mut world = open(0.0);
    let at = |it: u32| xy((it % side) as f32, (it / side) as f32) * pitch;
    let discs = Vec::from_iter((0..side * side).map(|it| Circle::new(at(it), 0.5)));
    let bodies = world.add_bodies(&discs, &material(0.0, 0.0)).unwrap();
    run(&mut world, 3);
    (world, bodies)
}

fn replace(world: &mut World, body: BodyHandle, options: BodyOptions) -> BodyHandle {
    let at = position(world, body);
    world.remove_body(body).unwrap();
    ball(world, at, options)
}

/// An edit that leaves a pile calm, and its count of bodies as it is.
fn disturb(world: &mut World, random: &mut Rng, has_groups: bool) {
    let bodies = Vec::from_iter(world.handles());
    let body = bodies[random.usize(..bodies.len())];
    let mut options = weighing(0.4 + random.f32(), material(random.f32(), 0.0));
    match random.u32(..24) {
        0..4 => (world.set_position(body, xy(2.0 + 90.0 * random.f32(), 31.0))).unwrap(),
        4..8 => {
            // Too slow for a swept path, and heavy enough to knock others off theirs.
            let options = moving(random_point(random, 80.0), weighing(5.0, options));
            replace(world, body, options);
        }
        8 if has_groups => {
            options.group = Group::new(2, 2);
            replace(world, body, options);
        }
        _ => drop(replace(world, body, options)),
    }
}

#[test]
fn a_pile_that_keeps_its_pairs_through_edits_moves_like_a_restored_one_that_searches() {
    let mut world = scene(Scene::ReferencePile, 2600);
    run(&mut world, 200);
    let (mut random, mut listed) = (Rng::with_seed(5), 0);
    for tick in 0..200 {
        if tick % 4 == 0 {
            disturb(&mut world, &mut random, tick > 150);
        }
        // The copy is made between a removal and the addition that takes its slot.
        let body = world.handles().nth(random.usize(..2600)).unwrap();
        let at = position(&world, body);
        world.remove_body(body).unwrap();
        let mut copy = on_sweep(&world);
        let [ours, theirs] = [&mut world, &mut copy].map(|world| {
            ball(world, at, material(0.0, 0.0));
            run(world, 1);
            (observe(world, ""), world.stats().broad.overlapping)
        });
        assert_eq!(ours, theirs, "tick {tick}");
        assert!(!was_listed(&copy));
        listed += u32::from(was_listed(&world));
    }
    assert!(listed > 40, "{listed}");
}

#[test]
fn a_body_that_is_knocked_off_its_path_finds_its_neighbours_in_the_list() {
    let (mut world, bodies) = lattice(30, 2.0);
    let (cue, last) = (bodies[431], bodies[433]);
    let heavy = replace(&mut world, cue, weighing(100.0, material(0.0, 1.0)));
    world.set_velocity(heavy, xy(118.0, 0.0)).unwrap();
    let mut copy = on_sweep(&world);
    run(&mut world, 1);
    run(&mut copy, 1);
    assert!(was_listed(&world) && velocity(&world, last).x > 0.0);
    assert_eq!(world.hash(), copy.hash());
}

#[test]
fn only_the_ticks_own_pairs_count_towards_the_limit() {
    // The larger boxes of a list overlap, and the tick's own do not.
    let (mut world, _) = lattice(30, 1.2);
    assert!(was_listed(&world) && world.stats().broad.checked > 3000);
    let mut options = world.options().clone();
    options.broad_phase.max_pairs = 10;
    world.set_options(options).unwrap();
    run(&mut world, 3);
    assert_eq!(world.stats().broad.overlapping, 0);
}

#[test]
fn a_body_that_takes_the_place_of_another_has_its_own_mass_group_and_contacts() {
    let (mut world, bodies) = lattice(30, 1.0);
    let heavy = moving(xy(1.0, 0.5), weighing(50.0, material(0.0, 0.0)));
    let heavy = replace(&mut world, bodies[315], heavy);
    let mut ghost = moving(Vec2::Y, weighing(1.0, material(0.0, 0.0)));
    run(&mut world, 1);
    let events = world.contacts().unwrap();
    let count =
        |list: &[[BodyHandle; 2]], body| list.iter().filter(|it| it.contains(&body)).count();
    assert_eq!(count(events.ended, bodies[315]), 4);
    assert_eq!(count(events.began, heavy), 4);

    ghost.group = Group::new(0, 0);
    let ghost = replace(&mut world, bodies[615], ghost);
    let momentum = |world: &World| {
        let mass = |body| world.body(body).unwrap().options.mass;
        let area = 0.25 * std::f32::consts::PI;
        let each = |body| velocity(world, body) * mass(body).unwrap_or(area);
        world.handles().map(each).sum::<Vec2>()
    };
    assert_near(momentum(&world), xy(50.0, 26.0), 0.1);
    run(&mut world, 5);
    assert_eq!(velocity(&world, ghost), Vec2::Y);
}
