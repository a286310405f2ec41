//! What a tick writes down about its contacts, for events and sensors to read.

use super::context::Touching;
use crate::{Pair, Vec2, broad::pair_rank};

/// One part of what happened between two things in a tick. A contact may have several.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    /// Two slots, or a slot and a collider's handle. A sensor's record has handles alone.
    pub pair: Pair,
    /// From the second towards the first. It is zero where only their places can tell.
    pub normal: Vec2,
    /// The change of their relative velocity along the normal.
    pub impulse: f32,
    /// Where they touched, if it is `PLACED`.
    pub point: Vec2,
    /// The share of the tick that had passed at an `IMPACT`.
    pub time: f32,
    pub flags: u32,
}

impl Record {
    /// They touch at the end of the tick.
    pub const HELD: u32 = 1;
    /// They touched at the end of the tick before. Only a sensor's record says so.
    pub const WAS_HELD: u32 = 2;
    pub const PLACED: u32 = 4;
    /// A bounce, or a hit that was resolved at its time of impact.
    pub const IMPACT: u32 = 8;
    /// The contact cache has it too. The copy spares a search for the contacts that began.
    pub const COPY: u32 = 16;

    /// A contact that touched, with the sum of its normal impulses over the substeps.
    pub fn pressed(pair: Pair, total: Vec2, touching: Touching) -> Self {
        let impulse = total.length();
        let has_direction = impulse.is_normal();
        Self {
            pair,
            normal: if has_direction {
                total / impulse
            } else {
                Vec2::ZERO
            },
            impulse: if has_direction { impulse } else { 0.0 },
            flags: Self::HELD * u32::from(touching.now()),
            ..Self::default()
        }
    }

    pub fn impact(pair: Pair, normal: Vec2, impulse: f32, point: Vec2, time: f32) -> Self {
        Self {
            pair,
            normal,
            impulse,
            point,
            time,
            flags: Self::IMPACT | Self::PLACED,
        }
    }

    pub fn with(mut self, flags: u32) -> Self {
        self.flags |= flags;
        self
    }

    /// Swaps two bodies.
    pub fn reverse(&mut self) {
        (self.pair, self.normal) = ([self.pair[1], self.pair[0]], -self.normal);
    }

    /// Whether a list that is in the order of its pairs has this one as `HELD`.
    #[inline(never)]
    pub fn holds(sorted: &[Self], pair: Pair) -> bool {
        let place = sorted.binary_search_by_key(&pair_rank(&pair), |it| pair_rank(&it.pair));
        place.is_ok_and(|place| sorted[place].is(Self::HELD))
    }

    pub fn is(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

/// What the second of a pair is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Other {
    Body,
    Collider,
}
