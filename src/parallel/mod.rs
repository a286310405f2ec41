//! Runs tasks on several threads. Without the `threads` feature everything runs in order.
//!
//! Callers split their work by data, never by thread count, so results do not depend on it.

#[cfg(feature = "threads")]
mod team;
#[cfg(feature = "threads")]
mod work_stealing;

use crate::Result;
use bytemuck::{Pod, cast_slice, cast_slice_mut};

/// The most threads that the `threads` options accept.
pub(crate) const MAX_THREADS: u32 = 64;

/// How many of the `threads` that were asked for can really run.
pub(crate) fn available(threads: u32) -> usize {
    #[cfg(feature = "threads")]
    if threads > 1 {
        return (threads as usize).min(rayon::current_num_threads());
    }
    threads.min(1) as usize
}

/// Runs `work` on every task, on at most `threads` threads.
pub(crate) fn for_each<T: Send>(
    threads: u32,
    tasks: impl Iterator<Item = T>,
    work: impl Fn(T) + Sync,
) {
    let workers = &mut [(); MAX_THREADS as usize][..available(threads)];
    // The work cannot fail, so neither can the run.
    let _ = try_for_each(workers, tasks, |(), task| {
        work(task);
        Ok(())
    });
}

/// `copy_from_slice`, on at most `threads` threads.
pub(crate) fn copy<T: Pod>(threads: u32, to: &mut [T], from: &[T]) {
    copy_bytes(threads, cast_slice_mut(to), cast_slice(from));
}

#[inline(never)]
fn copy_bytes(threads: u32, to: &mut [u8], from: &[u8]) {
    const TASK: usize = 128 << 10;
    let tasks = to.chunks_mut(TASK).zip(from.chunks(TASK));
    for_each(threads, tasks, |(to, from)| to.copy_from_slice(from));
}

/// Runs `work` on every task, with one thread for each of `workers`, which is its private scratch.
/// A worker stops at its first error.
pub(crate) fn try_for_each<W: Send, T: Send>(
    workers: &mut [W],
    mut tasks: impl Iterator<Item = T>,
    work: impl Fn(&mut W, T) -> Result<()> + Sync,
) -> Result<()> {
    #[cfg(feature = "threads")]
    if workers.len() > 1 && tasks.size_hint().1.is_none_or(|count| count > 1) {
        work_stealing::run(workers, &mut tasks, &work)?;
    }
    tasks.try_for_each(|task| work(&mut workers[0], task))
}

#[cfg(all(test, feature = "threads"))]
mod tests {
    use crate::Error;

    #[test]
    fn every_task_runs_once_at_any_count_of_tasks_and_threads() {
        for threads in [2, 3, 8, 64] {
            for count in [0, 1, 2, 7, 64, 65, 1000] {
                let (mut runs, mut workers) = (vec![0; count], vec![0; threads]);
                let done = super::try_for_each(&mut workers, runs.iter_mut(), |worker, runs| {
                    (*worker, *runs) = (*worker + 1, *runs + 1);
                    std::thread::yield_now();
                    Ok(())
                });
                assert!(done.is_ok() && runs.iter().all(|&runs| runs == 1));
                assert_eq!(workers.iter().sum::<usize>(), count);
            }
        }
    }

    #[test]
    fn the_error_of_any_task_reaches_the_caller() {
        for bad in 0..40 {
            let done = super::try_for_each(&mut [(); 4], 0..40, |(), task| match task == bad {
                true => Err(Error::invalid("no")),
                false => Ok(()),
            });
            assert!(done.is_err());
        }
    }
}
