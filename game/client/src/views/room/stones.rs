//! Cherry stones. Cracks spread over one, and once it is broken it hangs in the air and bursts on the bar line.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{RoomEvent, RoomSim, Stone};
use hecatia_sim::units::{Ticks, Tile};

use super::goals::{self, StonePose};
use super::impacts::Impacts;
use super::particles::Particles;
use super::things::draw_bar;
use super::{Layers, RoomContext, palette};
use crate::views::is_steady;
use crate::views::space::{feet, next_bar_line};

/// The height of a broken stone's middle when it bursts, in pixels.
pub const BURST_HEIGHT: f32 = 20.0;

/// The broken stones that have yet to burst, each with the tick on which it broke.
pub struct BrokenStones(pub(super) Vec<(Tile, Ticks)>);

impl BrokenStones {
    pub fn new(stones: usize) -> Self {
        Self(Vec::with_capacity(stones))
    }

    pub fn watch(
        &mut self,
        context @ RoomContext { sim, clock, .. }: RoomContext,
        particles: &mut Particles,
    ) {
        for &event in &sim.events {
            if let RoomEvent::StoneFell { at } = event
                && self.0.iter().all(|&(tile, _)| tile != at)
            {
                self.0.push((at, broke_at(sim, at)));
            }
        }
        let together = self.0.len();
        for (tile, _) in self.0.extract_if(.., |&mut (_, fell)| clock.since(next_bar_line(fell)) >= 0.0) {
            particles.shatter(tile, together, context);
        }
    }

    pub fn draw(&self, RoomContext { game, art, clock, .. }: RoomContext, layers: &mut Layers) {
        for &(tile, fell) in &self.0 {
            let left = -clock.since(next_bar_line(fell));
            let strain = (1.0 - left / 2.0).max(0.0);
            let risen = 1.0 - (1.0 - (clock.since(fell) * 2.0).clamp(0.0, 1.0)).powi(3);
            let height = 10.0 + ((BURST_HEIGHT - 10.0) * risen).round();
            let tremble = if is_steady(game) { 0.0 } else { (left * 5.0 * TAU).sin() * (0.4 + strain) };
            let at = feet(tile) + Vec2::X * tremble.round();
            let glow = Sprite::new(art.glow, feet(tile)).lift(height).scale(Vec2::splat(0.5 + 0.4 * strain));
            layers.marks.push(glow.tint(palette::GOLD.faded(0.6 + 0.4 * strain)));
            // Light is drawn in during the last beat.
            if left < 1.0 {
                let ring =
                    Sprite::new(art.effects.wave.at(left), feet(tile)).lift(height).scale(vec2(1.0, 1.5));
                layers.marks.push(ring.tint(palette::GOLD));
            }
            let core = Sprite::new(art.room.stone_core.frame(0), at).lift(height);
            layers.standing.push(core.flash(0.8 * strain * strain));
        }
    }
}

/// Returns the tick on which the stone on `tile` broke. A frame may end some ticks later, and past a bar line.
pub fn broke_at(sim: &RoomSim, tile: Tile) -> Ticks {
    let hit_at = sim.stones.iter().find(|stone| stone.tile == tile).and_then(|stone| stone.hit_at);
    hit_at.unwrap_or(sim.now)
}

pub fn draw(context: RoomContext, impacts: &Impacts, layers: &mut Layers) {
    for (index, stone) in context.sim.stones.iter().enumerate() {
        let pose = goals::pose_of(index, context);
        if context.sim.is_kept(index) || pose.has_ward && stone.is_standing() {
            let ward = context.art.works.ward.at(context.clock.cycle(2.0));
            layers.standing.push(Sprite::new(ward, feet(stone.tile) + Vec2::Y).lift(1.0));
        }
        if stone.is_buried() {
            draw_buried(stone, context, layers);
        } else if stone.is_whole() {
            draw_whole(stone, pose, context, impacts, layers);
        } else {
            layers.marks.push(Sprite::new(context.art.room.stone_rubble.frame(0), feet(stone.tile)));
        }
    }
}

/// Draws a stone that waits in the floor. Its tip shows, and shakes, once it is due to rise.
fn draw_buried(stone: &Stone, RoomContext { game, art, clock, .. }: RoomContext, layers: &mut Layers) {
    let at = feet(stone.tile);
    let is_due = stone.rises_on.is_some();
    let rattle = if is_due && !is_steady(game) { (clock.cycle(0.25) * TAU).sin().round() } else { 0.0 };
    if is_due {
        layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.75, 0.5)).tint(palette::IVORY.faded(0.5)));
    }
    layers.standing.push(Sprite::new(art.room.stone_buried.frame(is_due.into()), at + Vec2::X * rattle));
}

fn draw_whole(stone: &Stone, pose: StonePose, context: RoomContext, impacts: &Impacts, layers: &mut Layers) {
    let RoomContext { sim, art, clock, .. } = context;
    let at = pose.at;
    let health = stone.hp as f32 / sim.content.cast.stone.hp as f32;
    let (strip, swell, light) =
        if stone.is_stirring { (art.room.stone_stirring, 0.14, 0.5) } else { (art.room.stone, 0.04, 0.18) };
    layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.875, 0.625)).tint(palette::IVORY.faded(light)));
    // A stone under fire is hit several times a beat, too often to flash. It rocks instead.
    let recoil = impacts.recoil_at(stone.tile, context);
    let risen = stone.rises_on.map_or(1.0, |beat| (clock.since(beat.ticks()) * 2.0).clamp(0.0, 1.0));
    // It springs up past its height, and settles.
    let stretch = 0.4 + 0.6 * risen + 0.5 * (risen * PI).sin();
    let scale = (recoil.scale + vec2(1.0, -1.0) * swell * clock.throb()) * vec2(1.0, stretch);
    let placed = |frame| {
        Sprite::new(frame, at + Vec2::X * (recoil.offset.x / 2.0).round()).lift(pose.lift).scale(scale)
    };
    layers.standing.push(placed(pose.frame.unwrap_or(strip.at(1.0 - health))));
    if health < 1.0 {
        layers.standing.push(placed(art.room.stone_cracks.at(1.0 - health)));
    }
    draw_bar(health, at, layers);
}
