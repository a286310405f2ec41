//! The pairs and joints that span two blocks, and the pairs that came too late for their block's
//! batches. One thread solves them, after the blocks.

use super::{
    Inputs, Ledger, Stage, Survey, Tick,
    batch::Sources,
    block::{Block, Pass},
    contacts::ContactSet,
    extend,
    late::LatePairs,
    links::{self, Link},
    motion::{Layout, Motions},
    page::Outcome,
    set_len,
    tick::{StageTimes, Stopwatch},
};
use crate::{Pair, Result};

#[derive(Default)]
pub(super) struct Seam {
    pub links: Vec<Link>,
    /// Each block's outer pairs in turn, and then the late ones.
    pairs: Vec<Pair>,
    outcomes: Vec<Outcome>,
    contacts: ContactSet,
    late: LatePairs,
}

impl Seam {
    pub fn late_pairs(&self) -> usize {
        self.late.len()
    }

    pub fn prepare(
        &mut self,
        blocks: &[Block],
        sources: &Sources,
        motions: &mut Motions,
    ) -> Result<()> {
        self.pairs.clear();
        self.outcomes.clear();
        for block in blocks {
            let (pairs, outcomes) = block.page.outer();
            extend(&mut self.pairs, pairs)?;
            extend(&mut self.outcomes, outcomes)?;
        }
        self.late.reset(sources.bodies.len());
        self.contacts.reset(Layout::whole(sources.bodies))?;
        self.pack(sources, motions)?;
        self.contacts.part(sources.discs, sources.tick, motions);
        links::warm_start(&self.links, motions);
        Ok(())
    }

    /// Takes on the new pairs of the bodies that have escaped their boxes.
    pub fn catch_up(
        &mut self,
        blocks: &mut [Block],
        survey: &mut Survey,
        inputs: &Inputs,
        tick: &Tick,
        motions: &mut Motions,
    ) -> Result<()> {
        let escaped = blocks.iter_mut().flat_map(|it| it.escaped.drain(..));
        let found = self.late.find(escaped, survey, inputs.bodies)?;
        if found.is_empty() {
            return Ok(());
        }
        extend(&mut self.pairs, found)?;
        set_len(&mut self.outcomes, self.pairs.len(), Outcome::default())?;
        let sources = Sources {
            discs: &survey.discs,
            bodies: inputs.bodies,
            tick,
        };
        self.pack(&sources, motions)
    }

    fn pack(&mut self, sources: &Sources, motions: &mut Motions) -> Result<()> {
        let first = self
            .contacts
            .pack((&self.pairs, &self.outcomes), &sources.bodies.materials)?;
        self.contacts.begin_tick(first, sources, motions);
        Ok(())
    }

    pub fn solve(
        &mut self,
        motions: &mut Motions,
        tick: &Tick,
        pass: Pass,
        watch: &mut Stopwatch,
        times: &mut StageTimes,
    ) {
        if pass.iteration < tick.contact_iterations {
            self.contacts.solve(motions, tick, pass.iteration);
            times[Stage::Contacts] += watch.lap();
        }
        if pass.iteration < tick.constraint_iterations && !self.links.is_empty() {
            links::solve(&mut self.links, motions, tick, pass);
            times[Stage::Constraints] += watch.lap();
        }
    }

    /// Hands the outcomes of the outer pairs back to their pages.
    pub fn finish(&mut self, blocks: &mut [Block], motions: &mut Motions) {
        let is_loaded = self.contacts.report(&mut self.outcomes, motions.loads);
        let mut outcomes = &self.outcomes[..];
        for block in blocks {
            outcomes = block.page.take_outer(outcomes);
            block.page.is_loaded |= is_loaded;
        }
    }

    pub fn file_late_pairs(&self, ledger: &mut Ledger) {
        let late = self
            .pairs
            .iter()
            .zip(&self.outcomes)
            .skip(self.pairs.len() - self.late_pairs());
        (ledger.late).extend(late.map(|(&pair, outcome)| (pair, outcome.touching())));
    }
}
