use crate::oracle::*;
use crate::strategies::*;
use nearmiss::Workload;
use nearmiss::*;
use proptest::collection::vec;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn pairs_stay_exact_as_boxes_move_come_and_go(
        options in any_options(),
        mut boxes in boxes(250),
        steps in vec((vec((any::<usize>(), any_box()), 0..12), 0usize..6, boxes(6)), 0..5),
    ) {
        let mut broad = holding(&boxes, options);
        prop_assert_eq!(broad.sorted_pairs()?, all_pairs(&boxes));
        for (moves, removed, added) in steps {
            boxes.truncate(boxes.len().saturating_sub(removed));
            boxes.extend(added);
            for (index, aabb) in moves.into_iter().take(boxes.len()) {
                let index = index % boxes.len();
                boxes[index] = aabb;
            }
            broad.update(&boxes)?;
            prop_assert_eq!(broad.sorted_pairs()?, all_pairs(&boxes));
        }
    }

    #[test]
    fn groups_and_statics_filter_the_pairs(
        options in [any_options(), any_options()],
        fixed in vec((any_box(), any_group()), 0..120),
        moving in vec((any_box(), any_group()), 0..120),
        grouped in any::<[bool; 2]>(),
    ) {
        let (boxes, mut groups): (Vec<_>, Vec<_>) = fixed.iter().chain(&moving).copied().unzip();
        let statics = fixed.len();
        let mut broad = BroadPhase::new(options[0])?;
        match grouped[0] {
            true => broad.update_grouped(&boxes[statics..], &groups[statics..])?,
            false => {
                groups[statics..].fill(Group::default());
                broad.update(&boxes[statics..])?;
            }
        }
        broad.set_static(&boxes[..statics], grouped[1].then_some(&groups[..statics]))?;
        if !grouped[1] {
            groups[..statics].fill(Group::default());
        }
        let mut expected = all_pairs(&boxes);
        expected.retain(|pair| {
            let [a, b] = pair.map(|index| groups[index as usize]);
            pair[1] as usize >= statics && a.category & b.mask != 0 && b.category & a.mask != 0
        });
        prop_assert_eq!(broad.sorted_pairs()?, &expected);
        broad.set_options(options[1])?;
        prop_assert_eq!(broad.sorted_pairs()?, &expected);
    }

    #[test]
    fn every_query_is_exact_alone_and_in_a_batch(
        options in any_options(),
        boxes in boxes(250),
        statics in 0usize..40,
        queries in vec(any_query(), 12),
    ) {
        let (fixed, moving) = boxes.split_at(statics.min(boxes.len()));
        let (mut broad, mut batch) = (holding(moving, options), Batch::default());
        broad.set_static(fixed, None)?;
        broad.query_batch(queries.clone(), &mut batch)?;
        prop_assert_eq!(batch.iter().len(), queries.len());
        for (&query, batched) in queries.iter().zip(batch.iter()) {
            let alone = match query {
                Query::Rectangle(region) => broad.query(region)?.to_vec(),
                Query::Circle(circle) => broad.query_circle(circle)?.to_vec(),
                Query::Point(point) => broad.query_point(point)?.to_vec(),
                Query::Nearest { point, k } => broad.nearest(point, k)?.to_vec(),
                Query::Ray(ray) => broad.raycast(ray)?.iter().map(|hit| hit.index).collect(),
                _ => unreachable!(),
            };
            let expected = answer(&numbered(&boxes), query);
            prop_assert_eq!(in_order(query, &alone), &expected[..], "{:?}", query);
            prop_assert_eq!(in_order(query, batched), expected, "{:?}", query);
        }
    }

    #[test]
    fn pairs_between_two_sets_are_exact(options in any_options(), own in boxes(120), others in boxes(40)) {
        let mut found = holding(&own, options).pairs_with(&others)?;
        found.sort_unstable();
        let split = own.len() as u32;
        let across = all_pairs(&[own, others].concat()).into_iter().filter(|&[a, b]| a < split && b >= split);
        prop_assert_eq!(found, across.map(|[a, b]| [a, b - split]).collect::<Vec<_>>());
    }

    #[test]
    fn density_counts_the_boxes_in_each_cell(options in any_options(), boxes in boxes(120)) {
        let counts = holding(&boxes, options).density(aabb([-8.0, 1.0, 8.0, 13.0]), 8, 3)?;
        let reaches = |it: &Aabb, axis: usize, low: f32, size: f32, last: bool| {
            it.max[axis] >= low && (it.min[axis] < low + size || (last && it.min[axis] == low + size))
        };
        // Edges within rounding of a border may fall either way.
        prop_assume!(boxes.iter().all(|it| [it.min.x, it.max.x].iter().all(|x| *x == 0.0 || x.abs() > 1e-9)));
        for (cell, &count) in counts.iter().enumerate() {
            let (column, row) = (cell % 8, cell / 8);
            let inside = boxes.iter().filter(|it| {
                reaches(it, 0, -8.0 + 2.0 * column as f32, 2.0, column == 7)
                    && reaches(it, 1, 1.0 + 4.0 * row as f32, 4.0, row == 2)
            });
            prop_assert_eq!(count as usize, inside.count());
        }
    }
}

#[test]
fn every_variant_is_exact_on_every_workload() {
    for &workload in Workload::ALL {
        let boxes = workload.boxes(2000, 7);
        let expected = all_pairs(&boxes);
        for options in every_variant() {
            let mut broad = holding(&boxes, options);
            assert!(
                broad.sorted_pairs().unwrap() == expected,
                "{workload:?} {options:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Few boxes are one strip, so the awkward ones are repeated until `auto` has to cut.
    #[test]
    fn auto_is_exact_across_its_cuts(
        pattern in vec(any_box(), 60..250),
        queries in vec(any_query(), 8),
    ) {
        let copy = |index: usize| {
            let (aabb, tile) = (pattern[index % pattern.len()], index / pattern.len());
            let shift = Vec2::new((tile % 8) as f32, (tile / 8) as f32) * 32.0;
            Aabb::new(aabb.min + shift, aabb.max + shift)
        };
        let boxes: Vec<_> = (0..4200).map(copy).collect();
        let mut auto = holding(&boxes, using(Algorithm::Auto));
        prop_assert!(auto.sorted_pairs()? == all_pairs(&boxes));
        prop_assert!(auto.stats().cells > 1);
        for query in queries {
            let hits = auto.trace(query)?.hits;
            prop_assert!(in_order(query, &hits) == answer(&numbered(&boxes), query), "{:?}", query);
        }
    }
}

#[test]
fn auto_is_exact_on_large_workloads_at_any_thread_count() {
    let mut autos = [1, 2].map(|threads| {
        holding(
            &[],
            BroadPhaseOptions {
                threads,
                ..Default::default()
            },
        )
    });
    for &workload in Workload::ALL {
        let boxes = workload.boxes(40_000, 3);
        let mut tree = holding(&boxes, using(Algorithm::Bvh));
        for auto in &mut autos {
            auto.update(&boxes).unwrap();
            assert!(auto.sorted_pairs() == tree.sorted_pairs(), "{workload:?}");
        }
        assert_eq!(autos[0].stats().checked, autos[1].stats().checked);
        for two in boxes.chunks(2).take(8) {
            let nearest = Query::Nearest {
                point: two[0].center(),
                k: 5,
            };
            let ray = Ray::new(two[0].max + 3.0, Vec2::new(0.3, -1.0));
            for query in [
                Query::Rectangle(two[0].union(&two[1])),
                nearest,
                Query::Ray(ray),
            ] {
                let hits = autos[0].trace(query).unwrap().hits;
                assert!(
                    in_order(query, &hits) == answer(&numbered(&boxes), query),
                    "{workload:?}"
                );
            }
        }
    }
}

#[test]
fn a_ray_reports_how_far_it_went() {
    let boxes = [aabb([3.0, 4.0, 9.0, 9.0]), aabb([-2.0, -1.0, -1.0, 1.0])];
    let mut broad = holding(&boxes, Default::default());
    let mut cast = |x, y, max_distance| {
        let ray = Ray {
            max_distance,
            ..Ray::new(Vec2::ZERO, Vec2::new(x, y))
        };
        broad
            .raycast(ray)
            .unwrap()
            .map(|hit| (hit.index, hit.distance))
    };
    assert_eq!(cast(6.0, 8.0, INF), Some((0, 5.0)));
    assert_eq!(cast(6.0, 8.0, 4.9), None);
    assert_eq!(cast(-0.1, 0.0, 1.0), Some((1, 1.0)));
    assert_eq!(cast(0.0, 1.0, INF), None);
}
