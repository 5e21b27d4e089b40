//! Aligned, outlined and formatted text, and the overlay of frame statistics.

use std::time::Instant;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Align, Atlas, Batch, Camera, Canvas, Color, Font, Order, TextStyle};
use hecatia_engine::gpu::StatsOverlay;
use hecatia_engine::{Error, vec2};

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let plain = TextStyle::new(Color::WHITE);
    let heading = TextStyle::new(Color::hex(0xffe77a)).outline(Color::BLACK).align(Align::Centre).scale(3.0);

    let canvas = Canvas::new(640, 360).background(Color::hex(0x40375c));
    app::run(WindowSettings::new("Text", canvas), &atlas, |window| {
        let mut batch = Batch::new(Order::AsPushed);
        let mut overlay = StatsOverlay::default();
        let mut frames = 0;
        batch.set_camera(Camera::default().zoom(2.0));
        while window.is_open() {
            let began = Instant::now();
            frames += 1;
            batch.clear();
            font.draw(&mut batch, "♪ Words ♪", vec2(160.0, 14.0), heading);
            font.draw(&mut batch, "Sphinx of black quartz,\njudge my vow. ← ↑ ↓ →", vec2(10.0, 52.0), plain);
            font.draw(
                &mut batch,
                format_args!("Frame {frames},\nwith no allocation"),
                vec2(310.0, 52.0),
                plain.align(Align::Right),
            );
            overlay.draw(&mut batch, &font, vec2(96.0, 86.0));
            let stats = window.draw(&[&batch])?;
            overlay.record(began.elapsed(), stats);
        }
        Ok(())
    })
}
