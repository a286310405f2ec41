//! The World and its scenes, through the public API.

mod allocation;
mod allocator;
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
mod out_of_memory;
mod piles;
mod queries;
mod rollback;
mod scene_options;
mod scenes;
mod shapes;
mod snapshots;
mod speed;
mod support;
mod surfaces;
