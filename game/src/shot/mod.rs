//! Renders a scene to a PNG.

mod cards;
mod collections;
mod fights;
mod home;
mod parade;
mod races;
mod scenes;
mod staging;
mod story;

use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hecatia_client::app::check;
use hecatia_client::demo::Demo;
use hecatia_client::{Assets, Error};
use hecatia_engine::draw::stage::{HALLWAY_WIDTH, Layer, Pinhole, Stage};
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::gpu::Renderer;
use hecatia_engine::uvec2;
use hecatia_sim::units::{Micros, Ticks};

use super::world_flags::WorldFlags;
use super::{refuse, say};
use scenes::Scene;

const HALF_A_FRAME: Micros = Micros::from_millis(8);
const LATEST_BEAT: f32 = 256.0;

#[derive(clap::Args)]
pub struct Options {
    /// What to show
    #[arg(required_unless_present = "list", requires = "output")]
    scene: Option<Scene>,
    /// The PNG to write
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// With `room` or `lunacy`, show the room that has this id in `hecatia world`
    #[arg(long, value_name = "ID")]
    id: Option<usize>,
    /// In the garden, walk to this station, such as `boss-rush`
    #[arg(long, value_name = "NAME")]
    station: Option<String>,
    /// With `room`, show this room file or .tmx
    #[arg(long, value_name = "FILE", conflicts_with = "id")]
    room: Option<PathBuf>,
    /// In a side view, the place along the wall that is in the middle of the picture
    #[arg(long, value_name = "PX", value_parser = |text: &str| parse_up_to(text, HALLWAY_WIDTH), allow_negative_numbers = true, conflicts_with = "beat")]
    camera: Option<f32>,
    /// In a side view, draw this layer alone, with no light, fog, tilt or HUD
    #[arg(long, value_name = "LAYER", value_parser = layer_parser())]
    only: Option<Layer>,
    /// In a world, show the moment this many beats after they arrive. In a parade, show this beat of the chart
    #[arg(long, value_name = "N", value_parser = |text: &str| parse_up_to(text, LATEST_BEAT))]
    beat: Option<f32>,
    /// Tile this many successive frames, a quarter of a beat apart
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=16))]
    frames: u32,
    /// In a parade or the browser, use this song and not one of the game's pieces
    #[arg(long, value_name = "PATH")]
    song: Option<PathBuf>,
    /// Name the scenes, one a line
    #[arg(long, conflicts_with = "scene")]
    list: bool,
    #[command(flatten)]
    world: WorldFlags,
}

pub fn run(assets: &Arc<Assets>, options: &Options) -> Result<(), Error> {
    let (Some(scene), Some(path)) = (options.scene, &options.output) else {
        return Scene::value_variants()
            .iter()
            .filter_map(Scene::to_possible_value)
            .try_for_each(|name| say(name.get_name()));
    };
    let mut demo = staging::stage(assets, scene, options)?;
    let only = options.only.or(matches!(scene, Scene::Sky).then_some(Layer::Backdrop));
    check_aim(&demo, only, options.camera);

    let mut renderer = Renderer::offscreen(&check::gpu_settings(assets), Demo::canvas(), demo.atlas())?;
    let mut frames = Vec::new();
    let mut due = demo.game.run.session.now - HALF_A_FRAME;
    for _ in 0..options.frames {
        demo.play_while(|game| game.run.session.now < due)?;
        due = due + demo.game.run.session.grid.time_of(Ticks::QUARTER_BEAT);
        check_aim(&demo, only, options.camera);
        match only.zip(demo.presenter.stage()) {
            Some((only, stage)) => renderer.draw_stage(&alone(stage, only, options.camera), &[])?,
            None => demo.draw(&mut renderer)?,
        };
        frames.push(renderer.picture()?);
    }
    std::fs::write(path, tile(&frames).to_png()?).map_err(|error| Error::writing(path, error))
}

/// Refuses what would otherwise be ignored, or give an empty picture.
fn check_aim(demo: &Demo, only: Option<Layer>, camera: Option<f32>) {
    match (demo.presenter.stage().map(|stage| &stage.set), only, camera) {
        (_, None, None) => {}
        (None, ..) => refuse("--camera and --only are for a side view, and this moment is not in one"),
        (Some(set), Some(layer), _) if !set.has(layer) => {
            refuse(format_args!("this scene has no {} layer; `hallway` has all five", layer.name()))
        }
        (Some(set), _, Some(x)) if x > set.width() => {
            refuse(format_args!("this scene's wall ends at {}, so --camera cannot be {x}", set.width()))
        }
        _ => {}
    }
}

fn alone(stage: &Stage, only: Layer, camera: Option<f32>) -> Stage {
    let mut alone = Stage::new(stage.set.clone());
    alone.camera = Pinhole::at(camera.unwrap_or(stage.camera.x));
    alone.only = Some(only);
    alone
}

/// Lays the frames out in rows, as near to a square as they will go.
fn tile(frames: &[Image]) -> Image {
    let size = frames[0].size();
    let columns = (frames.len() as f32).sqrt().ceil() as u32;
    Image::from_fn(size * uvec2(columns, (frames.len() as u32).div_ceil(columns)), |at| {
        let frame = frames.get((at.y / size.y * columns + at.x / size.x) as usize);
        frame.map_or(Color::BLACK, |frame| frame.pixel(at % size))
    })
}

fn layer_parser() -> impl TypedValueParser<Value = Layer> {
    PossibleValuesParser::new(Layer::ALL.iter().map(|layer| layer.name()))
        .try_map(|name| Layer::ALL.iter().copied().find(|layer| layer.name() == name).ok_or("no such layer"))
}

fn parse_up_to(text: &str, most: f32) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|number| (0.0..=most).contains(number))
        .ok_or(format!("expected a number from 0 to {most}"))
}
