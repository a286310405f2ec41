//! The contacts of one block, or of the seam, in batches of four.

use super::{
    Tick,
    batch::{Batch, Constants, Sources},
    dealing::{Places, deal},
    impact,
    ledger::Outcome,
    motion::{Layout, Motions},
    parting::{Parting, deep_lanes},
    set_len,
    survey::Disc,
};
use crate::{Pair, Result};

#[derive(Default)]
pub(super) struct ContactSet {
    /// How many pairs of its list are in batches.
    packed: usize,
    batches: Vec<Batch>,
    places: Vec<Places>,
    has_deep_overlaps: bool,
    parting: Parting,
    layout: Layout,
}

impl ContactSet {
    pub fn reset(&mut self, layout: Layout) -> Result<()> {
        self.places.clear();
        (self.packed, self.layout) = (0, layout);
        self.has_deep_overlaps = false;
        self.parting.reserve(layout)
    }

    pub fn len(&self) -> usize {
        self.packed
    }

    /// Packs the pairs that are new since the last call, with the outcomes that they had last tick.
    pub fn pack(
        &mut self,
        pairs: &[Pair],
        outcomes: &[Outcome],
        sources: &Sources,
        motions: &mut Motions,
    ) -> Result<()> {
        let known = self.places.len();
        deal(pairs, self.packed, &mut self.places)?;
        set_len(&mut self.batches, self.places.len(), Batch::default())?;
        for (batch, places) in self.batches[known..].iter_mut().zip(&self.places[known..]) {
            batch.load(places, (pairs, outcomes), self.layout, sources);
            batch.warm_start(motions.supports);
            self.has_deep_overlaps |= deep_lanes(batch) != 0;
        }
        self.packed = pairs.len();
        Ok(())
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
        for (batch, places) in self.batches.iter().zip(&self.places) {
            // Backwards, so that the one real lane of a single is the last to be written.
            let lanes = batch.outcomes();
            for lane in (0..4).rev() {
                outcomes[places[lane] as usize] = lanes[lane];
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
