//! Distances and normals against closed forms, and each operator at sampled points.

use crate::support::*;
use nearmiss::{MAX_SHAPE_DEPTH, MAX_SHAPE_PARTS, Shape, Vec2};
use std::f32::consts::{FRAC_PI_2, SQRT_2};

fn samples() -> impl Iterator<Item = Vec2> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..2000).map(move |_| random_point(&mut random, 6.0))
}

#[track_caller]
fn assert_field(shape: &Shape, at: Vec2, distance: f32, towards: Vec2) {
    let found = shape.distance(at);
    assert!((found - distance).abs() < 1e-4, "{found} at {at}");
    assert_near(shape.normal(at), towards.normalize(), 1e-3);
}

#[test]
fn circles_half_planes_and_capsules_match_their_closed_forms() {
    let (point, normal) = (xy(1.0, -2.0), xy(3.0, 4.0));
    let (from, to, radius) = (xy(-2.0, 1.0), xy(3.0, 1.0), 0.5);
    for at in samples() {
        assert_field(&disc(point, 2.0), at, at.distance(point) - 2.0, at - point);
        let above = (at - point).dot(normal) / 5.0;
        assert_field(&Shape::HalfPlane { point, normal }, at, above, normal);
        let (away, capsule) = (at - at.clamp(from, to), Shape::Capsule { from, to, radius });
        assert_field(&capsule, at, away.length() - radius, away);
    }
}

#[test]
fn a_turned_and_rounded_box_matches_its_closed_form() {
    let (center, half_size) = (xy(1.0, 0.5), xy(3.0, 2.0));
    for (angle, rounding) in [(0.0, 0.0), (FRAC_PI_2, 0.0), (0.7, 0.5), (-2.0, 2.0)] {
        let shape = Shape::Box {
            center,
            half_size,
            angle,
            rounding,
        };
        let (turn, core) = (Vec2::from_angle(angle), half_size - rounding);
        for local in samples() {
            let (outside, depth) = (local - local.clamp(-core, core), core - local.abs());
            let (distance, towards) = match (outside == Vec2::ZERO, depth.x < depth.y) {
                (false, _) => (outside.length(), outside),
                (true, true) => (-depth.x, xy(local.x, 0.0)),
                (true, false) => (-depth.y, xy(0.0, local.y)),
            };
            let at = center + turn.rotate(local);
            assert_field(&shape, at, distance - rounding, turn.rotate(towards));
        }
    }
}

#[test]
fn a_polygon_may_be_concave_and_wind_either_way() {
    let square = [xy(-3.0, -2.0), xy(3.0, -2.0), xy(3.0, 2.0), xy(-3.0, 2.0)];
    let ell = [0, 0, 4, 0, 4, 2, 2, 2, 2, 4, 0, 4].map(|it| it as f32);
    let ell: Vec<Vec2> = ell.chunks(2).map(Vec2::from_slice).collect();
    for reversed in [false, true] {
        let [square, ell] = [square.to_vec(), ell.clone()].map(|mut points| {
            if reversed {
                points.reverse();
            }
            Shape::Polygon { points }
        });
        let same = slab(Vec2::ZERO, xy(3.0, 2.0));
        for at in samples() {
            assert_field(&square, at, same.distance(at), same.normal(at));
        }
        assert_field(&ell, xy(3.5, 2.5), 0.5, Vec2::Y);
        assert_field(&ell, xy(1.5, 1.5), -0.5 * SQRT_2, Vec2::ONE);
        assert_field(&ell, xy(-3.0, 2.0), 3.0, Vec2::NEG_X);
        assert_field(&ell, xy(1.0, 0.0), 0.0, Vec2::NEG_Y);
    }
}

fn operands() -> Vec<Shape> {
    vec![
        disc(xy(-1.0, 0.0), 3.5),
        slab(xy(2.0, 0.0), xy(3.0, 1.5)),
        disc(xy(1.0, 2.0), 2.5),
    ]
}

fn operators(smooth: f32) -> [Shape; 3] {
    let [all, common, rest] = [(); 3].map(|()| operands());
    #[rustfmt::skip]
    return [
        Shape::Union { shapes: all, smooth },
        Shape::Intersection { shapes: common, smooth },
        Shape::Subtraction { shapes: rest, smooth },
    ];
}

#[test]
fn sharp_operators_are_minima_and_maxima_of_their_shapes() {
    let (parts, [union, intersection, subtraction]) = (operands(), operators(0.0));
    let inverse = Shape::Inverse(Box::new(union.clone()));
    for at in samples() {
        let [a, b, c] = [0, 1, 2].map(|it| parts[it].distance(at));
        assert_eq!(union.distance(at), a.min(b).min(c));
        assert_eq!(intersection.distance(at), a.max(b).max(c));
        assert_eq!(subtraction.distance(at), a.max(-b).max(-c));
        assert_field(&inverse, at, -union.distance(at), -union.normal(at));
    }
}

#[test]
fn smooth_operators_blend_only_where_their_shapes_are_close() {
    let (parts, mut blended) = (operands(), 0);
    for ((sharp, smooth), sign) in (operators(0.0).iter().zip(operators(1.0))).zip([-1., 1., 1.]) {
        for at in samples() {
            let swelling = sign * (smooth.distance(at) - sharp.distance(at));
            assert!((0.0..=0.5).contains(&swelling), "{swelling}");
            let depths = [0, 1, 2].map(|it| parts[it].distance(at).abs());
            if all_pairs(3).all(|(a, b)| (depths[a] - depths[b]).abs() > 1.25) {
                assert_eq!(swelling, 0.0);
            }
            blended += u32::from(swelling > 0.05);
        }
    }
    assert!(blended > 300);
    let (shapes, smooth) = (vec![disc(-Vec2::X, 0.5), disc(Vec2::X, 0.5)], 1.0);
    let between = Shape::Union { shapes, smooth };
    assert_field(&between, Vec2::Y, SQRT_2 - 0.5 - 0.25, Vec2::Y);
}

#[test]
fn the_normal_of_an_operator_is_the_slope_of_its_distance() {
    for shape in [operators(0.0), operators(1.0)].concat() {
        let on_a_crease = samples().filter(|&at| {
            let rise = |step: Vec2| shape.distance(at + step) - shape.distance(at - step);
            let slope = xy(rise(xy(2e-3, 0.0)), rise(xy(0.0, 2e-3)));
            slope.normalize().distance(shape.normal(at)) > 0.01
        });
        assert!(on_a_crease.count() < 10, "{shape:?}");
    }
}

#[test]
fn bad_and_oversized_shapes_are_refused_by_name() {
    let (point, normal, smooth) = (Vec2::ZERO, Vec2::ZERO, 0.0);
    let polygon = |count| Shape::Polygon {
        points: vec![point; count],
    };
    let nested = (0..=MAX_SHAPE_DEPTH).fold(disc(point, 1.0), |it, _| Shape::Inverse(it.into()));
    let shapes = Vec::new();
    for (shape, cause) in [
        (disc(point, -1.0), "radius"),
        (disc(Vec2::NAN, 1.0), "center"),
        (slab(point, xy(1.0, f32::INFINITY)), "half height"),
        (Shape::HalfPlane { point, normal }, "normal"),
        (polygon(2), "at least 3"),
        (polygon(MAX_SHAPE_PARTS + 1), "limit"),
        (Shape::Union { shapes, smooth }, "no shapes"),
        (nested, "nested"),
    ] {
        assert_refused(open(0.0).add_collider(shape, &Default::default()), cause);
    }
}
