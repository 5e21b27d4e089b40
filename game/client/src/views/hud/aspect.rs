//! The trio's emblem at the end of the frieze, and the HP of a trio that has one life.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::Aspect;

use super::WING;
use crate::views::lines::line;
use crate::views::palette;
use crate::views::pen::Pen;
use crate::views::space::{ROOM_VIEW, SCREEN};

/// Draws the emblem, which is struck out in a room where the rule rests.
pub fn draw_emblem(pen: &mut Pen) {
    let session = &pen.context.game.run.session;
    let Some(index) = (session.party().aspect() as usize).checked_sub(1) else { return };
    let is_resting = session.sim().is_some_and(|sim| sim.aspect_state.is_resting && sim.outcome.is_none());
    let at = vec2(SCREEN.x - WING - 8.0, ROOM_VIEW.y + 5.0);
    pen.fill(at - vec2(6.0, 6.0), vec2(13.0, 13.0), palette::INK);
    pen.fill(at - vec2(5.0, 5.0), vec2(11.0, 11.0), palette::DUSK);
    let emblem = Sprite::new(pen.context.art.trios.emblem.frame(index), at);
    pen.batch.push(emblem.tint(if is_resting { palette::ASH } else { Color::WHITE }));
    if is_resting {
        line(pen.batch, [at + vec2(-5.0, 6.0), at + vec2(6.0, -5.0)], 1.5, palette::MARBLE);
    }
}

/// Returns the HP that the three share, if they do.
pub fn shared_life(pen: &Pen) -> Option<i32> {
    let party = pen.context.game.run.session.party();
    (party.aspect() == Aspect::OneLife).then(|| party.life())
}

/// Draws the shared HP over a body's own bar. What can still be won back is pale.
pub fn draw_life(pen: &mut Pen, corner: Vec2, size: Vec2) {
    let session = &pen.context.game.run.session;
    let party = session.party();
    let regainable =
        session.sim().filter(|sim| sim.is_fighting()).map_or(0, |sim| sim.aspect_state.regainable);
    let parts = [
        (party.most_life(), palette::SLATE),
        (party.life() + regainable, palette::MARBLE),
        (party.life(), palette::BODIES.0[0]),
    ];
    for (hp, color) in parts {
        let share = (hp as f32 / party.most_life() as f32).min(1.0);
        pen.fill(corner, size.with_x((size.x * share).ceil()), color);
    }
}
