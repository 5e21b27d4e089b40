//! What the events add up to: what is held now, and what has happened since the last frame.

use std::cell::Cell;

use glam::Vec2;

use super::queue::MAX_UNREAD;
use super::{Button, Control, EventKind, Key};

/// What happened in the time that one frame covers.
#[derive(Default)]
pub struct Changes {
    pressed: Vec<Control>,
    released: Vec<Control>,
    pub motion: Vec2,
    pub wheel: Vec2,
    /// What was typed, less what Backspace took back.
    pub typed: String,
    /// How many presses of Backspace reached past `typed`.
    erased: usize,
}

impl Changes {
    pub fn was_pressed(&self, control: Control) -> bool {
        self.pressed.iter().any(|&actual| control.covers(actual))
    }

    pub fn was_released(&self, control: Control) -> bool {
        self.released.iter().any(|&actual| control.covers(actual))
    }

    pub fn type_into(&self, text: &mut String) -> bool {
        let has_changed = !self.typed.is_empty() || self.erased > 0 && !text.is_empty();
        for _ in 0..self.erased {
            text.pop();
        }
        text.push_str(&self.typed);
        has_changed
    }

    fn clear(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.motion = Vec2::ZERO;
        self.wheel = Vec2::ZERO;
        self.typed.clear();
        self.erased = 0;
    }
}

#[derive(Default)]
pub struct State {
    held: Vec<Control>,
    pub mouse: Option<Vec2>,
    this_frame: Changes,
    next_frame: Changes,
    /// Once the game has looked at this frame's changes, later ones are the next frame's. So none is missed.
    is_sealed: Cell<bool>,
}

impl State {
    pub fn apply(&mut self, kind: EventKind) {
        let changes = if self.is_sealed.get() { &mut self.next_frame } else { &mut self.this_frame };
        let mut set = |control: Control, is_down: bool| {
            self.held.retain(|&held| held != control);
            if is_down {
                self.held.push(control);
            }
            let edges = if is_down { &mut changes.pressed } else { &mut changes.released };
            if !edges.contains(&control) {
                edges.push(control);
            }
        };
        match kind {
            EventKind::Pressed(button) => set(button.into(), true),
            EventKind::Released(button) => set(button.into(), false),
            EventKind::MousePressed(button, _) => set(button.into(), true),
            EventKind::MouseReleased(button, _) => set(button.into(), false),
            EventKind::MouseMoved(to) => changes.motion += to - self.mouse.replace(to).unwrap_or(to),
            EventKind::MouseLeft => self.mouse = None,
            EventKind::Wheel(lines) => changes.wheel += lines,
            EventKind::Typed(letter) if changes.typed.len() < MAX_UNREAD => changes.typed.push(letter),
            _ => {}
        }
        let is_backspace = matches!(
            kind,
            EventKind::Pressed(Button::Key(Key::Backspace)) | EventKind::Repeated(Key::Backspace)
        );
        if is_backspace && changes.typed.pop().is_none() {
            changes.erased += 1;
        }
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.held.iter().any(|&actual| control.covers(actual))
    }

    pub fn changes(&self) -> &Changes {
        self.seal();
        &self.this_frame
    }

    pub fn seal(&self) {
        self.is_sealed.set(true);
    }

    pub fn begin_frame(&mut self) {
        std::mem::swap(&mut self.this_frame, &mut self.next_frame);
        self.next_frame.clear();
        self.is_sealed.set(false);
    }
}
