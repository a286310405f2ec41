//! The bindings that only the page needs.

mod play_painter;
