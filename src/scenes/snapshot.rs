//! The scene in a snapshot: its name, its options, and all that its script keeps between ticks.

use super::{
    Observer,
    script::SceneScript,
    state::{SceneState, effective},
};
use crate::{
    Result, Scene, World, memory,
    physics::{Reader, SavesScene, Writer},
};

impl SavesScene for World {
    fn save_scene(&self, out: &mut Writer) {
        out.flag(self.script.is_some());
        let Some(SceneScript {
            scene,
            requested,
            state,
        }) = self.script.as_deref()
        else {
            return;
        };
        let SceneState {
            options,
            random,
            colliders,
            placed,
            timer,
            observers,
            def: _,
            view: _,
            selected: _,
        } = state;
        out.list(scene.name().as_bytes());
        out.options(requested);
        out.options(options);
        out.put(random.get_seed());
        out.put(*timer);
        out.list(colliders);
        out.list(placed);
        out.count(observers.len());
        for Observer {
            circle,
            inside,
            entered,
            left,
        } in observers
        {
            out.put(*circle);
            out.put([*entered, *left]);
            out.list(inside);
        }
    }

    fn load_scene(&mut self, input: &mut Reader) -> Result<()> {
        if !input.flag() {
            return Ok(());
        }
        let (scene, requested): (Scene, _) = (input.name().parse()?, input.options()?);
        let mut state = SceneState::new(scene.def(), effective(scene.def(), &input.options()?)?);
        state.random.seed(input.get());
        state.timer = input.get();
        input.list(&mut state.colliders)?;
        input.list(&mut state.placed)?;
        let count = input.count();
        input.require(state.timer.is_finite() && count <= state.options.observers as usize)?;
        memory::resize(&mut state.observers, count, Observer::default())?;
        for observer in &mut state.observers {
            observer.circle = input.get();
            (observer.entered, observer.left) = (input.counter(), input.counter());
            input.list(&mut observer.inside)?;
        }
        self.script = Some(Box::new(SceneScript {
            scene,
            requested,
            state,
        }));
        Ok(())
    }
}
