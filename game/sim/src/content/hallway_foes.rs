//! What `cast.ron` says of the foes who are met in hallways.

use serde::Deserialize;

use super::{Blow, Class, Content, ItemAction, within};
use crate::hallway::{Course, Hazard, parse_foe_pattern};
use crate::units::Body;
use crate::world::Theme;

/// A foe's place in [`CastFile::hallway_foes`](super::CastFile::hallway_foes).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HallwayFoeKind(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HallwayFoeClass {
    pub name: String,
    pub title: String,
    pub role: HallwayFoeRole,
    /// What the player is told as she comes in.
    #[serde(default)]
    pub lesson: String,
    /// She has its HP for each attack that she makes, so that a longer pattern is no easier to win.
    pub class: Class,
    pub blow: Blow,
    /// Whether she makes her sudden attacks with her own body, and so is struck back in melee.
    #[serde(default)]
    pub charges: bool,
    /// From the easiest to the hardest.
    #[serde(default)]
    pub patterns: Vec<String>,
    /// What beating her gives.
    #[serde(default)]
    pub prize: Vec<ItemAction>,
    /// The obols that each hit shakes from her once she has no HP left.
    #[serde(default, deserialize_with = "within::<_, _, 0, 99>")]
    pub spills: i32,
    /// The name of her hallway, in place of one from the theme's words.
    #[serde(default)]
    pub hallway: Option<String>,
    /// The colour of the light that she brings, as `0xRRGGBB`.
    #[serde(default)]
    pub light: Option<u32>,
    #[serde(default)]
    pub banter: Option<Banter>,
}

/// Where she is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HallwayFoeRole {
    /// One of her makes each round of a common ambush.
    Rounds,
    /// One of her makes each sudden attack of a common ambush.
    Charges,
    Theme(Theme),
    /// She waits on the way into the room of the foe who has her name.
    MiniBoss,
    /// Likewise, and she performs each attack a bar before it comes.
    Boss,
}

/// What is said in her hallway.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Banter {
    pub taunt: String,
    pub retort: (Body, String),
    /// What she says on leaving, if she was beaten and if she was not.
    pub beaten: String,
    pub unbeaten: String,
}

impl HallwayFoeRole {
    /// The step on which every pattern begins. The two bars before it are for her entrance.
    pub const FIRST_STEP: i32 = Course::SEGMENT;

    /// Returns the step that comes after her pattern.
    pub fn end_step(self) -> i32 {
        Self::FIRST_STEP + if self.guards_a_room() { 20 } else { 16 }
    }

    pub fn guards_a_room(self) -> bool {
        matches!(self, Self::MiniBoss | Self::Boss)
    }

    pub fn is_common(self) -> bool {
        matches!(self, Self::Rounds | Self::Charges)
    }
}

impl HallwayFoeClass {
    /// Yields the attacks of each of her patterns, which were checked when they were read.
    pub fn attacks(&self) -> impl Iterator<Item = Vec<Hazard>> {
        self.patterns.iter().filter_map(|pattern| parse_foe_pattern(pattern, self.role).ok())
    }
}

impl Content {
    pub fn hallway_foe(&self, kind: HallwayFoeKind) -> &HallwayFoeClass {
        &self.cast.hallway_foes[kind.0]
    }

    /// Returns the first hallway foe that `suits`.
    pub fn find_hallway_foe(&self, suits: impl Fn(&HallwayFoeClass) -> bool) -> Option<HallwayFoeKind> {
        self.cast.hallway_foes.iter().position(suits).map(HallwayFoeKind)
    }
}
