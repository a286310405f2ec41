//! The calling thread, and the threads of rayon's pool that help it.
//!
//! A tick is some twenty stages, many of them shorter than it takes to wake a thread. So a helper
//! spins for a moment after each job, in case another follows, and only then goes back to the pool.
//! The caller works too, and never waits for a helper that has yet to wake.

use std::sync::{
    Arc, RwLock,
    atomic::{
        AtomicU32, AtomicU64,
        Ordering::{Acquire, Relaxed, Release},
    },
};

/// Turns of a waiting loop that take about 0.3 ms. Wasm has no instruction to pause with.
const SPINS: u32 = if cfg!(target_family = "wasm") {
    1 << 19
} else {
    1 << 13
};

/// What each thread does, given its number.
type Job<'a> = dyn Fn(usize) + Sync + 'a;

#[derive(Default)]
struct Team {
    /// The job that is running, and how many threads it wants. A helper holds the lock while it works.
    job: RwLock<Option<(&'static Job<'static>, usize)>>,
    /// Counts the jobs, so that a waiting helper reads this and leaves the lock alone.
    started: AtomicU32,
    /// A bit for each helper that is awake or has been called.
    present: AtomicU64,
}

thread_local! {
    static TEAM: Arc<Team> = Arc::default();
}

/// Runs `job(0)` here, and `job(1)` to `job(threads − 1)` on those helpers that come before it ends.
/// Jobs must not nest.
pub(super) fn run(threads: usize, job: &Job) {
    if threads == 1 {
        return job(0);
    }
    TEAM.with(|team| {
        // SAFETY: only the lifetime changes. Helpers use the job only under the read lock, and
        // `running` takes it away under the write lock before this returns or unwinds.
        let shared = unsafe { std::mem::transmute::<&Job, &'static Job<'static>>(job) };
        let running = Running(team);
        team.set_job(Some((shared, threads)));
        team.started.fetch_add(1, Release);
        let present = team.present.fetch_or(u64::MAX >> (64 - threads), Relaxed);
        for number in (1..threads).filter(|number| present >> number & 1 == 0) {
            let team = Arc::clone(team);
            rayon::spawn(move || team.help(number));
        }
        job(0);
        drop(running);
    });
}

/// Ends the job when it is dropped.
struct Running<'a>(&'a Team);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.set_job(None);
    }
}

impl Team {
    /// Waits until no helper is at work.
    fn set_job(&self, job: Option<(&'static Job<'static>, usize)>) {
        let lock = spin(|| self.job.try_write().ok());
        let block = || self.job.write().unwrap_or_else(|it| it.into_inner());
        *lock.unwrap_or_else(block) = job;
    }

    fn help(&self, number: usize) {
        loop {
            let seen = self.started.load(Acquire);
            // If the lock is taken, that job is over, and the next will be counted.
            if let Ok(lock) = self.job.try_read()
                && let Some((job, threads)) = *lock
                && number < threads
            {
                job(number);
            }
            if spin(|| (self.started.load(Relaxed) != seen).then_some(())).is_none() {
                break;
            }
        }
        self.present.fetch_and(!(1 << number), Relaxed);
    }
}

/// Tries again and again, for a moment.
fn spin<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..SPINS).find_map(|_| {
        std::hint::spin_loop();
        attempt()
    })
}
