//! Has a bot play for hours of the game's time as fast as it can, and watches the memory.

use std::sync::Arc;

use hecatia_bot::{Bot, BotKind};
use hecatia_client::app::check;
use hecatia_client::demo::Demo;
use hecatia_client::run::{GameMode, RunSetup};
use hecatia_client::screens::RunCommand;
use hecatia_client::views::Sounds;
use hecatia_client::{Assets, Error, Game, music};
use hecatia_data::WorldSource;
use hecatia_engine::gpu::{Backend, Renderer};
use hecatia_engine::music::Performer;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Micros, Ticks};
use hecatia_worldgen::WorldParams;

use super::say;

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

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let setup = RunSetup::new(
        &assets.data,
        GameMode::World(assets.data.world(WorldSource::Route(0))?),
        BeatGrid::USUAL,
        0,
    );
    let mut demo = Demo::new(Game::at_title(assets.clone(), setup, Micros(0)), Default::default())?;
    demo.game.profile.settings.calibration_offered = true;
    let mut settings = check::gpu_settings(assets);
    settings.backend = options.cpu_only.then_some(Backend::Noop);
    let mut renderer = Renderer::offscreen(&settings, Demo::canvas(), demo.atlas())?;
    say(format_args!("{}\nHour  Expeditions  Memory", renderer.adapter()))?;
    let score = assets.piece("temple")?;
    let mut sounds = Sounds::new(score.clone(), &demo.game.run.session.content);
    let mut performer = Performer::new(score, RATE);
    let mut bot = Bot::new(BotKind::Human, 0);
    let mut runs = 0;
    let mut block = Vec::new();
    for frame in 1..=u64::from(options.hours * 3600 * options.fps) {
        let game = &mut demo.game;
        if game.run.is_at_title || game.run.is_over() {
            game.execute(RunCommand::Start(WorldSource::Generated(WorldParams {
                seed: runs,
                ..WorldParams::default()
            })));

            bot = Bot::new(BotKind::Human, runs);
            runs += 1;
        }
        let at = |a_second: u32| frame * u64::from(a_second) / u64::from(options.fps);
        bot.play_until(Micros(at(1_000_000) as i64), game);
        sounds.update(
            &game.state(),
            music::clicks_each_beat(game),
            game.run.session.grid.tick_at(game.run.session.now) + Ticks(1),
            |effect, beat, pan| performer.cue(effect, beat, pan),
        );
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
