//! A body's sheet: every number, and under them an explanation of the one that the cursor is on.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::Character;
use hecatia_sim::units::Body;

use super::draw::{FOOT, LEFT, RIGHT, TOP};
use super::{Cell, Figure, figures, grid, terms};
use crate::views::conditions::Condition;
use crate::views::pen::{LINE, Pen};
use crate::views::{hud, palette};

const COLUMN: f32 = 122.0;
const WORDS: Vec2 = vec2(LEFT + 38.0, TOP + Figure::ROWS as f32 * LINE + 6.0);
pub const WORDS_WIDTH: f32 = RIGHT - WORDS.x;
pub const MOST_LINES: usize = ((FOOT - WORDS.y) / LINE) as usize;

pub fn draw(pen: &mut Pen, body: Body, cell: Cell) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let her = &session.party()[body];
    let class = &session.content.cast.bodies[body];
    for (index, figure) in Figure::all().enumerate() {
        let at = vec2(
            LEFT + (index / Figure::ROWS) as f32 * (COLUMN + 5.0),
            TOP + (index % Figure::ROWS) as f32 * LINE,
        );
        if cell == Cell::Figure(figure) {
            grid::draw_cell(pen, at - Vec2::Y * 2.0, vec2(COLUMN, LINE), true);
        }
        let is_stat = matches!(figure, Figure::Stat(_));
        pen.write(
            figures::name(figure, words),
            at + Vec2::X * 2.0,
            if is_stat { palette::STONE } else { palette::BODIES[body] },
        );
        pen.text(
            figures::value(figure, her, class, words),
            at + Vec2::X * (COLUMN - 2.0),
            color_of(figure, her),
            Align::Right,
        );
        if figure == Figure::Conditions {
            Condition::draw_icons(pen, her, at + vec2(60.0, 3.0), 6);
        }
    }
    pen.fill(vec2(LEFT, WORDS.y - 5.0), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
    hud::draw_portrait(pen, body, WORDS.with_x(LEFT));
    let figure = if let Cell::Figure(figure) = cell { figure } else { Figure::Conditions };
    let [meaning, sum] = figures::explain(figure, her, class, words);
    let lines = [(&meaning, palette::MARBLE), (&sum, palette::GOLD)]
        .map(|(text, color)| pen.wrap(text, WORDS_WIDTH).map(move |line| (line, color)));
    for (row, (line, color)) in lines.into_iter().flatten().take(MOST_LINES).enumerate() {
        pen.write(line, WORDS + Vec2::Y * row as f32 * LINE, color);
    }
}

/// Green or pink where something has changed it.
fn color_of(figure: Figure, her: &Character) -> Color {
    let Figure::Stat(stat) = figure else { return palette::MARBLE };
    match her.stat(stat) - her.own[stat as usize] {
        0 => palette::MARBLE,
        by if terms::is_boon(stat, by) => palette::LEAF,
        _ => palette::BLOSSOM,
    }
}
