//! Advances the bodies by one tick, given the pairs that the survey found.
//!
//! The moving slots are cut into blocks, each a compact patch of the world that fits the cache.
//! A thread takes a block through all the stages of a substep. The few pairs and joints that span
//! two blocks form the seam, which is solved after them.
//!
//! ```text
//! ┌───────┬───────┐   each substep, in each block:         then once:
//! │ 0     ┊ 1     │     integrate    gravity, forces         the seam's contacts
//! ├╌╌╌╌╌╌╌┼╌╌╌╌╌╌╌┤     colliders    friction, bounce        the seam's constraints
//! │ 2     ┊ 3     │     contacts     four at a time
//! └───────┴───────┘     constraints
//!                       move, and push out of colliders
//! ```
//!
//! A pair's way: `survey` finds it, `sifting` lists it by block, `ordering` sorts it onto a `page`,
//! `dealing` puts it with three others, their `batch` is solved, and the `ledger` keeps the outcome.
//! A block whose pairs have hardly changed keeps its batches, and hands the new pairs to the `seam`.
//!
//! Contacts and constraints change velocities by impulses, and each starts from the impulse that it
//! needed last time, so a pile carries its weight without sinking. Overlap is removed by moving
//! bodies, which never changes a velocity. Blocks depend on the slots alone and pairs are sorted, so
//! neither the threads nor the broad phase can change a bit of the result.

mod batch;
mod block;
mod contacts;
mod dealing;
mod impact;
mod integrate;
mod lanes;
mod late;
mod ledger;
mod links;
mod motion;
mod ordering;
mod page;
mod parting;
mod push_out;
mod seam;
mod sifting;
mod survey;
mod tick;
mod touches;

pub use sifting::CONTACT_SLOP;
pub(super) use {
    ledger::Ledger,
    page::Touching,
    survey::Survey,
    tick::{Stage, Tick},
};

use super::{
    ConstraintHandle, Force, bodies::Bodies, colliders::Colliders, constraints::Joint,
    registry::Registry,
};
use crate::{Clock, Result, memory, parallel};
use batch::Sources;
use block::{Block, Context, Pass};
use links::Link;
use motion::{BLOCK, Field, Layout, Motions};
use seam::Seam;
use tick::{StageTimes, Stopwatch};

/// What a tick reads. Only the colliders' poses within the tick are written.
pub(super) struct Inputs<'a> {
    pub bodies: &'a Bodies,
    pub colliders: &'a mut Colliders,
    pub joints: &'a [Joint],
    pub forces: &'a [Force],
}

#[derive(Default)]
pub(super) struct Solver {
    /// What the last tick left behind, and the one before it.
    pub ledgers: [Ledger; 2],
    /// The constraints that broke in the last tick.
    pub broken: Vec<ConstraintHandle>,
    pub times: StageTimes,
    field: Field,
    blocks: Vec<Block>,
    seam: Seam,
    /// The revision of the bodies for which the blocks hold the batches of a committed tick.
    batched: Option<[u64; 2]>,
    /// The length of the last tick's substeps.
    last_substep: f32,
    /// The seam's pairs in the first tick after the bodies were arranged.
    least_seam: Option<usize>,
    /// The pairs over that number in all ticks since.
    disorder: usize,
}

impl Solver {
    /// Works out the motion of a tick, and changes nothing that outlives it.
    pub fn solve(
        &mut self,
        inputs: Inputs,
        survey: &mut Survey,
        tick: &Tick,
        clock: Clock,
    ) -> Result<()> {
        self.times = StageTimes::default();
        self.times[Stage::Order] = survey.sift_ms;
        let mut watch = Stopwatch::start(clock);
        self.prepare(&inputs, survey, tick, &mut watch)?;
        let has_links = !inputs.joints.is_empty();
        let passes = match has_links {
            true => tick.contact_iterations.max(tick.constraint_iterations),
            false => tick.contact_iterations,
        };
        for substep in 0..tick.substeps {
            inputs.colliders.pose_at(tick.elapsed(substep));
            for iteration in 0..passes {
                let pass = Pass { substep, iteration };
                self.each_block(
                    &inputs,
                    survey,
                    tick,
                    &mut watch,
                    &|block, motions, context| block.solve(motions, context, pass),
                )?;
                let (seam, motions) = (&mut self.seam, &mut self.field.all());
                seam.catch_up(&mut self.blocks, survey, &inputs, tick, motions)?;
                seam.solve(motions, tick, pass, &mut watch, &mut self.times);
            }
        }
        inputs.colliders.pose_at(tick.seconds);
        self.each_block(&inputs, survey, tick, &mut watch, &Block::finish)?;
        self.seam.finish(&mut self.blocks, &mut self.field.all());
        self.times[Stage::Order] += watch.lap();

        // Everything that the commit needs is had now, while the tick can still be refused.
        self.broken.clear();
        memory::reserve(&mut self.broken, inputs.joints.len())?;
        let [_, next] = &mut self.ledgers;
        next.make_room(inputs.bodies, self.blocks.len(), self.seam.late_pairs())
    }

    fn prepare(
        &mut self,
        inputs: &Inputs,
        survey: &Survey,
        tick: &Tick,
        watch: &mut Stopwatch,
    ) -> Result<()> {
        let bodies = inputs.bodies;
        let count = Layout::blocks(bodies);
        self.field.resize(count)?;
        memory::reserve(&mut self.blocks, count)?;
        self.blocks.resize_with(count, Block::default);
        let has_batches = self.batched.take() == Some(bodies.revision());
        for (number, block) in self.blocks.iter_mut().enumerate() {
            block.reset(number, bodies, has_batches);
        }
        self.seam.links.clear();
        for (place, joint) in inputs.joints.iter().enumerate() {
            if let Some((link, home)) = Link::new(place, joint, bodies, tick)? {
                let links = home.map_or(&mut self.seam.links, |it| &mut self.blocks[it].links);
                memory::push(links, link)?;
            }
        }
        self.times[Stage::Constraints] += watch.lap();
        self.each_block(inputs, survey, tick, watch, &Block::prepare)?;

        let discs = &survey.discs;
        let sources = Sources {
            discs,
            bodies,
            tick,
        };
        (self.seam).prepare(&self.blocks, &sources, &mut self.field.all())?;
        self.times[Stage::Order] += watch.lap();
        Ok(())
    }

    /// Runs `work` on every block, across the threads.
    fn each_block(
        &mut self,
        inputs: &Inputs,
        survey: &Survey,
        tick: &Tick,
        watch: &mut Stopwatch,
        work: &(dyn Fn(&mut Block, &mut Motions, &Context) -> Result<()> + Sync),
    ) -> Result<()> {
        let context = Context {
            bodies: inputs.bodies,
            colliders: inputs.colliders,
            forces: inputs.forces,
            discs: &survey.discs,
            sifted: &survey.sifted,
            ledger: &self.ledgers[0],
            tick,
            clock: watch.clock,
        };
        let workers = &mut vec![(); parallel::available(tick.threads)];
        let tasks = parallel::from_both_ends(self.blocks.iter_mut().zip(self.field.blocks()));
        parallel::try_for_each(workers, tasks, |(), (block, mut motions)| {
            work(block, &mut motions, &context)
        })?;
        let spent = self
            .blocks
            .iter_mut()
            .map(|it| std::mem::take(&mut it.times));
        self.times.share_out(watch.lap(), spent);
        Ok(())
    }

    /// Writes the solved tick to the bodies, and files what the next one needs to know.
    pub fn commit(&mut self, bodies: &mut Bodies, tick: &Tick) {
        let pinned = bodies.pinned;
        let blocks = &mut self.blocks;
        let columns = (bodies.positions[pinned..].chunks_mut(BLOCK))
            .zip(bodies.previous[pinned..].chunks_mut(BLOCK))
            .zip(bodies.velocities[pinned..].chunks_mut(BLOCK))
            .zip(bodies.last_slots[pinned..].chunks_mut(BLOCK));
        let tasks = parallel::from_both_ends(blocks.iter().zip(self.field.blocks()).zip(columns));
        parallel::for_each(tick.threads, tasks, |((block, motions), columns)| {
            let (((positions, previous), velocities), last_slots) = columns;
            previous.copy_from_slice(positions);
            integrate::commit(&motions, positions, velocities, tick);
            (last_slots.iter_mut().zip(block.layout.first..)).for_each(|(last, slot)| *last = slot);
        });
        (bodies.last_slots[..pinned].iter_mut().zip(0..)).for_each(|(last, slot)| *last = slot);

        self.ledgers.swap(0, 1);
        let ledger = &mut self.ledgers[0];
        ledger.file(bodies, blocks.iter_mut().map(|block| &mut block.page));
        self.seam.file_late_pairs(ledger);
        self.batched = Some(bodies.revision());
        self.last_substep = tick.substep;
    }

    /// Hands each constraint its impulse for the next tick, and lists those that broke.
    pub fn save_joints(&mut self, joints: &mut Registry<Joint>, tick: &Tick) {
        let inner = self.blocks.iter().flat_map(|block| &block.links);
        for link in inner.chain(&self.seam.links) {
            if link.save(&mut joints.items[link.place], tick) {
                self.broken
                    .push(ConstraintHandle(joints.handles[link.place]));
            }
        }
    }

    /// Whether the seam has grown enough, for long enough, to have paid for arranging the bodies.
    pub fn take_disorder(&mut self) -> bool {
        let pairs: usize = self.blocks.iter().map(|block| block.crossing).sum();
        // Bodies that arrive in no order make nearly every pair a seam from the first tick.
        let inner: usize = self.blocks.iter().map(|block| block.page.inner_len()).sum();
        let least = self.least_seam.get_or_insert(pairs.min(inner / 4));
        self.disorder += pairs.saturating_sub(*least);
        let is_due = self.disorder > self.blocks.len() * BLOCK;
        if is_due {
            (self.disorder, self.least_seam) = (0, None);
        }
        is_due
    }
}

/// Makes room for `total` items and half as many again: the load of one block swings far more
/// than that of the whole world, and a steady tick should not allocate.
fn make_room<T>(buffer: &mut Vec<T>, total: usize) -> Result<()> {
    if total <= buffer.capacity() {
        return Ok(());
    }
    memory::reserve(buffer, total.saturating_add(total / 2 + 64))
}

/// Appends one item.
#[inline]
fn append<T>(buffer: &mut Vec<T>, item: T) -> Result<()> {
    if buffer.len() == buffer.capacity() {
        make_room(buffer, buffer.len() + 1)?;
    }
    buffer.push(item);
    Ok(())
}

fn extend<T: Copy>(buffer: &mut Vec<T>, items: &[T]) -> Result<()> {
    make_room(buffer, buffer.len() + items.len())?;
    buffer.extend_from_slice(items);
    Ok(())
}

/// Items already there keep their values; new ones are `fill`.
fn set_len<T: Clone>(buffer: &mut Vec<T>, len: usize, fill: T) -> Result<()> {
    make_room(buffer, len)?;
    buffer.resize(len, fill);
    Ok(())
}
