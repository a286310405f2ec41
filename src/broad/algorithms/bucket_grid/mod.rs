//! Bucket grid: put each box in every cell that it overlaps, and compare the boxes of each cell.
//!
//! Two boxes can share several cells. They are reported only in the one that holds the low corner
//! of their overlap, so no set of seen pairs is needed. It is linear when a cell is a few boxes
//! wide. It loses at both ends: tiny cells hold each box many times, and huge ones are brute force.

mod layout;
mod persistent;

use super::prelude::*;
use crate::broad::GridLifetime;
use crate::broad::kit::{CellLists, CellSpan};
use glam::IVec2;
use layout::{Admission, Layout};

pub(super) fn make(options: &BroadPhaseOptions) -> Box<dyn Structure> {
    match options.lifetime {
        GridLifetime::Persistent => Box::<persistent::PersistentGrid>::default(),
        GridLifetime::Reused | GridLifetime::Transient => Box::<RefilledGrid>::default(),
    }
}

/// The grid that is filled from nothing on every update.
#[derive(Default)]
struct RefilledGrid {
    layout: Layout,
    lists: CellLists,
    /// The cells of each box that was admitted.
    spans: Vec<(u32, CellSpan)>,
    allow_duplicates: bool,
}

impl RefilledGrid {
    /// Compares a box with some of one cell's, and reports the overlaps that belong to that cell.
    #[inline(always)]
    fn search(
        &self,
        cell: IVec2,
        run: Range<usize>,
        (id, aabb): (u32, &Aabb),
        repeat: bool,
        sink: &mut Sink,
    ) -> Result<()> {
        let columns = &self.lists.columns;
        sink.show_cell(id, || self.layout.bounds_near(cell, aabb));
        sink.check_run((id, aabb), columns, run, |other| {
            repeat || self.layout.cell_at(aabb.min.max(columns.low_corner(other))) == cell
        })
    }
}

impl Structure for RefilledGrid {
    fn update(
        &mut self,
        boxes: &[Aabb],
        options: &BroadPhaseOptions,
        oversized: &mut Vec<u32>,
    ) -> Result<()> {
        if options.lifetime == GridLifetime::Transient {
            *self = Self::default();
        }
        let (layout, cheats) = (Layout::new(boxes, options), options.cheats());
        (self.layout, self.allow_duplicates) = (layout, cheats.allow_duplicates);

        let mut admission = Admission::new(boxes.len());
        self.spans.clear();
        memory::reserve(&mut self.spans, boxes.len())?;
        for (id, aabb) in (0..).zip(boxes) {
            match admission.admit(&layout, aabb) {
                Some(span) => self.spans.push((id, span)),
                None => memory::push(oversized, id)?,
            }
        }
        self.lists.begin(admission.entries(), layout.shape())?;
        for &(id, span) in &self.spans {
            span.try_for_each(|cell| {
                self.lists.add(layout.wrap(cell), id, cheats.bucket_room());
                Ok(())
            })?;
        }
        self.lists.finish(boxes)
    }

    fn units(&self) -> usize {
        self.lists.columns.len()
    }

    fn pairs(&self, units: Range<usize>, sink: &mut Sink) -> Result<()> {
        let (columns, cells) = (&self.lists.columns, self.lists.runs_from(units.start));
        for (cell, run) in cells.take_while(|(_, run)| run.start < units.end) {
            sink.count_visits(usize::from(run.start >= units.start));
            for position in run.start.max(units.start)..run.end.min(units.end) {
                let asker = (columns.id(position), &columns.aabb(position));
                self.search(
                    cell,
                    position + 1..run.end,
                    asker,
                    self.allow_duplicates,
                    sink,
                )?;
            }
        }
        Ok(())
    }

    fn visit(&self, region: &Aabb, asker: u32, sink: &mut Sink) -> Result<()> {
        let span = self.layout.span_of(region);
        if self.lists.has_fewer_cells_than(span) {
            return self.lists.runs_from(0).try_for_each(|(cell, run)| {
                sink.count_visits(1);
                match self.layout.covers(span, cell) {
                    true => self.search(cell, run, (asker, region), false, sink),
                    false => Ok(()),
                }
            });
        }
        sink.count_visits(span.area() as usize);
        span.try_for_each(|cell| {
            let cell = self.layout.wrap(cell);
            self.search(cell, self.lists.run_of(cell), (asker, region), false, sink)
        })
    }

    fn least_checks(&self) -> u64 {
        self.lists.pairs_within_cells()
    }

    fn census(&self) -> Census {
        let mut census = self.lists.census();
        census.bytes += memory::bytes_of(&self.spans);
        census.cell_size = Some(self.layout.cell_size);
        census
    }

    #[cfg(feature = "lab")]
    fn overlay(&self, view: &Aabb, draw: &mut dyn FnMut(OverlayCell)) {
        let loads = &mut self.lists.runs_from(0).map(|(cell, run)| (cell, run.len()));
        self.layout.overlay(view, loads, draw);
    }

    #[cfg(feature = "lab")]
    fn label_boxes(&self, label: &mut dyn FnMut(u32, u32)) {
        self.lists.label_boxes(label);
    }
}
