//! A brawler's planets, which she whirls as flails over the tiles that she strikes.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::Sprite;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Body, Ticks};

use crate::views::lines::{line, points_along};
use crate::views::palette;
use crate::views::room::{Layers, RoomContext};
use crate::views::space::TILE;

const HEIGHT: f32 = 5.0;
/// How many beats a wide whirl takes to swing out and back.
const WIDE: f32 = 0.7;
/// The pieces of a planet's trail, and the angle of each.
const TRAIL: (i32, f32) = (9, 0.26);

/// `wide` has the beats since her last wide whirl, and its radius.
pub fn draw(
    RoomContext { sim, art, clock, .. }: RoomContext,
    body: Body,
    feet: Vec2,
    (age, radius): (f32, i32),
    layers: &mut Layers,
) {
    let is_stunned = sim.party[body].stun > 0;
    let swing = ((age / WIDE).clamp(0.0, 1.0).sqrt() * PI).sin().max(0.0);
    let reach = TILE * if is_stunned { 0.7 } else { 1.15 + swing * (radius - 1) as f32 };
    // They are fastest on her beat, and trade places on each.
    let delay = sim.content.cast.bodies[body].shot.timing.delay().0 as f32 / Ticks::BEAT.0 as f32;
    let phase = (clock.cycle(2.0) * 2.0 - delay).rem_euclid(2.0);
    let turn =
        if is_stunned { 0.0 } else { (phase + 0.1 * (phase * TAU).sin()) * PI + f32::from(body as u8) };
    let sisters = Body::ALL.into_iter().filter(|&sister| sister != body);
    for (sister, start) in sisters.zip([0.0, PI]) {
        let place = |behind: f32| feet + Vec2::from_angle(turn + start - behind) * vec2(reach, reach * 0.9);
        for piece in (0..TRAIL.0).filter(|_| !is_stunned) {
            let left = 1.0 - piece as f32 / TRAIL.0 as f32;
            let ends = [piece, piece + 1].map(|it| place(it as f32 * TRAIL.1) - Vec2::Y * HEIGHT);
            line(
                layers.marks,
                ends,
                (5.0 + 4.0 * swing) * left,
                palette::GLOWS[body].faded(0.3 + 0.5 * left),
            );
        }
        let planet = place(0.0).round();
        let links = points_along([feet, planet], 3.0, 1.0);
        layers.standing.extend(links.map(|at| Sprite::new(art.effects.chain.frame(0), at).lift(HEIGHT)));
        layers.standing.push(Sprite::new(art.trios.spikes.frame(0), planet).lift(HEIGHT));
        layers.standing.push(Sprite::new(art.bodies[sister].planet, planet + Vec2::Y * 0.01).lift(HEIGHT));
    }
}
