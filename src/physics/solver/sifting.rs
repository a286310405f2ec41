//! Drops the pairs whose discs are too far apart to meet, and lists the rest by block.

use super::{
    append,
    lanes::{columns, each_lane, unzip},
    make_room,
    motion::{BLOCK, Layout},
    ordering::keys_of,
    survey::Disc,
};
use crate::{Pair, Result, memory};
use bytemuck::{cast, cast_slice};
use wide::{f32x4, i32x4};

/// Two discs touch when their centres are at most `1 + CONTACT_SLOP` times their radii apart.
pub const CONTACT_SLOP: f32 = 0.01;
/// Pairs that are sifted at a time, on the stack.
const RUN: usize = 128;

/// The keys of the pairs whose higher slot is in one block.
#[derive(Clone, Copy)]
pub(super) struct Lists<'a> {
    /// The other body is in the same block, or pinned.
    pub inner: &'a [i32],
    pub crossing: &'a [i32],
}

/// One thread's share of the pairs that may meet.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct Sifted {
    /// A bin for dropped pairs, which spares a branch, and then each block's two lists.
    lists: Vec<Vec<i32>>,
    /// How many of the pairs touch.
    pub contacts: u64,
}

impl Sifted {
    pub(super) fn reset(&mut self, blocks: usize) -> Result<()> {
        memory::resize(&mut self.lists, 1 + 2 * blocks, Vec::new())?;
        self.lists.iter_mut().for_each(Vec::clear);
        self.contacts = 0;
        make_room(&mut self.lists[0], RUN)
    }

    pub(super) fn lists_of(&self, block: usize) -> Lists<'_> {
        Lists {
            inner: &self.lists[1 + 2 * block],
            crossing: &self.lists[2 + 2 * block],
        }
    }

    pub(super) fn take(&mut self, pairs: &[Pair], discs: &[Disc], layout: Layout) -> Result<()> {
        let mut routes = Routes::default();
        for pairs in pairs.chunks(RUN) {
            self.contacts += routes.find(pairs, discs, layout);
            self.lists[0].clear();
            let (homes, keys) = (
                cast_slice::<_, u32>(&routes.homes),
                cast_slice(&routes.keys),
            );
            for (&home, &key) in homes[..pairs.len()].iter().zip(keys) {
                append(&mut self.lists[home as usize], key)?;
            }
        }
        Ok(())
    }

    /// Leaves each pair in the lists once, however often a cheating broad phase has reported it.
    #[cfg(feature = "lab")]
    pub(super) fn drop_repeats(shares: &mut [Self]) -> Result<()> {
        let Some((first, rest)) = shares.split_first_mut() else {
            return Ok(());
        };
        for (number, list) in first.lists.iter_mut().enumerate().skip(1) {
            for share in rest.iter_mut() {
                make_room(list, list.len() + share.lists[number].len())?;
                list.append(&mut share.lists[number]);
            }
            list.sort_unstable();
            list.dedup();
        }
        Ok(())
    }
}

/// Which list each pair of a run goes to, and its key there.
#[derive(Default)]
struct Routes {
    homes: [i32x4; RUN / 4],
    keys: [i32x4; RUN / 4],
}

impl Routes {
    /// Returns how many of the pairs touch.
    #[inline(never)]
    fn find(&mut self, pairs: &[Pair], discs: &[Disc], layout: Layout) -> u64 {
        let fours = pairs.as_chunks().0;
        let last = each_lane(|lane| pairs[(4 * fours.len() + lane).min(pairs.len() - 1)]);
        let first = i32x4::splat(layout.first as i32);
        // In the last four, the lanes that only repeat a pair have none left.
        let mut left = i32x4::splat(pairs.len() as i32) - i32x4::from_array([0, 1, 2, 3]);
        let mut contacts = i32x4::ZERO;
        for number in 0..pairs.len().min(RUN).div_ceil(4) {
            let four = fours.get(number).unwrap_or(&last);
            let Verdicts { touch, may_meet } = classify(four, discs);
            let [others, owners]: [i32x4; 2] = unzip(*four);
            let [other_blocks, blocks] = [others, owners].map(|it| (it - first) >> BLOCK.ilog2());
            let is_inner = other_blocks.simd_eq(blocks) | others.simd_lt(first);
            // A true lane is −1.
            self.homes[number] = (blocks + blocks + is_inner + 2) & may_meet;
            self.keys[number] = keys_of(owners - first, others);
            contacts -= touch & left.simd_gt(i32x4::ZERO);
            left -= i32x4::splat(4);
        }
        contacts.reduce_add() as u64
    }
}

/// All bits are set in the lanes for which it holds.
pub(super) struct Verdicts {
    pub touch: i32x4,
    pub may_meet: i32x4,
}

#[inline(always)]
pub(super) fn classify(pairs: &[Pair; 4], discs: &[Disc]) -> Verdicts {
    let [ax, ay, a_radius, a_pad] = columns(discs, each_lane(|lane| pairs[lane][0]));
    let [bx, by, b_radius, b_pad] = columns(discs, each_lane(|lane| pairs[lane][1]));
    let (x, y, radii) = (bx - ax, by - ay, a_radius + b_radius);
    let within = |reach: f32x4| cast((x * x + y * y).simd_le(reach * reach));
    Verdicts {
        touch: within(radii * (1.0 + CONTACT_SLOP)),
        may_meet: within(radii + (a_pad + b_pad)),
    }
}
