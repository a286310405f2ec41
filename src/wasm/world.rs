//! `World`.

use super::CLOCK;
use super::broad::stats_to_js;
use super::exchange::{Reply, collect, hand_over, lend, with_input};
use super::queries::bind_queries;
use super::shapes::{anchor_to_js, shape_to_js};
use super::values::{Fields, FromJs, Record, options_from_js, options_to_js};
use crate::{
    Anchor, BodyHandle, BodyHit, BroadPhaseOptions, Circle, ColliderHandle, ConstraintHandle,
    ContactEvents, Error, Force, ForceHandle, Options, Result, SceneOptions, Shape, Vec2, World,
    WorldOptions,
};
use bytemuck::Pod;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct RawWorld(World);

bind_queries!(RawWorld, |hit: BodyHit| {
    (Record::new().with("body", hit.body.0)).with("distance", hit.distance)
});

impl RawWorld {
    fn timed(mut world: World) -> Self {
        world.set_clock(CLOCK);
        Self(world)
    }
}

/// The whole world.
#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue) -> Result<Self> {
        World::new(world_options(WorldOptions::default(), options)?).map(Self::timed)
    }

    #[wasm_bindgen(js_name = fromScene)]
    pub fn from_scene(name: &str, given: &JsValue) -> Result<Self> {
        let mut options = SceneOptions::default();
        let broad_phase = with_broad_phase(&mut options, BroadPhaseOptions::default(), given)?;
        World::from_scene(name.parse()?, &options, broad_phase).map(Self::timed)
    }

    pub fn scene(&self) -> JsValue {
        self.0.scene().map_or(JsValue::NULL, |(scene, options)| {
            options_to_js(options).with("name", scene.name()).into()
        })
    }

    #[wasm_bindgen(js_name = setSceneOptions)]
    pub fn set_scene_options(&mut self, changes: &JsValue) -> Result<()> {
        let (_, options) = self.0.scene().ok_or_else(|| {
            Error::invalid("this world has no scene; make one with World.fromScene")
        })?;
        let options = options_from_js("options", *options, changes)?;
        self.0.set_scene_options(&options)
    }

    pub fn options(&self) -> JsValue {
        let options = self.0.options();
        let broad_phase = options_to_js(&options.broad_phase);
        options_to_js(options)
            .with("broadPhase", broad_phase)
            .into()
    }

    #[wasm_bindgen(js_name = setOptions)]
    pub fn set_options(&mut self, changes: &JsValue) -> Result<()> {
        let options = world_options(self.0.options().clone(), changes)?;
        self.0.set_options(options)
    }

    pub fn step(&mut self, seconds: f32) -> Result<()> {
        self.0.step(seconds)
    }

    pub fn time(&self) -> f64 {
        self.0.time()
    }

    pub fn hash(&self) -> String {
        self.0.hash()
    }

    pub fn stats(&self) -> JsValue {
        let stats = self.0.stats();
        let record = stats_to_js(&stats.broad).with_numbers(&[
            ("bodies", stats.bodies as f64),
            ("contacts", stats.contacts as f64),
            ("colliders", stats.colliders as f64),
            ("constraints", stats.constraints as f64),
            ("ticks", stats.ticks as f64),
            ("tickMs", stats.tick_ms),
            ("orderMs", stats.order_ms),
            ("integrateMs", stats.integrate_ms),
            ("collidersMs", stats.colliders_ms),
            ("contactsMs", stats.contacts_ms),
            ("constraintsMs", stats.constraints_ms),
            ("pushOutMs", stats.push_out_ms),
            ("load", stats.load),
        ]);
        record.into()
    }

    pub fn contacts(&mut self) -> Result<JsValue> {
        self.0.contacts().map(events_to_js)
    }

    #[wasm_bindgen(js_name = colliderContacts)]
    pub fn collider_contacts(&mut self) -> Result<JsValue> {
        self.0.collider_contacts().map(events_to_js)
    }
}

/// Bodies.
#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = addBodies)]
    pub fn add_bodies(&mut self, options: &JsValue) -> Reply {
        hand_over(
            fresh_options(options)
                .and_then(|options| with_input(|discs| self.0.add_bodies(discs, &options))),
        )
    }

    #[wasm_bindgen(js_name = addBody)]
    pub fn add_body(&mut self, x: f32, y: f32, radius: f32, options: &JsValue) -> Result<u32> {
        let disc = Circle::new(Vec2::new(x, y), radius);
        Ok(self.0.add_body(disc, &fresh_options(options)?)?.0)
    }

    #[wasm_bindgen(js_name = removeBodies)]
    pub fn remove_bodies(&mut self) -> Result<()> {
        with_input(|bodies| self.0.remove_bodies(bodies))
    }

    #[wasm_bindgen(js_name = removeBody)]
    pub fn remove_body(&mut self, body: u32) -> Result<()> {
        self.0.remove_body(BodyHandle(body))
    }

    pub fn contains(&self, body: u32) -> bool {
        self.0.contains(BodyHandle(body))
    }

    pub fn body(&self, body: u32) -> Result<JsValue> {
        let body = self.0.body(BodyHandle(body))?;
        let record = options_to_js(&body.options).with_vector("position", body.position);
        Ok(record.with("radius", body.radius).into())
    }

    #[wasm_bindgen(js_name = setBody)]
    pub fn set_body(&mut self, handle: u32, changes: &JsValue) -> Result<()> {
        let mut body = self.0.body(BodyHandle(handle))?;
        let mut fields = Fields::of("changes", changes)?;
        fields.read("position", &mut body.position)?;
        fields.read("radius", &mut body.radius)?;
        fields.read_options(&mut body.options)?;
        fields.finish()?;
        self.0.set_body(BodyHandle(handle), &body)
    }

    #[wasm_bindgen(js_name = setPosition)]
    pub fn set_position(&mut self, body: u32, x: f32, y: f32) -> Result<()> {
        self.0.set_position(BodyHandle(body), Vec2::new(x, y))
    }

    #[wasm_bindgen(js_name = setVelocity)]
    pub fn set_velocity(&mut self, body: u32, x: f32, y: f32) -> Result<()> {
        self.0.set_velocity(BodyHandle(body), Vec2::new(x, y))
    }

    #[wasm_bindgen(js_name = applyImpulse)]
    pub fn apply_impulse(&mut self, body: u32, x: f32, y: f32) -> Result<()> {
        self.0.apply_impulse(BodyHandle(body), Vec2::new(x, y))
    }

    pub fn handles(&self) -> Reply {
        collect(self.0.len(), self.0.handles())
    }

    pub fn positions(&self) -> Reply {
        collect(self.0.len(), self.0.positions())
    }

    pub fn velocities(&self) -> Reply {
        collect(self.0.len(), self.0.velocities())
    }

    pub fn radii(&self) -> Reply {
        collect(self.0.len(), self.0.radii())
    }

    #[wasm_bindgen(js_name = renderBuffer)]
    pub fn render_buffer(&self) -> Reply {
        collect(self.0.len(), self.0.render_buffer())
    }
}

/// Colliders.
#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = addCollider)]
    pub fn add_collider(&mut self, shape: &JsValue, options: &JsValue) -> Result<u32> {
        let shape = Shape::from_js("shape", shape)?;
        Ok(self.0.add_collider(shape, &fresh_options(options)?)?.0)
    }

    #[wasm_bindgen(js_name = removeCollider)]
    pub fn remove_collider(&mut self, collider: u32) -> Result<()> {
        self.0.remove_collider(ColliderHandle(collider))
    }

    pub fn collider(&self, collider: u32) -> Result<JsValue> {
        let (shape, options) = self.0.collider(ColliderHandle(collider))?;
        Ok((options_to_js(options).with("shape", shape_to_js(shape))).into())
    }

    #[wasm_bindgen(js_name = setCollider)]
    pub fn set_collider(&mut self, collider: u32, changes: &JsValue) -> Result<()> {
        let collider = ColliderHandle(collider);
        let mut options = *self.0.collider(collider)?.1;
        let mut fields = Fields::of("changes", changes)?;
        let shape = fields.optional("shape")?;
        fields.read_options(&mut options)?;
        fields.finish()?;
        // The shape goes first: the options are checked by now, so nothing can be left half done.
        if let Some(shape) = shape {
            self.0.set_collider_shape(collider, shape)?;
        }
        self.0.set_collider(collider, &options)
    }

    #[wasm_bindgen(js_name = moveCollider)]
    pub fn move_collider(
        &mut self,
        collider: u32,
        x: f32,
        y: f32,
        angle: Option<f32>,
    ) -> Result<()> {
        let collider = ColliderHandle(collider);
        let angle = angle.unwrap_or(self.0.collider(collider)?.1.angle);
        self.0.move_collider(collider, Vec2::new(x, y), angle)
    }

    #[wasm_bindgen(js_name = colliderDistance)]
    pub fn collider_distance(&self, collider: u32, x: f32, y: f32) -> Result<f32> {
        (self.0).collider_distance(ColliderHandle(collider), Vec2::new(x, y))
    }

    pub fn colliders(&self) -> Reply {
        collect(self.0.colliders().count(), self.0.colliders())
    }
}

/// Constraints and forces.
#[wasm_bindgen]
impl RawWorld {
    #[wasm_bindgen(js_name = addConstraint)]
    pub fn add_constraint(
        &mut self,
        body: u32,
        anchor: &JsValue,
        options: &JsValue,
    ) -> Result<u32> {
        let (anchor, options) = (Anchor::from_js("anchor", anchor)?, fresh_options(options)?);
        Ok(self.0.add_constraint(BodyHandle(body), anchor, &options)?.0)
    }

    #[wasm_bindgen(js_name = removeConstraint)]
    pub fn remove_constraint(&mut self, constraint: u32) -> Result<()> {
        self.0.remove_constraint(ConstraintHandle(constraint))
    }

    pub fn constraint(&self, constraint: u32) -> Result<JsValue> {
        let constraint = self.0.constraint(ConstraintHandle(constraint))?;
        let record = options_to_js(&constraint.options).with("body", constraint.body.0);
        Ok(record
            .with("anchor", anchor_to_js(constraint.anchor))
            .into())
    }

    #[wasm_bindgen(js_name = movePin)]
    pub fn move_pin(&mut self, constraint: u32, x: f32, y: f32) -> Result<()> {
        (self.0).move_pin(ConstraintHandle(constraint), Vec2::new(x, y))
    }

    pub fn constraints(&self) -> Reply {
        collect(self.0.constraints().count(), self.0.constraints())
    }

    #[wasm_bindgen(js_name = brokenConstraints)]
    pub fn broken_constraints(&self) -> Reply {
        lend(Ok(self.0.broken_constraints()))
    }

    #[wasm_bindgen(js_name = addForce)]
    pub fn add_force(&mut self, force: &JsValue) -> Result<u32> {
        Ok(self.0.add_force(Force::from_js("force", force)?)?.0)
    }

    #[wasm_bindgen(js_name = setForce)]
    pub fn set_force(&mut self, handle: u32, force: &JsValue) -> Result<()> {
        (self.0).set_force(ForceHandle(handle), Force::from_js("force", force)?)
    }

    #[wasm_bindgen(js_name = removeForce)]
    pub fn remove_force(&mut self, force: u32) -> Result<()> {
        self.0.remove_force(ForceHandle(force))
    }
}

fn fresh_options<T: Options + Default>(given: &JsValue) -> Result<T> {
    options_from_js("options", T::default(), given)
}

/// Reads an object into `options`, and its field `broadPhase` into the options that it returns.
fn with_broad_phase(
    options: &mut impl Options,
    broad_phase: BroadPhaseOptions,
    given: &JsValue,
) -> Result<BroadPhaseOptions> {
    let mut fields = Fields::of("options", given)?;
    fields.read_options(options)?;
    let nested = fields.optional("broadPhase")?.unwrap_or(JsValue::UNDEFINED);
    fields.finish()?;
    options_from_js("broadPhase", broad_phase, &nested)
}

fn world_options(mut options: WorldOptions, given: &JsValue) -> Result<WorldOptions> {
    let broad_phase = options.broad_phase;
    options.broad_phase = with_broad_phase(&mut options, broad_phase, given)?;
    Ok(options)
}

fn events_to_js<T: Pod>(events: ContactEvents<'_, T>) -> JsValue {
    Record::new()
        .with_words("touching", events.touching)
        .with_words("began", events.began)
        .with_words("ended", events.ended)
        .into()
}
