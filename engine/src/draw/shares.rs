//! Splits work on a large batch among the cores. A small one is a single share, which wakes no thread and allocates nothing.

use rayon::prelude::*;

/// Fewer sprites than this are not worth waking another thread for.
pub(crate) const PARALLEL_FROM: usize = 150_000;

/// Returns how many of `count` sprites go in each share.
pub(crate) fn share_length(count: usize) -> usize {
    if count < PARALLEL_FROM {
        count.max(1)
    } else {
        count.div_ceil(rayon::current_num_threads()).max(PARALLEL_FROM / 4)
    }
}

#[inline]
pub(crate) fn for_each_share<T: Send>(mut shares: impl Iterator<Item = T>, work: impl Fn(T) + Sync + Send) {
    let Some(first) = shares.next() else { return };
    match shares.next() {
        None => work(first),
        Some(second) => {
            [first, second].into_iter().chain(shares).collect::<Vec<_>>().into_par_iter().for_each(work)
        }
    }
}
