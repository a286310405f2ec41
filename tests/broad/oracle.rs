//! The right answers, by the plainest loops, and the settings that every case runs under.

use nearmiss::*;

pub const INF: f32 = f32::INFINITY;

pub fn aabb([min_x, min_y, max_x, max_y]: [f32; 4]) -> Aabb {
    Aabb::from_edges(min_x, min_y, max_x, max_y)
}

pub fn overlap(a: &Aabb, b: &Aabb) -> bool {
    a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
}

pub fn all_pairs(boxes: &[Aabb]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (i, a) in boxes.iter().enumerate() {
        for (j, b) in boxes.iter().enumerate().skip(i + 1) {
            if overlap(a, b) {
                pairs.push([i as u32, j as u32]);
            }
        }
    }
    pairs
}

pub fn distance_squared(aabb: &Aabb, point: Vec2) -> f64 {
    let gap = |axis: usize| {
        let [low, high, at] = [aabb.min[axis], aabb.max[axis], point[axis]].map(f64::from);
        (low - at).max(at - high).max(0.0)
    };
    gap(0) * gap(0) + gap(1) * gap(1)
}

/// The answer to a query over named boxes, in the order that `in_order` gives.
pub fn answer(boxes: &[(u32, Aabb)], query: Query) -> Vec<u32> {
    let ranked = |keep, rank: &dyn Fn(&Aabb) -> Option<f64>| {
        let ranks = boxes
            .iter()
            .filter_map(|(name, it)| Some((rank(it)?, *name)));
        let mut ranks: Vec<_> = ranks.collect();
        ranks.sort_by(|a, b| a.partial_cmp(b).unwrap());
        ranks.iter().take(keep).map(|it| it.1).collect()
    };
    let those = |test: &dyn Fn(&Aabb) -> bool| ranked(usize::MAX, &|it| test(it).then_some(0.0));
    match query {
        Query::Rectangle(region) => those(&|it| overlap(it, &region)),
        Query::Point(point) => those(&|it| overlap(it, &Aabb::new(point, point))),
        Query::Circle(Circle { center, radius }) => {
            those(&|it| distance_squared(it, center) <= f64::from(radius).powi(2))
        }
        Query::Nearest { point, k } => ranked(k, &|it| Some(distance_squared(it, point))),
        Query::Ray(ray) => ranked(1, &|it| ray.distance_to(it)),
        _ => unreachable!(),
    }
}

/// Sorts the hits of a query whose order is not set.
pub fn in_order(query: Query, hits: &[u32]) -> Vec<u32> {
    let mut hits = hits.to_vec();
    if !matches!(query, Query::Nearest { .. }) {
        hits.sort_unstable();
    }
    hits
}

pub fn numbered(boxes: &[Aabb]) -> Vec<(u32, Aabb)> {
    (0..).zip(boxes.iter().copied()).collect()
}

pub fn using(algorithm: Algorithm) -> BroadPhaseOptions {
    BroadPhaseOptions {
        algorithm,
        ..Default::default()
    }
}

/// Every algorithm, and each variant of those that have some.
pub fn every_variant() -> Vec<BroadPhaseOptions> {
    let mut all: Vec<_> = Algorithm::ALL.iter().copied().map(using).collect();
    let mut vary = |algorithm, change: &dyn Fn(&mut BroadPhaseOptions)| {
        let mut options = using(algorithm);
        change(&mut options);
        if !all.contains(&options) {
            all.push(options);
        }
    };
    for &extent in GridExtent::ALL {
        for &lifetime in GridLifetime::ALL {
            vary(Algorithm::BucketGrid, &|it| {
                (it.extent, it.lifetime) = (extent, lifetime)
            });
        }
    }
    vary(Algorithm::BucketGrid, &|it| it.cell_aspect = 0.3);
    vary(Algorithm::HashGrid, &|it| {
        it.neighborhood = Neighborhood::Four
    });
    vary(Algorithm::Quadtree, &|it| it.adaptive_capacity = true);
    vary(Algorithm::Hybrid, &|it| {
        (it.threshold, it.above) = (2, Algorithm::HashGrid)
    });
    all
}

pub fn holding(boxes: &[Aabb], options: BroadPhaseOptions) -> BroadPhase {
    let mut broad = BroadPhase::new(options).unwrap();
    broad.update(boxes).unwrap();
    broad
}
