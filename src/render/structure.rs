//! Draws what a broad phase knows: its cells or nodes, and how crowded space is.

use super::{Ink, Picture, View};
use crate::{Aabb, BroadPhase, OverlayCell, Result, Vec2};

/// The narrowest cell, in CSS pixels, that is worth drawing.
const READABLE: f32 = 6.0;
/// The load that gets the strongest tint. Tints are logarithmic up to it.
const HEAVY_LOAD: f32 = 32.0;

/// The cells or nodes in view. Their tints go under the bodies, and their outlines over them.
#[derive(Debug, Default)]
pub struct Overlay {
    /// Each with its load as the tint shows it.
    cells: Vec<(OverlayCell, f32)>,
    /// Cells too small to read are left out. If most are, this is their typical width.
    pub too_fine: Option<f32>,
}

impl Overlay {
    /// Lists what can be read in `view`.
    pub fn new(broad: &BroadPhase, view: View) -> Self {
        let (options, readable) = (broad.options(), READABLE * view.pixel);
        // A grid's cells are all alike, so there is no need to walk them to find that out.
        let is_grid = options.uses("cellSize") && !options.uses("threshold");
        let mut overlay = Self {
            cells: Vec::new(),
            too_fine: (options.cell_size).filter(|&width| is_grid && width < readable),
        };
        if overlay.too_fine.is_some() {
            return overlay;
        }

        let is_strip = |cell: &OverlayCell| {
            let spans = cell.bounds.size().cmpeq(view.region.size());
            !is_grid && cell.depth == 0 && spans.any()
        };
        let (mut drawn, mut total_load, mut skipped, mut skipped_width) = (0, 0.0, 0, 0.0);
        broad.overlay(view.region, &mut |cell| {
            let size = cell.bounds.size();
            let width = match is_strip(&cell) {
                true => size.min_element(),
                false => size.max_element(),
            };
            if width >= readable {
                let load = if cell.leaf { cell.load as f32 } else { 0.0 };
                (drawn, total_load) = (drawn + u32::from(load > 0.0), total_load + load);
                overlay.cells.push((cell, load));
            } else if cell.leaf {
                (skipped, skipped_width) = (skipped + 1, skipped_width + width);
            }
        });
        // Any strip holds a crowd; only one that holds more than the others is news.
        for (_, load) in overlay.cells.iter_mut().filter(|(cell, _)| is_strip(cell)) {
            *load /= 1.2 * total_load / drawn as f32;
        }
        overlay.too_fine = (skipped > drawn).then(|| skipped_width / skipped as f32);
        overlay
    }

    /// Fills each occupied cell or leaf with the colour of its load.
    pub fn tint(&self, picture: &mut Picture) {
        for (cell, load) in self.cells.iter().filter(|(_, load)| *load > 0.0) {
            picture.fill(
                cell.bounds,
                Ink::Cell.shade(load.log2() / HEAVY_LOAD.log2()),
            );
        }
    }

    /// Draws the borders. The levels near the root stand out, so that a tree reads as one.
    pub fn outline(&self, picture: &mut Picture) {
        for (cell, _) in &self.cells {
            let strength = match cell.leaf {
                true => 0.4,
                false => 1.0 - cell.depth as f32 / 10.0,
            };
            picture.frame(cell.bounds, Ink::Border.shade(strength.max(0.2)));
        }
    }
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
