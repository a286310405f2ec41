//! Separates a crowd that overlaps deeply, as after a spawn on one spot. It changes no velocity.
//!
//! A contact's own push is capped, so inside a crowd all pushes cancel and only the outermost move.
//! Here each body is pushed by the sum of its overlaps, which carries pressure outwards, and it is
//! the sum that is capped.

use super::solve::Batch;
use crate::{
    Result, Vec2, memory,
    physics::solver::{
        body_state::{DUMMY, Layout, Motion},
        context::Context,
    },
};
use wide::f32x4;

/// An overlap of this share of the radii is deep. A pile at rest has none.
pub(super) const DEEP: f32 = 0.1;
/// The share of the excess that a tick removes. With more, six neighbours would overshoot.
const SHARE: f32 = 0.5;
/// The least of a push that a body takes, however heavy it is.
const LEAST_SHARE: f32 = 0.2;
/// The cap, in radii a second, and in radii for a long tick.
const SPEED: f32 = 10.0;
const LONGEST: f32 = 0.25;

/// A bit for each lane that overlaps deeply at the start of the tick.
#[inline(always)]
pub(super) fn deep_lanes(batch: &Batch) -> u8 {
    batch.closer_than(1.0 - DEEP)
}

#[derive(Default)]
pub(super) struct Depenetration {
    /// For each index of the motions, its deep overlaps. All are 0 between uses.
    overlaps: Vec<u32>,
    /// The indices that have any.
    crowded: Vec<u32>,
}

impl Depenetration {
    pub fn reserve(&mut self, layout: Layout) -> Result<()> {
        memory::resize(&mut self.overlaps, layout.indices(), 0)?;
        memory::reserve(&mut self.crowded, layout.indices())
    }

    /// Shifts the bodies that overlap deeply.
    pub fn run(
        &mut self,
        batches: &mut [Batch],
        layout: Layout,
        motions: &mut [Motion],
        context: &Context,
    ) {
        let (discs, tick) = (context.discs, context.tick);
        for batch in batches.iter() {
            let lanes = deep_lanes(batch);
            if lanes != 0 {
                self.push_apart(batch, lanes, motions);
            }
        }
        if (self.crowded.iter()).any(|&index| self.overlaps[index as usize] > 2) {
            batches
                .iter_mut()
                .for_each(|batch| self.share_max_push(batch));
        }
        let radii = (SPEED * tick.seconds).min(LONGEST);
        for index in self.crowded.drain(..) {
            let (radius, index) = (discs[layout.slot(index) as usize].radius, index as usize);
            motions[index].shift = motions[index].shift.clamp_length_max(radii * radius);
            self.overlaps[index] = 0;
        }
    }

    fn push_apart(&mut self, batch: &Batch, lanes: u8, motions: &mut [Motion]) {
        for lane in (0..4).filter(|lane| lanes >> lane & 1 != 0) {
            let [x, y, radii, share] =
                [&batch.x, &batch.y, &batch.radii, &batch.share].map(|it| it.as_array()[lane]);
            let offset = Vec2::new(x, y);
            let push = (offset.normalize_or_zero() * (radii * (1.0 - DEEP)) - offset) * SHARE;
            // A light body must be able to lift a heavy one that has sunk into it.
            let share = match batch.b[lane] {
                DUMMY => 1.0,
                _ => share.clamp(LEAST_SHARE, 1.0 - LEAST_SHARE),
            };
            for (index, share) in [(batch.a[lane], -share), (batch.b[lane], 1.0 - share)] {
                if index != DUMMY {
                    motions[index as usize].shift += push * share;
                    self.overlaps[index as usize] += 1;
                    if self.overlaps[index as usize] == 1 {
                        self.crowded.push(index);
                    }
                }
            }
        }
    }

    /// Makes the many contacts of a body in a crowd share their speed, or the crowd would burst.
    fn share_max_push(&self, batch: &mut Batch) {
        let busier = |lane: usize| {
            let [a, b] = [batch.a, batch.b].map(|ends| self.overlaps[ends[lane] as usize]);
            a.max(b).max(1) as f32
        };
        batch.max_push /= f32x4::from_array(std::array::from_fn(busier));
    }
}
