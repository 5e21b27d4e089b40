use std::path::PathBuf;

use clap::ValueEnum;
use hecatia_engine::draw::Atlas;
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::input::Key;

use super::say;
use crate::demo::Demo;
use crate::error::Error;
use crate::record::Keys;
use crate::rules::{Beats, Micros};
use crate::screens::Game;

/// The moment of the scripted game that `room` shows.
const IN_THE_THICK_OF_IT: Micros = Micros::from_millis(15_200);
/// No script runs longer, whatever the seed makes of it.
const PATIENCE: Micros = Micros::from_millis(600_000);

#[derive(clap::Args)]
pub struct Options {
    /// What to show
    #[arg(required_unless_present = "list", requires = "output")]
    scene: Option<Scene>,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// Decides the foes' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Name the scenes, one a line
    #[arg(long, conflicts_with = "scene")]
    list: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scene {
    Title,
    Start,
    Room,
    Pause,
    Won,
    Lost,
    Busy,
    Controls,
    Rhythm,
    Buttons,
    Conflict,
    CoOp,
    Calibration,
    MatSetUp,
    ControllerTest,
    DanceMenu,
}

impl Scene {
    /// The keys that lead to it from play.
    fn way_in(self) -> &'static [Key] {
        use Key::{ArrowDown as Down, ArrowLeft as Left, ArrowUp as Up, Enter, Escape, KeyW, KeyX};
        match self {
            Self::Pause => &[Escape],
            Self::Controls => &[Escape, Down, Down, Down, Enter],
            Self::Rhythm => &[Escape, Up, Up, Up, Enter],
            Self::Buttons => &[Escape, Down, Down, Down, Enter, Enter, Down],
            Self::Conflict => &[Escape, Down, Down, Down, Enter, Enter, Down, Enter, KeyX],
            Self::CoOp => &[Escape, Down, Down, Down, Enter, Down, Enter, KeyW],
            Self::Calibration => &[Escape, Up, Up, Up, Enter, Down, Down, Enter],
            Self::MatSetUp => &[Escape, Down, Down, Down, Enter, Up, Up, Up, Enter],
            Self::ControllerTest => &[Escape, Down, Down, Down, Enter, Up, Up, Enter],
            Self::DanceMenu => &[Escape, Down, Down, Left, Escape, Escape],
            _ => &[],
        }
    }
}

pub fn run(options: &Options) -> Result<(), Error> {
    let (Some(scene), Some(path)) = (options.scene, &options.output) else {
        return Scene::value_variants()
            .iter()
            .filter_map(Scene::to_possible_value)
            .try_for_each(|name| say(name.get_name()));
    };
    let (demo, atlas) = stage(scene, options.seed)?;
    let mut renderer = Renderer::offscreen(&GpuSettings::default(), Demo::canvas(), &atlas)?;
    renderer.draw(&demo.batches())?;
    std::fs::write(path, renderer.picture()?.to_png()?).map_err(|error| Error::writing(path, error))
}

fn stage(scene: Scene, seed: u64) -> Result<(Demo, Atlas), Error> {
    let (setup, script) = Demo::temple(seed)?;
    let (mut demo, atlas) = match scene {
        Scene::Busy => return Demo::busy_room(),
        Scene::Title => return Demo::new(Game::at_title(setup, Micros(0)), Keys::default()),
        Scene::Start | Scene::Lost => Demo::new(Game::in_room(setup, Micros(0)), Keys::default())?,
        _ => Demo::new(Game::in_room(setup, Micros(0)), script)?,
    };
    match scene {
        Scene::Start => {}
        Scene::Won | Scene::Lost => {
            demo.play_while(|game| !game.is_over() && game.session.now < PATIENCE);
            demo.play_for(Beats::ONE);
        }
        _ => demo.play_while(|game| game.session.now < IN_THE_THICK_OF_IT),
    }
    scene.way_in().iter().for_each(|&key| demo.tap(key));
    Ok((demo, atlas))
}
