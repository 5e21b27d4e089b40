//! The best scores, and the credits.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::menu::{LEFT, RIGHT, ROW};
use super::open_panel;
use super::values::Row;
use super::words::{Name, heading};
use crate::controls::Action;
use crate::screens::{Menu, Page};
use crate::storage;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::{SCREEN, ZOOM};
use crate::views::widgets::Minutes;
use crate::words::tr;

const SCORES_SHOWN: usize = 8;

pub fn draw_scores(pen: &mut Pen, menu: &Menu) {
    let game = pen.scene.game;
    let mut y = open_panel(pen, heading(menu.page), 3.0 * ROW + SCORES_SHOWN as f32 * LINE + 18.0);
    for (index, item) in menu.page.items(game).enumerate() {
        let row = Row { y, is_current: index == menu.cursor };
        pen.write(Name(item, menu.page, game), vec2(LEFT, y), row.color());
        row.draw_value(pen, item, menu.page);
        y += ROW;
    }
    pen.fill(vec2(LEFT, y), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
    let mut scores = game.shelf.records.rivals(game.plans.params).take(SCORES_SHOWN).peekable();
    if scores.peek().is_none() {
        pen.line(tr("No expedition of this kind has ended yet."), y + 3.0 * LINE, palette::STONE, 1.0);
    }
    for (index, score) in scores.enumerate() {
        let (y, color) =
            (y + 5.0 + index as f32 * LINE, if score.is_won { palette::MARBLE } else { palette::ASH });
        let (seed, date) = (score.params.seed, score.date);
        pen.text(
            format_args!("{}{}", if score.was_assisted { "*" } else { "" }, score.points),
            vec2(LEFT + 32.0, y),
            palette::GOLD,
            Align::Right,
        );
        pen.text(Minutes(score.seconds), vec2(LEFT + 72.0, y), color, Align::Right);
        match seed == date {
            true => pen.write(tr("Daily"), vec2(LEFT + 82.0, y), color),
            false => pen.write(format_args!("{:.14}", seed.to_string()), vec2(LEFT + 82.0, y), color),
        }
        pen.text(
            format_args!("{}-{:02}-{:02}", date / 10_000, date / 100 % 100, date % 100),
            vec2(RIGHT, y),
            color,
            Align::Right,
        );
    }
}

/// Under everybody, who bobs to the beat.
pub fn draw_credits(pen: &mut Pen) {
    let (portraits, throb) = (&pen.scene.art.portraits, pen.scene.clock.throb());
    pen.fill(Vec2::ZERO, SCREEN, palette::DUSK);
    let pitch = (SCREEN.x - 100.0) / (portraits.len().max(2) - 1) as f32;
    for (index, portrait) in portraits.iter().enumerate().rev() {
        let is_her_beat =
            (pen.scene.clock.song.floor() as i64 + index as i64) % 2 == 0 && !pen.scene.game.settings.calm;
        let corner = (vec2(index as f32 * pitch, 2.0 + if is_her_beat { 2.0 * throb } else { 0.0 }) * ZOOM)
            .round()
            / ZOOM;
        pen.batch.extend(
            [portrait.bust, portrait.moods[1]]
                .map(|frame| Sprite::new(frame, corner).scale(Vec2::splat(ZOOM.recip()))),
        );
    }
    pen.shade(Vec2::Y * 108.0, SCREEN, 1.0);
    pen.panel(104.0, vec2(SCREEN.x, SCREEN.y - 104.0));
    pen.line(heading(Page::Credits), 115.0, palette::GOLD, 2.0);
    for (index, line) in storage::story().into_iter().flat_map(|story| &story.credits).enumerate() {
        pen.line(line, 138.0 + index as f32 * LINE, palette::MARBLE, 1.0);
    }
    pen.keycap(pen.key(Action::Confirm), vec2(MIDDLE, 218.0), false);
}
