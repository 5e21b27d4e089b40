//! Lists key and gamepad events, each with when it happened and how long it waited for its frame.

use std::time::Instant;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Color, Font, Order, TextStyle};
use hecatia_engine::{Error, vec2};

const MOST_LINES: usize = 13;

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;

    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Input", canvas), &atlas, |window| {
        let (start, mut lines, mut batch) = (Instant::now(), Vec::new(), Batch::new(Order::AsPushed));
        batch.set_camera(Camera::default().zoom(2.0));
        while window.is_open() {
            while let Some(event) = window.next_event() {
                let (at, age) = ((event.at - start).as_secs_f32(), event.at.elapsed().as_secs_f32() * 1e3);
                lines.insert(0, format!("{at:.4} s   {:?}   seen {age:.1} ms later", event.kind));
                lines.truncate(MOST_LINES);
            }
            batch.clear();
            font.draw(
                &mut batch,
                "Press keys or gamepad buttons",
                vec2(8.0, 8.0),
                TextStyle::new(Color::hex(0xffe77a)),
            );
            font.draw(&mut batch, lines.join("\n"), vec2(8.0, 26.0), TextStyle::new(Color::WHITE));
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
