//! One block's work in a tick: what a thread does without looking at any other's.

use super::{
    Ledger, Stage, Tick, append,
    batch::Sources,
    contacts::ContactSet,
    integrate,
    late::Escape,
    links::{self, Link},
    make_room,
    motion::{GROUND, Layout, Motion, Motions},
    ordering::Rows,
    page::Page,
    push_out::push_out,
    sifting::Sifted,
    survey::Disc,
    tick::{StageTimes, Stopwatch},
    touches,
};
use crate::{
    Clock, Force, Result, Vec2,
    physics::{
        bodies::{Bodies, Material},
        colliders::Colliders,
    },
};

/// How many radii a body may go beyond its padded box before it looks for new neighbours. Two that
/// both do so cannot yet have passed each other.
const LEASH: f32 = 0.35;

/// What all blocks read.
pub(super) struct Context<'a> {
    pub bodies: &'a Bodies,
    pub colliders: &'a Colliders,
    pub forces: &'a [Force],
    pub discs: &'a [Disc],
    pub sifted: &'a [Sifted],
    /// The last tick's.
    pub ledger: &'a Ledger,
    pub tick: &'a Tick,
    pub clock: Clock,
}

#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub substep: u32,
    pub iteration: u32,
}

#[derive(Default)]
pub(super) struct Block {
    number: usize,
    pub layout: Layout,
    pub page: Page,
    rows: Rows,
    /// The page's inner pairs.
    contacts: ContactSet,
    /// Whether those are still the last tick's, for the same bodies.
    has_batches: bool,
    /// How many of its pairs cross into another block.
    pub crossing: usize,
    pub links: Vec<Link>,
    /// How far each body may shift along either axis with the neighbours that it has.
    reaches: Vec<Vec2>,
    beyond_reach: Vec<u32>,
    pub escaped: Vec<Escape>,
    pub times: StageTimes,
}

impl Block {
    pub fn reset(&mut self, number: usize, bodies: &Bodies, has_batches: bool) {
        self.has_batches = has_batches;
        (self.number, self.layout) = (number, Layout::whole(bodies).block(number));
        self.links.clear();
        self.escaped.clear();
    }

    /// Loads the bodies, and finds their contacts with each other and with colliders.
    pub fn prepare(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let mut watch = Stopwatch::start(context.clock);
        self.load(motions, context)?;
        self.times[Stage::Integrate] += watch.lap();
        self.find_contacts(motions, context)?;
        links::warm_start(&self.links, motions);
        self.times[Stage::Order] += watch.lap();
        self.find_touches(motions, context)?;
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
        motions.guesses[..len].copy_from_slice(velocities);
        motions.supports[..len].fill(Vec2::ZERO);
        // An odd body is integrated beside a blank, and an overflow may have stained the ground.
        for index in [len, GROUND as usize] {
            motions.motions[index] = Motion::default();
            (motions.guesses[index], motions.supports[index]) = (Vec2::ZERO, Vec2::ZERO);
        }
        self.reaches.clear();
        make_room(&mut self.reaches, len + 1)?;
        let reach = |disc: &Disc| Vec2::splat(disc.pad + LEASH * disc.radius);
        self.reaches.extend(context.discs[slots].iter().map(reach));
        self.reaches.resize(len.next_multiple_of(2), Vec2::INFINITY);
        make_room(&mut self.beyond_reach, len)
    }

    fn find_contacts(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let &Context {
            discs,
            bodies,
            tick,
            ..
        } = context;
        let lists = context.sifted.iter().map(|it| it.lists_of(self.number));
        self.crossing = lists.clone().map(|list| list.crossing.len()).sum();
        let (page, ledger, layout) = (&mut self.page, context.ledger, self.layout);
        let sources = &Sources {
            discs,
            bodies,
            tick,
        };
        let last = self.has_batches.then(|| ledger.page(self.number));
        let follow = |last| page.follow(last, lists.clone(), layout, &mut self.rows);
        if last.map_or(Ok(false), follow)? {
            ledger.recall(page, page.inner_len(), &bodies.last_slots);
        } else {
            page.order(lists, layout, &mut self.rows)?;
            ledger.recall(page, 0, &bodies.last_slots);
            if page.inner_len() > layout.len as usize / 16 {
                fetch(&bodies.materials[layout.slots()]);
            }
            self.contacts.reset(layout)?;
            self.contacts.pack(page.inner(), &bodies.materials)?;
        }
        self.contacts.begin_tick(0, sources, motions);
        self.contacts.part(discs, tick, motions);
        Ok(())
    }

    fn find_touches(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let (touches, layout) = (&mut self.page.touches, self.layout);
        touches.clear();
        let (bounds, grid) = (context.colliders.bounds, &context.colliders.grid);
        let bodies = context.discs[layout.slots()].iter().zip(&self.reaches);
        for (slot, (disc, reach)) in (layout.first..).zip(bodies) {
            let region = disc.region(reach.x);
            if !(bounds.contains(&region) && grid.is_clear_of(&region)) {
                touches::find(touches, 0, slot, reach.x, context)?;
            }
        }
        for touch in touches {
            motions.supports[(touch.slot - layout.first) as usize] += touch.warm_start(context);
        }
        Ok(())
    }

    /// One pass of a substep. The first also ends the substep before, while its bodies are at hand.
    pub fn solve(&mut self, motions: &mut Motions, context: &Context, pass: Pass) -> Result<()> {
        let (tick, mut watch) = (context.tick, Stopwatch::start(context.clock));
        if pass.iteration == 0 {
            self.advance::<true>(motions, context, pass.substep, &mut watch)?;
        }
        if pass.iteration < tick.contact_iterations {
            if !self.page.touches.is_empty() {
                touches::collide(&mut self.page.touches, motions, self.layout, context);
                self.times[Stage::Colliders] += watch.lap();
            }
            self.contacts.solve(motions, tick, pass.iteration);
            self.times[Stage::Contacts] += watch.lap();
        }
        if pass.iteration < tick.constraint_iterations && !self.links.is_empty() {
            links::solve(&mut self.links, motions, tick, pass);
            self.times[Stage::Constraints] += watch.lap();
        }
        Ok(())
    }

    /// Ends the last substep, and writes the block's page.
    pub fn finish(&mut self, motions: &mut Motions, context: &Context) -> Result<()> {
        let mut watch = Stopwatch::start(context.clock);
        self.advance::<false>(motions, context, context.tick.substeps, &mut watch)?;
        motions.loads.fill(0);
        self.page.is_loaded = self.contacts.report(&mut self.page.outcomes, motions.loads);
        for touch in &self.page.touches {
            let is_loaded = touch.faces[0].impulse != Vec2::ZERO;
            motions.loads[(touch.slot - self.layout.first) as usize] += u32::from(is_loaded);
        }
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
        let seconds = if substep == 0 { 0.0 } else { tick.substep };
        self.beyond_reach.clear();
        let beyond_reach = |index| self.beyond_reach.push(index);
        integrate::advance::<ACCELERATE>(motions, &self.reaches, seconds, tick, beyond_reach);
        if ACCELERATE {
            let discs = &context.discs[self.layout.slots()];
            integrate::apply_forces(motions, discs, context.forces, tick);
        }
        self.times[Stage::Integrate] += watch.lap();
        if !self.beyond_reach.is_empty() {
            self.extend_reaches(motions, context, tick.seconds - tick.elapsed(substep))?;
        }
        if substep > 0 && !self.page.touches.is_empty() {
            push_out(&mut self.page.touches, motions, self.layout, context);
            self.times[Stage::PushOut] += watch.lap();
        }
        Ok(())
    }

    /// Finds the colliders on the new paths of bodies that were knocked beyond their reach, and
    /// lists those bodies for the seam, which finds their new pairs.
    #[cold]
    fn extend_reaches(&mut self, motions: &Motions, context: &Context, left: f32) -> Result<()> {
        let (known, touches) = (self.page.touches.len(), &mut self.page.touches);
        for &index in &self.beyond_reach {
            let (slot, motion) = (self.layout.first + index, motions.motions[index as usize]);
            let disc = context.discs[slot as usize];
            let (ahead, leash) = (
                motion.velocity.length() * left.max(0.0),
                LEASH * disc.radius,
            );
            let reach = motion.shift.abs().max_element() + ahead + leash;
            self.reaches[index as usize] = Vec2::splat(reach);
            touches::find(touches, known, slot, reach, context)?;
            let escape = Escape {
                slot,
                position: disc.center + motion.shift,
                // Twice the way, in case another such body is coming towards it.
                range: 2.0 * ahead + leash,
            };
            append(&mut self.escaped, escape)?;
        }
        touches::merge(touches, known)
    }
}

/// Brings items into the cache. Reading them in order is far quicker than meeting them at random.
fn fetch(items: &[Material]) {
    let lines = items.iter().step_by(64 / size_of::<Material>());
    std::hint::black_box(lines.fold(0, |all, item| all | item.friction.to_bits()));
}
