//! The straight line that best fits some points: a steady tempo through uneven beats.

/// A line by least squares.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub at_zero: f64,
    pub slope: f64,
}

impl Line {
    /// There must be points at two or more different `x`.
    pub fn through(points: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let count = points.clone().count() as f64;
        let (mean_x, mean_y) =
            points.clone().fold((0.0, 0.0), |sum, (x, y)| (sum.0 + x / count, sum.1 + y / count));
        let spread: f64 = points.clone().map(|(x, _)| (x - mean_x).powi(2)).sum();
        let slope = points.map(|(x, y)| (x - mean_x) * (y - mean_y)).sum::<f64>() / spread;
        Self { at_zero: mean_y - slope * mean_x, slope }
    }

    pub fn at(self, x: f64) -> f64 {
        self.at_zero + self.slope * x
    }
}
