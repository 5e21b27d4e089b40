//! Draws on a real wgpu device, and checks the picture.

mod atlas;
mod effects;
mod exactness;
mod fast_paths;
mod reference;
mod shaders;
mod shapes;

use hecatia_engine::draw::*;
use hecatia_engine::gpu::{Backend, GpuSettings, Renderer};
use hecatia_engine::{Error, UVec2, Vec2, uvec2, vec2};

const SIDE: u32 = 96;
const RED: Color = Color::hex(0xff0000);
const BLUE: Color = Color::hex(0x0000ff);

fn canvas() -> Canvas {
    Canvas::new(SIDE, SIDE)
}

fn renderer_on(backend: Option<Backend>, canvas: Canvas, atlas: &Atlas) -> Renderer {
    let mut settings = GpuSettings::default();
    settings.backend = backend;
    Renderer::offscreen(&settings, canvas, atlas).unwrap()
}

fn renderer(atlas: &Atlas) -> Renderer {
    renderer_on(None, canvas(), atlas)
}

/// Vulkan and GL, where both are to be had.
fn backends() -> Vec<Option<Backend>> {
    if cfg!(target_os = "linux") { vec![None, Some(Backend::Gl)] } else { vec![None] }
}

fn picture(renderer: &mut Renderer, batches: &[&Batch]) -> Image {
    renderer.draw(batches).unwrap();
    renderer.picture().unwrap()
}

fn batch(order: Order, sprites: impl IntoIterator<Item = Sprite>) -> Batch {
    let mut batch = Batch::new(order);
    batch.extend(sprites);
    batch
}

fn block(position: Vec2, side: f32, color: u32) -> Sprite {
    Sprite::new(Frame::PIXEL, position).scale(Vec2::splat(side)).tint(Color::hex(color))
}

fn filled(size: u32, color: Color) -> Image {
    Image::from_fn(UVec2::splat(size), |_| color)
}

fn places(size: UVec2) -> impl Iterator<Item = UVec2> + Clone {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

fn difference(a: Color, b: Color) -> u8 {
    a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b)).max(a.a.abs_diff(b.a))
}

#[track_caller]
fn assert_near(seen: Color, expected: Color) {
    assert!(difference(seen, expected) <= 2, "{seen:?}, not {expected:?}");
}

#[track_caller]
fn assert_alike(seen: &Image, expected: &Image, tolerance: u8, what: &str) {
    for at in places(expected.size()) {
        let (seen, expected) = (seen.pixel(at), expected.pixel(at));
        assert!(difference(seen, expected) <= tolerance, "{what} at {at}: {seen:?}, not {expected:?}");
    }
}

/// Returns numbers from 0 up to 1, the same for each `seed`.
fn chances(seed: u64) -> impl FnMut() -> f32 {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f32 / (1 << 24) as f32
    }
}
