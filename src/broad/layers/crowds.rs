//! Crowds: sets of boxes whose groups never pair with each other, such as all the bullets.
//!
//! A crowd gets a layer of its own, which is not searched against itself. It is named by the union
//! of its boxes' groups. Which crowds are found changes the cost and never the pairs.

use crate::broad::{Group, sample::sample_indices};
use crate::{Aabb, Result, memory};

/// One for each category bit. Every two layers are searched against each other, so there is a limit.
const MAX_CROWDS: usize = 32;
/// A layer costs about as much as discarding this many overlaps for each box of the whole set.
const LEAST_OVERLAPS: u32 = 4;

/// The crowds of one set of boxes.
#[derive(Clone, Copy, Default)]
pub(in crate::broad) struct Crowds {
    groups: [Group; MAX_CROWDS],
    len: usize,
}

impl Crowds {
    /// The crowd that holds a quarter of the boxes or more, if there is one.
    pub fn largest(groups: &[Group]) -> Self {
        let self_excluding = || groups.iter().copied().filter(|&it| !it.collides(it));
        // A majority vote picks the first group.
        let (mut crowds, mut lead) = (Self::default(), 0);
        for group in self_excluding() {
            if lead == 0 {
                (crowds.groups[0], crowds.len) = (group, 1);
            }
            lead += if group == crowds.groups[0] { 1 } else { -1 };
        }
        let members = self_excluding().filter_map(|it| crowds.admit(it)).count();
        if members * 4 < groups.len() {
            crowds.len = 0;
        }
        crowds
    }

    /// Adds the crowds whose boxes overlap each other often, among `count` that `item` gives.
    ///
    /// It compares every two of a sample of √count. That takes linear time, and each overlap in
    /// the sample stands for about `count` in the whole.
    pub fn add_dense(
        &mut self,
        count: usize,
        item: &dyn Fn(usize) -> (Aabb, Group),
        sample: &mut Vec<(Aabb, Group)>,
    ) -> Result<()> {
        sample.clear();
        for (aabb, group) in sample_indices(count, count.isqrt()).map(item) {
            if !group.collides(group) && self.admit(group).is_none() {
                memory::reserve(sample, count.isqrt())?;
                sample.push((aabb, group));
            }
        }
        let (mut found, mut overlaps) = (Self::default(), [0; MAX_CROWDS]);
        for (next, (aabb, group)) in sample.iter().enumerate() {
            for (_, other) in sample[..next].iter().filter(|it| it.0.overlaps(aabb)) {
                let Some(both) = joined(*group, *other) else {
                    continue;
                };
                if let Some(crowd) = found.admit(both).or_else(|| found.push(both)) {
                    overlaps[crowd] += 1;
                }
            }
        }
        for (&group, overlaps) in found.groups().iter().zip(overlaps) {
            if overlaps >= LEAST_OVERLAPS {
                self.push(group);
            }
        }
        Ok(())
    }

    /// The first crowd that can take a box of `group`, which it then includes.
    #[inline]
    pub fn admit(&mut self, group: Group) -> Option<usize> {
        self.groups[..self.len].iter_mut().position(|crowd| {
            let wider = joined(*crowd, group);
            *crowd = wider.unwrap_or(*crowd);
            wider.is_some()
        })
    }

    fn push(&mut self, group: Group) -> Option<usize> {
        *self.groups.get_mut(self.len)? = group;
        self.len += 1;
        Some(self.len - 1)
    }

    #[inline]
    pub fn groups(&self) -> &[Group] {
        &self.groups[..self.len]
    }
}

/// The union of two groups, if it does not pair with itself.
#[inline]
fn joined(a: Group, b: Group) -> Option<Group> {
    Some(Group::new(a.category | b.category, a.mask | b.mask)).filter(|&it| !it.collides(it))
}
