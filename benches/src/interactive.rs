//! A scene in a window, with keys that add and remove sprites.

use hecatia_contest::WARM_UP_FRAMES;
use hecatia_engine::app::Window;
use hecatia_engine::draw::{Batch, Camera, Color, Font, Frame, Order, Sprite, TextStyle};
use hecatia_engine::gpu::StatsOverlay;
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::vec2;

use crate::Error;
use crate::measure::Run;
use crate::report::Report;
use crate::samples::Samples;

/// Runs until Escape or the window's closing, and reports on the last count.
pub fn watch(run: &mut Run, window: &mut Window, font: &Font) -> Result<Report, Error> {
    let mut overlay = Batch::new(Order::AsPushed);
    let mut stats = StatsOverlay::default();
    overlay.set_camera(Camera::default().zoom(2.0));
    run.populate(run.count, window)?;
    let mut samples = Samples::start(0);
    let mut frames = 0;
    loop {
        overlay.clear();
        stats.draw(&mut overlay, font, vec2(4.0, 4.0));
        overlay.push(
            Sprite::new(Frame::PIXEL, vec2(4.0, 88.0)).scale(vec2(128.0, 48.0)).tint(Color::BLACK.faded(0.8)),
        );
        let help = format_args!("count {}\nSpace: double it\nBackspace: halve it\nEscape: finish", run.count);
        font.draw(&mut overlay, help, vec2(8.0, 91.0), TextStyle::new(Color::hex(0xffe77a)));
        let frame = run.frame(window, Some(&overlay))?;
        stats.record(samples.add(frame), frame.1);
        frames += 1;

        let mut count = run.count;
        let limit = run.limit(window);
        let mut is_done = false;
        while let Some(event) = window.next_event() {
            match event.kind {
                EventKind::Pressed(Button::Key(Key::Space)) => count = (count * 2).max(1).min(limit),
                EventKind::Pressed(Button::Key(Key::Backspace)) => count /= 2,
                EventKind::Pressed(Button::Key(Key::Escape)) => is_done = true,
                _ => {}
            }
        }
        if is_done || !window.is_open() {
            if frames <= WARM_UP_FRAMES {
                crate::warn("It ended during the warm-up, so these figures are rough.");
            }
            return Ok(run.report(&samples, window, true));
        }
        if count != run.count {
            run.populate(count, window)?;
            samples = Samples::start(0);
            frames = 0;
        } else if frames == WARM_UP_FRAMES {
            samples = Samples::start(0);
        }
    }
}
