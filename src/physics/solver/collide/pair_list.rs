//! A Verlet list: while most bodies are slow, the broad phase's pairs last for many ticks.
//!
//! The broad phase is given boxes that are a skin larger than the tick's. Its pairs then include
//! those of every later tick, but for the strays: the bodies whose boxes have left the listed ones.
//! Each of those is a query. The narrow phase drops the pairs whose own boxes do not overlap.
//!
//! That leaves exactly the pairs of a whole search, so nothing here can change the motion. The list
//! knows slots and not bodies: a new body in an old slot is at worst a stray.

use crate::{
    Aabb, BroadPhase, Pair, Result, memory, parallel,
    physics::{bodies::Bodies, solver::context::Disc},
};

/// How many radii a body may move before it strays. With more, the list of a dense pile would hold
/// each body's second neighbours too.
const SKIN: f32 = 0.3;
/// The ticks in which a list repays its making. After one that did not last, none is made for a while.
const LEAST_TICKS: u32 = 3;
const PAUSE_TICKS: u32 = 16;
/// A list is made if each of this many bodies would stay in it for that long.
const SAMPLE: usize = 32;
/// A list ends once it has had a stray for one body in this many, over all its ticks: they have then
/// cost as much as a new list.
const STRAY_SHARE: usize = 16;
/// It also ends at more strays than this in one tick, since one thread compares each with each.
const MAX_STRAYS: usize = 256;
/// The slots in one word of `stray_bits`, and the words in one task.
const WORD: usize = 32;
const TASK: usize = 256;

#[derive(Default)]
pub(super) struct PairList {
    /// The `pinned_revision` and the groups that it was made for. `None` while there is no list.
    made_for: Option<(u64, Option<[u64; 2]>)>,
    /// What the broad phase holds, by slot.
    pub boxes: Vec<Aabb>,
    stray_bits: Vec<u32>,
    strays: Vec<u32>,
    /// The strays' pairs that the broad phase lacks.
    pub stray_pairs: Vec<Pair>,
    hits: Vec<u32>,
    /// The ticks that it has served after its first, and the strays of all those.
    pub ticks: u32,
    stray_sum: usize,
    pause: u32,
}

fn revision(bodies: &Bodies) -> Option<(u64, Option<[u64; 2]>)> {
    Some((
        bodies.pinned_revision,
        bodies.grouped.then(|| bodies.revision()),
    ))
}

impl PairList {
    pub fn is_on(&self) -> bool {
        self.made_for.is_some()
    }

    pub fn end(&mut self) {
        if self.made_for.take().is_some() && self.ticks < LEAST_TICKS {
            self.pause = PAUSE_TICKS;
        }
        self.stray_pairs.clear();
    }

    /// Starts a list if that would pay, and returns whether it did. The caller indexes its `boxes`.
    pub fn start(
        &mut self,
        bodies: &Bodies,
        discs: &[Disc],
        seconds: f32,
        threads: u32,
    ) -> Result<bool> {
        let (pinned, moving) = (bodies.pinned, discs.len() - bodies.pinned);
        let stays = |number: usize| {
            let slot = pinned + number * moving / SAMPLE;
            bodies.velocities[slot].length() * (seconds * LEAST_TICKS as f32)
                <= SKIN * discs[slot].radius
        };
        self.pause = self.pause.saturating_sub(1);
        if self.pause > 0 || moving < SAMPLE * STRAY_SHARE || !(0..SAMPLE).all(stays) {
            return Ok(false);
        }
        (self.made_for, self.ticks, self.stray_sum) = (revision(bodies), 0, 0);
        self.strays.clear();
        memory::reserve(&mut self.strays, MAX_STRAYS)?;
        memory::reserve(&mut self.hits, MAX_STRAYS)?;
        memory::reserve(&mut self.stray_pairs, 4 * MAX_STRAYS)?;
        memory::refill(&mut self.stray_bits, discs.len().div_ceil(WORD), 0)?;
        memory::resize(&mut self.boxes, discs.len(), Aabb::default())?;
        let tasks = self.boxes.chunks_mut(TASK * WORD).enumerate();
        parallel::for_each(threads, tasks, |(task, boxes)| {
            for (aabb, slot) in boxes.iter_mut().zip(task * TASK * WORD..) {
                // The broad phase keeps the pinned bodies' boxes as they are.
                let (disc, skin) = (&discs[slot], if slot < pinned { 0.0 } else { SKIN });
                *aabb = disc.region(disc.pad + skin * disc.radius);
            }
        });
        Ok(true)
    }

    /// Finds the strays' pairs for a tick with these `boxes`. Returns whether the list still serves.
    pub fn update(
        &mut self,
        broad: &mut BroadPhase,
        boxes: &[Aabb],
        bodies: &Bodies,
    ) -> Result<bool> {
        if self.made_for != revision(bodies)
            || self.boxes.len() != boxes.len()
            || !self.find_strays(boxes, broad.options().threads)
        {
            return Ok(false);
        }
        self.stray_pairs.clear();
        for number in 0..self.strays.len() {
            let own = self.strays[number];
            // Two strays are paired by the later one.
            self.search(broad, boxes, boxes[own as usize], number)?;
            for &other in &self.hits {
                let [a, b] = [own as usize, other as usize];
                if !self.boxes[a].overlaps(&self.boxes[b])
                    && bodies.groups[a].collides(bodies.groups[b])
                {
                    memory::push_ample(&mut self.stray_pairs, [own.min(other), own.max(other)])?;
                }
            }
        }
        self.ticks += 1;
        // Only a whole search may say that there are too many pairs.
        let listed: usize = broad.found_chunks().map(<[Pair]>::len).sum();
        Ok(listed + self.stray_pairs.len() <= broad.options().max_pairs)
    }

    /// Returns whether they are few enough.
    fn find_strays(&mut self, boxes: &[Aabb], threads: u32) -> bool {
        let tasks = self.stray_bits.chunks_mut(TASK).enumerate();
        parallel::for_each(threads, tasks, |(task, words)| {
            for (word, number) in words.iter_mut().zip(task * TASK..) {
                let both = self.boxes[number * WORD..]
                    .iter()
                    .zip(&boxes[number * WORD..]);
                *word = (both.take(WORD).rev()).fold(0, |bits, (listed, own)| {
                    bits << 1 | u32::from(!listed.contains(own))
                });
            }
        });
        self.strays.clear();
        for (mut bits, first) in self.stray_bits.iter().copied().zip((0..).step_by(WORD)) {
            while bits != 0 {
                if self.strays.len() == MAX_STRAYS {
                    return false;
                }
                self.strays.push(first + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        self.stray_sum += self.strays.len();
        self.stray_sum <= boxes.len() / STRAY_SHARE
    }

    /// The slots whose `boxes` overlap a region.
    pub fn query(
        &mut self,
        broad: &mut BroadPhase,
        boxes: &[Aabb],
        region: Aabb,
    ) -> Result<&[u32]> {
        self.search(broad, boxes, region, self.strays.len())?;
        Ok(&self.hits)
    }

    /// Fills `hits` as `query` does, but with only the first so many of the strays.
    fn search(
        &mut self,
        broad: &mut BroadPhase,
        boxes: &[Aabb],
        region: Aabb,
        strays: usize,
    ) -> Result<()> {
        let is_listed = |&&slot: &&u32| {
            self.stray_bits[slot as usize / WORD] >> (slot as usize % WORD) & 1 == 0
        };
        self.hits.clear();
        for &slot in (broad.query(region)?.iter().filter(is_listed)).chain(&self.strays[..strays]) {
            if boxes[slot as usize].overlaps(&region) {
                memory::push_ample(&mut self.hits, slot)?;
            }
        }
        Ok(())
    }
}
