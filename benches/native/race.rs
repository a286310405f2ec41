//! Finding pairs natively, beside broccoli and parry2d's BVH. `cargo bench` runs it.
//!
//! Contenders take turns on boxes that are new on each round, and must agree on the pairs. A peer
//! gets them in the form that it likes before the clock starts.

use nearmiss::{Aabb, BroadPhase, Pair, Workload};
use parry2d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use std::time::Instant;

const BOXES: usize = 100_000;
const WARM_UP: usize = 3;
const ROUNDS: usize = 21;
/// How far a box has moved since parry2d's tree was built, when it only refits.
const DRIFT: f32 = 0.05;

/// Stores the pairs of the boxes, and returns the milliseconds that it took.
type Contender = Box<dyn FnMut(&[Aabb], &mut Vec<Pair>) -> f64>;

fn time(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1000.0
}

fn nearmiss() -> Contender {
    let mut broad = BroadPhase::default();
    Box::new(move |boxes, pairs| {
        time(|| {
            broad.update(boxes).expect("the boxes are valid");
            pairs.extend_from_slice(broad.pairs().expect("the pairs are few"));
        })
    })
}

fn broccoli() -> Contender {
    Box::new(|boxes, pairs| {
        let rect = |it: &Aabb| broccoli::rect(it.min.x, it.max.x, it.min.y, it.max.y);
        let mut items: Vec<_> = boxes.iter().map(rect).zip(0u32..).collect();
        time(|| broccoli::Tree::new(&mut items).find_colliding_pairs(|a, b| pairs.push([a.1, b.1])))
    })
}

fn parry_leaves(boxes: &[Aabb], drift: f32) -> Vec<parry2d::bounding_volume::Aabb> {
    let leaf = |(index, aabb): (usize, &Aabb)| {
        let shift = nearmiss::Vec2::from_angle(index as f32) * drift;
        let [mins, maxs] = [aabb.min, aabb.max].map(|corner| (corner + shift).to_array().into());
        parry2d::bounding_volume::Aabb::new(mins, maxs)
    };
    boxes.iter().enumerate().map(leaf).collect()
}

fn parry_building() -> Contender {
    let mut workspace = BvhWorkspace::default();
    Box::new(move |boxes, pairs| {
        let leaves = parry_leaves(boxes, 0.0);
        time(|| {
            Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves)
                .traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| pairs.push([a, b]));
        })
    })
}

/// Its best case: a tree that was built a frame ago, off the clock.
fn parry_refitting() -> Contender {
    let mut workspace = BvhWorkspace::default();
    Box::new(move |boxes, pairs| {
        let mut tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &parry_leaves(boxes, DRIFT));
        tree.refit(&mut workspace);
        let leaves = parry_leaves(boxes, 0.0);
        time(|| {
            for (index, &leaf) in (0..).zip(&leaves) {
                tree.insert_or_update_partially(leaf, index, 0.0);
            }
            tree.refit(&mut workspace);
            tree.traverse_bvtt_single_tree::<false>(&mut workspace, &mut |a, b| pairs.push([a, b]));
        })
    })
}

/// For each contender, its milliseconds in each round after the warm-up.
fn race(workload: Workload) -> [Vec<f64>; 4] {
    let mut lanes = [nearmiss, broccoli, parry_building, parry_refitting]
        .map(|make| (make(), Vec::new(), Vec::new()));
    for round in 0..WARM_UP + ROUNDS {
        let boxes = workload.boxes(BOXES, round as u64);
        for turn in 0..lanes.len() {
            let (contender, pairs, times) = &mut lanes[(round + turn) % lanes.len()];
            pairs.clear();
            times.push(contender(&boxes, pairs));
            pairs.iter_mut().for_each(|pair| pair.sort_unstable());
            pairs.sort_unstable();
        }
        let agree = lanes.iter().all(|(_, pairs, _)| *pairs == lanes[0].1);
        assert!(agree, "the answers differ on {}", workload.name());
    }
    lanes.map(|(_, _, mut times)| times.split_off(WARM_UP))
}

fn quartiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| values[quarter * (ROUNDS - 1) / 4])
}

/// The median of the ratios round by round, and their quartiles.
fn ratio(over: &[f64], under: &[f64]) -> String {
    let [low, middle, high] = quartiles(over.iter().zip(under).map(|(a, b)| a / b).collect());
    format!("{middle:.1}× ({low:.1}–{high:.1})")
}

fn main() {
    use Workload::{Clustered, Mixed, Thin, Uniform};
    println!("Update and pairs: {BOXES} boxes, one thread\n");
    println!("| workload | auto, ms | lead on broccoli | on parry2d | on parry2d's refit |");
    println!("| - | -: | -: | -: | -: |");
    for workload in [Uniform, Clustered, Mixed, Thin] {
        let [auto, peers @ ..] = race(workload);
        let leads = peers.map(|times| ratio(&times, &auto)).join(" | ");
        let [_, median, _] = quartiles(auto);
        println!("| {} | {median:.2} | {leads} |", workload.name());
    }
}
