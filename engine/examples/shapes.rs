//! Lines, circles, polygons and a nine-slice panel, in one draw call.

use std::f32::consts::TAU;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Canvas, Color, Filter, Image, NineSlice, Order, Rect};
use hecatia_engine::{Error, UVec2, Vec2, vec2};

const GOLD: Color = Color::hex(0xecb93c);
const BLUE: Color = Color::hex(0x54a4f0);
const RED: Color = Color::hex(0xec4a45);

fn main() -> Result<(), Error> {
    let frame = Image::from_fn(UVec2::splat(9), |at| match at.min(8 - at).to_array() {
        [x, y] if x + y < 2 => Color::CLEAR,
        [0, _] | [_, 0] | [1, 1] => GOLD,
        [2, 2] => RED,
        _ => Color::hex(0x2a2248),
    });
    let mut atlas = Atlas::new();
    let panel =
        NineSlice::new(&mut atlas, &frame, UVec2::splat(4), UVec2::splat(4), Filter::Sharp)?.scale(4.0);

    let start = std::time::Instant::now();
    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Shapes", canvas), &atlas, |window| {
        let mut batch = Batch::new(Order::AsPushed);
        while window.is_open() {
            let time = start.elapsed().as_secs_f32();
            batch.clear();
            panel.draw(&mut batch, Rect::centred(vec2(320.0, 180.0), vec2(580.0 + time.sin() * 20.0, 300.0)));

            let sun = vec2(190.0, 180.0);
            batch.circle(sun, 26.0, GOLD);
            for (radius, speed, color) in [(60.0, 1.3, RED), (90.0, 0.8, BLUE), (120.0, 0.5, Color::WHITE)] {
                let planet = sun + Vec2::from_angle(time * speed * 3.0) * radius;
                batch.ring(sun, radius + 0.75, 1.5, color.faded(0.5));
                batch.line(sun.move_towards(planet, 34.0), planet, 3.0, color.faded(0.6));
                batch.circle(planet, 10.0, color);
            }

            let star: [Vec2; 10] = std::array::from_fn(|n| {
                let radius = if n % 2 == 0 { 90.0 } else { 38.0 };
                vec2(460.0, 155.0) + Vec2::from_angle(n as f32 * TAU / 10.0 + time * 0.4) * radius
            });
            batch.polygon(&star, RED);
            batch.polygon_outline(&star, 4.0, GOLD);

            let bar = Rect::new(vec2(370.0, 272.0), vec2(180.0, 22.0));
            batch.rect(Rect::new(bar.min, bar.size() * vec2(0.6 + 0.3 * time.cos(), 1.0)), BLUE);
            batch.rect_outline(bar, 2.0, Color::WHITE);
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}
