//! Parts a crowd that overlaps deeply, as after a spawn on one spot. It changes no velocity.
//!
//! A contact's own push is capped, so inside a crowd all pushes cancel and only the rim peels off.
//! Here each body is pushed by the sum of its overlaps, which carries pressure outwards, and it is
//! the sum that is capped.

use super::{
    Tick,
    contacts::Batch,
    motion::{Layout, Motion},
    survey::Disc,
};
use crate::Vec2;

/// Only what is over this share of the radii counts, so that a pile at rest never comes here.
const DEEP: f32 = 0.01;
/// The share of that which a tick removes. With more, six neighbours would overshoot.
const SHARE: f32 = 0.5;
/// The cap, in radii a second, and in radii for a long tick.
const SPEED: f32 = 10.0;
const LONGEST: f32 = 0.25;

/// Adds each deep overlap to the shifts of its two bodies. Returns whether there was one.
pub(super) fn push_apart(batches: &[Batch], motions: &mut [Motion]) -> bool {
    let mut any = false;
    for batch in batches {
        let distance = (batch.x * batch.x + batch.y * batch.y).sqrt();
        let depth = batch.radii * (1.0 - DEEP) - distance;
        let mut lanes = depth.simd_gt(wide::f32x4::ZERO).to_bitmask();
        any |= lanes != 0;
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize;
            let [x, y, depth, share] =
                [batch.x, batch.y, depth, batch.share].map(|it| it.as_array()[lane]);
            let push = Vec2::new(x, y).normalize_or_zero() * (SHARE * depth);
            motions[batch.a[lane] as usize].shift -= push * share;
            motions[batch.b[lane] as usize].shift += push * (1.0 - share);
            lanes &= lanes - 1;
        }
    }
    any
}

/// Caps the shifts of the bodies in these slots.
pub(super) fn limit_speed(
    slots: impl Iterator<Item = u32>,
    layout: Layout,
    discs: &[Disc],
    tick: &Tick,
    motions: &mut [Motion],
) {
    let radii = (SPEED * tick.seconds).min(LONGEST);
    for slot in slots {
        let shift = &mut motions[layout.index(slot) as usize].shift;
        *shift = shift.clamp_length_max(radii * discs[slot as usize].radius);
    }
}
