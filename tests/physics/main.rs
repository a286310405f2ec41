//! The World and its scenes, through the public API.

mod allocation;
mod bodies;
mod boundaries;
mod colliders;
mod constraints;
mod contacts;
mod containment;
mod determinism;
mod edits;
mod elastic;
mod extremes;
mod hostile;
mod joint_energy;
mod laws;
mod piles;
mod queries;
mod rollback;
mod scene_options;
mod scenes;
mod shapes;
mod speed;
mod support;
mod surfaces;
