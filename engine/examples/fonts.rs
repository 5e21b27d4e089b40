//! TrueType and OpenType text: weights, wrapping, fallback fonts, right-to-left, and a title that stays sharp as it grows.

use std::time::Instant;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Align, Atlas, Batch, Canvas, Color, Font, Frame, Order, Sprite, TextStyle};
use hecatia_engine::{Error, vec2};

const CARDS: [(&str, Align); 4] = [
    ("Three bodies, one beat. Hell, Earth and Moon dance to the same tune.", Align::Left),
    ("Три тела, один ритм. Ад, Земля и Луна танцуют под одну мелодию.", Align::Centre),
    ("三つの体、一つの拍子。地獄と地球と月は、同じ「リズム」で踊ります。", Align::Left),
    ("ثلاثة أجساد (3)، وإيقاع واحد", Align::Right),
];
const CARD_WIDTH: f32 = 128.0;

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let latin = Font::from_bytes(&mut atlas, include_bytes!("assets/Inter.ttf"), 15.0)?;
    let japanese = Font::from_bytes(&mut atlas, include_bytes!("assets/NotoSansJP-sample.otf"), 15.0)?;
    let arabic = Font::from_bytes(&mut atlas, include_bytes!("assets/NotoSansArabic-sample.ttf"), 17.0)?;
    let font = latin.fallback(&japanese).fallback(&arabic);
    let bold = font.with_weight(800.0).resized(3.5);
    let plain = TextStyle::new(Color::WHITE);
    let title = TextStyle::new(Color::hex(0xffe77a)).outline(Color::hex(0x14101f)).align(Align::Centre);

    let start = Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x40375c));
    app::run(WindowSettings::new("Fonts", canvas), &atlas, |window| {
        let mut batch = Batch::new(Order::AsPushed);
        while window.is_open() {
            let seconds = start.elapsed().as_secs_f32();
            batch.clear();
            let scale = 1.0 + 0.1 * (2.0 * seconds).sin();
            let top = 58.0 - bold.line_height() * scale / 2.0;
            bold.draw(&mut batch, "To the Waltz!", vec2(320.0, top), title.scale(scale));

            for (index, (text, align)) in CARDS.into_iter().enumerate() {
                let style = plain.wrap(CARD_WIDTH).align(align).line_spacing(1.15);
                let corner = vec2(16.0 + 154.0 * index as f32, 116.0);
                let size = vec2(CARD_WIDTH, font.measure(text, style).y) + 18.0;
                batch.push(Sprite::new(Frame::PIXEL, corner).scale(size).tint(Color::hex(0x2a2440)));
                let x = match align {
                    Align::Left => 0.0,
                    Align::Centre => CARD_WIDTH / 2.0,
                    Align::Right => CARD_WIDTH,
                };
                font.draw(&mut batch, text, corner + vec2(9.0 + x, 9.0), style);
            }

            for (size, y) in [(8.0, 270.0), (11.0, 284.0), (15.0, 302.0)] {
                let text = format_args!("{size} px: Sphinx of black quartz, judge my vow");
                font.draw(&mut batch, text, vec2(16.0, y), plain.scale(size / 15.0));
            }
            let note = format_args!("No font here has 한글\n{seconds:.1} s");
            font.draw(&mut batch, note, vec2(624.0, 284.0), plain.align(Align::Right));
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
