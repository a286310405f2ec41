//! What a far outlier costs the searches that widen, in counted comparisons.

use crate::oracle::*;
use nearmiss::*;

#[test]
fn with_an_outlier_a_far_nearest_or_a_long_ray_compares_under_a_hundredth_of_the_boxes() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut point = || Vec2::new(random.f32(), random.f32()) * 1000.0;
    let unit = |center| Aabb::around(center, Vec2::splat(0.5));
    let mut boxes: Vec<_> = (0..100_000).map(|_| unit(point())).collect();
    let points: Vec<_> = (0..40).map(|_| point()).collect();
    boxes.push(unit(Vec2::splat(1e7)));
    let (mut spoilt, named) = (holding(&boxes, Default::default()), numbered(&boxes));

    let kinds: [fn(Vec2) -> Query; 2] = [
        |point| Query::Nearest { point, k: 1 },
        |origin| Query::Ray(Ray::new(origin, Vec2::ONE)),
    ];
    for kind in kinds {
        let work = |broad: &mut BroadPhase, shift: Vec2| -> usize {
            let traces = points
                .iter()
                .map(|&it| broad.trace(kind(it + shift)).unwrap());
            traces.map(|it| it.checked.len() + it.cells.len()).sum()
        };
        for shift in [
            [0.0, 0.0],
            [-1e5, 0.0],
            [0.0, 1e5],
            [-1e5, -1e5],
            [4e6, 4e6],
        ]
        .map(Vec2::from)
        {
            let (query, cost) = (kind(points[0] + shift), work(&mut spoilt, shift));
            assert!(cost / points.len() < boxes.len() / 100, "{query:?}: {cost}");
            assert_eq!(spoilt.trace(query).unwrap().hits, answer(&named, query));
        }
    }
}

#[test]
fn from_far_away_the_nearer_box_wins_though_the_distances_round_alike() {
    let boxes = [aabb([9.0, 0.0, 9.0, 0.0]), aabb([0.0, 0.0, 0.0, 0.0])];
    let mut broad = holding(&boxes, Default::default());
    assert_eq!(broad.nearest(Vec2::new(0.0, -1e9), 2).unwrap(), [1, 0]);
}
