//! Each goal, met and failed.

use super::*;
use crate::session::Session;
use crate::testing::{Key, content, room};
use crate::units::{Beats, Direction, Ground, RuleOptions, SteeringOrder};
use crate::world::Room;

/// The first stone is in the middle, at (6, 3).
const HALL: &str =
    "1............ ............. ............. ......*...... ............. ............. 2.........*.3";

fn hall(legend: &str) -> Session {
    room(&format!("{HALL}|{legend}"))
}

fn stand(session: &mut Session, body: Body, (x, y): (i32, i32), facing: Direction) {
    let sim = session.room_mut();
    sim.bodies[body].tile = Tile::new(x, y);
    sim.obey(body, SteeringOrder::Turn(facing));
}

fn hold_fire(session: &mut Session) {
    for her in &mut session.room_mut().party.members.0 {
        her.stun = 9999;
    }
}

fn reports(session: &Session, wanted: GoalEvent) -> usize {
    session
        .room()
        .events
        .iter()
        .filter(|it| matches!(it, RoomEvent::Goal { event, .. } if *event == wanted))
        .count()
}

fn key_of(body: Body) -> Key {
    [Key::Z, Key::X, Key::C][body as usize]
}

#[test]
fn a_stone_that_is_shot_from_one_side_leaps_on_a_bar_line_to_where_it_showed() {
    let mut session = hall("goal fleeing|barren");
    stand(&mut session, Body::Moon, (1, 3), Direction::Right);
    let (to, leaps_on) = loop {
        session.wait(1);
        let GoalState::Fleeing(fleeing) = &session.room().goal.state else { unreachable!() };
        if let Runner::Crouching { to, leaps_on } = fleeing.runners[0] {
            break (to, leaps_on);
        }
        assert!(session.tick < Beats(8).ticks());
    };
    session.wait((leaps_on - session.tick.beat()).0);
    assert_eq!((session.room().stones[0].tile, leaps_on.within_bar()), (to, 0));
    assert_ne!(to.y, 3);
}

#[test]
fn crossfire_pins_a_stone_until_it_breaks() {
    let mut session = hall("goal fleeing|barren");
    stand(&mut session, Body::Moon, (2, 3), Direction::Right);
    stand(&mut session, Body::Hell, (6, 0), Direction::Down);
    session.wait(10);
    let stone = &session.room().stones[0];
    assert!(!stone.is_whole() && stone.tile == Tile::new(6, 3));
}

#[test]
fn a_warded_stone_breaks_only_when_its_keeper_falls_and_then_the_next_wave_comes() {
    let mut session = room("1.......... .*..*..*.*. 2.........3|goal waves|brood drifter");
    hold_fire(&mut session);
    session.wait(6);
    let sim = session.room_mut();
    sim.crack(0, Body::Hell, 9999, false);
    assert_eq!((sim.stones_left(), sim.foes.len(), sim.stones[3].is_buried()), (4, 3, true));
    sim.blast(TileSet::rectangle(Tile::default(), sim.room.size()), 9999);
    session.wait(5);
    assert_eq!((session.room().stones_left(), session.room().foes.len()), (1, 1));
}

/// Plays the first answer with the keys that `keys_for` gives for each note. Returns the caller's HP.
fn answer_with(keys_for: fn(Body) -> Key) -> i32 {
    let mut session = hall("goal echo|barren");
    hold_fire(&mut session);
    for _ in 0..13 {
        let GoalState::Echo(echo) = &session.room().goal.state else { unreachable!() };
        if let Some(body) = echo.wanted(session.tick.beat()) {
            session.press(&[keys_for(body)], 0);
        }
        session.wait(1);
    }
    session.room().stones[0].hp
}

#[test]
fn a_call_is_answered_by_its_own_keys_and_not_by_all_three() {
    assert_eq!(answer_with(key_of), 0);
    assert_eq!(answer_with(|_| Key::V), content().cast.stone.hp);
}

#[test]
fn shots_alone_break_a_calling_stone_more_slowly() {
    let beats = |legend| {
        let mut session = hall(legend);
        stand(&mut session, Body::Moon, (2, 3), Direction::Right);
        (0..99).position(|_| {
            session.wait(1);
            !session.room().stones[0].is_whole()
        })
    };
    let (plain, calling) = (beats("barren").unwrap(), beats("goal echo|barren").unwrap());
    assert!(plain < calling && calling <= 2 * plain, "{plain} {calling}");
}

#[test]
fn the_round_stone_moves_only_along_its_track_and_only_for_each_legs_owner() {
    for half_steps in [false, true] {
        let mut session = hall("goal push 7,4 9,4 9,2|barren");
        session.room_mut().set_options(RuleOptions { half_steps, ..RuleOptions::default() });
        let mut push = |body, from, way, beats| {
            stand(&mut session, body, from, way);
            session.press(&[key_of(body), Key::toward(way)], if half_steps { 2 * beats } else { beats });
            session.wait(1);
            (session.room().stones[0].tile, session.room().stones_left())
        };
        assert_eq!(push(Body::Hell, (6, 2), Direction::Down, 1), (Tile::new(6, 3), 2));
        assert_eq!(push(Body::Earth, (5, 3), Direction::Right, 1), (Tile::new(6, 3), 2));
        // Earth is left on the track, and is knocked aside.
        push(Body::Earth, (7, 3), Direction::Left, 1);
        assert_eq!(push(Body::Hell, (5, 3), Direction::Right, 3), (Tile::new(8, 3), 1));
        assert_eq!(push(Body::Earth, (8, 4), Direction::Up, 2), (Tile::new(8, 1), 0));
    }
}

#[test]
fn a_goal_that_comes_no_nearer_leaves_stones_that_can_be_shot() {
    for legend in ["goal push 7,4 9,4|barren", "goal waves|brood thief", "goal lantern 4,4|barren"] {
        let mut session = hall(legend);
        hold_fire(&mut session);
        assert!(session.room().stones.iter().all(Stone::is_warded));
        session.wait(100);
        let sim = session.room_mut();
        for _ in 0..3 {
            sim.blast(TileSet::rectangle(Tile::default(), sim.room.size()), 9999);
        }
        assert_eq!(sim.stones_left(), 0, "{legend}");
    }
}

#[test]
fn a_lantern_that_is_guarded_breaks_the_stones_and_one_that_is_not_goes_out() {
    let play = |is_guarded: bool| {
        let mut session = hall("goal lantern 4,4|barren");
        hold_fire(&mut session);
        for _ in 0..40 {
            if let Some(&moth) = session.room().moths().first().filter(|_| is_guarded) {
                session.room_mut().bodies[Body::Hell].tile = moth.tile;
            }
            session.wait(1);
        }
        let sim = session.room();
        (sim.stones_left(), reports(&session, GoalEvent::Lapsed), sim.party[Body::Moon].stress > 0)
    };
    assert_eq!(play(true), (0, 0, false));
    assert_eq!(play(false), (2, 1, true));
}

#[test]
fn a_chorus_hurts_only_on_lines_that_it_marked_a_bar_ahead_and_ends_by_itself() {
    let mut session = room("1.........* .....*...** ..2.....**. .......3...|goal chorus");
    let mut marked = vec![TileSet::default(); 5];
    let mut hits = 0;
    while session.room().is_fighting() {
        let before = session.room().party.members.0.each_ref().map(|her| her.wounds);
        session.wait(1);
        let sim = session.room();
        for body in Body::ALL.into_iter().filter(|&body| sim.party[body].wounds > before[body as usize]) {
            // The hit lands just after the beat on which its mark is gone.
            assert!(marked.iter().rev().skip(1).take(4).all(|zone| zone.contains(sim.bodies[body].tile)));
            hits += 1;
        }
        marked.push(sim.goal_marks());
        assert!(marked.len() < 80);
    }
    assert!(hits > 0 && session.room().are_doors_open());
}

#[test]
fn the_floor_falls_on_bar_lines_spares_moon_and_is_whole_once_the_room_is_won() {
    let mut session = hall("goal collapse|barren");
    hold_fire(&mut session);
    let rows = session.room().room.rows.clone();
    let holes = |session: &Session| session.room().room.tiles().filter(|it| it.1 == Ground::Hole).count();
    for _ in 0..40 {
        let before = holes(&session);
        session.wait(1);
        let sim = session.room();
        let is_on_a_bar_line = sim.now.beat().within_bar() == 0;
        assert!(is_on_a_bar_line || holes(&session) == before);
        assert!(is_on_a_bar_line || sim.room.ground(sim.bodies[Body::Hell].tile).is_firm());
    }
    let party = &session.room().party;
    assert!(holes(&session) > 0 && party[Body::Hell].wounds > 0 && party[Body::Moon].wounds == 0);
    session.break_stones();
    assert_eq!(session.room().room.rows, rows);
}

#[test]
fn a_bad_goal_in_a_room_file_is_refused_on_its_own_line() {
    for (line, cause) in [
        ("goal dance", "`dance`"),
        ("goal lantern", "one place"),
        ("goal lantern 4,1", "empty floor"),
        ("goal lantern 0,0", "outside"),
        ("goal push 4,1 5,2", "a row or a column"),
        ("goal push 5,1 5,2", "at a stone"),
        ("goal push 4,1 4,2", "behind the start"),
        ("goal echo x", "COLUMN,ROW"),
    ] {
        let error = Room::parse(&format!("123*..\n......\n{line}"), &content()).unwrap_err();
        assert!(error.line == 3 && error.cause.contains(cause), "{line}: {error:?}");
    }
}
