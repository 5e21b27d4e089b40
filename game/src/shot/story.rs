//! Stages the places where remarks are said.

use std::sync::Arc;

use hecatia_client::demo::Demo;
use hecatia_client::remarks::TRUE_ENDING;
use hecatia_client::screens::story::StoryScreen;
use hecatia_client::{Assets, Error, KeyScript};
use hecatia_data::WorldSource;
use hecatia_engine::input::Key;
use hecatia_sim::units::{Beats, Body};
use hecatia_sim::world::RoomRole;
use hecatia_worldgen::{WorldParams, WorldSize};

use super::Options;
use super::scenes::{Scene, Spot};
use super::staging::{PATIENCE, find};
use crate::refuse;

/// Returns `None` for a scene of any other kind.
pub fn stage(assets: &Arc<Assets>, scene: Scene, options: &Options) -> Option<Result<Demo, Error>> {
    let params = options.world.params();
    let walk =
        |params, spot, beat| in_a_run(assets, scene, params, spot, options.beat.map_or(beat, |it| it as i64));
    Some(match scene {
        Scene::SettingOut => walk(params, Spot::Room(RoomRole::Start), 4),
        Scene::Bickering => walk(params, Spot::Hallway(|it| it.foe.is_none()), 13),
        Scene::ShopTalk => walk(params, Spot::Room(RoomRole::Camp), 6),
        Scene::Retry => {
            walk(WorldParams { size: WorldSize::Campaign, ..params }, Spot::Lair("clownpiece"), 14)
        }
        Scene::Talk => telling(assets, "shopkeeper-1", 2),
        Scene::TrueEnding => telling(assets, TRUE_ENDING, 20),
        _ => return None,
    })
}

fn in_a_run(
    assets: &Arc<Assets>,
    scene: Scene,
    params: WorldParams,
    spot: Spot,
    beat: i64,
) -> Result<Demo, Error> {
    let source = WorldSource::Generated(params);
    let world = assets.data.world(source)?;
    let place = find(&world, spot, &assets.data.content)
        .unwrap_or_else(|| refuse("this world has no such place; try more --rooms, or another --seed"));
    let (mut game, keys) = Demo::arriving(assets, &world, place);
    game.record_run(source);
    let mut demo = Demo::new(game, keys)?;
    if scene == Scene::Retry {
        let party = demo.game.run.session.place.party_mut();
        for body in Body::ALL {
            party.on(body).fall();
        }
        demo.play_while(|game| {
            game.run.session.journey.as_ref().is_some_and(|it| it.falls == 0)
                && game.run.session.now < PATIENCE
        })?;
    }
    demo.play_for(Beats(beat))?;
    Ok(demo)
}

/// Shows the line of that index, over the title.
fn telling(assets: &Arc<Assets>, name: &str, line: usize) -> Result<Demo, Error> {
    let remark =
        assets.remarks.named(name).unwrap_or_else(|| refuse(format_args!("there is no remark `{name}`")));
    let mut demo = Demo::new(Demo::title(assets, 0)?, KeyScript::default())?;
    let screen = StoryScreen::of_remark(remark, &demo.game.state());
    demo.game.open(screen);
    for _ in 0..=2 * line.min(remark.lines.len() - 1) {
        demo.tap(Key::Enter)?;
    }
    demo.play_for(Beats::ONE)?;
    Ok(demo)
}
