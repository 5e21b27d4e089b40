//! Draws a menu's rows.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Direction;

use super::{MenuLayout, RowValue};
use crate::input::Action;
use crate::pointer::Target;
use crate::screens::Row;
use crate::screens::panel::{PANEL_WIDTH, TEXT_WIDTH, open_panel};
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::views::space::SCREEN;
use crate::words::phrase;

pub const ROW_HEIGHT: f32 = 12.0;
/// Labels begin at `LEFT`, and values end at `RIGHT`.
pub const LEFT: f32 = MIDDLE - 116.0;
pub const RIGHT: f32 = MIDDLE + 116.0;
const MOST_ROWS: usize = 9;
const GAP_ACROSS: f32 = 15.0;
const SLIDER_WIDTH: f32 = 60.0;
const LONG_CHOICE_WIDTH: f32 = 170.0;

/// The rows of a menu and its cursor, for one frame.
pub struct RowList {
    pub rows: Vec<Row>,
    pub cursor: usize,
    /// The top row in view, if it is not to follow the cursor.
    pub first: Option<usize>,
}

impl RowList {
    /// Draws the rows in a panel, with either `question` above them or the current row's help below.
    pub fn draw_panel(&self, pen: &mut Pen, heading: &str, question: Option<&str>, layout: MenuLayout) {
        let words = pen.words();
        let count = self.rows.len();
        let most = match layout {
            _ if pen.context.game.profile.settings.large_text => MOST_ROWS - 1,
            MenuLayout::TallList => count,
            _ => MOST_ROWS,
        };
        let shown = count.min(most);
        let first = self.first.unwrap_or(self.cursor.saturating_sub(most / 2)).min(count - shown);
        let mut y = open_panel(pen, heading, shown as f32 * ROW_HEIGHT + LINE * 3.0 + 14.0);
        if let Some(question) = question {
            pen.fit(question, vec2(MIDDLE, y), PANEL_WIDTH - 12.0, palette::MARBLE, Align::Centre);
            y += LINE * 2.0 + 5.0;
        }
        if shown < count {
            let track = shown as f32 * ROW_HEIGHT - 2.0;
            let top = track * first as f32 / count as f32;
            let length = track * shown as f32 / count as f32;
            let is_hovered = pen.hotspot(Target::ScrollBar, vec2(RIGHT + 12.0, y - 1.0), vec2(12.0, track));
            let width = if pen.has_mouse() { 4.0 } else { 2.0 };
            let color = if is_hovered { palette::GOLD } else { palette::STONE };
            pen.fill(vec2(RIGHT + 15.0, y - 1.0), vec2(width, track), palette::SLATE);
            pen.fill(vec2(RIGHT + 15.0, y - 1.0 + top.round()), vec2(width, length.round()), color);
        }
        for index in first..first + shown {
            self.draw_bar(pen, index, y);
            match question {
                Some(_) => pen.line(&self.rows[index].label, y, self.color(index), 1.0),
                None => self.draw_row(pen, index, y),
            }
            y += ROW_HEIGHT;
        }
        if question.is_none() {
            let help = self.rows.get(self.cursor).map_or("", |row| &row.help);
            pen.fit_paragraph(
                help,
                vec2(MIDDLE, y + 3.0),
                TextBox::new(TEXT_WIDTH, 2),
                palette::STONE,
                Align::Centre,
            );
            y += LINE * 2.0 + 5.0;
        }
        // Every list has a row that leaves it, which a long one may have out of view.
        if pen.has_mouse() && shown == count {
            return pen.line(words.tr("Click: choose   ·   Right click: back"), y + 1.0, palette::ASH, 1.0);
        }
        let [up, down] = [Direction::Up, Direction::Down].map(|direction| pen.key(Action::Go(direction)));
        let confirm = pen.key(Action::Confirm);
        let back = pen.key(Action::Back);

        pen.hints(
            phrase!(words, "{up} {down}   ·   {confirm}: choose   ·   {back}: back", up, down, confirm, back),
            vec2(MIDDLE, y + 1.0),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Back"), Target::BACK)],
        );
    }

    /// Makes a row of a panel one that can be clicked, and draws the cursor's bar if that is on it.
    pub fn draw_bar(&self, pen: &mut Pen, index: usize, y: f32) {
        self.draw_bar_at(pen, index, vec2(LEFT - 12.0, y - 2.0), vec2(RIGHT - LEFT + 24.0, ROW_HEIGHT));
    }

    /// As [`Self::draw_bar`], for a page that lays its rows out itself.
    pub fn draw_bar_at(&self, pen: &mut Pen, index: usize, corner: Vec2, size: Vec2) {
        pen.hotspot(Target::Item(index), corner, size);
        if index == self.cursor {
            pen.fill(corner, size, palette::SLATE);
        }
    }

    /// Draws the arrows on either side of the current row's value, which ends at `end`.
    pub fn draw_arrows(&self, pen: &mut Pen, value: &str, end: Vec2) {
        let left = end - Vec2::X * (pen.width(value) + 6.0);
        pen.arrow("←", Target::Step(self.cursor, -1), left, palette::STONE);
        pen.arrow("→", Target::Step(self.cursor, 1), end + Vec2::X * 6.0, palette::STONE);
    }

    /// Draws the labels side by side. With `shows_key`, the key that chooses is drawn over the current one.
    pub fn draw_across(&self, pen: &mut Pen, y: f32, shows_key: bool) {
        let total: f32 = self.rows.iter().map(|row| pen.width(&row.label) + GAP_ACROSS).sum();
        let scale = (SCREEN.x / total).min(1.0);
        let gap = GAP_ACROSS * scale;
        let mut left = MIDDLE - (total * scale / 2.0).round();
        for (index, row) in self.rows.iter().enumerate() {
            let width = pen.width(&row.label) * scale + gap;
            let at = vec2((left + width / 2.0).round(), y);
            pen.hotspot(Target::Item(index), vec2(left, y - 8.0), vec2(width, 24.0));
            left += width;
            let is_current = index == self.cursor;
            pen.fit(
                &row.label,
                at,
                width - gap,
                if is_current { palette::GOLD } else { palette::STONE },
                Align::Centre,
            );
            if is_current {
                pen.fill(at + vec2((gap - width) / 2.0, 9.0).round(), vec2(width - gap, 1.0), palette::GOLD);
            }
            if is_current && shows_key && !pen.has_mouse() {
                pen.keycap(pen.key(Action::Confirm), at - vec2(0.0, 15.0), false);
            }
        }
    }

    /// Draws one row's label and value.
    pub fn draw_row(&self, pen: &mut Pen, index: usize, y: f32) {
        let row = &self.rows[index];
        let color = self.color(index);
        let taken = match &row.value {
            None => -10.0,
            Some(RowValue::Fixed(text) | RowValue::Choice(text)) => pen.width(text) + 10.0,
            Some(RowValue::LongChoice(text)) => pen.width(text).min(LONG_CHOICE_WIDTH) + 10.0,
            Some(RowValue::Slider(..)) => SLIDER_WIDTH + 60.0,
        };
        pen.fit(&row.label, vec2(LEFT, y), (RIGHT - LEFT - taken).max(SLIDER_WIDTH), color, Align::Left);
        let Some(value) = &row.value else { return };
        let text = match value {
            RowValue::Fixed(text) | RowValue::Choice(text) => text,
            RowValue::LongChoice(text) => pen.clipped(text, LONG_CHOICE_WIDTH),
            RowValue::Slider(text, position) => {
                let left = vec2(RIGHT - SLIDER_WIDTH - 58.0, y);
                // The knob overhangs the ends of its travel, and a near miss is still meant for the slider.
                pen.hotspot(
                    Target::Slider(index),
                    left - vec2(4.0, 2.0),
                    vec2(SLIDER_WIDTH + 11.0, ROW_HEIGHT),
                );
                let is_hovered = pen.hotspot(
                    Target::Slider(index),
                    left + vec2(1.5, -2.0),
                    vec2(SLIDER_WIDTH, ROW_HEIGHT),
                );
                let track = if is_hovered { palette::MARBLE } else { palette::ASH };
                pen.fill(left + vec2(0.0, 3.0), vec2(SLIDER_WIDTH + 3.0, 1.0), track);
                pen.fill(left + vec2((position * SLIDER_WIDTH).round(), 0.0), vec2(3.0, 7.0), color);
                text
            }
        };
        if index == self.cursor && !matches!(value, RowValue::Fixed(_)) {
            self.draw_arrows(pen, text, vec2(RIGHT, y));
        }
        pen.text(text, vec2(RIGHT, y), color, Align::Right);
    }

    fn color(&self, index: usize) -> Color {
        if index == self.cursor { palette::GOLD } else { palette::MARBLE }
    }
}
