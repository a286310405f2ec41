//! What pair finding did for one body, and what a cheat lost.

use super::probe::draw_visits;
use super::scenery::{draw_slot, path};
use crate::render::{Ink, Picture};
use crate::{BodyHandle, Pair, Result, World};

/// Past this many, lines of one kind would only black the view out; the bodies are still coloured.
const MAX_LINES: usize = 400;

/// One body's share of the counters. Over all bodies, each pair count adds up to twice its counter.
#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Inspection {
    body: u32,
    visits: usize,
    checked: usize,
    overlapping: usize,
    contacts: usize,
}

/// The slot of the body that had this index in the last tick's broad phase, if it still lives.
fn slot_of_box(world: &World, index: u32) -> Option<usize> {
    world
        .slot_of(*world.tick_boxes().handles.get(index as usize)?)
        .ok()
}

/// Draws the body's box, the cells visited for it, and a line to each body that it was checked against.
pub(super) fn inspect(
    picture: &mut Picture,
    world: &mut World,
    body: BodyHandle,
) -> Result<Option<Inspection>> {
    let index = world
        .tick_boxes()
        .handles
        .iter()
        .position(|&handle| handle == body);
    let (Some(index), Ok(own_slot)) = (index, world.slot_of(body)) else {
        return Ok(None);
    };
    let trace = world.tick_broad_phase().inspect(index as u32)?;
    let (tick, slots) = (world.tick_boxes(), world.slots());
    let touches = |other: &u32| world.touched_at_tick_start(body, tick.handles[*other as usize]);
    let touching: Vec<u32> = trace.hits.iter().copied().filter(touches).collect();

    draw_visits(picture, &trace);
    for (others, ink, width) in [
        (&trace.checked, Ink::Checked, 1.0),
        (&trace.hits, Ink::Overlap, 2.0),
        (&touching, Ink::Contact, 2.5),
    ] {
        for slot in others.iter().filter_map(|&other| slot_of_box(world, other)) {
            if others.len() <= MAX_LINES {
                picture.moving_line(path(&slots, own_slot), path(&slots, slot), width, ink);
            }
            draw_slot(picture, &slots, slot, ink.into());
        }
    }
    for &other in trace.hits.iter().take(MAX_LINES) {
        picture.frame(tick.boxes[other as usize], Ink::Overlap);
    }
    picture.frame(tick.boxes[index], Ink::Probe);
    draw_slot(picture, &slots, own_slot, Ink::Probe.into());
    Ok(Some(Inspection {
        body: body.0,
        visits: trace.cells.len(),
        checked: trace.checked.len(),
        overlapping: trace.hits.len(),
        contacts: touching.len(),
    }))
}

/// Draws the pairs that the last tick's broad phase should have found.
pub(super) fn draw_missed(picture: &mut Picture, world: &World, missed: &[Pair]) {
    let slots = world.slots();
    for pair in missed {
        if let [Some(a), Some(b)] = pair.map(|index| slot_of_box(world, index)) {
            picture.moving_line(path(&slots, a), path(&slots, b), 2.0, Ink::Missed);
            draw_slot(picture, &slots, a, Ink::Missed.into());
            draw_slot(picture, &slots, b, Ink::Missed.into());
        }
    }
}
