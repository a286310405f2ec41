//! Turns a structure's pairs into the caller's: ids, groups, order and the pair limit.

use super::Job;
use crate::broad::{Pair, circles, sink::filter_in_place};
use crate::{Error, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use wide::u32x4;

/// The most overlaps that groups may discard in one search: a few seconds of work.
const MAX_DISCARDED: u64 = 1 << 29;

/// The filter of one search. Its threads share the totals.
#[derive(Default)]
pub(in crate::broad) struct PairFilter {
    max_pairs: usize,
    kept: AtomicU64,
    discarded: AtomicU64,
}

impl PairFilter {
    pub fn new(max_pairs: usize) -> Self {
        Self {
            max_pairs,
            ..Self::default()
        }
    }

    /// Takes pairs of a box in `sides[0]` and one in `sides[1]`. Moves those that count to the
    /// front, by the caller's ids, and returns how many.
    pub fn apply(&self, job: &Job, pairs: &mut [Pair], are_confirmed: bool) -> Result<usize> {
        let [first, second] = &job.sides;
        let has_circles = !(first.set.circles.is_empty() && second.set.circles.is_empty());
        let is_exact = are_confirmed || !has_circles;
        let kept = if first.is_plain() && second.is_plain() && (is_exact || job.within) {
            let kept = match is_exact {
                true => pairs.len(),
                false => circles::keep_overlapping(&first.set.circles, pairs),
            };
            offset_and_order(
                &mut pairs[..kept],
                [first.set.first_id, second.set.first_id],
            );
            kept
        } else {
            filter_in_place(pairs, |[a, b]| {
                let (a, b) = (first.member(a)?, second.member(b)?);
                let collide = first.set.group(a).collides(second.set.group(b));
                (collide && (is_exact || first.set.confirms(a, second.set, b)))
                    .then(|| in_order(first.set.id(a), second.set.id(b)))
            })
        };

        let add = |total: &AtomicU64, count| total.fetch_add(count as u64, Relaxed) + count as u64;
        if add(&self.kept, kept) > self.max_pairs as u64 {
            return Err(too_many_pairs(self.max_pairs));
        }
        if add(&self.discarded, pairs.len() - kept) > MAX_DISCARDED {
            return Err(Error::limit(format!(
                "the groups discard more overlaps than the pair limit of {MAX_DISCARDED}; spread the boxes out, or keep the groups in separate broad phases"
            )));
        }
        Ok(kept)
    }
}

/// Adds an offset to each side, and puts the lower id first, for two pairs at a time.
#[inline(never)]
fn offset_and_order(pairs: &mut [Pair], [a, b]: [u32; 2]) {
    let (twos, rest) = pairs.as_chunks_mut::<2>();
    for two in twos {
        let ids = bytemuck::cast::<_, u32x4>(*two) + u32x4::from_array([a, b, a, b]);
        let [p, q, r, s] = ids.to_array();
        let swapped = u32x4::from_array([q, p, s, r]);
        let ([p, _, r, _], [_, q, _, s]) =
            (ids.min(swapped).to_array(), ids.max(swapped).to_array());
        *two = bytemuck::cast(u32x4::from_array([p, q, r, s]));
    }
    for pair in rest {
        *pair = in_order(pair[0] + a, pair[1] + b);
    }
}

#[inline]
fn in_order(a: u32, b: u32) -> Pair {
    [a.min(b), a.max(b)]
}

#[cold]
pub(in crate::broad) fn too_many_pairs(max_pairs: usize) -> Error {
    Error::limit(format!(
        "there are more results than the pair limit of {max_pairs}; spread the boxes out, or raise maxPairs"
    ))
}
