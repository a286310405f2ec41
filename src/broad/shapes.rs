//! What a caller hands over: boxes, or circles, whose boxes are made only where they are needed.

use super::circles;
use crate::{Aabb, Circle, Result, parallel};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Shapes that a thread checks or converts at a time.
pub(super) const TASK: usize = 8192;

#[derive(Clone, Copy)]
pub(super) enum Shapes<'a> {
    Boxes(&'a [Aabb]),
    Circles(&'a [Circle]),
}

impl Shapes<'_> {
    #[inline(always)]
    pub fn len(self) -> usize {
        match self {
            Self::Boxes(boxes) => boxes.len(),
            Self::Circles(circles) => circles.len(),
        }
    }

    /// A box, or the bounds of a circle, rounded outwards.
    #[inline(always)]
    pub fn aabb(self, index: usize) -> Aabb {
        match self {
            Self::Boxes(boxes) => boxes[index],
            Self::Circles(circles) => circles[index].bounds(),
        }
    }

    /// Refuses the first bad one, by its index.
    pub fn validate(self, threads: u32) -> Result<()> {
        let has_fault = AtomicBool::new(false);
        parallel::for_each(threads, (0..self.len()).step_by(TASK), |start| {
            let task = start..self.len().min(start + TASK);
            let are_valid = match self {
                Self::Boxes(boxes) => Aabb::are_valid(&boxes[task]),
                Self::Circles(circles) => circles::are_valid(&circles[task]),
            };
            has_fault.fetch_or(!are_valid, Relaxed);
        });
        match self {
            _ if !has_fault.into_inner() => Ok(()),
            Self::Boxes(boxes) => Aabb::validate_all(boxes),
            Self::Circles(circles) => circles::validate_all(circles),
        }
    }
}
