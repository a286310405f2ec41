//! The options of a broad phase, each declared once with its label, range and explanation.

use super::{Algorithm, cheats::Cheats};
use crate::options::{choices, integer, number, option};
use crate::{Aabb, Error, OptionKind, OptionSpec, Options, Result, parallel::MAX_THREADS};

choices! {
    /// How a bucket grid covers the plane.
    GridExtent, "extent" {
        #[default]
        Infinite("infinite", "Infinite", "A hash table makes each cell when a box first needs it."),
        Bounded("bounded", "Bounded", "An array covers the world; boxes outside it share the rim's cells."),
        Wrapping("wrapping", "Wrapping", "A fixed table repeats across the plane, so distant boxes can share a cell."),
    }
}

choices! {
    /// What a bucket grid keeps from one update to the next.
    GridLifetime, "lifetime" {
        #[default]
        Reused("reused", "Reused", "Cleared and refilled on every update, in the same memory."),
        Transient("transient", "Transient", "Allocated anew on every update, and the old one dropped."),
        Persistent("persistent", "Persistent", "Touched only where a box is added, removed or changes cell."),
    }
}

choices! {
    /// Which cells a hash grid searches around a box.
    Neighborhood, "neighborhood" {
        #[default]
        Nine("nine", "9 cells", "Its own cell and the eight around it. Needs cells larger than the boxes."),
        Four("four", "Nearest 4", "The four cells nearest its centre. Needs cells twice as large as the boxes."),
    }
}

/// How a [`BroadPhase`](super::BroadPhase) works. Options change its cost and never its answers.
///
/// ```
/// use nearmiss::{Algorithm, BroadPhaseOptions};
///
/// let options = BroadPhaseOptions {
///     algorithm: Algorithm::BucketGrid,
///     cell_size: Some(32.0),
///     ..Default::default()
/// };
/// assert!(options.uses("cellSize") && !options.uses("maxDepth"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, rename_all = "camelCase")
)]
pub struct BroadPhaseOptions {
    /// The structure to use. Default: `Auto`.
    pub algorithm: Algorithm,
    /// The width of a grid's cells. Default: chosen from the boxes.
    pub cell_size: Option<f32>,
    /// The height of a bucket grid's cells over their width. Default: 1.
    pub cell_aspect: f32,
    /// How a bucket grid covers the plane.
    pub extent: GridExtent,
    /// The world of a bounded grid or a tree. Boxes outside it are still found. Default: the
    /// bounds of the boxes.
    pub bounds: Option<Aabb>,
    /// The cells along each side of a wrapping grid. Default: 32.
    pub table_size: u32,
    /// What a bucket grid keeps between updates.
    pub lifetime: GridLifetime,
    /// Which cells a hash grid searches.
    pub neighborhood: Neighborhood,
    /// The most boxes that a leaf of a quadtree or BSP holds before it splits. Default: 8.
    pub leaf_capacity: u32,
    /// Gives a quadtree of N boxes the leaf capacity max(4, √N / 4). Default: off.
    pub adaptive_capacity: bool,
    /// The most levels below the root of a quadtree or BSP. Default: 20.
    pub max_depth: u32,
    /// How far a BVH leaf reaches past each side of its box, as a share of the box's size.
    /// Default: 0.25.
    pub leaf_margin: f32,
    /// The count of boxes below which `Hybrid` uses brute force. Default: 100.
    pub threshold: u32,
    /// What `Hybrid` uses from the threshold up. Default: `Auto`.
    pub above: Algorithm,
    /// The most pairs, or hits of a batch, that a call returns rather than refuses. Default: 2²⁵.
    pub max_pairs: usize,
    /// The most threads to use. It needs the `threads` feature. Default: 1.
    pub threads: u32,
    /// Shortcuts that trade exactness for time. Unstable, and idle without the `lab` feature.
    // Its type is not otherwise exported, so callers write `..Default::default()` and the struct can grow.
    #[cfg_attr(not(feature = "lab"), doc(hidden))]
    #[cfg_attr(all(feature = "serde", not(feature = "lab")), serde(skip))]
    pub cheats: Cheats,
}

impl Default for BroadPhaseOptions {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            cell_size: None,
            cell_aspect: 1.0,
            extent: GridExtent::Infinite,
            bounds: None,
            table_size: 32,
            lifetime: GridLifetime::Reused,
            neighborhood: Neighborhood::Nine,
            leaf_capacity: 8,
            adaptive_capacity: false,
            max_depth: 20,
            leaf_margin: 0.25,
            threshold: 100,
            above: Algorithm::Auto,
            max_pairs: 1 << 25,
            threads: 1,
            cheats: Cheats::NONE,
        }
    }
}

impl BroadPhaseOptions {
    /// Whether the option of this name has an effect, given the others.
    pub fn uses(&self, name: &str) -> bool {
        let structure = match self.algorithm {
            Algorithm::Hybrid => self.above,
            algorithm => algorithm,
        };
        let listed = |algorithm: Algorithm| algorithm.info().options.contains(&name);
        let bucket_grid = structure == Algorithm::BucketGrid;
        match name {
            "algorithm" | "maxPairs" | "threads" | "rebuildEvery" | "refreshPerTick" => true,
            "allowDuplicates" | "bucketCap" => bucket_grid,
            "trustCellSize" => structure == Algorithm::HashGrid,
            "bounds" if bucket_grid => self.extent == GridExtent::Bounded,
            "tableSize" if bucket_grid => self.extent == GridExtent::Wrapping,
            "leafCapacity" if structure == Algorithm::Quadtree => !self.adaptive_capacity,
            _ => listed(self.algorithm) || listed(structure),
        }
    }

    /// Checks each option's range, and that they make sense together.
    pub(crate) fn check(&self) -> Result<()> {
        self.validate()?;
        if self.above == Algorithm::Hybrid {
            return Err(Error::invalid(
                "above is \"hybrid\"; it must name the structure that hybrid changes to",
            ));
        }
        let bounds = self.bounds.unwrap_or_default();
        bounds.validate().map_err(|error| error.about("bounds"))
    }

    /// The cheats in force: a constant outside the lab, so that they cost nothing there.
    #[inline]
    pub(super) fn cheats(&self) -> Cheats {
        if cfg!(feature = "lab") {
            self.cheats
        } else {
            Cheats::NONE
        }
    }
}

const fn choice(choices: &'static [crate::Choice]) -> OptionKind {
    OptionKind::Choice { choices }
}

/// `above` takes any algorithm but the last, which is `hybrid` itself.
const STRUCTURES: &[crate::Choice] = Algorithm::CHOICES.split_at(Algorithm::Hybrid as usize).0;

#[rustfmt::skip]
static SPECS: &[OptionSpec<BroadPhaseOptions>] = &[
    option!(algorithm, "algorithm", "Algorithm",
        "The structure that finds the pairs.", choice(Algorithm::CHOICES)),
    option!(cell_size, "cellSize", "Cell size",
        "The width of a cell. Left out, it is chosen from the boxes.", number(1e-30, 1e30), optional),
    option!(cell_aspect, "cellAspect", "Cell aspect",
        "A cell's height over its width.", number(1.0 / 64.0, 64.0)),
    option!(extent, "extent", "Extent",
        "How the grid covers the plane.", choice(GridExtent::CHOICES)),
    option!(bounds, "bounds", "Bounds",
        "The world to divide. Boxes outside it are still found.", OptionKind::Numbers { count: 4 }, optional),
    option!(table_size, "tableSize", "Table size",
        "The cells along each side of the wrapping table.", integer(1, 4096)),
    option!(lifetime, "lifetime", "Lifetime",
        "What the grid keeps from one tick to the next.", choice(GridLifetime::CHOICES)),
    option!(neighborhood, "neighborhood", "Neighbourhood",
        "The cells that are searched around each box.", choice(Neighborhood::CHOICES)),
    option!(leaf_capacity, "leafCapacity", "Leaf capacity",
        "The most boxes that a leaf holds before it splits.", integer(1, 65_536)),
    option!(adaptive_capacity, "adaptiveCapacity", "Adaptive capacity",
        "Lets the leaf capacity grow with the count N, as max(4, √N / 4).", OptionKind::Flag),
    option!(max_depth, "maxDepth", "Maximum depth",
        "The most levels below the root.", integer(0, 64)),
    option!(leaf_margin, "leafMargin", "Leaf margin",
        "How far a box can move, as a share of its size, before the tree must change.", number(0.0, 4.0)),
    option!(threshold, "threshold", "Threshold",
        "Below this many boxes, brute force is used.", integer(0, 100_000)),
    option!(above, "above", "Above the threshold",
        "The structure that is used from the threshold up.", choice(STRUCTURES)),
    option!(max_pairs, "maxPairs", "Pair limit",
        "With more pairs than this, a call is refused rather than cut short.", integer(1, 1 << 27)),
    option!(threads, "threads", "Threads",
        "The most threads to use. The results do not depend on it.", integer(1, MAX_THREADS)),
    #[cfg(feature = "lab")]
    option!(cheats.allow_duplicates, "allowDuplicates", "Allow duplicates",
        "Reports a pair in every cell that its boxes share.", OptionKind::Flag),
    #[cfg(feature = "lab")]
    option!(cheats.bucket_cap, "bucketCap", "Bucket cap",
        "A full cell turns boxes away, and their pairs are lost. 0 is no cap.", integer(0, 64)),
    #[cfg(feature = "lab")]
    option!(cheats.rebuild_every, "rebuildEvery", "Rebuild every N ticks",
        "Pairs that begin between rebuilds are missed. 1 is every tick.", integer(1, 60)),
    #[cfg(feature = "lab")]
    option!(cheats.refresh_per_tick, "refreshPerTick", "Refresh N bodies a tick",
        "The others stay where the structure last saw them. 0 is all.", integer(0, 200_000)),
    #[cfg(feature = "lab")]
    option!(cheats.trust_cell_size, "trustCellSize", "Trust the cell size",
        "Never searches further for boxes that are too large for the cells.", OptionKind::Flag),
];

impl Options for BroadPhaseOptions {
    fn specs() -> &'static [OptionSpec<Self>] {
        SPECS
    }
}
