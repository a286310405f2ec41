use crate::broad::{Group, MAX_BOXES, circles, queries::Extent, shapes::Shapes};
use crate::{Aabb, Circle, Error, Result, memory, parallel};

/// Boxes as the caller gave them. A box's place in the set is its "member" number.
#[derive(Default)]
pub(in crate::broad) struct BoxSet {
    /// The boxes that the structures index. With circles there need be none.
    pub boxes: Vec<Aabb>,
    /// None for boxes.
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
    /// Refuses input that is bad, or cannot join the `others` already held.
    pub fn check(
        shapes: Shapes,
        groups: Option<&[Group]>,
        others: usize,
        threads: u32,
    ) -> Result<()> {
        let count = shapes.len();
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
        shapes.validate(threads)
    }

    /// Replaces the contents, or leaves them whole if memory runs out.
    pub fn assign(&mut self, shapes: Shapes, groups: &[Group], threads: u32) -> Result<()> {
        let (boxes, circles): (&[_], &[_]) = match shapes {
            Shapes::Boxes(boxes) => (boxes, &[]),
            Shapes::Circles(circles) => (&[], circles),
        };
        memory::reserve(&mut self.boxes, boxes.len())?;
        memory::reserve(&mut self.circles, circles.len())?;
        memory::resize(&mut self.groups, groups.len(), Group::default())?;
        memory::resize(&mut self.boxes, boxes.len(), Aabb::default())?;
        memory::resize(&mut self.circles, circles.len(), Circle::default())?;
        parallel::copy(threads, &mut self.groups, groups);
        parallel::copy(threads, &mut self.boxes, boxes);
        parallel::copy(threads, &mut self.circles, circles);
        self.bounds = None;
        self.current.clear();
        Ok(())
    }

    #[inline(always)]
    pub fn shapes(&self) -> Shapes<'_> {
        match self.circles.is_empty() {
            true => Shapes::Boxes(&self.boxes),
            false => Shapes::Circles(&self.circles),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.shapes().len()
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
