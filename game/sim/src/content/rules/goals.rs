//! The group of `rules.ron` for the goals of fights.

use serde::Deserialize;

use crate::parse::{quoted, span, within};
use crate::units::{Beats, Body, InclusiveRange};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalRules {
    #[serde(deserialize_with = "within::<_, _, 16, 999>")]
    pub patience: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub par_stones: usize,
    pub fleeing: FleeingRules,
    pub waves: WaveRules,
    pub echo: EchoRules,
    pub push: PushRules,
    pub lantern: LanternRules,
    pub chorus: ChorusRules,
    pub collapse: CollapseRules,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FleeingRules {
    #[serde(deserialize_with = "within::<_, _, 0, 12>")]
    pub scare: i32,
    #[serde(deserialize_with = "within::<_, _, 2, 16>")]
    pub warning: Beats,
    #[serde(deserialize_with = "span::<_, 1, 12>")]
    pub leap: InclusiveRange,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub crossfire: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 64>")]
    pub pinned: Beats,
    #[serde(deserialize_with = "within::<_, _, 100, 400>")]
    pub pinned_takes: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WaveRules {
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub first: usize,
    #[serde(deserialize_with = "within::<_, _, 0, 4>")]
    pub growth: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EchoRules {
    #[serde(deserialize_with = "within::<_, _, 10, 100>")]
    pub takes: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub note: i32,
    pub calls: Vec<Call>,
}

/// A bar of a calling stone: the body to play on each beat, or a rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Call(pub [Option<Body>; 4]);

impl Call {
    /// The call of rules that list none.
    pub const ROUND: Self = Self([Some(Body::Hell), Some(Body::Earth), Some(Body::Moon), None]);
}

impl TryFrom<String> for Call {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let note = |letter| match letter {
            '.' => Some(None),
            _ => "123".find(letter).map(|body| Some(Body::ALL[body])),
        };
        let notes = text.chars().map(note).collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok());
        notes.map(Self).filter(|call| call.0.iter().any(Option::is_some)).ok_or_else(|| {
            format!(
                "{} is not a call; write four of `1`, `2`, `3` and `.`, with at least one note",
                quoted(&text)
            )
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PushRules {
    #[serde(deserialize_with = "within::<_, _, 1, 999>")]
    pub crush: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LanternRules {
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub flames: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    pub first_flight: Beats,
    #[serde(deserialize_with = "within::<_, _, 2, 32>")]
    pub every: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub moths: i64,
    #[serde(deserialize_with = "within::<_, _, 2, 16>")]
    pub warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 8>")]
    pub pace: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 12>")]
    pub lane: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub unguarded_weight: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 16>")]
    pub moths_a_stone: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 99>")]
    pub flame_heals: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub stress: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChorusRules {
    #[serde(deserialize_with = "within::<_, _, 2, 16>")]
    pub every: Beats,
    #[serde(deserialize_with = "within::<_, _, 4, 16>")]
    pub warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 4, 32>")]
    pub verse: Beats,
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub clean_verse: usize,
    pub blow: GoalBlow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CollapseRules {
    #[serde(deserialize_with = "within::<_, _, 1, 4>")]
    pub slab: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 16>")]
    pub slabs: usize,
    #[serde(deserialize_with = "within::<_, _, 1, 32>")]
    pub stays: Beats,
    pub blow: GoalBlow,
}

/// What a chorus or a fall does to a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GoalBlow {
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub damage: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 200>")]
    pub acc: i32,
    #[serde(deserialize_with = "within::<_, _, 0, 100>")]
    pub stress: i32,
}
