//! The score of a run. The `score` group of `rules.ron` has the points.

mod card;
#[cfg(test)]
mod tests;

pub use card::{FightScore, Grade, ScoreCard};

use crate::content::ItemCategory;
use crate::room::Outcome;
use crate::session::Session;

/// One line of a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScorePart {
    pub count: i64,
    pub points: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreParts {
    pub stones: ScorePart,
    /// The percent of the fights' beats that counted.
    pub rhythm: ScorePart,
    pub chain: ScorePart,
    pub trinities: ScorePart,
    pub captures: ScorePart,
    /// The beats by which fights were under par.
    pub beats_saved: ScorePart,
    pub clean_runs: ScorePart,
    /// The obols that they carry, and what their loot would sell for.
    pub wealth: ScorePart,
    pub falls: ScorePart,
    /// The seconds by which a win beat par.
    pub seconds_saved: ScorePart,
    pub grade: Option<Grade>,
}

impl ScoreParts {
    /// Scores `session` as it stands. A room that is played by itself has no score.
    pub fn of(session: &Session) -> Option<Self> {
        let journey = session.journey.as_ref()?;
        let party = session.party();
        let content = &session.content;
        let rules = content.rules.score;

        let all_stones: usize = journey.world.rooms.iter().map(|room| room.stones()).sum();
        let loot = party.pack.items().filter(|&item| content.item(item).kind == ItemCategory::Loot);
        let loot_worth: i32 =
            loot.map(|item| content.rules.shop.worth(content.item(item)) * party.pack.count(item)).sum();
        let par = i64::from(rules.par_seconds_a_room) * journey.world.rooms.len() as i64;
        let is_won = matches!(journey.outcome, Some((Outcome::Won, _)));
        let seconds_saved = if is_won { (par - session.played.0 / 1_000_000).max(0) } else { 0 };

        let part = |count: i64, each: i32| ScorePart { count, points: count * i64::from(each) };
        let grooved = |count: i64, levels: u32, each: i32| ScorePart {
            count,
            points: (count + i64::from(levels)) * i64::from(each),
        };
        let earned = |count: u32, points: u32| ScorePart { count: count.into(), points: points.into() };
        let card = journey.fight.map_or(journey.score, |fight| fight.card);
        let [chain, beat_saved] =
            rules.play.map_or([0, 0], |play| [play.chain, play.beat_saved].map(|each| each as i32));
        let fights_lost = journey.falls + u32::from(journey.outcome.is_some() && !is_won);
        Some(Self {
            stones: grooved((all_stones - stones_left(session)) as i64, card.stone_levels, rules.stone),
            rhythm: earned(
                (100 * u64::from(card.counts) / u64::from(card.beats.max(card.counts).max(1))) as u32,
                card.rhythm_points,
            ),
            chain: part(card.best_chain.into(), chain),
            trinities: earned(card.trinities, card.trinity_points),
            captures: earned(card.captures, card.capture_points),
            beats_saved: part(card.beats_saved.into(), beat_saved),
            clean_runs: grooved(journey.clean_runs.into(), card.hallway_levels, rules.clean_run),
            grade: rules.play.and_then(|play| card.grade(fights_lost, &play.grades)),
            wealth: part(i64::from(party.pack.obols) + i64::from(loot_worth), rules.obol),
            falls: part(journey.falls.into(), rules.fall),
            seconds_saved: part(seconds_saved, rules.second_saved),
        })
    }

    /// Returns the parts in the order that they are shown.
    pub fn all(&self) -> [ScorePart; 10] {
        [
            self.stones,
            self.rhythm,
            self.chain,
            self.trinities,
            self.captures,
            self.beats_saved,
            self.clean_runs,
            self.wealth,
            self.falls,
            self.seconds_saved,
        ]
    }

    /// Returns the sum of the points, which is never below zero.
    pub fn total(&self) -> i64 {
        self.all().iter().map(|part| part.points).sum::<i64>().max(0)
    }
}

/// Counts the whole stones in the world, or in a room that is played by itself.
///
/// A stone that is broken in the present room is not counted, though the journey learns of it only when the room is won.
pub fn stones_left(session: &Session) -> usize {
    let Some(journey) = &session.journey else { return session.sim().map_or(0, |sim| sim.stones_left()) };
    let fight = session.sim().filter(|_| !journey.exploration.rooms[journey.room].is_cleared);
    let broken_here = fight.map_or(0, |sim| sim.stones.len() - sim.stones_left());
    journey.exploration.stones_left(&journey.world).saturating_sub(broken_here)
}
