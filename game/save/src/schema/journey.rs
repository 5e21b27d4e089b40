//! Where a recording starts: the journey and the party as they came into a place.

use std::sync::Arc;

use hecatia_sim::hallway::CueTally;
use hecatia_sim::journey::{self as sim, PlaceChange, RoomProgress, WorldProgress};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::Checkpoint;
use hecatia_sim::units::{Micros, Ticks};
use hecatia_sim::world::World;
use serde::{Deserialize, Serialize};

use super::enums::{TileSet, TravelKind};
use super::score::ScoreCard;
use super::{Checked, Control, Names, Options, Party, convert, require, within};

/// A thousand hours, in microseconds.
const LATEST: i64 = 3_600_000_000_000;
const MOST_HELD: usize = 64;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub milli_bpm: u32,
    /// In microseconds of the song.
    pub time: i64,
    /// In microseconds by the wall clock.
    pub played: i64,
    pub options: Options,
    pub held: Vec<Control>,
    pub journey: Journey,
    pub party: Party,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Journey {
    seed: u64,
    at: Place,
    room: usize,
    arrival: Arrival,
    segments: u32,
    clean_runs: u32,
    falls: u32,
    #[serde(default, skip_serializing_if = "ScoreCard::is_empty")]
    score: ScoreCard,
    last_run: Option<Tally>,
    is_in_a_new_region: bool,
    is_first_visit: bool,
    guide: Option<usize>,
    was_assisted: bool,
    #[serde(rename = "memory")]
    explored: Explored,
    camp: usize,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Place {
    Room(usize),
    Hallway(usize),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Arrival {
    way: TravelKind,
    by: Option<usize>,
    /// In ticks.
    at: i64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Tally {
    passes: u32,
    misses: u32,
    strays: u32,
    streak: u32,
    segments: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Explored {
    rooms: Vec<ExploredRoom>,
    walked_from: Vec<Option<usize>>,
    keys: Vec<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    answers: Vec<Answer>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Answer {
    encounter: String,
    choice: String,
    is_lost: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct ExploredRoom {
    is_visited: bool,
    is_scouted: bool,
    is_cleared: bool,
    opened: TileSet,
}

impl Start {
    pub fn of(checkpoint: &Checkpoint) -> Self {
        Self {
            milli_bpm: checkpoint.grid.milli_bpm() as u32,
            time: checkpoint.time.0,
            played: checkpoint.played.0,
            options: checkpoint.options.into(),
            held: convert(&checkpoint.held),
            journey: Journey::of(&checkpoint.journey),
            party: Party::of(&checkpoint.party),
        }
    }

    pub fn restore(&self, world: Arc<World>, names: &Names) -> Checked<Checkpoint> {
        let grid = BeatGrid::from_milli_bpm(within("the tempo", self.milli_bpm, 20_000..=400_000)?);
        let time = Micros(within("the time", self.time, -LATEST..=LATEST)?);
        require(self.journey.arrival.at == grid.tick_at(time).0, "it does not start as they arrive")?;
        require(self.held.len() <= MOST_HELD, "too many controls are held")?;
        Ok(Checkpoint {
            grid,
            time,
            played: Micros(within("the time played", self.played, 0..=LATEST)?),
            options: self.options.restore()?,
            held: convert(&self.held),
            journey: self.journey.restore(world).ok_or("its journey is not one through its world")?,
            party: self.party.restore(names)?,
        })
    }
}

impl Journey {
    fn of(journey: &sim::Journey) -> Self {
        let room = |room: &RoomProgress| ExploredRoom {
            is_visited: room.is_visited,
            is_scouted: room.is_scouted,
            is_cleared: room.is_cleared,
            opened: room.opened.into(),
        };
        let tally = |CueTally { passes, misses, strays, streak, segments }| Tally {
            passes,
            misses,
            strays,
            streak,
            segments,
        };
        Self {
            seed: journey.seed,
            at: match journey.at {
                sim::Place::Room(room) => Place::Room(room),
                sim::Place::Hallway(link) => Place::Hallway(link),
            },
            room: journey.room,
            arrival: Arrival {
                way: journey.arrival.way.into(),
                by: journey.arrival.by,
                at: journey.arrival.at.0,
            },
            segments: journey.segments,
            clean_runs: journey.clean_runs,
            falls: journey.falls,
            score: ScoreCard::of(journey.score),
            last_run: journey.last_run.map(tally),
            is_in_a_new_region: journey.is_in_a_new_region,
            is_first_visit: journey.is_first_visit,
            guide: journey.guide,
            was_assisted: journey.was_assisted,
            explored: Explored {
                rooms: journey.exploration.rooms.iter().map(room).collect(),
                walked_from: journey.exploration.walked_from.clone(),
                keys: journey.exploration.keys.clone(),
                answers: journey
                    .exploration
                    .answers
                    .iter()
                    .cloned()
                    .map(|sim::Answer { encounter, choice, is_lost }| Answer { encounter, choice, is_lost })
                    .collect(),
            },
            camp: journey.camp,
        }
    }

    fn restore(&self, world: Arc<World>) -> Option<sim::Journey> {
        let room = |room: &ExploredRoom| RoomProgress {
            is_visited: room.is_visited,
            is_scouted: room.is_scouted,
            is_cleared: room.is_cleared,
            opened: room.opened.into(),
        };
        let tally = |Tally { passes, misses, strays, streak, segments }| CueTally {
            passes,
            misses,
            strays,
            streak,
            segments,
        };
        let journey = sim::Journey {
            world: world.clone(),
            seed: self.seed,
            at: match self.at {
                Place::Room(room) => sim::Place::Room(room),
                Place::Hallway(link) => sim::Place::Hallway(link),
            },
            room: self.room,
            arrival: PlaceChange {
                way: self.arrival.way.into(),
                by: self.arrival.by,
                at: Ticks(self.arrival.at),
            },
            departure: None,
            retrace: None,
            outcome: None,
            segments: self.segments,
            clean_runs: self.clean_runs,
            falls: self.falls,
            score: self.score.restore(),
            fight: None,
            last_run: self.last_run.map(tally),
            is_in_a_new_region: self.is_in_a_new_region,
            is_first_visit: self.is_first_visit,
            guide: self.guide,
            was_assisted: self.was_assisted,
            is_practice: false,
            practised_phase: None,
            exploration: WorldProgress {
                rooms: self.explored.rooms.iter().map(room).collect(),
                walked_from: self.explored.walked_from.clone(),
                keys: self.explored.keys.clone(),
                answers: self
                    .explored
                    .answers
                    .iter()
                    .cloned()
                    .map(|Answer { encounter, choice, is_lost }| sim::Answer { encounter, choice, is_lost })
                    .collect(),
            },
            camp: self.camp,
        };
        journey.within(world)
    }
}
