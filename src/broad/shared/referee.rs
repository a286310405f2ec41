//! Turns a structure's pairs into the caller's: names, groups, order and the pair limit.

use super::ShelfView;
use crate::broad::Pair;
use crate::{Error, Result};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The most overlaps that groups may discard in one search: a few seconds of work.
const MAX_DISCARDED: u64 = 1 << 29;

/// The totals of one search, shared by its threads.
#[derive(Default)]
pub(in crate::broad) struct Tally {
    kept: AtomicU64,
    discarded: AtomicU64,
}

/// Judges pairs whose first box is on `sides[0]`, and whose second is on `sides[1]`.
pub(in crate::broad) struct Referee<'a> {
    pub sides: [ShelfView<'a>; 2],
    pub tally: &'a Tally,
    pub max_pairs: usize,
}

impl Referee<'_> {
    /// Moves the pairs that count to the front, in the caller's terms, and returns how many.
    pub fn judge(&self, pairs: &mut [Pair]) -> Result<usize> {
        let [first, second] = &self.sides;
        let mut kept = 0;
        if first.is_plain() && second.is_plain() {
            let offsets = [first.set.first_name, second.set.first_name];
            for pair in pairs.iter_mut() {
                *pair = in_order(pair[0] + offsets[0], pair[1] + offsets[1]);
            }
            kept = pairs.len();
        } else {
            for index in 0..pairs.len() {
                if let Some(pair) = self.translate(pairs[index]) {
                    pairs[kept] = pair;
                    kept += 1;
                }
            }
        }

        let add = |total: &AtomicU64, count| total.fetch_add(count as u64, Relaxed) + count as u64;
        if add(&self.tally.kept, kept) > self.max_pairs as u64 {
            return Err(too_many_pairs(self.max_pairs));
        }
        if add(&self.tally.discarded, pairs.len() - kept) > MAX_DISCARDED {
            return Err(Error::limit(format!(
                "the groups discard more overlaps than the pair limit of {MAX_DISCARDED}; spread the boxes out, or keep the groups in separate broad phases"
            )));
        }
        Ok(kept)
    }

    #[inline]
    fn translate(&self, pair: Pair) -> Option<Pair> {
        let [first, second] = &self.sides;
        let (a, b) = (first.member(pair[0])?, second.member(pair[1])?);
        let (first, second) = (first.set, second.set);
        let lagging = first.hidden_truth().or(second.hidden_truth()).is_some();
        let parted = lagging && !first.truth()[a as usize].overlaps(&second.truth()[b as usize]);
        (first.group(a).collides(second.group(b)) && !parted)
            .then(|| in_order(first.name(a), second.name(b)))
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
