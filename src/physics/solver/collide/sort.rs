//! Puts a block's pairs in the one order that makes the motion independent of the broad phase.
//!
//! A counting sort makes a row for each owner, which is the higher slot of a pair. Rows are a few
//! pairs long, so a rank sort finishes them: four pairs at a time, with no branch to mispredict.

use crate::{
    MAX_BODIES, Pair, Result,
    broad::sort_pairs,
    memory,
    physics::solver::body_state::{BLOCK, Layout},
};
use wide::{i32x4, i32x8};

/// A key is a row in the high bits and the other slot in the low ones.
const SLOT_BITS: u32 = 21;
const _: () = assert!(MAX_BODIES < 1 << SLOT_BITS && BLOCK == 1 << (32 - SLOT_BITS));
/// Longer rows are sorted the usual way.
const LONGEST_ROW: usize = 16;
/// The keys that one search compares. A block with a longer row is sorted on every tick.
const SEARCHED: usize = 8;
/// A block is sorted anew once more than one pair in this many is new.
const NEW_SHARE: usize = 64;
/// Likewise once its pairs are fewer by more than one in this many.
const GONE_SHARE: usize = 32;

/// The keys of the pairs whose higher slot is in one block.
#[derive(Clone, Copy)]
pub(crate) struct BlockKeys<'a> {
    /// The other body is in the same block, or pinned.
    pub inner: &'a [i32],
    pub crossing: &'a [i32],
}

/// Keys that sort as their pairs do. `owners` count from the first moving slot.
#[inline(always)]
pub(super) fn keys_of(owners: i32x4, others: i32x4) -> i32x4 {
    // The block's number is shifted out. Flipping the top bit makes signed order the unsigned one.
    (owners << SLOT_BITS | others) ^ i32x4::splat(i32::MIN)
}

#[inline(always)]
fn row_of(key: i32) -> usize {
    ((key >> SLOT_BITS) + BLOCK as i32 / 2) as usize
}

#[inline(always)]
pub(crate) fn pair_of(key: i32, layout: Layout) -> Pair {
    [
        layout.first + row_of(key) as u32,
        key as u32 & ((1 << SLOT_BITS) - 1),
    ]
}

/// The keys of the inner pairs that a block last put in order, row by row.
#[derive(Default)]
pub(crate) struct PairRows {
    keys: Vec<i32>,
    longest: usize,
    new_keys: Vec<i32>,
}

impl PairRows {
    /// Fills `pairs` with the inner ones as `[owner, other]`, in ascending order, and `starts` with
    /// where each owner's row begins, and where the last ends.
    #[inline(never)]
    pub fn sort<'a>(
        &mut self,
        lists: impl Iterator<Item = BlockKeys<'a>> + Clone,
        layout: Layout,
        starts: &mut Vec<u32>,
        pairs: &mut Vec<Pair>,
    ) -> Result<()> {
        starts.clear();
        memory::resize_ample(starts, layout.len as usize + 1, 0)?;
        let starts = &mut starts[..];
        for list in lists.clone() {
            (list.inner.iter()).for_each(|&key| starts[row_of(key)] += 1);
        }
        let (mut total, mut longest) = (0, 0);
        for start in starts.iter_mut() {
            longest = longest.max(*start as usize);
            total += *start;
            *start = total;
        }
        let (total, keys) = (total as usize, &mut self.keys);
        self.longest = longest;
        self.new_keys.clear();
        memory::reserve_ample(&mut self.new_keys, total / NEW_SHARE)?;

        // Sentinels at both ends spare the rank sort its bounds checks.
        memory::resize_ample(keys, total + 2 * LONGEST_ROW + 4, 0)?;
        keys[..LONGEST_ROW].fill(i32::MIN);
        let (real, after) = keys[LONGEST_ROW..].split_at_mut(total);
        after.fill(i32::MAX);
        for list in lists {
            for &key in list.inner {
                let start = &mut starts[row_of(key)];
                *start -= 1;
                real[*start as usize] = key;
            }
        }

        memory::resize_ample(pairs, total.next_multiple_of(4), [0; 2])?;
        if longest > LONGEST_ROW {
            (pairs.iter_mut().zip(real)).for_each(|(pair, key)| *pair = pair_of(*key, layout));
            sort_pairs(&mut pairs[..total]);
        } else {
            let pairs = &mut pairs[..];
            rank_sort(keys, pairs.len(), longest, |place, key| {
                pairs[place] = pair_of(key, layout)
            });
        }
        pairs.truncate(total);
        Ok(())
    }

    /// Becomes what it was after the `sort` that gave these pairs.
    pub fn refill(&mut self, pairs: &[Pair], layout: Layout) -> Result<()> {
        let Self {
            keys,
            longest,
            new_keys,
        } = self;
        memory::reserve_ample(new_keys, pairs.len() / NEW_SHARE)?;
        keys.clear();
        *longest = 0;
        memory::resize_ample(keys, pairs.len() + 2 * LONGEST_ROW + 4, i32::MAX)?;
        let (mut last_owner, mut row) = (u32::MAX, 0);
        for (key, &[owner, other]) in keys[LONGEST_ROW..].iter_mut().zip(pairs) {
            *key = ((owner - layout.first) << SLOT_BITS | other) as i32 ^ i32::MIN;
            (last_owner, row) = (owner, 1 + row * usize::from(owner == last_owner));
            *longest = row.max(*longest);
        }
        Ok(())
    }

    /// The keys that the rows lack, unless so much has changed that it is time to sort them anew.
    #[inline(never)]
    pub fn new_keys<'a>(
        &mut self,
        lists: impl Iterator<Item = BlockKeys<'a>> + Clone,
        starts: &[u32],
    ) -> Option<&[i32]> {
        let known = *starts.last()? as usize;
        let now: usize = lists.clone().map(|list| list.inner.len()).sum();
        if self.longest > SEARCHED || now + known / GONE_SHARE < known {
            return None;
        }
        self.new_keys.clear();
        let keys = &self.keys[LONGEST_ROW..];
        let is_new = |&&key: &&i32| {
            // What follows a short row has another row's number, and cannot match.
            let start = starts[row_of(key)] as usize;
            let row = keys[start..].as_chunks::<SEARCHED>().0[0];
            i32x8::from_array(row).simd_eq(i32x8::splat(key)).none()
        };
        for list in lists {
            for &key in list.inner.iter().filter(is_new) {
                if self.new_keys.len() == known / NEW_SHARE {
                    return None;
                }
                self.new_keys.push(key);
            }
        }
        Some(&self.new_keys)
    }
}

/// Tells each of `count` keys its place in order, given that none is `reach` or more from it.
#[inline(always)]
fn rank_sort(keys: &[i32], count: usize, reach: usize, mut put: impl FnMut(usize, i32)) {
    const WINDOW: usize = 2 * LONGEST_ROW + 4;
    for first in (0..count).step_by(4) {
        let window = &keys[first..][..WINDOW];
        let four = |at: usize| i32x4::from_array(window[at..].as_chunks().0[0]);
        let own = four(LONGEST_ROW);
        let mut places = i32x4::from_array([0, 1, 2, 3]) + first as i32;
        for step in 1..reach.min(LONGEST_ROW) {
            // A true comparison is −1.
            places += own.simd_lt(four(LONGEST_ROW - step)) - four(LONGEST_ROW + step).simd_lt(own);
        }
        for (place, key) in places.to_array().into_iter().zip(own.to_array()) {
            put(place as usize, key);
        }
    }
}
