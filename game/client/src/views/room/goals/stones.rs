//! How a goal's stones look and move: runners, the drummer, singers, the round stone, and the threads to keepers.

use std::f32::consts::PI;

use hecatia_engine::draw::{Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::{Chorus, Fleeing, GoalState, Runner, Waves};
use hecatia_sim::units::Ticks;

use super::{dots, feet_between};
use crate::views::palette;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::{feet, middle};
use crate::views::widgets::fill;

/// A leap's length in beats, and its height in pixels.
const LEAP: (f32, f32) = (0.6, 22.0);

/// How a whole stone is drawn.
pub struct StonePose {
    pub at: Vec2,
    pub lift: f32,
    /// What it has in place of a plain stone's sprite.
    pub frame: Option<Frame>,
    pub has_ward: bool,
}

pub fn pose_of(index: usize, RoomContext { sim, art, clock, .. }: RoomContext) -> StonePose {
    let stone = &sim.stones[index];
    let plain = StonePose { at: feet(stone.tile), lift: 0.0, frame: None, has_ward: stone.is_warded() };
    let beat = sim.now.beat();
    let moving = if stone.from == stone.tile { f32::MAX } else { clock.since(stone.moved_at) };
    match &sim.goal.state {
        GoalState::Fleeing(fleeing) => {
            let leapt = (moving / LEAP.0).clamp(0.0, 1.0);
            let frame = match fleeing.runners[index] {
                Runner::Resting => (clock.cycle(2.0) * 2.0) as usize,
                Runner::Crouching { .. } => 2,
                Runner::Pinned { .. } => 3,
            };
            let at = feet_between(stone.from, stone.tile, leapt);
            let lift = (LEAP.1 * (leapt * PI).sin()).round();
            StonePose { at, lift, frame: Some(art.goals.runner.frame(frame)), ..plain }
        }
        GoalState::Push(push) if push.stone == index => {
            let rolled = push.done as f32 + moving.min(1.0);
            let frame = art.goals.round.at(rolled.fract());
            let at = feet_between(stone.from, stone.tile, moving * 1.5);
            StonePose { at, frame: Some(frame), has_ward: false, ..plain }
        }
        GoalState::Echo(echo) if sim.next_stone() == Some(index) => {
            let strikes = echo.called(beat).is_some() && sim.now.within_beat() < Ticks::HALF_BEAT;
            let frame = if strikes { 1 + beat.0.rem_euclid(2) as usize } else { 0 };
            StonePose { frame: Some(art.goals.caller.frame(frame)), ..plain }
        }
        // A dome over each of a dozen singers would hide their faces.
        GoalState::Chorus(_) => {
            let sings = sim.goal.warnings.iter().any(|warning| warning.from == stone.tile);
            let lift = if sings { (3.0 * clock.throb()).round() } else { 0.0 };
            StonePose { lift, frame: Some(art.goals.singer.frame(sings.into())), has_ward: false, ..plain }
        }
        _ => plain,
    }
}

pub fn draw_landings(
    fleeing: &Fleeing,
    RoomContext { sim, art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    for (&runner, stone) in fleeing.runners.iter().zip(&sim.stones).filter(|(_, stone)| stone.is_standing()) {
        match runner {
            Runner::Crouching { to, .. } => {
                for dot in dots(feet(stone.tile), middle(to), 6.0, clock.cycle(1.0)) {
                    fill(layers.marks, dot - 1.0, Vec2::splat(2.0), palette::IVORY.faded(0.8));
                }
                layers.marks.push(Sprite::new(art.goals.landing.frame(0), middle(to)));
            }
            Runner::Pinned { .. } => {
                let stars = Sprite::new(art.auras.stun.at(clock.cycle(1.0)), feet(stone.tile) + Vec2::Y);
                layers.standing.push(stars);
            }
            Runner::Resting => {}
        }
    }
}

/// Draws a thread from each stone to its keeper, who carries its likeness over her head.
pub fn draw_tethers(waves: &Waves, RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    for (foe, stone) in waves.keepers(sim) {
        let flight = (foe.arrives - foe.left).0.max(1) as f32 / Ticks::BEAT.0 as f32;
        let at = feet_between(foe.from, foe.tile, clock.since(foe.left) / flight);
        for dot in dots(at, feet(stone.tile), 5.0, clock.cycle(1.0)) {
            fill(layers.marks, dot - vec2(2.0, 6.0), Vec2::splat(4.0), palette::INK.faded(0.6));
            fill(layers.marks, dot - vec2(1.0, 5.0), Vec2::splat(2.0), palette::FROST);
        }
        layers.marks.push(Sprite::new(art.effects.ring.frame(0), at).tint(palette::FROST));
        let likeness = Sprite::new(art.room.stone_core.frame(0), at + Vec2::Y).scale(Vec2::splat(2.0 / 3.0));
        layers.standing.push(likeness.lift(31.0 + (2.0 * clock.throb()).round()));
    }
}

/// Draws a bar that runs out under each singer whom this verse will burst.
pub fn draw_verse(chorus: &Chorus, RoomContext { sim, art, clock, .. }: RoomContext, layers: &mut Layers) {
    let left = (-clock.since(chorus.verse_ends.ticks()) / chorus.rules.verse.0 as f32).clamp(0.0, 1.0);
    for stone in sim.stones.iter().filter(|stone| stone.is_standing()).take(chorus.bursting()) {
        let at = feet(stone.tile);
        layers
            .marks
            .push(Sprite::new(art.glow, at).scale(Vec2::splat(0.75)).tint(palette::GOLD.faded(1.0 - left)));
        layers
            .standing
            .push(Sprite::new(art.room.stone_cracks.at((1.0 - left).min(0.99)), at + Vec2::Y).lift(1.0));
        fill(layers.standing, at + vec2(-8.0, 3.0), vec2(16.0, 4.0), palette::INK);
        fill(layers.standing, at + vec2(-7.0, 4.0), vec2((14.0 * left).ceil(), 2.0), palette::GOLD);
    }
    for warning in &sim.goal.warnings {
        let rise = clock.cycle(1.0);
        let note =
            Sprite::new(art.effects.note.frame(0), feet(warning.from) + vec2(8.0 + 4.0 * rise, 1.0).round());
        layers.standing.push(note.lift(20.0 + (10.0 * rise).round()).tint(palette::BLOSSOM));
    }
}
