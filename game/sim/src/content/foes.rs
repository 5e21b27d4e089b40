//! What `cast.ron` says of a foe: how she moves, attacks and defends herself.

use serde::Deserialize;

use super::{AttackRange, Blow, Class, ItemAction, within};
use crate::units::{Beats, Tile};

/// A foe's place in [`Cast::foes`](super::Cast::foes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoeKind(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeClass {
    pub name: String,
    pub title: String,
    /// What the player is told on first meeting her.
    pub lesson: String,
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
    /// She makes these in turn.
    pub attacks: Vec<Attack>,
    /// A boss's phases after the first. They share her HP equally, and her warnings begin on bar lines.
    #[serde(default)]
    pub phases: Vec<BossPhase>,
    /// The music that she is fought to.
    #[serde(default)]
    pub piece: Option<String>,
    #[serde(default)]
    pub quirk: Option<Quirk>,
    #[serde(default)]
    pub prize: Vec<ItemAction>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossPhase {
    pub lesson: String,
    pub attacks: Vec<Attack>,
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
    /// She comes out of a door at a body's back.
    Sneaking,
    /// She jumps to somewhere else after each attack.
    Leaping,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub enum Quirk {
    /// Nothing hurts her from the front.
    Shield,
    /// She falls apart into two of these.
    Splits(String),
    /// She looks like a chest until she is hit, or a body is beside her.
    Disguise,
    /// She gets up again unless her twin falls within a bar.
    Twin,
    /// She takes a third of the damage for each body that has hit her in the last bar.
    Heads,
    /// She takes a third of the damage unless all three are in one row or column.
    Ranks,
    /// Nothing hurts her from the front, and on each bar line she turns to the side that she was last hit from.
    Watchful,
    /// Only a blow hurts her, and only from the body whose turn it is.
    Attuned,
    /// She takes a third of the damage from a body who is not apart from her sisters.
    Entangling,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub shape: AttackShape,
    /// In tiles.
    #[serde(default = "one", deserialize_with = "within::<_, _, 1, 25>")]
    pub range: i32,
    /// Of a shot or a charge, in tiles a beat.
    #[serde(default = "one", deserialize_with = "within::<_, _, 1, 24>")]
    pub speed: i32,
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
    /// Four shots, as a + and a × in turn.
    Volley,
    /// A + around a body in range, over any wall.
    Lob,
    /// The three tiles before her.
    Swipe,
    /// The two outermost rings of tiles within range.
    Ring,
    /// Every other row, or every other column.
    RowStripes,
    ColumnStripes,
    /// A + around each body.
    Pounce,
    /// The whole row, or column, of each body.
    Rows,
    Columns,
    /// Both at once.
    Crosses,
    /// Every other tile, as on a chequerboard.
    Stars,
    /// Every other ring of tiles around her.
    Ripples,
    /// Columns three wide, and three apart.
    Bands,
    /// All but a + for each body, a few steps away in one direction.
    Refuges,
}

impl AttackShape {
    /// Whether it runs along lines from her, rather than going off on all its tiles at once.
    pub fn travels(self) -> bool {
        matches!(self, Self::Spit | Self::Charge | Self::Patrol | Self::Volley)
    }

    pub fn range(self) -> AttackRange {
        match self {
            Self::Charge | Self::Patrol | Self::Stab | Self::Swipe | Self::Pounce => AttackRange::Melee,
            _ => AttackRange::Ranged,
        }
    }
}

/// The tiles that a foe on `tile` stands on.
pub fn footprint(is_mini_boss: bool, tile: Tile) -> impl Iterator<Item = Tile> + Clone {
    let girth = i32::from(is_mini_boss);
    (-girth..=0).flat_map(move |y| (-girth..=girth).map(move |x| tile + Tile::new(x, y)))
}

impl FoeClass {
    pub fn is_boss(&self) -> bool {
        !self.phases.is_empty()
    }

    /// Her lesson and her attacks in `phase`, from 0.
    pub fn phase(&self, phase: usize) -> (&str, &[Attack]) {
        let later = phase.checked_sub(1).and_then(|index| self.phases.get(index));
        later.map_or((&self.lesson, &self.attacks), |it| (&it.lesson, &it.attacks))
    }

    /// Two beats for a threat to one body, four for the group and eight from a boss.
    pub(super) fn shortest_warning(&self) -> Beats {
        let is_for_one = |attack: &Attack| {
            matches!(
                attack.shape,
                AttackShape::Spit | AttackShape::Charge | AttackShape::Patrol | AttackShape::Stab
            )
        };
        Beats(match self.attacks.iter().all(is_for_one) {
            _ if self.mini_boss => 8,
            true => 2,
            false => 4,
        })
    }
}

fn one() -> i32 {
    1
}
