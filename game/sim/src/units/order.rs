//! The orders that strokes give to a body.

use super::{Direction, EightWayDirection, Ticks};

/// What the player's keys have come to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SteeringOrder {
    Step(Step),
    Turn(Direction),
    /// She is being steered this way, or no longer.
    Lean(Option<EightWayDirection>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub style: StepDirection,
    pub at: Ticks,
    /// The tick that the player meant, which is earlier than `at` for a step that has had to wait.
    pub meant: Ticks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepDirection {
    pub heading: EightWayDirection,
    /// She keeps her aim. In a cleared room, where there is nothing to aim at, she dashes.
    pub is_strafing: bool,
}

impl StepDirection {
    /// Returns the direction that the step turns her to.
    pub fn facing(self) -> Option<Direction> {
        (!self.is_strafing).then_some(self.heading.direction)
    }
}

impl From<EightWayDirection> for StepDirection {
    fn from(heading: EightWayDirection) -> Self {
        Self { heading, is_strafing: false }
    }
}
