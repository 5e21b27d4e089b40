//! What outlasts a run: the best scores, and the places that can be practised.

use std::collections::{BTreeMap, BTreeSet};

use hecatia_data::WorldSource;
use hecatia_sim::journey::Place;
use hecatia_sim::session::Session;
use hecatia_sim::world::{LinkId, RoomId};
use hecatia_worldgen::WorldParams;
use serde::{Deserialize, Serialize};

use crate::JsonFile;
use crate::schema::{Params, Source};

/// For each size, skill and lunacy.
const BEST_KEPT: usize = 10;
/// Campaigns are kept besides.
const WORLDS_KEPT: usize = 30;

/// Format 1 is the same, but that no world has a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredRecords", into = "StoredRecords")]
pub struct Records {
    /// The best first.
    pub scores: Vec<ScoreRecord>,
    /// The latest first.
    pub worlds: Vec<VisitedWorld>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreRecord {
    pub params: WorldParams,
    pub points: i64,
    pub is_won: bool,
    pub seconds: i64,
    /// As YYYYMMDD.
    pub date: u64,
    pub was_assisted: bool,
}

/// The places of one world that the player has been to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisitedWorld {
    pub source: WorldSource,
    /// The number of the file that holds it. None for one that release 1 recorded.
    pub(crate) file: Option<u32>,
    pub name: String,
    pub rooms: BTreeSet<RoomId>,
    pub hallways: BTreeSet<LinkId>,
    /// The latest phase of each boss that has been met, by her room. It is left out while it is her first.
    pub phases: BTreeMap<RoomId, usize>,
    /// The most that they have had there.
    pub upgrades: u8,
}

impl JsonFile for Records {
    const FILE: &str = "records.json";
    const FORMAT: u64 = 2;
    const LIMIT_KIB: u64 = 4096;

    fn apply_changes(&mut self, before: &Self, after: &Self) {
        self.worlds.retain(|world| after.worlds.contains(world) || !before.worlds.contains(world));
        for &score in after.scores.iter().filter(|score| !before.scores.contains(score)) {
            self.add_score(score);
        }
        for world in after.worlds.iter().rev().filter(|world| !before.worlds.contains(world)) {
            self.add_world(world.clone());
        }
    }
}

impl Records {
    /// Returns the scores that a run of `params` is ranked among.
    pub fn rivals(&self, params: WorldParams) -> impl Iterator<Item = &ScoreRecord> + Clone {
        let class = |params: WorldParams| {
            (params.size, params.skill, params.variant.lunacy, params.variant.twist.is_some())
        };
        self.scores.iter().filter(move |score| class(score.params) == class(params))
    }

    pub fn add_score(&mut self, score: ScoreRecord) {
        if !self.scores.contains(&score) {
            self.scores.insert(self.scores.partition_point(|other| other.points >= score.points), score);
        }
        let dropped = self.rivals(score.params).nth(BEST_KEPT).copied();
        self.scores.retain(|&score| Some(score) != dropped);
    }

    /// Notes the place that `journey` is in, if it is a fight or a hallway. Returns whether it is.
    pub(crate) fn visit(&mut self, source: WorldSource, file: u32, session: &Session) -> bool {
        let Some(journey) = &session.journey else { return false };
        let party = session.party();
        let is_a_fight = |room: RoomId| {
            journey.world.rooms[room].room.as_ref().is_some_and(|it| it.is_a_fight(&party.content))
        };
        let (room, hallway) = match journey.at {
            Place::Room(room) if is_a_fight(room) => (Some(room), None),
            Place::Room(_) => return false,
            Place::Hallway(link) => (None, Some(link)),
        };
        self.add_world(VisitedWorld {
            source,
            file: Some(file),
            name: journey.world.name.clone(),
            rooms: room.into_iter().collect(),
            hallways: hallway.into_iter().collect(),
            phases: room.zip(Some(boss_phase(session)).filter(|&phase| phase > 0)).into_iter().collect(),
            upgrades: party.members.0[0].upgrades.try_into().unwrap_or(u8::MAX),
        });
        true
    }

    /// Gives the places that were met in one world's file to another, which has the same map.
    pub(crate) fn move_visits(&mut self, source: WorldSource, from: u32, to: u32) {
        if let Some(index) =
            self.worlds.iter().position(|known| (known.source, known.file) == (source, Some(from)))
        {
            let world = self.worlds.remove(index);
            self.add_world(VisitedWorld { file: Some(to), ..world });
        }
    }

    fn add_world(&mut self, mut world: VisitedWorld) {
        if let Some(place) =
            self.worlds.iter().position(|known| (known.source, known.file) == (world.source, world.file))
        {
            let known = self.worlds.remove(place);
            world.rooms.extend(known.rooms);
            world.hallways.extend(known.hallways);
            for (room, phase) in known.phases {
                let latest = world.phases.entry(room).or_default();
                *latest = phase.max(*latest);
            }
            world.upgrades = world.upgrades.max(known.upgrades);
        }
        self.worlds.insert(0, world);
        let mut count = 0;
        self.worlds.retain(|world| {
            count += 1;
            count <= WORLDS_KEPT || world.source.is_campaign()
        });
    }
}

/// Returns the phase of the boss who is being fought, or else 0.
pub(crate) fn boss_phase(session: &Session) -> usize {
    session.sim().and_then(|sim| sim.mini_boss()).map_or(0, |boss| boss.phase)
}

#[derive(Serialize, Deserialize)]
struct StoredRecords {
    format: u64,
    scores: Vec<StoredScore>,
    met: Vec<StoredWorld>,
}

#[derive(Serialize, Deserialize)]
struct StoredScore {
    wish: Params,
    points: i64,
    is_won: bool,
    seconds: i64,
    date: u64,
    was_assisted: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredWorld {
    origin: Source,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    file: Option<u32>,
    name: String,
    rooms: BTreeSet<usize>,
    hallways: BTreeSet<usize>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    phases: BTreeMap<usize, usize>,
    upgrades: u8,
}

impl From<StoredRecords> for Records {
    fn from(stored: StoredRecords) -> Self {
        let score = |StoredScore { wish, points, is_won, seconds, date, was_assisted }| ScoreRecord {
            params: wish.into(),
            points,
            is_won,
            seconds,
            date,
            was_assisted,
        };
        let world = |StoredWorld { origin, file, name, rooms, hallways, phases, upgrades }| VisitedWorld {
            source: origin.into(),
            file,
            name,
            rooms,
            hallways,
            phases,
            upgrades,
        };
        Self {
            scores: stored.scores.into_iter().map(score).collect(),
            worlds: stored.met.into_iter().map(world).collect(),
        }
    }
}

impl From<Records> for StoredRecords {
    fn from(records: Records) -> Self {
        let score = |ScoreRecord { params, points, is_won, seconds, date, was_assisted }| StoredScore {
            wish: params.into(),
            points,
            is_won,
            seconds,
            date,
            was_assisted,
        };
        let world = |VisitedWorld { source, file, name, rooms, hallways, phases, upgrades }| StoredWorld {
            origin: source.into(),
            file,
            name,
            rooms,
            hallways,
            phases,
            upgrades,
        };
        Self {
            format: Records::FORMAT,
            scores: records.scores.into_iter().map(score).collect(),
            met: records.worlds.into_iter().map(world).collect(),
        }
    }
}
