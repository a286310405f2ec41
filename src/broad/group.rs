/// Which boxes a box may pair with. Two boxes pair only if each one's mask has a bit of the
/// other's category.
///
/// ```
/// use nearmiss::Group;
///
/// let (bullets, enemies) = (Group::new(0b01, 0b10), Group::new(0b10, 0b11));
/// assert!(bullets.collides(enemies) && !bullets.collides(bullets));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Group {
    /// What the box is, one bit for each kind. The default is 1.
    pub category: u32,
    /// The kinds that it pairs with. The default is all of them.
    pub mask: u32,
}

impl Group {
    /// A group from its two sets of bits.
    pub const fn new(category: u32, mask: u32) -> Self {
        Self { category, mask }
    }

    /// Whether boxes of the two groups pair when they overlap.
    #[inline]
    pub const fn collides(self, other: Self) -> bool {
        (self.category & other.mask != 0) & (other.category & self.mask != 0)
    }
}

impl Default for Group {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

/// Finds a large crowd in which nobody pairs with anybody, such as all the bullets. Returns the
/// union of the crowd's bits; see [`is_within`].
pub(super) fn passive_crowd(groups: &[Group]) -> Option<Group> {
    let loners = || groups.iter().copied().filter(|&it| !it.collides(it));

    // A majority vote picks the first member; all that fit in with it then join.
    let (mut crowd, mut lead) = (loners().next()?, 0);
    for group in loners() {
        if lead == 0 {
            crowd = group;
        }
        lead += if group == crowd { 1 } else { -1 };
    }
    let mut members = 0;
    for group in loners() {
        let joined = Group::new(crowd.category | group.category, crowd.mask | group.mask);
        if !joined.collides(joined) {
            crowd = joined;
            members += 1;
        }
    }
    // A second structure is not worth its cost for a few.
    (members * 4 >= groups.len()).then_some(crowd)
}

/// Whether `group` has no bit that `crowd` lacks.
pub(super) fn is_within(group: Group, crowd: Group) -> bool {
    (group.category & !crowd.category) | (group.mask & !crowd.mask) == 0
}
