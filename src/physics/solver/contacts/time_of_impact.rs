//! Bounces and fast hits between two bodies, resolved at their time of impact.
//!
//! These are rare beside resting contacts, so they leave the SIMD path. Their change of velocity is
//! made once and not carried into the next substep, which is why a gas keeps its energy.

use super::{batching::BatchPairs, solve::Batch};
use crate::{
    Result, Vec2, memory,
    physics::solver::{
        body_state::{DUMMY, Motions},
        context::Context,
        record::Record,
        restitution::{bounce, gravity_until, time_of_impact},
    },
};

#[inline(never)]
pub(super) fn resolve(
    (batch, pairs): (&mut Batch, &BatchPairs),
    lanes: u8,
    motions: &mut Motions,
    (context, substep): (&Context, u32),
    log: &mut Vec<Record>,
) -> Result<()> {
    let tick = context.tick;
    for lane in (0..4).filter(|lane| lanes >> lane & 1 != 0) {
        let [x, y, radii, share, friction, restitution] = [
            &batch.x,
            &batch.y,
            &batch.radii,
            &batch.share,
            &batch.friction,
            &batch.restitution,
        ]
        .map(|vector| vector.as_array()[lane]);
        let ends = [batch.a[lane], batch.b[lane]];
        let [a, b] = ends.map(|index| motions.motions[index as usize]);
        let (offset, velocity) = (
            Vec2::new(x, y) + (b.shift - a.shift),
            b.velocity - a.velocity,
        );
        let hit = time_of_impact(offset, velocity, radii);
        let Some((time, normal)) = hit.filter(|&(time, _)| time <= tick.substep) else {
            continue;
        };
        // Gravity changes the relative velocity only if one of the two is pinned.
        let fall = if ends[1] == DUMMY && restitution > 0.0 {
            gravity_until(time, tick)
        } else {
            Vec2::ZERO
        };
        let change = bounce(velocity - fall, normal, friction, restitution);
        for (index, share) in ends.into_iter().zip([-share, 1.0 - share]) {
            motions.kick_after(index, change * share, time);
        }
        batch.touched |= 1 << lane;
        batch.bounced |= 1 << lane;
        batch.touching |= u8::from(restitution == 0.0) << lane;

        let pair = [pairs.owners[lane], pairs.others[lane]];
        let disc = context.discs[pair[0] as usize];
        let point = disc.center + (a.shift + a.velocity * time + normal * disc.radius);
        let share = tick.share_at(substep, time);
        let impact = Record::impact(pair, -normal, change.dot(normal), point, share);
        memory::push_ample(log, impact)?;
    }
    Ok(())
}
