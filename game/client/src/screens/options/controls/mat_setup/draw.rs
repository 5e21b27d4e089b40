//! Draws the mat that is being learned, and what to do next.

use std::cmp::Ordering;

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};

use super::MatSetupScreen;
use crate::input::{Action, Device, Pad};
use crate::pointer::Target;
use crate::screens::panel::{TEXT_WIDTH, open_panel};
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::{phrase, tr_later};

/// In the order of [`Pad::LEARNED`]: each panel's name, and its place on the mat.
const PANELS: [(&str, Vec2); Pad::LEARNED.len()] = [
    ("←", vec2(-1.0, 1.0)),
    ("↓", vec2(0.0, 2.0)),
    ("↑", vec2(0.0, 0.0)),
    ("→", vec2(1.0, 1.0)),
    (tr_later("Select"), vec2(-1.0, -0.85)),
    (tr_later("Start"), vec2(1.0, -0.85)),
];

pub fn draw(pen: &mut Pen, setup: &MatSetupScreen) {
    let words = pen.words();
    let game = pen.context.game;
    let devices = &game.input.devices;
    let learner = &setup.learner;
    let y = open_panel(pen, words.tr("Set up a mat"), 146.0);
    let name = match setup.pad {
        _ if setup.learns_keys => words.tr("A mat that sends keys"),
        Some(pad) => devices.name(Device::Pad(pad), words),
        None => "",
    };
    pen.line(pen.clipped(name, TEXT_WIDTH), y - 1.0, palette::STONE, 1.0);
    pen.shade(vec2(MIDDLE - 55.0, y + 11.0), vec2(110.0, 91.0), 0.7);
    for (index, (name, place)) in PANELS.into_iter().enumerate() {
        let middle = vec2(MIDDLE, y + 41.0) + (place * vec2(35.0, 23.0)).round();
        let size = vec2(34.0, if place.y < 0.0 { 14.0 } else { 22.0 });
        let color = match index.cmp(&learner.learned.len()) {
            Ordering::Less => palette::LEAF.faded(0.6),
            Ordering::Equal => palette::FIRE.faded(0.75 + 0.25 * pen.context.clock.throb()),
            Ordering::Greater => palette::SLATE,
        };
        pen.fill(middle - size / 2.0, size, color);
        pen.text(words.tr(name), middle - Vec2::Y * 4.0, palette::MARBLE, Align::Centre);
    }

    let next = PANELS.get(learner.learned.len()).map_or("", |panel| words.tr(panel.0));
    match learner.repeated {
        None => pen.line(phrase!(words, "Step on {next} and off again", next), y + 108.0, palette::GOLD, 1.0),
        Some(known) => pen.line(
            phrase!(words, "That one is {known}. Step on {next}", known, next),
            y + 108.0,
            palette::FIRE,
            1.0,
        ),
    }
    let back = |device| devices.label_of(device, Action::Back);
    if learner.has_arrows() {
        let session = &game.run.session;
        let seconds = (session.options().to_wall_time(setup.until - session.now).0 + 999_999) / 1_000_000;
        pen.line(
            phrase!(words, "No {next}? Jump on any two arrows, or wait {seconds} s", next, seconds),
            y + 124.0,
            palette::MARBLE,
            1.0,
        );
    } else if pen.has_mouse() {
        pen.buttons(&[(words.tr("Cancel"), Target::BACK)], vec2(MIDDLE, y + 126.0), Align::Centre);
    } else if let Some(back) = setup.way_out().and_then(back).or(back(Device::Keyboard)) {
        pen.line(
            phrase!(words, "To give up, press {back} or stand still a while", back),
            y + 126.0,
            palette::ASH,
            1.0,
        );
    }
}
