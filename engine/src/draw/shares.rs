//! Splits work on a large batch among the cores. A small one is a single share, which wakes no thread and allocates nothing.

use rayon::prelude::*;

use super::instance::Instances;

/// Fewer sprites than this are not worth waking another thread for.
pub(crate) const PARALLEL_FROM: usize = 150_000;

impl Instances {
    /// Returns how many go in each share.
    ///
    /// What one core has filled stays on it. On a processor with several caches, taking the memory back
    /// from the other cores made the next fill five times slower.
    pub fn share_length(&self) -> usize {
        if self.is_shared && self.len() >= PARALLEL_FROM {
            self.len().div_ceil(rayon::current_num_threads()).max(PARALLEL_FROM / 4)
        } else {
            self.len().max(1)
        }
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
