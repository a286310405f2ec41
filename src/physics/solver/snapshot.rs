//! What the solver keeps from tick to tick, in a snapshot.

use super::Solver;
use crate::{
    Result,
    physics::{Reader, Writer, bodies::Bodies},
};

impl Solver {
    pub(in crate::physics) fn save(&self, out: &mut Writer, bodies: &Bodies) {
        let Self {
            caches,
            broken,
            pace,
            least_crossing,
            disorder,
            // Their batches are packed again from the last tick's contacts.
            blocks: _,
            batched: _,
            // Each tick fills these anew.
            times: _,
            cross_block: _,
            islands: _,
            pinned_sweep: _,
        } = self;
        caches.iter().for_each(|cache| cache.save(out, bodies));
        out.list(broken);
        pace.save(out);
        out.count(least_crossing.map_or(0, |least| least + 1));
        out.count(*disorder);
    }

    /// Fills a solver that is new.
    pub(in crate::physics) fn load(&mut self, input: &mut Reader, bodies: &Bodies) -> Result<()> {
        (self.caches.iter_mut()).try_for_each(|cache| cache.load(input, bodies))?;
        input.list(&mut self.broken)?;
        self.pace.load(input);
        self.least_crossing = (input.word() as usize).checked_sub(1);
        self.disorder = input.word() as usize;
        input.require(self.disorder < 1 << 30)
    }
}
