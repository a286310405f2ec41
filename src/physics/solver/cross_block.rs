//! The pairs and joints that span two blocks, and the pairs that came too late for their block's
//! batches. They are solved after the blocks.
//!
//! ```text
//! blocks    │ 0 … 7 │ 8 … 15 │ … │ 56 … 63 │ 64 … 71 │ …
//! level 0   └───────┴────────┴───┴─────────┴─────────┴──   regions of 8 blocks, in parallel
//! level 1   └──────────────────────────────┴────────────   regions of 64, in parallel
//! the rest  └───────────────────────────────────────────   on one thread, with joints and late pairs
//! ```
//!
//! This is nested dissection. An aligned run of blocks is a compact patch, so most pairs lie within
//! a small one. Each pair belongs to the smallest region that holds both of its bodies.

use super::{
    block::{Block, Blocks},
    body_state::{BLOCK, Layout, Motions},
    collide::{CollisionDetection, LatePairs},
    contacts::{CachedContact, ContactCache, ContactSet},
    context::{Context, Pass},
    joints::{self, PreparedJoint},
    timing::{Stage, StageTimes, Stopwatch},
};
use crate::{Pair, Result, memory, parallel, physics::bodies::Bodies};

/// The blocks in a region of each level.
const SPANS: [usize; 2] = [8, 64];

#[derive(Default)]
pub(super) struct CrossBlock {
    pub joints: Vec<PreparedJoint>,
    /// A level is empty if one of its regions would hold all blocks.
    levels: [Vec<Region>; SPANS.len()],
    /// The late pairs follow its own.
    whole: Region,
    pub late: LatePairs,
}

type RegionWork<'a> = dyn Fn(&mut Region, &mut [Block], &mut Motions) -> Result<()> + Sync + 'a;

impl CrossBlock {
    pub fn prepare(&mut self, blocks: &mut Blocks, context: &Context) -> Result<()> {
        let (whole, count) = (Layout::whole(context.bodies), blocks.list.len());
        let mut below = 0;
        for (level, span) in self.levels.iter_mut().zip(SPANS) {
            let regions = if span < count {
                count.div_ceil(span)
            } else {
                0
            };
            memory::reserve(level, regions)?;
            level.resize_with(regions, Region::default);
            for (number, region) in level.iter_mut().enumerate() {
                (region.layout, region.below) = (whole.part(number, span), below);
            }
            if regions > 0 {
                below = (span * BLOCK) as u32;
            }
        }
        (self.whole.layout, self.whole.below) = (whole, below);
        self.each(blocks, context, &|region, blocks, motions| {
            region.prepare(blocks, motions, context)
        })?;
        joints::warm_start(&self.joints, &mut blocks.motions.all());
        Ok(())
    }

    /// Runs `work` on every region, one level after another.
    fn each(&mut self, blocks: &mut Blocks, context: &Context, work: &RegionWork) -> Result<()> {
        let workers = &mut vec![(); parallel::available(context.tick.threads)];
        for (level, span) in self.levels.iter_mut().zip(SPANS) {
            let parts = blocks.list.chunks_mut(span).zip(blocks.motions.parts(span));
            let tasks = level.iter_mut().zip(parts);
            parallel::try_for_each(workers, tasks, |(), (region, (blocks, mut motions))| {
                work(region, blocks, &mut motions)
            })?;
        }
        work(&mut self.whole, &mut blocks.list, &mut blocks.motions.all())
    }

    /// Searches for the new pairs of the bodies that have left their paths by the share `now` of the tick.
    pub fn find_late_pairs(
        &mut self,
        blocks: &mut [Block],
        collision: &mut CollisionDetection,
        bodies: &Bodies,
        now: f32,
    ) -> Result<()> {
        for block in blocks.iter_mut().filter(|it| !it.escaped.is_empty()) {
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
        let Region { pairs, cached, .. } = &mut self.whole;
        memory::extend(pairs, &self.late.found)?;
        memory::resize_ample(cached, pairs.len(), CachedContact::default())?;
        self.whole.pack(motions, context)
    }

    pub fn solve(
        &mut self,
        blocks: &mut Blocks,
        context: &Context,
        pass: Pass,
        watch: &mut Stopwatch,
        times: &mut StageTimes,
    ) -> Result<()> {
        let tick = context.tick;
        if pass.iteration < tick.contact_iterations {
            self.each(blocks, context, &|region, _, motions| {
                region.batches.solve(motions, context, pass)
            })?;
            times[Stage::Contacts] += watch.lap();
        }
        // Both ways between the blocks' forward and backward passes, which keeps the whole symmetric.
        if pass.iteration < tick.constraint_iterations && pass.iteration.is_multiple_of(2) {
            let motions = &mut blocks.motions.all();
            for iteration in [pass.iteration, pass.iteration + 1] {
                joints::solve(&mut self.joints, motions, tick, Pass { iteration, ..pass });
            }
            times[Stage::Constraints] += watch.lap();
        }
        Ok(())
    }

    /// Stores the impulses of the outer pairs with the blocks that own them.
    pub fn finish(&mut self, blocks: &mut Blocks, context: &Context) -> Result<()> {
        self.each(blocks, context, &Region::finish)
    }

    pub fn store_late_pairs(&self, cache: &mut ContactCache) {
        let all = self.whole.pairs.iter().zip(&self.whole.cached);
        let late = all.skip(self.whole.places.len());
        let touched = late.filter(|(_, cached)| cached.touching().ever());
        (cache.late).extend(touched.map(|(&pair, cached)| cached.record(pair)));
    }
}

/// A run of blocks, and the outer pairs that lie within it but within no region of the level below.
#[derive(Default)]
#[repr(align(128))]
struct Region {
    layout: Layout,
    /// The slots in a region of the level below, or 0 if there is none.
    below: u32,
    pairs: Vec<Pair>,
    cached: Vec<CachedContact>,
    /// Where each pair came from: the number of a block in the run, and a place in that one's list.
    places: Vec<[u32; 2]>,
    batches: ContactSet,
}

impl Region {
    fn prepare(
        &mut self,
        blocks: &[Block],
        motions: &mut Motions,
        context: &Context,
    ) -> Result<()> {
        self.pairs.clear();
        self.cached.clear();
        self.places.clear();
        let (first, pinned) = (self.layout.first, context.bodies.pinned as u32);
        for (block, number) in blocks.iter().zip(0..) {
            // The owner is in this block, and the other body, which may be pinned, comes before it.
            let is_own = |other: u32| match (block.layout.first - first).checked_rem(self.below) {
                Some(offset) => (first..block.layout.first - offset).contains(&other),
                None => other >= first || other < pinned,
            };
            let contacts = &block.contacts;
            for place in contacts.inner_len()..contacts.pairs.len() {
                let pair = contacts.pairs[place];
                if is_own(pair[1]) {
                    memory::push_ample(&mut self.pairs, pair)?;
                    memory::push_ample(&mut self.cached, contacts.cached[place])?;
                    memory::push_ample(&mut self.places, [number, place as u32])?;
                }
            }
        }
        self.batches.reset(self.layout)?;
        self.pack(motions, context)?;
        self.batches.depenetrate(motions, context);
        Ok(())
    }

    fn pack(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let materials = &context.bodies.materials;
        let first = (self.batches).pack((&self.pairs, &self.cached), materials)?;
        self.batches.begin_tick(first, motions, context);
        Ok(())
    }

    fn finish(&mut self, blocks: &mut [Block], motions: &mut Motions) -> Result<()> {
        let is_loaded = (self.batches).store_impulses(&mut self.cached, motions.loads)?;
        for (&[block, place], &cached) in self.places.iter().zip(&self.cached) {
            blocks[block as usize].contacts.cached[place as usize] = cached;
        }
        let Some(Block { contacts, .. }) = blocks.first_mut() else {
            return Ok(());
        };
        contacts.is_loaded |= is_loaded;
        memory::extend(&mut contacts.log, &self.batches.log)
    }
}

#[cfg(test)]
mod tests {
    use crate::{BodyOptions, Circle, Vec2, World, WorldOptions};

    /// A lattice of 70 blocks that falls onto pinned bodies, and so gains pairs in kept batches.
    fn lattice_after_some_ticks(threads: u32) -> World {
        let mut options = WorldOptions::default();
        (options.gravity, options.broad_phase.threads) = (Vec2::Y * 60.0, threads);
        let mut world = World::new(options).unwrap();
        let disc = |x: u32, y: f32| Circle::new(Vec2::new(x as f32, y), 0.5);
        let discs = Vec::from_iter((0..143_000).map(|it| disc(it % 400, (it / 400) as f32)));
        world.add_bodies(&discs, &BodyOptions::default()).unwrap();
        let pinned = BodyOptions {
            pinned: true,
            ..BodyOptions::default()
        };
        let floor = Vec::from_iter((0..50).map(|it| disc(4 * it, 358.17)));
        world.add_bodies(&floor, &pinned).unwrap();
        world.arrange().unwrap();
        (0..4).for_each(|_| world.step(1.0 / 60.0).unwrap());
        world
    }

    #[test]
    fn each_outer_pair_is_solved_in_one_region_on_any_number_of_threads() {
        let world = lattice_after_some_ticks(1);
        let (cross_block, cache) = (&world.solver.cross_block, &world.solver.caches[0]);
        let regions = cross_block.levels.iter().flatten();
        assert_eq!(regions.clone().count(), 9 + 2);
        let regions = regions.chain([&cross_block.whole]);
        let mut solved = Vec::from_iter(regions.flat_map(|it| &it.pairs[..it.places.len()]));
        let blocks = (0..70).map(|number| cache.block(number));
        let mut outer = Vec::from_iter(blocks.flat_map(|it| &it.pairs[it.inner_len()..]));
        solved.sort();
        outer.sort();
        assert!(solved == outer && outer.iter().any(|pair| pair[1] < 50));
        assert_eq!(world.hash(), lattice_after_some_ticks(3).hash());
    }
}
