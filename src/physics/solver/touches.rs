//! Friction and bounces between bodies and colliders.

use super::{
    Tick, append,
    block::Context,
    impact::{bounce, gripped},
    make_room,
    motion::{Layout, Motions},
    page::Touching,
};
use crate::{
    ColliderHandle, Result, Vec2,
    physics::colliders::{Collider, Colliders},
};
use bytemuck::cast;
use std::f32::consts::SQRT_2;

/// A surface acts on a body's velocity from this many radii away. From further off it would also
/// stop bodies that are only passing by.
pub(super) const NEAR: f32 = 0.05;
/// A gap of this many radii counts as none: it is the rounding of a resting body's position.
const RESTING_GAP: f32 = 0.002;
/// The second face is forgotten once the body is this many radii from where it met it.
const FACE_RANGE: f32 = 0.25;

/// A piece of a collider's surface, in the collider's frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Face {
    /// Where the body's centre is when it touches.
    pub point: Vec2,
    /// Zero while there is no such face.
    pub normal: Vec2,
    /// What it did to the body's velocity in the last substep, in the world's frame.
    pub impulse: Vec2,
}

/// A body and a collider that may meet in this tick.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub slot: u32,
    pub collider: ColliderHandle,
    /// The collider's number in `Colliders`.
    pub number: u32,
    pub radius: f32,
    /// Where the field was last sampled, in the collider's frame, and the gap to the rim there.
    pub at: Vec2,
    pub gap: f32,
    /// How deep the body may still be, because it began the tick inside.
    pub allowed: f32,
    /// The nearest face, and the one before it: a body in a corner needs both to rest.
    pub faces: [Face; 2],
    friction: f32,
    restitution: f32,
    bounced: bool,
    pub touching: Touching,
}

impl Touch {
    pub fn key_of(slot: u32, collider: ColliderHandle) -> u64 {
        u64::from(slot) << 32 | u64::from(collider.0)
    }

    pub fn key(&self) -> u64 {
        Self::key_of(self.slot, self.collider)
    }

    /// The touch with a collider, if the body can get to it within `reach` of its start.
    fn new(slot: u32, number: u32, reach: f32, context: &Context) -> Option<Self> {
        let (collider, disc) = (context.colliders.get(number), context.discs[slot as usize]);
        let is_wall = number < Colliders::WALLS;
        if !is_wall && !(collider.options.group).collides(context.bodies.groups[slot as usize]) {
            return None;
        }
        let at = collider.rest.local(disc.center, Vec2::ZERO);
        let sample = collider.shape.sample(at);
        let (gap, mut range) = (sample.distance - disc.radius, reach * SQRT_2);
        if collider.is_moving() {
            let speed = collider.velocity.length() + collider.spin.abs() * (at.length() + range);
            range += speed * context.tick.seconds;
        }
        if gap > range {
            return None;
        }
        let body = context.bodies.materials[slot as usize];
        let friction = if is_wall {
            body.friction
        } else {
            collider.options.friction
        };
        let mut touch = Self {
            slot,
            collider: collider.handle,
            number,
            radius: disc.radius,
            at,
            gap,
            allowed: (-gap).max(0.0),
            faces: Default::default(),
            friction: (body.friction * friction).sqrt(),
            restitution: body.restitution.max(collider.options.restitution),
            bounced: false,
            touching: Touching::default(),
        };
        touch.meet(sample.normal);
        Some(touch)
    }

    /// Takes over the faces and impulses of the last tick. Returns the sum of the impulses.
    pub fn warm_start(&mut self, context: &Context) -> Vec2 {
        if self.gap > NEAR * self.radius {
            return Vec2::ZERO;
        }
        let last_slot = context.bodies.last_slots[self.slot as usize];
        let Some(last) = context.ledger.touch(last_slot, self.collider) else {
            return Vec2::ZERO;
        };
        let normal = self.faces[0].normal;
        self.faces = last.faces;
        let impulses = context
            .tick
            .carried(cast(last.faces.map(|face| face.impulse)));
        [self.faces[0].impulse, self.faces[1].impulse] = cast(impulses);
        self.meet(normal);
        self.faces[0].impulse + self.faces[1].impulse
    }

    /// Notes the face that the latest sample found.
    #[inline]
    pub fn meet(&mut self, normal: Vec2) {
        let nearest = self.faces[0].normal;
        if nearest != Vec2::ZERO && nearest.dot(normal) < 0.95 {
            self.faces.swap(0, 1);
        }
        self.faces[0].normal = normal;
        self.faces[0].point = self.at - normal * self.gap.max(0.0);
    }

    #[inline]
    fn collide(&mut self, collider: &Collider, motions: &mut Motions, index: u32, tick: &Tick) {
        let rotation = collider.pose.rotation;
        let surface = collider.velocity + rotation.rotate(self.at).perp() * collider.spin;
        let (was_bounced, mut touches) = (std::mem::take(&mut self.bounced), false);
        let range = FACE_RANGE * self.radius;
        for face in &mut self.faces {
            let offset = self.at - face.point;
            let gap = offset.dot(face.normal).max(self.gap);
            let mut impulse = Vec2::ZERO;
            if gap < NEAR * self.radius
                && offset.length_squared() < range * range
                && face.normal != Vec2::ZERO
            {
                let normal = rotation.rotate(face.normal);
                let velocity = motions.motions[index as usize].velocity - surface;
                let free_gap = (gap - RESTING_GAP * self.radius).max(0.0);
                let wanted = face.impulse - velocity;
                let along = (wanted.dot(normal) - free_gap * tick.per_substep).max(0.0);
                let threshold = tick.rest_speed + face.impulse.dot(normal);
                let may_bounce = self.restitution > 0.0 && !(was_bounced && tick.rest_speed > 0.0);
                if may_bounce && along > 0.0 && -velocity.dot(normal) > threshold {
                    let change = bounce(velocity, normal, self.friction, self.restitution);
                    let time = gap.max(0.0) / -velocity.dot(normal);
                    motions.kick_after(index, change, time.min(tick.substep));
                    self.bounced = true;
                    continue;
                }
                let sideways = gripped(normal.perp_dot(wanted), self.friction * along);
                impulse = normal * along + normal.perp() * sideways;
                touches |= along > 0.0 || (free_gap == 0.0 && velocity.dot(normal) <= 0.0);
            }
            motions.motions[index as usize].velocity += impulse - face.impulse;
            face.impulse = impulse;
        }
        self.touching = Touching::new(self.touching.ever() | touches | self.bounced, touches);
    }
}

/// Appends a touch for each collider within `reach` of a body's start, but for those in the sorted
/// list `touches[..known]`. Those appended are in order among themselves.
#[inline(never)]
pub(super) fn find(
    touches: &mut Vec<Touch>,
    known: usize,
    slot: u32,
    reach: f32,
    context: &Context,
) -> Result<()> {
    let colliders = context.colliders;
    let region = context.discs[slot as usize].region(reach);
    let mut outcome = Ok(());
    let first = touches.len();
    let mut consider = |number| {
        if outcome.is_ok() {
            outcome = add(touches, [known, first], slot, number, reach, context);
        }
    };
    (colliders.grid).visit(&region, |place| consider(place + Colliders::WALLS));
    if !colliders.bounds.contains(&region) {
        (0..colliders.walls.len() as u32).for_each(consider);
    }
    outcome
}

#[inline(never)]
fn add(
    touches: &mut Vec<Touch>,
    [known, first]: [usize; 2],
    slot: u32,
    number: u32,
    reach: f32,
    context: &Context,
) -> Result<()> {
    let key = Touch::key_of(slot, context.colliders.get(number).handle);
    if let Err(place) = touches[first..].binary_search_by_key(&key, Touch::key)
        && touches[..known]
            .binary_search_by_key(&key, Touch::key)
            .is_err()
        && let Some(touch) = Touch::new(slot, number, reach, context)
    {
        append(touches, touch)?;
        touches[first + place..].rotate_right(1);
    }
    Ok(())
}

/// Merges the sorted lists `touches[..known]` and `touches[known..]`.
pub(super) fn merge(touches: &mut Vec<Touch>, known: usize) -> Result<()> {
    let total = touches.len();
    make_room(touches, 2 * total - known)?;
    touches.extend_from_within(known..);
    let (merged, fresh) = touches.split_at_mut(total);
    let mut old = known;
    for (earlier, touch) in fresh.iter().enumerate().rev() {
        let place = merged[..old].partition_point(|it| it.key() < touch.key());
        merged.copy_within(place..old, place + earlier + 1);
        merged[place + earlier] = *touch;
        old = place;
    }
    touches.truncate(total);
    Ok(())
}

/// One visit to every touch of a block.
pub(super) fn collide(
    touches: &mut [Touch],
    motions: &mut Motions,
    layout: Layout,
    context: &Context,
) {
    for touch in touches {
        let is_loaded = touch.faces.iter().any(|face| face.impulse != Vec2::ZERO);
        if touch.gap < NEAR * touch.radius || is_loaded {
            let collider = context.colliders.get(touch.number);
            touch.collide(collider, motions, touch.slot - layout.first, context.tick);
        } else {
            touch.touching = Touching::new(touch.touching.ever(), false);
        }
    }
}
