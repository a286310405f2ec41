//! Every scene is sensible at every count, and does what its summary says.

use crate::support::*;
use nearmiss::{Aabb, BroadPhaseOptions, OptionKind, OptionValue, Options};
use nearmiss::{Scene, SceneOptions, World, scenes};

/// Nothing has left the view by more than its height, or crosses it in under a tenth of a second.
fn assert_sensible(world: &World) {
    let view = world.scene_view();
    let around = Aabb::around(view.center(), view.size() * 0.5 + 1.6 * view.size().y);
    let is_near = |at| around.contains(&Aabb::new(at, at));
    assert!(world.positions().all(is_near), "{:?}", world.scene());
    let limit = 20.0 * view.size().max_element();
    assert!(top_speed(world) < limit, "{:?}", world.scene());
}

#[test]
fn every_scene_runs_with_any_number_of_bodies() {
    for info in scenes() {
        for bodies in [1, 2, 3, 17, 130] {
            let mut world = scene(info.scene, bodies);
            assert_eq!(world.len(), bodies as usize, "{}", info.name);
            run(&mut world, 600);
            assert_sensible(&world);
        }
        assert!(info.bodies <= info.max_bodies);
        let capped = info.max_bodies.min(12_000) as usize;
        assert_eq!(scene(info.scene, 12_000).len(), capped, "{}", info.name);
    }
}

#[test]
fn a_scene_lists_just_the_options_that_change_it_and_bears_both_ends_of_each() {
    for info in scenes() {
        for spec in SceneOptions::specs()
            .iter()
            .filter(|it| it.name != "bodies")
        {
            let (OptionKind::Number { min, max } | OptionKind::Integer { min, max }) = spec.kind
            else {
                panic!("{} is not a number", spec.name);
            };
            let [low, high] = [min, max].map(|value| {
                let mut options = SceneOptions {
                    bodies: 100,
                    ..SceneOptions::default()
                };
                options.set(spec.name, &OptionValue::Number(value)).unwrap();
                let mut world =
                    World::from_scene(info.scene, &options, Default::default()).unwrap();
                run(&mut world, 60);
                assert_sensible(&world);
                (world.hash(), world.observers().len())
            });
            let is_listed = info.options.contains(&spec.name);
            assert_eq!(low != high, is_listed, "{} in {}", spec.name, info.name);
        }
    }
}

#[test]
fn changing_the_count_keeps_the_run_and_the_density() {
    let mut world = scene(Scene::Gas, 500);
    let area_each =
        |world: &World| world.scene_view().size().element_product() / world.len() as f32;
    let (mut options, before) = (*world.scene().unwrap().1, area_each(&world));
    for bodies in [3000, 200, 900] {
        run(&mut world, 10);
        let (time, old) = (world.time(), world.handles().collect::<Vec<_>>());
        options.bodies = bodies;
        world.set_scene_options(&options).unwrap();
        assert_eq!((world.len(), world.time()), (bodies as usize, time));
        let kept = old.iter().filter(|&&body| world.contains(body)).count();
        assert_eq!(kept, old.len().min(bodies as usize));
        assert_within(area_each(&world), before, 0.01);
    }
}

#[test]
fn every_scene_bears_random_changes_as_it_runs() {
    let mut random = fastrand::Rng::with_seed(1);
    for info in scenes() {
        let mut world = scene(info.scene, 100);
        let mut options = *world.scene().unwrap().1;
        for _ in 0..10 {
            match random.u32(..6) {
                0 => options.size = 1.0 + 15.0 * random.f32(),
                1 => options.density = 0.1 + 4.9 * random.f32(),
                2 => options.spread = random.f32(),
                _ => options.bodies = 2 << random.u32(..8),
            }
            world.set_scene_options(&options).unwrap();
            assert!(world.len() <= options.bodies as usize || info.scene == Scene::Rain);
            run(&mut world, 30);
            assert_sensible(&world);
        }
    }
    assert_refused(open(0.0).set_scene_options(&Default::default()), "no scene");
}

#[test]
fn rain_falls_at_its_rate_up_to_its_cap_and_stays_out_of_the_circle() {
    let [none, light, heavy] = [0.0, 0.1, 2.0].map(|rate| {
        let options = SceneOptions {
            bodies: 500,
            rate,
            ..SceneOptions::default()
        };
        let mut world =
            World::from_scene(Scene::Rain, &options, BroadPhaseOptions::default()).unwrap();
        run(&mut world, 900);
        let circle = world.colliders().next().unwrap();
        let is_outside = |at| world.collider_distance(circle, at).unwrap() > 0.0;
        assert!(world.positions().all(is_outside));
        world.len()
    });
    assert_eq!((none, heavy), (0, 500));
    assert!((100..250).contains(&light), "{light}");
}

#[test]
fn observers_count_who_enters_and_leaves() {
    let mut world = scene(Scene::Observers, 500);
    run(&mut world, 120);
    for observer in world.observers().to_vec() {
        assert_eq!(
            observer.inside,
            world.query_circle(observer.circle).unwrap()
        );
        assert_eq!(
            observer.entered - observer.left,
            observer.inside.len() as u64
        );
        assert!(observer.left > 0);
    }
}

#[test]
fn the_hourglass_and_the_drum_lose_no_grain() {
    for (name, seconds) in [(Scene::Hourglass, 30), (Scene::Drum, 10)] {
        let mut world = scene(name, 300);
        let (vessel, height) = (
            world.colliders().next().unwrap(),
            world.scene_view().size().y,
        );
        run(&mut world, 60 * seconds);
        assert_ne!(world.collider(vessel).unwrap().1.angle, 0.0);
        for disc in discs(&world) {
            assert!(disc.center.length() < 0.47 * height);
            assert!(world.collider_distance(vessel, disc.center).unwrap() > 0.9 * disc.radius);
        }
    }
}

#[test]
fn the_galton_board_makes_a_bell() {
    let mut world = scene(Scene::Galton, 300);
    run(&mut world, 20 * 60);
    let (view, mut bands) = (world.scene_view(), [0; 4]);
    for at in world.positions() {
        let bins_from_middle = (at - view.center()).x.abs() / view.size().y / 0.045;
        bands[(bins_from_middle as usize / 2).min(3)] += 1;
    }
    assert!(
        bands.is_sorted_by(|inner, outer| inner > outer),
        "{bands:?}"
    );
}
