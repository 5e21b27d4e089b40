//! Has a bot play for hours of the game's time as fast as it can, and watches the memory.

use hecatia_client::app::check;
use hecatia_engine::gpu::{Backend, Renderer};
use hecatia_engine::music::Performer;

use super::say;
use hecatia_bot::{Bot, Player};
use hecatia_client::Error;
use hecatia_client::demo::Demo;
use hecatia_client::saves::Origin;
use hecatia_client::screens::{Game, GameMode, Setup};
use hecatia_client::storage;
use hecatia_client::views::Sounds;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Micros, Ticks};
use hecatia_worldgen::WorldParams;

const RATE: u32 = 48_000;

#[derive(clap::Args)]
pub struct Options {
    /// Hours of the game's time
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100))]
    hours: u32,
    /// Frames to draw in each of its seconds
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: u32,
    /// Check every drawing command, and draw nothing
    #[arg(long)]
    cpu_only: bool,
}

pub fn run(options: &Options) -> Result<(), Error> {
    let setup = Setup::new(GameMode::World(storage::route(0)?), BeatGrid::USUAL, 0)?;
    let mut demo = Demo::new(Game::at_title(Setup { origin: None, ..setup }, Micros(0)), Default::default())?;
    demo.game.settings.calibration_offered = true;
    let mut settings = check::gpu_settings();
    settings.backend = options.cpu_only.then_some(Backend::Noop);
    let mut renderer = Renderer::offscreen(&settings, Demo::canvas(), demo.atlas())?;
    say(format_args!("{}\nHour  Expeditions  Memory", renderer.adapter()))?;
    let score = storage::piece("temple")?;
    let (mut sounds, mut performer) =
        (Sounds::new(score.clone(), &demo.game.session.content), Performer::new(score, RATE));
    let (mut bot, mut runs, mut block) = (Bot::new(Player::Human, 0), 0, Vec::new());
    for frame in 1..=u64::from(options.hours * 3600 * options.fps) {
        let game = &mut demo.game;
        if game.run.is_none() || game.is_over() {
            game.set_out(Origin::Wish(WorldParams { seed: runs, ..WorldParams::default() }));
            (bot, runs, game.parted) = (Bot::new(Player::Human, runs), runs + 1, None);
        }
        let at = |a_second: u32| frame * u64::from(a_second) / u64::from(options.fps);
        bot.play_until(Micros(at(1_000_000) as i64), game);
        sounds.update(game, game.session.grid.tick_at(game.session.now) + Ticks(1), |effect, beat, pan| {
            performer.cue(effect, beat, pan)
        });
        block.resize((at(RATE) - performer.frames_rendered()) as usize, [0.0; 2]);
        performer.render(&mut block);
        demo.presenter.update(game)?;
        game.clear_events();
        demo.draw(&mut renderer)?;
        if frame % u64::from(3600 * options.fps) == 0 {
            let megabytes = memory_stats::memory_stats().map_or(0, |it| it.physical_mem / 1_000_000);
            say(format_args!("{:4}  {runs:11}  {megabytes:3} MB", at(1) / 3600))?;
        }
    }
    Ok(())
}
