//! Circles in place of boxes: their checks, and the one test that decides whether two of them pair.

use crate::{Aabb, Circle, Pair, Result, Vec2};
use bytemuck::cast;
use wide::f32x4;

/// With no early exit, four circles at a time.
#[inline(never)]
pub(super) fn are_valid(circles: &[Circle]) -> bool {
    let least: [f32x4; 3] = cast([Circle::new(Vec2::MIN, 0.0); 4]);
    let most: [f32x4; 3] = cast([Circle::new(Vec2::MAX, f32::INFINITY); 4]);
    let ((fours, rest), mut valid) = (circles.as_chunks::<4>(), !f32x4::ZERO);
    for &four in fours {
        for (part, numbers) in cast::<_, [f32x4; 3]>(four).into_iter().enumerate() {
            valid &= least[part].simd_le(numbers) & numbers.simd_le(most[part]);
        }
    }
    valid.all() && rest.iter().all(|circle| circle.validate().is_ok())
}

/// Refuses the first bad circle, by its index.
pub(super) fn validate_all(circles: &[Circle]) -> Result<()> {
    circles.iter().enumerate().try_for_each(|(index, circle)| {
        (circle.validate()).map_err(|error| error.about(format_args!("circle {index}")))
    })
}

/// Whether two circles share a point. Rounding never changes the answer.
#[inline]
pub(super) fn overlap(a: &Circle, b: &Circle) -> bool {
    /// Far above the relative error of the few `f64` operations below.
    const DOUBT: f64 = 1e-14;
    let distance = a.center.as_dvec2().distance_squared(b.center.as_dvec2());
    let reach = f64::from(a.radius) + f64::from(b.radius);
    if (reach * reach - distance).abs() < DOUBT * distance {
        return overlap_exactly(a, b);
    }
    distance <= reach * reach
}

/// Moves the pairs whose circles overlap to the front, and returns how many they are. It does not
/// branch on the answers, so that the loads of several pairs overlap.
#[inline(never)]
pub(super) fn keep_overlapping(circles: &[Circle], pairs: &mut [Pair]) -> usize {
    let mut kept = 0;
    for index in 0..pairs.len() {
        let [a, b] = pairs[index];
        pairs[kept] = [a, b];
        kept += usize::from(overlap(&circles[a as usize], &circles[b as usize]));
    }
    kept
}

/// Whether a circle and a box share a point, as exactly.
#[inline]
pub(super) fn overlaps_box(circle: &Circle, aabb: &Aabb) -> bool {
    let nearest = circle.center.max(aabb.min).min(aabb.max);
    overlap(circle, &Circle::new(nearest, 0.0))
}

/// Multiplied out, the test is the sign of a sum of nine products of two `f32`, each exact in `f64`.
/// They are added with no error, as in Shewchuk, "Adaptive Precision Floating-Point Arithmetic and
/// Fast Robust Geometric Predicates" (1997).
#[cold]
fn overlap_exactly(a: &Circle, b: &Circle) -> bool {
    let square = |sign: f64, p: f32, q: f32| {
        let (p, q) = (f64::from(p), f64::from(q));
        [sign * p * p, sign * 2.0 * p * q, sign * q * q]
    };
    let mut terms = [
        square(1.0, a.radius, b.radius),
        square(-1.0, a.center.x, -b.center.x),
        square(-1.0, a.center.y, -b.center.y),
    ];
    let terms = terms.as_flattened_mut();
    // Grow-Expansion: the terms before `next` share no bit, and ascend in size but for zeros.
    for next in 1..terms.len() {
        for part in 0..next {
            let (x, y) = (terms[next], terms[part]);
            let sum = x + y;
            let y_taken = sum - x;
            (terms[next], terms[part]) = (sum, (x - (sum - y_taken)) + (y - y_taken));
        }
    }
    let largest = terms.iter().rfind(|&&term| term != 0.0);
    largest.is_none_or(|&term| term > 0.0)
}
