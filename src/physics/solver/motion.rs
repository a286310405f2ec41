//! What the substeps change: each moving body's shift and velocity, laid out by block.
//!
//! ```text
//! [ block 0: 2048 bodies | ground | spare ][ block 1: 2048 bodies | ground | spare ] …
//! ```
//!
//! The ground never moves. It stands in for every pinned body, every pin and every empty SIMD
//! lane, so the kernels need no special case and no two threads share an item.

use crate::{Result, Vec2, memory, physics::bodies::Bodies};
use bytemuck::cast;
use wide::i32x4;

/// Bodies in a block. Their motions fill 32 KB, and about one pair in twenty crosses its rim.
pub(super) const BLOCK: usize = 2048;
/// Even, because bodies are integrated two at a time.
const STRIDE: usize = BLOCK + 2;
/// The index of the ground.
pub(super) const GROUND: u32 = BLOCK as u32;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Motion {
    /// How far it has come in this tick. Kept apart from the position, it keeps all its digits.
    pub shift: Vec2,
    pub velocity: Vec2,
}

#[derive(Default)]
pub(super) struct Field {
    motions: Vec<Motion>,
    supports: Vec<Vec2>,
    guesses: Vec<Vec2>,
    loads: Vec<u32>,
}

impl Field {
    pub fn resize(&mut self, blocks: usize) -> Result<()> {
        memory::resize(&mut self.motions, blocks * STRIDE, Motion::default())?;
        memory::resize(&mut self.supports, blocks * STRIDE, Vec2::ZERO)?;
        memory::resize(&mut self.guesses, blocks * STRIDE, Vec2::ZERO)?;
        memory::resize(&mut self.loads, blocks * STRIDE, 0)
    }

    pub fn all(&mut self) -> Motions<'_> {
        Motions {
            motions: &mut self.motions,
            supports: &mut self.supports,
            guesses: &mut self.guesses,
            loads: &mut self.loads,
        }
    }

    pub fn blocks(&mut self) -> impl DoubleEndedIterator<Item = Motions<'_>> + ExactSizeIterator {
        (self.motions.chunks_mut(STRIDE))
            .zip(self.supports.chunks_mut(STRIDE))
            .zip(self.guesses.chunks_mut(STRIDE))
            .zip(self.loads.chunks_mut(STRIDE))
            .map(|(((motions, supports), guesses), loads)| Motions {
                loads,
                motions,
                supports,
                guesses,
            })
    }
}

/// One block of the field, or all of it.
pub(super) struct Motions<'a> {
    pub motions: &'a mut [Motion],
    /// The sum of the impulses that a body got in the last substep. It gets them again at the start
    /// of the next, in one addition, so that each contact has only to correct its own.
    pub supports: &'a mut [Vec2],
    /// Its velocity after that addition. What the corrections came to is the difference from this.
    pub guesses: &'a mut [Vec2],
    /// How many of its contacts bear a load at the end of the tick.
    pub loads: &'a mut [u32],
}

impl Motions<'_> {
    /// Changes a velocity once, unlike an impulse, which is repeated in the next substep.
    #[inline]
    pub fn kick(&mut self, index: u32, change: Vec2) {
        self.motions[index as usize].velocity += change;
        self.guesses[index as usize] += change;
    }

    /// A kick that comes `time` into the substep.
    #[inline]
    pub fn kick_after(&mut self, index: u32, change: Vec2, time: f32) {
        self.kick(index, change);
        // The substep moves it at the new velocity throughout; this makes up for the time before.
        self.motions[index as usize].shift -= change * time;
    }

    /// Counts an impulse of the last tick into the supports of its two ends.
    #[inline]
    pub fn warm_start(&mut self, [a, b]: [u32; 2], share: f32, impulse: Vec2) {
        self.supports[a as usize] -= impulse * share;
        self.supports[b as usize] += impulse * (1.0 - share);
    }
}

/// Turns slots into indices of a block's `Motions`, or of the whole field's.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// The slot at index 0. Those below it are pinned.
    pub first: u32,
    /// How many slots from there on it covers.
    pub len: u32,
}

impl Layout {
    pub fn whole(bodies: &Bodies) -> Self {
        Self {
            first: bodies.pinned as u32,
            len: (bodies.len() - bodies.pinned) as u32,
        }
    }

    pub fn blocks(bodies: &Bodies) -> usize {
        (Self::whole(bodies).len as usize).div_ceil(BLOCK)
    }

    /// The layout of one of its blocks.
    pub fn block(self, number: usize) -> Self {
        let skipped = (number * BLOCK) as u32;
        Self {
            first: self.first + skipped,
            len: (self.len - skipped).min(BLOCK as u32),
        }
    }

    pub fn slots(self) -> std::ops::Range<usize> {
        self.first as usize..(self.first + self.len) as usize
    }

    /// How many indices there are, the grounds included.
    pub fn indices(self) -> usize {
        (self.len as usize).div_ceil(BLOCK) * STRIDE
    }

    #[inline]
    pub fn block_of(self, slot: u32) -> usize {
        (slot - self.first) as usize / BLOCK
    }

    #[inline(always)]
    pub fn indices_of(self, slots: [u32; 4]) -> [u32; 4] {
        let offsets = cast::<_, i32x4>(slots) - i32x4::splat(self.first as i32);
        let spares = (offsets >> BLOCK.ilog2()) << (STRIDE - BLOCK).ilog2();
        let is_pinned = offsets.simd_lt(i32x4::ZERO);
        cast(is_pinned.select(i32x4::splat(GROUND as i32), offsets + spares))
    }

    pub fn index(self, slot: u32) -> u32 {
        self.indices_of([slot; 4])[0]
    }

    /// The slot at an index that is not the ground's.
    pub fn slot(self, index: u32) -> u32 {
        self.first + index - index / STRIDE as u32 * (STRIDE - BLOCK) as u32
    }
}
