//! How early or late the player steps.

use std::collections::VecDeque;

use crate::units::Micros;

const REMEMBERED: usize = 128;
/// Fewer steps than this, or a smaller error, may be chance.
const FEWEST_STEPS: usize = 12;
const SMALLEST_BIAS: Micros = Micros::from_millis(25);

#[derive(Clone, Copy, Debug)]
pub struct StepTiming {
    /// The song time of the step.
    pub at: Micros,
    /// The error by the wall clock. Late is positive.
    pub error: Micros,
}

/// The timing of the latest steps, oldest first.
#[derive(Debug)]
pub struct TimingAccuracy(VecDeque<StepTiming>);

impl Default for TimingAccuracy {
    fn default() -> Self {
        Self(VecDeque::with_capacity(REMEMBERED))
    }
}

impl TimingAccuracy {
    pub fn record(&mut self, timing: StepTiming) {
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(timing);
    }

    pub fn newest_first(&self) -> impl Iterator<Item = StepTiming> {
        self.0.iter().rev().copied()
    }

    /// Returns the median error if four steps in five were off to that side, and forgets the steps.
    pub fn take_bias(&mut self) -> Option<Micros> {
        if self.0.len() < FEWEST_STEPS {
            return None;
        }
        self.0.make_contiguous().sort_unstable_by_key(|timing| timing.error);
        let median = self.0[self.0.len() / 2].error;
        let alike = self.0.iter().filter(|timing| timing.error.0.signum() == median.0.signum()).count();
        let is_steady = alike * 5 >= self.0.len() * 4 && median.0.abs() >= SMALLEST_BIAS.0;
        self.0.clear();
        is_steady.then_some(median)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_steady_error_over_enough_steps_is_a_bias() {
        for (errors, steps, bias) in [
            (&[40, 50, 60][..], 12, Some(50)),
            (&[-70, -60, -50, -60, -60, 30], 200, Some(-60)),
            (&[40, 50, 60], 11, None),
            (&[10, 15, 20], 30, None),
            (&[90, -80, 60], 30, None),
        ] {
            let mut accuracy = TimingAccuracy::default();
            for &error in errors.iter().cycle().take(steps) {
                accuracy.record(StepTiming { at: Micros(0), error: Micros::from_millis(error) });
            }
            assert_eq!(accuracy.take_bias(), bias.map(Micros::from_millis), "{errors:?}");
        }
    }
}
