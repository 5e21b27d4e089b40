//! A card's own floor, which spreads from her over the arena's, and its emblem.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Color, Sprite};

use super::{CardView, HANDS, palette};
use crate::views::space::{TILE, corner, middle};
use crate::views::widgets::fill;

/// How much of the arena's floor a backdrop hides.
const COVER: f32 = 0.92;
/// The radians that an emblem turns in a beat.
const TURN: f32 = 0.04;

pub fn draw(view: CardView, marks: &mut Batch) {
    let presence = view.presence();
    if presence <= 0.0 {
        return;
    }
    let own = view.own_art.and_then(|art| art.backdrops.get(&view.fight.phase));
    let her = view.feet_before(0.0);
    for (tile, _) in view.room.sim.room.tiles().filter(|(_, ground)| ground.is_firm()) {
        let cover = COVER * (presence * 6.0 - middle(tile).distance(her) / 70.0).clamp(0.0, 1.0);
        match own.and_then(|art| art.cell(tile)) {
            Some(cell) => marks.push(Sprite::new(cell, corner(tile)).tint(Color::WHITE.faded(cover))),
            None => {
                let color = palette::INK.mix(view.color(), 0.08);
                fill(marks, corner(tile), Vec2::splat(TILE), color.faded(cover))
            }
        }
        // Steps are counted on the chequers.
        if (tile.x + tile.y) % 2 == 0 {
            fill(marks, corner(tile), Vec2::splat(TILE), palette::STONE.faded(0.05 * cover));
        }
    }
    let emblem = own.and_then(|art| art.emblem).unwrap_or(view.room.art.cards.circle);
    marks.push(
        Sprite::new(emblem, her - Vec2::Y * HANDS)
            .scale(Vec2::splat(4.0 / 3.0 * (0.5 + 0.5 * presence)))
            .rotation(view.room.clock.since(view.fight.opens) * TURN)
            .tint(Color::WHITE.faded(0.8 * presence)),
    );
}
