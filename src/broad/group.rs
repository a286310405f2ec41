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
