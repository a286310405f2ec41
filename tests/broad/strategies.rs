//! Random input that favours ties, borders and extremes.

use nearmiss::*;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

pub fn seeded(cases: u32) -> ProptestConfig {
    let env = |name| {
        std::env::var(name)
            .ok()
            .and_then(|it| it.parse::<u32>().ok())
    };
    ProptestConfig {
        cases: env("PROPTEST_CASES").unwrap_or(cases),
        rng_seed: RngSeed::Fixed(env("PROPTEST_RNG_SEED").unwrap_or(1).into()),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn finite_coordinate() -> impl Strategy<Value = f32> + Clone {
    prop_oneof![
        40 => (-24..24).prop_map(|halves| halves as f32 * 0.5),
        20 => (-20..20).prop_map(|cells| cells as f32 * 0.7),
        40 => -40.0f32..40.0,
        1 => select(vec![-0.0, 1e-42, 1e-20, 1e7, -1e9, 1e23, f32::MAX, f32::MIN]),
    ]
}

fn interval() -> impl Strategy<Value = (f32, f32)> + Clone {
    let length = prop_oneof![select(vec![0.0, 0.5, 0.7, 1.0, 2.0]), 0.0f32..4.0];
    let edge = prop_oneof![
        finite_coordinate(),
        select(vec![f32::INFINITY, f32::NEG_INFINITY])
    ];
    prop_oneof![
        50 => (finite_coordinate(), length).prop_map(|(low, length)| (low, low + length)),
        1 => (edge.clone(), edge).prop_map(|(a, b)| (a.min(b), a.max(b))),
    ]
}

pub fn any_box() -> impl Strategy<Value = Aabb> + Clone {
    (interval(), interval()).prop_map(|(x, y)| Aabb::from_edges(x.0, y.0, x.1, y.1))
}

pub fn boxes(most: usize) -> impl Strategy<Value = Vec<Aabb>> {
    prop::collection::vec(any_box(), 0..most)
}

pub fn any_group() -> impl Strategy<Value = Group> + Clone {
    prop_oneof![
        Just(Group::new(1, 2)),
        (0u32..8, 0u32..8).prop_map(|(category, mask)| Group::new(category, mask)),
    ]
}

pub fn any_query() -> impl Strategy<Value = Query> + Clone {
    let point = || (finite_coordinate(), finite_coordinate()).prop_map(Vec2::from);
    let reach = || prop_oneof![5 => 0.0f32..30.0, 1 => select(vec![0.0, 2.5, 1e30]), 2 => Just(f32::INFINITY)];
    let direction = prop_oneof![point(), select(vec![Vec2::X, Vec2::NEG_Y, Vec2::ONE])];
    let direction = direction.prop_filter("a direction", |it| *it != Vec2::ZERO);
    prop_oneof![
        any_box().prop_map(Query::Rectangle),
        (any_box(), any_box()).prop_map(|(a, b)| Query::Rectangle(a.union(&b))),
        point().prop_map(Query::Point),
        (point(), reach()).prop_map(|(center, radius)| Query::Circle(Circle { center, radius })),
        (point(), select(vec![0, 1, 2, 7, 50, usize::MAX]))
            .prop_map(|(point, k)| Query::Nearest { point, k }),
        (point(), direction, reach()).prop_map(|(origin, direction, max_distance)| {
            Query::Ray(Ray {
                origin,
                direction,
                max_distance,
            })
        }),
    ]
}

pub fn any_options() -> impl Strategy<Value = BroadPhaseOptions> {
    let cell_size = prop_oneof![0.2f32..20.0, select(vec![1e-30, 1e-3, 0.5, 0.7, 1.0, 1e30])];
    let grid = (
        prop::option::weighted(0.8, cell_size),
        select(vec![1.0, 1.0, 1.0 / 64.0, 0.7, 64.0]),
        select(GridExtent::ALL),
        select(vec![1, 2, 5, 32, 4096]),
        select(GridLifetime::ALL),
        select(Neighborhood::ALL),
    );
    let tree = (
        select(vec![1, 4, 8, 65_536]),
        any::<bool>(),
        select(vec![0, 2, 20, 64]),
        select(vec![0.0, 0.25, 4.0]),
    );
    let bounds = (any_box(), any_box()).prop_map(|(a, b)| a.union(&b));
    let bounds = bounds.prop_filter("finite", |it| it.min.is_finite() && it.max.is_finite());
    let algorithm = prop_oneof![3 => select(Algorithm::ALL), 1 => Just(Algorithm::BucketGrid)];
    let hybrid = (
        0u32..200,
        select(&Algorithm::ALL[..Algorithm::ALL.len() - 1]),
    );
    (algorithm, grid, tree, hybrid, prop::option::of(bounds)).prop_map(
        |(algorithm, grid, tree, hybrid, bounds)| {
            let mut it = BroadPhaseOptions {
                algorithm,
                bounds,
                ..Default::default()
            };
            (
                it.cell_size,
                it.cell_aspect,
                it.extent,
                it.table_size,
                it.lifetime,
                it.neighborhood,
            ) = grid;
            (
                it.leaf_capacity,
                it.adaptive_capacity,
                it.max_depth,
                it.leaf_margin,
            ) = tree;
            (it.threshold, it.above) = hybrid;
            it
        },
    )
}
