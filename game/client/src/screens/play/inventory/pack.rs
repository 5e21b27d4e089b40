//! Draws the pack's tab: the items, a description of one, and the three bodies with their trinkets.

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Body;

use super::draw::{LEFT, TOP};
use super::{InventoryCell, InventoryScreen, grid, item_text};
use crate::pointer::Target;
use crate::views::conditions::Condition;
use crate::views::gauges::BodyGauge;
use crate::views::pen::Pen;
use crate::views::{hud, palette, scouting};

const CARD: Vec2 = vec2(122.0, 64.0);

pub fn draw(pen: &mut Pen, screen: &InventoryScreen, cell: InventoryCell) {
    let words = pen.words();
    let party = pen.context.game.run.session.party();
    grid::draw_carried(pen, vec2(LEFT, TOP), cell);
    match cell {
        InventoryCell::Carried(item) => item_text::draw(pen, item),
        InventoryCell::Slot(body, slot) => match party[body].trinkets[slot] {
            Some(item) => item_text::draw(pen, item),
            None => item_text::note(
                pen,
                words.tr("Each body wears two trinkets. Choose one in the pack to put it on."),
            ),
        },
        _ if scouting::draw_aside(pen, item_text::CORNER) => {}
        _ => item_text::note(pen, words.tr("Nothing ahead has been scouted.")),
    }
    for body in Body::ALL {
        let corner = vec2(LEFT + f32::from(body as u8) * (CARD.x + 5.0), 153.0);
        draw_card(pen, body, corner, screen.taker == Some(body), cell);
        if screen.taker.is_some() {
            pen.hotspot(Target::body(body), corner, CARD);
        }
    }
}

fn draw_card(pen: &mut Pen, body: Body, corner: Vec2, is_taker: bool, cursor: InventoryCell) {
    let her = &pen.context.game.run.session.party()[body];
    grid::draw_cell(pen, corner, CARD, is_taker);
    hud::draw_portrait(pen, body, corner + 3.0);
    for (row, gauge) in
        [BodyGauge::Health(body), BodyGauge::Hunger, BodyGauge::Stress].into_iter().enumerate()
    {
        let at = corner + vec2(39.0, 5.0 + 11.0 * row as f32);
        pen.icon(gauge.icon(pen.context.art), at + vec2(4.0, 3.0));
        gauge.draw(pen, her, at + vec2(12.0, 2.0), vec2(42.0, 3.0));
        pen.write(gauge.reading(her), at + Vec2::X * 58.0, palette::MARBLE);
    }
    for (slot, item) in her.trinkets.into_iter().enumerate() {
        let at = corner + vec2(4.0 + slot as f32 * (grid::PITCH + 2.0), 42.0);
        pen.fill(at - 1.0, Vec2::splat(grid::PITCH), palette::INK);
        grid::draw_item(pen, item, at, Some(InventoryCell::Slot(body, slot)), cursor);
    }
    Condition::draw_icons(pen, her, corner + vec2(54.0, 51.0), 8);
}
