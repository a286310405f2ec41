//! Filters, distances and queries on circles, on all three classes, held to a look at every thing.

use crate::oracle::*;
use crate::strategies::*;
use nearmiss::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Copy, Debug)]
enum Form {
    Box(Aabb),
    Disc(Circle),
}

/// An id, a form and a category.
type Thing = (u32, Form, u32);

impl Form {
    fn gap(self, aabb: Aabb) -> f64 {
        match self {
            Self::Box(own) => distance_squared(&own, aabb.min).sqrt(),
            Self::Disc(disc) => {
                (distance_squared(&aabb, disc.center).sqrt() - f64::from(disc.radius)).max(0.0)
            }
        }
    }

    fn along(self, ray: Ray) -> Option<f64> {
        let disc = match self {
            Self::Box(aabb) => return ray.distance_to(&aabb),
            Self::Disc(disc) => disc,
        };
        let offset = disc.center.as_dvec2() - ray.origin.as_dvec2();
        let (direction, radius) = (ray.direction.as_dvec2().normalize(), f64::from(disc.radius));
        if offset.length_squared() <= radius * radius {
            return Some(0.0);
        }
        let half_chord = (radius * radius - offset.perp_dot(direction).powi(2)).sqrt();
        let (middle, length) = (offset.dot(direction), f64::from(ray.max_distance));
        (middle > 0.0 && middle - half_chord <= length).then(|| (middle - half_chord).max(0.0))
    }

    /// How far away it is, if the query finds it.
    fn distance(self, query: Query, max_distance: f32) -> Option<f64> {
        let within = |point, reach: f32| {
            Some(self.gap(Aabb::new(point, point))).filter(|&gap| gap <= reach.into())
        };
        match (query, self) {
            (Query::Rectangle(region), Self::Box(own)) => overlap(&own, &region).then_some(0.0),
            (Query::Rectangle(region), _) => (self.gap(region) == 0.0).then_some(0.0),
            (Query::Point(point), _) => within(point, 0.0),
            (Query::Circle(circle), _) => within(circle.center, circle.radius).map(|_| 0.0),
            (Query::Nearest { point, .. }, _) => within(point, max_distance),
            (Query::Ray(ray), _) => self.along(ray),
            _ => unreachable!(),
        }
    }
}

fn expected(things: &[Thing], query: Query, filter: Filter) -> Vec<(f64, u32)> {
    let mut hits: Vec<_> = (things.iter())
        .filter(|(id, ..)| !filter.ignore.contains(id))
        .filter(|(.., category)| filter.mask.is_none_or(|mask| mask & category != 0))
        .filter_map(|&(id, form, _)| Some((form.distance(query, filter.max_distance)?, id)))
        .collect();
    // Two boxes' squares can differ where their roots do not.
    let rank = |&(distance, id): &(f64, u32)| match (query, things.iter().find(|it| it.0 == id)) {
        (Query::Nearest { point, .. }, Some((_, Form::Box(aabb), _))) => {
            (distance_squared(aabb, point), id)
        }
        _ => (distance * distance, id),
    };
    hits.sort_by_cached_key(|hit| {
        let (square, id) = rank(hit);
        (square.to_bits(), id)
    });
    hits.truncate(match query {
        Query::Nearest { k, .. } => k,
        Query::Ray(_) => 1,
        _ => usize::MAX,
    });
    hits
}

/// A query, a mask, which things to ignore, and a distance for `nearest`.
type Case = (Query, Option<u32>, Vec<usize>, f32);

fn any_case() -> impl Strategy<Value = Case> + Clone {
    let ignored = prop_oneof![vec(any::<usize>(), 0..3), vec(any::<usize>(), 0..150)];
    let reach = prop_oneof![select(vec![0.0, 2.5, INF, INF]), 0.0f32..20.0];
    // A gap of 1e-20 from a rim is lost in the sums above.
    let is_coarse = |it: Vec2| !(it.abs().cmplt(Vec2::splat(1e-9)) & it.cmpne(Vec2::ZERO)).any();
    let query = any_query().prop_filter("no tiny coordinate", move |query| match *query {
        Query::Rectangle(region) => is_coarse(region.min) && is_coarse(region.max),
        Query::Point(point) | Query::Nearest { point, .. } => is_coarse(point),
        Query::Circle(circle) => is_coarse(circle.center),
        Query::Ray(ray) => is_coarse(ray.origin) && is_coarse(ray.direction),
        _ => unreachable!(),
    });
    (query, prop::option::of(0u32..8), ignored, reach)
}

/// Asks one object the same alone and in a batch. `$id` makes its type of id from a number,
/// and `$hit` is the field of a ray's hit that holds one.
macro_rules! check {
    ($object:expr, $things:expr, $case:expr, $id:expr, $hit:ident) => {{
        let (things, (query, mask, ignored, max_distance)): (&[Thing], Case) = ($things, $case);
        let id_at = |place: usize| {
            things
                .get(place % (things.len() + 1))
                .map_or(999, |it| it.0)
        };
        let numbers: Vec<u32> = ignored.into_iter().map(id_at).collect();
        let ids: Vec<_> = numbers.iter().copied().map($id).collect();
        let filter = Filter {
            mask,
            ignore: &numbers,
            max_distance,
        };
        let (distances, hits): (Vec<_>, Vec<_>) =
            expected(things, query, filter).into_iter().unzip();
        let filter = Filter {
            mask,
            ignore: &ids,
            max_distance,
        };

        let search = $object.filtered(filter);
        let alone: Vec<u32> = match query {
            Query::Rectangle(region) => bytemuck::cast_slice(search.query(region)?).to_vec(),
            Query::Circle(circle) => bytemuck::cast_slice(search.query_circle(circle)?).to_vec(),
            Query::Point(point) => bytemuck::cast_slice(search.query_point(point)?).to_vec(),
            Query::Nearest { point, k } => bytemuck::cast_slice(search.nearest(point, k)?).to_vec(),
            Query::Ray(ray) => {
                let hit = search.raycast(ray)?;
                let distance = hit.map(|hit| hit.distance);
                prop_assert_eq!(distance, distances.first().copied(), "{:?}", query);
                hit.iter().map(|hit| bytemuck::cast(hit.$hit)).collect()
            }
            _ => unreachable!(),
        };
        prop_assert_eq!(&in_order(query, &alone), &hits, "{:?} {:?}", query, filter);

        let mut batch = Batch::default();
        $object
            .filtered(filter)
            .query_batch([query, query], &mut batch)?;
        for batched in batch.iter() {
            prop_assert_eq!(&in_order(query, batched), &hits, "{:?} {:?}", query, filter);
        }
        let measures = matches!(query, Query::Nearest { .. } | Query::Ray(_));
        prop_assert_eq!(
            batch.distances,
            distances.repeat(if measures { 2 } else { 0 })
        );
    }};
}

/// On a lattice, so that many only touch, with a few giants and far outliers.
fn any_disc() -> impl Strategy<Value = Circle> + Clone {
    let coordinate = || {
        prop_oneof![
            50 => (-24..24).prop_map(|halves| halves as f32 * 0.5),
            50 => -40.0f32..40.0,
            1 => select(vec![1e4, -1e6]),
        ]
    };
    let radius =
        prop_oneof![30 => select(vec![0.5, 1.0, 2.5]), 30 => 0.01f32..2.0, 1 => Just(30.0)];
    (coordinate(), coordinate(), radius).prop_map(|(x, y, r)| Circle::new(Vec2::new(x, y), r))
}

/// Adds, moves or removes a thing, or does something else that the class has.
fn any_edit<T: std::fmt::Debug>(
    form: impl Strategy<Value = T>,
) -> impl Strategy<Value = (u8, usize, T, Group)> {
    (0u8..8, any::<usize>(), form, any_group())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_broad_phase_filters_its_boxes_or_circles(
        options in any_options(),
        fixed in vec((any_box(), any_group()), 0..30),
        moving in vec((any_box(), any_disc(), any_group()), 0..200),
        has_circles: bool,
        cases in vec(any_case(), 12),
    ) {
        let mut broad = BroadPhase::new(options)?;
        let (boxes, groups): (Vec<_>, Vec<_>) = fixed.iter().copied().unzip();
        broad.set_static(&boxes, Some(&groups))?;
        let (boxes, discs, groups): (Vec<_>, Vec<_>, Vec<_>) = moving.iter().copied().collect();
        match has_circles {
            true => broad.update_circles(&discs, Some(&groups))?,
            false => broad.update_grouped(&boxes, &groups)?,
        }
        let form = |aabb, disc| if has_circles { Form::Disc(disc) } else { Form::Box(aabb) };
        let all = (fixed.iter().map(|it| (Form::Box(it.0), it.1)))
            .chain(moving.iter().map(|it| (form(it.0, it.1), it.2)));
        let things: Vec<_> = (0..).zip(all).map(|(id, it)| (id, it.0, it.1.category)).collect();
        for case in cases {
            check!(broad, &things, case, u32::from, index);
        }
    }

    #[test]
    fn a_box_index_filters_between_edits(
        options in any_options(),
        first in vec((any_box(), any_group()), 0..150),
        turns in vec((vec(any_edit(any_box()), 0..4), any_case()), 20),
    ) {
        let (mut index, mut things) = (BoxIndex::new(options)?, Vec::<Thing>::new());
        for (aabb, group) in first {
            things.push((index.insert(aabb, group)?, Form::Box(aabb), group.category));
        }
        for (edits, case) in turns {
            for (kind, place, aabb, group) in edits {
                match (kind, place.checked_rem(things.len())) {
                    (0..3, Some(place)) => drop(index.remove(things.swap_remove(place).0)?),
                    (3..6, Some(place)) => {
                        index.move_to(things[place].0, aabb)?;
                        things[place].1 = Form::Box(aabb);
                    }
                    _ => things.push((index.insert(aabb, group)?, Form::Box(aabb), group.category)),
                }
            }
            check!(index, &things, case, u32::from, index);
        }
    }

    #[test]
    fn a_world_filters_between_edits_and_ticks(
        algorithm in select(Algorithm::ALL),
        first in vec((any_disc(), any_group()), 0..150),
        turns in vec((vec(any_edit(any_disc()), 0..4), any_case()), 30),
    ) {
        let mut world = World::new(WorldOptions { broad_phase: using(algorithm), ..Default::default() })?;
        let options = |group, bits: usize| {
            BodyOptions { group, pinned: bits % 3 == 1, sensor: bits % 5 == 1, ..Default::default() }
        };
        for (number, (disc, group)) in first.into_iter().enumerate() {
            world.add_body(disc, &options(group, number))?;
        }
        for (edits, case) in turns {
            for (kind, place, disc, group) in edits {
                // Among the last few, so that one body is often edited twice.
                let body = world.handles().nth(world.len().saturating_sub(1 + place % 12));
                let (position, radius, options) = (disc.center, disc.radius, options(group, place));
                match (kind, body) {
                    (0..2, Some(body)) => world.remove_body(body)?,
                    (2..4, Some(body)) => world.set_position(body, position)?,
                    (4, Some(body)) => world.set_body(body, &Body { position, radius, options })?,
                    (5, _) if place % 4 == 0 => world.step(1.0 / 60.0)?,
                    _ => drop(world.add_body(disc, &options)?),
                }
            }
            let thing = |handle: BodyHandle| {
                let Body { position, radius, options } = world.body(handle).unwrap();
                (handle.0, Form::Disc(Circle::new(position, radius)), options.group.category)
            };
            let things: Vec<_> = world.handles().map(thing).collect();
            check!(world, &things, case, BodyHandle, body);
        }
    }

    #[test]
    fn density_and_pairs_with_see_only_the_circles_that_are_kept(
        options in any_options(),
        moving in vec((any_disc(), any_group()), 0..150),
        mask in 0u32..8,
    ) {
        let (discs, groups): (Vec<_>, Vec<_>) = moving.iter().copied().unzip();
        let mut broad = BroadPhase::new(options)?;
        broad.update_circles(&discs, Some(&groups))?;
        let things: Vec<_> = (0..).zip(moving).map(|(id, it)| (id, Form::Disc(it.0), it.1.category)).collect();
        let filter = Filter { mask: Some(mask), ignore: &[0, 3], ..Default::default() };
        // Off the lattice, so that no circle only touches a cell.
        let corner = |x: u32, y: u32| Vec2::new(2.0 * x as f32, 4.0 * y as f32) - (8.0 + 1.0 / 1024.0);
        let cell = |it: u32| Aabb::new(corner(it % 8, it / 8), corner(it % 8 + 1, it / 8 + 1));
        let cells: Vec<_> = (0..24).map(cell).collect();

        let counts = broad.filtered(filter).density(cells[0].union(&cells[23]), 8, 3)?;
        let mut pairs = broad.filtered(filter).pairs_with(&cells)?;
        pairs.sort_unstable();
        for (number, cell) in (0..).zip(cells) {
            let hits = expected(&things, Query::Rectangle(cell), filter);
            prop_assert_eq!(counts[number as usize] as usize, hits.len());
            let paired = pairs.iter().filter(|pair| pair[1] == number).map(|pair| pair[0]);
            prop_assert!(paired.eq(hits.iter().map(|hit| hit.1)));
        }
    }
}
