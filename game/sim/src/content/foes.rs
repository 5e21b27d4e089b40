//! What `cast.ron` says of a foe: how she moves, attacks and defends herself.

use serde::Deserialize;

use super::{AttackRange, Blow, Class, ItemAction, SpecialAttack, SpellCard, within};
use crate::units::{Beats, Tile};

/// A foe's place in [`CastFile::foes`](super::CastFile::foes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoeKind(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeClass {
    pub name: String,
    pub title: String,
    /// What the player is told on first meeting her.
    pub lesson: String,
    /// The ordinary foe that she is the elite form of, whose sprites and sound she has.
    #[serde(default)]
    pub elite_of: Option<String>,
    pub class: Class,
    /// She stands on three tiles by two, and the doors stay shut while she lives.
    #[serde(default)]
    pub mini_boss: bool,
    pub gait: Gait,
    /// The time that a step takes.
    #[serde(default, deserialize_with = "within::<_, _, 0, 16>")]
    pub pace: Beats,
    #[serde(deserialize_with = "within::<_, _, 2, 16>")]
    pub warning: Beats,
    /// The least time between attacks.
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub rest: Beats,
    /// The attacks that she makes in turn.
    #[serde(default)]
    pub attacks: Vec<Attack>,
    /// A boss's first spell card.
    #[serde(default)]
    pub card: Option<SpellCard>,
    /// What is written under a boss's name as she enters, and what she says as she falls.
    #[serde(default)]
    pub epithet: String,
    #[serde(default)]
    pub last_words: String,
    /// A boss's phases after the first. They share her HP equally, and her warnings begin on bar lines.
    #[serde(default)]
    pub phases: Vec<BossPhase>,
    /// The music that she is fought to.
    #[serde(default)]
    pub piece: Option<String>,
    #[serde(default)]
    pub quirk: Option<FoeQuirk>,
    #[serde(default)]
    pub prize: Vec<ItemAction>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossPhase {
    pub lesson: String,
    #[serde(default)]
    pub attacks: Vec<Attack>,
    #[serde(default)]
    pub card: Option<SpellCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Gait {
    Rooted,
    /// She hovers at a distance until she is ready.
    Wary,
    /// She makes for the nearest body.
    Bold,
    /// She makes for the body that has been left longest.
    Stalking,
    /// She makes for the nearest body, but neither moves nor attacks while this many bodies watch her.
    Creeping(#[serde(deserialize_with = "within::<_, _, 1, 3>")] usize),
    /// She moves as a chess knight, to where she threatens the most bodies.
    Vaulting,
    /// She comes out of a door at a body's back.
    Sneaking,
    /// She jumps to somewhere else after each attack.
    Leaping,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum FoeQuirk {
    /// Nothing hurts her from the front.
    Shield,
    /// She splits into foes of this kind when she falls.
    Splits(String),
    /// She looks like a chest until she is hit, or a body is beside her.
    Disguise,
    /// She gets up again unless her twin falls soon after.
    Twin,
    /// She takes a share of the damage for each body that has lately hit her.
    Heads,
    /// She takes less damage unless all three are in one row or column.
    Ranks,
    /// Nothing hurts her from the front, and on each bar line she turns to the side that she was last hit from.
    Watchful,
    /// Only a blow hurts her, and only from the body whose turn it is.
    Attuned,
    /// She takes less damage from a body who is not apart from her sisters.
    Entangling,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub shape: AttackShape,
    /// The range in tiles.
    #[serde(default = "one", deserialize_with = "within::<_, _, 1, 25>")]
    pub range: i32,
    /// The speed of a shot or a charge, in tiles a beat.
    #[serde(default = "one", deserialize_with = "within::<_, _, 1, 24>")]
    pub speed: i32,
    /// Whether she warns of it as soon as the attack before it is over.
    #[serde(default)]
    pub follows: bool,
    /// Its own warning, or 0 for her usual one.
    #[serde(default, deserialize_with = "within::<_, _, 0, 16>")]
    pub warning: Beats,
    pub blow: Blow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum AttackShape {
    /// One shot at a body in line.
    Spit,
    /// A dash along the line that a body was in.
    Charge,
    /// A march along her own lane, there and back.
    Patrol,
    /// The tile of a body beside her.
    Stab,
    Special(SpecialAttack),
    /// Four shots, as a + and a × in turn.
    Volley,
    /// A + around a body in range, over any wall.
    Lob,
    /// The three tiles before her.
    Swipe,
    /// The outermost rings of tiles within range.
    Ring,
    /// Every other row, or every other column.
    RowStripes,
    ColumnStripes,
    /// A + around each body.
    Pounce,
    /// The whole row, or column, of each body.
    Rows,
    Columns,
    /// The row and the column of each body.
    Crosses,
    /// Every other tile, as on a chequerboard.
    Stars,
    /// Every other ring of tiles around her.
    Ripples,
    /// Wide bands of columns, with gaps between them.
    Bands,
    /// All but a + for each body, a few steps away in one direction.
    Refuges,
}

/// How an attack gets to the tiles that it marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackDelivery {
    /// The foe fires this many shots, each a quarter turn from the last.
    Shots(usize),
    /// The foe herself runs along a line.
    Dash,
    /// It goes off on all of its tiles at once.
    Area,
}

impl Attack {
    /// Stands in for the attack of a boss who has only a card. It is never made.
    pub const NONE: &'static Self = &Self {
        shape: AttackShape::Stab,
        range: 1,
        speed: 1,
        follows: false,
        warning: Beats(0),
        blow: Blow::HARMLESS,
    };
}

impl AttackShape {
    pub fn delivery(self) -> AttackDelivery {
        match self {
            Self::Spit => AttackDelivery::Shots(1),
            Self::Volley => AttackDelivery::Shots(4),
            Self::Charge | Self::Patrol => AttackDelivery::Dash,
            Self::Special(_) => AttackDelivery::Area,
            Self::Stab
            | Self::Swipe
            | Self::Pounce
            | Self::Lob
            | Self::Ring
            | Self::RowStripes
            | Self::ColumnStripes
            | Self::Rows
            | Self::Columns
            | Self::Crosses
            | Self::Stars
            | Self::Ripples
            | Self::Bands
            | Self::Refuges => AttackDelivery::Area,
        }
    }

    /// Whether it runs along lines from the foe, rather than going off on all its tiles at once.
    pub fn travels(self) -> bool {
        self.delivery() != AttackDelivery::Area
    }

    pub fn range(self) -> AttackRange {
        match self {
            Self::Charge | Self::Patrol | Self::Stab | Self::Swipe | Self::Pounce => AttackRange::Melee,
            Self::Special(special) => special.range(),
            Self::Spit
            | Self::Volley
            | Self::Lob
            | Self::Ring
            | Self::RowStripes
            | Self::ColumnStripes
            | Self::Rows
            | Self::Columns
            | Self::Crosses
            | Self::Stars
            | Self::Ripples
            | Self::Bands
            | Self::Refuges => AttackRange::Ranged,
        }
    }

    fn threatens_one_body(self) -> bool {
        match self {
            Self::Spit | Self::Charge | Self::Patrol | Self::Stab => true,
            Self::Special(special) => special.threatens_one_body(),
            Self::Volley
            | Self::Swipe
            | Self::Pounce
            | Self::Lob
            | Self::Ring
            | Self::RowStripes
            | Self::ColumnStripes
            | Self::Rows
            | Self::Columns
            | Self::Crosses
            | Self::Stars
            | Self::Ripples
            | Self::Bands
            | Self::Refuges => false,
        }
    }
}

impl Gait {
    pub fn walks(self) -> bool {
        match self {
            Self::Rooted | Self::Leaping => false,
            Self::Wary
            | Self::Bold
            | Self::Stalking
            | Self::Creeping(_)
            | Self::Vaulting
            | Self::Sneaking => true,
        }
    }
}

/// Returns the tiles that a foe on `tile` stands on.
pub fn footprint(is_mini_boss: bool, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
    let girth = i32::from(is_mini_boss);
    (-girth..=0).flat_map(move |y| (-girth..=girth).map(move |x| tile + Tile::new(x, y)))
}

impl FoeClass {
    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }

    /// Returns the name of her ordinary form, which is her own unless she is an elite.
    pub fn ordinary_name(&self) -> &str {
        self.elite_of.as_deref().unwrap_or(&self.name)
    }

    /// Returns the warning that she gives of `attack`.
    pub fn warning_of(&self, attack: &Attack) -> Beats {
        if attack.warning == Beats(0) { self.warning } else { attack.warning }
    }

    /// Returns her lesson and her attacks in `phase`, which counts from 0.
    pub fn phase(&self, phase: usize) -> (&str, &[Attack]) {
        let later = phase.checked_sub(1).and_then(|index| self.phases.get(index));
        later.map_or((&self.lesson, &self.attacks), |it| (&it.lesson, &it.attacks))
    }

    /// Returns the spell card of `phase`, if it has one.
    pub fn card(&self, phase: usize) -> Option<&SpellCard> {
        match phase.checked_sub(1) {
            Some(later) => self.phases.get(later)?.card.as_ref(),
            None => self.card.as_ref(),
        }
    }

    pub fn cards(&self) -> impl Iterator<Item = &SpellCard> + Clone {
        (0..=self.phases.len()).filter_map(|phase| self.card(phase))
    }

    /// Returns the blow of her first card or attack.
    pub fn first_blow(&self) -> &Blow {
        self.card.as_ref().map_or_else(|| &self.attacks[0].blow, |card| &card.blow)
    }

    /// Returns the least fair warning: two beats for a threat to one body, four for the group and eight from a boss.
    pub(super) fn shortest_warning(&self, attack: &Attack) -> Beats {
        if self.mini_boss {
            Beats(8)
        } else if attack.shape.threatens_one_body() {
            Beats(2)
        } else {
            Beats(4)
        }
    }

    /// Returns the foe that she splits into when she falls, by name.
    pub fn splits_into(&self) -> Option<&str> {
        match self.quirk.as_ref()? {
            FoeQuirk::Splits(name) => Some(name),
            FoeQuirk::Shield
            | FoeQuirk::Disguise
            | FoeQuirk::Twin
            | FoeQuirk::Heads
            | FoeQuirk::Ranks
            | FoeQuirk::Watchful
            | FoeQuirk::Attuned
            | FoeQuirk::Entangling => None,
        }
    }
}

fn one() -> i32 {
    1
}
