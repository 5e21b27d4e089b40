//! The score of a run. The `score` group of `rules.ron` has the points.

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
    pub clean_runs: ScorePart,
    /// The obols that they carry, and what their loot would sell for.
    pub wealth: ScorePart,
    pub falls: ScorePart,
    /// The seconds by which a win beat par.
    pub seconds_saved: ScorePart,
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
        Some(Self {
            stones: part((all_stones - stones_left(session)) as i64, rules.stone),
            clean_runs: part(journey.clean_runs.into(), rules.clean_run),
            wealth: part(i64::from(party.pack.obols) + i64::from(loot_worth), rules.obol),
            falls: part(journey.falls.into(), rules.fall),
            seconds_saved: part(seconds_saved, rules.second_saved),
        })
    }

    /// Returns the parts in the order that they are shown.
    pub fn all(&self) -> [ScorePart; 5] {
        [self.stones, self.clean_runs, self.wealth, self.falls, self.seconds_saved]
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{on_route, room};
    use crate::units::{Micros, Ticks};

    #[test]
    fn a_stone_counts_as_soon_as_it_is_broken_and_only_once() {
        let mut session = on_route(2, 0);
        let before = stones_left(&session);
        let here = session.room().stones.len();
        session.room_mut().stones[0].hp = 0;
        assert_eq!(stones_left(&session), before - 1);
        assert_eq!(ScoreParts::of(&session).unwrap().stones, ScorePart { count: 1, points: 100 });
        session.break_stones();
        assert_eq!(stones_left(&session), before - here);
    }

    #[test]
    fn each_part_has_its_weight_and_only_a_win_saves_time() {
        let mut session = on_route(0, 0);
        let pearl = session.content.item_named("pearl").unwrap();
        session.place.party_mut().pack.add(pearl);
        session.played = Micros::from_millis(100_900);
        let journey = session.journey.as_mut().unwrap();
        journey.clean_runs = 3;
        journey.falls = 2;
        let lost = ScoreParts::of(&session).unwrap();
        assert_eq!((lost.all().map(|part| part.points), lost.total()), ([0, 150, 155, -400, 0], 0));
        session.journey.as_mut().unwrap().outcome = Some((Outcome::Won, Ticks(0)));
        let won = ScoreParts::of(&session).unwrap();
        assert_eq!((won.seconds_saved.count, won.total()), (12 * 120 - 100, 2680 - 95));
    }

    #[test]
    fn a_room_by_itself_has_stones_but_no_score() {
        let session = room("123**");
        assert_eq!((stones_left(&session), ScoreParts::of(&session)), (2, None));
    }
}
