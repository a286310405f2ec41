//! The World and its scenes, through the public API.

mod allocation;
mod determinism;
mod laws;
mod piles;
mod support;
