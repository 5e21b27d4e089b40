//! What `charms.ron` says. A charm changes how a body's shots fly, or has her do something whenever something happens.

use std::ops::{Add, Mul};

use serde::Deserialize;

use super::{Circumstance, known_format, within};
use crate::units::Beats;

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CharmsFile {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    pub charms: Vec<Charm>,
}

/// A charm's place in [`Content::charms`](super::Content::charms).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CharmId(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charm {
    pub name: String,
    pub title: String,
    pub about: String,
    pub kind: CharmKind,
    pub look: CharmLook,
    /// What it does to every shot of hers.
    #[serde(default)]
    pub shot: ShotTraits,
    /// The percent that a sister's shot gains by passing through her.
    #[serde(default, deserialize_with = "within::<_, _, 0, 900>")]
    pub lens: i32,
    /// Whether she changes places with a sister whom she walks into.
    #[serde(default)]
    pub swaps: bool,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// A duet's halves. One body must hold a charm of the first list, and another one of the second.
    #[serde(default)]
    pub halves: [Vec<String>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CharmKind {
    Shot,
    Step,
    Sister,
    Rhythm,
    Duet,
}

/// How what a charm does is drawn and sounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum CharmLook {
    Fire,
    Water,
    Void,
    Shock,
    Frost,
    Light,
    Steam,
    Thorns,
    Quake,
    Chain,
    Petals,
}
crate::all_variants!(CharmLook);
crate::variant_names!(CharmLook);

/// Declares [`ShotTraits`], whose numbers all add across charms and multiply by rank.
macro_rules! shot_traits {
    ($($(#[$about:meta])* $name:ident,)*) => {
        /// How a shot flies. Each trait is absent at 0.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct ShotTraits {
            $($(#[$about])* #[serde(deserialize_with = "within::<_, _, 0, 400>")] pub $name: i32,)*
        }

        impl Add for ShotTraits {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self { $($name: self.$name + other.$name,)* }
            }
        }

        impl Mul<i32> for ShotTraits {
            type Output = Self;

            fn mul(self, rank: i32) -> Self {
                Self { $($name: self.$name * rank,)* }
            }
        }
    };
}

shot_traits! {
    /// The tiles added to its range.
    range,
    /// The times that it rebounds from whatever stops it, toward another target.
    bounces,
    /// The foes and stones that it goes through.
    pierces,
    /// The percent that it gains for each tile that it flies.
    grows,
    /// It curves toward a target within this many tiles.
    seeks,
    /// It flies back to her at the end of its range, with this percent of its power.
    returns,
    /// If it hits nothing it lies in wait, and springs at a target with this percent of its power.
    waits,
    /// It circles her for this many beats.
    orbits,
    /// It sends back each hostile shot that it meets, with this percent of its power.
    parries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub on: CharmCause,
    /// It acts once in this many times.
    #[serde(default = "one", deserialize_with = "within::<_, _, 1, 64>")]
    pub every: u32,
    #[serde(default = "always")]
    pub when: Circumstance,
    pub does: CharmAction,
}

/// What sets a trigger off. It acts from her own tile, unless another is named here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::EnumCount)]
pub enum CharmCause {
    /// She fires her own shot.
    Shot,
    /// Half a beat has passed since she fired.
    OffBeat,
    Beat,
    Downbeat,
    Backbeat,
    Accent,
    SisterAccent,
    /// She steps, from the tile that she leaves.
    Step,
    /// She steps into a foe or a stone.
    Blow,
    /// She changes places with a sister, from each of their tiles.
    Swap,
    /// A shot of hers hits, from where it hit.
    Hit,
    /// She fells a foe, from where the foe stood.
    FoeFell,
    /// Any stone breaks, from where it stood.
    StoneFell,
    /// Any body is hit.
    Hurt,
    /// She has been left alone for another bar.
    Rest,
    Trinity,
    GrooveRose,
}

/// Each `power` is a percent of her shot's damage. It and the amounts are multiplied by the charm's rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum CharmAction {
    /// Fires shots, which have her own shots' traits and these besides.
    Fire {
        aim: CharmAim,
        #[serde(deserialize_with = "within::<_, _, 1, 2000>")]
        power: i32,
        #[serde(default)]
        shot: ShotTraits,
    },
    Strike(AreaStrike),
    /// Adds this percent to her first shot after she is next played.
    Charge(#[serde(deserialize_with = "within::<_, _, 1, 2000>")] i32),
    /// Heals all three.
    Heal(#[serde(deserialize_with = "within::<_, _, 1, 999>")] i32),
    /// Turns aside the next hit on her.
    Ward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CharmAim {
    Ahead,
    Behind,
    Sides,
    /// The two diagonals ahead.
    Fork,
    /// The four diagonals.
    Cross,
    /// All eight ways.
    Ring,
    /// At the nearest target, if there is one.
    Nearest,
    /// The way that the sister who moved last is facing.
    Steered,
}

/// Strikes all that is in an area. It never rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AreaStrike {
    pub area: CharmArea,
    #[serde(deserialize_with = "within::<_, _, 0, 2000>")]
    pub power: i32,
    /// It leaps to this many targets in turn, each the nearest to the last, and strikes its area at each.
    #[serde(default, deserialize_with = "within::<_, _, 0, 8>")]
    pub leaps: i32,
    /// The longest leap, in steps.
    #[serde(default = "far", deserialize_with = "within::<_, _, 1, 36>")]
    pub leap_range: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 200>")]
    pub stun: i32,
    #[serde(default, deserialize_with = "within::<_, _, 0, 200>")]
    pub shove: i32,
    /// Whether it shoves inward.
    #[serde(default)]
    pub pulls: bool,
    #[serde(default)]
    pub clears_shots: bool,
    /// It stays as a field, which strikes on each of this many beats.
    #[serde(default, deserialize_with = "within::<_, _, 0, 64>")]
    pub lasts: Beats,
    /// How many tiles beyond its edge it strikes.
    #[serde(default, deserialize_with = "within::<_, _, 0, 4>")]
    pub reach: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum CharmArea {
    /// The tiles within this radius.
    Disc(#[serde(deserialize_with = "within::<_, _, 0, 36>")] i32),
    /// The line ahead, as far as a wall.
    Beam,
    /// Such a line in each of the eight directions.
    Star,
    /// The line to each sister who shares her row or column.
    Links,
    /// The Trinity's triangle.
    Triangle,
}

impl Charm {
    pub fn is_duet(&self) -> bool {
        self.kind == CharmKind::Duet
    }
}

fn one() -> u32 {
    1
}

fn far() -> i32 {
    36
}

fn always() -> Circumstance {
    Circumstance::Always
}
