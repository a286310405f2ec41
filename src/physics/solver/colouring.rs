//! Deals pairs into colours, such that no two of a colour share a moving body. Any four pairs of
//! one colour can then be solved in the same instruction.

use super::{
    make_room,
    motion::{GROUND, Layout},
    refill,
};
use crate::{Result, Vec2, memory};

/// A pair of bodies that may meet in this tick.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The higher slot, and the lower.
    pub owner: u32,
    pub other: u32,
    /// Its place in its owner's page of the ledger.
    pub entry: u32,
    /// First its colour, then its place among the lanes of all batches.
    pub lane: u32,
    /// The impulse that it starts with.
    pub impulse: Vec2,
}

#[derive(Clone, Copy, Default)]
struct Node {
    /// A bit for each of the first 32 colours that the body is in.
    colours: u32,
    /// How many colours beyond those it can no longer use.
    beyond: u32,
    pairs: u32,
}

#[derive(Default)]
pub(super) struct Palette {
    /// One for each index of the motions. All are blank between uses.
    nodes: Vec<Node>,
    /// For each colour, its count and then its next free lane.
    cursors: Vec<u32>,
}

impl Palette {
    pub fn resize(&mut self, layout: Layout) -> Result<()> {
        memory::resize(&mut self.nodes, layout.indices(), Node::default())
    }

    /// Gives each candidate a lane from `first_lane` on, with each colour starting a new batch of
    /// four. Returns the lane after the last batch. Call `wipe` before dealing again.
    pub fn deal(
        &mut self,
        candidates: &mut [Candidate],
        layout: Layout,
        first_lane: u32,
    ) -> Result<u32> {
        let Self { nodes, cursors } = self;
        // Had first, so that nothing fails while the nodes are in use.
        make_room(cursors, candidates.len() + u32::BITS as usize)?;
        refill(cursors, u32::BITS as usize, 0)?;
        for candidate in candidates.iter_mut() {
            let ends = [candidate.owner, candidate.other].map(|slot| layout.index(slot) as usize);
            let [mut a, mut b] = ends.map(|index| nodes[index]);
            let mut colour = (a.colours | b.colours).trailing_ones();
            if colour < u32::BITS {
                a.colours |= 1 << colour;
                b.colours |= 1 << colour;
            } else {
                // In a crowd, a pair simply comes after all earlier ones of its two bodies.
                colour += a.beyond.max(b.beyond);
                a.beyond = colour - u32::BITS + 1;
                b.beyond = a.beyond;
                if colour as usize == cursors.len() {
                    cursors.push(0);
                }
            }
            a.pairs += 1;
            b.pairs += 1;
            (nodes[ends[0]], nodes[ends[1]]) = (a, b);
            nodes[GROUND as usize] = Node::default();
            candidate.lane = colour;
            cursors[colour as usize] += 1;
        }
        let mut end = first_lane;
        for cursor in cursors.iter_mut() {
            end += std::mem::replace(cursor, end).next_multiple_of(4);
        }
        for candidate in candidates {
            let cursor = &mut cursors[candidate.lane as usize];
            candidate.lane = *cursor;
            *cursor += 1;
        }
        Ok(end)
    }

    /// How many of the dealt pairs a body is in.
    #[inline]
    pub fn pairs_of(&self, index: u32) -> u32 {
        self.nodes[index as usize].pairs
    }

    pub fn wipe(&mut self, candidates: &[Candidate], layout: Layout) {
        if candidates.len() * 4 > self.nodes.len() {
            return self.nodes.fill(Node::default());
        }
        for candidate in candidates {
            self.nodes[layout.index(candidate.owner) as usize] = Node::default();
            self.nodes[layout.index(candidate.other) as usize] = Node::default();
        }
    }
}
