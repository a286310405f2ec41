//! The contacts of one block, or of the seam, in batches of four.

use super::{
    Tick,
    batch::{Batch, Constants, Sources},
    dealing::{Four, deal},
    impact,
    motion::{Layout, Motions},
    page::Outcome,
    parting::{Parting, deep_lanes},
    set_len,
    survey::Disc,
};
use crate::{Pair, Result, physics::bodies::Material};

#[derive(Default)]
pub(super) struct ContactSet {
    /// How many pairs of its list are in batches.
    packed: usize,
    batches: Vec<Batch>,
    fours: Vec<Four>,
    has_deep_overlaps: bool,
    parting: Parting,
    layout: Layout,
}

impl ContactSet {
    pub fn reset(&mut self, layout: Layout) -> Result<()> {
        self.fours.clear();
        (self.packed, self.layout) = (0, layout);
        self.parting.reserve(layout)
    }

    /// Packs the pairs that are new since the last call, with the outcomes that they had last tick.
    /// Returns the number of the first new batch.
    pub fn pack(
        &mut self,
        (pairs, outcomes): (&[Pair], &[Outcome]),
        materials: &[Material],
    ) -> Result<usize> {
        let known = self.fours.len();
        deal(pairs, self.packed, &mut self.fours)?;
        set_len(&mut self.batches, self.fours.len(), Batch::default())?;
        for (batch, four) in self.batches[known..].iter_mut().zip(&self.fours[known..]) {
            batch.fill(four, outcomes, materials, self.layout);
        }
        self.packed = pairs.len();
        Ok(known)
    }

    /// Readies the batches from `first` on for this tick.
    pub fn begin_tick(&mut self, first: usize, sources: &Sources, motions: &mut Motions) {
        let mut deep = 0;
        for (batch, four) in self.batches[first..].iter_mut().zip(&self.fours[first..]) {
            batch.begin_tick(four, sources);
            batch.warm_start(motions.supports);
            deep |= deep_lanes(batch);
        }
        self.has_deep_overlaps = deep != 0;
    }

    /// Starts the tick by shifting bodies out of deep overlaps.
    pub fn part(&mut self, discs: &[Disc], tick: &Tick, motions: &mut Motions) {
        if self.has_deep_overlaps {
            (self.parting).part(&mut self.batches, self.layout, discs, tick, motions.motions);
        }
    }

    pub fn solve(&mut self, motions: &mut Motions, tick: &Tick, iteration: u32) {
        let pass = Constants::new(tick, iteration);
        let mut batches = self.batches.iter_mut();
        loop {
            // The call for an impact stays outside the search, which can then keep its registers.
            let field = &mut *motions.motions;
            let mut visits = (&mut batches).map(|batch| (batch.solve(field, &pass), batch));
            let Some((impacts, batch)) = visits.find(|&(impacts, _)| impacts != 0) else {
                return;
            };
            impact::resolve(batch, impacts, motions, tick);
        }
    }

    /// Writes each pair's outcome to its place in the list, and counts the loaded contacts of each
    /// index of the motions. Returns whether there were any.
    pub fn report(&self, outcomes: &mut [Outcome], loads: &mut [u32]) -> bool {
        let mut is_loaded = false;
        for (batch, four) in self.batches.iter().zip(&self.fours) {
            let lanes = batch.outcomes();
            // Backwards, so that the one real lane of a single is the last to be written.
            for lane in (0..4).rev() {
                outcomes[four.places[lane] as usize] = lanes[lane];
            }
            let loaded = batch.loaded();
            if loaded.to_bitmask() != 0 {
                is_loaded = true;
                let [a, b] = batch.ends(loads);
                for (lane, count) in (-loaded).to_array().into_iter().enumerate() {
                    a[lane].set(a[lane].get() + count as u32);
                    b[lane].set(b[lane].get() + count as u32);
                }
            }
        }
        is_loaded
    }
}
