//! A chain of bloom, a shock wave and a vignette of our own, under text that none of them touches.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Effect, Font, Order, TextStyle};
use hecatia_engine::{Error, Vec2, vec2};

const VIGNETTE: &str = "
fn shade(position: vec2f) -> vec4f {
    let away = length(position / canvas_size() - 0.5);
    return scene(position) * vec4(vec3(1.0 - 1.6 * away * away), 1.0);
}";
const MIDDLE: Vec2 = vec2(320.0, 180.0);

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let mut label = Batch::new(Order::AsPushed);
    let style = TextStyle::new(Color::WHITE).outline(Color::BLACK).scale(2.0);
    Font::builtin(&mut atlas)?.draw(&mut label, "Bloom, shock wave, vignette", vec2(12.0, 12.0), style);
    let vignette = Effect::new("vignette", VIGNETTE)?;

    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Effects", canvas), &atlas, |window| {
        let mut world = Batch::new(Order::AsPushed);
        while window.is_open() {
            let time = start.elapsed().as_secs_f32();
            world.clear();
            for along in (0..32).map(|n| n as f32 * 20.0 + 0.5) {
                world.line(vec2(along, 0.0), vec2(along, 360.0), 1.0, Color::hex(0x504478));
                world.line(vec2(0.0, along), vec2(640.0, along), 1.0, Color::hex(0x504478));
            }
            for n in 0..90 {
                let radius = (n as f32 * 3.7 + time * 40.0) % 333.0;
                let color = Color::hex([0xff5a50, 0x54b4ff, 0xffd04c][n % 3]);
                world.circle(MIDDLE + Vec2::from_angle(n as f32 * 2.14) * radius, 5.0, color);
            }
            let age = time / 3.0 % 1.0;
            let wave = Effect::shock_wave(MIDDLE, age * 300.0, 90.0, 22.0 * (1.0 - age));
            world.set_effects([Effect::bloom(0.6, 1.5), wave, vignette.clone()]);
            window.draw(&[&world, &label])?;
        }
        Ok(())
    })
}
