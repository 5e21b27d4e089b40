//! An encounter's answer is kept by the journal, and then by the checkpoint.

use hecatia_data::WorldSource;
use hecatia_save::{RunInfo, SavedRun};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{MenuCommand, Recording, Session};
use hecatia_sim::units::{Body, Door, Micros, Ticks};
use hecatia_worldgen::{WorldParams, WorldSize};

use crate::{BUILT_IN, parse, rewritten};

#[test]
fn an_answer_survives_a_save_in_its_room_and_in_the_next_place() {
    let source = WorldSource::Generated(WorldParams { size: WorldSize::Rooms(30), ..WorldParams::default() });
    let world = BUILT_IN.world(source).unwrap();
    let is_it =
        |&room: &usize| world.rooms[room].room.iter().any(|it| it.encounter.is_some() && it.puzzle.is_none());
    let room = world.route_rooms().find(is_it).unwrap();
    let mut journey = Journey::new(world.clone(), 0, Ticks(0));
    journey.skip_to(Place::Room(room));
    let mut session = Session::on_journey(BUILT_IN.content.clone(), journey, BeatGrid::USUAL, Micros(0));
    session.advance(Micros::from_millis(2000));
    assert!((0..4).any(|choice| session.run(MenuCommand::Choose(choice, Body::Earth)).is_ok()));
    let answers = session.journey.as_ref().unwrap().exploration.answers.clone();

    for has_left in [false, true] {
        if has_left {
            assert!((0..4).any(|door| session.run(MenuCommand::Dash(Door(door))).is_ok()));
        }
        session.advance(session.now + Micros::from_millis(6000));
        let info = RunInfo { source, mods: Vec::new(), songs: Vec::new() };
        let saved = parse(&rewritten(&SavedRun::new(info, Recording::of(&session).unwrap()))).unwrap();
        let (resumed, is_exact) = saved.resume();
        let journey = resumed.journey.as_ref().unwrap();
        assert!(is_exact && journey.world == world && (journey.at != Place::Room(room)) == has_left);
        assert_eq!(
            (&journey.exploration.answers, resumed.party().pack.obols),
            (&answers, session.party().pack.obols)
        );
        assert!(!resumed.is_encounter_due());
    }
}
