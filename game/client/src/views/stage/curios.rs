//! The choice of what to do with a curio in the side view.

use hecatia_engine::draw::{Align, Color, Rect, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Direction};

use super::context::StageContext;
use super::hints::arrow;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::vector;
use crate::words::phrase;

const MIDDLE: Vec2 = vec2(290.0, 52.0);
const SIZE: Vec2 = vec2(204.0, 92.0);

/// Draws an arrow for each thing that can be done with the curio. An item that the pack lacks is dim.
pub fn draw_choice(view: StageContext, pen: &mut Pen) {
    let words = pen.words();
    let game = view.base.game;
    let march = view.march;
    let Some(curio) = march.curio().filter(|_| march.is_choosing) else { return };
    pen.context.art.panel.draw(pen.batch, Rect::new(MIDDLE - vec2(SIZE.x / 2.0, 52.0), SIZE));
    let (omen, color) = match march.course.find.filter(|_| march.party.is_forewarned) {
        Some(find) if find.is_trap => (words.tr(": it bites"), palette::BLOSSOM),
        Some(_) => (words.tr(": safe"), palette::LEAF),
        None => ("", palette::GOLD),
    };
    pen.text(format_args!("{}{omen}", curio.title), MIDDLE - Vec2::Y * 44.0, color, Align::Centre);
    for way in Direction::ALL {
        let toward = vector(way.offset());
        pen.keycap(arrow(game, Body::Moon, way), MIDDLE + toward * vec2(15.0, 8.0) - Vec2::Y * 6.0, false);
        let at = MIDDLE + toward * vec2(26.0, 23.0) - Vec2::Y * 3.0;
        match (way, march.offerings().get(way as usize).copied().flatten()) {
            (_, Some(item)) => {
                let title = &march.party.content.item(item).title;
                let count = march.party.pack.count(item);
                let color = if count > 0 { palette::MARBLE } else { palette::ASH };
                let text = phrase!(words, "Use {title} ({count})", title, count);
                let icon = at + vec2(-(pen.width(&text) / 2.0).ceil() - 3.0, 3.0);
                pen.batch.push(Sprite::new(pen.context.art.items[item.0], icon).tint(if count > 0 {
                    Color::WHITE
                } else {
                    color
                }));
                pen.text(text, at + Vec2::X * 8.0, color, Align::Centre);
            }
            (Direction::Left, _) => pen.text(words.tr("Bare hands"), at, palette::MARBLE, Align::Right),
            _ => pen.text(words.tr("Leave it"), at, palette::MARBLE, Align::Left),
        }
    }
}
