//! Nearmiss answers "which of these things might touch?" for 2D games, simulations and maps.
#![allow(dead_code)]

mod broad;
mod clock;
mod error;
mod geometry;
mod handles;
#[cfg(feature = "lab")]
pub mod lab;
mod memory;
mod options;
mod parallel;
mod physics;
mod scenes;
#[cfg(feature = "lab")]
pub mod render;
#[cfg(feature = "wasm")]
mod wasm;

#[cfg(feature = "lab")]
pub use broad::lab::{Cheats, OverlayCell, Trace, Verdict};
pub use broad::{
    Algorithm, AlgorithmInfo, Batch, BoxIndex, BroadPhase, BroadPhaseOptions, BroadPhaseStats,
    GridExtent, GridLifetime, Group, MAX_BOXES, Neighborhood, Pair, Query, RayHit, algorithms,
};
pub use clock::Clock;
pub use error::{Error, ErrorKind, Result};
pub use geometry::{Aabb, Circle, Ray};
pub use glam::Vec2;
pub use options::{Choice, OptionKind, OptionSpec, OptionValue, Options};
pub use physics::{
    Anchor, Body, BodyHandle, BodyHit, BodyOptions, CONTACT_SLOP, ColliderContact, ColliderHandle,
    ColliderOptions, Constraint, ConstraintHandle, ConstraintOptions, Contact, ContactEvents, Force,
    ForceHandle, MAX_BODIES, MAX_COLLIDERS, MAX_CONSTRAINTS, MAX_FORCES, MAX_SHAPE_DEPTH,
    MAX_SHAPE_PARTS, Shape, World, WorldOptions, WorldStats,
};
#[cfg(feature = "lab")]
pub use scenes::workloads::Workload;
pub use scenes::{Observer, Scene, SceneInfo, SceneOptions, scenes};

/// Runs the Rust samples of the README and the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/api.md")]
struct Samples;
