//! Draws items in their cells.

use hecatia_engine::draw::{Align, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::ItemId;

use super::{InventoryCell, InventoryScreen};
use crate::pointer::Target;
use crate::views::palette;
use crate::views::pen::Pen;

/// The distance from one cell to the next.
pub const PITCH: f32 = 20.0;
const ROWS: usize = 5;

pub fn corner_of(index: usize, first: Vec2, row_pitch: f32) -> Vec2 {
    first
        + vec2(
            (index % InventoryScreen::COLUMNS) as f32 * PITCH,
            (index / InventoryScreen::COLUMNS) as f32 * row_pitch,
        )
}

pub fn draw_cell(pen: &mut Pen, corner: Vec2, size: Vec2, has_cursor: bool) {
    if has_cursor {
        pen.fill(corner - 1.0, size + 2.0, palette::GOLD);
    }
    pen.fill(corner, size, if has_cursor { palette::SLATE } else { palette::DUSK });
}

/// With no `cell`, it is an empty place that the cursor skips.
pub fn draw_item(
    pen: &mut Pen,
    item: Option<ItemId>,
    corner: Vec2,
    cell: Option<InventoryCell>,
    cursor: InventoryCell,
) {
    if let Some(cell) = cell {
        pen.hotspot(Target::Cell(cell), corner - 1.0, Vec2::splat(PITCH));
    }
    draw_cell(pen, corner, Vec2::splat(PITCH - 2.0), cell == Some(cursor));
    pen.batch.extend(item.map(|item| Sprite::new(pen.context.art.items[item.0], corner + 9.0)));
}

/// Draws everything in the pack, with empty cells after it.
pub fn draw_carried(pen: &mut Pen, first: Vec2, cursor: InventoryCell) {
    let pack = &pen.context.game.run.session.party().pack;
    let cells = pack.items().map(Some).chain(std::iter::repeat(None)).take(ROWS * InventoryScreen::COLUMNS);
    for (index, item) in cells.enumerate() {
        let corner = corner_of(index, first, PITCH);
        draw_item(pen, item, corner, item.map(InventoryCell::Carried), cursor);
        if let Some(item) = item.filter(|&item| pack.count(item) > 1) {
            let color = if pack.has_room_for(item) { palette::MARBLE } else { palette::FIRE };
            pen.text(pack.count(item), corner + vec2(PITCH - 2.0, 11.0), color, Align::Right);
        }
    }
}
