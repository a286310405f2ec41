//! The start of a tick: puts a box around each body's path, and runs the broad and narrow phases.

use super::{
    narrow_phase::{NearPairs, classify},
    pair_list::PairList,
    paths::{self, GROUP, MARGIN, Path},
};
use crate::{
    Aabb, Algorithm, BodyHandle, BroadPhase, BroadPhaseOptions, BroadPhaseStats, Clock, Group,
    Pair, Result, Vec2, WorldOptions,
    broad::Progress,
    memory, parallel,
    physics::{
        bodies::Bodies,
        solver::{
            body_state::{BLOCK, Layout},
            context::Disc,
            timing::Stopwatch,
        },
    },
};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Bodies or pairs in one task.
const TASK: usize = 2 * BLOCK;

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    /// Looking for the pairs of a tick of this length.
    Pairing(f32),
    Done(f32),
}

#[derive(Default)]
pub(crate) struct CollisionDetection {
    pub broad: BroadPhase,
    pub discs: Vec<Disc>,
    /// The swept part of each body's way, and how many have one. Empty if none has.
    pub travels: Vec<Vec2>,
    pub swept: usize,
    /// The boxes are those that an observer sees who travels this far in the tick. It is mostly zero.
    pub frame: Vec2,
    pub boxes: Vec<Aabb>,
    /// Copies for the page, which looks at a tick after its bodies have been edited or moved.
    pub handles: Vec<BodyHandle>,
    pub groups: Vec<Group>,
    pub pinned: usize,
    pub near_pairs: Vec<NearPairs>,
    pub contacts: u64,
    pub elapsed_ms: f64,
    pub narrow_phase_ms: f64,
    list: PairList,
    /// The time that the latest call spent on the list and the broad phase.
    list_ms: f64,
    state: State,
    /// The revisions of the bodies that the broad phase knows.
    layout: Option<u64>,
    pinned_revision: Option<u64>,
}

impl CollisionDetection {
    /// Not inlined, since it is large.
    #[inline(never)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts again with another broad phase. Indexing the old boxes for it would be wasted.
    pub fn restart(&mut self, options: BroadPhaseOptions, clock: Clock) -> Result<()> {
        let broad = BroadPhase::new(options)?;
        *self = Self::new();
        self.broad = broad;
        self.broad.set_clock(clock);
        Ok(())
    }

    /// How far the frame of the boxes has come: all the way, unless their tick is still to be solved.
    pub fn frame_passed(&self) -> Vec2 {
        if self.state == State::Idle {
            self.frame
        } else {
            Vec2::ZERO
        }
    }

    pub fn abandon(&mut self) {
        self.state = State::Idle;
    }

    /// Starts finding the pairs of a tick of `seconds`, or goes on, for about `budget_ms`. A tick
    /// with a budget is being watched, so the broad phase gets its very boxes and no list is used.
    pub fn advance(
        &mut self,
        bodies: &Bodies,
        options: &WorldOptions,
        seconds: f32,
        budget_ms: Option<f64>,
        clock: Clock,
    ) -> Result<Progress> {
        let (mut watch, threads) = (Stopwatch::start(clock), options.threads_for(bodies.len()));
        match std::mem::take(&mut self.state) {
            State::Done(length) if length == seconds => {
                self.state = State::Done(length);
                return Ok(Progress::Done);
            }
            State::Pairing(length) if length == seconds => {}
            _ => {
                self.predict(bodies, options.gravity, seconds, threads)?;
                self.copy_for_page(bodies)?;
                self.elapsed_ms = watch.lap();
                // If a list is refused, a whole search may still fit, and if not will say why.
                if budget_ms.is_some() || !self.use_list(bodies, seconds).unwrap_or(false) {
                    self.list.end();
                    self.index(bodies)?;
                }
            }
        }
        let progress = self
            .broad
            .advance_pairs(budget_ms.unwrap_or(f64::INFINITY))?;
        self.list_ms = watch.lap();
        self.elapsed_ms += self.list_ms;
        if matches!(progress, Progress::Partial) {
            self.state = State::Pairing(seconds);
            return Ok(progress);
        }
        self.narrow_phase(bodies, threads)?;
        #[cfg(feature = "lab")]
        if options.broad_phase.cheats.allow_duplicates {
            NearPairs::drop_repeats(&mut self.near_pairs)?;
        }
        self.narrow_phase_ms = watch.lap();
        self.elapsed_ms += self.narrow_phase_ms;
        self.state = State::Done(seconds);
        Ok(progress)
    }

    /// Works out each body's path, and its box.
    fn predict(
        &mut self,
        bodies: &Bodies,
        gravity: Vec2,
        seconds: f32,
        threads: u32,
    ) -> Result<()> {
        memory::resize(&mut self.discs, bodies.solids(), Disc::default())?;
        memory::resize(&mut self.boxes, bodies.solids(), Aabb::default())?;
        let frame = paths::frame(bodies, seconds);
        if std::mem::replace(&mut self.frame, frame) != frame {
            self.pinned_revision = None;
        }
        let pinned = bodies.pinned;
        if self.pinned_revision != Some(bodies.pinned_revision) {
            for slot in 0..pinned {
                let (center, radius) = (bodies.positions[slot], bodies.radii[slot]);
                self.discs[slot] = Disc {
                    center,
                    radius,
                    pad: MARGIN * radius,
                };
                self.boxes[slot] = Path::of(slot, &self.discs, &[]).bounds(0.0, frame);
            }
        }
        let fall = gravity.length() * seconds;
        self.travels.clear();
        self.swept = 0;
        // Most ticks have no fast body. They are spared the second pass, and all that reads `travels`.
        if self.pad_all(bodies, fall, seconds, threads) || frame != Vec2::ZERO {
            memory::resize(&mut self.travels, bodies.solids(), Vec2::ZERO)?;
            self.sweep_fast(bodies, fall, seconds, threads);
            self.swept = self.travels.iter().filter(|&&it| it != Vec2::ZERO).count();
        }
        Ok(())
    }

    /// Pads every moving body by all of its way. Returns whether any should be swept instead.
    fn pad_all(&mut self, bodies: &Bodies, fall: f32, seconds: f32, threads: u32) -> bool {
        let (first, any_is_fast) = (bodies.pinned, AtomicBool::new(false));
        let tasks = (self.discs[first..].chunks_mut(TASK))
            .zip(self.boxes[first..].chunks_mut(TASK))
            .enumerate();
        parallel::for_each(threads, tasks, |(task, (discs, boxes))| {
            let first = first + task * TASK;
            let slots = first..first + discs.len();
            let (centers, velocities) = (
                &bodies.positions[slots.clone()],
                &bodies.velocities[slots.clone()],
            );
            let radii = &bodies.radii[slots];
            let is_fast = paths::pad((centers, velocities, radii), (discs, boxes), fall, seconds);
            let mut groups = velocities.chunks(GROUP).zip(radii.chunks(GROUP));
            if is_fast
                || groups.any(|(velocities, radii)| {
                    paths::flow(velocities, radii, seconds) != Vec2::ZERO
                })
            {
                any_is_fast.store(true, Relaxed);
            }
        });
        any_is_fast.into_inner()
    }

    /// Turns the pads of fast bodies, and of those in a flow, into swept paths.
    fn sweep_fast(&mut self, bodies: &Bodies, fall: f32, seconds: f32, threads: u32) {
        let (first, frame) = (bodies.pinned, self.frame);
        let tasks = (self.discs[first..].chunks_mut(TASK))
            .zip(self.boxes[first..].chunks_mut(TASK))
            .zip(self.travels[first..].chunks_mut(TASK))
            .enumerate();
        parallel::for_each(threads, tasks, |(task, ((discs, boxes), travels))| {
            for start in (0..discs.len()).step_by(GROUP) {
                let (slot, len) = (first + task * TASK + start, GROUP.min(discs.len() - start));
                let velocities = &bodies.velocities[slot..][..len];
                let flow = paths::flow(velocities, &bodies.radii[slot..], seconds);
                for (index, &velocity) in (start..).zip(velocities) {
                    let disc = &mut discs[index];
                    let (swept, pad) = paths::split(velocity * seconds - flow, disc.radius);
                    disc.pad = pad + fall * seconds + MARGIN * disc.radius;
                    travels[index] = flow + swept;
                    boxes[index] = Path {
                        disc: *disc,
                        travel: flow + swept,
                    }
                    .bounds(0.0, frame);
                }
            }
        });
    }

    /// Keeps the list or makes a new one, if either pays. The other algorithms are there to be measured.
    fn use_list(&mut self, bodies: &Bodies, seconds: f32) -> Result<bool> {
        let options = *self.broad.options();
        #[cfg(feature = "lab")]
        if !options.cheats.is_exact() {
            return Ok(false);
        }
        if options.algorithm != Algorithm::Auto || !self.travels.is_empty() {
            return Ok(false);
        }
        if self.list.update(&mut self.broad, &self.boxes, bodies)? {
            return Ok(true);
        }
        self.list.end();
        if !(self.list).start(bodies, &self.discs, seconds, options.threads)? {
            return Ok(false);
        }
        self.index(bodies)?;
        self.broad.advance_pairs(f64::INFINITY).map(|_| true)
    }

    fn copy_for_page(&mut self, bodies: &Bodies) -> Result<()> {
        if cfg!(feature = "lab") {
            let grouped = bodies.solids() * usize::from(bodies.grouped);
            memory::copy(&mut self.groups, &bodies.groups[..grouped])?;
            self.pinned = bodies.pinned;
        }
        if self.layout != Some(bodies.layout) {
            if cfg!(feature = "lab") {
                memory::copy(&mut self.handles, &bodies.handles[..bodies.solids()])?;
            }
            self.broad.renumbered();
            self.layout = Some(bodies.layout);
        }
        Ok(())
    }

    fn index(&mut self, bodies: &Bodies) -> Result<()> {
        let (pinned, solid_groups) = (bodies.pinned, &bodies.groups[..bodies.solids()]);
        let groups = bodies.grouped.then(|| solid_groups.split_at(pinned));
        let boxes = if self.list.is_on() {
            &self.list.boxes
        } else {
            &self.boxes
        };
        let (fixed, moving) = boxes.split_at(pinned);
        if self.pinned_revision != Some(bodies.pinned_revision) {
            self.broad
                .set_static(fixed, groups.map(|groups| groups.0))?;
            self.pinned_revision = Some(bodies.pinned_revision);
        }
        match groups {
            Some((_, groups)) => self.broad.update_grouped(moving, groups),
            None => self.broad.update(moving),
        }
    }

    fn narrow_phase(&mut self, bodies: &Bodies, threads: u32) -> Result<()> {
        (self.near_pairs).resize_with(parallel::available(threads), NearPairs::default);
        for share in &mut self.near_pairs {
            share.reset(Layout::blocks(bodies))?;
        }
        let (discs, travels, layout) = (&self.discs, &self.travels, Layout::whole(bodies));
        let found = self
            .broad
            .found_chunks()
            .chain([&self.list.stray_pairs[..]]);
        let tasks = found.flat_map(|it| it.chunks(TASK));
        parallel::try_for_each(&mut self.near_pairs, tasks, |share, pairs| {
            share.add(pairs, discs, travels, layout)
        })?;
        self.contacts = self.near_pairs.iter().map(|share| share.contacts).sum();
        Ok(())
    }

    /// The broad phase's counters, with the work of a list in place of the search that it spared.
    pub fn stats(&self) -> BroadPhaseStats {
        let mut stats = self.broad.stats();
        if self.list.is_on() {
            if self.list.ticks > 0 {
                (stats.checked, stats.visits, stats.build_ms) = (0, 0, 0.0);
                (stats.pairs_ms, stats.broad_ms) = (self.list_ms, self.list_ms);
            }
            stats.checked += stats.overlapping + self.list.stray_pairs.len() as u64;
            stats.overlapping = self.near_pairs.iter().map(|share| share.overlapping).sum();
        }
        stats
    }

    /// The slots whose boxes overlap a region, and the `discs` and `travels` of all slots.
    pub(super) fn query(&mut self, region: Aabb) -> Result<(&[u32], &[Disc], &[Vec2])> {
        let slots = match self.list.is_on() {
            true => self.list.query(&mut self.broad, &self.boxes, region)?,
            false => self.broad.query(region)?,
        };
        Ok((slots, &self.discs, &self.travels))
    }

    /// Whether two discs touched at the start of the tick.
    pub fn touch(&self, pair: Pair) -> bool {
        classify(&[pair; 4], &self.discs, &[]).touch.any()
    }

    /// Whether the narrow phase kept a pair of bodies whose groups collide.
    pub fn has(&self, pair: Pair) -> bool {
        let [a, b] = pair.map(|slot| &self.boxes[slot as usize]);
        a.overlaps(b)
            && classify(&[pair; 4], &self.discs, &self.travels)
                .may_meet
                .any()
    }
}
