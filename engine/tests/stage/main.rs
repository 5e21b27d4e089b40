//! Draws stages on a real wgpu device, and measures the pixels.

mod figures;
mod loading;
mod motion;
mod swapping;

use hecatia_engine::draw::stage::*;
use hecatia_engine::draw::{Atlas, Canvas, Color, Image};
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};
use hecatia_engine::{UVec2, uvec2};

const SIDE: UVec2 = uvec2(86, 480);
/// The canvas's background, which shows wherever the stage has a gap.
const GAP: Color = Color::hex(0xff00ff);
const GREY: Color = Color::hex(0x808080);
const RED: Color = Color::hex(0xff0000);
const GREEN: Color = Color::hex(0x00ff00);
const BLUE: Color = Color::hex(0x0000ff);

fn renderer_on(backend: Option<Backend>) -> Renderer {
    let mut settings = GpuSettings::default();
    settings.backend = backend;
    Renderer::offscreen(&settings, Canvas::new(1200, 720).background(GAP), &Atlas::new()).unwrap()
}

fn renderer() -> Renderer {
    renderer_on(None)
}

fn picture(renderer: &mut Renderer, stage: &Stage) -> Image {
    renderer.draw_stage(stage, &[]).unwrap();
    renderer.picture().unwrap()
}

fn flat(size: UVec2, color: Color) -> Image {
    Image::from_fn(size, |_| color)
}

/// A floor with clear corners. `color_at` is given how far across the trapezoid it is, from 0 to 1.
fn trapezoid(color_at: impl Fn(f32) -> Color) -> Image {
    Image::from_fn(uvec2(400, 100), |at| {
        let out = at.x as f32 + 0.5 - 200.0;
        let width = 278.0 + 1.22 * (at.y as f32 + 0.5);
        let covered = width / 2.0 - out.abs() + 0.5;
        if covered > 0.0 { color_at(out / width + 0.5).faded(covered) } else { Color::CLEAR }
    })
}

/// The files of one layer, from a painter of any size.
fn files_of(layer: Layer, paint: impl Fn(UVec2) -> Image) -> Vec<(&'static str, Image)> {
    let tile = paint(layer.file_size());
    match layer {
        Layer::Front => {
            vec![("front-a-a-x", tile), ("side-left-a", paint(SIDE)), ("side-right-a", paint(SIDE))]
        }
        _ => vec![(layer.name(), tile)],
    }
}

fn hallway(files: impl IntoIterator<Item = (&'static str, Image)>) -> Stage {
    Stage::new(Scenery::from_images(files).unwrap().hallway(0))
}

/// One layer of wall and a floor, all in one colour.
fn plain(layer: Layer, color: Color) -> Stage {
    hallway(files_of(layer, |size| flat(size, color)).into_iter().chain([("floor", trapezoid(|_| color))]))
}

fn is_near(a: Color, b: Color) -> bool {
    [(a.r, b.r), (a.g, b.g), (a.b, b.b)].iter().all(|(a, b)| a.abs_diff(*b) <= 2)
}

#[track_caller]
fn assert_pixel(picture: &Image, x: u32, y: u32, expected: Color) {
    let found = picture.pixel(uvec2(x, y));
    assert!(is_near(found, expected), "{found:?} at {x},{y} should be {expected:?}");
}

/// Where `wanted` holds in `picture`, if anywhere.
fn find(picture: &Image, wanted: impl Fn(Color) -> bool) -> Option<UVec2> {
    let index = picture.pixels().iter().position(|&color| wanted(color))? as u32;
    Some(uvec2(index % picture.size().x, index / picture.size().x))
}
