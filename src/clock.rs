//! Time for the counters. It is injected because `Instant` panics in wasm.

/// A source of milliseconds since any fixed moment. It feeds the timings and never the results.
///
/// The default reads the system's monotonic clock, and stands still on wasm, which has none.
#[derive(Clone, Copy, Debug)]
pub struct Clock(fn() -> f64);

impl Clock {
    /// A clock that calls `now_ms`.
    pub const fn new(now_ms: fn() -> f64) -> Self {
        Self(now_ms)
    }

    /// The current time in milliseconds.
    pub fn now_ms(self) -> f64 {
        (self.0)()
    }
}

impl Default for Clock {
    #[cfg(not(target_arch = "wasm32"))]
    fn default() -> Self {
        use std::{sync::LazyLock, time::Instant};
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Self(|| START.elapsed().as_secs_f64() * 1e3)
    }

    #[cfg(target_arch = "wasm32")]
    fn default() -> Self {
        Self(|| 0.0)
    }
}
