//! Two thousand sprites that move, turn and cover each other by y, in one draw call.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Image, Order, Sprite};
use hecatia_engine::{Error, UVec2, Vec2, vec2};

const TINTS: [u32; 3] = [0xec4a45, 0x54a4f0, 0xecb93c];

fn main() -> Result<(), Error> {
    // A game would use `Image::from_png`.
    let gem = Image::from_fn(UVec2::splat(15), |at| match at.x.abs_diff(7) + at.y.abs_diff(7) {
        0..=6 if at.x < 7 => Color::WHITE,
        0..=6 => Color::hex(0xb0b0b0),
        7 => Color::BLACK,
        _ => Color::CLEAR,
    });
    let mut atlas = Atlas::new();
    let gem = atlas.add(&gem, Vec2::splat(7.5))?;

    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Sprites", canvas), &atlas, |window| {
        let mut batch = Batch::new(Order::ByY);
        while window.is_open() {
            let time = start.elapsed().as_secs_f32();
            batch.clear();
            batch.extend((0..2000).map(|index| {
                let radius = (index as f32).sqrt();
                let angle = index as f32 * 2.4 + time * 0.2;
                Sprite::new(gem, vec2(320.0, 190.0) + Vec2::from_angle(angle) * radius * vec2(6.8, 3.4))
                    .lift((radius * 0.4 - time * 3.0).sin() * 10.0)
                    .rotation((time + radius).sin() * 0.3)
                    .tint(Color::hex(TINTS[index % 3]))
            }));
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
