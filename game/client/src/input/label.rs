//! The label of a button, for hints.

use std::fmt;

use hecatia_engine::input::PadButton;

/// What is printed on a button.
#[derive(Clone, Copy, Debug)]
pub enum ButtonLabel<'a> {
    Printed(&'a str),
    Unmarked(PadButton),
    /// Four directions, as in "WASD".
    Cluster([char; 4]),
}

impl ButtonLabel<'_> {
    pub const UNBOUND: Self = Self::Printed("-");

    pub fn as_char(self) -> Option<char> {
        if let Self::Printed(text) = self { text.parse().ok() } else { None }
    }
}

impl fmt::Display for ButtonLabel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Printed(text) => text.fmt(out),
            Self::Unmarked(button) => button.fmt(out),
            Self::Cluster(four) => four.iter().try_for_each(|one| one.fmt(out)),
        }
    }
}
