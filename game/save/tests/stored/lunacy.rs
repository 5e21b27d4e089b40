//! A save keeps the rules of its lunacy and twist, and scores are ranked by lunacy.

use hecatia_data::WorldSource;
use hecatia_save::{Records, RunInfo, SavedRun, ScoreRecord};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{Recording, Session};
use hecatia_sim::units::{Lunacy, Micros, RunVariant, Ticks, Twist};
use hecatia_sim::world::RoomRole;
use hecatia_worldgen::WorldParams;

use crate::{BUILT_IN, parse, rewritten};

fn at(lunacy: u8, twist: Option<Twist>) -> WorldParams {
    let variant = RunVariant { lunacy: Lunacy(lunacy), twist, ..RunVariant::default() };
    WorldParams { variant, ..WorldParams::default() }
}

#[test]
fn a_fight_goes_on_under_its_rules_and_no_gift_is_given_twice() {
    for twist in 0..3 {
        let source = WorldSource::Generated(at(10, Some(Twist(twist))));
        let world = BUILT_IN.world(source).unwrap();
        let room = world.route_rooms().find(|&room| world.rooms[room].role == RoomRole::Fight).unwrap();
        let mut journey = Journey::new(world, 0, Ticks(0));
        journey.skip_to(Place::Room(room));
        let mut session = Session::on_journey(BUILT_IN.content.clone(), journey, BeatGrid::USUAL, Micros(0));
        session.advance(Micros::from_millis(7200));
        let info = RunInfo { source, mods: Vec::new(), songs: Vec::new() };
        let saved = parse(&rewritten(&SavedRun::new(info, Recording::of(&session).unwrap()))).unwrap();
        let (resumed, is_exact) = saved.resume();
        let [before, after] = [&session, &resumed].map(|it| it.sim().unwrap());
        assert!(is_exact && before.run_rules.met.len() >= 2);
        assert_eq!(
            (&after.run_rules.met, &after.run_rules.marks),
            (&before.run_rules.met, &before.run_rules.marks)
        );
        assert_eq!((&after.party.members, &after.party.pack), (&before.party.members, &before.party.pack));
    }
}

#[test]
fn scores_are_ranked_within_their_lunacy() {
    let mut records = Records::default();
    for (lunacy, points) in (0..20).map(|it| (0, 1000 + it)).chain([(3, 1)]) {
        let params = at(lunacy, None);
        records.add_score(ScoreRecord {
            params,
            points,
            is_won: true,
            seconds: 1,
            date: 0,
            was_assisted: false,
        });
    }
    assert_eq!([0, 1, 3].map(|lunacy| records.rivals(at(lunacy, None)).count()), [10, 0, 1]);
}
