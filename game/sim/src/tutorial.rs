//! How far the player is through the tutorial: which step is due, and how long the first hints stay up.
//!
//! The client chooses the words, since they depend on the control scheme.

use crate::room::{RoomEvent, RoomSim};
use crate::session::Session;
use crate::units::{Body, Ticks};
use crate::world::TutorialStep;

/// Returns the first step that the present room teaches and the player has not yet done.
pub fn step_due(session: &Session) -> Option<TutorialStep> {
    let sim = session.sim()?;
    let party = &sim.party;
    let is_fighting = sim.outcome.is_none();
    let on_entry = session.journal.as_ref().map(|journal| &journal.checkpoint.party);
    let is_first_visit = session.journey.as_ref().is_none_or(|journey| journey.is_first_visit);
    let has_walked = |body: Body| {
        let walk = sim.content.rules.tutorial.walk;
        sim.room.starts.is_none_or(|starts| starts[body].steps_to(sim.bodies[body].tile) >= walk)
    };
    let has_eaten = |body: Body| on_entry.is_none_or(|entry| party[body].hunger < entry[body].hunger);
    sim.room.tutorial.iter().copied().find(|step| match step {
        TutorialStep::One => sim.stones.first().is_some_and(|stone| stone.is_whole()),
        TutorialStep::Two | TutorialStep::Turn => is_fighting,
        TutorialStep::Three => is_fighting && !Body::ALL.into_iter().all(has_walked),
        TutorialStep::Feed => {
            is_first_visit
                && party.next_meal().is_ok()
                && !party[Body::Hell].hunger.is_full()
                && !Body::ALL.into_iter().any(has_eaten)
        }
        TutorialStep::Bomb => {
            is_fighting && on_entry.is_some_and(|entry| party.pack.bombs() >= entry.pack.bombs().max(1))
        }
    })
}

/// Whether `step` is about aiming and a stone that it is about is being hit, so that the player need only wait.
pub fn is_on_target(step: TutorialStep, sim: &RoomSim) -> bool {
    let stones = match step {
        TutorialStep::One => 1,
        TutorialStep::Two | TutorialStep::Turn => sim.stones.len(),
        TutorialStep::Three | TutorialStep::Feed | TutorialStep::Bomb => 0,
    };
    let memory = sim.content.rules.tutorial.hit_memory.ticks();
    sim.stones
        .iter()
        .take(stones)
        .any(|stone| stone.is_whole() && stone.hit_at.is_some_and(|hit| sim.now < hit + memory))
}

/// Times the two hints that are given once: the aim of the game after the first step, and then the first warning.
///
/// Whoever shows the game keeps one and passes it each event, so a hint's time runs from the frame that first shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstHints {
    aim_until: Option<Ticks>,
    warning_until: Option<Ticks>,
}

impl FirstHints {
    pub fn notice(&mut self, event: RoomEvent, sim: &RoomSim) {
        let reading = sim.content.rules.tutorial.reading.ticks();
        match (event, self.aim_until, self.warning_until) {
            (RoomEvent::Stepped { .. }, None, _) => self.aim_until = Some(sim.now + reading),
            (RoomEvent::Warned { .. }, Some(aim_until), None) => {
                // The warning's hint cuts in, and the other gets back the time that it loses.
                self.warning_until = Some(sim.now + reading);
                self.aim_until = Some(aim_until + reading);
            }
            _ => {}
        }
    }

    /// Whether the player should be told to break the stones.
    pub fn explains_aim(&self, sim: &RoomSim) -> bool {
        sim.stones_left() > 0 && self.aim_until.is_some_and(|until| sim.now < until)
    }

    /// Whether the player should be told to keep off marked tiles.
    pub fn explains_warning(&self, sim: &RoomSim) -> bool {
        sim.outcome.is_none() && self.warning_until.is_some_and(|until| sim.now < until)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::FoeKind;
    use crate::room::Bomb;
    use crate::session::MenuCommand;
    use crate::testing::{on_route, play, room};
    use crate::units::{Beats, Tile};

    #[test]
    fn each_step_stays_until_it_is_done() {
        let mut session = room("1.* 2.. 3.*|barren|teach one|teach two");
        assert_eq!(step_due(&session), Some(TutorialStep::One));
        session.room_mut().stones[0].hp = 0;
        assert_eq!(step_due(&session), Some(TutorialStep::Two));
        session.break_stones();
        assert_eq!(step_due(&session), None);

        let rows = "1.....* 2...... 3......|barren|teach three|teach turn";
        let due = |millis| step_due(&play(rows, "400+V 500+Right", millis));
        assert_eq!([due(1800), due(2300)], [Some(TutorialStep::Three), Some(TutorialStep::Turn)]);
    }

    #[test]
    fn feeding_and_bombing_are_judged_against_what_they_came_in_with() {
        let mut session = on_route(2, 0);
        session.room_mut().room.tutorial = vec![TutorialStep::Feed, TutorialStep::Bomb];
        session.room_mut().party.cross_segment();
        session.journal.as_mut().unwrap().checkpoint.party.cross_segment();
        assert_eq!(step_due(&session), Some(TutorialStep::Feed));
        session.feed(Body::Moon).unwrap();
        assert_eq!(step_due(&session), Some(TutorialStep::Bomb));
        session.run(MenuCommand::Bomb(Bomb::default().with(Body::Moon))).unwrap();
        assert_eq!(step_due(&session), None);
    }

    #[test]
    fn a_step_about_aiming_is_on_target_while_its_stone_is_hit() {
        let session = play("1.#* 2### 3..*|barren", "100+Right 200-Right", 3000);
        let steps = [TutorialStep::One, TutorialStep::Two, TutorialStep::Three];
        assert_eq!(steps.map(|step| is_on_target(step, session.room())), [false, true, false]);
    }

    #[test]
    fn the_first_warning_cuts_into_the_first_hint_and_gives_its_time_back() {
        let mut session = room("123*");
        let sim = session.room_mut();
        let at = Tile::default();
        let warned = RoomEvent::Warned { kind: FoeKind(0), at };
        let mut hints = FirstHints::default();
        hints.notice(warned, sim);
        assert_eq!(hints, FirstHints::default());
        hints.notice(RoomEvent::Stepped { body: Body::Hell, from: at, to: at, beat: Beats(0) }, sim);
        sim.now = Beats(4).ticks();
        hints.notice(warned, sim);
        let shown = [15, 16, 23, 24].map(|beat| {
            sim.now = Beats(beat).ticks();
            (hints.explains_warning(sim), hints.explains_aim(sim))
        });
        assert_eq!(shown, [(true, true), (false, true), (false, true), (false, false)]);
    }
}
