//! The bindings that only the page needs.

mod play;
mod play_painter;
