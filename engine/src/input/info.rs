//! What a pad is.

use super::PadButton;
use super::button::NAMED;
use super::mats::Mat;
use super::signal::Identity;

/// A pad, as the player would know it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PadInfo {
    /// What to call it on screen.
    pub name: String,
    /// A stable key for its settings: its USB id, such as `03eb:8041`, followed by its name where
    /// unrelated products share that id.
    pub model: String,
    /// What its layout makes of it.
    pub kind: PadKind,
    lacks: Vec<PadButton>,
}

/// What sort of thing a pad is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadKind {
    /// Held in the hands.
    Gamepad(Family),
    /// Stepped on.
    Mat,
    /// It has no layout yet, so all its buttons are [`PadButton::Other`].
    Unknown,
}

/// Whose letters and signs are printed on a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// A at the bottom.
    Xbox,
    /// A cross at the bottom.
    PlayStation,
    /// B at the bottom.
    Nintendo,
    /// Anything else.
    Generic,
}

impl PadInfo {
    /// A made-up pad, as in tests and replays.
    pub fn new(name: impl Into<String>, model: impl Into<String>, kind: PadKind) -> Self {
        Self { name: name.into(), model: model.into(), kind, lacks: Vec::new() }
    }

    /// Returns whether its layout has `button`: some mats have no corners. A made-up pad has them all.
    pub fn has(&self, button: PadButton) -> bool {
        !self.lacks.contains(&button)
    }

    pub(super) fn having(self, has: impl Fn(PadButton) -> bool) -> Self {
        Self { lacks: NAMED.into_iter().filter(|&button| !has(button)).collect(), ..self }
    }

    pub(super) fn of(identity: &Identity, mat: Option<&Mat>) -> Self {
        let Identity { vendor, product, .. } = *identity;
        let name = identity.name.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut model = format!("{vendor:04x}:{product:04x}");
        if is_shared_id(vendor, product) {
            model = format!("{model} {name}").trim_end().to_owned();
        }
        // A gamepad's mapping makes nonsense of a mat that has its id.
        let sounds_like_a_mat = mentions(&name, &["dance", "ddr", "cobalt flux"]);
        match mat {
            Some(mat) => Self::new(mat.title, model, PadKind::Mat).having(|button| mat.has(button)),
            None if identity.is_mapped && !sounds_like_a_mat => {
                use PadButton::{DownLeft, DownRight, UpLeft, UpRight};
                Self::new(&name, model, PadKind::Gamepad(Family::of(vendor, &name)))
                    .having(|button| !matches!(button, UpLeft | UpRight | DownLeft | DownRight))
            }
            None => Self::new(if name.is_empty() { &model } else { &name }, &model, PadKind::Unknown)
                .having(|_| false),
        }
    }
}

impl Family {
    fn of(vendor: u16, name: &str) -> Self {
        if vendor == 0x045e || mentions(name, &["xbox", "x-box", "xinput"]) {
            Self::Xbox
        } else if vendor == 0x054c || mentions(name, &["playstation", "dualshock", "ps3", "ps4", "ps5"]) {
            Self::PlayStation
        } else if vendor == 0x057e || mentions(name, &["nintendo"]) {
            Self::Nintendo
        } else {
            Self::Generic
        }
    }
}

/// Whether it is a chip in cheap pads and mats of every kind, or the PlayStation 3 pad that mats mimic.
pub(super) fn is_shared_id(vendor: u16, product: u16) -> bool {
    matches!((vendor, product), (0 | 0x0079 | 0x0810, _) | (0x054c, 0x0268))
}

/// Returns whether the name contains any of the words, which are in lower case.
pub(super) fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}
