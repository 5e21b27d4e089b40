//! Every tag of two Aseprite files, played with its own timings, direction and repeats.

use std::time::{Duration, Instant};

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::*;
use hecatia_engine::{Error, vec2};

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let feet = vec2(16.0, 29.0);
    let hero = Aseprite::from_bytes(&mut atlas, include_bytes!("assets/hero.aseprite"), feet)?;
    let foe = Aseprite::from_bytes(&mut atlas, include_bytes!("assets/foe.aseprite"), feet)?;

    let canvas = Canvas::new(640, 360).background(Color::hex(0x40375c));
    let start = Instant::now();
    app::run(WindowSettings::new("Aseprite", canvas), &atlas, |window| {
        let mut batch = Batch::new(Order::AsPushed);
        batch.set_camera(Camera::default().zoom(2.0));
        while window.is_open() {
            batch.clear();
            // The tags that end start again every four seconds.
            let time = Duration::from_secs_f64(start.elapsed().as_secs_f64() % 4.0);
            for (sprite, y) in [(&hero, 56.0), (&foe, 136.0)] {
                let width = 312.0 / sprite.tags().count() as f32;
                for (index, (name, animation)) in sprite.tags().enumerate() {
                    let at = vec2(4.0 + (index as f32 + 0.5) * width, y);
                    batch.push(Sprite::new(animation.frame_at(time), at));
                    let color = Color::hex(if animation.is_over_at(time) { 0x9a93b3 } else { 0xffe77a });
                    font.draw(
                        &mut batch,
                        name,
                        at + vec2(0.0, 6.0),
                        TextStyle::new(color).align(Align::Centre),
                    );
                    // A dot for each frame of the cycle.
                    let count = animation.frames().len();
                    for step in 0..count {
                        let color = if step == animation.index_at(time) {
                            Color::WHITE
                        } else {
                            Color::hex(0x1c1630)
                        };
                        let corner = at + vec2(5.0 * step as f32 - 2.5 * count as f32 + 1.0, 22.0);
                        batch.push(
                            Sprite::new(Frame::PIXEL, corner.round()).scale(vec2(3.0, 3.0)).tint(color),
                        );
                    }
                }
            }
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
