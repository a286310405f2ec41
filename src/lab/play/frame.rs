//! Turns a session into what the page shows: a picture, a magnified inset and a report.

use super::inspect::{Inspection, draw_missed, inspect};
use super::probe::{ProbeCounts, probe_world};
use super::scenery::{self, ObserverCounts, Paint, RangeCounts, ShapePictures};
use super::tools::pick;
use super::{Coloring, Session, Tool};
use crate::render::{Ink, Overlay, Picture, View, draw_density};
use crate::{Aabb, Result, Vec2, WorldStats};
use serde::Serialize;

/// The side of the inset in CSS pixels.
const INSET_SIDE: f32 = 168.0;
/// The width that the inset gives a cell, in CSS pixels.
const INSET_CELL: f32 = 15.0;
/// The side of a square of the heat map, in CSS pixels.
const HEAT_SQUARE: f32 = 28.0;

/// All that the page shows in words and figures.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    ticks: u64,
    bodies: usize,
    /// Bodies that a query found to be out of view.
    culled: usize,
    /// What "show all" shows.
    bounds: Aabb,
    /// `None` while the first tick after a change is still at work.
    counters: Option<WorldStats>,
    substeps: u32,
    inset: Option<Aabb>,
    densest: Option<u32>,
    verdict: Option<VerdictCounts>,
    inspection: Option<Inspection>,
    probe: Option<ProbeCounts>,
    range_query: Option<RangeCounts>,
    observers: Vec<ObserverCounts>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct VerdictCounts {
    missed: usize,
    missed_in_all: u64,
    duplicates: usize,
    exact_ms: f64,
}

/// The pictures, and what is kept from one frame to the next.
#[derive(Default)]
pub(super) struct Canvas {
    main: Picture,
    inset: Picture,
    /// Where the inset looks while the pointer is over nothing.
    inset_center: Option<Vec2>,
    shapes: ShapePictures,
    cell_of_box: Vec<u32>,
    cell_of_slot: Vec<u32>,
    in_view: Vec<u32>,
}

impl Canvas {
    pub fn forget(&mut self) {
        self.shapes = ShapePictures::default();
        self.inset_center = None;
    }
}

impl Session {
    /// The picture that [`draw`](Self::draw) made.
    pub fn picture(&self) -> &Picture {
        &self.canvas.main
    }

    /// The magnified inset, if the report has one.
    pub fn inset(&self) -> &Picture {
        &self.canvas.inset
    }

    /// Draws `view`. None of this work is in the counters.
    pub fn draw(&mut self, view: View) -> Result<Report> {
        view.region.validate()?;
        self.hand.pixel = view.pixel;
        let mut report = self.report();
        // While a tick is at work or unanswered, the bodies are all that can be trusted.
        let settled = self.findings.is_some() && !self.mid_tick;
        let query = self.hand.probe(view.region, &self.settings).query();
        let inspected = self.hand.inspected.filter(|&body| {
            settled && self.settings.tool == Tool::Inspect && self.world.contains(body)
        });
        let dim = query.is_some()
            || inspected.is_some()
            || self.settings.heat_map
            || !self.world.observers().is_empty();
        let keyed = !dim && settled && self.settings.coloring == Coloring::Cell;
        if keyed {
            self.key_by_cell();
        }

        let Self {
            world,
            canvas,
            settings,
            ..
        } = self;
        let paint = match (dim, keyed) {
            (true, _) => Paint::Dim,
            (_, true) => Paint::Keyed(&canvas.cell_of_slot),
            _ => Paint::Natural,
        };
        let picture = &mut canvas.main;
        picture.reset(view);
        if let Some(walls) = world.options().bounds {
            picture.surround(walls);
        }
        let overlay = match (settings.overlay, query) {
            (true, Some(_)) => Overlay::new(world.query_broad_phase()?, view),
            (true, None) if settled => Overlay::new(world.tick_broad_phase(), view),
            _ => Overlay::default(),
        };
        overlay.tint(picture);
        scenery::tint_pointer_query(picture, world);
        canvas.shapes.draw(picture, world);
        scenery::draw_constraints(picture, world);
        if view.region.contains(&report.bounds) {
            scenery::draw_bodies(picture, &world.slots(), 0..world.len(), &paint);
        } else {
            canvas.in_view.clear();
            canvas
                .in_view
                .extend(world.query_broad_phase()?.query(view.region)?);
            // In slot order, so that overlapping bodies do not take turns on top.
            canvas.in_view.sort_unstable();
            report.culled = world.len() - canvas.in_view.len();
            let listed = canvas.in_view.iter().map(|&slot| slot as usize);
            scenery::draw_bodies(picture, &world.slots(), listed, &paint);
        }

        if settings.heat_map {
            report.densest = Some(draw_density(
                picture,
                world.query_broad_phase()?,
                HEAT_SQUARE,
            )?);
        }
        overlay.outline(picture);
        report.range_query = scenery::draw_pointer_query(picture, world)?;
        report.observers = scenery::draw_observers(picture, world);
        if let Some(verdict) = self
            .findings
            .as_ref()
            .and_then(|findings| findings.verdict.as_ref())
        {
            draw_missed(picture, world, &verdict.missed);
        }
        if let Some(body) = inspected {
            report.inspection = inspect(picture, world, body)?;
        }
        if let Some(query) = query {
            report.probe = Some(probe_world(picture, world, query)?);
        }
        self.hand.draw(picture, settings);

        let Some(cell) = overlay.too_fine.filter(|_| query.is_none()) else {
            return Ok(report);
        };
        let pixel = (cell / INSET_CELL).min(view.pixel / 2.0);
        let reach = INSET_SIDE / 2.0 * pixel;
        // Best is the inspected body, then the pointer, then anywhere that has something to show.
        let position_of = |body| Some(world.slots().positions[world.slot_of(body).ok()?]);
        let shows_a_body = |at: &Vec2| {
            view.region.distance_squared(*at) == 0.0 && pick(world, *at, reach * 0.7).is_some()
        };
        let center = (inspected.and_then(position_of))
            .or_else(|| self.hand.at.filter(shows_a_body))
            .or_else(|| canvas.inset_center.filter(shows_a_body))
            .or_else(|| pick(world, view.region.center(), f32::INFINITY).and_then(position_of));
        canvas.inset_center = center;
        let region = Aabb::around(center.unwrap_or(view.region.center()), Vec2::splat(reach));
        picture.frame(region.padded(view.pixel), Ink::Probe);
        report.inset = Some(region);

        let overlay = Overlay::new(world.tick_broad_phase(), View { region, pixel });
        let (inset, slots) = (&mut canvas.inset, world.slots());
        inset.reset(View { region, pixel });
        overlay.tint(inset);
        ShapePictures::default().draw(inset, world);
        let near = |&slot: &usize| {
            region.overlaps(&Aabb::around(
                slots.positions[slot],
                Vec2::splat(slots.radii[slot]),
            ))
        };
        scenery::draw_bodies(inset, &slots, (0..world.len()).filter(near), &paint);
        overlay.outline(inset);
        if let Some(body) = inspected {
            inspect(inset, world, body)?;
        }
        Ok(report)
    }

    fn report(&self) -> Report {
        let findings = self.findings.as_ref();
        let verdict = findings.and_then(|findings| findings.verdict.as_ref());
        Report {
            ticks: self.world.ticks(),
            bodies: self.world.len(),
            bounds: self.world.scene_view(),
            counters: findings.map(|findings| self.meter.averaged(findings.stats)),
            substeps: self.world.options().substeps,
            verdict: verdict.map(|verdict| VerdictCounts {
                missed: verdict.missed.len(),
                missed_in_all: self.missed_in_all,
                duplicates: verdict.duplicates.len(),
                exact_ms: self.meter.exact_ms(),
            }),
            ..Default::default()
        }
    }

    fn key_by_cell(&mut self) {
        let Self { world, canvas, .. } = self;
        world
            .tick_broad_phase()
            .cell_of_each_box(&mut canvas.cell_of_box);
        canvas.cell_of_slot.resize(world.len(), 0);
        for (&body, &cell) in world.tick_boxes().handles.iter().zip(&canvas.cell_of_box) {
            if let Ok(slot) = world.slot_of(body) {
                canvas.cell_of_slot[slot] = cell;
            }
        }
    }
}
