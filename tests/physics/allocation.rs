//! A steady tick on one thread asks the allocator for nothing.

use crate::support::*;
use nearmiss::{Algorithm, BroadPhaseOptions, GridLifetime, Scene, World};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged, and the counter does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, through `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn steady_allocations(mut world: World, warm_up: u32) -> u64 {
    run(&mut world, warm_up);
    let before = ALLOCATIONS.get();
    run(&mut world, 60);
    ALLOCATIONS.get() - before
}

#[test]
fn a_steady_gas_allocates_on_no_algorithm_but_the_transient_grid() {
    let gas = |algorithm, lifetime| {
        let options = BroadPhaseOptions {
            algorithm,
            lifetime,
            ..BroadPhaseOptions::default()
        };
        steady_allocations(scene_on(Scene::Gas, 1000, options), 240)
    };
    for &algorithm in Algorithm::ALL {
        assert_eq!(gas(algorithm, GridLifetime::Reused), 0, "{algorithm:?}");
    }
    assert_eq!(gas(Algorithm::BucketGrid, GridLifetime::Persistent), 0);
    assert!(gas(Algorithm::BucketGrid, GridLifetime::Transient) > 0);
}

#[test]
fn steady_piles_joints_colliders_and_recycling_do_not_allocate() {
    for (name, bodies) in [
        (Scene::Gas, 6000),
        (Scene::Pile, 2500),
        (Scene::Rain, 2000),
        (Scene::Drum, 500),
        (Scene::Bridge, 300),
        (Scene::Level, 3000),
    ] {
        assert_eq!(steady_allocations(scene(name, bodies), 600), 0, "{name:?}");
    }
}
