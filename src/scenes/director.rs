//! Builds a scene's world, runs its script, and applies changes to its options as it runs.

use super::{
    Scene, SceneOptions,
    set::{Set, add, effective},
};
use crate::{
    Aabb, BroadPhaseOptions, Error, Result, Vec2, World, WorldOptions, memory, physics::Script,
};
use std::any::Any;

pub(super) struct Director {
    scene: Scene,
    /// The options as they were given.
    asked: SceneOptions,
    pub set: Set,
}

impl Script for Director {
    fn after_tick(&mut self, world: &mut World, seconds: f32) -> Result<()> {
        (self.set.recipe.direct)(&mut self.set, world, seconds)
    }
}

impl World {
    /// The world of a scene. Its script, such as the rain's spawning, runs as part of each step.
    ///
    /// ```
    /// use nearmiss::{Scene, SceneOptions, World};
    ///
    /// let options = SceneOptions { bodies: 500, ..SceneOptions::default() };
    /// let mut world = World::from_scene(Scene::Pile, &options, Default::default())?;
    /// world.step(1.0 / 60.0)?;
    /// assert_eq!(world.len(), 500);
    /// # Ok::<(), nearmiss::Error>(())
    /// ```
    pub fn from_scene(
        scene: Scene,
        options: &SceneOptions,
        broad_phase: BroadPhaseOptions,
    ) -> Result<Self> {
        let world_options = WorldOptions {
            substeps: scene.recipe().substeps,
            broad_phase,
            ..WorldOptions::default()
        };
        Self::build(scene, options, world_options)
    }

    fn build(scene: Scene, asked: &SceneOptions, options: WorldOptions) -> Result<Self> {
        let mut set = Set::new(scene.recipe(), effective(scene.recipe(), asked)?);
        let mut world = Self::new(options)?;
        set.stage(&mut world)?;
        set.fill(&mut world)?;
        let asked = *asked;
        world.script = Some(Box::new(Director { scene, asked, set }));
        Ok(world)
    }

    /// The scene that this world came from, if any, and its options.
    pub fn scene(&self) -> Option<(Scene, &SceneOptions)> {
        self.director().map(|it| (it.scene, &it.asked))
    }

    /// The part of the plane in which the scene plays. Without a scene, the bounds, if any.
    pub fn scene_view(&self) -> Aabb {
        let view = self.director().map(|director| director.set.view);
        view.or(self.options().bounds).unwrap_or(Aabb::EVERYTHING)
    }

    /// Changes a running scene: bodies are added, removed or resized, and the world grows to suit.
    ///
    /// A new seed starts the scene again, with new handles. So does any change to a scene whose
    /// bodies are pinned, jointed or placed one by one.
    pub fn set_scene_options(&mut self, asked: &SceneOptions) -> Result<()> {
        let Some(Director { scene, set, .. }) = self.director() else {
            return Err(Error::invalid(
                "this world has no scene; make it from one to use scene options",
            ));
        };
        let (old, new) = (set.options, effective(set.recipe, asked)?);
        if new.seed != old.seed || (new != old && !set.recipe.is_live) {
            let mut world = Self::build(*scene, asked, self.options().clone())?;
            world.set_clock(self.clock());
            *self = world;
            return Ok(());
        }
        self.direct(|director, world| {
            director.asked = *asked;
            if new == old {
                Ok(())
            } else {
                director.set.change(world, new)
            }
        })
    }

    pub(super) fn director(&self) -> Option<&Director> {
        let script: &dyn Any = self.script.as_deref()?;
        script.downcast_ref()
    }

    /// Runs `work` on the scene and its world together, if there is a scene.
    pub(super) fn direct(
        &mut self,
        work: impl FnOnce(&mut Director, &mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut script = self.script.take();
        let director = script
            .as_deref_mut()
            .and_then(|it| (it as &mut dyn Any).downcast_mut());
        let outcome = director.map_or(Ok(()), |director| work(director, self));
        self.script = script;
        outcome
    }
}

impl Set {
    /// Sets the walls and gravity, and adds the scene's colliders.
    fn stage(&mut self, world: &mut World) -> Result<()> {
        world.set_options(WorldOptions {
            bounds: self.recipe.has_walls.then_some(self.view),
            gravity: Vec2::new(0.0, -(self.recipe.gravity)(self)),
            ..world.options().clone()
        })?;
        (self.recipe.furnish)(self, world)
    }

    /// Adds bodies until there are as many as asked for.
    fn fill(&mut self, world: &mut World) -> Result<()> {
        for index in world.len() as u32..self.options.bodies {
            add(world, &(self.recipe.body)(self, index))?;
        }
        world.arrange()
    }

    fn change(&mut self, world: &mut World, new: SceneOptions) -> Result<()> {
        let old = std::mem::replace(&mut self.options, new);
        let old_view = std::mem::replace(&mut self.view, (self.recipe.view)(&new));
        let stretch = self.view.size() / old_view.size();
        let changes_bodies = (new.bodies, new.size, new.spread, new.density, new.speed)
            != (old.bodies, old.size, old.spread, old.density, old.speed);
        if !changes_bodies {
            // The script reads the other options as it goes.
            return (self.recipe.direct)(self, world, 0.0);
        }

        // Thinning at random and then stretching keeps whatever pattern the bodies have made.
        let mut bodies = Vec::new();
        memory::reserve(&mut bodies, world.len())?;
        bodies.extend(world.handles());
        while new.bodies < old.bodies && bodies.len() > new.bodies as usize {
            let chosen = self.random.u32(..bodies.len() as u32);
            world.remove_body(bodies.swap_remove(chosen as usize))?;
        }
        for handle in bodies {
            let mut body = world.body(handle)?;
            body.position *= stretch;
            body.radius *= new.size / old.size;
            body.options.velocity *= new.speed / old.speed;
            if new.spread != old.spread {
                body.radius = self.radius();
            }
            world.set_body(handle, &body)?;
        }
        for prop in std::mem::take(&mut self.props) {
            // The caller may have removed it already.
            world.remove_collider(prop).ok();
        }
        self.stage(world)?;
        if new.bodies > old.bodies {
            self.fill(world)?;
        }
        (self.recipe.direct)(self, world, 0.0)
    }
}
