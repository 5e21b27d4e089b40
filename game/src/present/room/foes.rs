//! Stones, foes, their warnings, and the shots of both sides.

use std::f32::consts::TAU;

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};

use super::{Layers, RoomScene, palette};
use crate::present::flash;
use crate::present::space::{feet, middle, pixels, under, vector};
use crate::present::widgets::fill;
use crate::rules::{Beats, Ticks};
use crate::sim::{Doing, Foe, Shot, Stone};

/// High enough to show over the top of a wall.
const SHOT_HEIGHT: f32 = 8.0;
const TO_FEET: Vec2 = vec2(0.0, 9.0);
const HEALTH_BAR: Vec2 = vec2(14.0, 1.0);

pub fn draw(scene: RoomScene, layers: &mut Layers) {
    let sim = scene.sim;
    sim.stones.iter().for_each(|stone| draw_stone(stone, scene, layers));
    sim.foes.iter().for_each(|foe| draw_foe(foe, scene, layers));
    sim.shots.iter().for_each(|shot| draw_shot(shot, scene, layers));
}

fn draw_stone(stone: &Stone, scene: RoomScene, layers: &mut Layers) {
    let RoomScene { sim, art, clock, .. } = scene;
    let at = feet(stone.tile);
    if !stone.is_whole() {
        return layers.marks.push(Sprite::new(art.room.stone_rubble.frame(0), at));
    }
    let health = stone.hp as f32 / sim.content.stone.hp as f32;
    let (strip, swell, light) =
        if stone.is_stirring { (art.room.stone_stirring, 0.14, 0.7) } else { (art.room.stone, 0.04, 0.35) };
    layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.875, 0.625)).tint(palette::CHERRY.faded(light)));
    // A stone under fire is hit several times a beat, too often to flash. It shudders instead.
    let shudder = recoil(scene, stone.hit_at) * (clock.cycle(0.125) * TAU).sin() * 1.5;
    let scale = Vec2::ONE + vec2(1.0, -1.0) * swell * clock.throb();
    layers.standing.push(Sprite::new(strip.at(1.0 - health), at + Vec2::X * shudder).scale(scale));
    if health < 1.0 {
        let left = at + vec2(-HEALTH_BAR.x / 2.0, 4.0);
        let filled = vec2((HEALTH_BAR.x * health).ceil(), HEALTH_BAR.y);
        fill(layers.standing, left - 1.0, HEALTH_BAR + 2.0, palette::INK);
        fill(layers.standing, left, filled, palette::BLOSSOM);
    }
}

fn draw_foe(foe: &Foe, scene: RoomScene, layers: &mut Layers) {
    let RoomScene { sim, art, clock, .. } = scene;
    let poses = &art.foes[foe.kind.0];
    let is_charging = matches!(foe.doing, Doing::Charging { .. });
    let progress =
        (clock.since(foe.left) * Ticks::BEAT.0 as f32 / (foe.arrives - foe.left).0 as f32).clamp(0.0, 1.0);
    let eased = if is_charging { progress } else { 1.0 - (1.0 - progress).powi(3) };
    let at = feet(foe.from).lerp(feet(foe.tile), eased);
    let flies = sim.content.foe(foe.kind).pace > Beats(0);
    let height = if flies { (3.0 - (clock.cycle(1.0) * TAU).cos()).round() } else { 0.0 };

    let (frame, heading) = match foe.doing {
        Doing::Roaming => (poses.idle.at(clock.cycle(1.0)), foe.tile - foe.from),
        Doing::Charging { .. } => (poses.attack.at(clock.cycle(0.25)), foe.aim),
        Doing::Warning { until } => {
            draw_warning(foe, -clock.since(until.ticks()), scene, layers);
            layers
                .standing
                .push(Sprite::new(art.effects.alert.frame(0), at).lift(height + 26.0 + clock.throb() * 2.0));
            (poses.warn.at(clock.cycle(1.0)), foe.aim)
        }
    };
    let mirror = if heading.x < 0 && flies { -1.0 } else { 1.0 };
    let flash = recoil(scene, foe.flinched_at) * flash(scene.game);
    layers.marks.push(Sprite::new(art.effects.shadow.frame(0), at));
    // A charge is drawn as a dive to the right, which is turned about her middle to go up or down.
    let angle = if is_charging { heading.y as f32 * TAU / 4.0 } else { 0.0 };
    let swing = Vec2::from_angle(angle).rotate(TO_FEET) - TO_FEET;
    let sprite = Sprite::new(frame, at + swing.with_y(0.0)).lift(height - swing.y).rotation(angle);
    layers.standing.push(sprite.scale(vec2(mirror, 1.0)).flash(flash));
}

/// Marks the tiles that the attack will cross, more strongly as it nears.
fn draw_warning(
    foe: &Foe,
    beats_left: f32,
    RoomScene { sim, art, clock, .. }: RoomScene,
    layers: &mut Layers,
) {
    let urgency = (1.0 - beats_left / sim.warning_of(foe).0 as f32).max(0.0);
    let color = palette::BLOSSOM.faded(0.35 + 0.45 * urgency + 0.2 * clock.throb());
    for (tile, stride) in sim.marked_by(foe) {
        let wash = palette::CHERRY.faded(0.12 + 0.25 * urgency);
        fill(layers.marks, middle(tile) - 7.0, Vec2::splat(14.0), wash);
        let marker = Sprite::new(art.effects.warning.frame(0), middle(tile));
        layers.marks.push(marker.rotation(vector(stride).to_angle()).tint(color));
    }
}

fn draw_shot(shot: &Shot, RoomScene { sim, art, clock, .. }: RoomScene, layers: &mut Layers) {
    let velocity = pixels(shot.velocity);
    let at = under(shot.position) + velocity * clock.since(sim.now) * Ticks::BEAT.0 as f32;
    let (strip, light, angle) = match shot.owner {
        Some(body) => (art.bodies[body].shot, palette::BODIES[body].faded(0.3), velocity.to_angle()),
        None => (art.effects.foe_shot, palette::CHERRY.faded(0.7), 0.0),
    };
    let dwindle = Vec2::splat((shot.ticks_left.0 as f32 / 3.0).min(1.0));
    layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.375, 0.25) * dwindle).tint(light));
    layers
        .standing
        .push(Sprite::new(strip.at(clock.cycle(0.5)), at).lift(SHOT_HEIGHT).rotation(angle).scale(dwindle));
}

/// 1 at the moment of a hit, and 0 a quarter of a beat later.
fn recoil(scene: RoomScene, hit_at: Option<Ticks>) -> f32 {
    hit_at.map_or(0.0, |hit_at| (1.0 - scene.clock.since(hit_at) * 4.0).clamp(0.0, 1.0))
}
