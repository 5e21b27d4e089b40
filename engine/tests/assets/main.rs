//! Sheets, tilemaps, Aseprite files and Tiled maps, loaded as a game would and drawn on a real wgpu device.

mod aseprite;
mod tiled_pictures;
mod tiled_reading;
mod tilemaps;

use std::time::Duration;

use hecatia_engine::draw::*;
use hecatia_engine::gpu::{GpuSettings, Renderer};

fn renderer(canvas: Canvas, atlas: &Atlas) -> Renderer {
    Renderer::offscreen(&GpuSettings::default(), canvas, atlas).unwrap()
}

fn picture(renderer: &mut Renderer, batch: &Batch) -> Image {
    renderer.draw(&[batch]).unwrap();
    renderer.picture().unwrap()
}

fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

fn path(from_engine: &str) -> String {
    format!("{}/{from_engine}", env!("CARGO_MANIFEST_DIR"))
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
