//! Drawing for the page. Unstable.
//!
//! A [`Picture`] is a list of sprites in world units, made where the simulation runs. The page
//! paints it at the display's rate, with WebGL2 where that is hardware and with a [`Raster`] elsewhere.

mod field;
mod ink;
mod picture;
mod raster;
mod structure;

pub use field::draw_field;
pub use ink::{Color, Ink, SHADES};
pub use picture::{Picture, Sprite, View};
pub use raster::{Camera, Raster};
pub use structure::{Overlay, draw_density};
