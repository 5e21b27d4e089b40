//! Leaving a won room: by the dash in every scheme and on every device, and by the map.

use hecatia_engine::input::{Family, PadInfo, PadKind};
use hecatia_sim::journey::Place;
use hecatia_sim::units::{Door, Micros};
use strum::VariantArray;

use crate::Game;
use crate::input::Scheme;
use crate::testing::{PAD, on_route, press_pads, tap};

/// Returns a game at 2,000 ms in the route's second room, which was won at once. Its doors are left and right.
fn in_a_won_room() -> Game {
    let (mut game, _) = on_route(4, 0);
    let sim = game.sim_mut();
    sim.party.charms.progress = 0;
    for stone in &mut sim.stones {
        stone.hp = 0;
    }
    game.advance(Micros::from_millis(2000));
    game
}

fn dashing_to(game: &Game) -> Option<Door> {
    game.sim().dash.map(|dash| dash.door)
}

fn arrow_to(game: &Game, door: Door) -> String {
    format!("{:?}", game.run.dash_doors().find(|it| it.door == door).unwrap().side)
}

#[test]
fn one_press_dashes_onward_and_an_arrow_first_picks_another_door_in_every_scheme() {
    for &scheme in Scheme::VARIANTS {
        for door in [Door::ONWARD, Door::BACK] {
            let mut game = in_a_won_room();
            game.profile.settings.scheme = scheme;
            if door == Door::BACK {
                let arrow = arrow_to(&game, door);
                tap(&mut game, &arrow);
            }
            tap(&mut game, "Space");
            assert_eq!(dashing_to(&game), Some(door), "{scheme:?}");
        }
    }
}

#[test]
fn a_gamepad_dashes_with_its_bomb_button_and_a_mat_with_select() {
    for (kind, button) in [(PadKind::Gamepad(Family::Xbox), "East"), (PadKind::Mat, "Select")] {
        let mut game = in_a_won_room();
        game.plug(PAD, PadInfo::new("Pad", "pad", kind));
        let arrow = arrow_to(&game, Door::BACK);
        press_pads(&mut game, &format!("2100+{arrow} 2150-{arrow} 2200+{button}"));
        assert_eq!(dashing_to(&game), Some(Door::BACK), "{kind:?}");
    }
}

#[test]
fn walking_still_works_and_picks_no_door() {
    for (scheme, body_key) in [(Scheme::Chord, "2400+V"), (Scheme::Latched, "")] {
        let mut game = in_a_won_room();
        game.profile.settings.scheme = scheme;
        let sim = game.sim_mut();
        let door = sim.room.door(Door::BACK).unwrap();
        let inward = sim.room.inward(door);
        let from = crate::testing::tiles(&game);
        let back = arrow_to(&game, Door::BACK);
        let walk = format!("{body_key} 2500+{inward:?} 4000-{inward:?} 4500+{back} 5500-{back}");
        crate::testing::keys(&walk).play_until(Micros::from_millis(6000), &mut game);
        assert_ne!(crate::testing::tiles(&game), from);
        tap(&mut game, "Space");
        assert_eq!(dashing_to(&game), Some(Door::ONWARD), "{scheme:?}");
    }
}

#[test]
fn the_map_goes_to_a_cleared_room_and_opens_on_the_way_back_from_it() {
    let place = |game: &Game| game.run.session.journey.as_ref().unwrap().at;
    let mut game = in_a_won_room();
    tap(&mut game, "M Left Enter");
    game.advance(Micros::from_millis(12_000));
    assert_eq!(place(&game), Place::Room(1));
    tap(&mut game, "M Enter");
    game.advance(Micros::from_millis(22_000));
    assert_eq!(place(&game), Place::Room(2));
}
