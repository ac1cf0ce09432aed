//! Parses files on the other cores while this one builds the document from those before them.

use std::sync::mpsc::{channel, sync_channel};
use std::thread;

/// Building takes about as long as parsing, so more threads would only wait.
const MOST_THREADS: usize = 3;
/// How many results of one thread may wait.
const LEAD: usize = 8;

/// Calls `take` with each job and what `work` made of it, in order.
pub(crate) fn work_ahead<Job: Sync, T: Send>(
    jobs: &[Job],
    work: &(dyn Fn(&Job) -> T + Sync),
    take: &mut dyn FnMut(&Job, &mut T),
) {
    let spare = || thread::available_parallelism().map_or(0, |cores| cores.get() - 1).min(MOST_THREADS);
    let count = if cfg!(target_arch = "wasm32") || jobs.len() < 2 { 0 } else { spare() };
    if count == 0 {
        return jobs.iter().for_each(|job| take(job, &mut work(job)));
    }
    thread::scope(|scope| {
        let start = |first: usize| {
            let ((send, results), (give_back, used)) = (sync_channel(LEAD), channel::<T>());
            scope.spawn(move || {
                for job in jobs.iter().skip(first).step_by(count) {
                    // Freeing is quickest on the thread that allocated.
                    used.try_iter().for_each(drop);
                    if send.send(work(job)).is_err() {
                        return;
                    }
                }
                used.iter().for_each(drop);
            });
            (results, give_back)
        };
        let threads = Vec::from_iter((0..count).map(start));
        for (job, (results, give_back)) in jobs.iter().zip(threads.iter().cycle()) {
            // A thread ends early only by a panic, which the scope passes on.
            let Ok(mut result) = results.recv() else { return };
            take(job, &mut result);
            let _ = give_back.send(result);
        }
    });
}
