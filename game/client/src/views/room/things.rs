//! Stones, chests, and the shots of both sides.

use std::f32::consts::TAU;

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{Shot, Stone};
use hecatia_sim::units::Ticks;

use super::{Layers, RoomContext, palette};
use crate::views::space::{feet, pixels, under};
use crate::views::widgets::fill;

/// The height at which shots fly, which shows them over the top of a wall.
const SHOT_HEIGHT: f32 = 8.0;
const HEALTH_BAR: Vec2 = vec2(14.0, 1.0);

pub fn draw(context: RoomContext, layers: &mut Layers) {
    let RoomContext { sim, art, .. } = context;
    for stone in &sim.stones {
        draw_stone(stone, context, layers);
    }
    for &tile in &sim.room.chests {
        layers
            .standing
            .push(Sprite::new(art.quirks.chest.frame(sim.opened.contains(tile).into()), feet(tile)));
    }
    for shot in &sim.shots {
        let [light, sprite] = shot_sprites(shot, context, Vec2::ZERO);
        layers.marks.push(light);
        layers.standing.push(sprite);
    }
}

/// Draws an HP bar under the feet at `at`, once any HP is lost.
pub fn draw_bar(health: f32, at: Vec2, layers: &mut Layers) {
    if health < 1.0 {
        let left = at + vec2(-HEALTH_BAR.x / 2.0, 4.0);
        let filled = vec2((HEALTH_BAR.x * health).ceil(), HEALTH_BAR.y);
        fill(layers.standing, left - 1.0, HEALTH_BAR + 2.0, palette::INK);
        fill(layers.standing, left, filled, palette::BLOSSOM);
    }
}

/// Returns a shot's light on the floor, and the shot itself.
pub fn shot_sprites(
    shot: &Shot,
    RoomContext { sim, art, clock, .. }: RoomContext,
    origin: Vec2,
) -> [Sprite; 2] {
    let velocity = pixels(shot.velocity);
    let at = under(shot.position) + velocity * clock.since(sim.now) * Ticks::BEAT.0 as f32 - origin;
    let (strip, light, angle) = match shot.owner() {
        Some(body) => (art.bodies[body].shot, palette::BODIES[body].faded(0.3), velocity.to_angle()),
        None => (art.effects.foe_shot, palette::CHERRY.faded(0.7), 0.0),
    };
    let dwindle = Vec2::splat((shot.ticks_left.0 as f32 / 3.0).min(1.0));
    [
        Sprite::new(art.glow, at).scale(vec2(0.375, 0.25) * dwindle).tint(light),
        Sprite::new(strip.at(clock.cycle(0.5)), at).lift(SHOT_HEIGHT).rotation(angle).scale(dwindle),
    ]
}

/// Returns 1 at the moment of a hit, falling to 0 a quarter of a beat later.
pub fn recoil(context: RoomContext, hit_at: Option<Ticks>) -> f32 {
    hit_at.map_or(0.0, |hit_at| (1.0 - context.clock.since(hit_at) * 4.0).clamp(0.0, 1.0))
}

fn draw_stone(stone: &Stone, context: RoomContext, layers: &mut Layers) {
    let RoomContext { sim, art, clock, .. } = context;
    let at = feet(stone.tile);
    if !stone.is_whole() {
        return layers.marks.push(Sprite::new(art.room.stone_rubble.frame(0), at));
    }
    let health = stone.hp as f32 / sim.content.cast.stone.hp as f32;
    let (strip, swell, light) =
        if stone.is_stirring { (art.room.stone_stirring, 0.14, 0.7) } else { (art.room.stone, 0.04, 0.35) };
    layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.875, 0.625)).tint(palette::CHERRY.faded(light)));
    // A stone under fire is hit several times a beat, too often to flash. It shudders instead.
    let shudder = recoil(context, stone.hit_at) * (clock.cycle(0.125) * TAU).sin() * 1.5;
    let scale = Vec2::ONE + vec2(1.0, -1.0) * swell * clock.throb();
    layers.standing.push(Sprite::new(strip.at(1.0 - health), at + Vec2::X * shudder).scale(scale));
    draw_bar(health, at, layers);
}
