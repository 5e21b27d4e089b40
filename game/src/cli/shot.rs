use std::path::PathBuf;

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use hecatia_engine::draw::stage::{HALLWAY_WIDTH, Layer, Pinhole, Stage};
use hecatia_engine::draw::{Atlas, Color, Image};
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::uvec2;

use super::say;
use crate::demo::Demo;
use crate::error::Error;
use crate::hallway::Setting;
use crate::present::{self, THEMES};
use crate::record::Keys;
use crate::rules::{Beats, Micros, Ticks};
use crate::screens::Game;

/// The moment of the scripted game that `room` shows.
const IN_THE_THICK_OF_IT: Micros = Micros::from_millis(15_200);
/// No script runs longer, whatever the seed makes of it.
const PATIENCE: Micros = Micros::from_millis(600_000);
const HALF_A_FRAME: Micros = Micros::from_millis(8);
const LATEST_BEAT: f32 = 256.0;
/// The seed chooses the theme.
const MIXED: &str = "mixed";

#[derive(clap::Args)]
pub struct Options {
    /// What to show
    #[arg(required_unless_present = "list", requires = "output")]
    scene: Option<Scene>,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// Decides the hallways, the sky and the foes' choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The side view's scenery
    #[arg(long, value_name = "NAME", default_value = THEMES[0], value_parser = PossibleValuesParser::new(THEMES.into_iter().chain([MIXED])))]
    theme: String,
    /// In a side view, the place along the wall that is in the middle of the picture
    #[arg(long, value_name = "PX", value_parser = |text: &str| parse_up_to(text, HALLWAY_WIDTH), allow_negative_numbers = true, conflicts_with = "beat")]
    camera: Option<f32>,
    /// In a side view, draw this layer alone, with no light, fog, tilt or HUD
    #[arg(long, value_name = "LAYER")]
    only: Option<Only>,
    /// On the route, show the moment this many beats after they arrive
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_up_to(text, LATEST_BEAT))]
    beat: Option<f32>,
    /// Tile this many successive frames, a quarter of a beat apart
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    frames: u32,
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
    StartRoom,
    Hallway,
    Ambush,
    Camp,
    WayBack,
    Sky,
    Cloister,
    Sanctum,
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

#[derive(Clone, Copy, ValueEnum)]
enum Only {
    Backdrop,
    Far,
    Near,
    Front,
    Floor,
}

impl Scene {
    /// Its stop on the route, and the beat there that shows it best.
    fn on_route(self) -> Option<(usize, f32)> {
        Some(match self {
            Self::StartRoom => (0, 5.0),
            Self::Ambush => (3, 17.4),
            Self::Camp | Self::Sky => (4, 7.0),
            Self::WayBack => (4, 14.4),
            Self::Hallway => (5, 11.45),
            Self::Cloister => (6, 16.0),
            Self::Sanctum => (8, 16.0),
            _ => return None,
        })
    }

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
    let (mut demo, atlas) = match scene.on_route() {
        Some((stop, beat)) => walk_to(stop, options.beat.unwrap_or(beat), options)?,
        None => stage(scene, options.seed)?,
    };
    let only = options.only.or(matches!(scene, Scene::Sky).then_some(Only::Backdrop));
    let is_aimed = only.is_some() || options.camera.is_some();
    if (is_aimed && demo.presenter.side_view().is_none())
        || (options.beat.is_some() && scene.on_route().is_none())
    {
        let advice = "--camera and --only are for a side view, such as `hallway`, and --beat for a place on the route\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, advice).exit();
    }

    let mut renderer = Renderer::offscreen(&GpuSettings::default(), Demo::canvas(), &atlas)?;
    let (mut frames, mut due) = (Vec::new(), demo.game.session.now - HALF_A_FRAME);
    for _ in 0..options.frames {
        demo.play_while(|game| game.session.now < due);
        due = due + demo.game.session.pulse.time_of(Ticks::QUARTER_BEAT);
        match only.zip(demo.presenter.side_view()) {
            Some((only, (stage, _))) => renderer.draw_stage(&alone(stage, only, options.camera), &[])?,
            None => demo.draw(&mut renderer)?,
        };
        frames.push(renderer.picture()?);
    }
    std::fs::write(path, tile(&frames).to_png()?).map_err(|error| Error::writing(path, error))
}

/// With `--camera` they march until it is there, if they can.
fn walk_to(stop: usize, beat: f32, options: &Options) -> Result<(Demo, Atlas), Error> {
    let theme =
        if options.theme == MIXED { THEMES[options.seed as usize % THEMES.len()] } else { &options.theme };
    let (game, keys) = Demo::on_route(stop, options.seed)?;
    let turn_back =
        (game.session.pulse.time_of(Beats(5).ticks()), EventKind::Pressed(Button::Key(Key::ArrowLeft)));
    let keys = if matches!(options.scene, Some(Scene::WayBack)) { Keys::from(vec![turn_back]) } else { keys };
    let is_hallway = game.session.march().is_some_and(|march| march.course.setting == Setting::Hallway);
    let beat = options.camera.filter(|_| is_hallway).map_or(beat, present::step_seen_from);
    let until = Micros((f64::from(beat) * game.session.pulse.time_of(Ticks::BEAT).0 as f64) as i64);
    let (mut demo, atlas) = Demo::themed(game, keys, theme)?;
    demo.play_while(|game| game.session.now < until);
    Ok((demo, atlas))
}

fn alone(stage: &Stage, only: Only, camera: Option<f32>) -> Stage {
    let mut alone = Stage::new(stage.set.clone());
    alone.camera = Pinhole::at(camera.unwrap_or(stage.camera.x));
    alone.only = Some([Layer::Backdrop, Layer::Far, Layer::Near, Layer::Front, Layer::Floor][only as usize]);
    alone
}

/// In rows, as near to a square as they will go.
fn tile(frames: &[Image]) -> Image {
    let (size, columns) = (frames[0].size(), (frames.len() as f32).sqrt().ceil() as u32);
    Image::from_fn(size * uvec2(columns, (frames.len() as u32).div_ceil(columns)), |at| {
        let frame = frames.get((at.y / size.y * columns + at.x / size.x) as usize);
        frame.map_or(Color::BLACK, |frame| frame.pixel(at % size))
    })
}

fn parse_up_to(text: &str, most: f32) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=most).contains(number))
        .ok_or(format!("expected a number from 0 to {most}"))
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
