//! What the mouse can point at, and what it can do there.

use hecatia_sim::units::{Body, Direction};

use crate::input::Action;
use crate::screens::play::inventory::{InventoryCell, InventoryTab};

/// A part of the top screen, which gives it its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// Wherever nothing else is.
    Background,
    /// A button that does what this action's key does.
    Action(Action),
    /// A row, card, room or digit, by its index.
    Item(usize),
    /// An arrow that changes an item's value by -1 or 1.
    Step(usize, i64),
    Slider(usize),
    ScrollBar,
    /// One of a body's slots for charms.
    Slot(Body, usize),
    Tab(InventoryTab),
    Cell(InventoryCell),
}

impl Target {
    pub const BACK: Self = Self::Action(Action::Back);
    pub const CONFIRM: Self = Self::Action(Action::Confirm);

    pub const fn body(body: Body) -> Self {
        Self::Action(Action::Body(body))
    }

    pub const fn go(direction: Direction) -> Self {
        Self::Action(Action::Go(direction))
    }

    /// Returns the index of the item that it is, or is a part of.
    pub fn item(self) -> Option<usize> {
        match self {
            Self::Item(index) | Self::Step(index, _) | Self::Slider(index) => Some(index),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// The pointer has come onto it. Each click is also preceded by this.
    Hover(Target),
    Click(Target),
    /// The button is still down on an item's arrow, and repeats as a key does.
    Hold(Target),
    /// A slider or a scroll bar is held this far along, from 0 to 1.
    Slide(Target, f32),
    /// The wheel has turned by whole lines, which are positive down a list.
    Scroll(Target, i64),
    /// A right click, or a click on [`Target::BACK`].
    Back,
}
