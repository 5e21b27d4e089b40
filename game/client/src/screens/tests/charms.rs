use hecatia_sim::content::CharmId;
use hecatia_sim::party::{CharmSlot, HeldCharm};

use super::*;
use crate::screens::charm_pick::{CharmPickScreen, offered};
use crate::screens::charm_text::duets_opened_by;

fn named(game: &Game, name: &str) -> CharmId {
    CharmId(game.run.session.content.charms.iter().position(|charm| charm.name == name).unwrap())
}

pub fn wear(game: &mut Game, body: Body, names: &[&str]) {
    for (slot, name) in names.iter().enumerate() {
        let id = named(game, name);
        game.run.session.place.party_mut().give_charm(id, CharmSlot::Worn(body, slot)).unwrap();
    }
}

pub fn worn(game: &Game, body: Body) -> Vec<CharmId> {
    game.run.session.party()[body].charms.iter().flatten().map(|held| held.id).collect()
}

fn wait(game: &mut Game, millis: i64) {
    game.advance(game.run.session.now + Micros::from_millis(millis));
}

/// Wins a room with a pick due, and stops as the pick opens. Returns its offers too.
pub fn at_the_pick(prepare: impl Fn(&mut Game)) -> (Game, Vec<CharmId>) {
    let (mut game, _) = on_route(2, 0);
    prepare(&mut game);
    for stone in &mut game.sim_mut().stones {
        stone.hp = 0;
    }
    wait(&mut game, 100);
    game.sim_mut().party.charms.due = 1;
    for _ in 0..1000 {
        if game.screens.is_empty() {
            wait(&mut game, 10);
        }
    }
    assert!(game.screens.top_is::<CharmPickScreen>());
    let offers = offered(&game.run).collect();
    (game, offers)
}

#[test]
fn a_charm_is_given_with_a_bodys_key_with_confirm_or_with_four_arrows() {
    for (presses, offer, body) in [
        ("X", 1, Body::Earth),
        ("Left Enter Left Enter", 0, Body::Moon),
        ("Right Down Right Up Down Down", 2, Body::Hell),
    ] {
        let (mut game, offers) = at_the_pick(|_| ());
        wait(&mut game, 1000);
        tap(&mut game, presses);
        assert_eq!((worn(&game, body), game.screens.len()), (vec![offers[offer]], 0), "{presses}");
    }
}

#[test]
fn a_mats_arrows_alone_take_a_charm_or_take_none() {
    for (steps, taken) in [("Down", 1), ("Up", 0)] {
        let (mut game, _) = at_the_pick(|game| game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat)));
        let at = game.run.session.now.0 / 1000 + 1000;
        press_pads(&mut game, &format!("{at}+{steps} {}-{steps} {}+{steps}", at + 100, at + 400));
        assert_eq!(
            (worn(&game, Body::Hell).len(), game.sim().party.charms.due, game.screens.len()),
            (taken, 0, 0)
        );
    }
}

#[test]
fn whoever_is_still_drumming_or_dancing_chooses_nothing() {
    let (mut game, offers) = at_the_pick(|_| ());
    tap(&mut game, "Enter");
    for key in "Z X C V Down Left Down Right Up Up Z Z".split(' ') {
        wait(&mut game, 490);
        tap(&mut game, key);
    }
    assert_eq!(game.sim().party.charms.due, 1);
    wait(&mut game, 700);
    tap(&mut game, "Z");
    assert_eq!(worn(&game, Body::Hell), [offers[1]]);
}

#[test]
fn a_full_body_asks_which_charm_to_put_aside() {
    let (mut game, offers) = at_the_pick(|game| wear(game, Body::Moon, &["fork", "echo", "swap"]));
    let before = worn(&game, Body::Moon);
    let new = offers.iter().position(|offer| !before.contains(offer)).unwrap();
    wait(&mut game, 1000);
    tap(&mut game, &format!("Left {} C Right", "Right ".repeat(new)));
    assert_eq!(worn(&game, Body::Moon), before);
    tap(&mut game, "Enter");
    assert_eq!(worn(&game, Body::Moon), [before[0], offers[new], before[2]]);
    assert_eq!(game.sim().party.charms.spare, [HeldCharm { id: before[1], rank: 1 }]);
}

#[test]
fn a_card_names_just_the_duets_that_taking_it_would_open() {
    let (mut game, _) = on_route(2, 0);
    wear(&mut game, Body::Hell, &["fireball", "mines"]);
    wear(&mut game, Body::Moon, &["comet"]);
    let party = game.run.session.party();
    let mut opened = 0;
    for id in party.content.charm_ids().filter(|&id| party.find_charm(id).is_none()) {
        for body in Body::ALL {
            let mut after = party.clone();
            after.give_charm(id, CharmSlot::Worn(body, 2)).unwrap();
            let is_new = |&duet: &CharmId| party.duettists(duet).is_none() && after.duettists(duet).is_some();
            let named: Vec<_> = duets_opened_by(party, id, body).collect();
            assert_eq!(named, party.content.charm_ids().filter(is_new).collect::<Vec<_>>());
            opened += named.len();
        }
    }
    assert!(opened > 10);
}

#[test]
fn charms_are_swapped_at_a_shop_and_nowhere_else() {
    for (stop, is_swapped) in [(0, true), (2, false)] {
        let (mut game, _) = on_route(stop, 0);
        wear(&mut game, Body::Hell, &["fork", "echo"]);
        wear(&mut game, Body::Earth, &["frost"]);
        let [fork, echo, frost] = ["fork", "echo", "frost"].map(|name| named(&game, name));
        tap(&mut game, "Escape Down Down Enter Enter Down Enter Up Right C");
        let expected = if is_swapped {
            [vec![frost], vec![fork], vec![echo]]
        } else {
            [vec![fork, echo], vec![frost], vec![]]
        };
        assert_eq!(Body::ALL.map(|body| worn(&game, body)), expected);
    }
}
