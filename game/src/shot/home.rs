//! Stages the garden at each point of a career.

use std::sync::Arc;

use hecatia_client::demo::Demo;
use hecatia_client::garden::Growth;
use hecatia_client::screens::RunCommand;
use hecatia_client::screens::home::garden::GardenScreen;
use hecatia_client::{Assets, Error, KeyScript};
use hecatia_sim::units::Beats;

use super::Options;
use super::scenes::Scene;
use crate::refuse;

const BOSSES: [&str; 4] = ["clownpiece", "okina", "great-stone", "hisami"];
/// What a won expedition brings back.
const ONE_RUN: u32 = 35;

/// Returns `None` for a scene that is not in the garden.
pub fn stage(assets: &Arc<Assets>, scene: Scene, options: &Options) -> Result<Option<Demo>, Error> {
    let plan = &assets.garden;
    let (fairies, bosses) = match scene {
        Scene::HomeBare => (0, 0),
        Scene::HomeArrival => (ONE_RUN, 0),
        Scene::HomeHalf => (plan.full / 2, 2),
        Scene::HomeFull | Scene::HomeEnding => (plan.full, BOSSES.len()),
        _ if options.station.is_some() => refuse("--station is for the garden, such as `home-full`"),
        _ => return Ok(None),
    };
    let mut game = Demo::title(assets, options.world.params().seed)?;
    let career = &mut game.profile.career;
    career.fairies = fairies;
    career.runs = fairies / ONE_RUN;
    for boss in &BOSSES[..bosses] {
        career.beaten.add(boss, 1);
    }
    career.heard.add(&plan.ending, (scene == Scene::HomeEnding).into());
    if scene != Scene::HomeArrival {
        career.garden = Growth::of(career, plan).now;
    }
    game.execute(RunCommand::GoHome);
    let now = game.state().beat();
    if let Some((name, garden)) = options.station.as_ref().zip(game.screens.find_mut::<GardenScreen>()) {
        let names: Vec<_> = garden.stops.iter().map(|stop| stop.station.name()).collect();
        match names.iter().position(|it| it == name) {
            Some(index) => garden.walk_to(index, now),
            None => refuse(format_args!("this scene's stations are {}", names.join(", "))),
        }
    }
    let mut demo = Demo::new(game, KeyScript::default())?;
    demo.play_for(Beats(options.beat.unwrap_or(3.0) as _))?;
    Ok(Some(demo))
}
