//! Circles' pairs and the lists of neighbours, held to whole-number arithmetic.

use crate::oracle::*;
use crate::strategies::*;
use nearmiss::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// `x, y, radius` in whole units. Each is below 2²⁴, so that an `f32` holds it exactly.
type Whole = [i64; 3];

fn circle(x: f32, y: f32, radius: f32) -> Circle {
    Circle::new(Vec2::new(x, y), radius)
}

/// A power of two scales with no rounding.
fn scaled(wholes: &[Whole], exponent: i32) -> Vec<Circle> {
    let scale = |it: i64| (it as f64 * 2f64.powi(exponent)) as f32;
    let one = |&[x, y, radius]: &Whole| circle(scale(x), scale(y), scale(radius));
    wholes.iter().map(one).collect()
}

fn touching(wholes: &[Whole]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for (i, a) in wholes.iter().enumerate() {
        for (j, b) in wholes.iter().enumerate().skip(i + 1) {
            if (a[0] - b[0]).pow(2) + (a[1] - b[1]).pow(2) <= (a[2] + b[2]).pow(2) {
                pairs.push([i as u32, j as u32]);
            }
        }
    }
    pairs
}

fn assert_pairs(broad: &mut BroadPhase, expected: &[Pair]) {
    let mut lists = vec![Vec::new(); broad.len()];
    for &[a, b] in expected {
        lists[a as usize].push(b);
        lists[b as usize].push(a);
    }
    let options = *broad.options();
    let found = broad.neighbors().unwrap();
    assert_eq!(found.indices.len(), 2 * expected.len(), "{options:?}");
    let sorted = |list: &[u32]| in_order(Query::Point(Vec2::ZERO), list);
    assert!(found.iter().map(sorted).eq(lists), "{options:?}");
    assert_eq!(broad.stats().overlapping, expected.len() as u64);
    assert!(broad.sorted_pairs().unwrap() == expected, "{options:?}");
}

/// Crowds in which many only touch: of one size, of like sizes, or with giants and outliers.
fn crowd(most: usize) -> impl Strategy<Value = Vec<Whole>> {
    let radii = select(vec![0..1i64, 5..6, 3..7, 0..12]);
    let sides = (select(vec![1i64, 40, 150]), select(vec![1i64, 40, 150]));
    let shift = select(vec![0i64, -70, 16_000_000]);
    (radii, sides, shift, 0u32..2).prop_flat_map(move |(radii, (width, height), shift, odd)| {
        let usual = (shift..shift + width, 0..height, radii).prop_map(Whole::from);
        let far = || -8_000_000..8_000_000i64;
        let giant = (far(), far(), 0..12_000_000i64).prop_map(Whole::from);
        vec(prop_oneof![60 => usual, odd => giant], 0..most)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn circles_pair_exactly_at_any_scale(
        options in prop_oneof![any_options().boxed(), Just(using(Algorithm::Auto)).boxed()],
        frames in vec(crowd(300), 1..3),
        exponent in select(vec![0, 0, -3, -30, -75, -149, 40, 64, 103]),
    ) {
        let mut broad = BroadPhase::new(options)?;
        for wholes in frames {
            broad.update_circles(&scaled(&wholes, exponent), None)?;
            assert_pairs(&mut broad, &touching(&wholes));
        }
    }

    #[test]
    fn circles_respect_groups_and_meet_static_boxes(
        other in any_options(),
        wholes in crowd(250),
        fixed in vec((-80..150i64, 0..150i64, 0..20i64, 0..20i64), 0..300),
        groups in prop::option::of(vec(any_group(), 550)),
    ) {
        let (circles, statics) = (scaled(&wholes, -2), fixed.len());
        let of = |range| groups.as_ref().map(|all| &all[range]);
        let mut expected = Vec::new();
        for (index, &[x, y, radius]) in (statics as u32..).zip(&wholes) {
            for (other, &(left, low, width, height)) in (0..).zip(&fixed) {
                let gaps = [x - x.clamp(left, left + width), y - y.clamp(low, low + height)];
                if gaps[0].pow(2) + gaps[1].pow(2) <= radius.pow(2) {
                    expected.push([other, index]);
                }
            }
        }
        let edges = fixed.iter().map(|&(x, y, width, height)| [x, y, x + width, y + height]);
        let fixed: Vec<_> = edges.map(|edges| aabb(edges.map(|it| it as f32 / 4.0))).collect();
        expected.extend(touching(&wholes).iter().map(|pair| pair.map(|it| it + statics as u32)));
        expected.sort_unstable();
        if let Some(groups) = &groups {
            expected.retain(|&[a, b]| groups[a as usize].collides(groups[b as usize]));
        }
        let auto = using(Algorithm::Auto);
        for [first, second] in [[other, auto], [auto, other]] {
            let mut broad = BroadPhase::new(first)?;
            broad.update_circles(&circles, of(statics..statics + circles.len()))?;
            broad.set_static(&fixed, of(0..statics))?;
            assert_pairs(&mut broad, &expected);
            broad.set_options(second)?;
            assert_pairs(&mut broad, &expected);
        }
    }

    #[test]
    fn boxes_and_circles_take_turns(options in any_options(), boxes in boxes(200), wholes in crowd(200)) {
        let mut broad = BroadPhase::new(options)?;
        for _ in 0..2 {
            broad.update_circles(&scaled(&wholes, 0), None)?;
            assert_pairs(&mut broad, &touching(&wholes));
            broad.update(&boxes)?;
            assert_pairs(&mut broad, &all_pairs(&boxes));
        }
    }
}

#[test]
fn rounding_never_decides_a_pair() {
    let (huge, tiny) = (circle(1e30, 0.0, 1e30), f32::from_bits(1));
    let cases = [
        (huge, circle(0.0, 0.0, 0.0), true),
        (huge, circle(-tiny, 0.0, 0.0), false),
        (huge, circle(-tiny, 0.0, tiny), true),
        (huge, circle(0.0, tiny, 0.0), false),
        (huge, circle(-1.0, 1.0, 1.0), false),
        (circle(0.0, 0.0, 1.0), circle(2.0, 1e-20, 1.0), false),
        (circle(0.0, 0.0, 0.0), circle(-0.0, 0.0, -0.0), true),
        (
            circle(f32::MAX, 0.0, f32::MAX),
            circle(f32::MIN, 0.0, f32::MAX),
            true,
        ),
        (
            circle(f32::MAX, 1.0, f32::MAX),
            circle(f32::MIN, 0.0, f32::MAX),
            false,
        ),
        (
            circle(f32::MAX, f32::MAX, INF),
            circle(f32::MIN, 0.0, 0.0),
            true,
        ),
    ];
    for options in every_variant() {
        let mut broad = BroadPhase::new(options).unwrap();
        for (a, b, is_pair) in cases {
            broad.update_circles(&[a, b], None).unwrap();
            assert_eq!(
                broad.pairs().unwrap().len(),
                usize::from(is_pair),
                "{a:?} {b:?}"
            );
        }
    }
}

#[test]
fn a_bad_circle_is_named_and_changes_nothing() {
    let wholes: Vec<_> = (0..203).map(|it| [it % 15 * 2, it / 15 * 2, 1]).collect();
    let (good, mut broad) = (scaled(&wholes, 0), BroadPhase::default());
    broad.update_circles(&good, None).unwrap();
    let faults = [
        (circle(f32::NAN, 0.0, 1.0), "centre"),
        (circle(0.0, f32::NAN, 1.0), "centre"),
        (circle(0.0, -INF, 1.0), "centre"),
        (circle(0.0, 0.0, -1.0), "radius"),
        (circle(0.0, 0.0, f32::NAN), "radius"),
    ];
    for (bad, word) in faults {
        for index in [0, 1, 102, 199, 202] {
            let mut circles = good.clone();
            circles[index] = bad;
            let message = broad
                .update_circles(&circles, None)
                .unwrap_err()
                .to_string();
            assert!(message.contains(&format!("circle {index}")) && message.contains(word));
            assert_pairs(&mut broad, &touching(&wholes));
        }
    }
    assert!(broad.update_circles(&good, Some(&[])).is_err());
}
