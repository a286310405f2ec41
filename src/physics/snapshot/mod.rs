//! Saves a world as bytes, and restores it. `docs/formats.md` gives the layout.
//!
//! ```text
//! [ header | state: opens in every later release | tag | caches: read only if the tag is ours ]
//! ```
//!
//! The state is written here, in records of its own, so that no change to a struct can change the
//! format. Each cache has a `save` and a `load` beside its struct. `save` names every field, so a new
//! one does not compile until it is saved or passed over. `load` must refuse whatever could make a
//! tick panic, and works out again what follows from the rest.

mod bodies;
mod bytes;
mod constraints;
mod frame;
mod handles;
mod options;
mod shapes;

pub(crate) use bytes::{Reader, Writer};

use super::{World, WorldOptions, colliders::Colliders};
use crate::{Error, ErrorKind, Result};

/// Names the caches that this code writes. Raise the last number when their layout or meaning changes.
const CACHE_TAG: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");

/// Lets a world save its scene without importing `scenes`, which implements this.
pub(crate) trait SavesScene {
    fn save_scene(&self, out: &mut Writer);
    fn load_scene(&mut self, input: &mut Reader) -> Result<()>;
}

impl World {
    /// All of the world as bytes, for [`restore`](Self::restore) and
    /// [`from_snapshot`](Self::from_snapshot). They open on any platform and in every later release.
    ///
    /// ```
    /// use nearmiss::{Scene, World};
    ///
    /// let mut world = World::from_scene(Scene::Pile, &Default::default(), Default::default())?;
    /// let saved = world.snapshot()?;
    /// world.step(1.0 / 60.0)?;
    /// let after_a_tick = world.hash();
    ///
    /// world.restore(&saved)?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.hash(), after_a_tick);
    /// # Ok::<(), nearmiss::Error>(())
    /// ```
    pub fn snapshot(&self) -> Result<Vec<u8>> {
        let Self {
            options,
            bodies,
            colliders,
            time,
            ticks,
            collision,
            solver,
            sensors,
            events,
            // Saved by the calls below.
            joints: _,
            forces: _,
            script: _,
            // Scratch and timing.
            clock: _,
            arranger: _,
            query_index: _,
            tick_ms: _,
            load: _,
        } = self;
        let contacts = (collision.contacts as usize).min(3 * bodies.len());
        let mut out = frame::begin(2048 + 64 * bodies.len() + 64 * contacts);
        out.options(options);
        out.options(&options.broad_phase);
        out.put(*time);
        out.put(*ticks);
        bodies.save(&mut out);
        colliders.save(&mut out);
        self.save_constraints(&mut out);
        self.save_forces(&mut out);
        self.save_scene(&mut out);

        out.list(CACHE_TAG.as_bytes());
        out.count(collision.contacts as usize);
        out.column(&bodies.last_slots);
        bodies.vacancies.save(&mut out);
        self.save_joint_caches(&mut out)?;
        solver.save(&mut out, bodies);
        sensors.save(&mut out);
        events.last_bodies.save(&mut out, bodies);
        frame::seal(out)
    }

    /// Makes it the world that was saved, options and scene included. Only its clock stays.
    ///
    /// In the release that saved it, the same calls then give the same motion, handles and contact
    /// events, to the bit. So a handle that was given out after the snapshot is given out again.
    /// Bytes that are cut short, damaged or of a later version are refused, and change nothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let mut saved = Self::read(bytes, Some(&self.colliders))?;
        saved.colliders.take_boundaries(&mut self.colliders);
        saved.set_clock(self.clock);
        *self = saved;
        Ok(())
    }

    /// A new world, as [`restore`](Self::restore) would leave one. This is the way to clone a world.
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self> {
        Self::read(bytes, None)
    }

    /// Colliders that have their shape in `present` are left without a boundary.
    fn read(bytes: &[u8], present: Option<&Colliders>) -> Result<Self> {
        Self::load(&mut frame::open(bytes)?, present).map_err(|error| match error.kind() {
            ErrorKind::OutOfMemory => error,
            _ => Error::invalid(format!("the snapshot is damaged: {error}")),
        })
    }

    fn load(input: &mut Reader, present: Option<&Colliders>) -> Result<Self> {
        let mut options: WorldOptions = input.options()?;
        options.broad_phase = input.options()?;
        let mut world = Self::new(options)?;
        (world.time, world.ticks) = (input.get(), input.counter());
        input.require((0.0..f64::INFINITY).contains(&world.time))?;
        world.bodies.load(input)?;
        world.colliders.load(input, present)?;
        world.load_constraints(input)?;
        world.load_forces(input)?;
        world.load_scene(input)?;

        let tag = input.name();
        input.require(!tag.is_empty())?;
        if tag == CACHE_TAG {
            world.collision.contacts = input.word().into();
            input.column(&mut world.bodies.last_slots, world.bodies.handles.len())?;
            world.bodies.vacancies.load(input)?;
            world.load_joint_caches(input)?;
            world.solver.load(input, &world.bodies)?;
            world.sensors.load(input)?;
            world.events.last_bodies.load(input, &world.bodies)?;
            input.finish()?;
        }
        Ok(world)
    }
}

/// A number that is not set is saved as NaN.
fn or_nan(number: Option<f32>) -> f32 {
    number.unwrap_or(f32::NAN)
}

fn unless_nan(number: f32) -> Option<f32> {
    (!number.is_nan()).then_some(number)
}
