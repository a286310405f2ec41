//! Deals tasks to the threads of a team.
//!
//! ```text
//! tasks   │ 0 1 2 3 → │ 4 5 6 7 → │ 8 9 → ← 11 │
//! thread        0           1          2     0, when it has done its own
//! ```
//!
//! Each thread starts on a run of its own. So it gets the same data in stage after stage, and finds
//! it in its cache. One that runs out steals from the far end of another's run.

use super::{MAX_THREADS, team};
use crate::Result;
use std::{ops::Range, sync::Mutex};

/// An item for whichever thread takes it.
struct Slot<T>(Mutex<Option<T>>);

impl<T> Slot<T> {
    fn new(item: Option<T>) -> Self {
        Self(Mutex::new(item))
    }

    fn take(&self) -> Option<T> {
        self.0.lock().ok()?.take()
    }
}

/// The tasks that are left of one thread's run, on a cache line of their own.
#[repr(align(128))]
struct Run(Mutex<Range<usize>>);

/// Runs as many of the tasks as there is memory to list, and leaves the rest.
pub(super) fn run<W: Send, T: Send>(
    workers: &mut [W],
    tasks: &mut dyn Iterator<Item = T>,
    work: &(dyn Fn(&mut W, T) -> Result<()> + Sync),
) -> Result<()> {
    let mut list = Vec::new();
    while list.try_reserve(tasks.size_hint().0.max(1)).is_ok()
        && let Some(task) = tasks.next()
    {
        list.push(Slot::new(Some(task)));
    }
    let (threads, mut workers) = (workers.len(), workers.iter_mut());
    let workers: [_; MAX_THREADS as usize] = std::array::from_fn(|_| Slot::new(workers.next()));
    deal(list.len(), threads, &|thread, numbers| {
        let Some(worker) = workers[thread].take() else {
            return Ok(());
        };
        let mut own = numbers.filter_map(|number| list[number].take());
        own.try_for_each(|task| work(worker, task))
    })
}

/// What a thread does with the numbers of its tasks.
type Work<'a> = dyn Fn(usize, &mut dyn Iterator<Item = usize>) -> Result<()> + Sync + 'a;

fn deal(tasks: usize, threads: usize, work: &Work) -> Result<()> {
    let threads = threads.min(tasks).max(1);
    let start = |thread: usize| tasks * thread.min(threads) / threads;
    let runs: [_; MAX_THREADS as usize] =
        std::array::from_fn(|thread| Run(Mutex::new(start(thread)..start(thread + 1))));
    let failure = Slot::new(None);
    team::run(threads, &|thread| {
        let runs = &runs;
        let own = std::iter::from_fn(|| runs[thread].0.lock().ok()?.next());
        let stolen = (thread + 1..thread + threads).flat_map(|other| {
            std::iter::from_fn(move || runs[other % threads].0.lock().ok()?.next_back())
        });
        if let Err(error) = work(thread, &mut own.chain(stolen))
            && let Ok(mut failure) = failure.0.lock()
        {
            *failure = Some(error);
        }
    });
    failure.take().map_or(Ok(()), Err)
}
