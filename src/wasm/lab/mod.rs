//! The bindings that only the page needs.

mod measure;
mod play;
mod play_painter;
mod workloads;
