//! Draws the dialog that is on top, and the notices over it.

mod bomb;
mod boon;
mod browser;
mod calibration;
mod devices;
mod help;
mod lists;
mod menu;
mod music_room;
mod results;
mod rummage;
mod seed;
mod talk;
mod tester;
#[cfg(test)]
mod tests;
mod values;
mod words;

use std::fmt::Display;

use hecatia_engine::draw::{Batch, Camera};
use hecatia_engine::{Vec2, vec2};

use super::pen::{LARGE, Pen, STRIP};
use super::space::{ROOM_VIEW, SCREEN, ZOOM};
use super::{Scene, map, palette};
use crate::screens::{Dialog, Page, Screen};

pub use browser::banner_of;

const WIDTH: f32 = 288.0;
const TEXT_WIDTH: f32 = WIDTH - 28.0;
/// From a panel's top to the first thing under its heading.
const HEADING: f32 = 33.0;
/// In the order of [`Direction::ALL`](hecatia_sim::units::Direction::ALL).
const ARROWS: [&str; 4] = ["↑", "↓", "←", "→"];

pub fn draw(scene: Scene, batch: &mut Batch) {
    let pen = &mut Pen { scene, batch };
    match scene.game.dialogs.last() {
        Some(Dialog::Menu(open)) if open.page == Page::Title => menu::draw_title(pen, open),
        Some(Dialog::Menu(open)) if matches!(open.page, Page::Boon | Page::Taker(_)) => boon::draw(pen, open),
        Some(Dialog::Menu(open)) if let Page::Results(score) = open.page => results::draw(pen, open, score),
        Some(Dialog::Menu(open)) if open.page == Page::Credits => lists::draw_credits(pen),
        Some(Dialog::Menu(open)) if open.page == Page::Scores => lists::draw_scores(pen, open),
        Some(Dialog::Browser(open)) => browser::draw(pen, open),
        Some(Dialog::Menu(open)) if let Some(browser) = scene.game.browser() => {
            browser::draw(pen, browser);
            menu::draw(pen, open)
        }
        Some(Dialog::Seed(entry)) => seed::draw(pen, entry),
        Some(Dialog::Menu(open)) => menu::draw(pen, open),
        Some(Dialog::Quick(quick)) => devices::draw_quick(pen, *quick),
        Some(Dialog::Bomb(prompt)) => bomb::draw(pen, prompt),
        Some(Dialog::Rummage(open)) => rummage::draw(pen, open),
        Some(Dialog::Map(open)) => map::draw_full(pen, open.cursor),
        Some(Dialog::Talk(open)) => talk::draw(pen, open),
        Some(Dialog::MusicRoom(room)) => music_room::draw(pen, room),
        Some(Dialog::Rebinding(rebinding)) => devices::draw_rebinding(pen, rebinding),
        Some(Dialog::Seating(seating)) => devices::draw_seating(pen, seating),
        Some(Dialog::Learning(learning)) => devices::draw_learning(pen, learning),
        Some(Dialog::Calibration(calibration)) => calibration::draw(pen, calibration),
        Some(Dialog::Tester(tester)) => tester::draw(pen, tester),
        None => {}
    }
    let below_meter =
        if scene.game.settings.timing_meter && scene.game.dialogs.is_empty() { 16.0 } else { 0.0 };
    let mut y = pen.batch.camera().position.y + below_meter - 10.0;
    for notice in &scene.game.notices {
        for line in pen.wrap(&notice.text, pen.caption_width()) {
            y += STRIP * pen.reading_scale();
            pen.caption(line, y);
        }
    }
}

/// Dims the picture and opens a panel with `height` under its heading. Gives the y where that begins.
fn open_panel(pen: &mut Pen, heading: impl Display, height: f32) -> f32 {
    let behind = if pen.scene.game.screen == Screen::Title { SCREEN } else { ROOM_VIEW };
    let top = ((behind.y - HEADING - height) / 2.0).floor().max(0.0);
    if pen.scene.game.settings.large_text && HEADING + height <= SCREEN.y / LARGE {
        // It fills the screen, so nothing else is drawn, and what darkness hid must stay hidden.
        pen.batch.set_camera(Camera::at((behind - SCREEN / LARGE) / 2.0).zoom(ZOOM * LARGE));
        pen.batch.clear();
        pen.shade(Vec2::ZERO, SCREEN, 0.94);
    }
    pen.shade(Vec2::ZERO, behind, 0.6);
    pen.panel(top, vec2(WIDTH, HEADING + height));
    pen.line(heading, top + 11.0, palette::GOLD, 2.0);
    top + HEADING
}
