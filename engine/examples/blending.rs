//! Three smooth discs under each blend mode.

use std::f32::consts::TAU;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{
    Align, Atlas, Batch, Blend, Canvas, Color, Font, Image, Order, Rect, Sprite, TextStyle,
};
use hecatia_engine::{Error, UVec2, Vec2, vec2};

const BLENDS: [Blend; 4] = [Blend::Alpha, Blend::Add, Blend::Multiply, Blend::Screen];
const COLORS: [u32; 3] = [0xec4a45, 0x73cd4e, 0x5484f0];

fn main() -> Result<(), Error> {
    let soft = Image::from_fn(UVec2::splat(32), |at| {
        Color::WHITE.faded((15.5 - at.as_vec2().distance(Vec2::splat(15.5))) / 4.0)
    });
    let mut atlas = Atlas::new();
    let disc = atlas.add_smooth(&soft, Vec2::splat(16.0))?;
    let font = Font::builtin(&mut atlas)?;

    let mut backdrop = Batch::new(Order::AsPushed);
    backdrop.rect(Rect::new(vec2(0.0, 190.0), vec2(640.0, 170.0)), Color::hex(0xb8b0c8));
    for (column, blend) in BLENDS.into_iter().enumerate() {
        let style = TextStyle::new(Color::WHITE).align(Align::Centre).scale(2.0);
        font.draw(&mut backdrop, format_args!("{blend:?}"), vec2(80.0 + column as f32 * 160.0, 10.0), style);
    }
    let mut columns = BLENDS.map(|blend| {
        let mut batch = Batch::new(Order::AsPushed);
        batch.set_blend(blend);
        batch
    });

    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x3a3050));
    app::run(WindowSettings::new("Blending", canvas), &atlas, |window| {
        while window.is_open() {
            let time = start.elapsed().as_secs_f32();
            for (column, batch) in columns.iter_mut().enumerate() {
                batch.clear();
                for (n, color) in COLORS.into_iter().enumerate() {
                    let away = Vec2::from_angle(time + n as f32 * TAU / 3.0) * 24.0;
                    for y in [112.0, 275.0] {
                        let sprite = Sprite::new(disc, vec2(80.0 + column as f32 * 160.0, y) + away);
                        batch.push(sprite.scale(Vec2::splat(3.0)).tint(Color::hex(color)));
                    }
                }
            }
            let [alpha, add, multiply, screen] = &columns;
            window.draw(&[&backdrop, alpha, add, multiply, screen])?;
        }
        Ok(())
    })
}
