//! Draws a body's sheet: every number, and under them an explanation of the one that the cursor is on.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::party::Character;
use hecatia_sim::units::Body;

use super::draw::{FOOT, LEFT, RIGHT, TOP};
use super::{CharacterSheetLine, InventoryCell, grid, sheet_text, terms};
use crate::pointer::Target;
use crate::views::conditions::Condition;
use crate::views::fit::TextBox;
use crate::views::pen::{LINE, Pen};
use crate::views::{hud, palette};

const COLUMN: f32 = 122.0;
const WORDS: Vec2 = vec2(LEFT + 38.0, TOP + CharacterSheetLine::ROWS as f32 * LINE + 6.0);
pub const WORDS_WIDTH: f32 = RIGHT - WORDS.x;
pub const MOST_LINES: usize = ((FOOT - WORDS.y) / LINE) as usize;

pub fn draw(pen: &mut Pen, body: Body, cell: InventoryCell) {
    let words = pen.words();
    let session = &pen.context.game.run.session;
    let her = &session.party()[body];
    let class = &session.content.cast.bodies[body];
    for (index, entry) in CharacterSheetLine::all().enumerate() {
        let at = vec2(
            LEFT + (index / CharacterSheetLine::ROWS) as f32 * (COLUMN + 5.0),
            TOP + (index % CharacterSheetLine::ROWS) as f32 * LINE,
        );
        let (corner, size) = (at - Vec2::Y * 2.0, vec2(COLUMN, LINE));
        pen.hotspot(Target::Cell(InventoryCell::Entry(entry)), corner, size);
        if cell == InventoryCell::Entry(entry) {
            grid::draw_cell(pen, corner, size, true);
        }
        let is_stat = matches!(entry, CharacterSheetLine::Stat(_));
        let value = sheet_text::value(entry, her, class, words);
        let room =
            if entry == CharacterSheetLine::Conditions { 54.0 } else { COLUMN - 6.0 - pen.width(&value) };
        let color = if is_stat { palette::STONE } else { palette::BODIES[body] };
        pen.fit(sheet_text::name(entry, words), at + Vec2::X * 2.0, room.max(24.0), color, Align::Left);
        pen.fit(value, at + Vec2::X * (COLUMN - 2.0), COLUMN - 30.0, color_of(entry, her), Align::Right);
        if entry == CharacterSheetLine::Conditions {
            Condition::draw_icons(pen, her, at + vec2(60.0, 3.0), 6);
        }
    }
    pen.fill(vec2(LEFT, WORDS.y - 5.0), vec2(RIGHT - LEFT, 1.0), palette::SLATE);
    hud::draw_portrait(pen, body, WORDS.with_x(LEFT));
    let entry = if let InventoryCell::Entry(entry) = cell { entry } else { CharacterSheetLine::Conditions };
    let [meaning, sum] = sheet_text::explain(entry, her, class, words);
    let scale = pen.scale_to_fit(&format!("{meaning}\n{sum}"), TextBox::new(WORDS_WIDTH, MOST_LINES));
    let lines = [(&meaning, palette::MARBLE), (&sum, palette::GOLD)]
        .map(|(text, color)| pen.wrap(text, WORDS_WIDTH / scale).map(move |line| (line, color)));
    for (row, (line, color)) in
        lines.into_iter().flatten().take((MOST_LINES as f32 / scale).round() as usize).enumerate()
    {
        pen.scaled(line, WORDS + Vec2::Y * row as f32 * LINE * scale, color, Align::Left, scale);
    }
}

/// Returns green for a stat that has been improved, and pink for one that has been worsened.
fn color_of(entry: CharacterSheetLine, her: &Character) -> Color {
    let CharacterSheetLine::Stat(stat) = entry else { return palette::MARBLE };
    match her.stat(stat) - her.own[stat as usize] {
        0 => palette::MARBLE,
        by if terms::is_improvement(stat, by) => palette::LEAF,
        _ => palette::BLOSSOM,
    }
}
