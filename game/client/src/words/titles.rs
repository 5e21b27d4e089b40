//! The names on screen of the simulation's types. The simulation itself has no text.

use hecatia_sim::content::Ailment;
use hecatia_sim::hallway::Dodge;
use hecatia_sim::party::Refusal;
use hecatia_sim::units::{Body, Direction, HungerLevel};
use hecatia_sim::world::Lock;

use super::{Words, phrase};

/// A type whose values have names that the player sees.
pub trait HasTitle {
    fn title(self, words: &Words) -> &str;
}

impl HasTitle for Body {
    fn title(self, words: &Words) -> &str {
        [words.tr("Hell"), words.tr("Earth"), words.tr("Moon")][self as usize]
    }
}

impl HasTitle for Direction {
    fn title(self, words: &Words) -> &str {
        [words.tr("Up"), words.tr("Down"), words.tr("Left"), words.tr("Right")][self as usize]
    }
}

impl HasTitle for Ailment {
    fn title(self, words: &Words) -> &str {
        [
            words.tr("Stun"),
            words.tr("Blight"),
            words.tr("Bleed"),
            words.tr("Disease"),
            words.tr("Debuff"),
            words.tr("Darkness"),
        ][self as usize]
    }
}

impl HasTitle for HungerLevel {
    fn title(self, words: &Words) -> &str {
        [words.tr("hungry"), words.tr("very hungry"), words.tr("starving")][self as usize]
    }
}

impl HasTitle for Dodge {
    fn title(self, words: &Words) -> &str {
        [words.tr("hop"), words.tr("duck")][self as usize]
    }
}

impl HasTitle for Lock {
    /// Returns a key's colour, or "switch".
    fn title(self, words: &Words) -> &str {
        let colours = [
            words.tr("red"),
            words.tr("blue"),
            words.tr("yellow"),
            words.tr("green"),
            words.tr("violet"),
            words.tr("silver"),
        ];
        if let Self::Key(colour) = self { colours[colour] } else { words.tr("switch") }
    }
}

pub fn explain(refusal: Refusal, words: &Words) -> String {
    match refusal {
        Refusal::Full(body) => phrase!(words, "{body} is full", body = body.title(words)).to_string(),
        Refusal::Fallen(body) => {
            phrase!(words, "{body} must be raised first", body = body.title(words)).to_string()
        }
        Refusal::NoNeed(body) => {
            phrase!(words, "{body} has no need of it", body = body.title(words)).to_string()
        }
        Refusal::NoFood => words.tr("There is nothing to eat").to_owned(),
        Refusal::NoUse => words.tr("That is not for using on anyone").to_owned(),
        Refusal::NoneLeft => words.tr("There are none left").to_owned(),
        Refusal::NoRoom => words.tr("The pack will hold no more of those").to_owned(),
        Refusal::WouldStarve => words.tr("They would starve on the way").to_owned(),
        Refusal::TooDear => words.tr("Not enough obols").to_owned(),
    }
}
