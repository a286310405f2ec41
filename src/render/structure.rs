//! Draws what a broad phase knows: its cells or nodes, and how crowded space is.

use super::{Ink, Picture};
use crate::{Aabb, BroadPhase, OverlayCell, Result, Vec2};

/// The narrowest cell, in CSS pixels, that is worth drawing.
const READABLE: f32 = 6.0;
/// The load that gets the strongest tint. Tints are logarithmic up to it.
const HEAVY_LOAD: f32 = 32.0;

/// Draws the cells or nodes in view, tinted by their load.
///
/// Cells too small to read are left out. If most are, it returns their typical width.
pub fn draw_structure(picture: &mut Picture, broad: &BroadPhase) -> Option<f32> {
    let (view, options) = (picture.view(), broad.options());
    let readable = READABLE * view.pixel;
    // A grid's cells are all alike, so there is no need to walk them to find that out.
    let is_grid = options.uses("cellSize") && !options.uses("threshold");
    if let Some(width) = options
        .cell_size
        .filter(|&width| is_grid && width < readable)
    {
        return Some(width);
    }

    let is_strip = |cell: &OverlayCell| {
        let spans = cell.bounds.size().cmpeq(view.region.size());
        !is_grid && cell.depth == 0 && spans.any()
    };
    let (mut cells, mut skipped, mut skipped_width) = (Vec::new(), 0, 0.0);
    broad.overlay(view.region, &mut |cell| {
        let size = cell.bounds.size();
        let width = if is_strip(&cell) {
            size.min_element()
        } else {
            size.max_element()
        };
        if width >= readable {
            cells.push(cell);
        } else if cell.leaf {
            skipped += 1;
            skipped_width += width;
        }
    });

    let leaves = || cells.iter().filter(|cell| cell.leaf && cell.load > 0);
    let drawn = leaves().count();
    let mean_load = leaves().map(|cell| cell.load as f32).sum::<f32>() / drawn as f32;
    for cell in leaves() {
        // Any strip holds a crowd; only one that holds more than the others is news.
        let load = cell.load as f32 / if is_strip(cell) { mean_load * 1.2 } else { 1.0 };
        picture.fill(
            cell.bounds,
            Ink::Cell.shade(load.log2() / HEAVY_LOAD.log2()),
        );
    }
    for cell in &cells {
        // The levels near the root stand out, so that a tree reads as one.
        let strength = if cell.leaf {
            0.4
        } else {
            1.0 - cell.depth as f32 / 10.0
        };
        picture.frame(cell.bounds, Ink::Border.shade(strength.max(0.2)));
    }
    (skipped > drawn).then(|| skipped_width / skipped as f32)
}

/// Tints the view by the number of boxes in each square of a grid. Returns the highest count.
///
/// A square is `side_pixels` CSS pixels wide, give or take a factor of √2.
pub fn draw_density(
    picture: &mut Picture,
    broad: &mut BroadPhase,
    side_pixels: f32,
) -> Result<u32> {
    let view = picture.view();
    // Squares of a power of two, fixed to the world, do not shimmer during a pan or a zoom.
    let side = (side_pixels * view.pixel).log2().round().exp2();
    let first = (view.region.min / side).floor();
    let [columns, rows] = ((view.region.max / side).ceil() - first)
        .max(Vec2::ONE)
        .as_uvec2()
        .to_array();
    let corner = |column: u32, row: u32| (first + Vec2::new(column as f32, row as f32)) * side;
    let counts = broad.density(
        Aabb::new(corner(0, 0), corner(columns, rows)),
        columns,
        rows,
    )?;

    let most = counts.iter().copied().max().unwrap_or(0);
    for (index, &count) in (0..).zip(&counts).filter(|(_, count)| **count > 0) {
        let (column, row) = (index % columns, index / columns);
        let square = Aabb::new(corner(column, row), corner(column + 1, row + 1));
        picture.fill(square, Ink::Heat.shade(count as f32 / most as f32));
    }
    Ok(most)
}
