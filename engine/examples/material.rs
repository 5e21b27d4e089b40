//! A material that burns text away, with a glowing edge.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Align, Atlas, Batch, Canvas, Color, Font, Material, Order, TextStyle};
use hecatia_engine::{Error, vec2};

const BURN: &str = "
struct Uniforms { front: f32, ember: vec4f }

fn shade(pixel: Pixel) -> vec4f {
    let cell = floor(pixel.position / 4.0) * 4.0;
    let ragged = sin(cell.y * 0.11) * 24.0 + sin(cell.x * 0.13 + cell.y * 0.31) * 14.0;
    let left = uniforms.front + ragged - cell.x;
    let color = mix(uniforms.ember.rgb, pixel.color.rgb, smoothstep(10.0, 110.0, left));
    return vec4(color, pixel.color.a * step(0.0, left));
}";

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let mut title = Batch::new(Order::AsPushed);
    font.draw(
        &mut title,
        "HECATIA\nDUNGEON",
        vec2(320.0, 70.0),
        TextStyle::new(Color::WHITE).align(Align::Centre).scale(12.0),
    );

    let mut burn = Material::new("burn", BURN)?;
    burn.set("ember", Color::hex(0xff6a2e))?;

    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Material", canvas), &atlas, |window| {
        while window.is_open() {
            burn.set("front", 340.0 + (start.elapsed().as_secs_f32() * 0.7).cos() * 340.0)?;
            title.set_material(Some(burn.clone()));
            window.draw(&[&title])?;
        }
        Ok(())
    })
}
