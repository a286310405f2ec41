//! The two cheats that show the structures old boxes. A pair is then reported only if its boxes
//! overlap both where the structure has them and where they are.

use crate::broad::{BroadPhase, Group};
use crate::{Aabb, Result, memory};

impl BroadPhase {
    /// Takes an update in under a cheat, and returns whether the structures' boxes changed.
    /// `None` leaves the update to the exact path.
    pub(in crate::broad) fn lag_behind(
        &mut self,
        boxes: &[Aabb],
        groups: &[Group],
    ) -> Result<Option<bool>> {
        let (cheats, set) = (self.options.cheats, &mut self.contents.moving);
        let (every, share) = (
            cheats.rebuild_every as usize,
            cheats.refresh_per_tick as usize,
        );
        let same_boxes = boxes.len() == set.boxes.len() && groups == set.groups;
        let ticks = self
            .lab
            .lagging_for
            .filter(|_| same_boxes)
            .map(|ticks| ticks + 1);
        let refreshes_all = share == 0 || share >= boxes.len();
        let Some(ticks) = ticks.filter(|ticks| ticks % every != 0 || !refreshes_all) else {
            self.lab.lagging_for = Some(0);
            return Ok(None);
        };
        memory::reserve(&mut set.current, boxes.len())?;
        boxes.clone_into(&mut set.current);
        self.lab.lagging_for = Some(ticks);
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
    pub(in crate::broad) fn end_lag(&mut self) {
        let set = &mut self.contents.moving;
        if !set.current.is_empty() {
            set.boxes = std::mem::take(&mut set.current);
            set.bounds = None;
        }
        self.lab = super::LabState::default();
    }
}
