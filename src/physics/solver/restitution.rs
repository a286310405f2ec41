//! When discs meet, whether a contact bounces, and what a bounce and its friction do to a velocity.

use super::{body_state::Motions, context::Tick};
use crate::Vec2;
use wide::f32x4;

/// An approach that is slower than this many ticks of gravity does not bounce, so that bouncing
/// things come to rest. It falls by the second number times the restitution, or an elastic crowd
/// would cool; it stays above 1, or a resting body would bounce when a tick is one substep.
const THRESHOLD_TICKS: f32 = 2.0;
const ELASTIC_DISCOUNT: f32 = 0.75;
/// The threshold of a contact that has only just bounced grows by this many ticks times the share of
/// speed that a bounce loses. Otherwise a deep pile would rattle for ever instead of bearing its weight.
const REPEAT_TICKS: f32 = 200.0;

/// The least approach speeds that bounce along four normals. Only the gravity along each counts.
#[inline(always)]
pub(super) fn thresholds(x: f32x4, y: f32x4, restitution: f32x4, tick: &Tick) -> f32x4 {
    let pull = (x * tick.gravity.x + y * tick.gravity.y).abs() + tick.force_pull;
    pull * (THRESHOLD_TICKS - restitution * ELASTIC_DISCOUNT) * tick.seconds
}

fn threshold(normal: Vec2, restitution: f32, tick: &Tick) -> f32 {
    let pull = normal.dot(tick.gravity).abs() + tick.force_pull;
    pull * (THRESHOLD_TICKS - restitution * ELASTIC_DISCOUNT) * tick.seconds
}

/// The least approach speed for a contact that bounced in the pass before.
pub(super) fn repeat_threshold(restitution: f32, tick: &Tick) -> f32 {
    let pull = tick.gravity.length() + tick.force_pull;
    pull * (THRESHOLD_TICKS - ELASTIC_DISCOUNT + REPEAT_TICKS * (1.0 - restitution)) * tick.seconds
}

/// What gravity adds to a velocity until `time` into a substep. Leapfrog stores the velocity of
/// the substep's middle, and a bounce keeps the energy only if it reflects that of its own moment.
pub(super) fn gravity_until(time: f32, tick: &Tick) -> Vec2 {
    tick.gravity * (time - 0.5 * tick.substep)
}

/// The change of `velocity` that keeps a body's energy, when a collider has cut its last move
/// short by `push`: the body now has the speed that it had at that earlier point of its fall.
pub(super) fn rewind(velocity: Vec2, push: Vec2, tick: &Tick) -> Vec2 {
    let (normal, length) = push.normalize_and_length();
    let speed = -velocity.dot(normal);
    // Resting bodies, and those that a collider shoves, have not flown into it.
    if speed <= threshold(normal, 1.0, tick) || length > 2.0 * speed * tick.substep {
        return Vec2::ZERO;
    }
    normal
        * (speed
            - (speed * speed + 2.0 * tick.gravity.dot(push))
                .max(0.0)
                .sqrt())
}

/// A body that would reach a collider's surface in this substep. Vectors are in the world's frame.
pub(super) struct StaticImpact {
    /// The body's velocity relative to the surface.
    pub velocity: Vec2,
    /// Points out of the collider.
    pub normal: Vec2,
    /// From the body's rim to the surface.
    pub gap: f32,
    /// The contact's accumulated impulse along the normal.
    pub load: f32,
    pub friction: f32,
    pub restitution: f32,
    /// Whether the contact bounced in the pass before.
    pub just_bounced: bool,
}

impl StaticImpact {
    /// Bounces the body at `index`, if the impact calls for it, and returns how far into the substep
    /// that is and the change of velocity. If not, the caller has to stop it.
    #[inline]
    pub fn try_bounce(
        &self,
        motions: &mut Motions,
        index: u32,
        tick: &Tick,
    ) -> Option<(f32, Vec2)> {
        let speed = -self.velocity.dot(self.normal);
        if self.restitution == 0.0
            || speed <= threshold(self.normal, self.restitution, tick) + self.load.max(0.0)
            || self.just_bounced && speed <= repeat_threshold(self.restitution, tick)
        {
            return None;
        }
        let time = (self.gap.max(0.0) / speed).min(tick.substep);
        let velocity = self.velocity + gravity_until(time, tick);
        let change = bounce(velocity, self.normal, self.friction, self.restitution);
        motions.kick_after(index, change, time);
        Some((time, change))
    }
}

/// The change that a bounce makes to a relative velocity which runs against `normal`.
pub(super) fn bounce(velocity: Vec2, normal: Vec2, friction: f32, restitution: f32) -> Vec2 {
    let along = (-(1.0 + restitution) * velocity.dot(normal)).max(0.0);
    normal * along + normal.perp() * clamp_friction(-normal.perp_dot(velocity), friction * along)
}

/// Coulomb's law: as much of a `wanted` tangent impulse as lies within `limit`.
#[inline]
pub(super) fn clamp_friction(wanted: f32, limit: f32) -> f32 {
    if wanted > limit {
        limit
    } else if wanted < -limit {
        -limit
    } else {
        wanted
    }
}

/// When two approaching discs meet and the normal there, unless they miss each other.
pub(super) fn time_of_impact(offset: Vec2, velocity: Vec2, radii: f32) -> Option<(f32, Vec2)> {
    let (offset, velocity, radii) = (offset.as_dvec2(), velocity.as_dvec2(), f64::from(radii));
    let (excess, closing) = (
        offset.length_squared() - radii * radii,
        -offset.dot(velocity),
    );
    let discriminant = closing * closing - velocity.length_squared() * excess;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let time = (excess / (closing + discriminant.sqrt())).max(0.0);
    let normal = (offset + velocity * time).try_normalize()?;
    Some((time as f32, normal.as_vec2()))
}
