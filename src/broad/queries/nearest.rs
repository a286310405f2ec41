//! The k nearest: in each part of the extent, search a growing circle until it holds k of them.

use super::extent::Part;
use super::item::reach;
use super::searcher::{Ranked, Searcher};
use crate::geometry::{check_finite, lesser};
use crate::{Aabb, Circle, Result, Vec2, memory};
use glam::DVec2;

/// Covers the rounding of a few `f64` operations, as a factor.
const SLACK: f64 = 1.0 + 1e-12;
/// Up to this many are kept in order as they come. More are sorted after each round.
const FEW: usize = 32;

impl Searcher<'_, '_> {
    /// Fills the empty `ranked` with the `k` nearest, in order.
    #[inline(never)]
    pub(super) fn rank_nearest(&mut self, point: Vec2, k: usize) -> Result<()> {
        check_finite("the point", point)?;
        if k == 0 {
            return Ok(());
        }
        let max_distance = self.filter.max_distance.into();
        let mut limit = reach(max_distance, point, self.rounding) + self.disc_margin();
        // A square of this many evenly spread boxes nearly always has k in its circle.
        let across = (k as f64).sqrt() + 1.0;
        let (first_step, mut is_first) = (0.5 * across * self.spacing(), true);
        let gap_to = |bounds: &Aabb| Some((bounds.distance_squared(point).sqrt(), f64::INFINITY));
        for (Part { bounds, count }, (gap, _)) in self.extent.nearest_first(gap_to) {
            if gap > limit * SLACK {
                break;
            }
            // A lone box is met at its nearest point, however large it is.
            let mut step = if count == 1 { 0.0 } else { first_step };
            let mut region = lens(&bounds, point, lesser(limit, gap + step));
            // From far away, the circle cuts a long slice off the part, so it must be a thin one.
            for _ in 0..if gap > step { 8 } else { 0 } {
                if f64::from(region.size().element_product()) <= 8.0 * first_step * first_step {
                    break;
                }
                step /= 2.0;
                region = lens(&bounds, point, lesser(limit, gap + step));
            }
            loop {
                let met = self.gather(&region)?;
                if std::mem::take(&mut is_first) && gap == 0.0 {
                    self.learn_spacing(met, across * across);
                }
                limit = lesser(self.rank_candidates(point, k)?, limit);
                if limit <= gap + step || count == 1 || region == bounds {
                    break;
                }
                step *= if met == 0 { 4.0 } else { 2.0 };
                region = lens(&bounds, point, lesser(limit, gap + step));
            }
        }
        // They were ranked by squares, since roots can make a tie of two that differ.
        for (bits, _) in &mut self.scratch.ranked {
            *bits = f64::from_bits(*bits).sqrt().to_bits();
        }
        Ok(())
    }

    /// Merges the candidates into `ranked`, and returns the distance of the k-th, or infinity.
    fn rank_candidates(&mut self, point: Vec2, k: usize) -> Result<f64> {
        let (candidates, ranked) = (&self.scratch.candidates, &mut self.scratch.ranked);
        let kth = |ranked: &[Ranked]| {
            let none = (f64::INFINITY.to_bits(), u32::MAX);
            ranked.get(k - 1).copied().unwrap_or(none)
        };
        memory::reserve_ample(ranked, ranked.len() + candidates.len())?;
        let (range, mut worst) = (Circle::new(point, self.filter.max_distance), kth(ranked));
        let radius = f64::from(range.radius);
        self.sets.prefetch(candidates);
        for &candidate in candidates {
            let item = self.sets.item(candidate);
            let entry = (item.distance_squared(point).to_bits(), candidate.id);
            let is_doubtful = f64::from_bits(entry.0) * SLACK > radius * radius;
            if entry >= worst || is_doubtful && !item.overlaps_circle(&range, self.rounding) {
                continue;
            }
            ranked.push(entry);
            if k <= FEW {
                sink_last(ranked);
                ranked.truncate(k);
                worst = kth(ranked);
            }
        }
        if k > FEW {
            ranked.sort_unstable();
            ranked.dedup();
            ranked.truncate(k);
        }
        Ok(f64::from_bits(kth(ranked).0).sqrt())
    }
}

/// Moves the last entry to its place in the order, or drops it if an earlier round found it.
#[inline]
fn sink_last(ranked: &mut Vec<Ranked>) {
    let mut place = ranked.len() - 1;
    let entry = ranked[place];
    while place > 0 && ranked[place - 1] > entry {
        ranked[place] = ranked[place - 1];
        place -= 1;
    }
    ranked[place] = entry;
    if place > 0 && ranked[place - 1] == entry {
        ranked.remove(place);
    }
}

/// A box around the part of a circle that lies within `bounds`.
#[inline(never)]
fn lens(bounds: &Aabb, point: Vec2, radius: f64) -> Aabb {
    if radius == f64::INFINITY {
        return *bounds;
    }
    let (center, nearest) = (point.as_dvec2(), point.max(bounds.min).min(bounds.max));
    let outside = nearest.as_dvec2() - center;
    let half_chord = |off: f64| (radius * radius * SLACK - off * off).max(0.0).sqrt();
    let half = DVec2::new(half_chord(outside.y), half_chord(outside.x));
    bounds.clamp(&Aabb::enclosing(center - half, center + half))
}
