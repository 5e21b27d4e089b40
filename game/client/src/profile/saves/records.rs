//! What outlasts a run: the best scores, and the places that can be practised.

use std::collections::BTreeSet;

use hecatia_data::WorldSource;
use hecatia_sim::content::ItemKind;
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::Party;
use hecatia_sim::room::Outcome;
use hecatia_sim::session::Session;
use hecatia_sim::world::{LinkId, RoomId};
use hecatia_worldgen::{WorldParams, WorldSize};
use serde::{Deserialize, Serialize};

use crate::profile::home::KeptFile;

/// For each size and skill.
const BEST_KEPT: usize = 10;
/// Campaigns are kept besides.
const WORLDS_KEPT: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    format: u32,
    /// The best first.
    pub scores: Vec<HighScore>,
    /// The latest first.
    pub met: Vec<VisitedWorld>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HighScore {
    #[serde(rename = "wish")]
    pub params: WorldParams,
    pub points: i64,
    pub is_won: bool,
    pub seconds: i64,
    /// As YYYYMMDD.
    pub date: u64,
    pub was_assisted: bool,
}

/// The places of one world that the player has been to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VisitedWorld {
    pub origin: WorldSource,
    pub name: String,
    pub rooms: BTreeSet<RoomId>,
    pub hallways: BTreeSet<LinkId>,
    /// The most that they have had there.
    pub upgrades: u8,
}

impl Default for Records {
    fn default() -> Self {
        Self { format: Self::FORMAT, scores: Vec::new(), met: Vec::new() }
    }
}

impl KeptFile for Records {
    const FILE: &str = "records.json";
    const FORMAT: u32 = 1;
    const LIMIT_KIB: u64 = 4096;

    fn check(&self) -> Result<(), &'static str> {
        self.met
            .iter()
            .all(|met| super::tape::is_sound_source(met.origin))
            .then_some(())
            .ok_or("a world has a size that is out of range")
    }
}

impl Records {
    /// Those that a run of `wish` is ranked among.
    pub fn rivals(&self, params: WorldParams) -> impl Iterator<Item = &HighScore> + Clone {
        self.scores
            .iter()
            .filter(move |score| (score.params.size, score.params.skill) == (params.size, params.skill))
    }

    pub fn add_score(&mut self, score: HighScore) {
        if !self.scores.contains(&score) {
            self.scores.insert(self.scores.partition_point(|other| other.points >= score.points), score);
        }
        let dropped = self.rivals(score.params).nth(BEST_KEPT).copied();
        self.scores.retain(|&score| Some(score) != dropped);
    }

    /// Notes the place that `journey` is in.
    pub fn meet(&mut self, origin: WorldSource, journey: &Journey, party: &Party) {
        let upgrades = party.members.0[0].upgrades.try_into().unwrap_or(u8::MAX);
        let mut met = VisitedWorld {
            origin,
            name: journey.world.name.clone(),
            rooms: BTreeSet::new(),
            hallways: BTreeSet::new(),
            upgrades,
        };
        match journey.at {
            Place::Room(room)
                if journey.world.rooms[room]
                    .room
                    .as_ref()
                    .is_some_and(|it| it.is_a_fight(&party.content)) =>
            {
                met.rooms.insert(room)
            }
            Place::Room(_) => return,
            Place::Hallway(link) => met.hallways.insert(link),
        };
        self.add_met(met);
    }

    /// Takes in what another copy of the game has written meanwhile.
    pub fn merge(&mut self, older: Self) {
        let newer = std::mem::replace(self, older);
        newer.scores.into_iter().for_each(|score| self.add_score(score));
        newer.met.into_iter().rev().for_each(|met| self.add_met(met));
    }

    fn add_met(&mut self, mut met: VisitedWorld) {
        if let Some(known) =
            self.met.iter().position(|it| it.origin == met.origin).map(|at| self.met.remove(at))
        {
            met.rooms.extend(known.rooms);
            met.hallways.extend(known.hallways);
            met.upgrades = met.upgrades.max(known.upgrades);
        }
        self.met.insert(0, met);
        let mut count = 0;
        self.met.retain(|met| {
            count += 1;
            count <= WORLDS_KEPT
                || met.origin.params().is_some_and(|params| params.size == WorldSize::Campaign)
        });
    }
}

impl HighScore {
    pub fn of(params: WorldParams, session: &Session, date: u64) -> Option<Self> {
        let journey = session.journey.as_ref()?;
        Some(Self {
            points: Self::parts(journey, session).iter().map(|part| part.1).sum::<i64>().max(0),
            is_won: journey.outcome?.0 == Outcome::Won,
            seconds: session.played.0 / 1_000_000,
            was_assisted: journey.was_assisted,
            params,
            date,
        })
    }

    /// A count and its points for each of: stones, clean runs, wealth, falls, and the seconds saved by a win.
    pub fn parts(journey: &Journey, session: &Session) -> [(i64, i64); 5] {
        let world = &journey.world;
        let party = session.party();
        let here = session
            .sim()
            .filter(|sim| !sim.are_doors_open())
            .map_or(0, |sim| sim.stones.len() - sim.stones_left());
        let stones = world.rooms.iter().map(|room| room.stones()).sum::<usize>()
            - journey.exploration.stones_left(world)
            + here;
        let loot = party.pack.items().filter(|&item| party.content.item(item).kind == ItemKind::Loot);
        let wealth = party.pack.obols
            + loot.map(|item| party.content.item(item).worth() * party.pack.count(item)).sum::<i32>();
        let is_won = matches!(journey.outcome, Some((Outcome::Won, _)));
        let saved =
            if is_won { (120 * world.rooms.len() as i64 - session.played.0 / 1_000_000).max(0) } else { 0 };
        [
            (stones as i64, 100),
            (journey.clean_runs.into(), 50),
            (wealth.into(), 1),
            (journey.falls.into(), -200),
            (saved, 2),
        ]
        .map(|(count, worth)| (count, count * worth))
    }
}
