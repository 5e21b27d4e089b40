//! The scenes of feats, the bestiary and outfits. The seed chooses the feat, the foe or the outfit that is shown.

use std::sync::Arc;

use hecatia_bot::{Bot, BotKind};
use hecatia_client::demo::Demo;
use hecatia_client::profile::Outfit;
use hecatia_client::screens::{Context, Next, home};
use hecatia_client::{Assets, Error, Game, KeyScript};
use hecatia_data::WorldSource;
use hecatia_engine::input::Key;
use hecatia_sim::journey::Place;
use hecatia_sim::units::{Beats, Micros};
use hecatia_sim::world::RoomRole;
use hecatia_worldgen::{WorldParams, WorldSize};

use super::scenes::{Scene, Spot};
use super::staging::{PATIENCE, find, new_game};

/// Returns `None` for any other scene.
pub fn stage(assets: &Arc<Assets>, scene: Scene, params: WorldParams) -> Option<Result<Demo, Error>> {
    Some(match scene {
        Scene::Feats | Scene::Bestiary | Scene::Wardrobe => at_a_screen(assets, scene, params.seed),
        Scene::FeatCard | Scene::FeatCardWide => at_a_card(assets, scene == Scene::FeatCard, params),
        Scene::OutfitRoom => dressed(assets, Spot::Room(RoomRole::Fight), params),
        Scene::OutfitHallway => dressed(assets, Spot::Hallway(|_| true), params),
        _ => return None,
    })
}

fn begin(assets: &Arc<Assets>, params: WorldParams) -> Result<Game, Error> {
    let mut game = new_game(assets, params)?;
    game.profile.today = 20_270_104;
    game.record_run(WorldSource::Generated(params));
    Ok(game)
}

fn outfit_for(seed: u64) -> Outfit {
    Outfit::ALL[1 + seed as usize % (Outfit::ALL.len() - 1)]
}

fn open_outfit(game: &mut Game, outfit: Outfit) {
    game.profile.career.unlocks.extend(outfit.unlock().map(|name| (name.to_owned(), 0)));
}

/// Shows the career of a bot who has played an expedition and a boss rush.
fn at_a_screen(assets: &Arc<Assets>, scene: Scene, seed: u64) -> Result<Demo, Error> {
    let mut title = Demo::title(assets, seed)?;
    let (open, presses): (fn(&mut Context) -> Next, _) = match scene {
        Scene::Feats => (home::feats::open, seed % 64),
        Scene::Bestiary => (home::bestiary::open, seed % 64),
        _ => (home::wardrobe::open, outfit_for(seed) as u64),
    };
    if scene == Scene::Wardrobe {
        for outfit in [Outfit::Festival, Outfit::Seaside] {
            open_outfit(&mut title, outfit);
        }
    } else {
        for size in [WorldSize::default(), WorldSize::BossRush] {
            let mut game = begin(assets, WorldParams { size, ..WorldParams::default() })?;
            game.profile.career = title.profile.career;
            Bot::new(BotKind::Human, 0).play_out(&mut game, |_| ())?;
            title.profile.career = game.profile.career.clone();
        }
    }
    let next = open(&mut title.context());
    title.apply(next);
    let mut demo = Demo::new(title, KeyScript::default())?;
    for _ in 0..presses {
        demo.tap(Key::ArrowRight)?;
    }
    demo.play_for(Beats::ONE)?;
    Ok(demo)
}

/// Plays until a card has come in, either in a fight or after one.
fn at_a_card(assets: &Arc<Assets>, is_in_a_fight: bool, params: WorldParams) -> Result<Demo, Error> {
    let mut demo = Demo::new(begin(assets, params)?, KeyScript::default())?;
    demo.bot = Some(Box::new(Bot::new(BotKind::Expert, params.seed)));
    demo.play_while(|game| {
        let session = &game.run.session;
        let settled = session.room_time - Micros::from_millis(500);
        let has_card = game
            .profile
            .feats
            .cards
            .iter()
            .any(|it| it.from < settled && session.room_time < it.until - Micros::from_millis(500));
        let is_there = session.sim().is_some_and(|sim| sim.is_fighting() == is_in_a_fight);
        !(has_card && is_there && game.screens.is_empty()) && session.now < PATIENCE
    })?;
    Ok(demo)
}

fn dressed(assets: &Arc<Assets>, spot: Spot, params: WorldParams) -> Result<Demo, Error> {
    let world = assets.data.world(WorldSource::Generated(params))?;
    let place = find(&world, spot, &assets.data.content).unwrap_or(Place::Room(world.exit));
    let (mut game, keys) = Demo::arriving(assets, &world, place);
    let outfit = outfit_for(params.seed);
    open_outfit(&mut game, outfit);
    outfit.name().clone_into(&mut game.profile.career.outfit);
    let mut demo = Demo::new(game, keys)?;
    demo.play_for(Beats(7))?;
    Ok(demo)
}
