//! The contacts of one block, or those that cross blocks, in batches of four.

use super::{
    batching::{BatchPairs, batch_pairs},
    block_contacts::CachedContact,
    cache::ContactCache,
    depenetrate::{Depenetration, deep_lanes},
    solve::{Batch, Constants},
    time_of_impact,
};
use crate::{
    Pair, Result, memory,
    physics::{
        bodies::{Bodies, Material},
        solver::{
            body_state::{Layout, Motions},
            context::{Context, Pass},
            lanes::{each_lane, item},
            record::Record,
        },
    },
};

#[derive(Default)]
pub(crate) struct ContactSet {
    /// How many pairs of its list are in batches.
    packed: usize,
    batches: Vec<Batch>,
    batch_pairs: Vec<BatchPairs>,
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
        }
        let mut deep = 0;
        for (batch, pairs) in self.batches[first..]
            .iter_mut()
            .zip(&self.batch_pairs[first..])
        {
            batch.begin_tick(pairs, context);
            batch.warm_start(motions.impulses);
            deep |= deep_lanes(batch);
        }
        self.has_deep_overlaps = deep != 0;
    }

    /// Starts the tick by shifting bodies out of deep overlaps.
    pub fn depenetrate(&mut self, motions: &mut Motions, context: &Context) {
        if self.has_deep_overlaps {
            (self.depenetration).run(&mut self.batches, self.layout, motions.motions, context);
        }
    }

    pub fn solve(&mut self, motions: &mut Motions, context: &Context, pass: Pass) -> Result<()> {
        let constants = Constants::new(context.tick, pass.iteration);
        let mut batches = self.batches.iter_mut();
        loop {
            // A call inside the hot loop would make it spill its registers, so `find` leaves it first.
            let state = &mut *motions.motions;
            let mut visits = (&mut batches).map(|batch| (batch.solve(state, &constants), batch));
            let Some((impacts, batch)) = visits.find(|&(impacts, _)| impacts != 0) else {
                return Ok(());
            };
            let pairs = &self.batch_pairs[self.batch_pairs.len() - batches.len() - 1];
            let moment = (context, pass.substep);
            time_of_impact::resolve((batch, pairs), impacts, motions, moment, &mut self.log)?;
        }
    }

    /// Writes each pair's result to its place in the list, and counts the loaded contacts of each
    /// index of the motions. Returns whether there were any.
    pub fn store_impulses(
        &mut self,
        cached: &mut [CachedContact],
        loads: &mut [u32],
    ) -> Result<bool> {
        let mut is_loaded = false;
        for (batch, pairs) in self.batches.iter().zip(&self.batch_pairs) {
            let lanes = batch.cached();
            // Backwards, so that the one real lane of a single is the last to be written.
            for lane in (0..4).rev() {
                cached[pairs.places[lane] as usize] = lanes[lane];
            }
            if batch.touched & !batch.held != 0 {
                log_new(batch, pairs, &mut self.log)?;
            }
            let loaded = batch.loaded();
            if loaded.to_bitmask() != 0 {
                is_loaded = true;
                let [a, b] = batch.ends(loads);
                for (lane, count) in (-loaded).to_array().into_iter().enumerate() {
                    a[lane].set(a[lane].get() + count as u32);
                    b[lane].set(b[lane].get() + count as u32);
                }
            }
        }
        Ok(is_loaded)
    }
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
