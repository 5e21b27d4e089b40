//! Lists of items.

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;

use super::help::help;
use super::values::Row;
use super::words::{Name, Question, heading};
use super::{TEXT_WIDTH, open_panel};
use crate::controls::Action;
use crate::screens::{Menu, Page};
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::phrase;
use hecatia_sim::units::Direction;

pub const ROW: f32 = 12.0;
const MOST_ROWS: usize = 9;
pub const LEFT: f32 = MIDDLE - 116.0;
pub const RIGHT: f32 = MIDDLE + 116.0;

const TITLE_GAP: f32 = 15.0;

/// The title's few items stand in a row, clear of the picture.
pub fn draw_title(pen: &mut Pen, menu: &Menu) {
    draw_row(pen, menu, 190.0);
}

/// Side by side, with the key that chooses over the one that it would.
pub fn draw_row(pen: &mut Pen, menu: &Menu, y: f32) {
    let game = pen.scene.game;
    let names = || menu.page.items(game).map(|item| Name(item, menu.page, game));
    let mut left = MIDDLE - (names().map(|name| pen.width(name) + TITLE_GAP).sum::<f32>() / 2.0).round();
    for (index, name) in names().enumerate() {
        let (width, is_current) = (pen.width(&name) + TITLE_GAP, index == menu.cursor);
        let at = vec2((left + width / 2.0).round(), y);
        left += width;
        let glow = palette::GOLD.faded(0.75 + 0.25 * pen.scene.clock.throb());
        pen.text(name, at, if is_current { glow } else { palette::STONE }, Align::Centre);
        is_current.then(|| {
            pen.fill(at + vec2((TITLE_GAP - width) / 2.0, 9.0).round(), vec2(width - TITLE_GAP, 1.0), glow)
        });
        // Further along the title's row, it would cover the name of the game.
        if is_current && (index == 0 || menu.page != Page::Title) {
            pen.keycap(pen.key(Action::Confirm), at - vec2(0.0, 15.0), false);
        }
    }
}

pub fn draw(pen: &mut Pen, menu: &Menu) {
    let (game, question) = (pen.scene.game, Question::on(menu.page, pen.scene.game));
    let count = menu.page.items(game).count();
    // The pause menu may cover the HUD, so that Quit is never out of sight.
    let most = match menu.page {
        _ if game.settings.large_text => MOST_ROWS - 1,
        Page::Pause => count,
        _ => MOST_ROWS,
    };
    let (shown, first) = (count.min(most), menu.cursor.saturating_sub(most / 2));
    let first = first.min(count - shown);
    let mut y = open_panel(pen, heading(menu.page), shown as f32 * ROW + LINE * 3.0 + 14.0);
    if let Some(question) = &question {
        pen.line(question, y, palette::MARBLE, 1.0);
        y += LINE * 2.0 + 5.0;
    }
    if shown < count {
        let track = shown as f32 * ROW - 2.0;
        let (top, length) = (track * first as f32 / count as f32, track * shown as f32 / count as f32);
        pen.fill(vec2(RIGHT + 15.0, y - 1.0), vec2(2.0, track), palette::SLATE);
        pen.fill(vec2(RIGHT + 15.0, y - 1.0 + top.round()), vec2(2.0, length.round()), palette::STONE);
    }
    for (index, item) in menu.page.items(game).enumerate().skip(first).take(shown) {
        let row = Row { y, is_current: index == menu.cursor };
        if row.is_current {
            pen.fill(vec2(LEFT - 12.0, y - 2.0), vec2(RIGHT - LEFT + 24.0, ROW), palette::SLATE);
        }
        match question {
            Some(_) => pen.line(Name(item, menu.page, game), y, row.color(), 1.0),
            None => pen.text(Name(item, menu.page, game), vec2(LEFT, y), row.color(), Align::Left),
        }
        row.draw_value(pen, item, menu.page);
        y += ROW;
    }
    if question.is_none() {
        pen.paragraph(&help(menu.item(game), menu.page, game), y + 3.0, TEXT_WIDTH, palette::STONE);
        y += LINE * 2.0 + 5.0;
    }
    let [up, down] = [Direction::Up, Direction::Down].map(|direction| pen.key(Action::Go(direction)));
    let (confirm, back) = (pen.key(Action::Confirm), pen.key(Action::Back));
    pen.line(
        phrase!("{up} {down}   ·   {confirm}: choose   ·   {back}: back", up, down, confirm, back),
        y + 1.0,
        palette::ASH,
        1.0,
    );
}
