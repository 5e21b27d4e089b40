//! Junko's lantern, its flames, and the moths that fly at it.

use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{GoalState, Lantern};
use hecatia_sim::units::{Beats, Direction};

use super::feet_between;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::{feet, middle, vector};
use crate::views::widgets::fill;
use crate::views::{flash, palette};

/// The frame of a lantern that is out.
const DARK: usize = 2;
const FLAME_GAP: f32 = 5.0;

/// Marks each lane that has moths with arrows toward the lantern.
pub fn draw_lanes(lantern: &Lantern, RoomContext { sim, art, clock, .. }: RoomContext, marks: &mut Batch) {
    for way in Direction::ALL {
        let moths = lantern.moths.iter().filter(|moth| moth.lane == way);
        let length = moths.map(|moth| moth.tile.steps_to(lantern.tile)).max().unwrap_or(0);
        let inward = -vector(way.offset());
        for tile in sim.room.lane(lantern.tile, way).take(length as usize) {
            let arrow = Sprite::new(art.goals.track.frame(1), middle(tile)).rotation(inward.to_angle());
            marks.push(arrow.tint(palette::VIOLET.faded(0.7 + 0.3 * clock.throb())));
        }
    }
}

pub fn draw(context @ RoomContext { game, sim, art, clock }: RoomContext, layers: &mut Layers) {
    let Some(at) = sim.room.goal.lantern().map(feet) else { return };
    let GoalState::Lantern(lantern) = &sim.goal.state else {
        return layers.standing.push(Sprite::new(art.goals.lantern.frame(DARK), at));
    };
    let strength = lantern.flames as f32 / lantern.rules.flames as f32;
    let glow = Sprite::new(art.glow, at).scale(vec2(1.5, 1.1) * (0.6 + 0.6 * strength));
    layers.marks.push(glow.tint(palette::GOLD.faded(0.5 + 0.1 * clock.throb())));
    let is_hit = lantern.hit_at.is_some_and(|hit_at| clock.since(hit_at) < 0.3);
    let lamp = Sprite::new(art.goals.lantern.frame((clock.cycle(1.0) * 2.0) as usize), at);
    layers.standing.push(lamp.flash(if is_hit { flash(game) } else { 0.0 }));
    if !sim.is_fighting() {
        return;
    }
    for flame in 0..lantern.rules.flames {
        let x = (flame as f32 - (lantern.rules.flames - 1) as f32 / 2.0) * FLAME_GAP;
        let frame = art.goals.flame.frame((flame >= lantern.flames).into());
        layers.standing.push(Sprite::new(frame, at + vec2(x.round(), 1.0)).lift(33.0));
    }
    let fed = (lantern.fed as f32 / lantern.rules.moths_a_stone as f32).min(1.0);
    fill(layers.standing, at + vec2(-8.0, 3.0), vec2(16.0, 4.0), palette::INK);
    fill(layers.standing, at + vec2(-7.0, 4.0), vec2((14.0 * fed).round(), 2.0), palette::GOLD);
    draw_moths(lantern, context, layers);
}

fn draw_moths(lantern: &Lantern, RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    for moth in &lantern.moths {
        let wings = art.goals.moth.at(clock.cycle(1.0));
        // One that is still to come circles down from above, and cannot be hit yet.
        let wait = -clock.since(moth.appears_on.ticks());
        if sim.now.beat() < moth.appears_on {
            let sway = Vec2::X * (wait * 3.0).sin() * wait.min(1.0) * 5.0;
            let high = Sprite::new(wings, feet(moth.tile) + sway.round()).lift((9.0 + 3.0 * wait).round());
            let nearness = 1.0 - wait / (2 * Beats::BAR.0) as f32;
            layers.standing.push(high.tint(palette::MARBLE.faded(0.6 * nearness.max(0.3))));
            continue;
        }
        let moved_on = moth.moves_on - lantern.rules.pace;
        let from = if moved_on > moth.appears_on { moth.tile.toward(moth.lane) } else { moth.tile };
        let at = feet_between(from, moth.tile, 2.0 * clock.since(moved_on.ticks()));
        layers.marks.push(Sprite::new(art.effects.shadow.frame(0), at));
        layers.standing.push(Sprite::new(wings, at).lift(8.0 + (2.0 * clock.throb()).round()));
    }
}
