//! The life bar.

/// After a loss, life rises again only on this many good steps. Further losses add up to the most.
const RECOVERY_STEPS: i32 = 5;
const MOST_RECOVERY_STEPS: i32 = 10;
/// Any loss from a full bar is at least this.
const LOSS_FROM_FULL: i32 = -100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Life {
    /// From 0 to [`Self::FULL`].
    pub amount: i32,
    /// Whether it has ever been empty.
    pub has_run_out: bool,
    steps_to_recover: i32,
}

impl Default for Life {
    fn default() -> Self {
        Self { amount: Self::FULL / 2, has_run_out: false, steps_to_recover: 0 }
    }
}

impl Life {
    pub const FULL: i32 = 1000;
    pub(super) const HELD: i32 = 8;
    pub(super) const LET_GO: i32 = -80;
    pub(super) const MINE: i32 = -50;

    pub fn is_in_danger(self) -> bool {
        self.amount < Self::FULL / 5
    }

    pub(super) fn change(&mut self, by: i32) {
        let by = if by < 0 {
            self.steps_to_recover = MOST_RECOVERY_STEPS.min(self.steps_to_recover + RECOVERY_STEPS);
            if self.amount == Self::FULL { by.min(LOSS_FROM_FULL) } else { by }
        } else {
            self.steps_to_recover = 0.max(self.steps_to_recover - 1);
            if self.steps_to_recover > 0 { 0 } else { by }
        };
        self.amount = (self.amount + by).clamp(0, Self::FULL);
        self.has_run_out |= self.amount == 0;
    }
}
