//! Cutting a piece where it meets an outline, and telling on which side of a solid each part lies.

use super::{
    outline::Outline,
    piece::{ENDLESS, Piece},
};
use crate::{
    Aabb, Pair, Result,
    broad::{pair_rank, sort_pairs},
    memory,
    physics::box_tree::region_around,
};
use glam::DVec2;

/// What rounding to `f32` may do to coordinates of these sizes: two units in the last place.
pub(super) fn rounding_of(magnitudes: DVec2) -> DVec2 {
    magnitudes * (2.0 * f64::from(f32::EPSILON))
}

/// The share of the rounding of `f32` that is still far above that of `f64`.
const HAIR: f64 = 1e-5;

/// A point just off a piece. How far off depends on the rounding of the primitive that is asked.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    point: DVec2,
    /// The piece's normal, times the share of the two roundings to go along it.
    step: DVec2,
    rounding: f64,
}

impl Probe {
    /// Exactly at a point.
    #[inline]
    pub fn at(point: DVec2) -> Self {
        let (step, rounding) = (DVec2::ZERO, 0.0);
        Self {
            point,
            step,
            rounding,
        }
    }

    pub fn scaled(self, share: f64) -> Self {
        Self {
            step: self.step * share,
            ..self
        }
    }

    /// As little as can be told in front of the piece.
    pub fn ahead(self) -> Self {
        self.scaled(HAIR)
    }

    /// As little as can be told behind the piece.
    pub fn behind(self) -> Self {
        self.scaled(-HAIR)
    }

    /// Along the piece to one side or the other, and barely in front of it.
    pub fn beside(self, side: f64) -> Self {
        let step = 0.1 * self.step + 2.0 * side * self.step.perp();
        Self { step, ..self }
    }

    /// The point to test against a primitive, given the `rounding` of its face nearest to a point.
    #[inline]
    pub fn point_for(&self, rounding: impl FnOnce(DVec2) -> f64) -> DVec2 {
        if self.step == DVec2::ZERO {
            return self.point;
        }
        self.point + self.step * (self.rounding + rounding(self.point))
    }

    /// A box that meets those of all primitives which can hold it, if theirs allow for their rounding.
    #[inline]
    pub fn region(&self) -> Aabb {
        region_around(self.point, self.step.abs().max_element() * self.rounding)
    }
}

/// Scratch for the parameters at which a piece is cut.
#[derive(Default)]
pub(super) struct Cuts(Vec<Pair>);

/// Maps floats to integers in the same order, for the sort that the crate already has.
fn rank(parameter: f64) -> Pair {
    let bits = parameter.to_bits();
    let rank = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    [(rank >> 32) as u32, rank as u32]
}

fn unrank(halves: &Pair) -> f64 {
    let rank = pair_rank(halves);
    f64::from_bits(rank ^ ((!rank as i64 >> 63) as u64 | 1 << 63))
}

impl Cuts {
    /// Cuts a piece wherever it meets an outline, and calls `visit` with each part's range and a
    /// probe in front of its middle, by the whole of the rounding.
    pub fn each_part(
        &mut self,
        piece: &Piece,
        outline: &Outline,
        visit: &mut dyn FnMut([f64; 2], Probe) -> Result<()>,
    ) -> Result<()> {
        let [mut start, last] = piece.range;
        self.0.clear();
        outline.visit(&piece.bounds(), |_, other| {
            // Ends and near misses cut too, so that no part touches the outline at its middle alone.
            let ends = other.range.map(|end| other.at(end).point);
            for point in piece.crossings(other).into_iter().chain([ends]).flatten() {
                let parameter = piece.parameter(point);
                if start < parameter && parameter < last && parameter.abs() < 1e-3 * ENDLESS {
                    let point = piece.at(parameter).point;
                    let tolerance =
                        piece.tolerance() + other.tolerance() + 1e-8 * point.abs().max_element();
                    if other.distance(point) <= tolerance {
                        memory::push(&mut self.0, rank(parameter))?;
                    }
                }
            }
            Ok(())
        })?;
        sort_pairs(&mut self.0);
        for end in self.0.iter().map(unrank).chain([last]) {
            if start < end {
                visit([start, end], probe_of(piece, [start, end]))?;
                start = end;
            }
        }
        Ok(())
    }
}

fn probe_of(piece: &Piece, [start, end]: [f64; 2]) -> Probe {
    // The middle of an endless part is too far out for `f64` to tell its sides apart.
    let far = |from: f64| 1e3 * (1.0 + from.abs() + piece.at(from).point.length());
    let middle = piece.at(match (start > -ENDLESS, end < ENDLESS) {
        (true, false) => start + far(start),
        (false, true) => end - far(end),
        _ => 0.5 * (start + end),
    });
    // Even a piece that lies exactly needs room for the rounding of `f64`.
    Probe {
        point: middle.point,
        step: middle.normal,
        rounding: piece.rounding + 1e-9 * middle.point.abs().dot(middle.normal.abs()) + 1e-90,
    }
}
