//! The four steps, put together.

use super::super::prelude::*;
use super::deal::Dealer;
use super::plan::Planner;
use super::ruler::{Ruler, Span};
use crate::broad::kit::{Entry, Keyed, Place, SortedRuns, Sorter};
use crate::broad::structure::VISITS_AT_ONCE;
use crate::parallel;

/// Below this many boxes, waking another thread costs more than it saves.
const PARALLEL_FROM: usize = 8192;

/// What one thread needs to sort a strip.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    order: Vec<Keyed>,
    sorter: Sorter,
}

#[derive(Default)]
pub(super) struct Strips {
    planner: Planner,
    ruler: Ruler,
    dealer: Dealer,
    workers: Vec<Worker>,
    sorted: SortedRuns,
    gave_up: bool,
}

impl Strips {
    /// Whether the last update found that strips would be slower than a tree, and did nothing.
    pub fn gave_up(&self) -> bool {
        self.gave_up
    }

    /// With nothing to deal, the boxes are sorted from where they are.
    fn sort_one_strip(&mut self, boxes: &[Aabb], axis: usize) -> Result<()> {
        let Worker { order, sorter } = &mut self.workers[0];
        let order = memory::scratch(order, boxes.len())?;
        for (item, (index, aabb)) in order.iter_mut().zip((0..).zip(boxes)) {
            let key = aabb.min.as_ref()[axis & 1];
            *item = Keyed { key, index };
        }
        sorter.sort(order)?;
        for writer in self.sorted.lay_out(axis, &[boxes.len() as u32])? {
            writer.write(order, |index| Entry {
                aabb: boxes[index],
                id: index as u32,
            });
        }
        Ok(())
    }

    fn sort_dealt_strips(&mut self, axis: usize, threads: usize) -> Result<()> {
        let dealer = &self.dealer;
        let strips = self.sorted.lay_out(axis, dealer.strip_lens())?.enumerate();
        parallel::try_for_each(
            &mut self.workers[..threads],
            parallel::from_both_ends(strips),
            |worker, (strip, writer)| {
                let order =
                    memory::scratch(&mut worker.order, dealer.strip_lens()[strip] as usize)?;
                dealer.list_keys(strip, axis, order);
                worker.sorter.sort(order)?;
                let entries = dealer.entries();
                writer.write(order, |index| entries[index]);
                Ok(())
            },
        )
    }

    /// The strips that a region reaches, and its place in the first of them.
    #[inline(always)]
    fn start_of(&self, region: &Aabb) -> (Span, Place) {
        let span = self.ruler.span_of(region);
        (span, self.sorted.locate(span[0].into(), region))
    }

    fn visit_from(
        &self,
        ([first, last], mut place): (Span, Place),
        asker: (u32, &Aabb),
        sink: &mut Sink,
    ) -> Result<()> {
        for strip in first..=last {
            sink.visit_cell(asker.0, || self.ruler.bounds_of(strip.into()));
            if strip > first {
                place = self.sorted.locate(strip.into(), asker.1);
            }
            self.sorted.visit(place, asker, strip == first, sink)?;
        }
        Ok(())
    }

    /// The plan varies from update to update, so room is kept for more than it usually needs.
    fn reserve(&mut self, count: usize, threads: usize) -> Result<()> {
        if self.workers.len() < threads {
            self.workers.resize_with(threads, Worker::default);
        }
        let (entries, strips) = (count + count / 4 + 256, count / 32 + 16);
        for worker in &mut self.workers {
            let longest = entries.min(2 * super::plan::CACHED_ENTRIES);
            memory::reserve(&mut worker.order, longest)?;
            worker.sorter.reserve(longest)?;
        }
        self.ruler.reserve(count)?;
        self.dealer.reserve(count, entries, strips)?;
        self.sorted.reserve(entries, strips)
    }
}

impl Structure for Strips {
    fn update(
        &mut self,
        boxes: &[Aabb],
        options: &BroadPhaseOptions,
        _: &mut Vec<u32>,
    ) -> Result<()> {
        let threads = if boxes.len() < PARALLEL_FROM {
            1
        } else {
            options.threads
        };
        self.reserve(boxes.len(), parallel::available(threads))?;
        self.gave_up = true;
        let Some(plan) = self.planner.plan(boxes)? else {
            return Ok(());
        };
        let axis = plan.axis;
        self.ruler.mark(1 - axis, &plan.cuts, boxes.len())?;
        if self.ruler.strips() == 1 {
            self.sort_one_strip(boxes, axis)?;
        } else if self.dealer.deal(boxes, &self.ruler, threads)? {
            self.sort_dealt_strips(axis, parallel::available(threads))?;
        } else {
            return Ok(());
        }
        self.gave_up = false;
        Ok(())
    }

    fn units(&self) -> usize {
        self.sorted.units()
    }

    fn pairs(&self, units: Range<usize>, sink: &mut Sink) -> Result<()> {
        (self.sorted).sweep(units, sink, &|strip, _| self.ruler.bounds_of(strip))
    }

    fn visit(&self, region: &Aabb, asker: u32, sink: &mut Sink) -> Result<()> {
        self.visit_from(self.start_of(region), (asker, region), sink)
    }

    fn visit_each(&self, askers: &[(u32, Aabb)], sink: &mut Sink) -> Result<()> {
        let mut starts = [([0; 2], Place::default()); VISITS_AT_ONCE];
        for (start, (_, region)) in starts.iter_mut().zip(askers) {
            *start = self.start_of(region);
        }
        self.sorted
            .fetch(starts[..askers.len()].iter().map(|start| start.1));
        (starts.iter().zip(askers)).try_for_each(|(&start, (asker, region))| {
            self.visit_from(start, (*asker, region), sink)
        })
    }

    fn census(&self) -> Census {
        let scratch = |worker: &Worker| memory::bytes_of(&worker.order) + worker.sorter.bytes();
        let bytes = self.planner.bytes()
            + self.ruler.bytes()
            + self.dealer.bytes()
            + self.workers.iter().map(scratch).sum::<usize>()
            + self.sorted.bytes();
        Census {
            cell_size: self.ruler.mean_strip(),
            ..Census::of_loads(self.sorted.runs().iter().map(|run| run.len()), bytes)
        }
    }

    #[cfg(feature = "lab")]
    fn overlay(&self, view: &Aabb, draw: &mut dyn FnMut(OverlayCell)) {
        for (strip, run) in self.sorted.runs().iter().enumerate() {
            let bounds = self.ruler.bounds_of(strip);
            if bounds.overlaps(view) {
                draw(OverlayCell::flat(bounds.intersection(view), run.len()));
            }
        }
    }

    #[cfg(feature = "lab")]
    fn label_boxes(&self, label: &mut dyn FnMut(u32, u32)) {
        for (strip, run) in self.sorted.runs().iter().enumerate().rev() {
            for position in run.clone() {
                label(self.sorted.columns().id(position as usize), strip as u32);
            }
        }
    }
}
