//! A body's shot as `cast.ron` describes it, and the tiles that it reaches.

use serde::Deserialize;

use super::{Blow, Content, ShotImpairment, within};
use crate::units::{Body, Direction, Ticks, Tile};

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShotClass {
    pub blow: Blow,
    /// The tiles that it flies.
    #[serde(deserialize_with = "within::<_, _, 1, 25>")]
    pub range: i32,
    /// The tiles that it flies in a beat. A faster shot could skip a tile between two ticks.
    #[serde(deserialize_with = "within::<_, _, 1, 24>")]
    pub speed: i32,
    #[serde(default)]
    pub timing: ShotTiming,
    #[serde(default)]
    pub spread: ShotSpread,
    #[serde(default)]
    pub on_hit: OnHit,
}

/// When in each beat a body fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum ShotTiming {
    #[default]
    OnBeat,
    HalfBeat,
}

/// How many shots a body fires at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum ShotSpread {
    #[default]
    Single,
    /// One shot goes straight, and one drifts to each side.
    Fan,
}

/// What a shot does once it has hit a foe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum OnHit {
    #[default]
    Stop,
    Pierce,
}

/// How far one body's shots go along a row or a column. [`Content::shot_reach`] returns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShotReach {
    pub range: i32,
    spread: ShotSpread,
    /// The outer shots of a fan drift one tile aside for this many ahead.
    drift: i32,
}

/// A tile on the line of a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShotPathTile {
    pub tile: Tile,
    /// The tiles from the shooter, from 1.
    pub distance: i32,
    /// How many of the shots that she fires at once enter this tile.
    pub shots: i32,
    /// Whether what is on this tile stops the shot, which makes it the last.
    pub is_blocked: bool,
}

impl ShotTiming {
    /// Returns how long after the beat she fires.
    pub fn delay(self) -> Ticks {
        match self {
            Self::OnBeat => Ticks(0),
            Self::HalfBeat => Ticks::HALF_BEAT,
        }
    }
}

impl ShotSpread {
    /// Returns the side that each shot drifts to. 0 is straight ahead.
    pub fn sides(self) -> &'static [i32] {
        match self {
            Self::Single => &[0],
            Self::Fan => &[-1, 0, 1],
        }
    }
}

impl Content {
    /// Returns the reach of `body`'s shots while they have `flaw`.
    pub fn shot_reach(&self, body: Body, flaw: Option<ShotImpairment>) -> ShotReach {
        let shot = &self.cast.bodies[body].shot;
        let range = match flaw {
            Some(ShotImpairment::Short) => self.rules.shots.short_range.ceil_of(shot.range).max(1),
            Some(ShotImpairment::Slow | ShotImpairment::Wavering) | None => shot.range,
        };
        ShotReach { range, spread: shot.spread, drift: self.rules.shots.spread }
    }
}

impl ShotReach {
    /// Yields the tiles that a shot from `from` reaches, nearest first, up to and including the first that `blocks` it.
    ///
    /// A line is the same both ways, so the unblocked tiles from a target are the places to shoot it from.
    pub fn tiles(
        self,
        from: Tile,
        direction: Direction,
        blocks: impl Fn(Tile) -> bool,
    ) -> impl Iterator<Item = ShotPathTile> {
        (1..=self.range).scan(false, move |is_blocked, distance| {
            if *is_blocked {
                return None;
            }
            let tile = from + direction.offset() * distance;
            *is_blocked = blocks(tile);
            // A shot enters the tile if it has drifted less than half a tile by the tile's near edge.
            let shots =
                self.spread.sides().iter().filter(|side| side.abs() * (2 * distance - 1) < self.drift);
            Some(ShotPathTile { tile, distance, shots: shots.count() as i32, is_blocked: *is_blocked })
        })
    }
}
