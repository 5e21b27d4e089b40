//! A run of beats that can be read between its beats and beyond its ends.

use crate::Seconds;

/// At least two rising times.
pub struct Grid(Vec<Seconds>);

impl Grid {
    pub fn new(beats: Vec<Seconds>) -> Option<Self> {
        (beats.len() >= 2 && beats.is_sorted_by(|earlier, later| earlier < later)).then_some(Self(beats))
    }

    pub fn time_of(&self, beat: f64) -> Seconds {
        let (index, start, length) = self.span(beat as usize);
        Seconds(start + (beat - index) * length)
    }

    pub fn beat_at(&self, time: Seconds) -> f64 {
        let (index, start, length) =
            self.span(self.0.partition_point(|&beat| beat <= time).saturating_sub(1));
        index + (time.0 - start) / length
    }

    /// Returns the nearest whole beat to `index` that has another after it, its time and its length.
    fn span(&self, index: usize) -> (f64, f64, f64) {
        let index = index.min(self.0.len() - 2);
        (index as f64, self.0[index].0, self.0[index + 1].0 - self.0[index].0)
    }
}
