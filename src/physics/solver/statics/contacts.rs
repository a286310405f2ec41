//! Support, friction and bounces: what colliders do to a body's velocity.

use super::{
    body::{Buffers, Candidate, StaticBody},
    manifold::{Face, Manifold, NEAR, RESTING_GAP},
    nearby::{Moment, look_up, number_of},
    planes::project,
};
use crate::{
    Result, Vec2,
    physics::colliders::Colliders,
    physics::solver::{
        body_state::Motions,
        context::{Context, Pass, Tick, Touching},
        restitution::{StaticImpact, clamp_friction},
    },
};

/// A body that leaves a face by less than this many radii in a substep still touches it.
const AT_REST: f32 = 1e-6;

impl StaticBody {
    /// Starts a substep: takes back the impulses of faces that are gone, and adds a speculative
    /// contact for the first surface that the body's velocity would take it to.
    #[inline]
    pub fn look_ahead(
        &mut self,
        motions: &mut Motions,
        buffers: &mut Buffers,
        context: &Context,
    ) -> Result<()> {
        let velocity = &mut motions.motions[self.index as usize].velocity;
        *velocity -= std::mem::take(&mut self.manifold.dropped);
        let (velocity, seconds) = (*velocity, context.tick.substep);
        let travel = velocity.length() * seconds;
        let closing = travel + self.nearby.surface_speed * seconds;
        if closing > self.clearance.max(0.0) + NEAR * self.radius
            && !self.manifold.is_full()
            && self.nearby.exit.is_none()
        {
            self.cover(travel, Moment::Now, buffers, context)?;
            self.add_first_hit(velocity, buffers, context);
        }
        Ok(())
    }

    fn add_first_hit(&mut self, velocity: Vec2, buffers: &Buffers, context: &Context) {
        let (center, colliders) = (self.center(), context.colliders);
        let (mut first, mut hit) = (f64::INFINITY, None);
        for &key in self.nearby.pieces(&buffers.pieces) {
            let (collider, piece) = look_up(key, colliders);
            let path = (velocity - collider.velocity_at(center)) * context.tick.substep;
            let from = collider.pose.local(center);
            let way = collider.pose.local(center + path.as_dvec2()) - from;
            let share = piece.cast(from, way, self.radius.into());
            // A piece that is already near has its face, or is hidden by one.
            if share < first
                && Candidate::new(key, center, self.radius, colliders).gap() >= NEAR * self.radius
            {
                (first, hit) = (share, Some((key, path * share as f32)));
            }
        }
        // A wall is flat and endless, so the sweep alone serves a body that does not bounce off it.
        let bounces = context.bodies.materials[self.slot as usize].restitution > 0.0;
        if let Some((key, path)) = hit
            && (bounces || number_of(key) >= Colliders::WALLS)
        {
            self.add_speculative(key, path, context);
        }
    }
}

impl Face {
    /// The least speed along the normal that does not take a body into it in this substep.
    #[inline]
    fn least_speed(&self, radius: f32, tick: &Tick) -> f32 {
        let free_gap = (self.gap - RESTING_GAP * radius).max(0.0);
        self.surface_velocity.dot(self.normal) - free_gap * tick.per_substep
    }

    #[inline]
    fn try_bounce(
        &mut self,
        motions: &mut Motions,
        index: u32,
        radius: f32,
        tick: &Tick,
    ) -> Option<(f32, Vec2)> {
        let (velocity, load) = (
            motions.motions[index as usize].velocity,
            self.impulse.dot(self.normal),
        );
        let impact = StaticImpact {
            velocity: velocity - self.surface_velocity,
            normal: self.normal,
            gap: self.gap,
            load,
            friction: self.friction,
            restitution: self.restitution,
            just_bounced: self.just_bounced,
        };
        let arrives = velocity.dot(self.normal) - load < self.least_speed(radius, tick);
        arrives.then(|| impact.try_bounce(motions, index, tick))?
    }

    #[inline]
    fn hold(&mut self, velocity: &mut Vec2, radius: f32, tick: &Tick) {
        let (normal, relative) = (self.normal, *velocity - self.surface_velocity);
        let along =
            (self.least_speed(radius, tick) + (self.impulse - *velocity).dot(normal)).max(0.0);
        let sideways = clamp_friction(
            normal.perp_dot(self.impulse - relative),
            self.friction * along,
        );
        let impulse = normal * along + normal.perp() * sideways;
        *velocity += impulse - std::mem::replace(&mut self.impulse, impulse);
        let rests = self.gap <= RESTING_GAP * radius
            && relative.dot(normal) * tick.substep <= AT_REST * radius;
        let is_touching = along > 0.0 || rests;
        self.touching = Touching::new(self.touching.ever() | is_touching, is_touching);
    }
}

impl Manifold {
    /// One pass over the faces of the body at `index`. It tells `bounced` the face, the body's
    /// shift, the time into the substep and the change of velocity.
    #[inline]
    pub(super) fn solve(
        &mut self,
        motions: &mut Motions,
        (index, radius): (u32, f32),
        (tick, pass): (&Tick, Pass),
        mut bounced: impl FnMut(&Face, Vec2, f32, Vec2) -> Result<()>,
    ) -> Result<()> {
        let mut has_bounced = false;
        for face in self.faces_mut() {
            let bounce = match face.restitution > 0.0 {
                true => face.try_bounce(motions, index, radius, tick),
                false => None,
            };
            face.just_bounced = bounce.is_some();
            if let Some((time, change)) = bounce {
                (face.touching, has_bounced) = (Touching::new(true, false), true);
                let motion = motions.motions[index as usize];
                bounced(face, motion.shift + motion.velocity * time, time, change)?;
            }
        }
        let velocity = &mut motions.motions[index as usize].velocity;
        if self.faces().len() > 1 && !has_bounced {
            self.solve_normals(velocity, radius, tick);
        }
        for face in self.faces_mut() {
            // After a bounce, a face that could bounce too is left for the sweep and the next pass.
            if !(has_bounced
                && face.restitution > 0.0
                && (face.just_bounced || face.impulse == Vec2::ZERO))
            {
                face.hold(velocity, radius, tick);
            }
            if pass.iteration + 1 == tick.contact_iterations {
                face.total += face.normal * face.impulse.dot(face.normal);
            }
        }
        Ok(())
    }

    /// Solves the normal impulses of all faces at once, which a wedge needs.
    fn solve_normals(&mut self, velocity: &mut Vec2, radius: f32, tick: &Tick) {
        let support = |face: &Face| face.normal * face.impulse.dot(face.normal);
        let unsupported = *velocity - self.faces().iter().map(support).sum::<Vec2>();
        let planes = self.planes(|face| Some(face.least_speed(radius, tick)));
        if let Some((change, shares)) = project(&planes, unsupported) {
            *velocity = unsupported + change;
            for (face, share) in self.faces_mut().iter_mut().zip(shares) {
                face.impulse += face.normal * share - support(face);
            }
        }
    }
}
