//! A run's score card as it is stored.

use hecatia_sim::scoring as sim;
use serde::{Deserialize, Serialize};

/// The limit on each sum, which is far more than any run reaches.
const MOST: u32 = 100_000_000;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreCard {
    stone_levels: u32,
    hallway_levels: u32,
    beats: u32,
    counts: u32,
    rhythm_points: u32,
    trinities: u32,
    trinity_points: u32,
    chain: u32,
    best_chain: u32,
    beats_saved: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    captures: u32,
    #[serde(default, skip_serializing_if = "is_zero")]
    capture_points: u32,
    /// S, A, B, C and D.
    grades: [u32; 5],
    merit: u32,
}

impl ScoreCard {
    pub fn of(card: sim::ScoreCard) -> Self {
        Self {
            stone_levels: card.stone_levels,
            hallway_levels: card.hallway_levels,
            beats: card.beats,
            counts: card.counts,
            rhythm_points: card.rhythm_points,
            trinities: card.trinities,
            trinity_points: card.trinity_points,
            chain: card.chain,
            best_chain: card.best_chain,
            beats_saved: card.beats_saved,
            captures: card.captures,
            capture_points: card.capture_points,
            grades: card.grades,
            merit: card.merit,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// A sum that is out of range is cut down, so that adding to it cannot overflow.
    pub fn restore(self) -> sim::ScoreCard {
        sim::ScoreCard {
            stone_levels: self.stone_levels.min(MOST),
            hallway_levels: self.hallway_levels.min(MOST),
            beats: self.beats.min(MOST),
            counts: self.counts.min(MOST),
            rhythm_points: self.rhythm_points.min(MOST),
            trinities: self.trinities.min(MOST),
            trinity_points: self.trinity_points.min(MOST),
            chain: self.chain.min(MOST),
            best_chain: self.best_chain.min(MOST),
            beats_saved: self.beats_saved.min(MOST),
            captures: self.captures.min(MOST),
            capture_points: self.capture_points.min(MOST),
            grades: self.grades.map(|count| count.min(MOST)),
            merit: self.merit.min(MOST),
        }
    }
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}
