//! What a lost run offers.

use hecatia_data::WorldSource;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Body, Micros};
use hecatia_worldgen::{WorldParams, WorldSize};

use crate::run::GameMode;
use crate::screens::Menu;
use crate::screens::home::garden::GardenScreen;
use crate::screens::results::ResultsScreen;
use crate::testing::{assets, game_in, tap};

#[test]
fn a_defeat_leads_home_and_offers_a_new_seed_of_the_same_size_or_the_same_world_again() {
    let params = WorldParams { size: WorldSize::Rooms(9), ..WorldParams::default() };
    let source = WorldSource::Generated(params);
    for (keys, is_the_same) in
        [("Right Enter", Some(false)), ("Right Right Enter", Some(true)), ("Enter", None)]
    {
        let mut game = game_in(GameMode::World(assets().data.world(source).unwrap()), BeatGrid::USUAL);
        game.record_run(source);
        for body in Body::ALL {
            game.run.session.place.party_mut().on(body).fall();
        }
        for millis in [2000, 4000] {
            game.advance(Micros::from_millis(millis));
        }
        assert!(game.screens.top_is::<Menu<ResultsScreen>>());
        tap(&mut game, keys);
        let Some(is_the_same) = is_the_same else {
            assert!(game.screens.top_is::<GardenScreen>());
            continue;
        };
        let journey = game.run.session.journey.as_ref().unwrap();
        assert_eq!((journey.outcome, journey.world.rooms.len()), (None, 9));
        assert_eq!(journey.world.seed == params.seed, is_the_same);
    }
}
