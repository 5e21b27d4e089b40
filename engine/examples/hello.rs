use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Align, Atlas, Batch, Canvas, Color, Font, Order, TextStyle};
use hecatia_engine::{Error, vec2};

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let style = TextStyle::new(Color::hex(0xecb93c)).align(Align::Centre).scale(6.0);
    let start = std::time::Instant::now();
    app::run(WindowSettings::new("Hello", Canvas::new(640, 360)), &atlas, |window| {
        let mut batch = Batch::new(Order::AsPushed);
        while window.is_open() {
            let hop = (start.elapsed().as_secs_f32() * 6.0).sin().abs() * 40.0;
            batch.clear();
            font.draw(&mut batch, "Hello, Hell!", vec2(320.0, 170.0 - hop), style);
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
