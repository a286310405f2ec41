//! Turns a structure's pairs into the caller's: ids, groups, order and the pair limit.

use crate::broad::{Pair, layers::SubIndexView, sink::filter_in_place};
use crate::{Error, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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
    pub fn apply(&self, [first, second]: &[SubIndexView; 2], pairs: &mut [Pair]) -> Result<usize> {
        let kept = if first.is_plain() && second.is_plain() {
            let offsets = [first.set.first_id, second.set.first_id];
            for pair in pairs.iter_mut() {
                *pair = in_order(pair[0] + offsets[0], pair[1] + offsets[1]);
            }
            pairs.len()
        } else {
            filter_in_place(pairs, |[a, b]| {
                let (a, b) = (first.member(a)?, second.member(b)?);
                let collide = first.set.group(a).collides(second.set.group(b));
                (collide && first.set.confirms(a, second.set, b))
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
