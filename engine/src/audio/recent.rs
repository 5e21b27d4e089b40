//! A sliding window of measurements.

/// The last `N` numbers pushed, oldest first, in memory that is reserved once.
pub(super) struct Recent<const N: usize>(Vec<f64>);

impl<const N: usize> Recent<N> {
    pub fn new() -> Self {
        Self(Vec::with_capacity(N))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn push(&mut self, value: f64) {
        self.keep_last(N - 1);
        self.0.push(value);
    }

    /// Replaces them all with `N` of `value`.
    pub fn fill(&mut self, value: f64) {
        self.0.clear();
        self.0.resize(N, value);
    }

    pub fn keep_last(&mut self, count: usize) {
        self.0.drain(..self.len().saturating_sub(count));
    }

    /// Returns the newest `count` numbers, if there are so many.
    pub fn last(&self, count: usize) -> Option<&[f64]> {
        Some(&self.0[self.len().checked_sub(count)?..])
    }

    pub fn least(&self) -> f64 {
        self.0.iter().copied().fold(f64::INFINITY, f64::min)
    }

    pub fn greatest(&self) -> f64 {
        self.0.iter().copied().fold(f64::NEG_INFINITY, f64::max)
    }

    /// Returns the median. There must be at least one number.
    pub fn median(&self) -> f64 {
        self.median_of_last(N)
    }

    pub fn median_of_last(&self, count: usize) -> f64 {
        let copy = &mut [0.0; N][..count.min(self.len())];
        copy.copy_from_slice(&self.0[self.len() - copy.len()..]);
        *copy.select_nth_unstable_by(copy.len() / 2, f64::total_cmp).1
    }
}
