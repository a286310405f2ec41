//! Queries. A structure only finds the boxes in a rectangle; the other kinds are built on that.

use super::Shelves;
use super::pairing::check_work;
use super::referee::too_many_pairs;
use super::sink::{Findings, Sink};
use crate::broad::Query;
use crate::geometry::check_finite;
use crate::{Aabb, Result, memory};

/// Memory that queries reuse.
#[derive(Default)]
pub(in crate::broad) struct SearchScratch {
    pub findings: Findings,
    /// Squared distances and names, for a nearest query.
    pub ranked: Vec<super::Ranked>,
    /// About how far apart the boxes were around recent queries: the first step of the next one.
    pub spacing: Option<f64>,
}

impl SearchScratch {
    pub fn bytes(&self) -> usize {
        self.findings.bytes() + memory::bytes_of(&self.ranked)
    }
}

/// Runs queries on every shelf of a broad phase.
pub(crate) struct Searcher<'a> {
    pub(in crate::broad) shelves: Shelves<'a>,
    pub(in crate::broad) scratch: &'a mut SearchScratch,
    /// The count of boxes.
    pub(in crate::broad) len: usize,
    /// A box that holds them all.
    pub(in crate::broad) bounds: Aabb,
    pub(in crate::broad) max_results: usize,
}

impl Searcher<'_> {
    /// Calls `each(name, box)` once for every box that overlaps a valid `region`.
    #[inline]
    pub(crate) fn visit(&mut self, region: Aabb, mut each: impl FnMut(u32, &Aabb)) -> Result<()> {
        self.try_visit(region, |name, aabb| {
            each(name, aabb);
            Ok(())
        })
    }

    #[inline]
    pub(crate) fn try_visit(
        &mut self,
        region: Aabb,
        mut each: impl FnMut(u32, &Aabb) -> Result<()>,
    ) -> Result<()> {
        let findings = &mut self.scratch.findings;
        for shelf in self.shelves.as_flattened().iter().flatten() {
            findings.drop_pairs();
            (shelf.structure).visit(&region, 0, &mut Sink::new(findings, None))?;
            #[cfg(feature = "lab")]
            if let Some(recorder) = &mut findings.recorder {
                recorder.name_checks(&[*shelf; 2]);
            }
            let boxes = shelf.set.truth();
            for &[_, local] in findings.pairs() {
                if let Some(member) = shelf.member(local) {
                    each(shelf.set.name(member), &boxes[member as usize])?;
                }
            }
        }
        check_work(findings.work())
    }

    /// How many boxes the queries of this searcher have been compared with.
    #[cfg(feature = "lab")]
    pub(crate) fn tested(&self) -> u64 {
        self.scratch.findings.checked
    }

    /// Appends the answer to a query.
    pub(in crate::broad) fn answer(&mut self, query: Query, hits: &mut Vec<u32>) -> Result<()> {
        match query {
            Query::Rectangle(region) => {
                (region.validate()).map_err(|error| error.about("the rectangle"))?;
                self.try_visit(region, |name, _| memory::push(hits, name))?;
            }
            Query::Point(point) => {
                check_finite("the point", point)?;
                self.answer(Query::Rectangle(Aabb::new(point, point)), hits)?;
            }
            Query::Circle(circle) => {
                circle.validate()?;
                self.try_visit(circle.bounds(), |name, aabb| match circle.overlaps(aabb) {
                    true => memory::push(hits, name),
                    false => Ok(()),
                })?;
            }
            Query::Nearest { point, k } => {
                let mut ranked = std::mem::take(&mut self.scratch.ranked);
                self.nearest_by(
                    point,
                    k,
                    |name, aabb| (aabb.distance_squared(point), name),
                    &mut ranked,
                )?;
                (ranked.iter()).try_for_each(|&(_, name)| memory::push(hits, name))?;
                self.scratch.ranked = ranked;
            }
            Query::Ray(ray) => {
                if let Some(hit) = self.raycast(ray)? {
                    memory::push(hits, hit.index)?;
                }
            }
        }
        Ok(())
    }

    /// Refuses a list of results that has outgrown the pair limit.
    pub(in crate::broad) fn check_results(&self, count: usize) -> Result<()> {
        match count > self.max_results {
            true => Err(too_many_pairs(self.max_results)),
            false => Ok(()),
        }
    }

    /// The first step of a search that widens: small enough to find few boxes.
    pub(super) fn spacing(&self) -> f64 {
        let even = || f64::from(self.bounds.size().max_element()) / (self.len as f64).sqrt();
        let spacing = self.scratch.spacing.unwrap_or_else(even);
        if spacing.is_normal() { spacing } else { 1.0 }
    }
}
