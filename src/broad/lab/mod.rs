//! What only the page asks of a broad phase: drawings, traces, and the price of cheating.

mod inspect;
mod lag;
mod overlay;
mod recorder;
mod verify;

pub use super::cheats::Cheats;
pub use inspect::Trace;
pub use overlay::OverlayCell;
pub(super) use recorder::Recorder;
pub use verify::Verdict;

/// What a broad phase remembers for the lab.
#[derive(Default)]
pub(super) struct LabState {
    /// Updates since the structures last saw every box; `None` if they must see the next one.
    lagging_for: Option<usize>,
    /// The exact broad phase that `verify` compares with.
    twin: Option<Box<super::BroadPhase>>,
}

impl LabState {
    pub fn restart_lag(&mut self) {
        self.lagging_for = None;
    }

    pub fn forget_twin(&mut self) {
        self.twin = None;
    }
}
