//! A star chart. Click to place a star and type its name. The wheel zooms about the pointer, and the right button,
//! the arrows or a stick pan.

use std::time::Instant;

use hecatia_engine::app::{self, WindowSettings};
use hecatia_engine::draw::{
    Atlas, Batch, Camera, Canvas, Color, Font, Frame, Image, Order, Sprite, TextStyle,
};
use hecatia_engine::input::{Hand, Key, MouseButton};
use hecatia_engine::{Error, Vec2, uvec2, vec2};

const GOLD: Color = Color::hex(0xffe77a);
const HELP: &str = "Click: a star   Type: its name   Wheel: zoom   Right drag: pan";

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;
    let twinkle = Image::from_fn(uvec2(15, 15), |at| {
        let from_middle = (at.as_vec2() - 7.0).abs();
        if from_middle.x.sqrt() + from_middle.y.sqrt() < 2.7 { Color::WHITE } else { Color::CLEAR }
    });
    let twinkle = atlas.add(&twinkle, Vec2::splat(7.5))?;

    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Mouse", canvas), &atlas, |window| {
        let named = [(60.0, 60.0, "Vega"), (130.0, 130.0, "Altair"), (170.0, 45.0, "Deneb")];
        let mut stars = named.map(|(x, y, name)| (vec2(x, y), name.to_owned())).to_vec();
        let (mut sky, mut overlay) = (Batch::new(Order::AsPushed), Batch::new(Order::AsPushed));
        let mut camera = Camera::default().zoom(2.0);
        let mut last_frame = Instant::now();
        window.set_pointer_visible(false);
        window.set_text_input(true);
        while window.is_open() {
            let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32();
            let arrows = window.axis(Key::ArrowLeft, Key::ArrowRight) * Vec2::X
                + window.axis(Key::ArrowUp, Key::ArrowDown) * Vec2::Y;
            camera.position += (arrows + window.stick(Hand::Left)) * 400.0 * seconds / camera.zoom;
            if window.is_down(MouseButton::Right) {
                camera.position -= window.mouse_motion() / camera.zoom;
            }
            if let Some((on_canvas, in_world)) = window.mouse().zip(window.mouse_in(camera)) {
                camera.zoom = (camera.zoom * 1.2_f32.powf(window.wheel().y)).clamp(0.5, 8.0);
                camera.position = in_world - on_canvas / camera.zoom;
                if window.was_pressed(MouseButton::Left) {
                    stars.push((in_world, String::new()));
                }
            }
            if let Some((_, name)) = stars.last_mut() {
                window.type_into(name);
            }

            sky.set_camera(camera);
            sky.clear();
            for (index, (place, name)) in stars.iter().enumerate() {
                let (color, caret) = if index + 1 == stars.len() { (GOLD, "_") } else { (Color::WHITE, "") };
                sky.push(Sprite::new(twinkle, *place).tint(color));
                font.draw(
                    &mut sky,
                    format_args!("{name}{caret}"),
                    *place + vec2(10.0, -4.0),
                    TextStyle::new(color),
                );
            }
            overlay.clear();
            font.draw(&mut overlay, HELP, vec2(8.0, 344.0), TextStyle::new(Color::hex(0x9d97b3)));
            if let Some(pointer) = window.mouse() {
                for arm in [vec2(17.0, 1.0), vec2(1.0, 17.0)] {
                    overlay.push(Sprite::new(Frame::PIXEL, pointer - arm / 2.0).scale(arm).tint(GOLD));
                }
            }
            window.draw(&[&sky, &overlay])?;
        }
        Ok(())
    })
}
