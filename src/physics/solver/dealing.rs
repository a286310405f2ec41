//! Deals pairs into fours that share no body, so that each four can be solved in one instruction.
//!
//! ```text
//! sorted pairs   │ a a a a │ b b b b │ c c c c │ d d d d │
//! fours            a b c d,  a b c d,  …
//! ```
//!
//! Slots are in spatial order, so pairs from different quarters of the list lie far apart and hardly
//! ever share a body. That makes a colouring needless: a four that does is solved one by one.

use crate::{Result, Vec2};
use wide::u32x4;

/// Each round takes every sixteenth four. In their own order, corrections would run through a pile
/// like a wave and keep it shaking, and each would have to wait for the one before.
const ROUNDS: [usize; 16] = [0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15];

/// A pair of bodies that may meet in this tick.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The higher slot, and the lower.
    pub owner: u32,
    pub other: u32,
    /// Its place in its owner's page of the ledger.
    pub entry: u32,
    /// The impulse that it ended the last tick with.
    pub impulse: Vec2,
}

/// Whether these places are one candidate four times over, of which only the first lane counts.
#[inline(always)]
pub(super) fn is_single<T: PartialEq>(places: &[T; 4]) -> bool {
    places[0] == places[1]
}

/// Four candidates, side by side.
pub(super) struct Four {
    /// Where they are among the candidates.
    pub places: [usize; 4],
    pub owners: [u32; 4],
    pub others: [u32; 4],
    pub impulses: [Vec2; 4],
}

impl Four {
    #[inline(always)]
    fn at(candidates: &[Candidate], places: [usize; 4]) -> Self {
        let [a, b, c, d] = places;
        let [a, b, c, d] = [
            &candidates[a],
            &candidates[b],
            &candidates[c],
            &candidates[d],
        ];
        Self {
            places,
            owners: [a.owner, b.owner, c.owner, d.owner],
            others: [a.other, b.other, c.other, d.other],
            impulses: [a.impulse, b.impulse, c.impulse, d.impulse],
        }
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

/// Hands every candidate from `first` on to `pack`.
#[inline]
pub(super) fn deal(
    candidates: &[Candidate],
    first: usize,
    pack: &mut dyn FnMut(&Four) -> Result<()>,
) -> Result<()> {
    let single = |place| Four::at(candidates, [place; 4]);
    let quarter = (candidates.len() - first) / 4;
    for round in ROUNDS {
        for place in (first + round..first + quarter).step_by(ROUNDS.len()) {
            let places = [0, 1, 2, 3].map(|lane| place + lane * quarter);
            let four = Four::at(candidates, places);
            match four.shares_a_body() {
                true => places.iter().try_for_each(|&it| pack(&single(it)))?,
                false => pack(&four)?,
            }
        }
    }
    (first + 4 * quarter..candidates.len()).try_for_each(|place| pack(&single(place)))
}
