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

/// Four pairs, side by side.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Four {
    /// Where they are in their list.
    pub places: [u32; 4],
    /// Their higher slots, and their lower ones.
    pub owners: [u32; 4],
    pub others: [u32; 4],
}

impl Four {
    /// Whether it is one pair four times over, of which only the first lane counts.
    #[inline(always)]
    pub fn is_single(&self) -> bool {
        self.places[0] == self.places[1]
    }

    #[inline(always)]
    fn shares_a_body(&self) -> bool {
        let turned = |[a, b, c, d]: [u32; 4]| [[b, c, d, a], [c, d, a, b], [d, a, b, c]];
        let meets = |own: [u32; 4], other| u32x4::from_array(own).simd_eq(u32x4::from_array(other));
        let (owners, others) = (turned(self.owners), turned(self.others));
        let alike = meets(self.owners, owners[0])
            | meets(self.owners, owners[1])
            | meets(self.others, others[0])
            | meets(self.others, others[1]);
        let across = meets(self.owners, others[0])
            | meets(self.owners, others[1])
            | meets(self.owners, others[2]);
        (alike | across).any()
    }
}

/// Appends the fours of all pairs from `first` on.
pub(super) fn deal(pairs: &[Pair], first: usize, fours: &mut Vec<Four>) -> Result<()> {
    let len = (pairs.len() - first) / 4;
    let quarters = each_lane(|lane| &pairs[first + lane * len..][..len]);
    let starts = u32x4::from_array(each_lane(|lane| (first + lane * len) as u32));
    for round in ROUNDS {
        for offset in (round..len).step_by(ROUNDS.len()) {
            let places = (starts + offset as u32).to_array();
            let [owners, others] = unzip(each_lane(|lane| quarters[lane][offset]));
            let four = Four {
                places,
                owners,
                others,
            };
            match four.shares_a_body() {
                true => append_singles(pairs, first + offset, len, fours)?,
                false => append(fours, four)?,
            }
        }
    }
    append_singles(pairs, first + 4 * len, 1, fours)
}

/// Appends up to four pairs that lie `step` apart, each as a four of its own.
#[cold]
#[inline(never)]
fn append_singles(pairs: &[Pair], first: usize, step: usize, fours: &mut Vec<Four>) -> Result<()> {
    for place in (first..pairs.len()).step_by(step).take(4) {
        let [owners, others] = pairs[place].map(|slot| [slot; 4]);
        let places = [place as u32; 4];
        append(
            fours,
            Four {
                places,
                owners,
                others,
            },
        )?;
    }
    Ok(())
}
