//! Pictures that are made and freed while it runs. The small ones are drawn from mipmaps, so they do not shimmer.

use std::collections::VecDeque;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Image, Order, Sprite};
use hecatia_engine::{Error, UVec2, Vec2, vec2};

const KEPT: usize = 6;

fn rosette(number: u32) -> Image {
    let color = Color::hex([0xec4a45, 0x54a4f0, 0xecb93c][number as usize % 3]);
    Image::from_fn(UVec2::splat(256), |at| {
        let away = at.as_vec2() - 127.5;
        let wave = (away.length() * 0.7 + (away.to_angle() * (3 + number % 5) as f32).sin() * 6.0).sin();
        color.mix(Color::WHITE, 1.0 - away.length() / 80.0).faded((wave + 0.5).min(127.0 - away.length()))
    })
}

fn main() -> Result<(), Error> {
    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Textures", canvas), &Atlas::new(), |window| {
        let mut frames = VecDeque::new();
        let mut made = 0;
        let mut batch = Batch::new(Order::AsPushed);
        while window.is_open() {
            let time = start.elapsed().as_secs_f32() + KEPT as f32;
            while made as f32 <= time {
                frames.push_front(window.atlas().add_smooth(&rosette(made), Vec2::splat(128.0))?);
                made += 1;
            }
            for old in frames.drain(KEPT..) {
                window.atlas().remove(old);
            }
            batch.clear();
            batch.extend(frames.iter().enumerate().map(|(age, &frame)| {
                let scale = 1.9 * 0.55f32.powf(age as f32 + time.fract());
                Sprite::new(frame, vec2(650.0 - scale * 450.0, 180.0))
                    .scale(Vec2::splat(scale))
                    .rotation(time * 0.2)
            }));
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
