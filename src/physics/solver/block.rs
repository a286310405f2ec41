//! One block's work in a tick: what a thread does without looking at any other's.

use super::{
    body_state::{DUMMY, Layout, Motion, MotionBuffers, Motions},
    collide::{ESCAPE_MARGIN, Escape, MAX_PAD, NearPairs, PairRows, Path, Tracker},
    contacts::{BlockContacts, ContactCache, ContactSet},
    context::{Context, Disc, Pass, Tick},
    integrate,
    joints::{self, PreparedJoint},
    observer,
    timing::{Stage, StageTimes, Stopwatch},
};
use crate::{
    Result, Vec2, memory, parallel,
    physics::bodies::{Bodies, Material},
};

/// All blocks, and the state of their bodies.
#[derive(Default)]
pub(super) struct Blocks {
    pub list: Vec<Block>,
    pub motions: MotionBuffers,
}

impl Blocks {
    /// `batched` is the revision of the bodies for which the blocks hold the last tick's batches.
    pub fn reset(&mut self, bodies: &Bodies, batched: Option<[u64; 2]>) -> Result<()> {
        let held = match batched {
            Some(revision) if revision == bodies.revision() => Held::Current,
            Some([edits, _]) if edits == bodies.edits => Held::WithMovedBodies,
            _ => Held::Nothing,
        };
        let count = Layout::blocks(bodies);
        self.motions.resize(count)?;
        memory::reserve(&mut self.list, count)?;
        self.list.resize_with(count, Block::default);
        for (number, block) in self.list.iter_mut().enumerate() {
            block.held = held;
            (block.number, block.layout) = (number, Layout::whole(bodies).block(number));
            block.joints.clear();
            block.escaped.clear();
            block.paths.clear();
        }
        Ok(())
    }

    /// Runs `work` on every block, across the threads, and adds the time that it took to `times`.
    pub fn each(
        &mut self,
        tick: &Tick,
        watch: &mut Stopwatch,
        times: &mut StageTimes,
        work: &(dyn Fn(&mut Block, &mut Motions) -> Result<()> + Sync),
    ) -> Result<()> {
        let workers = &mut vec![(); parallel::available(tick.threads)];
        let tasks = self.list.iter_mut().zip(self.motions.blocks());
        parallel::try_for_each(workers, tasks, |(), (block, mut motions)| {
            work(block, &mut motions)
        })?;
        let spent = self.list.iter_mut().map(|it| std::mem::take(&mut it.times));
        times.apportion(watch.lap(), spent);
        Ok(())
    }
}

/// What a block still holds of the last tick's batches. It changes the cost of keeping them, and
/// never whether they are kept.
#[derive(Clone, Copy, Default, PartialEq)]
enum Held {
    #[default]
    Nothing,
    /// Some of their slots have other bodies now, or ones that were teleported.
    WithMovedBodies,
    Current,
}

#[derive(Default)]
pub(super) struct Block {
    number: usize,
    pub layout: Layout,
    pub contacts: BlockContacts,
    rows: PairRows,
    /// Its inner pairs, in batches.
    batches: ContactSet,
    held: Held,
    /// How many of its pairs lie within it, and how many cross into another block.
    pub inner: usize,
    pub crossing: usize,
    pub joints: Vec<PreparedJoint>,
    /// How far each body may shift along either axis with the colliders that it knows, and with the
    /// pairs that it has unless the tracker is on.
    reaches: Vec<Vec2>,
    beyond_reach: Vec<u32>,
    tracker: Tracker,
    pub escaped: Vec<Escape>,
    /// If the tick keeps paths: the shifts of all its bodies after the first substep, then the next…
    pub paths: Vec<Vec2>,
    times: StageTimes,
}

impl Block {
    /// Loads the bodies, and finds their contacts with each other and with colliders.
    pub fn prepare(
        &mut self,
        motions: &mut Motions,
        context: &Context,
        pairs: &[NearPairs],
        cache: &ContactCache,
    ) -> Result<()> {
        let mut watch = Stopwatch::start(context.clock);
        self.load(motions, context)?;
        self.times[Stage::Integrate] += watch.lap();
        self.batch_contacts(context, pairs, cache)?;
        self.batches.begin_tick(0, motions, context);
        self.batches.depenetrate(motions, context);
        joints::warm_start(&self.joints, motions);
        self.times[Stage::Order] += watch.lap();
        self.find_static_contacts(motions, context, cache)?;
        self.times[Stage::Colliders] += watch.lap();
        Ok(())
    }

    fn load(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let (slots, len) = (self.layout.slots(), self.layout.len as usize);
        let velocities = &context.bodies.velocities[slots.clone()];
        for (motion, &velocity) in motions.motions.iter_mut().zip(velocities) {
            let shift = Vec2::ZERO;
            *motion = Motion { shift, velocity };
        }
        motions.predicted[..len].copy_from_slice(velocities);
        motions.impulses[..len].fill(Vec2::ZERO);
        // Bodies are integrated in twos, so an odd count reads one more. Reset that and the dummy
        // static body: an overflow last tick may have left NaN in them.
        for index in [len, DUMMY as usize] {
            motions.motions[index] = Motion::default();
            (motions.predicted[index], motions.impulses[index]) = (Vec2::ZERO, Vec2::ZERO);
        }
        self.reaches.clear();
        memory::reserve_ample(&mut self.reaches, len + 1)?;
        let reach = |disc: &Disc| Vec2::splat(disc.pad + ESCAPE_MARGIN * disc.radius);
        self.reaches.extend(context.discs[slots].iter().map(reach));
        self.tracker.reset(self.layout, context)?;
        if self.tracker.is_on() {
            for (reach, travel) in self
                .reaches
                .iter_mut()
                .zip(&context.travels[self.layout.slots()])
            {
                *reach += travel.abs().max_element();
            }
        }
        self.reaches.resize(len.next_multiple_of(2), Vec2::INFINITY);
        memory::reserve_ample(&mut self.beyond_reach, len)
    }

    /// Sorts the block's pairs and batches them, unless the last tick's batches will still do.
    fn batch_contacts(
        &mut self,
        context: &Context,
        pairs: &[NearPairs],
        cache: &ContactCache,
    ) -> Result<()> {
        let (bodies, lists) = (
            context.bodies,
            pairs.iter().map(|it| it.keys_in(self.number)),
        );
        self.inner = lists.clone().map(|list| list.inner.len()).sum();
        self.crossing = lists.clone().map(|list| list.crossing.len()).sum();
        let (contacts, layout) = (&mut self.contacts, self.layout);
        let last = cache
            .same_block(self.number, layout, bodies)
            .filter(|last| {
                self.held == Held::Current || !bodies.grouped || last.all_collide(&bodies.groups)
            });
        if let (Some(last), Held::Nothing) = (last, self.held) {
            self.rows.refill(last.inner().0, layout)?;
        }
        if let Some(last) = last
            && contacts.reuse(last, lists.clone(), layout, &mut self.rows)?
        {
            if self.held == Held::Nothing {
                self.batches.reset(layout)?;
                self.batches.pack(last.inner(), &bodies.materials)?;
            }
            if self.held != Held::Current {
                (self.batches).refill_moved(&mut contacts.cached, cache, bodies);
            }
            cache.load_impulses(contacts, contacts.inner_len(), &bodies.last_slots);
        } else {
            contacts.sort(lists, layout, &mut self.rows)?;
            cache.load_impulses(contacts, 0, &bodies.last_slots);
            if contacts.inner_len() > layout.len as usize / 16 {
                prefetch(&bodies.materials[layout.slots()]);
            }
            self.batches.reset(layout)?;
            self.batches.pack(contacts.inner(), &bodies.materials)?;
        }
        Ok(())
    }

    fn find_static_contacts(
        &mut self,
        motions: &mut Motions,
        context: &Context,
        cache: &ContactCache,
    ) -> Result<()> {
        let (statics, layout) = (&mut self.contacts.statics, self.layout);
        statics.clear();
        let bodies = context.discs[layout.slots()].iter().zip(&self.reaches);
        let is_clear = context.colliders.clear_test();
        for (index, (disc, reach)) in (0..).zip(bodies) {
            if !is_clear(&disc.region(reach.x)) {
                statics.watch(index, reach.x, layout, context)?;
            }
        }
        statics.warm_start(&|slot| cache.manifold(slot), motions, context)
    }

    /// One pass of a substep. The first also ends the substep before, while its bodies are in cache.
    pub fn solve(&mut self, motions: &mut Motions, context: &Context, pass: Pass) -> Result<()> {
        let (tick, mut watch) = (context.tick, Stopwatch::start(context.clock));
        if pass.iteration == 0 {
            self.advance::<true>(motions, context, pass.substep, &mut watch)?;
        }
        if pass.iteration < tick.contact_iterations {
            if !self.contacts.statics.is_empty() {
                (self.contacts.statics).solve(motions, context, pass)?;
                self.times[Stage::Colliders] += watch.lap();
                observer::after(Stage::Colliders, motions);
            }
            self.batches.solve(motions, context, pass)?;
            self.times[Stage::Contacts] += watch.lap();
            observer::after(Stage::Contacts, motions);
        }
        if pass.iteration < tick.constraint_iterations && !self.joints.is_empty() {
            joints::solve(&mut self.joints, motions, tick, pass);
            self.times[Stage::Constraints] += watch.lap();
            observer::after(Stage::Constraints, motions);
        }
        if pass.iteration == 0 && self.tracker.is_on() {
            (self.tracker).check(
                motions,
                self.layout,
                context,
                pass.substep,
                &mut self.escaped,
            )?;
            self.times[Stage::Order] += watch.lap();
        }
        Ok(())
    }

    /// Ends the last substep, and stores the impulses of the block's contacts.
    pub fn finish(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let mut watch = Stopwatch::start(context.clock);
        self.advance::<false>(motions, context, context.tick.substeps, &mut watch)?;
        motions.loads.fill(0);
        self.contacts.is_loaded = self
            .batches
            .store_impulses(&mut self.contacts.cached, motions.loads)?;
        std::mem::swap(&mut self.contacts.log, &mut self.batches.log);
        self.contacts.statics.finish(motions.loads)?;
        self.times[Stage::Order] += watch.lap();
        Ok(())
    }

    /// Moves the bodies to the start of `substep`, and out of the colliders.
    fn advance<const ACCELERATE: bool>(
        &mut self,
        motions: &mut Motions,
        context: &Context,
        substep: u32,
        watch: &mut Stopwatch,
    ) -> Result<()> {
        let tick = context.tick;
        if substep > 0 && !self.joints.is_empty() {
            joints::end_substep(&mut self.joints, motions, tick, substep - 1);
            self.times[Stage::Constraints] += watch.lap();
        }
        let seconds = if substep == 0 { 0.0 } else { tick.substep };
        self.beyond_reach.clear();
        let beyond_reach = |index| self.beyond_reach.push(index);
        integrate::advance::<ACCELERATE>(motions, &self.reaches, seconds, tick, beyond_reach);
        if ACCELERATE {
            let discs = &context.discs[self.layout.slots()];
            integrate::apply_forces(motions, discs, context.forces, tick);
        }
        self.times[Stage::Integrate] += watch.lap();
        observer::after(Stage::Integrate, motions);
        if !self.beyond_reach.is_empty() {
            self.extend_reaches(motions, context, tick.seconds - tick.elapsed(substep))?;
        }
        if substep > 0 && !self.contacts.statics.is_empty() {
            // The velocities are those of the middle of the next substep, or of the last.
            let to_now = tick.gravity_kick * if ACCELERATE { -0.5 } else { 0.5 };
            self.contacts.statics.sweep(motions, context, to_now)?;
            self.times[Stage::PushOut] += watch.lap();
            observer::after(Stage::PushOut, motions);
        }
        if substep > 0 && tick.keeps_paths {
            let (moved, paths) = (
                &motions.motions[..self.layout.len as usize],
                &mut self.paths,
            );
            memory::reserve(paths, moved.len() * tick.substeps as usize)?;
            paths.extend(moved.iter().map(|motion| motion.shift));
        }
        Ok(())
    }

    /// Finds the colliders on the new paths of bodies that were knocked beyond their reach, and
    /// lists those bodies for the search for late pairs.
    #[cold]
    fn extend_reaches(&mut self, motions: &Motions, context: &Context, left: f32) -> Result<()> {
        for &index in &self.beyond_reach {
            let (slot, motion) = (self.layout.first + index, motions.motions[index as usize]);
            let disc = context.discs[slot as usize];
            let (ahead, margin) = (
                motion.velocity.length() * left.max(0.0),
                ESCAPE_MARGIN * disc.radius,
            );
            let reach = motion.shift.abs().max_element() + ahead + margin;
            self.reaches[index as usize] = Vec2::splat(reach);
            (self.contacts.statics).watch(index, reach, self.layout, context)?;
            if !self.tracker.is_on() && ahead > MAX_PAD * disc.radius {
                self.tracker.turn_on(self.layout, context);
            }
            if !self.tracker.is_on() {
                let disc = Disc {
                    center: disc.center + motion.shift,
                    pad: ahead + margin,
                    ..disc
                };
                let path = Path {
                    disc,
                    travel: Vec2::ZERO,
                };
                memory::push_ample(&mut self.escaped, Escape { slot, path })?;
            }
        }
        Ok(())
    }
}

/// Brings items into the cache. Reading them in order is far quicker than meeting them at random.
fn prefetch(items: &[Material]) {
    let lines = items.iter().step_by(64 / size_of::<Material>());
    std::hint::black_box(lines.fold(0, |all, item| all | item.friction.to_bits()));
}
