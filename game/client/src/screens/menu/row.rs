//! One row of a menu: its label, help, value and actions.

use std::fmt::Display;

use crate::input::Action;
use crate::screens::{Context, Menu, Next, Page};
use crate::words::Words;

type Choose = Box<dyn FnOnce(&mut Context) -> Next>;
type Adjust = Box<dyn FnOnce(i64, &mut Context) -> Next>;
type Slide = Box<dyn FnOnce(f32, &mut Context) -> Next>;

pub struct Row {
    pub label: String,
    /// It is shown under the menu while the cursor is on the row.
    pub help: String,
    pub value: Option<RowValue>,
    /// A held arrow goes on changing the value.
    pub repeats: bool,
    /// This action chooses the row, wherever the cursor is.
    pub shortcut: Option<Action>,
    choose: Option<Choose>,
    adjust: Option<Adjust>,
    slide: Option<Slide>,
}

/// What is shown at the right of a row.
pub enum RowValue {
    /// Text that left and right do not change.
    Fixed(String),
    Choice(String),
    /// A choice whose text comes from outside the game, and is cut to fit.
    LongChoice(String),
    /// A choice with its position in a range, from 0 to 1.
    Slider(String, f32),
}

impl Row {
    /// Makes a row that does `action` when it is chosen.
    pub fn button(label: impl Display, action: impl FnOnce(&mut Context) -> Next + 'static) -> Self {
        Self::plain(label).on_choose(action)
    }

    /// Makes a row that opens `page`, and is labelled with its heading.
    pub fn submenu(page: impl Page, words: &Words) -> Self {
        Self::button(format!("{}…", page.heading(words)), |_| Next::open(Menu::new(page)))
    }

    /// Makes a row that closes the menu.
    pub fn close(label: impl Display) -> Self {
        Self::button(label, |_| Next::Close)
    }

    pub fn back(words: &Words) -> Self {
        Self::close(words.tr("Back"))
    }

    /// Makes a row whose value left and right change. `change` is given −1 or 1, and choosing the row counts as 1.
    pub fn choice(
        label: impl Display,
        value: impl Display,
        change: impl FnOnce(i64, &mut Context) + 'static,
    ) -> Self {
        Self::plain(label).with_value(RowValue::Choice(value.to_string())).on_adjust(|by, cx| {
            change(by, cx);
            Next::Stay
        })
    }

    /// Makes a row that is only a label so far.
    pub fn plain(label: impl Display) -> Self {
        Self {
            label: label.to_string(),
            help: String::new(),
            value: None,
            repeats: false,
            shortcut: None,
            choose: None,
            adjust: None,
            slide: None,
        }
    }

    pub fn with_help(self, help: impl Display) -> Self {
        Self { help: help.to_string(), ..self }
    }

    pub fn with_value(self, value: RowValue) -> Self {
        Self { value: Some(value), ..self }
    }

    pub fn with_shortcut(self, action: Action) -> Self {
        Self { shortcut: Some(action), ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub fn on_choose(self, action: impl FnOnce(&mut Context) -> Next + 'static) -> Self {
        Self { choose: Some(Box::new(action)), ..self }
    }

    pub fn on_adjust(self, action: impl FnOnce(i64, &mut Context) -> Next + 'static) -> Self {
        Self { adjust: Some(Box::new(action)), ..self }
    }

    /// `action` is given the position that the row's slider has been dragged to.
    pub fn on_slide(self, action: impl FnOnce(f32, &mut Context) -> Next + 'static) -> Self {
        Self { slide: Some(Box::new(action)), ..self }
    }

    pub(super) fn slide(self, position: f32, cx: &mut Context) -> Next {
        self.slide.map_or(Next::Stay, |slide| slide(position, cx))
    }

    pub(super) fn choose(mut self, cx: &mut Context) -> Next {
        match self.choose.take() {
            Some(choose) => choose(cx),
            None => self.adjust(1, cx),
        }
    }

    pub(super) fn adjust(self, by: i64, cx: &mut Context) -> Next {
        self.adjust.map_or(Next::Stay, |adjust| adjust(by, cx))
    }
}
