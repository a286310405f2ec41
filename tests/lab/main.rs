//! The race, the sweep, the scaling run and the viewer.
#![cfg(feature = "lab")]

mod measure;
mod viewer;
