//! Lists key, gamepad and mat events, each with when it happened and how long it waited for its
//! frame. A pad rumbles when it is pressed.

use std::time::{Duration, Instant};

use hecatia_engine::app::{self, Window, WindowSettings};
use hecatia_engine::draw::{Atlas, Batch, Camera, Canvas, Color, Font, Order, TextStyle};
use hecatia_engine::input::{Button, EventKind};
use hecatia_engine::{Error, vec2};

const MOST_LINES: usize = 13;

fn main() -> Result<(), Error> {
    let mut atlas = Atlas::new();
    let font = Font::builtin(&mut atlas)?;

    let canvas = Canvas::new(640, 360).background(Color::hex(0x1c1630));
    app::run(WindowSettings::new("Input", canvas), &atlas, |window| {
        let start = Instant::now();
        let mut lines = Vec::new();
        let mut batch = Batch::new(Order::AsPushed);
        batch.set_camera(Camera::default().zoom(2.0));
        while window.is_open() {
            while let Some(event) = window.next_event() {
                if let EventKind::Pressed(Button::Pad(pad, _)) = event.kind {
                    window.rumble(pad, event.at, 0.5, Duration::from_millis(60));
                }
                let at = (event.at - start).as_secs_f32();
                let age = event.at.elapsed().as_secs_f32() * 1e3;
                let line = format!("{at:.4} s   {}   seen {age:.1} ms later", describe(window, event.kind));
                println!("{line}");
                lines.insert(0, line);
                lines.truncate(MOST_LINES);
            }
            batch.clear();
            let heading = TextStyle::new(Color::hex(0xffe77a));
            font.draw(&mut batch, "Press keys or buttons, or step on a mat", vec2(8.0, 8.0), heading);
            font.draw(&mut batch, lines.join("\n"), vec2(8.0, 26.0), TextStyle::new(Color::WHITE));
            window.draw(&[&batch])?;
        }
        Ok(())
    })
}

fn describe(window: &Window, event: EventKind) -> String {
    let label = |button| match button {
        Button::Key(key) => window.key_label(key).to_owned(),
        Button::Pad(pad, button) => match window.pad(pad).and_then(|pad| button.glyph(pad.kind)) {
            Some(glyph) => glyph.to_owned(),
            None => button.to_string(),
        },
        other => format!("{other:?}"),
    };
    let name = |pad| window.pad(pad).map_or(String::new(), |pad| format!("{}, {:?},", pad.name, pad.kind));
    match event {
        EventKind::Pressed(button) => format!("{} down", label(button)),
        EventKind::Released(button) => format!("{} up", label(button)),
        EventKind::Connected(pad) => format!("{} came", name(pad)),
        EventKind::Disconnected(pad) => format!("{} went", name(pad)),
        EventKind::Contact { contact, is_down, .. } => {
            format!("{contact} {}", if is_down { "closed" } else { "opened" })
        }
        EventKind::Bounced { contact, .. } => format!("{contact} bounced"),
        other => format!("{other:?}"),
    }
}
