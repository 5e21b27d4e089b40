use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Contact, Family, PadKind, UnknownName};

/// A button of a gamepad or a mat, by its place. Its text is its name here, or its contact's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// Up on the d-pad or a mat.
    Up,
    /// Down on the d-pad or a mat.
    Down,
    /// Left on the d-pad or a mat.
    Left,
    /// Right on the d-pad or a mat.
    Right,
    /// A mat's front left corner.
    UpLeft,
    /// A mat's front right corner.
    UpRight,
    /// A mat's back left corner.
    DownLeft,
    /// A mat's back right corner.
    DownRight,
    /// The left stick, pushed up.
    LeftStickUp,
    /// The left stick, pushed down.
    LeftStickDown,
    /// The left stick, pushed left.
    LeftStickLeft,
    /// The left stick, pushed right.
    LeftStickRight,
    /// The right stick, pushed up.
    RightStickUp,
    /// The right stick, pushed down.
    RightStickDown,
    /// The right stick, pushed left.
    RightStickLeft,
    /// The right stick, pushed right.
    RightStickRight,
    /// The left stick, pressed in.
    LeftStickPress,
    /// The right stick, pressed in.
    RightStickPress,
    /// The bottom face button.
    South,
    /// The right face button.
    East,
    /// The top face button.
    North,
    /// The left face button.
    West,
    /// The upper button under the left forefinger.
    LeftShoulder,
    /// The upper button under the right forefinger.
    RightShoulder,
    /// The lower button under the left forefinger.
    LeftTrigger,
    /// The lower button under the right forefinger.
    RightTrigger,
    /// Select, Back or Share.
    Select,
    /// Start, Menu or Options.
    Start,
    /// A contact that the pad's layout gives no meaning. It can be bound all the same.
    Other(Contact),
}

use PadButton::*;

#[rustfmt::skip]
pub(super) const NAMED: [PadButton; 28] = [
    Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight,
    LeftStickUp, LeftStickDown, LeftStickLeft, LeftStickRight, LeftStickPress,
    RightStickUp, RightStickDown, RightStickLeft, RightStickRight, RightStickPress,
    South, East, North, West, LeftShoulder, RightShoulder, LeftTrigger, RightTrigger, Select, Start,
];

impl PadButton {
    /// Returns what is printed on it, in characters that the built-in font has. [`Other`] has nothing.
    pub fn glyph(self, kind: PadKind) -> Option<&'static str> {
        let by_family = |xbox, playstation, nintendo, generic| match kind {
            PadKind::Gamepad(Family::Xbox) => xbox,
            PadKind::Gamepad(Family::PlayStation) => playstation,
            PadKind::Gamepad(Family::Nintendo) => nintendo,
            _ => generic,
        };
        Some(match self {
            Up => "↑",
            Down => "↓",
            Left => "←",
            Right => "→",
            UpLeft => "↖",
            UpRight => "↗",
            DownLeft => "↙",
            DownRight => "↘",
            LeftStickUp => "L↑",
            LeftStickDown => "L↓",
            LeftStickLeft => "L←",
            LeftStickRight => "L→",
            RightStickUp => "R↑",
            RightStickDown => "R↓",
            RightStickLeft => "R←",
            RightStickRight => "R→",
            LeftStickPress => by_family("LS", "L3", "LS", "L3"),
            RightStickPress => by_family("RS", "R3", "RS", "R3"),
            South => by_family("A", "✕", "B", "A"),
            East => by_family("B", "○", "A", "B"),
            North => by_family("Y", "△", "X", "Y"),
            West => by_family("X", "□", "Y", "X"),
            LeftShoulder => by_family("LB", "L1", "L", "L1"),
            RightShoulder => by_family("RB", "R1", "R", "R1"),
            LeftTrigger => by_family("LT", "L2", "ZL", "L2"),
            RightTrigger => by_family("RT", "R2", "ZR", "R2"),
            Select => by_family("Back", "Share", "-", "Select"),
            Start => by_family("Start", "Options", "+", "Start"),
            Other(_) => return None,
        })
    }
}

impl Display for PadButton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Other(contact) => contact.fmt(f),
            named => write!(f, "{named:?}"),
        }
    }
}

impl FromStr for PadButton {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let named = NAMED.into_iter().find(|button| button.to_string() == text);
        named.map_or_else(|| text.parse().map(Other), Ok)
    }
}
