//! What a pointer can do to a scene: steer the rain's circle, grab, pour, build and carve.

use super::{
    Scene, rain,
    state::{add, respawn},
};
use crate::{
    Aabb, Anchor, Body, BodyHandle, Circle, ColliderHandle, ColliderOptions, ConstraintHandle,
    ConstraintOptions, Filter, Result, Shape, Vec2, World, geometry::check_finite, memory,
    physics::rotation,
};
use std::f32::consts::PI;

/// How quickly a grabbed body follows the pointer, in radians a second.
const GRAB_RATE: f32 = 40.0;
/// A joint's neighbours hang on a grabbed body, so it is held as if it were this much heavier.
const GRAB_STRENGTH: f32 = 8.0;
/// The top speed of the rain's circle, in heights of the view a second.
const POINTER_SPEED: f32 = 2.0;
/// The golden angle, which spreads the points of a spiral evenly.
const GOLDEN_ANGLE: f32 = 2.399_963;

/// A body on a spring whose other end follows the pointer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grab {
    pub body: BodyHandle,
    pub constraint: ConstraintHandle,
}

impl World {
    /// The rain's circle.
    pub(crate) fn pointer(&self) -> Option<(ColliderHandle, Circle)> {
        let state = self
            .scene_state()
            .filter(|_| matches!(self.scene(), Some((Scene::Rain, _))))?;
        let (collider, options) = state.main_collider(self)?;
        let radius = rain::circle_radius(state);
        Some((collider, Circle::new(options.position, radius)))
    }

    /// Puts the rain's circle at a point at once, or at the nearest point of the view.
    pub(crate) fn place_pointer(&mut self, at: Vec2) -> Result<()> {
        let Some((collider, _)) = self.pointer() else {
            return Ok(());
        };
        let options = ColliderOptions {
            position: clamp_to(self.scene_view(), at),
            ..*self.collider(collider)?.1
        };
        self.set_collider(collider, &options)
    }

    /// Moves the rain's circle towards a point during the next tick, of that many seconds.
    ///
    /// It strikes the drops no faster than they fall, or it would scatter them across the world.
    /// The rest of its step is a jump, which only pushes them aside.
    pub(crate) fn steer_pointer(&mut self, towards: Vec2, seconds: f32) -> Result<()> {
        let Some(((collider, circle), state)) = self.pointer().zip(self.scene_state()) else {
            return Ok(());
        };
        let step = (clamp_to(state.view, towards) - circle.center)
            .clamp_length_max(POINTER_SPEED * state.height() * seconds);
        let swept = step.clamp_length_max(rain::start_speed(state) * seconds);
        self.place_pointer(circle.center + (step - swept))?;
        self.move_collider(collider, circle.center + step, 0.0)
    }

    /// Takes hold of the nearest body that can move, if its rim is within `reach`.
    pub(crate) fn grab(&mut self, at: Vec2, reach: f32) -> Result<Option<Grab>> {
        let nearest = self.nearest_unpinned(at, 1, reach)?.pop();
        nearest.map(|body| self.attach(body)).transpose()
    }

    /// The `k` nearest bodies that can move, among those whose rims are within `max_distance`.
    pub(crate) fn nearest_unpinned(
        &mut self,
        point: Vec2,
        k: usize,
        max_distance: f32,
    ) -> Result<Vec<BodyHandle>> {
        let slots = self.slots();
        let pinned = slots.handles[..slots.pinned].to_vec();
        let filter = Filter {
            ignore: &pinned,
            max_distance,
            ..Filter::default()
        };
        Ok(self.filtered(filter).nearest(point, k)?.to_vec())
    }

    /// Ties a body to the point where it is.
    fn attach(&mut self, body: BodyHandle) -> Result<Grab> {
        let Body {
            position,
            radius,
            options,
        } = self.body(body)?;
        let mass = options.mass.unwrap_or(PI * radius * radius);
        let spring = ConstraintOptions {
            length: Some(0.0),
            stiffness: Some(GRAB_STRENGTH * mass * GRAB_RATE * GRAB_RATE),
            damping: GRAB_STRENGTH * mass * GRAB_RATE,
            break_force: None,
        };
        let constraint = self.add_constraint(body, Anchor::Point(position), &spring)?;
        Ok(Grab { body, constraint })
    }

    /// Pulls a grabbed body towards a point. It fails if the scene has removed the body.
    pub(crate) fn drag(&mut self, grab: &Grab, to: Vec2) -> Result<()> {
        self.move_pin(grab.constraint, to)
    }

    /// Like [`drag`](Self::drag), but puts the body there at once, at rest and within the walls.
    pub(crate) fn carry(&mut self, grab: &mut Grab, to: Vec2) -> Result<()> {
        let radius = self.body(grab.body)?.radius;
        let room = self
            .options()
            .bounds
            .unwrap_or(Aabb::EVERYTHING)
            .padded(-radius);
        respawn(self, grab.body, clamp_to(room, to), Vec2::ZERO)?;
        // A moved pin would travel during the next tick, and jerk the body.
        self.release(*grab);
        *grab = self.attach(grab.body)?;
        Ok(())
    }

    /// Lets go of a body, which flies on. The scene may have removed it already.
    pub(crate) fn release(&mut self, grab: Grab) {
        self.remove_constraint(grab.constraint).ok();
    }

    /// Adds bodies like the scene's own around a point.
    pub(crate) fn pour(&mut self, at: Vec2, count: u32) -> Result<()> {
        check_finite("the point", at)?;
        self.with_script(|script, world| {
            let state = &mut script.state;
            let start = state.random.f32() * 2.0 * PI;
            for number in 0..count {
                // The first body of a scene is of its moving, colliding kind.
                let mut body = (state.def.body)(state, 0);
                body.radius = body.radius.min(state.options.size);
                let reach = 1.3 * body.radius * (number as f32 + 0.5).sqrt();
                body.position = at + rotation(start + GOLDEN_ANGLE * number as f32) * reach;
                add(world, &body)?;
            }
            Ok(())
        })
    }

    /// Adds a static shape at a point. It keeps its place and size in the view if the scene grows.
    pub(crate) fn add_shape(&mut self, shape: Shape, position: Vec2) -> Result<()> {
        let options = ColliderOptions {
            position,
            ..ColliderOptions::default()
        };
        let collider = self.add_collider(shape, &options)?;
        self.with_script(|script, _| memory::push(&mut script.state.placed, collider))
    }

    /// Cuts the path of a disc, from `from` to where it is, out of every collider that it meets,
    /// but for the rain's circle.
    pub(crate) fn carve(&mut self, from: Vec2, disc: Circle) -> Result<()> {
        disc.validate()?;
        let spared = self.pointer().map(|(circle, _)| circle);
        for collider in self.colliders().collect::<Vec<_>>() {
            if Some(collider) != spared {
                let (to, radius) = (disc.center, disc.radius);
                self.carve_collider(collider, Shape::Capsule { from, to, radius })?;
            }
        }
        Ok(())
    }
}

/// The point of a region that is nearest to `point`.
fn clamp_to(region: Aabb, point: Vec2) -> Vec2 {
    point.max(region.min).min(region.max)
}
