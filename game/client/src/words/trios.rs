//! What the game says about each trio.

use hecatia_sim::units::Aspect;

use super::{HasTitle, Words};

impl HasTitle for Aspect {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Usual => words.tr("Usual"),
            Self::Chained => words.tr("Chained"),
            Self::Brawling => words.tr("Brawling"),
            Self::OneLife => words.tr("One life"),
            Self::Striding => words.tr("Striding"),
            Self::Spotlit => words.tr("Spotlit"),
        }
    }
}

/// Returns a trio's cost and gift, for a menu.
pub fn rule(aspect: Aspect, words: &Words) -> &str {
    match aspect {
        Aspect::Usual => words.tr("Three bodies, each on her own, who fire where they face."),
        Aspect::Chained => words
            .tr("Whoever strays tows her sisters. Their shots are weak, but the chain cuts on every beat."),
        Aspect::Brawling => {
            words.tr("Nobody shoots. Each whirls her planets at all beside her, and wider on an accent.")
        }
        Aspect::OneLife => {
            words.tr("One pool of HP, harder blows and no Death's Door. Play on the beat to win a hit back.")
        }
        Aspect::Striding => {
            words.tr("Steps go two tiles, and kick what they clear. A step back the way she came goes one.")
        }
        Aspect::Spotlit => words
            .tr("Only she who was played last fires, and hard. Pass the light on the beat for a free shot."),
    }
}

/// Returns what to do in a fight, for the hint over it.
pub fn advice(aspect: Aspect, words: &Words) -> Option<&str> {
    Some(match aspect {
        Aspect::Usual => return None,
        Aspect::Chained => words.tr("The chain cuts! Stretch it across the stones"),
        Aspect::Brawling => words.tr("No shots! Stand beside the stones, and drum"),
        Aspect::OneLife => words.tr("One life! After a hit, play on the beat to win it back"),
        Aspect::Striding => words.tr("Two tiles a step, one back. Vault the stones!"),
        Aspect::Spotlit => words.tr("Only the lit one fires. Aim all three, and tap them in turn"),
    })
}

pub fn throwing(words: &Words) -> &str {
    words.tr("Out of reach? Face it, and she throws a planet")
}

/// Returns the news that a trio's rule is off for a room.
pub fn resting(aspect: Aspect, words: &Words) -> Option<&str> {
    Some(match aspect {
        Aspect::Usual | Aspect::OneLife => return None,
        Aspect::Chained => words.tr("They slip their chain for this room"),
        Aspect::Brawling => words.tr("No brawling in this room. They shoot instead"),
        Aspect::Striding => words.tr("They tiptoe in this room: one tile a step"),
        Aspect::Spotlit => words.tr("The house lights are up. All three fire in this room"),
    })
}
