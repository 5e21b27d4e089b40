//! What the things of the core are called on screen. The core itself knows no words.

use super::{phrase, tr};
use hecatia_sim::content::Ailment;
use hecatia_sim::hallway::Dodge;
use hecatia_sim::party::Refusal;
use hecatia_sim::units::{Body, Direction, HungerLevel};
use hecatia_sim::world::Lock;

/// Has a name that the player sees.
pub trait Titled {
    fn title(self) -> &'static str;
}

impl Titled for Body {
    fn title(self) -> &'static str {
        [tr("Hell"), tr("Earth"), tr("Moon")][self as usize]
    }
}

impl Titled for Direction {
    fn title(self) -> &'static str {
        [tr("Up"), tr("Down"), tr("Left"), tr("Right")][self as usize]
    }
}

impl Titled for Ailment {
    fn title(self) -> &'static str {
        [tr("Stun"), tr("Blight"), tr("Bleed"), tr("Disease"), tr("Debuff"), tr("Darkness")][self as usize]
    }
}

impl Titled for HungerLevel {
    fn title(self) -> &'static str {
        [tr("hungry"), tr("very hungry"), tr("starving")][self as usize]
    }
}

impl Titled for Dodge {
    fn title(self) -> &'static str {
        [tr("hop"), tr("duck")][self as usize]
    }
}

impl Titled for Lock {
    /// A key's colour.
    fn title(self) -> &'static str {
        let colours = [tr("red"), tr("blue"), tr("yellow"), tr("green"), tr("violet"), tr("silver")];
        if let Self::Key(colour) = self { colours[colour] } else { tr("switch") }
    }
}

pub fn explain(refusal: Refusal) -> String {
    match refusal {
        Refusal::Full(body) => phrase!("{body} is full", body = body.title()).to_string(),
        Refusal::Fallen(body) => phrase!("{body} must be raised first", body = body.title()).to_string(),
        Refusal::NoNeed(body) => phrase!("{body} has no need of it", body = body.title()).to_string(),
        Refusal::NoFood => tr("There is nothing to eat").to_owned(),
        Refusal::NoUse => tr("That is not for using on anyone").to_owned(),
        Refusal::NoneLeft => tr("There are none left").to_owned(),
        Refusal::NoRoom => tr("The pack will hold no more of those").to_owned(),
        Refusal::TooDear => tr("Not enough obols").to_owned(),
    }
}
