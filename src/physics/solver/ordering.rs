//! Puts a block's pairs in the one order that makes the motion independent of the broad phase.
//!
//! A counting sort makes a row for each owner. Rows are a few pairs long, so each pair then finds its
//! place by comparing itself with its neighbours, four pairs at a time and with no branch to guess.

use super::{
    motion::{BLOCK, Layout},
    refill,
};
use crate::{MAX_BODIES, Pair, Result, broad::sort_pairs};
use wide::i32x4;

/// A key is a row in the high bits and the other slot in the low ones.
const SLOT_BITS: u32 = 21;
const _: () = assert!(MAX_BODIES < 1 << SLOT_BITS && BLOCK == 1 << (32 - SLOT_BITS));
/// Longer rows are sorted the usual way.
const LONGEST_ROW: usize = 16;

/// Fills `pairs` with `[owner, other]` in ascending order, from lists of `[other, owner]`, and
/// `starts` with where each owner's row begins, and where the last ends.
pub(super) fn order<'a>(
    lists: impl Iterator<Item = &'a [Pair]> + Clone,
    layout: Layout,
    keys: &mut Vec<i32>,
    starts: &mut Vec<u32>,
    pairs: &mut Vec<Pair>,
) -> Result<()> {
    refill(starts, layout.len as usize + 1, 0)?;
    let starts = &mut starts[..];
    for list in lists.clone() {
        (list.iter()).for_each(|&[_, owner]| starts[(owner - layout.first) as usize] += 1);
    }
    let (mut total, mut longest) = (0, 0);
    for start in starts.iter_mut() {
        longest = longest.max(*start as usize);
        total += *start;
        *start = total;
    }

    // Keys that sort before and after all others spare the comparisons a look at the ends.
    refill(keys, total as usize + 2 * LONGEST_ROW + 4, i32::MAX)?;
    keys[..LONGEST_ROW].fill(i32::MIN);
    let real = &mut keys[LONGEST_ROW..][..total as usize];
    for list in lists {
        for &[other, owner] in list {
            let row = owner - layout.first;
            let start = &mut starts[row as usize];
            *start -= 1;
            real[*start as usize] = (row << SLOT_BITS | other) as i32 ^ i32::MIN;
        }
    }

    let pair_of = |key: i32| {
        let bits = (key ^ i32::MIN) as u32;
        [
            layout.first + (bits >> SLOT_BITS),
            bits & ((1 << SLOT_BITS) - 1),
        ]
    };
    refill(pairs, (total as usize).next_multiple_of(4), [0; 2])?;
    if longest > LONGEST_ROW {
        (pairs.iter_mut().zip(real)).for_each(|(pair, key)| *pair = pair_of(*key));
        sort_pairs(&mut pairs[..total as usize]);
    } else {
        let pairs = &mut pairs[..];
        each_place(keys, pairs.len(), longest, |place, key| {
            pairs[place] = pair_of(key)
        });
    }
    pairs.truncate(total as usize);
    Ok(())
}

/// Tells each of `count` keys its place in order, given that none is `reach` or more from it.
#[inline(always)]
fn each_place(keys: &[i32], count: usize, reach: usize, mut put: impl FnMut(usize, i32)) {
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
