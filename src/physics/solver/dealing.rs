//! Deals pairs into fours that share no body, so that each four can be solved in one instruction.
//!
//! ```text
//! sorted pairs   │ a a a a │ b b b b │ c c c c │ d d d d │
//! fours            a b c d,  a b c d,  …
//! ```
//!
//! Slots are in spatial order, so pairs from different quarters of the list lie far apart and hardly
//! ever share a body. That makes a colouring needless: a four that does is solved one by one.

use super::{
    append,
    lanes::{each_lane, unzip},
};
use crate::{Pair, Result};
use wide::u32x4;

/// Each round takes every sixteenth four. In their own order, corrections would run through a pile
/// like a wave and keep it shaking, and each would have to wait for the one before.
const ROUNDS: [usize; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/// Where the pairs of a four are in their list.
pub(super) type Places = [u32; 4];

/// Whether these places are one pair four times over, of which only the first lane counts.
#[inline(always)]
pub(super) fn is_single(places: &Places) -> bool {
    places[0] == places[1]
}

/// Appends the fours of all pairs from `first` on.
pub(super) fn deal(pairs: &[Pair], first: usize, fours: &mut Vec<Places>) -> Result<()> {
    let len = (pairs.len() - first) / 4;
    let quarters = each_lane(|lane| &pairs[first + lane * len..][..len]);
    let starts = u32x4::from_array(each_lane(|lane| (first + lane * len) as u32));
    for round in ROUNDS {
        for offset in (round..len).step_by(ROUNDS.len()) {
            let places = (starts + offset as u32).to_array();
            match share_a_body(each_lane(|lane| quarters[lane][offset])) {
                true => append_singles(&mut places.into_iter(), fours)?,
                false => append(fours, places)?,
            }
        }
    }
    append_singles(&mut ((first + 4 * len) as u32..pairs.len() as u32), fours)
}

#[cold]
fn append_singles(places: &mut dyn Iterator<Item = u32>, fours: &mut Vec<Places>) -> Result<()> {
    for place in places {
        append(fours, [place; 4])?;
    }
    Ok(())
}

#[inline(always)]
fn share_a_body(pairs: [Pair; 4]) -> bool {
    let [owners, others]: [[u32; 4]; 2] = unzip(pairs);
    let turned = |[a, b, c, d]: [u32; 4]| [[b, c, d, a], [c, d, a, b], [d, a, b, c]];
    let meets = |own: [u32; 4], other| u32x4::from_array(own).simd_eq(u32x4::from_array(other));
    let (next_owners, next_others) = (turned(owners), turned(others));
    let alike = meets(owners, next_owners[0])
        | meets(owners, next_owners[1])
        | meets(others, next_others[0])
        | meets(others, next_others[1]);
    let across = meets(owners, next_others[0])
        | meets(owners, next_others[1])
        | meets(owners, next_others[2]);
    (alike | across).any()
}
