//! A quantity sampled through a song, which can be read at any time.

use crate::Seconds;

#[derive(Debug, Clone)]
pub struct Envelope {
    /// Value `i` is at `i / rate` seconds.
    pub values: Vec<f32>,
    pub rate: f64,
}

impl Envelope {
    /// Returns the value at `time`, which is 0 outside the song.
    pub fn at(&self, time: Seconds) -> f64 {
        let place = time.0 * self.rate;
        match self.values.get(place as usize..) {
            Some(&[before, after, ..]) if place >= 0.0 => {
                f64::from(before) + f64::from(after - before) * place.fract()
            }
            _ => 0.0,
        }
    }

    /// Returns the mean of the values at `times`, each made later by `shift`.
    pub fn mean_at(&self, times: &[Seconds], shift: f64) -> f64 {
        times.iter().map(|time| self.at(Seconds(time.0 + shift))).sum::<f64>() / times.len().max(1) as f64
    }

    /// Returns how far each value stands above the mean of those within `reach` of it, scaled to a deviation of 1.
    pub fn contrast(&self, reach: Seconds) -> Self {
        let reach = (reach.0 * self.rate) as usize;
        let mut sums = vec![0.0];
        for &value in &self.values {
            sums.push(sums[sums.len() - 1] + f64::from(value));
        }
        let above_mean = |(at, &value): (usize, &f32)| {
            let from = at.saturating_sub(reach);
            let to = (at + reach + 1).min(self.values.len());
            f64::from(value) - (sums[to] - sums[from]) / (to - from) as f64
        };
        let values: Vec<f64> = self.values.iter().enumerate().map(above_mean).collect();
        let deviation = (values.iter().map(|value| value * value).sum::<f64>() / values.len() as f64).sqrt();
        Self {
            values: values.iter().map(|value| (value / deviation.max(1e-9)) as f32).collect(),
            rate: self.rate,
        }
    }
}

/// Returns the option with the highest `score`, and that score.
pub fn best<T: Copy>(options: impl IntoIterator<Item = T>, score: impl Fn(T) -> f64) -> Option<(T, f64)> {
    options.into_iter().map(|option| (option, score(option))).max_by(|a, b| a.1.total_cmp(&b.1))
}
