use std::fmt::{self, Display};
use std::str::FromStr;

/// A raw button, or one end of a raw axis, whatever it means.
///
/// Its text, such as `button 288` or `axis 0-`, is stable for one model on one operating system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contact(pub(super) Place);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Place {
    Button(u32),
    Axis(u32, End),
}

/// Left and up are low.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum End {
    Low,
    High,
}

/// Text that names no [`Contact`] or [`PadButton`](super::PadButton).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a pad's button; they are named like `South`, `button 288` or `axis 0-`")]
pub struct UnknownName(String);

impl Contact {
    /// Returns whether it is an end of an axis, such as a stick's or a hat's, and not a button.
    pub fn is_axis(self) -> bool {
        matches!(self.0, Place::Axis(..))
    }
}

impl Display for Contact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Place::Button(code) => write!(f, "button {code}"),
            Place::Axis(code, End::Low) => write!(f, "axis {code}-"),
            Place::Axis(code, End::High) => write!(f, "axis {code}+"),
        }
    }
}

impl FromStr for Contact {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let axis = |rest: &str, sign, end| Some(Place::Axis(rest.strip_suffix(sign)?.parse().ok()?, end));
        let place = match text.split_once(' ') {
            Some(("button", code)) => code.parse().ok().map(Place::Button),
            Some(("axis", rest)) => axis(rest, '-', End::Low).or_else(|| axis(rest, '+', End::High)),
            _ => None,
        };
        place.map(Self).ok_or_else(|| UnknownName(text.to_owned()))
    }
}
