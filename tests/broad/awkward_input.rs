//! Input that breaks other broad phases, under every variant.

use crate::oracle::*;
use nearmiss::Workload;
use nearmiss::*;

fn assert_exact(boxes: &[Aabb], change: impl Fn(&mut BroadPhaseOptions)) -> usize {
    let expected = all_pairs(boxes);
    for mut options in every_variant() {
        change(&mut options);
        assert!(
            holding(boxes, options).sorted_pairs().unwrap() == expected,
            "{options:?}"
        );
    }
    expected.len()
}

fn cell(size: f32) -> impl Fn(&mut BroadPhaseOptions) {
    move |options| options.cell_size = Some(size)
}

fn crowd_and(others: &[[f32; 4]]) -> Vec<Aabb> {
    let mut boxes = Workload::Uniform.boxes(10_000, 1);
    boxes.extend(others.iter().copied().map(aabb));
    boxes
}

#[test]
fn no_boxes_and_one_box_make_no_pairs() {
    assert_eq!(assert_exact(&[], |_| ()), 0);
    assert_eq!(assert_exact(&[aabb([0.0, 0.0, 1.0, 1.0])], |_| ()), 0);
}

#[test]
fn copies_of_one_point_all_pair() {
    let boxes = [aabb([12.5, 80.25, 12.5, 80.25]); 600];
    assert_eq!(assert_exact(&boxes, |it| it.leaf_capacity = 4), 179_700);
}

#[test]
fn flat_boxes_on_a_border_are_found_once() {
    let boxes = [
        [4.0, 4.0, 4.0, 4.0],
        [2.0, 4.0, 6.0, 4.0],
        [0.0, 0.0, 8.0, 8.0],
    ]
    .map(aabb);
    for mut options in every_variant() {
        (options.cell_size, options.leaf_capacity) = (Some(2.0), 1);
        let mut broad = holding(&boxes, options);
        assert_eq!(broad.sorted_pairs().unwrap(), [[0, 1], [0, 2], [1, 2]]);
        let hits = broad.query_point(Vec2::splat(4.0)).unwrap();
        assert_eq!(in_order(Query::Point(Vec2::ZERO), hits), [0, 1, 2]);
    }
}

#[test]
fn touching_counts() {
    let boxes = [
        [0.0, 0.0, 1.0, 1.0],
        [1.0, 1.0, 2.0, 2.0],
        [1.0, 0.0, 2.0, 1.0],
    ]
    .map(aabb);
    assert_eq!(assert_exact(&boxes, cell(1.0)), 3);
}

#[test]
fn negative_coordinates_and_negative_zero_pair() {
    for boxes in [
        [[-0.4, 0.0, -0.1, 1.0], [-0.2, 0.0, 0.3, 1.0]],
        [[-0.4, -0.0, -0.0, 1.0], [0.0, -1.0, 0.3, -0.0]],
        [[-0.4, 0.0, 0.0, 1.0], [-0.0, -1.0, 0.3, 0.0]],
    ] {
        assert_eq!(assert_exact(&boxes.map(aabb), cell(1.0)), 1);
    }
}

#[test]
fn boxes_that_share_cells_or_slots_pair_once() {
    let boxes = [
        [0.5, 0.5, 1.5, 1.5],
        [0.6, 0.6, 1.6, 1.6],
        [2.5, 0.5, 3.5, 1.5],
        [2.6, 0.6, 9.0, 1.6],
    ];
    let two_slots = |it: &mut BroadPhaseOptions| (it.cell_size, it.table_size) = (Some(1.0), 2);
    assert_eq!(assert_exact(&boxes.map(aabb), two_slots), 2);
}

#[test]
fn boxes_outside_the_bounds_are_found() {
    let small_world = |it: &mut BroadPhaseOptions| it.bounds = Some(aabb([20.0, 20.0, 30.0, 30.0]));
    assert!(assert_exact(&Workload::Uniform.boxes(1000, 1), small_world) > 400);
}

#[test]
fn an_outlier_or_a_far_offset_is_exact_and_costs_auto_little() {
    let checked = |boxes: &[Aabb]| {
        let mut broad = holding(boxes, using(Algorithm::Auto));
        broad.pairs().unwrap();
        broad.stats().checked
    };
    let ordinary = crowd_and(&[]);
    let far: Vec<_> = ordinary
        .iter()
        .map(|it| Aabb::new(it.min + 1e7, it.max + 1e7))
        .collect();
    for boxes in [crowd_and(&[[1e23, 0.0, 1e23, 1.0]]), far] {
        assert_exact(&boxes, |_| ());
        assert!(checked(&boxes) <= 3 * checked(&ordinary));
    }
}

#[test]
fn the_whole_plane_pairs_with_everything() {
    let mut boxes = Workload::Points.boxes(300, 1);
    boxes.insert(100, Aabb::EVERYTHING);
    assert_eq!(assert_exact(&boxes, |_| ()), 300);
}

#[test]
fn boxes_exactly_one_cell_wide_touch_despite_rounding() {
    let boxes = [[9.45, 0.0, 10.15, 0.7], [10.15, 0.0, 10.85, 0.7]].map(aabb);
    assert_eq!(assert_exact(&boxes, cell(0.7)), 1);
}

#[test]
fn no_grid_walks_the_cells_of_a_giant() {
    let boxes = crowd_and(&[
        [-5e8, -5e8, 5e8, 5e8],
        [-INF, -INF, INF, 90.0],
        [0.0, 0.0, 4000.0, 4000.0],
    ]);
    assert_exact(&boxes, cell(1.0));
    for options in every_variant().into_iter().filter(|it| it.uses("cellSize")) {
        let mut broad = holding(
            &boxes,
            BroadPhaseOptions {
                cell_size: Some(1.0),
                ..options
            },
        );
        broad.pairs().unwrap();
        assert!(
            broad.stats().visits + broad.stats().entries < 500_000,
            "{options:?}"
        );
    }
}

#[test]
fn absurd_cell_sizes_are_exact_in_bounded_memory() {
    let boxes = Workload::Uniform.boxes(2000, 1);
    for size in [1e-30, 1e-6, 1e-2, 1e6, 1e30] {
        assert_exact(&boxes, cell(size));
        for mut options in every_variant() {
            cell(size)(&mut options);
            assert!(holding(&boxes, options).stats().bytes < 100 << 20);
        }
    }
}

#[test]
fn a_long_row_is_linear_in_auto_and_deep_in_none() {
    let row = Workload::SortedRow.boxes(50_000, 1);
    let column = row
        .iter()
        .map(|it| aabb([it.min.y, it.min.x, it.max.y, it.max.x]));
    let expected: Vec<_> = (1..50_000).map(|next| [next - 1, next]).collect();
    for mut boxes in [column.collect(), row] {
        for _ in 0..2 {
            for &algorithm in Algorithm::ALL.iter().filter(|it| **it != Algorithm::Brute) {
                let mut broad = holding(&boxes, using(algorithm));
                assert!(broad.sorted_pairs().unwrap() == expected, "{algorithm:?}");
                if matches!(algorithm, Algorithm::Auto | Algorithm::Sweep) {
                    assert!(broad.stats().checked < 10 * 50_000, "{algorithm:?}");
                }
            }
            boxes.reverse();
        }
    }
}
