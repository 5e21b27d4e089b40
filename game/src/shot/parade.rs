//! Dances up to the scenes of a parade.

use std::sync::Arc;

use hecatia_client::demo::Demo;
use hecatia_client::music::{SongLoader, wanted_song};
use hecatia_client::parade::{DanceStyle, ParadePhase, rehearsal};
use hecatia_client::screens::title::songs::SongBrowser;
use hecatia_client::{Assets, Error, KeyScript};
use hecatia_engine::input::Key;
use hecatia_sim::units::{Beats, Dice, Micros, RngStream};
use hecatia_songs::{Difficulty, Scan, Song};

use super::Options;
use super::scenes::Scene;
use crate::refuse;

/// The chart's beat that shows a parade best: the chain is long by then.
const USUAL_BEAT: f32 = 80.3;
/// One step in this many is missed, but only in the results.
const MISS_EVERY: usize = 131;

/// The seed picks one of the game's pieces, unless a song is given.
pub fn stage(assets: &Arc<Assets>, scene: Scene, options: &Options) -> Result<Demo, Error> {
    let seed = options.world.params().seed;
    let mut game = Demo::title(assets, seed)?;
    game.profile.settings.calibration_offered = true;
    let mut choice = game.profile.parade.choice();
    choice.slots[0].0 = Difficulty::Hard;
    choice.slots[1].0 = Difficulty::Medium;
    choice.style = if scene == Scene::ParadeVersus { DanceStyle::Versus } else { DanceStyle::Single };
    game.profile.parade.choose(choice);
    let mut browser = SongBrowser::new(&mut game.profile, assets);
    browser.cursor = (seed % game.profile.parade.pieces.len().max(1) as u64) as usize;
    game.open(browser);
    if let Some(path) = &options.song {
        let file = Song::locate(path)?;
        game.use_library(Scan::start(file.parent().map(Into::into).into_iter().collect(), None).finish());
        let request =
            wanted_song(&game, 0).unwrap_or_else(|| refuse("there is no song there that can be played"));
        let mut loader = SongLoader::default();
        loader.load_now(&request, &game.profile.songs.preferences)?;
        game.profile.songs.playing = loader.take();
    }
    let mut demo = Demo::new(game, KeyScript::default())?;
    demo.tap(Key::Enter)?;
    if scene == Scene::ChartChooser {
        return Ok(demo);
    }
    demo.tap(Key::Enter)?;
    rehearsal::start_music(&mut demo.game);
    let is_whole = matches!(scene, Scene::ParadeResults | Scene::Browser);
    let lateness = |player: usize, note: usize| {
        let mut dice = Dice::new(seed ^ (2 * note + player) as u64, RngStream::Layout);
        let millis: i64 = (0..3).map(|_| dice.below(37) as i64 - 17).sum();
        (!is_whole || note % MISS_EVERY != MISS_EVERY - 1).then_some(Micros::from_millis(millis))
    };
    demo.use_keys(rehearsal::keys(&demo.game, lateness));
    let beat = if is_whole { f64::MAX } else { options.beat.unwrap_or(USUAL_BEAT).into() };
    demo.play_while(|game| {
        let parade = game.run.parade.as_ref().filter(|parade| parade.phase != ParadePhase::Over);
        parade.is_some_and(|parade| parade.chart_of(&parade.dancers[0]).beat_at(parade.now) < beat)
    })?;
    if is_whole {
        demo.play_for(Beats(5))?;
    }
    if scene == Scene::Browser {
        demo.tap(Key::Enter)?;
        demo.play_for(Beats::ONE)?;
    }
    Ok(demo)
}
