//! How far the player is through the tutorial: which step is due, and how long the first hints stay up.
//!
//! The client chooses the words, since they depend on the control scheme.

use crate::room::{RoomEvent, RoomSim};
use crate::session::Session;
use crate::units::{Body, Direction, DistanceField, Ticks, TileSet};
use crate::world::TutorialStep;

/// Returns the first step that the present room teaches and the player has not yet done.
pub fn step_due(session: &Session) -> Option<TutorialStep> {
    let sim = session.sim()?;
    let party = &sim.party;
    let is_fighting = sim.outcome.is_none();
    let on_entry = session.journal.as_ref().map(|journal| &journal.checkpoint.party);
    let is_first_visit = session.journey.as_ref().is_none_or(|journey| journey.is_first_visit);

    let lesson = sim.rhythm_lesson();
    let is_drumming =
        lesson.is_some_and(|it| it != TutorialStep::Accent || is_on_target(TutorialStep::One, sim));
    let has_eaten = |body: Body| on_entry.is_none_or(|entry| party[body].hunger < entry[body].hunger);
    sim.room.tutorial.iter().copied().find(|&step| match step {
        TutorialStep::One | TutorialStep::Two | TutorialStep::Three | TutorialStep::Turn if is_drumming => {
            false
        }
        // She may lose the groove again before she has called the Trinity.
        TutorialStep::Groove if lesson == Some(TutorialStep::Trinity) => {
            !party.groove.can_call_trinity() && sim.lesson_progress().0 == 0
        }
        TutorialStep::Accent | TutorialStep::Groove | TutorialStep::Trinity => {
            is_drumming && lesson == Some(step)
        }
        TutorialStep::One => sim.stones.first().is_some_and(|stone| stone.is_whole()),
        TutorialStep::Two | TutorialStep::Turn => is_fighting,
        TutorialStep::Three => is_fighting && !Body::ALL.into_iter().all(|body| has_walked(body, sim)),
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

/// Whether `step` is about aiming, and the stone that it is about is being hit.
pub fn is_on_target(step: TutorialStep, sim: &RoomSim) -> bool {
    let memory = sim.content.rules.tutorial.hit_memory.ticks();
    matches!(step, TutorialStep::One | TutorialStep::Two | TutorialStep::Turn)
        && sim
            .stones
            .iter()
            .find(|stone| stone.is_standing())
            .and_then(|stone| stone.hit_at)
            .is_some_and(|hit| sim.now < hit + memory)
}

/// Whether the three stand in a triangle, and not a line, that has a stone in it or on it.
pub fn surround_a_stone(sim: &RoomSim) -> bool {
    let zone = sim.trinity_zone();
    !sim.is_trinity_a_beam()
        && sim.stones.iter().any(|stone| stone.is_standing() && zone.contains(stone.tile))
}

/// What one body should do next to hit the stone that a prompt is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guidance {
    pub body: Body,
    pub direction: Direction,
    /// The steps before she has it in line and in range. At 0, `direction` is where it lies.
    pub steps: i32,
}

/// Returns the way to the first standing stone from where they are now, for whoever `step` is about that is nearest.
pub fn guidance(step: TutorialStep, sim: &RoomSim) -> Option<Guidance> {
    let stone = sim.stones.iter().find(|stone| stone.is_standing())?.tile;
    let guide = |body: Body| {
        let open = sim.walkable(body);
        let here = sim.bodies[body].tile;
        let mut posts = TileSet::default();
        for direction in Direction::ALL {
            let line = sim
                .content
                .shot_reach(body, None)
                .tiles(stone, direction.opposite(), |tile| sim.room.ground(tile).is_solid());
            for tile in line.map(|it| it.tile).filter(|&tile| open.contains(tile)) {
                if tile == here {
                    return Some(Guidance { body, direction, steps: 0 });
                }
                posts.insert(tile);
            }
        }
        let distances = DistanceField::to(posts, open);
        Some(Guidance { body, direction: distances.downhill(here)?, steps: distances.at(here) })
    };
    let is_aiming = |body: Body| sim.is_aiming_at_a_target(body, sim.bodies[body].facing);
    let is_meant = |&body: &Body| match step {
        TutorialStep::One | TutorialStep::Accent => body == Body::Hell,
        _ if is_on_target(step, sim) && Body::ALL.into_iter().any(is_aiming) => is_aiming(body),
        TutorialStep::Two => body == Body::Earth,
        TutorialStep::Three => !has_walked(body, sim),
        _ => true,
    };
    Body::ALL.into_iter().filter(is_meant).filter_map(guide).min_by_key(|guidance| guidance.steps)
}

fn has_walked(body: Body, sim: &RoomSim) -> bool {
    let walk = sim.content.rules.tutorial.walk;
    sim.room.starts.is_none_or(|starts| starts[body].steps_to(sim.bodies[body].tile) >= walk)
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
    use crate::party::PartyEventKind;
    use crate::room::Bomb;
    use crate::session::MenuCommand;
    use crate::testing::{builtin_room, keys, on_route, play, room};
    use crate::units::{Beats, Micros, RuleOptions, Tile};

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
        let steps = [TutorialStep::One, TutorialStep::Two, TutorialStep::Three];
        let mut session = play("1.#* 2### 3..*|barren", "100+Right 200-Right", 3000);
        assert_eq!(steps.map(|step| is_on_target(step, session.room())), [false; 3]);
        session.room_mut().stones[0].hp = 0;
        assert_eq!(
            steps[1..].iter().map(|&step| is_on_target(step, session.room())).collect::<Vec<_>>(),
            [true, false]
        );
    }

    #[test]
    fn following_the_guidance_from_any_tile_of_the_garden_ends_with_the_stone_being_hit() {
        for (name, step, broken) in [
            ("garden-1", TutorialStep::One, 0),
            ("garden-1", TutorialStep::Two, 1),
            ("garden-2", TutorialStep::Turn, 0),
        ] {
            let mut session = builtin_room(name, 0);
            let sim = session.room_mut();
            for stone in &mut sim.stones[..broken] {
                stone.hp = 0;
            }
            let body = guidance(step, sim).unwrap().body;
            let reachable = TileSet::from_iter([sim.bodies[body].tile]).spread(sim.walkable(body));
            for start in reachable.iter() {
                sim.bodies[body].tile = start;
                let mut next = guidance(step, sim).unwrap();
                while next.steps > 0 {
                    sim.bodies[next.body].tile = sim.bodies[next.body].tile.toward(next.direction);
                    let steps = next.steps;
                    next = guidance(step, sim).unwrap();
                    assert_eq!(next.steps, steps - 1, "{name} from {start:?}");
                }
                sim.bodies[next.body].facing = next.direction;
                assert!(sim.is_aiming_at_a_target(next.body, next.direction), "{name} from {start:?}");
                sim.bodies = builtin_room(name, 0).room().bodies.clone();
            }
        }
    }

    /// Taps each of `taps` on its own beat, from beat `first`.
    fn drum(first: i64, taps: &str) -> String {
        (first..)
            .zip(taps.chars())
            .map(|(beat, key)| format!("{}+{key} {}-{key} ", beat * 500, beat * 500 + 80))
            .collect()
    }

    const AIM: &str = "100+Right 200-Right ";

    #[test]
    fn the_accents_stone_lasts_until_she_has_accented_or_plainly_cannot() {
        let rows = "1..* 2### 3###|barren|teach one|teach accent";
        let at = |keys: &str, beat: i64| {
            let session = play(rows, &format!("{AIM}{keys}"), beat * 500);
            (step_due(&session), session.room().stones_left())
        };
        assert_eq!(at("", 60), (Some(TutorialStep::Accent), 1));
        assert_eq!(at(&drum(30, "ZZZ"), 90), (Some(TutorialStep::Accent), 1));
        assert_eq!(at(&drum(30, "ZZZZ"), 40), (None, 0));
        assert_eq!(at("", 80), (None, 0));
        assert_eq!(at("5000+Left 5100-Left", 20), (Some(TutorialStep::One), 1));
    }

    #[test]
    fn the_groove_and_then_the_trinity_are_taught_on_the_last_stone() {
        let rows = "123..*|barren|teach turn|teach groove|teach trinity";
        let at = |taps: &str, beat: i64| {
            let session = play(rows, &format!("{AIM}{}", drum(2, taps)), beat * 500 + 200);
            (step_due(&session), session.room().stones_left())
        };
        let twelve = "Z".repeat(12);
        assert_eq!(at(&twelve[1..], 13), (Some(TutorialStep::Groove), 1));
        assert_eq!(at(&twelve, 14), (Some(TutorialStep::Trinity), 1));
        assert_eq!(at(&twelve, 40), (Some(TutorialStep::Groove), 1));
        assert_eq!(at(&format!("{twelve}ZXCV"), 17), (None, 0));
        assert_eq!(at("", 80), (None, 0));
    }

    #[test]
    fn whoever_does_as_the_second_lawn_says_is_taught_each_step_in_turn_and_wins() {
        let mut session = builtin_room("garden-2", 0);
        let walk = "400+V 500+Right 4500-Right 4600-V 5200+Up 5300-Up ";
        let mut keys = keys(&format!("{walk}{}", drum(40, &format!("{}ZXCV", "X".repeat(14)))));
        let mut steps = Vec::new();
        for tenth in 0..290 {
            keys.play_until(Micros::from_millis(tenth * 100), &mut session);
            steps.push(step_due(&session));
        }
        steps.dedup();
        let taught =
            [TutorialStep::Three, TutorialStep::Turn, TutorialStep::Groove, TutorialStep::Trinity].map(Some);
        assert_eq!((&steps[..4], steps.last(), session.room().stones_left()), (&taught[..], Some(&None), 0));
    }

    #[test]
    fn a_stone_that_a_lesson_keeps_blocks_further_shots_and_says_so() {
        let session = play("1..* 2### 3###|barren|teach one|teach accent", AIM, 12_000);
        let last = session.party().events.iter().rfind(|event| event.kind != PartyEventKind::Missed);
        assert!(session.room().is_kept(0) && last.unwrap().kind == PartyEventKind::Blocked);
    }

    #[test]
    fn only_a_triangle_around_a_stone_surrounds_it() {
        let surround =
            ["1...2 ..*.. ..3..", "123.*", "12..* 3...."].map(|rows| surround_a_stone(room(rows).room()));
        assert_eq!(surround, [true, false, false]);
    }

    #[test]
    fn whoever_is_on_target_is_the_one_who_is_told_to_drum() {
        let session = play("2....... 1....... 3......*|barren", "100+Right 200-Right", 4000);
        assert_eq!(guidance(TutorialStep::Two, session.room()).unwrap().body, Body::Moon);
    }

    #[test]
    fn free_mode_has_no_lessons_in_rhythm() {
        let mut session = room("1..* 2### 3###|barren|teach accent|teach groove");
        session.set_options(RuleOptions { is_free: true, ..session.options() });
        session.room_mut().bodies[Body::Hell].facing = Direction::Right;
        session.wait(30);
        assert_eq!(session.room().stones_left(), 0);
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
