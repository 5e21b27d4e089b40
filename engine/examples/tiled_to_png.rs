//! Draws a Tiled map to a PNG with no window, as Tiled's `tmxrasterizer` would: `MAP PNG [MILLISECONDS]`.
//! `tools/check_tiled.py` compares the two.

use std::error::Error;
use std::time::Duration;

use hecatia_engine::Vec2;
use hecatia_engine::draw::*;
use hecatia_engine::gpu::{GpuSettings, Renderer};

fn main() -> std::process::ExitCode {
    let Err(error) = run() else { return std::process::ExitCode::SUCCESS };
    eprintln!("{error}");
    std::process::ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [path, png, time @ ..] = &arguments[..] else { return Err("usage: MAP PNG [MILLISECONDS]".into()) };
    let time = Duration::from_millis(time.first().map_or(Ok(0), |time| time.parse())?);

    let mut atlas = Atlas::new();
    let mut map = TiledMap::open(&mut atlas, path)?;
    let (mut before, mut after) = (Vec2::ZERO, Vec2::ZERO);
    for layer in map.layers_mut() {
        // A picture of a whole map has no camera to scroll with.
        layer.parallax = Vec2::ONE;
        before = before.min(layer.offset().floor());
        after = after.max(layer.offset().ceil());
    }
    let (min, max) = (map.bounds().min + before, map.bounds().max + after);
    let size = (max - min).as_uvec2();
    let canvas = Canvas::new(size.x, size.y).background(Color::CLEAR);
    let mut batch = Batch::new(Order::AsPushed);
    batch.set_camera(Camera::at(min));
    map.push_visible(&mut batch, &canvas, time);

    let mut renderer = Renderer::offscreen(&GpuSettings::default(), canvas, &atlas)?;
    renderer.draw(&[&batch])?;
    Ok(std::fs::write(png, renderer.picture()?.to_png()?)?)
}
