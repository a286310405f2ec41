//! How many boxes reach into each cell of a grid.

use super::Searcher;
use crate::{Aabb, Error, Result, Vec2, memory, printed::Printed};
use glam::UVec2;

/// The most cells of a density grid.
const MAX_CELLS: u64 = 1 << 24;

impl Searcher<'_> {
    pub(crate) fn density(&mut self, region: Aabb, columns: u32, rows: u32) -> Result<Vec<u32>> {
        check(&region, columns, rows)?;
        let shape = UVec2::new(columns, rows);
        let (origin, size) = (
            region.min.as_dvec2(),
            region.max.as_dvec2() - region.min.as_dvec2(),
        );
        let cell_of = |point: Vec2| {
            let cell = (point.as_dvec2() - origin) * shape.as_dvec2() / size;
            cell.as_uvec2().min(shape - 1)
        };

        // A 2D difference array: a box adds ±1 at four corners, whatever its size, and prefix sums
        // then fill it in.
        let mut counts = Vec::new();
        memory::resize(&mut counts, (columns * rows) as usize, 0u32)?;
        self.visit(region, |_, aabb| {
            let (low, past) = (cell_of(aabb.min), cell_of(aabb.max) + 1);
            for (y, row_sign) in [(low.y, 1), (past.y, -1)] {
                for (x, sign) in [(low.x, row_sign), (past.x, -row_sign)] {
                    if x < columns && y < rows {
                        let count = &mut counts[(y * columns + x) as usize];
                        *count = count.wrapping_add_signed(sign);
                    }
                }
            }
        })?;
        let columns = columns as usize;
        for row in (0..counts.len()).step_by(columns) {
            let mut along_row = 0u32;
            for cell in row..row + columns {
                along_row = along_row.wrapping_add(counts[cell]);
                let below = cell.checked_sub(columns).map_or(0, |below| counts[below]);
                counts[cell] = along_row.wrapping_add(below);
            }
        }
        Ok(counts)
    }
}

fn check(region: &Aabb, columns: u32, rows: u32) -> Result<()> {
    (region.validate()).map_err(|error| error.about("the region"))?;
    if !region.is_finite() || region.min.cmpeq(region.max).any() {
        return Err(Error::invalid(format!(
            "the region is {}; it must be finite, with a width and a height",
            Printed(*region)
        )));
    }
    match u64::from(columns) * u64::from(rows) {
        0 => Err(Error::invalid(format!(
            "the grid is {columns} × {rows}; it needs at least one column and one row"
        ))),
        1..=MAX_CELLS => Ok(()),
        _ => Err(Error::limit(format!(
            "a grid of {columns} × {rows} passes the limit of {MAX_CELLS} cells; use fewer"
        ))),
    }
}
