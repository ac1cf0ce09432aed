//! Work on every core where there are threads, and else with pauses.

use crate::Painter;
use retile_model::pace;

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn threads() -> usize {
    // Each holds a strip and its own sprites, so their number bounds the memory.
    rayon::current_num_threads().min(8)
}

#[cfg(target_arch = "wasm32")]
pub(super) fn threads() -> usize {
    1
}

/// The results come in the parts' order. Each painter takes the next part as soon as it is free.
pub(super) async fn in_parallel<'a, Part: Sync, T: Send>(
    painters: &mut [Painter<'a>],
    parts: &[Part],
    work: impl Fn(&mut Painter<'a>, &Part) -> T + Sync,
) -> Vec<T> {
    #[cfg(not(target_arch = "wasm32"))]
    if painters.len() > 1 && parts.len() > 1 {
        use rayon::iter::{IntoParallelRefMutIterator, ParallelIterator};
        use std::sync::atomic::{AtomicUsize, Ordering};
        let next = AtomicUsize::new(0);
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < parts.len());
        let turns = |painter: &mut Painter<'a>| -> Vec<_> {
            std::iter::from_fn(take).map(|at| (at, work(painter, &parts[at]))).collect()
        };
        let mut done: Vec<_> = painters.par_iter_mut().flat_map_iter(turns).collect();
        done.sort_by_key(|(at, _)| *at);
        return done.into_iter().map(|(_, result)| result).collect();
    }
    let mut done = Vec::with_capacity(parts.len());
    for part in parts {
        done.push(work(&mut painters[0], part));
        // Only the caller knows how far the whole has come.
        pace::pause(0, 1).await;
    }
    done
}
