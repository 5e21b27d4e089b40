//! The inputs that steer the bodies.

use crate::units::{Body, Direction};

/// A held input that steers. Every scheme and device is translated to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Body(Body),
    /// A direction for the bodies whose keys are down.
    Direction(Direction),
    /// A direction for one body. A dancer's press counts `once`, however long she rests on it.
    Own {
        body: Body,
        direction: Direction,
        once: bool,
    },
    /// She steps without turning.
    Strafe(Body),
    /// She turns without stepping.
    Turn(Body),
    /// Her key, in a scheme where holding it steers nobody. It can only accent.
    Tap(Body),
}

impl Control {
    /// Whether this control can affect `body`.
    pub fn concerns(self, body: Body) -> bool {
        match self {
            Self::Body(_) | Self::Direction(_) => true,
            Self::Tap(_) => false,
            Self::Own { body: hers, .. } | Self::Strafe(hers) | Self::Turn(hers) => hers == body,
        }
    }

    pub fn is_once(self) -> bool {
        matches!(self, Self::Own { once: true, .. })
    }

    /// Returns the direction that this control sends `body`, given whether her key is down.
    pub fn direction_for(self, body: Body, is_key_down: bool) -> Option<Direction> {
        match self {
            Self::Direction(direction) => is_key_down.then_some(direction),
            Self::Own { body: hers, direction, .. } => (hers == body).then_some(direction),
            _ => None,
        }
    }
}
