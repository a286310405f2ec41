//! Memory runs out at every allocation in turn. The call is refused, and the world goes on.

use crate::{
    allocator::{ALLOWED, HAS_REFUSED, HEADROOM, MOST_UNCHECKED, reset_unchecked},
    edits::{Player, observe},
    support::*,
};
use nearmiss::{
    Aabb, Algorithm, Anchor, BodyOptions, BroadPhase, BroadPhaseOptions, Circle, ColliderOptions,
    ConstraintOptions, ErrorKind, Group, Result, Scene, SceneOptions, Shape, Vec2, World,
};

/// Makes a call on copies of a world, with memory for no allocation, for one, and so on until it has
/// enough. `check` gets each copy that was refused.
fn starve(
    world: &World,
    call: &dyn Fn(&mut World) -> Result<()>,
    check: &dyn Fn(&mut World),
) -> u64 {
    let bytes = world.snapshot().unwrap();
    for allowed in 0.. {
        let mut copy = World::from_snapshot(&bytes).unwrap();
        HAS_REFUSED.set(false);
        ALLOWED.set(allowed);
        let outcome = call(&mut copy);
        ALLOWED.set(u64::MAX);
        if !HAS_REFUSED.get() {
            return allowed;
        }
        // A tick goes ahead without the memory to put its bodies in order.
        if let Err(error) = outcome {
            assert_eq!(error.kind(), ErrorKind::OutOfMemory, "{error}");
            check(&mut copy);
        }
        run(&mut copy, 1);
        observe(&mut copy, "");
        World::from_snapshot(&copy.snapshot().unwrap()).unwrap();
    }
    unreachable!()
}

#[test]
fn a_refused_edit_tick_or_restore_leaves_the_world_as_it_was() {
    let mut world = room(20.0, 20.0, 10.0);
    let (mut player, mut refusals) = (Player::new(1, 1.0, &world), 0);
    let mut earlier = world.snapshot().unwrap();
    for frame in 0..120 {
        // The last item has the counters, which are those of the refused tick.
        let [before @ .., _] = observe(&mut world, "");
        let is_unchanged = |copy: &mut World| {
            let [now @ .., _] = observe(copy, "");
            assert_eq!((now, copy.time()), (before, world.time()), "frame {frame}");
        };
        let edit = |copy: &mut World| player.clone().edit(copy).map(drop);
        refusals += starve(&world, &edit, &is_unchanged);
        if frame % 40 == 39 {
            refusals += starve(&world, &|copy| copy.step(TICK), &is_unchanged);
            refusals += starve(&world, &|copy| copy.restore(&earlier), &is_unchanged);
            refusals += starve(&world, &|copy| copy.snapshot().map(drop), &is_unchanged);
            refusals += starve(&world, &|copy| copy.contacts().map(drop), &is_unchanged);
            earlier = world.snapshot().unwrap();
        }
        player.frame(&mut world);
    }
    assert!(refusals > 1000, "{refusals}");
}

#[test]
fn scenes_that_run_out_of_memory_go_on() {
    for name in [
        Scene::Rain,
        Scene::Observers,
        Scene::Hourglass,
        Scene::Bridge,
        Scene::Level,
    ] {
        let options = SceneOptions {
            bodies: 40,
            seed: 2,
            ..SceneOptions::default()
        };
        let (world, make) = (scene(name, 30), || {
            World::from_scene(name, &options, Default::default())
        });
        assert!(starve(&world, &|copy| copy.step(TICK), &|_| ()) > 0);
        assert!(starve(&world, &|copy| copy.set_scene_options(&options), &|_| ()) > 0);
        assert!(starve(&open(0.0), &|_| make().map(drop), &|_| ()) > 0);
    }
}

#[test]
fn a_refused_call_leaves_a_broad_phase_as_it_was() {
    let circles = Vec::from_iter((0..300).map(|it| Circle::new(xy(it as f32, 0.0), 0.6)));
    let boxes = Vec::from_iter(
        circles
            .iter()
            .map(|it| Aabb::new(it.center, it.center + 2.0)),
    );
    let groups = Vec::from_iter((0..300).map(|it| Group::new(1 << (it % 2), 2)));
    type Call<'a> = &'a dyn Fn(&mut BroadPhase) -> Result<()>;
    let calls: [Call; 4] = [
        &|broad| broad.update_grouped(&boxes, &groups),
        &|broad| broad.update_circles(&circles, Some(&groups)),
        &|broad| broad.set_static(&boxes, Some(&groups)),
        &|broad| {
            broad.set_options(BroadPhaseOptions {
                leaf_capacity: 3,
                ..*broad.options()
            })
        },
    ];
    let observe =
        |it: &mut BroadPhase| (it.len(), *it.options(), it.sorted_pairs().unwrap().to_vec());
    for &algorithm in Algorithm::ALL {
        for call in calls {
            for allowed in 0.. {
                let mut broad = BroadPhase::new(BroadPhaseOptions {
                    algorithm,
                    ..Default::default()
                })
                .unwrap();
                broad.set_static(&boxes[..3], None).unwrap();
                broad.update(&boxes[..20]).unwrap();
                let before = observe(&mut broad);
                broad.update(&boxes[..20]).unwrap();
                ALLOWED.set(allowed);
                let outcome = call(&mut broad);
                ALLOWED.set(u64::MAX);
                if outcome.is_ok() {
                    assert!(allowed > 0);
                    break;
                }
                assert_eq!(observe(&mut broad), before, "{algorithm:?}, {allowed}");
            }
        }
    }
}

/// Runs a call, and checks that the allocations which cannot fail took under half of the headroom.
#[track_caller]
fn fits<T>(call: impl FnOnce() -> Result<T>) -> T {
    reset_unchecked();
    let outcome = call();
    let most = MOST_UNCHECKED.get();
    assert!(most < HEADROOM / 2, "{most} bytes were allocated unchecked");
    outcome.unwrap()
}

#[test]
fn only_small_allocations_cannot_fail_however_large_the_world() {
    for &name in Scene::ALL {
        let mut options = SceneOptions {
            bodies: 1000,
            ..SceneOptions::default()
        };
        let mut world = fits(|| World::from_scene(name, &options, Default::default()));
        options.bodies = 900;
        fits(|| world.set_scene_options(&options));
    }

    let discs: Vec<_> = (0..15_000)
        .map(|it| Circle::new(xy((it % 150) as f32, (it / 150) as f32), 0.51))
        .collect();
    let mut world = room(150.0, 100.0, 10.0);
    let bodies = fits(|| world.add_bodies(&discs, &BodyOptions::default()));
    for pair in bodies.chunks(2) {
        fits(|| {
            world.add_constraint(
                pair[0],
                Anchor::Body(pair[1]),
                &ConstraintOptions::default(),
            )
        });
    }
    let corner = |it: u32| 120.0 * Vec2::from_angle(it as f32 * std::f32::consts::TAU / 4000.0);
    let bowl = inverse(Shape::Polygon {
        points: (0..4000).map(corner).collect(),
    });
    let pegs = union(
        discs
            .iter()
            .step_by(5)
            .map(|it| disc(it.center, 0.1))
            .collect(),
    );
    for shape in [bowl, pegs] {
        fits(|| world.add_collider(shape, &ColliderOptions::default()));
    }
    for &algorithm in Algorithm::ALL.iter().filter(|&&it| it != Algorithm::Brute) {
        let mut options = world.options().clone();
        (options.substeps, options.broad_phase) = (
            1,
            BroadPhaseOptions {
                algorithm,
                ..Default::default()
            },
        );
        fits(|| world.set_options(options));
        fits(|| world.step(TICK));
        assert!(fits(|| world.query(Aabb::EVERYTHING).map(<[_]>::len)) == discs.len());
    }
    fits(|| world.contacts().map(drop));
    fits(|| world.collider_contacts().map(drop));
    let bytes = fits(|| world.snapshot());
    fits(|| World::from_snapshot(&bytes));
    fits(|| world.restore(&bytes));
    fits(|| world.remove_bodies(&bodies));
}

#[test]
fn a_scene_copies_its_many_cuts_with_allocations_that_can_fail() {
    let mut world = scene(Scene::BulletHell, 100);
    let (wall, edge) = (world.colliders().next().unwrap(), world.scene_view().min.x);
    for cut in 0..2000 {
        assert!(fits(
            || world.carve_collider(wall, disc(xy(edge, cut as f32), 0.3))
        ));
    }
    fits(|| world.set_scene_options(&SceneOptions::default()));
}
