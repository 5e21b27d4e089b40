//! Which keys are down, what they type, and whether the window has the focus and can be seen.

use winit::keyboard::ModifiersState;

use crate::input::{Button, EventKind, Key};

/// Systems differ in how they say that a window is minimised.
#[derive(Clone, Copy)]
pub enum HiddenBy {
    NoSize,
    Occluded,
    Unmapped,
}

#[derive(Default)]
pub struct Keyboard {
    held: Vec<Key>,
    pub modifiers: ModifiersState,
    is_focused: bool,
    hidden_by: [bool; 3],
}

impl Keyboard {
    pub fn key(&mut self, key: Key, is_down: bool, mut emit: impl FnMut(EventKind)) {
        if self.held.contains(&key) != is_down {
            self.held.retain(|&held| held != key);
            self.held.extend(is_down.then_some(key));
            emit(EventKind::of(Button::Key(key), is_down));
        }
    }

    /// A key that was already down when the focus came was never pressed, so it does not repeat.
    pub fn repeat(&self, key: Key, mut emit: impl FnMut(EventKind)) {
        if self.held.contains(&key) {
            emit(EventKind::Repeated(key));
        }
    }

    /// Returns whether a letter pressed now is a command. Ctrl with Alt stands for AltGr, and a Mac's Alt types.
    pub fn is_shortcut(&self) -> bool {
        let is_alt_alone = self.modifiers.alt_key() && !self.modifiers.control_key();
        let is_control_alone = self.modifiers.control_key() && !self.modifiers.alt_key();
        self.modifiers.super_key() || is_control_alone || is_alt_alone && !cfg!(target_os = "macos")
    }

    /// Records a change of focus. X11 also reports the loss of a focus that the window never had, which is ignored.
    pub fn focus(&mut self, is_focused: bool, mut emit: impl FnMut(EventKind)) {
        if !is_focused {
            self.release_all(&mut emit);
        }
        if std::mem::replace(&mut self.is_focused, is_focused) != is_focused {
            emit(if is_focused { EventKind::FocusGained } else { EventKind::FocusLost });
        }
    }

    pub fn set_hidden(&mut self, cause: HiddenBy, is_hidden: bool, mut emit: impl FnMut(EventKind)) {
        let was_hidden = self.hidden_by.contains(&true);
        self.hidden_by[cause as usize] = is_hidden;
        match (was_hidden, self.hidden_by.contains(&true)) {
            (false, true) => {
                self.release_all(&mut emit);
                emit(EventKind::Hidden);
            }
            (true, false) => emit(EventKind::Shown),
            _ => {}
        }
    }

    fn release_all(&mut self, emit: &mut impl FnMut(EventKind)) {
        for key in self.held.drain(..) {
            emit(EventKind::Released(Button::Key(key)));
        }
    }
}

pub fn type_text(text: &str, mut emit: impl FnMut(EventKind)) {
    for letter in text.chars().filter(|letter| !letter.is_control()) {
        emit(EventKind::Typed(letter));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use EventKind::*;

    const Z: Button = Button::Key(Key::KeyZ);

    #[test]
    fn losing_focus_releases_every_key_but_is_news_only_if_there_was_focus() {
        let mut keyboard = Keyboard::default();
        let mut seen = Vec::new();
        keyboard.focus(false, |kind| seen.push(kind));
        keyboard.focus(true, |kind| seen.push(kind));
        keyboard.key(Key::KeyZ, true, |kind| seen.push(kind));
        keyboard.focus(false, |kind| seen.push(kind));
        keyboard.key(Key::KeyZ, false, |kind| seen.push(kind));
        assert_eq!(seen, [FocusGained, Pressed(Z), Released(Z), FocusLost]);
    }

    #[test]
    fn control_characters_and_shortcuts_type_nothing_but_alt_gr_does() {
        let mut seen = Vec::new();
        type_text("é\r\u{8}\t月", |kind| seen.push(kind));
        assert_eq!(seen, [Typed('é'), Typed('月')]);
        let is_shortcut = |modifiers| Keyboard { modifiers, ..Keyboard::default() }.is_shortcut();
        assert!(is_shortcut(ModifiersState::CONTROL) && is_shortcut(ModifiersState::SUPER));
        assert!(
            !is_shortcut(ModifiersState::SHIFT)
                && !is_shortcut(ModifiersState::CONTROL | ModifiersState::ALT)
        );
    }

    #[test]
    fn a_window_is_hidden_once_until_every_reason_has_gone() {
        let mut keyboard = Keyboard::default();
        let mut seen = Vec::new();
        keyboard.key(Key::KeyZ, true, |kind| seen.push(kind));
        for (cause, is_hidden) in
            [(HiddenBy::NoSize, true), (HiddenBy::Occluded, true), (HiddenBy::NoSize, false)]
        {
            keyboard.set_hidden(cause, is_hidden, |kind| seen.push(kind));
        }
        assert_eq!(seen, [Pressed(Z), Released(Z), Hidden]);
        keyboard.set_hidden(HiddenBy::Occluded, false, |kind| seen.push(kind));
        assert_eq!(seen[3..], [Shown]);
    }
}
