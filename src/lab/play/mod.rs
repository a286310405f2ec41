//! The Play tab's side of the core: a running scene, its tools, its counters and its picture.

mod frame;
mod inspect;
mod meter;
mod probe;
mod scenery;
mod session;
mod settings;
mod tools;

pub use frame::Report;
pub use probe::{Probe, draw_probe};
pub use session::Session;
pub use settings::{Coloring, Settings};
pub use tools::{Gesture, Tool};
