//! Chests, and the HP bar of a stone or a foe.

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};

use super::{Layers, RoomContext, palette};
use crate::views::space::feet;
use crate::views::widgets::fill;

const HEALTH_BAR: Vec2 = vec2(14.0, 1.0);

pub fn draw_chests(RoomContext { sim, art, .. }: RoomContext, layers: &mut Layers) {
    for &tile in &sim.room.chests {
        layers
            .standing
            .push(Sprite::new(art.quirks.chest.frame(sim.opened.contains(tile).into()), feet(tile)));
    }
}

/// Draws an HP bar under the feet at `at`, once any HP is lost.
pub fn draw_bar(health: f32, at: Vec2, layers: &mut Layers) {
    if health < 1.0 {
        let left = at + vec2(-HEALTH_BAR.x / 2.0, 4.0);
        let filled = vec2((HEALTH_BAR.x * health).ceil(), HEALTH_BAR.y);
        fill(layers.standing, left - 1.0, HEALTH_BAR + 2.0, palette::INK);
        fill(layers.standing, left, filled, palette::IVORY);
    }
}
