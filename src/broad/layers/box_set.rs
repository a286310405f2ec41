use crate::broad::{Group, MAX_BOXES, circles, queries::Extent};
use crate::{Aabb, Circle, Error, Result, memory, parallel};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Boxes that a thread checks or copies at a time.
const TASK: usize = 8192;

/// Boxes as the caller gave them. A box's place in the set is its "member" number.
#[derive(Default)]
pub(in crate::broad) struct BoxSet {
    /// The boxes that the structures index.
    pub boxes: Vec<Aabb>,
    /// None for boxes. Else one for each box, which is its bounds, rounded outwards.
    pub circles: Vec<Circle>,
    /// One for each box, or none if all have the default.
    pub groups: Vec<Group>,
    /// The caller's id of each box, or none if that is `first_id` plus its member number.
    pub ids: Vec<u32>,
    pub first_id: u32,
    /// Roughly where they are, once a query has needed it.
    pub bounds: Option<Extent>,
    /// The true boxes, while a cheat lets `boxes` lag behind.
    pub current: Vec<Aabb>,
}

impl BoxSet {
    /// Refuses a count that cannot join the `others` already held, or that `groups` does not match.
    pub fn check_count(count: usize, groups: Option<&[Group]>, others: usize) -> Result<()> {
        let total = count + others;
        if total > MAX_BOXES {
            return Err(Error::limit(format!(
                "{total} boxes pass the limit of {MAX_BOXES}; split them between broad phases"
            )));
        }
        if let Some(given) = groups.map(<[_]>::len).filter(|&given| given != count) {
            return Err(Error::invalid(format!(
                "there are {given} groups for {count} boxes; give one for each box"
            )));
        }
        Ok(())
    }

    /// Refuses input that cannot join the `others` already held.
    pub fn check(
        boxes: &[Aabb],
        groups: Option<&[Group]>,
        others: usize,
        threads: u32,
    ) -> Result<()> {
        Self::check_count(boxes.len(), groups, others)?;
        let has_fault = AtomicBool::new(false);
        let tasks = boxes.chunks(TASK);
        parallel::for_each(threads, tasks, |boxes| {
            has_fault.fetch_or(!Aabb::are_valid(boxes), Relaxed);
        });
        match has_fault.into_inner() {
            true => Aabb::validate_all(boxes),
            false => Ok(()),
        }
    }

    /// Replaces the contents, or leaves them whole if memory runs out.
    pub fn assign(&mut self, boxes: &[Aabb], groups: &[Group], threads: u32) -> Result<()> {
        memory::reserve(&mut self.boxes, boxes.len())?;
        memory::reserve(&mut self.groups, groups.len())?;
        copy(&mut self.boxes, boxes, threads);
        copy(&mut self.groups, groups, threads);
        self.bounds = None;
        self.current.clear();
        self.circles.clear();
        Ok(())
    }

    /// Like `assign`, for circles. Their `bounds` change places with the old boxes.
    pub fn assign_circles(
        &mut self,
        circles: &[Circle],
        bounds: &mut Vec<Aabb>,
        groups: &[Group],
        threads: u32,
    ) -> Result<()> {
        memory::reserve(&mut self.circles, circles.len())?;
        memory::reserve(&mut self.groups, groups.len())?;
        // The next update writes its bounds there, and so allocates nothing.
        memory::reserve(&mut self.boxes, circles.len())?;
        std::mem::swap(&mut self.boxes, bounds);
        copy(&mut self.circles, circles, threads);
        copy(&mut self.groups, groups, threads);
        self.bounds = None;
        self.current.clear();
        Ok(())
    }

    /// Whether a member overlaps one of `other`, given that their boxes do.
    #[inline]
    pub fn confirms(&self, member: u32, other: &Self, other_member: u32) -> bool {
        let (own, theirs) = (member as usize, other_member as usize);
        match (self.circles.get(own), other.circles.get(theirs)) {
            (None, None) => true,
            (Some(a), Some(b)) => circles::overlap(a, b),
            (Some(circle), None) => circles::overlaps_box(circle, &other.boxes[theirs]),
            (None, Some(circle)) => circles::overlaps_box(circle, &self.boxes[own]),
        }
    }

    #[inline]
    pub fn id(&self, member: u32) -> u32 {
        let id = self.ids.get(member as usize).copied();
        id.unwrap_or(self.first_id + member)
    }

    #[inline]
    pub fn group(&self, member: u32) -> Group {
        let group = self.groups.get(member as usize).copied();
        group.unwrap_or_default()
    }

    #[inline]
    pub fn lags(&self) -> bool {
        cfg!(feature = "lab") && !self.current.is_empty()
    }

    #[inline]
    pub fn true_boxes(&self) -> &[Aabb] {
        if self.lags() {
            &self.current
        } else {
            &self.boxes
        }
    }

    pub fn bytes(&self) -> usize {
        memory::bytes_of(&self.boxes)
            + memory::bytes_of(&self.circles)
            + memory::bytes_of(&self.groups)
            + memory::bytes_of(&self.ids)
    }
}

/// Replaces the contents of a buffer that has room.
fn copy<T: Pod + Default>(own: &mut Vec<T>, given: &[T], threads: u32) {
    own.resize(given.len(), T::default());
    copy_words(cast_slice_mut(own), cast_slice(given), threads);
}

#[inline(never)]
fn copy_words(own: &mut [u32], given: &[u32], threads: u32) {
    let tasks = own.chunks_mut(4 * TASK).zip(given.chunks(4 * TASK));
    parallel::for_each(threads, tasks, |(own, given)| own.copy_from_slice(given));
}
