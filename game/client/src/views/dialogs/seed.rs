//! The digits of a seed.

use hecatia_engine::draw::{Align, TextStyle};
use hecatia_engine::vec2;

use super::open_panel;
use crate::controls::Action;
use crate::screens::SeedEntry;
use crate::views::palette;
use crate::views::pen::{MIDDLE, Pen};
use crate::words::{phrase, tr};

const PITCH: f32 = 18.0;

pub fn draw(pen: &mut Pen, entry: &SeedEntry) {
    let top = open_panel(pen, tr("Seed"), 78.0);
    let first = entry.digits.iter().position(|&digit| digit > 0).unwrap_or(SeedEntry::DIGITS - 1);
    for (place, digit) in entry.digits.iter().enumerate() {
        let at = vec2(MIDDLE + (place as f32 + 0.5 - SeedEntry::DIGITS as f32 / 2.0) * PITCH, top + 13.0);
        let color = if place < first { palette::SLATE } else { palette::MARBLE };
        let style = TextStyle::new(if place == entry.cursor { palette::GOLD } else { color })
            .align(Align::Centre)
            .scale(2.0);
        pen.scene.art.font.draw(pen.batch, digit, at, style);
        if place == entry.cursor {
            [("↑", -11.0), ("↓", 18.0)]
                .into_iter()
                .for_each(|(arrow, y)| pen.text(arrow, at + vec2(0.0, y), palette::STONE, Align::Centre));
        }
    }
    let (keep, back) = (pen.key(Action::Confirm), pen.key(Action::Back));
    pen.line(tr("Type it, or set each digit with the arrows."), top + 46.0, palette::STONE, 1.0);
    pen.line(phrase!("{keep}: keep it   ·   {back}: back", keep, back), top + 60.0, palette::ASH, 1.0);
}
