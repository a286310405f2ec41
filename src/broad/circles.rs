//! Circles in place of boxes: their checks, and the one test that decides whether two of them pair.

use crate::{Aabb, Circle, Pair, Result, memory, parallel};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use wide::f32x4;

/// Circles that a thread checks at a time.
const TASK: usize = 8192;

/// Lists the bounds of the circles, or refuses the first bad one, by its index.
pub(super) fn check_and_bound(
    circles: &[Circle],
    bounds: &mut Vec<Aabb>,
    threads: u32,
) -> Result<()> {
    memory::resize(bounds, circles.len(), Aabb::NOTHING)?;
    let has_fault = AtomicBool::new(false);
    let tasks = circles.chunks(TASK).zip(bounds.chunks_mut(TASK));
    parallel::for_each(threads, tasks, |(circles, bounds)| {
        has_fault.fetch_or(!bound(circles, bounds), Relaxed);
    });
    if !has_fault.into_inner() {
        return Ok(());
    }
    circles.iter().enumerate().try_for_each(|(index, circle)| {
        (circle.validate()).map_err(|error| error.about(format_args!("circle {index}")))
    })
}

/// Writes the bounds, and returns whether all the circles are valid.
#[inline(never)]
fn bound(circles: &[Circle], bounds: &mut [Aabb]) -> bool {
    let mut valid = !f32x4::ZERO;
    for (circle, bounds) in circles.iter().zip(bounds) {
        let center: f32x4 = bytemuck::cast([circle.center; 2]);
        // Times 0, a centre that is not finite is NaN.
        valid &= (center * 0.0).simd_le(f32x4::splat(circle.radius));
        *bounds = circle.bounds();
    }
    valid.all()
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
