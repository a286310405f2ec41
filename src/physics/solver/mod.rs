//! Advances the bodies by one tick: a warm-started sequential-impulse solver with substeps and
//! speculative contacts.
//!
//! - **Sequential impulses, warm-started.** Contacts and joints are visited one after another. Each
//!   corrects its accumulated impulse, and starts from the one that it needed last time (Erin Catto,
//!   "Iterative Dynamics with Temporal Coherence", 2005).
//! - **Substeps.** Collision detection runs once a tick, and the solver takes several short steps of
//!   one pass each (Macklin et al., "Small Steps in Physics Simulation", 2019).
//! - **Speculative contacts.** A pair becomes a contact while it is still apart, and may close by no
//!   more than its gap (Paul Firth, "Speculative Contacts", 2011). Bounces and fast hits are
//!   resolved at their time of impact instead.
//! - **Joints** are solved as in SHAKE, and may do no net work: see `joints`.
//! - **Position projection.** Overlap is removed by moving bodies, which changes no velocity.
//!
//! The moving slots are cut into blocks, each a compact patch of the world that fits the cache.
//! A thread takes a block through all the stages of a substep. The few pairs and joints that span
//! two blocks are solved after them. Blocks depend on the slots alone and pairs are sorted, so
//! neither the threads nor the broad phase can change a bit of the result.
//!
//! ```text
//! ┌───────┬───────┐   each substep, in each block:              then:
//! │ 0     ┊ 1     │     integrate        gravity, forces          cross-block contacts
//! ├╌╌╌╌╌╌╌┼╌╌╌╌╌╌╌┤     static contacts  friction, bounces        cross-block joints
//! │ 2     ┊ 3     │     contacts         the same, four at once
//! └───────┴───────┘     joints
//!                       move, and sweep against the colliders
//! ```

mod block;
mod body_state;
mod collide;
mod contacts;
mod context;
mod cross_block;
mod integrate;
mod joints;
mod lanes;
pub(super) mod observer;
mod pace;
mod record;
mod restitution;
mod snapshot;
mod statics;
mod timing;

pub use collide::CONTACT_SLOP;
pub(crate) use timing::Stage;
pub(super) use {
    collide::CollisionDetection,
    contacts::ContactCache,
    context::Tick,
    record::{Other, Record},
};

use super::{
    ConstraintHandle, Force, bodies::Bodies, colliders::Colliders, constraints::Joint,
    registry::Registry,
};
use crate::{Clock, Result, Vec2, memory, parallel};
use block::Blocks;
use body_state::BLOCK;
use context::{Context, Pass};
use cross_block::CrossBlock;
use joints::{Islands, PinnedSweep, PreparedJoint};
use pace::Pace;
use timing::{StageTimes, Stopwatch};

/// What a tick reads. Only the colliders' poses within the tick are written.
pub(super) struct Inputs<'a> {
    pub bodies: &'a Bodies,
    pub colliders: &'a mut Colliders,
    pub joints: &'a [Joint],
    pub forces: &'a [Force],
    pub tick: &'a Tick,
    pub clock: Clock,
}

impl Inputs<'_> {
    fn context<'a>(&'a self, collision: &'a CollisionDetection) -> Context<'a> {
        Context {
            bodies: self.bodies,
            colliders: self.colliders,
            forces: self.forces,
            discs: &collision.discs,
            travels: &collision.travels,
            tick: self.tick,
            clock: self.clock,
        }
    }
}

#[derive(Default)]
pub(super) struct Solver {
    /// The contacts of the last tick, and of the one before it.
    pub caches: [ContactCache; 2],
    /// The constraints that broke in the last tick.
    pub broken: Vec<ConstraintHandle>,
    pub times: StageTimes,
    blocks: Blocks,
    cross_block: CrossBlock,
    islands: Islands,
    pinned_sweep: PinnedSweep,
    /// The revision of the bodies for which the blocks hold the batches of a committed tick.
    batched: Option<[u64; 2]>,
    pub pace: Pace,
    /// The cross-block pairs in the first tick after the bodies were arranged.
    least_crossing: Option<usize>,
    /// The pairs over that number in all ticks since.
    disorder: usize,
}

impl Solver {
    /// Works out the motion of a tick, and changes nothing that outlives it.
    pub fn solve(&mut self, inputs: Inputs, collision: &mut CollisionDetection) -> Result<()> {
        let (tick, mut watch) = (inputs.tick, Stopwatch::start(inputs.clock));
        self.times = StageTimes::default();
        self.times[Stage::Order] = collision.narrow_phase_ms;
        self.prepare(&inputs, collision, &mut watch)?;
        let passes = tick.contact_iterations.max(tick.constraint_iterations);
        let (blocks, cross_block) = (&mut self.blocks, &mut self.cross_block);
        for substep in 0..tick.substeps {
            inputs.colliders.pose_at(tick.elapsed(substep));
            for iteration in 0..passes {
                let (pass, context) = (Pass { substep, iteration }, inputs.context(collision));
                blocks.each(tick, &mut watch, &mut self.times, &|block, motions| {
                    block.solve(motions, &context, pass)
                })?;
                cross_block.find_late_pairs(
                    &mut blocks.list,
                    collision,
                    inputs.bodies,
                    tick.share(substep),
                )?;
                let context = inputs.context(collision);
                cross_block.add_late_pairs(&mut blocks.motions.all(), &context)?;
                cross_block.solve(blocks, &context, pass, &mut watch, &mut self.times)?;
            }
            if !inputs.joints.is_empty() {
                let (motions, context) = (&mut blocks.motions.all(), inputs.context(collision));
                self.pinned_sweep.sweep(&self.islands, motions, &context)?;
                joints::end_substep(&mut cross_block.joints, motions, tick, substep);
                self.times[Stage::Constraints] += watch.lap();
            }
        }
        inputs.colliders.pose_at(tick.seconds);
        let context = inputs.context(collision);
        blocks.each(tick, &mut watch, &mut self.times, &|block, motions| {
            block.finish(motions, &context)
        })?;
        cross_block.finish(blocks, &context)?;
        self.times[Stage::Order] += watch.lap();

        if !inputs.joints.is_empty() {
            self.limit_joint_energy(inputs.bodies, tick);
            self.times[Stage::Constraints] += watch.lap();
        }

        // The commit must not fail, so its memory is reserved while the tick can still be refused.
        self.broken.clear();
        memory::reserve(&mut self.broken, inputs.joints.len())?;
        let [_, next] = &mut self.caches;
        next.reserve(
            inputs.bodies,
            self.blocks.list.len(),
            self.cross_block.late.len(),
        )
    }

    /// Cuts the bodies into blocks, and prepares and warm-starts all contacts and joints.
    fn prepare(
        &mut self,
        inputs: &Inputs,
        collision: &CollisionDetection,
        watch: &mut Stopwatch,
    ) -> Result<()> {
        let (bodies, tick) = (inputs.bodies, inputs.tick);
        let (blocks, cross_block) = (&mut self.blocks, &mut self.cross_block);
        blocks.reset(bodies, self.batched.take())?;
        cross_block.joints.clear();
        cross_block.late.reset(collision);
        let context = inputs.context(collision);
        if !inputs.joints.is_empty() {
            self.islands.reset(bodies)?;
            self.pinned_sweep.prepare(&self.islands, &context)?;
        }
        for (place, joint) in inputs.joints.iter().enumerate() {
            if let Some((joint, home)) = PreparedJoint::new(place, joint, bodies, tick)? {
                self.islands.join(&joint);
                let list = home.map_or(&mut cross_block.joints, |it| &mut blocks.list[it].joints);
                memory::push(list, joint)?;
            }
        }
        self.times[Stage::Constraints] += watch.lap();

        blocks.each(tick, watch, &mut self.times, &|block, motions| {
            block.prepare(motions, &context, &collision.near_pairs, &self.caches[0])
        })?;
        cross_block.prepare(blocks, &context)?;
        self.times[Stage::Order] += watch.lap();
        Ok(())
    }

    fn limit_joint_energy(&mut self, bodies: &Bodies, tick: &Tick) {
        let (blocks, crossing) = (&mut self.blocks.list, &mut self.cross_block.joints);
        for joint in blocks.iter().flat_map(|it| &it.joints).chain(&*crossing) {
            self.islands.add_work(joint);
        }
        (self.islands).remove_gains(&mut self.blocks.motions.all(), bodies);
        for joint in blocks
            .iter_mut()
            .flat_map(|it| &mut it.joints)
            .chain(crossing)
        {
            self.islands.share_credit(joint, tick);
        }
    }

    /// The shifts of a solved tick that keeps paths. For each block of moving bodies, those of all its
    /// bodies after the first substep, then those after the next, and so on.
    pub fn paths(&self) -> impl Iterator<Item = &[Vec2]> {
        self.blocks.list.iter().map(|block| &block.paths[..])
    }

    /// The logs of a tick that is solved and not yet committed.
    pub fn logs(&self, other: Other) -> impl Iterator<Item = &[Record]> {
        (self.blocks.list.iter()).map(move |block| block.contacts.log(other))
    }

    /// Writes the solved tick to the bodies, and caches its contacts for the next one.
    pub fn commit(&mut self, bodies: &mut Bodies, tick: &Tick) {
        let (pinned, solids) = (bodies.pinned, bodies.solids());
        let blocks = &mut self.blocks.list;
        let columns = (bodies.positions[pinned..solids].chunks_mut(BLOCK))
            .zip(bodies.previous[pinned..solids].chunks_mut(BLOCK))
            .zip(bodies.velocities[pinned..solids].chunks_mut(BLOCK))
            .zip(bodies.last_slots[pinned..solids].chunks_mut(BLOCK));
        let tasks = blocks.iter().zip(self.blocks.motions.blocks()).zip(columns);
        parallel::for_each(tick.threads, tasks, |((block, motions), columns)| {
            let (((positions, previous), velocities), last_slots) = columns;
            previous.copy_from_slice(positions);
            integrate::commit(&motions, previous, positions, velocities, tick);
            (last_slots.iter_mut().zip(block.layout.first..)).for_each(|(last, slot)| *last = slot);
        });
        (bodies.last_slots[..pinned].iter_mut().zip(0..)).for_each(|(last, slot)| *last = slot);

        bodies.vacancies.clear();

        self.caches.swap(0, 1);
        let cache = &mut self.caches[0];
        cache.store(bodies, blocks.iter_mut().map(|block| &mut block.contacts));
        self.cross_block.store_late_pairs(cache);
        self.batched = Some(bodies.revision());
        self.pace.record(tick.seconds, tick.substep);
    }

    /// Hands each constraint its impulse for the next tick, and lists those that broke.
    pub fn save_joints(&mut self, joints: &mut Registry<Joint>, tick: &Tick) {
        let inner = self.blocks.list.iter().flat_map(|block| &block.joints);
        for joint in inner.chain(&self.cross_block.joints) {
            if joint.save(&mut joints.items[joint.place], tick) {
                self.broken
                    .push(ConstraintHandle(joints.handles[joint.place]));
            }
        }
    }

    /// Whether cross-block pairs have by now cost as much as arranging the bodies would.
    pub fn take_disorder(&mut self) -> bool {
        let pairs: usize = self.blocks.list.iter().map(|block| block.crossing).sum();
        // Bodies that arrive in no order make nearly every pair cross blocks from the first tick.
        let inner: usize = self.blocks.list.iter().map(|block| block.inner).sum();
        let least = self.least_crossing.get_or_insert(pairs.min(inner / 4));
        self.disorder += pairs.saturating_sub(*least);
        let is_due = self.disorder > self.blocks.list.len() * BLOCK;
        if is_due {
            (self.disorder, self.least_crossing) = (0, None);
        }
        is_due
    }
}

#[cfg(test)]
mod tests {
    use crate::{BodyOptions, Circle, Vec2, World, WorldOptions};

    #[test]
    fn a_crowd_that_is_in_order_and_at_rest_is_never_arranged_again() {
        let mut world = World::new(WorldOptions::default()).unwrap();
        let disc = |it: u32| Circle::new(Vec2::new((it % 80) as f32, (it / 80) as f32), 0.5);
        let discs: Vec<_> = (0..6400).map(disc).collect();
        world.add_bodies(&discs, &BodyOptions::default()).unwrap();
        world.arrange().unwrap();
        let layout = world.bodies.layout;
        for _ in 0..100 {
            world.step(1.0 / 60.0).unwrap();
        }
        assert_eq!(world.bodies.layout, layout);
    }

    #[test]
    fn a_pair_that_has_parted_in_a_kept_batch_is_not_found_again_as_a_late_pair() {
        let mut world = World::new(WorldOptions::default()).unwrap();
        let mut add = |x, y| {
            world
                .add_body(Circle::new(Vec2::new(x, y), 0.5), &BodyOptions::default())
                .unwrap()
        };
        // Enough pairs that stay as they are for the block to keep its batches.
        for place in 0..400 {
            add((place % 20) as f32, (place / 20) as f32);
        }
        let [behind, middle, cue] = [0.0, 1.05, 2.6].map(|x| add(x, -9.0));
        for (body, speed, ticks) in [(middle, 3.0, 5), (middle, 0.0, 1), (cue, -100.0, 1)] {
            world.set_velocity(body, Vec2::X * speed).unwrap();
            (0..ticks).for_each(|_| world.step(1.0 / 60.0).unwrap());
        }
        let (cache, mut count) = (&world.solver.caches[0], 0);
        let mut visit = |record: super::Record| {
            let pair = record.pair.map(|slot| cache.handles[slot as usize]);
            count += u32::from(pair == [middle, behind] && !record.is(super::Record::IMPACT));
            Ok(())
        };
        (cache.each_record(super::Other::Body, false, &mut visit)).unwrap();
        assert_eq!(count, 1);
    }
}
