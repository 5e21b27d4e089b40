//! Draws a ghost's three bodies. They are among the marks on the ground, so every warning, foe and body is over them.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Sprite};
use hecatia_sim::units::Body;

use super::RoomContext;
use crate::race::Stance;
use crate::views::race::{GHOST, GHOST_TINT};
use crate::views::space::{TILE, feet, vector};

const BLEACH: f32 = 0.45;
const OPACITY: f32 = 0.72;

pub fn draw(RoomContext { game, art, clock, .. }: RoomContext, marks: &mut Batch) {
    let in_sight = game.run.race.as_ref().and_then(|race| race.ghost_in_sight(&game.run.session, clock.room));
    let Some((track, ghost, beat)) = in_sight else { return };
    let Stance::Room(bodies) = ghost.stance else { return };
    for body in Body::ALL {
        let place_in = |stance| {
            let (spot, _) = if let Stance::Room(then) = stance { then[body] } else { bodies[body] };
            feet(spot.tile()) + vector(spot.half()) * TILE / 2.0
        };
        let at: Vec2 = track.around(beat, ghost).map(|(stance, weight)| place_in(stance) * weight).sum();
        let poses = &art.bodies[body].poses[bodies[body].1 as usize];
        let frame = if !ghost.is_standing[body] {
            art.bodies[body].orb.at(clock.cycle(1.0))
        } else if at.distance(place_in(ghost.stance)) > 0.1 {
            poses.step.at(clock.cycle(1.0))
        } else {
            poses.idle.frame(usize::from(clock.cycle(1.0) > 0.35))
        };
        marks.push(Sprite::new(art.glow, at).lift(10.0).scale(Vec2::splat(0.55)).tint(GHOST.faded(0.3)));
        marks.push(Sprite::new(frame, at).lift(2.0).flash(BLEACH).tint(GHOST_TINT.faded(OPACITY)));
    }
}
