//! The shots of both sides. Friendly ones lie under whatever stands or warns, and hostile ones over everything.

use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::Shot;
use hecatia_sim::units::Ticks;

use super::{RoomContext, palette};
use crate::views::space::{pixels, under};

/// The height at which shots fly, which shows them over the top of a wall.
pub const SHOT_HEIGHT: f32 = 8.0;

/// Draws the bodies' shots, `flown` ticks on from where they are.
pub fn draw_friendly(
    (shots, flown): (&[Shot], f32),
    RoomContext { art, clock, .. }: RoomContext,
    marks: &mut Batch,
) {
    for shot in shots {
        let Some(body) = shot.owner() else { continue };
        let at = place(shot, flown);
        let size = Vec2::splat(dwindling(shot));
        marks.push(
            Sprite::new(art.glow, at).scale(vec2(0.375, 0.25) * size).tint(palette::BODIES[body].faded(0.3)),
        );
        let sprite = Sprite::new(art.bodies[body].shot.at(clock.cycle(0.5)), at).lift(SHOT_HEIGHT);
        marks.push(sprite.rotation(pixels(shot.velocity).to_angle()).scale(size));
    }
}

/// `origin` is the place in the room that is at the screen's corner.
pub fn draw_hostile(RoomContext { sim, art, clock, .. }: RoomContext, origin: Vec2, overlay: &mut Batch) {
    for shot in sim.shots.iter().filter(|shot| shot.owner().is_none()) {
        let at = place(shot, clock.since(sim.now) * Ticks::BEAT.0 as f32) - origin;
        let size = Vec2::splat(dwindling(shot));
        overlay
            .push(Sprite::new(art.glow, at).scale(vec2(0.375, 0.25) * size).tint(palette::CHERRY.faded(0.7)));
        overlay
            .push(Sprite::new(art.effects.foe_shot.at(clock.cycle(0.5)), at).lift(SHOT_HEIGHT).scale(size));
    }
}

fn place(shot: &Shot, flown: f32) -> Vec2 {
    under(shot.position) + pixels(shot.velocity) * flown
}

/// Returns a shot's size, which shrinks at the end of its range.
fn dwindling(shot: &Shot) -> f32 {
    (shot.ticks_left.0 as f32 / 3.0).min(1.0)
}
