use super::shared::{BoxSet, Layer, Pairing, Progress, SearchScratch, Shelves};
use super::structure::pairs_among;
use super::{BroadPhaseOptions, BroadPhaseStats, Group, Pair, group, sort_pairs};
use crate::{Aabb, Clock, Result, memory, parallel};

/// Finds the boxes that overlap each other, or a query.
///
/// Give it all the boxes on every frame. It names them by their place in the slice. A refused call
/// leaves it as it was, and once its buffers have grown it allocates nothing.
///
/// ```
/// use nearmiss::{Aabb, BroadPhase};
///
/// let mut broad = BroadPhase::default();
/// broad.update(&[
///     Aabb::from_edges(0.0, 0.0, 2.0, 2.0),
///     Aabb::from_edges(5.0, 5.0, 6.0, 6.0),
///     Aabb::from_edges(1.0, 1.0, 3.0, 3.0),
/// ])?;
/// assert_eq!(broad.pairs()?, [[0, 2]]);
/// assert_eq!(broad.query(Aabb::from_edges(4.0, 4.0, 9.0, 9.0))?, [1]);
/// # Ok::<(), nearmiss::Error>(())
/// ```
#[derive(Default)]
pub struct BroadPhase {
    pub(super) options: BroadPhaseOptions,
    pub(super) clock: Clock,
    pub(super) contents: Contents,
    pub(super) pairing: Pairing,
    pub(super) search: SearchScratch,
    /// The answer to the last query.
    pub(super) hits: Vec<u32>,
    pub(super) build_ms: f64,
    #[cfg(feature = "lab")]
    pub(super) lab: super::lab::LabState,
}

/// The boxes and their structures.
#[derive(Default)]
pub(super) struct Contents {
    pub moving: BoxSet,
    pub fixed: BoxSet,
    /// The moving boxes, but for those set `aside`.
    pub main: Layer,
    /// A crowd that never pairs with itself; in a `BoxIndex`, the boxes edited lately.
    pub aside: Layer,
    pub statics: Layer,
    /// Set while the layers of a set do not match it.
    moving_is_stale: bool,
    fixed_is_stale: bool,
}

impl Contents {
    pub fn shelves(&self) -> Shelves<'_> {
        [
            self.main.shelves(&self.moving, 0),
            self.aside.shelves(&self.moving, 1),
            self.statics.shelves(&self.fixed, 2),
        ]
    }

    fn index_moving(&mut self, options: &BroadPhaseOptions) -> Result<()> {
        let BoxSet { boxes, groups, .. } = &self.moving;
        self.main.pairs_within = true;
        let Some(crowd) = group::passive_crowd(groups) else {
            self.aside.clear();
            return self.main.index_all(boxes, options);
        };
        for (layer, in_crowd) in [(&mut self.main, false), (&mut self.aside, true)] {
            let belongs = |&it: &u32| group::is_within(groups[it as usize], crowd) == in_crowd;
            layer.index_some(boxes, &mut (0..boxes.len() as u32).filter(belongs), options)?;
        }
        Ok(())
    }
}

impl BroadPhase {
    /// An empty broad phase. Refuses options that are out of range.
    pub fn new(options: BroadPhaseOptions) -> Result<Self> {
        options.check()?;
        Ok(Self {
            options,
            ..Self::default()
        })
    }

    /// The options in force.
    pub fn options(&self) -> &BroadPhaseOptions {
        &self.options
    }

    /// Changes the options and keeps the boxes.
    pub fn set_options(&mut self, options: BroadPhaseOptions) -> Result<()> {
        options.check()?;
        if options == self.options {
            return Ok(());
        }
        self.options = options;
        #[cfg(feature = "lab")]
        self.end_lag();
        let contents = &mut self.contents;
        [contents.main, contents.aside, contents.statics] = Default::default();
        (contents.moving_is_stale, contents.fixed_is_stale) = (true, true);
        self.pairing = Pairing::default();
        self.build()
    }

    /// Sets the source of the times in [`stats`](Self::stats).
    pub fn set_clock(&mut self, clock: Clock) {
        self.clock = clock;
    }

    /// Replaces the moving boxes. The count may differ from call to call.
    pub fn update(&mut self, boxes: &[Aabb]) -> Result<()> {
        self.set_moving(boxes, None)
    }

    /// Like [`update`](Self::update), with a group for each box. Groups filter pairs, not queries.
    pub fn update_grouped(&mut self, boxes: &[Aabb], groups: &[Group]) -> Result<()> {
        self.set_moving(boxes, Some(groups))
    }

    fn set_moving(&mut self, boxes: &[Aabb], groups: Option<&[Group]>) -> Result<()> {
        let started = self.clock.now_ms();
        BoxSet::check(
            boxes,
            groups,
            self.contents.fixed.boxes.len(),
            self.options.threads,
        )?;
        self.contents.moving_is_stale |= self.take_in(boxes, groups.unwrap_or_default())?;
        self.pairing.restart();
        self.build()?;
        self.build_ms = self.clock.now_ms() - started;
        Ok(())
    }

    /// Stores the moving boxes, and returns whether the structures have to see them.
    fn take_in(&mut self, boxes: &[Aabb], groups: &[Group]) -> Result<bool> {
        #[cfg(feature = "lab")]
        if let Some(changed) = self.lag_behind(boxes, groups)? {
            return Ok(changed);
        }
        (self.contents.moving).assign(boxes, groups, self.options.threads)?;
        Ok(true)
    }

    /// Replaces the static boxes. They are indexed once, and never paired with each other.
    ///
    /// They are numbered first: with `s` static boxes, moving box `i` has the index `s + i`.
    pub fn set_static(&mut self, boxes: &[Aabb], groups: Option<&[Group]>) -> Result<()> {
        let contents = &mut self.contents;
        BoxSet::check(boxes, groups, contents.moving.boxes.len(), 1)?;
        contents
            .fixed
            .assign(boxes, groups.unwrap_or_default(), 1)?;
        contents.moving.first_name = boxes.len() as u32;
        contents.fixed_is_stale = true;
        #[cfg(feature = "lab")]
        self.lab.forget_twin();
        self.pairing.restart();
        self.build()
    }

    /// Brings the structures up to date. After memory ran out, the next call tries again.
    pub(super) fn build(&mut self) -> Result<()> {
        let (contents, options) = (&mut self.contents, &self.options);
        if contents.fixed_is_stale {
            contents.statics.index_all(&contents.fixed.boxes, options)?;
            contents.fixed_is_stale = false;
        }
        if contents.moving_is_stale {
            parallel::enter(options.threads, || contents.index_moving(options))?;
            contents.moving_is_stale = false;
        }
        Ok(())
    }

    /// The count of boxes, static ones included.
    pub fn len(&self) -> usize {
        self.contents.moving.boxes.len() + self.contents.fixed.boxes.len()
    }

    /// Whether it holds no box.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every overlapping pair once, lower index first, in no set order.
    ///
    /// More than [`max_pairs`](BroadPhaseOptions::max_pairs) is an error, never a shorter list.
    pub fn pairs(&mut self) -> Result<&[Pair]> {
        self.advance_pairs(f64::INFINITY)?;
        Ok(self.pairing.joined()?)
    }

    /// Like [`pairs`](Self::pairs), in ascending order: the same list from every algorithm.
    pub fn sorted_pairs(&mut self) -> Result<&[Pair]> {
        self.advance_pairs(f64::INFINITY)?;
        let pairs = self.pairing.joined()?;
        sort_pairs(pairs);
        Ok(pairs)
    }

    /// Looks for pairs for about `budget_ms`. The next update abandons an unfinished search.
    pub(crate) fn advance_pairs(&mut self, budget_ms: f64) -> Result<Progress> {
        if self.pairing.is_done {
            return Ok(Progress::Done);
        }
        self.build()?;
        let (clock, started) = (self.clock, self.clock.now_ms());
        let should_pause = || clock.now_ms() - started >= budget_ms;
        let shelves = self.contents.shelves();
        let progress = (self.pairing).advance(&shelves, &self.options, &should_pause)?;
        self.pairing.elapsed_ms += clock.now_ms() - started;
        Ok(progress)
    }

    /// The pairs found so far, one list for each thread.
    pub(crate) fn found_chunks(&self) -> impl DoubleEndedIterator<Item = &[Pair]> + Clone {
        self.pairing.findings().iter().map(|found| found.pairs())
    }

    /// Says that the indices of the next update stand for other things than before.
    pub(crate) fn renumbered(&mut self) {
        // The structures notice by themselves; only a cheat trusts its old boxes.
        #[cfg(feature = "lab")]
        self.lab.restart_lag();
    }

    /// The counters. Those of pair finding are 0 between an update and the next call for pairs.
    pub fn stats(&self) -> BroadPhaseStats {
        let contents = &self.contents;
        let mut stats = BroadPhaseStats {
            boxes: self.len() as u64,
            possible: pairs_among(self.len()),
            build_ms: self.build_ms,
            pairs_ms: self.pairing.elapsed_ms,
            broad_ms: self.build_ms + self.pairing.elapsed_ms,
            ..BroadPhaseStats::default()
        };
        for found in self.pairing.findings() {
            stats.checked += found.checked;
            stats.visits += found.visits;
            stats.overlapping += found.pairs().len() as u64;
        }
        for shelf in contents.shelves().as_flattened().iter().flatten() {
            if shelf.oversized {
                stats.oversized += shelf.len as u64;
                continue;
            }
            let census = shelf.structure.census();
            stats.entries += census.entries;
            stats.cells += census.cells;
            stats.max_cell_load = stats.max_cell_load.max(census.max_cell_load);
            stats.oversized += census.oversized;
            stats.cell_size = stats.cell_size.or(census.cell_size);
        }
        stats.mean_cell_load = stats.entries as f64 / stats.cells.max(1) as f64;
        let layers = [&contents.main, &contents.aside, &contents.statics];
        let bytes = layers.map(Layer::bytes).iter().sum::<usize>()
            + contents.moving.bytes()
            + contents.fixed.bytes()
            + self.pairing.bytes()
            + self.search.bytes()
            + memory::bytes_of(&self.hits);
        stats.bytes = bytes as u64;
        stats
    }
}

impl std::fmt::Debug for BroadPhase {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("BroadPhase"))
            .field("options", &self.options)
            .field("len", &self.len())
            .finish_non_exhaustive()
    }
}
