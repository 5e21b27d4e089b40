//! What `cast.ron` says of a room's hazards: the tiles that each strikes, beat by beat.

use serde::Deserialize;

use super::{Blow, Content, find, within};
use crate::units::{Beats, Tile};

/// A hazard's place in [`CastFile::room_hazards`](super::CastFile::room_hazards).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HazardKind(pub usize);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HazardClass {
    pub name: String,
    pub title: String,
    /// What the player is told on first meeting it.
    pub lesson: String,
    pub motion: HazardMotion,
    pub pattern: HazardPattern,
    /// The length of the pattern's loop.
    #[serde(deserialize_with = "within::<_, _, 4, 16>")]
    pub period: Beats,
    #[serde(deserialize_with = "within::<_, _, 2, 8>")]
    pub warning: Beats,
    pub blow: Blow,
    /// What it does to a foe, past any guard.
    #[serde(deserialize_with = "within::<_, _, 0, 9999>")]
    pub foe_damage: i32,
}

/// How a hazard is seen to get to its tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum HazardMotion {
    /// One thing hangs on a chain.
    Swings,
    /// One thing goes from tile to tile.
    Travels,
    /// A thing drops on each tile.
    Falls,
    /// A thing comes out of each tile.
    Bursts,
}

/// Each tile that is struck, from the pattern's top left corner, with its beat of the loop.
///
/// It is written as grids that lie over each other, in which a hexadecimal digit is a beat and `.` is nothing.
#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<Vec<String>>")]
pub struct HazardPattern(pub Vec<(Tile, Beats)>);

impl HazardPattern {
    const MOST_TILES: usize = 256;
}

impl TryFrom<Vec<Vec<String>>> for HazardPattern {
    type Error = String;

    fn try_from(grids: Vec<Vec<String>>) -> Result<Self, String> {
        let mut strikes = Vec::new();
        for (y, row) in grids.iter().flat_map(|grid| (0..).zip(grid)) {
            for (x, character) in (0..).zip(row.chars()).filter(|&(_, it)| it != '.') {
                let beat = character.to_digit(16);
                let beat = beat.ok_or_else(|| format!("{character:?} is not a beat from 0 to f, nor `.`"))?;
                strikes.push((Tile::new(x, y), Beats(beat.into())));
            }
        }
        if (1..=Self::MOST_TILES).contains(&strikes.len()) {
            Ok(Self(strikes))
        } else {
            Err(format!("a pattern strikes from 1 to {} tiles", Self::MOST_TILES))
        }
    }
}

impl HazardClass {
    /// Returns the least fair warning: two beats if it strikes one tile at a time, and otherwise four.
    pub(super) fn shortest_warning(&self) -> Beats {
        let strikes = &self.pattern.0;
        let is_shared =
            |one: &(Tile, Beats)| strikes.iter().any(|other| other.1 == one.1 && other.0 != one.0);
        Beats(if strikes.iter().any(is_shared) { 4 } else { 2 })
    }
}

impl Content {
    pub fn hazard(&self, kind: HazardKind) -> &HazardClass {
        &self.cast.room_hazards[kind.0]
    }

    pub fn hazard_named(&self, name: &str) -> Result<HazardKind, String> {
        find("a hazard", name, self.cast.room_hazards.iter().map(|class| &class.name)).map(HazardKind)
    }
}
