use crate::oracle::*;
use nearmiss::Workload;
use nearmiss::*;

fn assert_names<T>(result: Result<T>, kind: ErrorKind, words: &str) {
    let error = result.err().expect("a refusal");
    assert_eq!(error.kind(), kind, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn bad_input_is_named_and_the_earlier_boxes_still_answer() {
    use ErrorKind::InvalidArgument as Invalid;
    let good = aabb([0.0, 0.0, 1.0, 1.0]);
    let (nan, inverted) = (aabb([0.0, f32::NAN, 1.0, 1.0]), aabb([2.0, 0.0, 1.0, 1.0]));
    for options in every_variant() {
        let mut broad = holding(&[good, good], options);
        assert_names(
            broad.update(&[good, good, nan]),
            Invalid,
            "box 2: [0.0, NaN",
        );
        assert_names(broad.update(&[inverted]), Invalid, "minX > maxX");
        assert_names(broad.set_static(&[good, nan], None), Invalid, "box 1");
        assert_names(
            broad.update_grouped(&[good], &[]),
            Invalid,
            "0 groups for 1 boxes",
        );
        assert_names(broad.pairs_with(&[nan]), Invalid, "box 0");
        assert_names(broad.query(inverted), Invalid, "the rectangle");
        assert_names(broad.nearest(Vec2::NAN, 1), Invalid, "the point");
        assert_names(
            broad.query_circle(Circle::new(Vec2::ZERO, -1.0)),
            Invalid,
            "radius",
        );
        assert_names(
            broad.raycast(Ray::new(Vec2::ZERO, Vec2::ZERO)),
            Invalid,
            "direction",
        );
        assert_names(broad.density(good, 0, 4), Invalid, "0 × 4");
        assert_names(broad.density(Aabb::EVERYTHING, 4, 4), Invalid, "finite");
        assert_names(
            broad.density(good, 1 << 20, 1 << 20),
            ErrorKind::LimitExceeded,
            "limit",
        );
        let queries = [good, nan].map(Query::Rectangle);
        assert_names(
            broad.query_batch(queries, &mut Batch::default()),
            Invalid,
            "query 1",
        );
        for cell_size in [0.0, -1.0, f32::NAN, INF].map(Some) {
            let bad = BroadPhaseOptions {
                cell_size,
                ..options
            };
            assert_names(broad.set_options(bad), Invalid, "cellSize");
        }
        assert_eq!(broad.pairs().unwrap(), [[0, 1]]);
    }
}

#[test]
fn unknown_and_contradictory_options_are_named() {
    use ErrorKind::InvalidArgument as Invalid;
    let mut options = BroadPhaseOptions::default();
    assert_names(
        "octree".parse::<Algorithm>(),
        Invalid,
        "\"octree\"; use one of: brute",
    );
    assert_names(
        options.set("cellsize", &OptionValue::Number(1.0)),
        Invalid,
        "cellSize",
    );
    options.bounds = Some(aabb([1.0, 0.0, 0.0, 1.0]));
    assert_names(BroadPhase::new(options), Invalid, "bounds");
    (options.bounds, options.above) = (None, Algorithm::Hybrid);
    assert_names(BroadPhase::new(options), Invalid, "above");
}

#[test]
fn a_pile_on_one_spot_is_refused_by_the_pair_limit() {
    let boxes = vec![aabb([0.0, 0.0, 1.0, 1.0]); 200_000];
    for mut options in every_variant() {
        // The default limit takes a quarter of a gigabyte to reach, so one algorithm stands for all.
        if options.algorithm != Algorithm::Auto {
            options.max_pairs = 1_000_000;
        }
        let mut broad = holding(&boxes, options);
        let words = format!("pair limit of {}", options.max_pairs);
        assert_names(broad.pairs(), ErrorKind::LimitExceeded, &words);
        broad.update(&boxes[..3]).unwrap();
        assert_eq!(broad.pairs().unwrap().len(), 3);
    }
}

#[test]
fn the_pair_limit_itself_is_allowed() {
    let boxes = [aabb([0.0, 0.0, 1.0, 1.0]); 5];
    let limited = |max_pairs| {
        holding(
            &boxes,
            BroadPhaseOptions {
                max_pairs,
                ..Default::default()
            },
        )
    };
    assert_eq!(limited(10).pairs().unwrap().len(), 10);
    assert_names(limited(9).pairs(), ErrorKind::LimitExceeded, "maxPairs");
    assert_names(
        limited(9).pairs_with(&boxes),
        ErrorKind::LimitExceeded,
        "maxPairs",
    );
}

#[test]
fn a_crowd_that_never_pairs_with_itself_is_not_compared_with_itself() {
    let mut groups = vec![Group::new(1, 2); 200_000];
    groups[7] = Group::new(2, 1);
    let mut broad = BroadPhase::default();
    broad
        .update_grouped(&vec![aabb([0.0, 0.0, 1.0, 1.0]); 200_000], &groups)
        .unwrap();
    assert_eq!(broad.pairs().unwrap().len(), 199_999);
    assert_eq!(broad.stats().checked, 199_999);
}

#[test]
fn hopeless_work_and_too_many_boxes_are_refused_at_once() {
    let boxes = Workload::Uniform.boxes(500_000, 1);
    for algorithm in [
        Algorithm::Brute,
        Algorithm::BucketGrid,
        Algorithm::HashGrid,
        Algorithm::Quadtree,
    ] {
        let options = BroadPhaseOptions {
            cell_size: Some(1e9),
            max_depth: 0,
            ..using(algorithm)
        };
        assert_names(
            holding(&boxes, options).pairs(),
            ErrorKind::LimitExceeded,
            "comparisons",
        );
    }
    let too_many = vec![Aabb::default(); MAX_BOXES + 1];
    assert_names(
        BroadPhase::default().update(&too_many),
        ErrorKind::LimitExceeded,
        "8000000",
    );
}
