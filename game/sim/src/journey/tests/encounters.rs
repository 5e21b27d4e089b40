//! Encounters and amenities, stood in the authored route's first room.

use super::*;
use crate::content::{AmenityId, CharmId, Content, Payer};
use crate::party::{CharmSlot, Refusal};
use crate::session::MenuCommand;
use crate::testing::arriving;
use crate::units::Fraction;
use crate::world::{PlacedEncounter, Room, RoomType};

const STOP: usize = 2;
const CORNER: Tile = Tile::new(0, 0);

fn in_a_room(seed: u64, furnish: impl FnOnce(&mut Room)) -> Session {
    let mut world = route(seed);
    let Some(Place::Room(room)) = Place::along(&world).nth(STOP) else { panic!("it is a hallway") };
    furnish(world.rooms[room].room.as_mut().unwrap());
    arriving(world, STOP, content())
}

fn meeting(name: &str, is_return: bool, seed: u64) -> Session {
    let id = content().encounter_named(name).unwrap();
    let mut session =
        in_a_room(seed, |room| room.encounter = Some(PlacedEncounter { tile: CORNER, id, is_return }));
    session.break_stones();
    session
}

fn choose(session: &mut Session, name: &str, body: Body) -> Result<(), Refusal> {
    let choices = journey(session).meeting(&session.content).unwrap().choices;
    let index = choices.iter().position(|it| it.name == name).unwrap();
    session.run(MenuCommand::Choose(index, body))
}

#[test]
fn a_choice_is_paid_by_the_body_who_is_picked_and_is_made_only_once() {
    let mut session = meeting("orin", false, 0);
    session.wait(3);
    assert!(session.is_encounter_due());
    let before = session.party().clone();
    assert_eq!(choose(&mut session, "sell", Body::Earth), Ok(()));
    let lost = Body::ALL.map(|body| before[body].hp() - session.party()[body].hp());
    assert_eq!((lost, session.party().pack.obols - before.pack.obols), ([0, 30, 0], 70));
    assert!(!session.is_encounter_due() && choose(&mut session, "sell", Body::Hell).is_err());
}

#[test]
fn a_price_that_cannot_be_met_is_refused_and_nothing_is_spent() {
    let mut session = meeting("yuuma", false, 0);
    let party = session.place.party_mut();
    party.pack.set_count(party.pack.bomb, 1);
    (party.pack.obols, party.markup) = (50, 40);
    let before = session.party().clone();
    for choice in ["bombs", "worry"] {
        assert_eq!(choose(&mut session, choice, Body::Hell), Err(Refusal::TooDear));
    }
    assert_eq!(session.run(MenuCommand::Choose(9, Body::Hell)), Err(Refusal::NoUse));
    assert_eq!(*session.party(), before);
}

#[test]
fn a_gamble_is_won_as_often_as_it_says() {
    let wins = (0..200).filter(|&seed| {
        let mut session = meeting("eika", false, seed);
        choose(&mut session, "planets", Body::Hell).unwrap();
        let is_lost = journey(&session).exploration.answers[0].is_lost;
        assert_eq!(session.party()[Body::Moon].wounds > 0, is_lost);
        !is_lost
    });
    assert!((50..=90).contains(&wins.count()));
}

#[test]
fn one_who_comes_back_remembers_what_was_chosen() {
    let content = content();
    let komachi = content.encounter(content.encounter_named("komachi").unwrap());
    for (choice, visit) in [(Some("lend"), 0), (Some("tell"), 1), (Some("row"), 2), (None, 2)] {
        let mut first = meeting("komachi", false, 0);
        choice.into_iter().for_each(|choice| choose(&mut first, choice, Body::Hell).unwrap());
        let mut second = meeting("komachi", true, 0);
        second.journey.as_mut().unwrap().exploration.answers = journey(&first).exploration.answers.clone();
        assert_eq!(journey(&second).meeting(&content).unwrap().text, komachi.returns[visit].text);
    }
}

#[test]
fn every_choice_that_has_terms_changes_something() {
    for encounter in &content().encounters.encounters {
        for choice in encounter.choices.iter().filter(|it| !it.terms.is_empty()) {
            let mut session = meeting(&encounter.name, false, 0);
            let content = session.content.clone();
            let party = session.place.party_mut();
            party.pack.obols = 999;
            party[Body::Moon].stress = 20;
            party[Body::Moon].hunger.0 = Fraction::new(1, 4);
            party[Body::Moon].trinkets[0] = content.item_ids().find(|&it| content.item(it).is_trinket());
            party.give_charm(CharmId(0), CharmSlot::Worn(Body::Moon, 0)).unwrap();
            let before = party.clone();
            assert_eq!(choose(&mut session, &choice.name, Body::Moon), Ok(()), "{}", choice.label);
            let after = session.party();
            assert!(after.members != before.members || after.pack != before.pack, "{}", choice.label);
            assert!(choice.who != Payer::One || after[Body::Hell] == before[Body::Hell], "{}", choice.label);
        }
    }
}

#[test]
fn an_amenity_is_used_when_its_room_is_won_and_only_once() {
    let hamper = content().amenity_named("hamper").unwrap();
    let mut session = in_a_room(0, |room| room.amenity = Some((CORNER, hamper)));
    let meals = session.party().meals();
    session.wait(2);
    assert_eq!(session.party().meals(), meals);
    session.break_stones();
    session.wait(8);
    assert_eq!(session.party().meals(), meals + 1);
}

#[test]
fn each_type_of_room_gives_something_of_its_own() {
    let mut results = Vec::new();
    for id in (0..content().encounters.amenities.len()).map(AmenityId).map(Some).chain([None]) {
        let mut session = in_a_room(0, |room| room.amenity = id.map(|id| (CORNER, id)));
        let her = &mut session.place.party_mut()[Body::Hell];
        (her.wounds, her.stress, her.hunger.0) = (20, 30, Fraction::new(1, 2));
        session.break_stones();
        session.wait(1);
        let party = session.party();
        let scouted = journey(&session).exploration.rooms.iter().filter(|it| it.is_scouted).count();
        let result = (party.members.clone(), party.pack.clone(), party.charms.clone(), scouted);
        assert!(!results.contains(&result), "{id:?}");
        results.push(result);
    }
    assert!(RoomType::ALL.into_iter().all(|kind| content().amenities_for(kind).next().is_some()));
}

#[test]
fn a_fault_in_an_encounter_names_its_line_and_cause() {
    let text = files().text(Content::ENCOUNTERS_FILE).unwrap();
    for (from, to, cause) in [
        ("Boon(\"haste\")", "Boon(\"hast\")", "the nearest is `haste`"),
        ("after: [\"fish\"]", "after: [\"fsh\"]", "the nearest is `fish`"),
        ("chance: 33", "chance: 100", "from 1 to 99"),
        ("name: \"gacha\"", "name: \"door\"", "a second `door`"),
    ] {
        let error =
            Content::load(&files_with(Content::ENCOUNTERS_FILE, text.replacen(from, to, 1))).unwrap_err();
        let line = text.lines().position(|line| line.contains(from)).unwrap() + 1;
        assert!(error.error.line == line && error.error.cause.contains(cause), "{error}");
    }
    let costly = text.replacen("Feed(75)", "Pay(5)", 1);
    let error = Content::load(&files_with(Content::ENCOUNTERS_FILE, costly)).unwrap_err();
    assert!(error.error.cause.contains("a party with nothing"), "{error}");
}
