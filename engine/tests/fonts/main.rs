//! Fonts, as a program uses them.

mod files;
mod layout;
mod memory;
mod pictures;

use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Font, Image, Order, TextStyle};
use hecatia_engine::gpu::{GpuSettings, Renderer};
use hecatia_engine::uvec2;
use proptest::test_runner::{Config, RngSeed};

const INTER: &[u8] = include_bytes!("../../examples/assets/Inter.ttf");
const JAPANESE: &[u8] = include_bytes!("../../examples/assets/NotoSansJP-sample.otf");
const ARABIC: &[u8] = include_bytes!("../../examples/assets/NotoSansArabic-sample.ttf");
const WHITE: TextStyle = TextStyle::new(Color::WHITE);

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Returns the three fonts as one.
fn chain(atlas: &mut Atlas, size: f32) -> Font {
    let [latin, japanese, arabic] =
        [INTER, JAPANESE, ARABIC].map(|it| Font::from_bytes(atlas, it, size).unwrap());
    latin.fallback(&japanese).fallback(&arabic)
}

/// A picture of 384 × 192 pixels.
struct Screen {
    atlas: Atlas,
    renderer: Renderer,
}

impl Screen {
    /// The canvas is `scale` times smaller than the picture.
    fn new(scale: u32) -> Self {
        let atlas = Atlas::new();
        let canvas = Canvas::new(384 / scale, 192 / scale);
        let mut renderer = Renderer::offscreen(&GpuSettings::default(), canvas, &atlas).unwrap();
        renderer.resize(uvec2(384, 192)).unwrap();
        Self { atlas, renderer }
    }

    fn show(&mut self, batch: &Batch) -> Image {
        assert_eq!(self.renderer.draw(&[batch]).unwrap().draw_calls, 1);
        self.renderer.picture().unwrap()
    }

    fn draw(&mut self, fill: impl FnOnce(&mut Batch)) -> Image {
        let mut batch = Batch::new(Order::AsPushed);
        fill(&mut batch);
        self.show(&batch)
    }
}

/// Returns the greatest difference between two pictures in any channel.
fn difference(a: &Image, b: &Image) -> u8 {
    let pairs = a.pixels().iter().zip(b.pixels());
    pairs.map(|(a, b)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b))).max().unwrap()
}
