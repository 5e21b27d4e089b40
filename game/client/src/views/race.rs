//! The lead in a race, on the HUD's frieze.

use hecatia_engine::draw::{Align, Color};
use hecatia_engine::{Vec2, vec2};

use super::palette;
use super::pen::Pen;
use super::space::ROOM_VIEW;
use crate::race::Lead;
use crate::words::phrase;

pub const GHOST: Color = Color::hex(0x8ff5e4);
/// A ghost's body has none of her red, and a flash on top, so that she is pale and has no body's colour.
pub const GHOST_TINT: Color = Color::hex(0x00ffff);
/// It is at the frieze's end, where the beat's markers are still faint.
const PLATE: (Vec2, Vec2) = (vec2(266.0, ROOM_VIEW.y + 1.0), vec2(62.0, 10.0));
const ICON: [&str; 8] =
    ["  ###  ", " ##### ", "#######", "## # ##", "## # ##", "#######", "#######", "# # # #"];

pub fn draw_lead(pen: &mut Pen) {
    let words = pen.words();
    let run = pen.context.game.run;
    let Some(race) = &run.race else { return };
    let (corner, size) = PLATE;
    pen.fill(corner, size, palette::INK);
    draw_icon(pen, corner + vec2(2.0, 1.0), 1.0);
    let mut say = |text: &dyn std::fmt::Display, color| {
        pen.fit(text, corner + vec2(12.0, 2.0), size.x - 13.0, color, Align::Left)
    };
    match race.lead(&run.session) {
        Lead::NotBegun => say(&words.tr("Ready"), palette::STONE),
        Lead::Past => say(&words.tr("Passed"), palette::LEAF),
        Lead::By(lead) if lead.0 > 0 => say(&phrase!(words, "{beats} ahead", beats = lead.0), palette::LEAF),
        Lead::By(lead) if lead.0 < 0 => {
            say(&phrase!(words, "{beats} behind", beats = -lead.0), palette::EMBER)
        }
        Lead::By(_) => say(&words.tr("Even"), palette::MARBLE),
    }
}

pub fn draw_icon(pen: &mut Pen, corner: Vec2, scale: f32) {
    for (y, row) in ICON.into_iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            pen.fill(corner + vec2(x as f32, y as f32) * scale, Vec2::splat(scale), GHOST);
        }
    }
}
