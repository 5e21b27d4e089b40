//! Which keys are down, and whether the window has the focus and can be seen.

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
