//! For each cheat, the pairs that it must lose or repeat are worked out here from its definition.

use crate::oracle::*;
use nearmiss::Workload;
use nearmiss::*;

const CELL: f32 = 2.0;

fn cheating(algorithm: Algorithm, change: impl Fn(&mut Cheats)) -> BroadPhaseOptions {
    let mut options = BroadPhaseOptions {
        cell_size: Some(CELL),
        ..using(algorithm)
    };
    change(&mut options.cheats);
    options
}

fn cells_of(aabb: Aabb) -> Vec<Vec2> {
    let [low, high] = [aabb.min, aabb.max].map(|corner| (corner / CELL).floor().as_ivec2());
    let row = |y| (low.x..=high.x).map(move |x| Vec2::new(x as f32, y as f32));
    (low.y..=high.y).flat_map(row).collect()
}

fn overlap_of(boxes: &[Aabb], pair: Pair) -> Aabb {
    let [a, b] = pair.map(|index| boxes[index as usize]);
    Aabb::new(a.min.max(b.min), a.max.min(b.max))
}

fn assert_loses(broad: &mut BroadPhase, boxes: &[Aabb], lost: impl Fn(&Pair) -> bool) -> usize {
    let (missed, kept): (Vec<_>, Vec<_>) = all_pairs(boxes).into_iter().partition(lost);
    let verdict = broad.verify().unwrap();
    assert_eq!((&verdict.missed, verdict.duplicates.len()), (&missed, 0));
    assert_eq!(broad.sorted_pairs().unwrap(), kept);
    missed.len()
}

#[test]
fn without_a_cheat_verify_finds_nothing() {
    let boxes = Workload::Mixed.boxes(500, 1);
    for options in every_variant() {
        assert_loses(&mut holding(&boxes, options), &boxes, |_| false);
    }
}

#[test]
fn allowing_duplicates_repeats_a_pair_for_each_further_shared_cell() {
    let boxes = Workload::Uniform.boxes(500, 1);
    let repeats = |pair| vec![pair; cells_of(overlap_of(&boxes, pair)).len() - 1];
    let expected: Vec<_> = all_pairs(&boxes).into_iter().flat_map(repeats).collect();
    assert!(expected.len() > 50);
    for &lifetime in GridLifetime::ALL {
        let options = cheating(Algorithm::BucketGrid, |it| it.allow_duplicates = true);
        let verdict = holding(
            &boxes,
            BroadPhaseOptions {
                lifetime,
                ..options
            },
        )
        .verify()
        .unwrap();
        assert_eq!((verdict.missed.len(), &verdict.duplicates), (0, &expected));
    }
}

#[test]
fn a_bucket_cap_loses_the_pairs_of_late_arrivals() {
    let boxes = Workload::Uniform.boxes(500, 1);
    let late = |&pair: &Pair| {
        let cell = cells_of(overlap_of(&boxes, pair))[0];
        let earlier = boxes[..pair[1] as usize].iter();
        earlier.filter(|it| cells_of(**it).contains(&cell)).count() >= 3
    };
    for &lifetime in GridLifetime::ALL {
        let options = cheating(Algorithm::BucketGrid, |it| it.bucket_cap = 3);
        let mut broad = holding(
            &boxes,
            BroadPhaseOptions {
                lifetime,
                ..options
            },
        );
        assert!(assert_loses(&mut broad, &boxes, late) > 20);
    }
}

#[test]
fn trusting_small_cells_loses_pairs_whose_cells_are_not_neighbours() {
    let boxes = Workload::Dense.boxes(300, 1);
    let apart = |pair: &Pair| {
        let [a, b] = pair.map(|index| (boxes[index as usize].center() / CELL).floor());
        (a - b).abs().max_element() > 1.0
    };
    let options = cheating(Algorithm::HashGrid, |it| it.trust_cell_size = true);
    assert!(assert_loses(&mut holding(&boxes, options), &boxes, apart) > 20);
}

/// Runs drifting boxes under a cheat that sees box `index` on the ticks that `sees` names.
fn assert_lags(change: impl Fn(&mut Cheats), sees: impl Fn(usize, usize) -> bool) {
    for &algorithm in Algorithm::ALL {
        let mut boxes = Workload::Uniform.boxes(300, 1);
        let (mut broad, mut seen, mut lost) = (
            holding(&boxes, cheating(algorithm, &change)),
            boxes.clone(),
            0,
        );
        for tick in 1..8 {
            for (index, aabb) in boxes.iter_mut().enumerate() {
                *aabb = Aabb::around(
                    aabb.center() + Vec2::from_angle(index as f32) * 0.2,
                    Vec2::splat(0.5),
                );
                if sees(tick, index) {
                    seen[index] = *aabb;
                }
            }
            broad.update(&boxes).unwrap();
            lost += assert_loses(&mut broad, &boxes, |&[a, b]| {
                !overlap(&seen[a as usize], &seen[b as usize])
            });
        }
        assert!(lost > 20);
        broad.set_options(using(algorithm)).unwrap();
        assert_loses(&mut broad, &boxes, |_| false);
    }
}

#[test]
fn rebuilding_seldom_loses_the_pairs_that_began_since() {
    assert_lags(|it| it.rebuild_every = 3, |tick, _| tick % 3 == 0);
}

#[test]
fn refreshing_some_loses_the_pairs_that_the_old_boxes_lack() {
    assert_lags(
        |it| it.refresh_per_tick = 100,
        |tick, index| index / 100 == (tick - 1) % 3,
    );
}
