//! Puts a block's pairs in the one order that makes the motion independent of the broad phase.
//!
//! A counting sort makes a row for each owner. Rows are a few pairs long, so each pair then finds its
//! place by comparing itself with its neighbours, four pairs at a time and with no branch to guess.

use super::{
    make_room,
    motion::{BLOCK, Layout},
    set_len,
    sifting::Lists,
};
use crate::{MAX_BODIES, Pair, Result, broad::sort_pairs};
use wide::i32x4;

/// A key is a row in the high bits and the other slot in the low ones.
const SLOT_BITS: u32 = 21;
const _: () = assert!(MAX_BODIES < 1 << SLOT_BITS && BLOCK == 1 << (32 - SLOT_BITS));
/// Longer rows are sorted the usual way.
const LONGEST_ROW: usize = 16;

/// Keys that sort as their pairs do. `owners` count from the first moving slot.
#[inline(always)]
pub(super) fn keys_of(owners: i32x4, others: i32x4) -> i32x4 {
    // The block's number is shifted out.
    (owners << SLOT_BITS | others) ^ i32x4::splat(i32::MIN)
}

#[inline(always)]
fn row_of(key: i32) -> usize {
    ((key >> SLOT_BITS) + BLOCK as i32 / 2) as usize
}

#[inline(always)]
fn pair_of(key: i32, layout: Layout) -> Pair {
    [
        layout.first + row_of(key) as u32,
        key as u32 & ((1 << SLOT_BITS) - 1),
    ]
}

/// Fills `pairs` with `[owner, other]`: the inner ones in ascending order, then the crossing ones.
/// Fills `starts` with where each owner's row of inner pairs begins, and where the last ends.
#[inline(never)]
pub(super) fn order<'a>(
    lists: impl Iterator<Item = Lists<'a>> + Clone,
    layout: Layout,
    keys: &mut Vec<i32>,
    starts: &mut Vec<u32>,
    pairs: &mut Vec<Pair>,
) -> Result<()> {
    starts.clear();
    set_len(starts, layout.len as usize + 1, 0)?;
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
    let total = total as usize;

    // Keys that sort before and after all others spare the comparisons a look at the ends.
    set_len(keys, total + 2 * LONGEST_ROW + 4, 0)?;
    keys[..LONGEST_ROW].fill(i32::MIN);
    let (real, after) = keys[LONGEST_ROW..].split_at_mut(total);
    after.fill(i32::MAX);
    for list in lists.clone() {
        for &key in list.inner {
            let start = &mut starts[row_of(key)];
            *start -= 1;
            real[*start as usize] = key;
        }
    }

    set_len(pairs, total.next_multiple_of(4), [0; 2])?;
    if longest > LONGEST_ROW {
        (pairs.iter_mut().zip(real)).for_each(|(pair, key)| *pair = pair_of(*key, layout));
        sort_pairs(&mut pairs[..total]);
    } else {
        let pairs = &mut pairs[..];
        each_place(keys, pairs.len(), longest, |place, key| {
            pairs[place] = pair_of(key, layout)
        });
    }
    pairs.truncate(total);
    for list in lists {
        make_room(pairs, pairs.len() + list.crossing.len())?;
        pairs.extend(list.crossing.iter().map(|&key| pair_of(key, layout)));
    }
    sort_pairs(&mut pairs[total..]);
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
