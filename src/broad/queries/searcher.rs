//! Queries. A structure only finds the boxes in a rectangle; the other kinds are built on that.

use crate::broad::pairs::check_work;
use crate::broad::sink::{Output, Sink};
use crate::broad::{Query, layers::SubIndices};
use crate::geometry::check_finite;
use crate::{Aabb, Result, memory};

/// Memory that queries reuse.
#[derive(Default)]
pub(in crate::broad) struct SearchScratch {
    pub output: Output,
    /// Squared distances and ids, for a nearest query.
    pub ranked: Vec<super::Ranked>,
    /// About how far apart the boxes were around recent queries: the first step of the next one.
    pub spacing: Option<f64>,
}

impl SearchScratch {
    pub fn bytes(&self) -> usize {
        self.output.bytes() + memory::bytes_of(&self.ranked)
    }
}

/// Runs queries on every sub-index of a broad phase.
pub(crate) struct Searcher<'a> {
    pub(super) sub_indices: SubIndices<'a>,
    pub(super) scratch: &'a mut SearchScratch,
    /// The count of boxes.
    pub(super) len: usize,
    /// A box that holds them all.
    pub(super) bounds: Aabb,
}

impl Searcher<'_> {
    /// Calls `each(id, box)` once for every box that overlaps a valid `region`.
    #[inline]
    pub(crate) fn visit(&mut self, region: Aabb, mut each: impl FnMut(u32, &Aabb)) -> Result<()> {
        self.try_visit(region, |id, aabb| {
            each(id, aabb);
            Ok(())
        })
    }

    #[inline]
    pub(crate) fn try_visit(
        &mut self,
        region: Aabb,
        mut each: impl FnMut(u32, &Aabb) -> Result<()>,
    ) -> Result<()> {
        let output = &mut self.scratch.output;
        for sub_index in self.sub_indices.iter() {
            output.drop_pairs();
            (sub_index.structure).visit(&region, 0, &mut Sink::new(output, None))?;
            if let Some(recorder) = &mut output.recorder {
                recorder.resolve_ids(&[sub_index; 2]);
            }
            let boxes = sub_index.set.true_boxes();
            for &[_, local] in output.pairs() {
                if let Some(member) = sub_index.member(local) {
                    each(sub_index.set.id(member), &boxes[member as usize])?;
                }
            }
        }
        check_work(output.work())
    }

    /// Appends the answer to a query.
    pub(super) fn answer(&mut self, query: Query, hits: &mut Vec<u32>) -> Result<()> {
        match query {
            Query::Rectangle(region) => {
                (region.validate()).map_err(|error| error.about("the rectangle"))?;
                self.try_visit(region, |id, _| memory::push(hits, id))?;
            }
            Query::Point(point) => {
                check_finite("the point", point)?;
                self.answer(Query::Rectangle(Aabb::new(point, point)), hits)?;
            }
            Query::Circle(circle) => {
                circle.validate()?;
                self.try_visit(circle.bounds(), |id, aabb| match circle.overlaps(aabb) {
                    true => memory::push(hits, id),
                    false => Ok(()),
                })?;
            }
            Query::Nearest { point, k } => {
                let mut ranked = std::mem::take(&mut self.scratch.ranked);
                let rank = |id, aabb: &Aabb| (aabb.distance_squared(point), id);
                self.nearest_by(point, k, rank, &mut ranked)?;
                (ranked.iter()).try_for_each(|&(_, id)| memory::push(hits, id))?;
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

    /// The first step of a search that widens: small enough to find few boxes.
    pub(super) fn spacing(&self) -> f64 {
        let even = || f64::from(self.bounds.size().max_element()) / (self.len as f64).sqrt();
        let spacing = self.scratch.spacing.unwrap_or_else(even);
        if spacing.is_normal() { spacing } else { 1.0 }
    }
}
