//! What `cast.ron` says of a boss's spell cards. `docs/bosses.md` explains the language.

mod bullets;
mod figure;
mod rhythm;

use serde::Deserialize;

pub use bullets::{BulletShape, Bullets, Flight, Hue, Spray, SpraySource};
pub use figure::{Anchor, Figure};
pub use rhythm::CardRhythm;

use super::{Blow, within};
use crate::units::{Beats, Tile};

/// One phase of a boss: volleys that land in rhythm, and the bullets that show them.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SpellCard {
    /// The kind of card, such as "Flag Sign".
    pub sign: String,
    pub name: String,
    /// The points for capturing it at once.
    #[serde(deserialize_with = "within::<_, _, 0, 99_999>")]
    pub bonus: u32,
    /// The obols for capturing it.
    #[serde(deserialize_with = "within::<_, _, 0, 999>")]
    pub obols: i32,
    pub blow: Blow,
    /// The places that she glides to in turn, from where she entered.
    #[serde(default)]
    pub path: Vec<Offset>,
    /// The bars that she stays in each.
    #[serde(default = "four", deserialize_with = "within::<_, _, 2, 64>")]
    pub stays: i64,
    pub volleys: Vec<VolleyPattern>,
    #[serde(default)]
    pub sprays: Vec<Spray>,
}

/// One voice of a card: a figure that is marked on each note of a rhythm.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VolleyPattern {
    pub rhythm: CardRhythm,
    pub figure: Figure,
    #[serde(default)]
    pub aim: VolleyAim,
    /// How far the figure is from what it is aimed at. A note's digit picks one.
    #[serde(default)]
    pub places: Vec<Offset>,
    /// Two corners, from the aim, of the box that the figure is cut to.
    #[serde(default)]
    pub within: Option<(Offset, Offset)>,
    /// Whether the figure is the only floor that is safe.
    #[serde(default)]
    pub spares: bool,
    pub bullets: Bullets,
}

/// Where a figure is laid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum VolleyAim {
    /// The middle of the room.
    #[default]
    Middle,
    /// The boss. Distances count from her edges.
    Her,
    /// Each body who stands.
    Each,
    /// The same, turned so that its right is the way that she faces.
    Backs,
    /// The body whom the note's digit picks.
    InTurn,
    /// So many tiles, by chance.
    Scattered(#[serde(deserialize_with = "within::<_, _, 1, 6>")] usize),
    /// Wherever the last volley of the pattern before this one was aimed.
    Again,
}

/// Tiles to the right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Offset(
    #[serde(deserialize_with = "within::<_, _, { -32 }, 32>")] pub i32,
    #[serde(deserialize_with = "within::<_, _, { -32 }, 32>")] pub i32,
);

impl SpellCard {
    pub const MOST_VOLLEYS: usize = 8;
    pub const MOST_SPRAYS: usize = 6;

    /// Returns what is wrong with it that its fields alone do not show, and the field to point at.
    pub(super) fn fault(&self) -> Option<(&'static str, String)> {
        let fault = |field, cause: &str| Some((field, cause.to_owned()));
        if !(1..=Self::MOST_VOLLEYS).contains(&self.volleys.len()) {
            return fault("volleys", &format!("a card has from 1 to {} volleys", Self::MOST_VOLLEYS));
        }
        if self.sprays.len() > Self::MOST_SPRAYS {
            return fault("sprays", &format!("a card has at most {} sprays", Self::MOST_SPRAYS));
        }
        if self.volleys[0].aim == VolleyAim::Again {
            return fault("Again", "the first volley has no aim before it to take `Again`");
        }
        let hues = self.volleys.iter().map(|it| &it.bullets.hues);
        if hues.chain(self.sprays.iter().map(|it| &it.hues)).any(Vec::is_empty) {
            return fault("hues: []", "bullets need a hue");
        }
        None
    }

    pub fn stay(&self) -> Beats {
        Beats(self.stays * Beats::BAR.0)
    }
}

impl VolleyPattern {
    /// Returns how far the figure is from its aim on a note with this digit.
    pub fn place(&self, digit: usize) -> Tile {
        self.places.get(digit % self.places.len().max(1)).map_or(Tile::default(), |place| place.tile())
    }

    /// Whether the figure has the tile that is `way` from its aim.
    pub fn covers(&self, way: Tile, digit: usize) -> bool {
        let is_within = self.within.is_none_or(|(least, most)| {
            (least.0..=most.0).contains(&way.x) && (least.1..=most.1).contains(&way.y)
        });
        is_within && self.figure.covers(way - self.place(digit), digit)
    }
}

impl Offset {
    pub fn tile(self) -> Tile {
        Tile::new(self.0, self.1)
    }
}

fn four() -> i64 {
    4
}
