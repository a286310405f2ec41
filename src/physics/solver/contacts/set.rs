//! The contacts of one block, or those that cross blocks, in batches of four.

use super::{
    batching::{BatchPairs, batch_pairs},
    block_contacts::CachedContact,
    cache::ContactCache,
    depenetrate::{Depenetration, deep_lanes},
    solve::{Batch, Constants, TickConstants},
    time_of_impact,
};
use crate::{
    Pair, Result, Vec2, memory,
    physics::{
        bodies::{Bodies, Material},
        solver::{
            body_state::{Layout, Motions},
            context::{Context, Disc, Pass},
            lanes::{each_lane, item},
            record::Record,
        },
    },
};
use wide::f32x4;

#[derive(Default)]
pub(crate) struct ContactSet {
    /// How many pairs of its list are in batches.
    packed: usize,
    batches: Vec<Batch>,
    batch_pairs: Vec<BatchPairs>,
    has_friction: bool,
    has_deep_overlaps: bool,
    depenetration: Depenetration,
    layout: Layout,
    /// The impacts of this tick, and at its end the pairs that may have begun to touch.
    pub log: Vec<Record>,
}

impl ContactSet {
    pub fn reset(&mut self, layout: Layout) -> Result<()> {
        self.batch_pairs.clear();
        (self.packed, self.layout) = (0, layout);
        self.depenetration.reserve(layout)
    }

    /// Packs the pairs that are new since the last call, with their cached impulses.
    /// Returns the number of the first new batch.
    pub fn pack(
        &mut self,
        (pairs, cached): (&[Pair], &[CachedContact]),
        materials: &[Material],
    ) -> Result<usize> {
        let known = self.batch_pairs.len();
        batch_pairs(pairs, self.packed, &mut self.batch_pairs)?;
        memory::resize_ample(&mut self.batches, self.batch_pairs.len(), Batch::default())?;
        for (batch, pairs) in self.batches[known..]
            .iter_mut()
            .zip(&self.batch_pairs[known..])
        {
            batch.fill(pairs, cached, materials, self.layout);
        }
        self.packed = pairs.len();
        Ok(known)
    }

    /// Fills anew each batch in which a slot is not its body's last slot. `cached` is scratch space.
    #[inline(never)]
    pub fn refill_moved(
        &mut self,
        cached: &mut [CachedContact],
        cache: &ContactCache,
        bodies: &Bodies,
    ) {
        let last_slots = &bodies.last_slots[..];
        let moved = |slots: &[u32; 4]| {
            let [a, b, c, d] = each_lane(|lane| item(last_slots, slots[lane]) ^ slots[lane]);
            a | b | c | d
        };
        for (batch, pairs) in self.batches.iter_mut().zip(&self.batch_pairs) {
            if moved(&pairs.owners) | moved(&pairs.others) != 0 {
                for (lane, own) in batch.cached().into_iter().enumerate().rev() {
                    let pair = [pairs.owners[lane], pairs.others[lane]];
                    let last = pair.map(|slot| *item(last_slots, slot));
                    let cached = &mut cached[pairs.places[lane] as usize];
                    *cached = own;
                    if last != pair {
                        cache.load_impulse(last, cached);
                    }
                }
                batch.fill(pairs, cached, &bodies.materials, self.layout);
            }
        }
    }

    /// Readies the batches from `first` on for this tick.
    pub fn begin_tick(&mut self, first: usize, motions: &mut Motions, context: &Context) {
        if first == 0 {
            self.log.clear();
            self.has_friction = false;
        }
        let (batches, pairs) = (&mut self.batches[first..], &self.batch_pairs[first..]);
        let (constants, mut deep, mut next) = (TickConstants::new(context.tick), 0, 0);
        while let Some(skipped) = begin_plain(
            &mut batches[next..],
            &pairs[next..],
            context.discs,
            &constants,
        ) {
            let number = next + skipped;
            batches[number].adjust(&pairs[number], context);
            deep |= deep_lanes(&batches[number]);
            next = number + 1;
        }
        self.has_deep_overlaps = deep != 0;
        self.has_friction |= warm_start(batches, motions.impulses);
    }

    /// Starts the tick by shifting bodies out of deep overlaps.
    pub fn depenetrate(&mut self, motions: &mut Motions, context: &Context) {
        if self.has_deep_overlaps {
            (self.depenetration).run(&mut self.batches, self.layout, motions.motions, context);
        }
    }

    pub fn solve(&mut self, motions: &mut Motions, context: &Context, pass: Pass) -> Result<()> {
        let constants = Constants::new(context.tick, pass.iteration);
        let solve_resting = match self.has_friction {
            true => Batch::solve_resting::<true>,
            false => Batch::solve_resting::<false>,
        };
        let mut batches = &mut self.batches[..];
        while let [batch, rest @ ..] = solve_resting(batches, motions.motions, &constants) {
            let impacts = batch.solve(motions.motions, &constants);
            let pairs = &self.batch_pairs[self.batch_pairs.len() - rest.len() - 1];
            let moment = (context, pass.substep);
            time_of_impact::resolve((batch, pairs), impacts, motions, moment, &mut self.log)?;
            batches = rest;
        }
        Ok(())
    }

    /// Writes each pair's result to its place in the list, and counts the loaded contacts of each
    /// index of the motions. Returns whether there were any.
    pub fn store_impulses(
        &mut self,
        cached: &mut [CachedContact],
        loads: &mut [u32],
    ) -> Result<bool> {
        if store(&self.batches, &self.batch_pairs, cached) {
            for (batch, pairs) in self.batches.iter().zip(&self.batch_pairs) {
                if batch.touched & !batch.held != 0 {
                    log_new(batch, pairs, &mut self.log)?;
                }
            }
        }
        Ok(count_loads(&self.batches, loads))
    }
}

/// Begins the tick of batches until one needs adjusting, and returns that one's number.
#[inline(never)]
fn begin_plain(
    batches: &mut [Batch],
    pairs: &[BatchPairs],
    discs: &[Disc],
    constants: &TickConstants,
) -> Option<usize> {
    (batches.iter_mut().zip(pairs))
        .position(|(batch, pairs)| batch.begin_tick(pairs, discs, constants))
}

/// Returns whether any contact has friction.
#[inline(never)]
fn warm_start(batches: &[Batch], impulses: &mut [Vec2]) -> bool {
    let mut frictions = f32x4::ZERO;
    for batch in batches {
        batch.warm_start(impulses);
        frictions |= batch.friction;
    }
    frictions != f32x4::ZERO
}

/// Returns whether any contact may have begun to touch.
#[inline(never)]
fn store(batches: &[Batch], pairs: &[BatchPairs], cached: &mut [CachedContact]) -> bool {
    let mut new = 0;
    for (batch, pairs) in batches.iter().zip(pairs) {
        let lanes = batch.cached();
        // Backwards, so that the one real lane of a single is the last to be written.
        for lane in (0..4).rev() {
            cached[pairs.places[lane] as usize] = lanes[lane];
        }
        new |= batch.touched & !batch.held;
    }
    new != 0
}

/// Returns whether any contact bears a load.
#[inline(never)]
fn count_loads(batches: &[Batch], loads: &mut [u32]) -> bool {
    let mut all = 0;
    for batch in batches {
        let lanes = batch.loaded().to_bitmask();
        all |= lanes;
        for lane in 0..4 {
            loads[batch.a[lane] as usize] += lanes >> lane & 1;
            loads[batch.b[lane] as usize] += lanes >> lane & 1;
        }
    }
    all != 0
}

#[inline(never)]
fn log_new(batch: &Batch, pairs: &BatchPairs, log: &mut Vec<Record>) -> Result<()> {
    for (lane, cached) in batch.cached().iter().enumerate() {
        if (batch.touched & !batch.held) >> lane & 1 != 0 {
            let record = cached.record([pairs.owners[lane], pairs.others[lane]]);
            memory::push_ample(log, record.with(Record::COPY))?;
        }
    }
    Ok(())
}
