//! What the system's readers report, in one form for all of them.

use std::time::{Duration, Instant, SystemTime};

use super::PadButton;
use super::rumble::Motor;

/// After the kernel's queue overflows, events are dated at the epoch.
const MAX_STAMP_AGE: Duration = Duration::from_secs(2);

/// Tells the system's devices apart. One device can be two pads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeviceId(pub usize);

pub struct Report {
    pub device: DeviceId,
    pub at: Instant,
    pub signal: Signal,
}

pub enum Signal {
    Plugged(Box<Identity>),
    Unplugged,
    Button(RawButton),
    Axis(RawAxis),
}

#[derive(Clone, Default)]
pub struct Identity {
    pub name: String,
    pub vendor: u16,
    pub product: u16,
    /// Whether the meanings that come with its buttons and axes can be believed.
    pub is_mapped: bool,
    /// It has the buttons that Linux's Xbox driver gives a mat.
    pub has_xbox_arrows: bool,
    /// Zero where the system does not say.
    pub button_count: usize,
    /// Where each axis was when it was plugged in, if the system says.
    pub axes: Vec<(u32, f32)>,
    pub motor: Option<Motor>,
}

#[derive(Clone, Copy, Debug)]
pub struct RawButton {
    pub code: u32,
    /// From 1, as the makers of mats count.
    pub number: Option<u32>,
    pub meaning: Option<PadButton>,
    pub is_down: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct RawAxis {
    pub code: u32,
    pub role: Role,
    /// From -1 at left, up or a trigger's rest, to 1.
    pub value: f32,
}

/// What an axis is on a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Stick(Hand, Along),
    DPad(Along),
    Trigger(PadButton),
    Unknown,
}

/// Which of a gamepad's two sticks or triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hand {
    /// The one under the left hand.
    Left,
    /// The one under the right hand.
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Along {
    X,
    Y,
}

/// One moment on both clocks, to move the system's stamps from one to the other.
#[derive(Clone, Copy)]
pub struct Now {
    pub instant: Instant,
    pub wall: SystemTime,
}

impl Now {
    pub fn read() -> Self {
        Self { instant: Instant::now(), wall: SystemTime::now() }
    }

    /// Converts a system stamp. One that is absurd, or from after this moment, counts as this moment.
    pub fn when(self, stamp: SystemTime) -> Instant {
        let age = self.wall.duration_since(stamp).ok().filter(|&age| age < MAX_STAMP_AGE);
        age.and_then(|age| self.instant.checked_sub(age)).unwrap_or(self.instant)
    }
}

impl Hand {
    pub(super) fn trigger(self) -> PadButton {
        match self {
            Self::Left => PadButton::LeftTrigger,
            Self::Right => PadButton::RightTrigger,
        }
    }
}
