//! The pairs and joints that span two blocks, and the pairs that came too late for their block's
//! batches. One thread solves them, after the blocks.

use super::{
    block::Block,
    body_state::{Layout, Motions},
    collide::{CollisionDetection, LatePairs},
    contacts::{CachedContact, ContactCache, ContactSet},
    context::{Context, Pass},
    joints::{self, PreparedJoint},
    timing::{Stage, StageTimes, Stopwatch},
};
use crate::{Pair, Result, memory, physics::bodies::Bodies};

#[derive(Default)]
pub(super) struct CrossBlock {
    pub joints: Vec<PreparedJoint>,
    /// Each block's outer pairs in turn, and then the late ones.
    pairs: Vec<Pair>,
    cached: Vec<CachedContact>,
    batches: ContactSet,
    pub late: LatePairs,
}

impl CrossBlock {
    pub fn prepare(
        &mut self,
        blocks: &[Block],
        motions: &mut Motions,
        context: &Context,
    ) -> Result<()> {
        self.pairs.clear();
        self.cached.clear();
        for block in blocks {
            let (pairs, cached) = block.contacts.outer();
            memory::extend(&mut self.pairs, pairs)?;
            memory::extend(&mut self.cached, cached)?;
        }

        self.batches.reset(Layout::whole(context.bodies))?;
        self.pack(motions, context)?;
        self.batches.depenetrate(motions, context);
        joints::warm_start(&self.joints, motions);
        Ok(())
    }

    /// Searches for the new pairs of the bodies that have left their paths by the share `now` of the tick.
    pub fn find_late_pairs(
        &mut self,
        blocks: &mut [Block],
        collision: &mut CollisionDetection,
        bodies: &Bodies,
        now: f32,
    ) -> Result<()> {
        for block in &mut *blocks {
            memory::extend(&mut self.late.escapes, &block.escaped)?;
            block.escaped.clear();
        }
        // The block's own list decides, since one that kept its batches also solves pairs that have parted.
        let is_solved = |pair: Pair| {
            let block = &blocks[Layout::whole(bodies).block_of(pair[0])];
            let row = (pair[0] - block.layout.first) as usize;
            block.contacts.starting_at(pair, row).is_some()
        };
        self.late.find(now, collision, bodies, &is_solved)
    }

    /// Adds the pairs that the latest search for late pairs found.
    pub fn add_late_pairs(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        if self.late.found.is_empty() {
            return Ok(());
        }
        memory::extend(&mut self.pairs, &self.late.found)?;
        memory::resize_ample(&mut self.cached, self.pairs.len(), CachedContact::default())?;
        self.pack(motions, context)
    }

    fn pack(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let materials = &context.bodies.materials;
        let first = (self.batches).pack((&self.pairs, &self.cached), materials)?;
        self.batches.begin_tick(first, motions, context);
        Ok(())
    }

    pub fn solve(
        &mut self,
        motions: &mut Motions,
        context: &Context,
        pass: Pass,
        watch: &mut Stopwatch,
        times: &mut StageTimes,
    ) -> Result<()> {
        let tick = context.tick;
        if pass.iteration < tick.contact_iterations {
            self.batches.solve(motions, context, pass)?;
            times[Stage::Contacts] += watch.lap();
        }
        // Both ways between the blocks' forward and backward passes, which keeps the whole symmetric.
        if pass.iteration < tick.constraint_iterations && pass.iteration.is_multiple_of(2) {
            for iteration in [pass.iteration, pass.iteration + 1] {
                joints::solve(&mut self.joints, motions, tick, Pass { iteration, ..pass });
            }
            times[Stage::Constraints] += watch.lap();
        }
        Ok(())
    }

    /// Stores the impulses of the outer pairs with the blocks that own them.
    pub fn finish(&mut self, blocks: &mut [Block], motions: &mut Motions) -> Result<()> {
        let is_loaded = self
            .batches
            .store_impulses(&mut self.cached, motions.loads)?;
        let mut cached = &self.cached[..];
        for block in &mut *blocks {
            cached = block.contacts.take_outer(cached);
            block.contacts.is_loaded |= is_loaded;
        }
        (blocks.first_mut()).map_or(Ok(()), |it| {
            memory::extend(&mut it.contacts.log, &self.batches.log)
        })
    }

    pub fn store_late_pairs(&self, cache: &mut ContactCache) {
        let late = self
            .pairs
            .iter()
            .zip(&self.cached)
            .skip(self.pairs.len() - self.late.len());
        let touched = late.filter(|(_, cached)| cached.touching().ever());
        (cache.late).extend(touched.map(|(&pair, cached)| cached.record(pair)));
    }
}
