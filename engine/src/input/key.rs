//! Keys' names in files, and their labels on screen.

use serde::Deserialize;
use serde::de::value::{Error as NameError, StrDeserializer};

use super::Key::{self, *};
use crate::draw::Font;

/// The keys that layouts differ on, as the US one labels them. Digits are printed on all.
#[rustfmt::skip]
pub(crate) const TYPING_KEYS: &[(Key, &str)] = &[
    (KeyA, "A"), (KeyB, "B"), (KeyC, "C"), (KeyD, "D"), (KeyE, "E"), (KeyF, "F"), (KeyG, "G"), (KeyH, "H"),
    (KeyI, "I"), (KeyJ, "J"), (KeyK, "K"), (KeyL, "L"), (KeyM, "M"), (KeyN, "N"), (KeyO, "O"), (KeyP, "P"),
    (KeyQ, "Q"), (KeyR, "R"), (KeyS, "S"), (KeyT, "T"), (KeyU, "U"), (KeyV, "V"), (KeyW, "W"), (KeyX, "X"),
    (KeyY, "Y"), (KeyZ, "Z"), (Backquote, "`"), (Minus, "-"), (Equal, "="), (BracketLeft, "["),
    (BracketRight, "]"), (Backslash, "\\"), (Semicolon, ";"), (Quote, "'"), (Comma, ","), (Period, "."),
    (Slash, "/"), (IntlBackslash, "<"), (IntlRo, "Ro"), (IntlYen, "Yen"),
];

#[rustfmt::skip]
const OTHER_KEYS: &[(Key, &str)] = &[
    (Digit0, "0"), (Digit1, "1"), (Digit2, "2"), (Digit3, "3"), (Digit4, "4"), (Digit5, "5"), (Digit6, "6"),
    (Digit7, "7"), (Digit8, "8"), (Digit9, "9"), (ArrowLeft, "←"), (ArrowRight, "→"), (ArrowUp, "↑"),
    (ArrowDown, "↓"), (Escape, "Esc"), (Enter, "Enter"), (Space, "Space"), (Tab, "Tab"),
    (Backspace, "Bksp"), (CapsLock, "Caps"), (ShiftLeft, "Shift"), (ShiftRight, "R Shift"),
    (ControlLeft, "Ctrl"), (ControlRight, "R Ctrl"), (AltLeft, "Alt"), (AltRight, "R Alt"),
    (SuperLeft, "Super"), (SuperRight, "R Super"), (ContextMenu, "Menu"), (Insert, "Ins"), (Delete, "Del"),
    (Home, "Home"), (End, "End"), (PageUp, "PgUp"), (PageDown, "PgDn"), (PrintScreen, "PrtSc"),
    (ScrollLock, "ScrLk"), (Pause, "Pause"), (NumLock, "NumLk"), (Numpad0, "Num 0"), (Numpad1, "Num 1"),
    (Numpad2, "Num 2"), (Numpad3, "Num 3"), (Numpad4, "Num 4"), (Numpad5, "Num 5"), (Numpad6, "Num 6"),
    (Numpad7, "Num 7"), (Numpad8, "Num 8"), (Numpad9, "Num 9"), (NumpadAdd, "Num +"),
    (NumpadSubtract, "Num -"), (NumpadMultiply, "Num *"), (NumpadDivide, "Num /"), (NumpadDecimal, "Num ."),
    (NumpadComma, "Num ,"), (NumpadEqual, "Num ="), (NumpadEnter, "Num Enter"), (F1, "F1"), (F2, "F2"),
    (F3, "F3"), (F4, "F4"), (F5, "F5"), (F6, "F6"), (F7, "F7"), (F8, "F8"), (F9, "F9"), (F10, "F10"),
    (F11, "F11"), (F12, "F12"), (F13, "F13"), (F14, "F14"), (F15, "F15"), (F16, "F16"), (F17, "F17"),
    (F18, "F18"), (F19, "F19"), (F20, "F20"), (F21, "F21"), (F22, "F22"), (F23, "F23"), (F24, "F24"),
    (Convert, "Henkan"), (NonConvert, "Muhenkan"), (KanaMode, "Kana"), (AudioVolumeUp, "Vol +"),
    (AudioVolumeDown, "Vol -"), (AudioVolumeMute, "Mute"), (MediaPlayPause, "Play"),
];

/// Returns the key with a name such as `KeyZ`, `ArrowLeft` or `Space`.
pub fn key_named(name: &str) -> Option<Key> {
    Key::deserialize(StrDeserializer::<NameError>::new(name)).ok()
}

/// Returns the name that [`key_named`] finds it by.
pub fn key_name(key: Key) -> String {
    format!("{key:?}")
}

/// Returns what a US keyboard prints on it, in characters that the built-in font has. A rare key is `Key`.
pub fn us_label(key: Key) -> &'static str {
    TYPING_KEYS.iter().chain(OTHER_KEYS).find(|row| row.0 == key).map_or("Key", |row| row.1)
}

/// The keys that the player's layout labels otherwise than the US one.
#[derive(Default)]
pub(crate) struct Labels(Vec<(Key, String)>);

impl Labels {
    pub fn get(&self, key: Key) -> &str {
        self.0.iter().find(|row| row.0 == key).map_or_else(|| us_label(key), |row| &row.1)
    }

    /// Notes what `key` types with no modifier, and says whether that changed its label.
    pub fn learn(&mut self, key: Key, typed: Option<char>) -> bool {
        let mut text = [0; 4];
        let label = match typed.map(capital).filter(|&printed| Font::has_glyph(printed)) {
            Some(printed) => printed.encode_utf8(&mut text),
            None => us_label(key),
        };
        let is_news = self.get(key) != label && TYPING_KEYS.iter().any(|row| row.0 == key);
        if is_news {
            self.0.retain(|row| row.0 != key);
            self.0.push((key, label.to_owned()));
        }
        is_news
    }
}

/// Keycaps print capitals, but `ß` and `µ` as they are.
fn capital(typed: char) -> char {
    if matches!(typed, 'ß' | 'µ') { typed } else { typed.to_uppercase().next().unwrap_or(typed) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_found_by_their_exact_names() {
        assert_eq!((key_named("KeyZ"), key_named("z")), (Some(KeyZ), None));
        for &(key, _) in TYPING_KEYS.iter().chain(OTHER_KEYS) {
            assert_eq!(key_named(&key_name(key)), Some(key));
        }
    }

    #[test]
    fn us_labels_are_all_different_and_all_in_the_font() {
        let labels: Vec<&str> = TYPING_KEYS.iter().chain(OTHER_KEYS).map(|row| row.1).collect();
        for (index, label) in labels.iter().enumerate() {
            assert!(!labels[..index].contains(label), "{label}");
            assert!(label.chars().all(|character| character == ' ' || Font::has_glyph(character)), "{label}");
        }
    }

    #[test]
    fn a_label_is_the_capital_of_what_the_key_types_if_the_font_has_it() {
        let mut labels = Labels::default();
        let typed = [(KeyZ, 'y'), (Semicolon, 'ö'), (Minus, 'ß'), (KeyX, 'ч'), (Digit2, 'é'), (KeyC, 'c')];
        assert_eq!(
            typed.map(|(key, it)| labels.learn(key, Some(it))),
            [true, true, true, false, false, false]
        );
        assert_eq!(typed.map(|(key, _)| labels.get(key)), ["Y", "Ö", "ß", "X", "2", "C"]);
        assert!(labels.learn(KeyZ, Some('я')) && labels.get(KeyZ) == "Z");
    }
}
