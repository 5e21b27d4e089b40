//! Feeding, bombs, the pack and the shop, worked by their buttons.

use hecatia_sim::content::{EffectCategory, ItemId};
use hecatia_sim::party::Party;

use super::*;
use crate::screens::play::bomb::BombPrompt;
use crate::screens::play::inventory::InventoryScreen;
use crate::words::HasTitle;

/// In a room, hungry enough for a whole meal each, with five in the pack.
pub fn hungry(scheme: Scheme) -> Game {
    let mut game = game(ROOM, 120).with_settings(Settings { scheme, ..Settings::default() });
    let food = item(&game, "food");
    let party = &mut game.sim_mut().party;
    for _ in 0..20 {
        party.cross_segment();
    }
    for _ in 0..3 {
        _ = party.pack.add(food);
    }
    game
}

fn item(game: &Game, name: &str) -> ItemId {
    game.run.session.content.item_named(name).unwrap()
}

fn party(game: &Game) -> &Party {
    game.run.session.party()
}

pub fn who_ate(game: &Game) -> [bool; 3] {
    party(game).members.0.each_ref().map(|her| her.hunger.percent() < 50)
}

fn prompt(game: &Game) -> Option<[bool; 3]> {
    game.screens.top::<BombPrompt>().map(|prompt| prompt.bomb.0.0)
}

fn on_a_mat(mut game: Game, steps: &str) -> Game {
    game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat));
    let tap = |(index, name)| format!("{0}+{name} {1}-{name} ", 100 * index + 100, 100 * index + 150);
    press_pads(&mut game, &steps.split(' ').enumerate().map(tap).collect::<String>());
    game
}

#[test]
fn her_key_and_one_more_feeds_her_in_every_scheme_without_stopping_the_world() {
    for (scheme, short, fed) in [
        (Scheme::Chord, "100+X 200+E", [false, true, false]),
        (Scheme::Chord, "100+E 130+C", [false, false, true]),
        (Scheme::Chord, "100+Z 110+E 120+X 130+V", [true; 3]),
        (Scheme::Chord, "100+E 200-E 300+Z", [false; 3]),
        (Scheme::Latched, "100+C 150-C 200+E", [false, false, true]),
        (Scheme::Latched, "200+E", [true, false, false]),
        (Scheme::Direct, "100+H 200+E", [false, true, false]),
        (Scheme::Direct, "200+E", [true, false, false]),
    ] {
        let mut game = hungry(scheme);
        keys(short).play_until(Micros::from_millis(400), &mut game);
        let meals = fed.iter().filter(|&&fed| fed).count() as i32;
        assert_eq!(
            (who_ate(&game), party(&game).meals(), game.run.session.phase),
            (fed, 5 - meals, SessionPhase::Running),
            "{scheme:?} {short}"
        );
    }
}

#[test]
fn a_dancer_feeds_bombs_and_opens_the_pack_with_start_and_arrows() {
    assert_eq!(who_ate(&on_a_mat(hungry(Scheme::Chord), "Start Down Right")), [false, false, true]);
    let in_the_pack = on_a_mat(hungry(Scheme::Chord), "Start Down Down");
    assert!(in_the_pack.screens.len() == 1 && in_the_pack.screens.top_is::<InventoryScreen>());
    assert_eq!(prompt(&on_a_mat(hungry(Scheme::Chord), "Start Up Left Right")), Some([true, false, true]));
    let fired = on_a_mat(hungry(Scheme::Chord), "Start Up Up Down");
    assert!(fired.screens.is_empty() && party(&fired).pack.bombs() == 2);
}

#[test]
fn the_bomb_prompt_holds_the_world_needs_a_body_and_can_be_cancelled() {
    let mut game = game(ROOM, 120);
    tap(&mut game, "Space Space Enter");
    assert_eq!(
        (prompt(&game), game.run.session.phase, crate::music::is_muffled(&game)),
        (Some([false; 3]), SessionPhase::Paused, false)
    );
    tap(&mut game, "C Z X Z");
    assert_eq!(prompt(&game), Some([false, true, true]));
    tap(&mut game, "Escape");
    assert_eq!((game.screens.len(), party(&game).pack.bombs(), game.sim().fuse), (0, 3, None));

    tap(&mut game, "Space Z X Space Space");
    assert!(game.screens.is_empty() && party(&game).pack.bombs() == 1);
    game.advance(Micros::from_millis(4000));
    assert_eq!(
        game.sim().events.iter().filter(|it| matches!(it, hecatia_sim::room::RoomEvent::Bombed(_))).count(),
        1
    );
    tap(&mut game, "Space V");
    assert_eq!(prompt(&game), Some([true, false, false]), "one bomb is one body");
}

#[test]
fn a_key_that_is_down_already_is_in_the_bomb() {
    assert_eq!(prompt(&play(ROOM, "100+X 200+Space", 300)), Some([false, true, false]));
}

#[test]
fn the_pack_gives_to_whoever_is_chosen_and_takes_a_trinket_off_again() {
    let mut game = hungry(Scheme::Chord);
    let pelt = item(&game, "lion-pelt");
    game.sim_mut().party.pack.add(pelt);
    tap(&mut game, "Q Enter Right Enter Left C");
    assert_eq!((who_ate(&game), party(&game)[Body::Moon].max_hp()), ([false, true, false], 70));
    tap(&mut game, "Down Right Enter Q");
    assert!(
        game.screens.is_empty()
            && party(&game).pack.count(pelt) == 1
            && party(&game)[Body::Moon].max_hp() == 50
    );
}

#[test]
fn the_shop_is_at_the_start_and_at_camps_and_nowhere_else() {
    for (stop, meals) in [(0, 4), (7, 4), (1, 2), (2, 2)] {
        let (mut game, _) = on_route(stop, 0);
        tap(&mut game, "Q Enter Enter");
        assert_eq!(
            (party(&game).meals(), party(&game).pack.obols),
            (meals, 120 - 20 * (meals - 2)),
            "{stop}"
        );
    }
}

#[test]
fn one_button_turns_the_huds_pages_round() {
    let mut game = game(ROOM, 120);
    assert_eq!(
        [(); 4]
            .map(|()| (tap(&mut game, "Tab"), game.profile.hud_page.title(&game.assets.words).to_owned()).1),
        ["hunger", "stress", "stats", "HP"]
    );
}

#[test]
fn stress_sours_the_music_a_little_and_an_affliction_a_lot() {
    let mut game = game(ROOM, 120);
    let unease = [40, 50, 10].map(|stress| {
        game.sim_mut().party.on(Body::Hell).add_stress(stress);
        crate::music::unease(game.run.session.party())
    });
    assert!(party(&game)[Body::Hell].has(EffectCategory::Affliction));
    assert!(unease[0] == 0.0 && (0.01..0.2).contains(&unease[1]) && unease[2] > 0.5, "{unease:?}");
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded(48))]

    #[test]
    fn no_run_of_keys_in_the_shop_makes_money_or_leaves_the_player_stuck(
        names in proptest::collection::vec(proptest::sample::select(vec!["Up", "Down", "Left", "Right", "Enter", "Enter", "Tab", "Z", "C"]), 0..150),
    ) {
        let (mut game, _) = on_route(0, 0);
        let wealth = |party: &Party| {
            let worn = party.members.0.iter().flat_map(|her| her.trinkets).flatten().map(|item| party.content.item(item).price);
            party.pack.obols + party.pack.items().map(|item| party.content.item(item).price * party.pack.count(item)).chain(worn).sum::<i32>()
        };
        let before = wealth(party(&game));
        tap(&mut game, &format!("Q {} Q", names.join(" ")));
        proptest::prop_assert!(game.screens.is_empty() && party(&game).pack.obols >= 0 && wealth(party(&game)) <= before);
    }
}
