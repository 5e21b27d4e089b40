//! The numbers that feats are judged by, and where each is read from.
//!
//! Whatever is about a whole run is read from the state that a save holds, so continuing neither loses nor forgives it.

use hecatia_save::Career;
use hecatia_sim::content::Content;
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring::{Grade, ScoreParts};
use hecatia_sim::session::Session;
use hecatia_sim::units::Aspect;
use hecatia_sim::world::RoomRole;
use hecatia_worldgen::{WorldParams, WorldSize};
use serde::Deserialize;

use crate::bestiary::{self, EntryKind};

/// `docs/feats.md` defines each. One that is true or false reads 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, strum::VariantArray)]
pub enum Measure {
    // Counted from the events of one fight.
    Blows,
    HitsInLine,
    HitsApart,
    Solo,
    Stride,
    Foils,
    BombSize,
    TrinityTiles,
    TrinityStones,
    BeamStones,

    // Of the fight that has just been won.
    FightHurts,
    FightCaptures,

    // Of the run so far.
    Won,
    Seconds,
    Points,
    Fights,
    TopGrades,
    Puzzles,
    Secrets,
    CleanHallways,
    Hurts,
    Accents,
    Trinities,
    Chain,
    Groove,
    CharmedBodies,
    CharmRank,
    Duets,
    Obols,

    // Of what the run was begun as.
    Rooms,
    Campaign,
    BossRush,
    Skill,
    Lunacy,
    OtherTrio,

    // Of the bestiary.
    KindsBeaten,
    ElitesBeaten,
    HallwayFoesBeaten,
    MiniBossesBeaten,
    BossesBeaten,
    CardsCaptured,
}

impl Measure {
    /// Whether it is counted from events, which a continued save does not repeat.
    pub(super) fn is_forgotten_by_saves(self) -> bool {
        self as usize <= Self::BeamStones as usize
    }

    pub(super) fn of_session(self, session: &Session) -> Option<u32> {
        let journey = session.journey.as_ref()?;
        let party = session.party();
        let rooms = || journey.world.rooms.iter().zip(&journey.exploration.rooms);
        let cleared = |role| rooms().filter(|(room, it)| room.role == role && it.is_cleared).count() as u32;
        let won_fight = journey.fight.filter(|fight| fight.grade.is_some());
        // Rules with no groove count nothing, and that must not pass for never being hurt.
        let groove = session.content.rules.rhythm.map(|_| party.groove);
        let worn = party.members.0.iter().map(|her| her.charms.iter().flatten());
        Some(match self {
            Self::FightHurts => won_fight?.hits,
            Self::FightCaptures => won_fight.and(session.sim())?.cards.as_ref()?.captured.count_ones(),
            Self::Won => matches!(journey.outcome, Some((Outcome::Won, _))).into(),
            Self::Seconds => (session.played.0 / 1_000_000).try_into().ok()?,
            Self::Points => ScoreParts::of(session)?.total().try_into().ok()?,
            Self::Fights => cleared(RoomRole::Fight) + cleared(RoomRole::Boss),
            Self::TopGrades => journey.score.grades[Grade::S as usize],
            Self::Puzzles => cleared(RoomRole::Puzzle),
            Self::Secrets => {
                rooms().filter(|(room, it)| room.role == RoomRole::Secret && it.is_visited).count() as u32
            }
            Self::CleanHallways => journey.clean_runs,
            Self::Hurts => groove?.tally.hits,
            Self::Accents => groove?.tally.accents,
            Self::Trinities => groove?.tally.trinities,
            Self::Chain => groove?.tally.best_chain,
            Self::Groove => groove?.multiplier().unsigned_abs(),
            Self::CharmedBodies => worn.filter_map(|mut charms| charms.next()).count() as u32,
            Self::CharmRank => worn.flatten().map(|held| held.rank.unsigned_abs()).max()?,
            Self::Duets => party.charms.duets.len() as u32,
            Self::Obols => party.pack.obols.try_into().ok()?,
            _ => return None,
        })
    }

    pub(super) fn of_params(self, params: WorldParams) -> Option<u32> {
        Some(match (self, params.size) {
            (Self::Rooms, WorldSize::Rooms(rooms)) => rooms as u32,
            (Self::Campaign, size) => (size == WorldSize::Campaign).into(),
            (Self::BossRush, size) => (size == WorldSize::BossRush).into(),
            (Self::Skill, _) => params.skill as u32 + 1,
            (Self::Lunacy, _) => params.variant.lunacy.0.into(),
            (Self::OtherTrio, _) => (params.variant.aspect != Aspect::Usual).into(),
            _ => return None,
        })
    }

    pub(super) fn of_career(self, career: &Career, content: &Content) -> Option<u32> {
        let beaten = || bestiary::entries(content).filter(|entry| entry.times_beaten(career) > 0);
        let count = |kind| beaten().filter(|entry| entry.kind() == kind).count();
        let count = match self {
            Self::KindsBeaten => beaten().count(),
            Self::ElitesBeaten => count(EntryKind::Elite),
            Self::HallwayFoesBeaten => count(EntryKind::HallwayFoe),
            Self::MiniBossesBeaten => count(EntryKind::MiniBoss),
            Self::BossesBeaten => count(EntryKind::Boss),
            Self::CardsCaptured => career.captured.len(),
            _ => return None,
        };
        Some(count as u32)
    }
}
