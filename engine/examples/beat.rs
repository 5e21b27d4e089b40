//! Plays a score, and hops a box on each beat as that beat is heard.

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::audio::{Notice, Player};
use hecatia_engine::draw::{Align, Atlas, Batch, Canvas, Color, Font, Frame, Order, Sprite, TextStyle};
use hecatia_engine::music::{Beat, Score};
use hecatia_engine::vec2;

const SCORE: &str = "
format 1
tempo 110
beats-per-bar 4
instrument harp
  pluck
pattern rise steps=1
  1 3 5 1'
section verse
  chords Am | F | C | G
  harp rise
play verse
";

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let style = TextStyle::new(Color::WHITE).align(Align::Centre).scale(4.0);

    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Beat", canvas), &atlas, |window| {
        let mut player = Player::start(Score::parse(SCORE)?);
        let mut batch = Batch::new(Order::AsPushed);
        while window.is_open() {
            let Beat(beat) = player.beat();
            match player.take_notice() {
                Some(Notice::NoDevice(why) | Notice::Lost(why)) => {
                    eprintln!("Keeping time in silence: {why}")
                }
                Some(Notice::Found(output)) => eprintln!("Playing on {}", output.name),
                _ => {}
            }
            batch.clear();
            for index in 0..4 {
                let since_hers = (beat - f64::from(index)).rem_euclid(4.0).min(1.0) as f32;
                let tint = Color::hex(if since_hers < 1.0 { 0xecb93c } else { 0x585076 });
                let sprite = Sprite::new(Frame::PIXEL, vec2(140.0 + index as f32 * 100.0, 220.0));
                batch.push(
                    sprite.scale(vec2(60.0, 60.0)).lift(since_hers * (1.0 - since_hers) * 320.0).tint(tint),
                );
            }
            font.draw(&mut batch, format_args!("beat {beat:.2}"), vec2(320.0, 50.0), style);
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
