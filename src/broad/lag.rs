//! The two cheats that show the structures old boxes: `rebuild_every` and `refresh_per_tick`.
//! Without the `lab` feature the cheats are constant, and the compiler removes their code.

use super::{BroadPhase, Group, broad_phase::Contents, shapes::Shapes, sink::Output};
use crate::{Result, memory};

impl BroadPhase {
    /// Stores an update under a cheat, and returns whether the structures' boxes changed.
    /// `None` leaves the update to the exact path.
    pub(super) fn lag_behind(&mut self, shapes: Shapes, groups: &[Group]) -> Result<Option<bool>> {
        let Shapes::Boxes(boxes) = shapes else {
            self.lag = None;
            return Ok(None);
        };
        let (cheats, set) = (self.options.cheats(), &mut self.contents.moving);
        let every = cheats.rebuild_every as usize;
        let share = cheats.refresh_per_tick as usize;
        let refreshes_all = share == 0 || share >= boxes.len();
        let ticks = (self.lag.map(|ticks| ticks + 1))
            .filter(|ticks| ticks % every != 0 || !refreshes_all)
            .filter(|_| boxes.len() == set.boxes.len() && groups == set.groups);
        let Some(ticks) = ticks else {
            self.lag = Some(0);
            return Ok(None);
        };
        memory::reserve(&mut set.current, boxes.len())?;
        boxes.clone_into(&mut set.current);
        self.lag = Some(ticks);
        if ticks % every != 0 {
            return Ok(Some(false));
        }
        let first = (ticks / every - 1) as u64 * share as u64;
        for turn in first..first + share as u64 {
            let member = (turn % boxes.len() as u64) as usize;
            set.boxes[member] = boxes[member];
        }
        set.bounds = None;
        Ok(Some(true))
    }

    /// Puts the true boxes back, ahead of a rebuild with other options.
    pub(super) fn end_lag(&mut self) {
        let set = &mut self.contents.moving;
        if set.lags() {
            set.boxes = std::mem::take(&mut set.current);
            set.bounds = None;
        }
        self.lag = None;
    }
}

impl Contents {
    /// Drops the pairs that overlap only where the structures last saw their boxes.
    pub fn drop_separated_pairs(&self, output: &mut Output) {
        let true_box = |id: u32| match id.checked_sub(self.moving.first_id) {
            Some(member) => &self.moving.current[member as usize],
            None => &self.fixed.boxes[id as usize],
        };
        if self.moving.lags() {
            output.retain(|[a, b]| true_box(a).overlaps(true_box(b)));
        }
    }
}
