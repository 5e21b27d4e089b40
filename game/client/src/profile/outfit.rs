//! What the three wear. An outfit changes only the picture.

use super::Profile;
use crate::words::{HasTitle, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Outfit {
    #[default]
    Usual,
    Festival,
    Pyjamas,
    Mourning,
    Seaside,
}

impl Outfit {
    pub const ALL: [Self; 5] = [Self::Usual, Self::Festival, Self::Pyjamas, Self::Mourning, Self::Seaside];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Returns the name of the unlock that opens it.
    pub fn unlock(self) -> Option<&'static str> {
        match self {
            Self::Usual => None,
            Self::Festival => Some("outfit-festival"),
            Self::Pyjamas => Some("outfit-pyjamas"),
            Self::Mourning => Some("outfit-mourning"),
            Self::Seaside => Some("outfit-seaside"),
        }
    }

    pub fn about(self, words: &Words) -> &str {
        match self {
            Self::Usual => words.tr("The shirt is a greeting. It is not her fault how people take it."),
            Self::Festival => {
                words.tr("Yukata and fox masks, so that nobody will know them. The planets stay on.")
            }
            Self::Pyjamas => words.tr("It is always night on one of them, so it is always nearly bedtime."),
            Self::Mourning => words.tr("For the fairies, who will be quite well again by tea."),
            Self::Seaside => words.tr("The Sanzu has a beach. Do not go in past your knees."),
        }
    }
}

impl HasTitle for Outfit {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Usual => words.tr("Everyday"),
            Self::Festival => words.tr("Festival"),
            Self::Pyjamas => words.tr("Pyjamas"),
            Self::Mourning => words.tr("Mourning"),
            Self::Seaside => words.tr("Seaside"),
        }
    }
}

impl Profile {
    pub fn has_outfit(&self, outfit: Outfit) -> bool {
        outfit.unlock().is_none_or(|name| self.has_unlock(name))
    }

    /// Returns the outfit that was chosen, as long as it is open.
    pub fn outfit(&self) -> Outfit {
        let chosen = Outfit::ALL.into_iter().find(|outfit| outfit.name() == self.career.outfit);
        chosen.filter(|&outfit| self.has_outfit(outfit)).unwrap_or_default()
    }
}
