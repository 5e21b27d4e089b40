//! Draws what a foe asks of the bodies, such as a thread to snap or a call to answer, and the marks of an elite.

use std::f32::consts::{PI, TAU};

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{Gait, SpecialAttack};
use hecatia_sim::room::{Foe, FoeState, Grip};
use hecatia_sim::units::{Body, Direction};

use super::{Layers, RoomContext, palette};
use crate::views::space::{TILE, feet, vector};

/// How high a body's eyes and waist are.
const EYES: f32 = 14.0;
const WAIST: f32 = 7.0;
/// The height that an elite's crown adds to her.
pub const CROWN: f32 = 8.0;
/// The pixels from one dot of a line to the next.
const DOT_GAP: f32 = 5.0;

/// Draws the signs of `foe`, whose feet are at `at`.
pub fn draw(
    foe: &Foe,
    at: Vec2,
    context @ RoomContext { sim, art, clock, .. }: RoomContext,
    layers: &mut Layers,
) {
    let feet_of = |body: Body| feet(sim.bodies[body].tile);
    if matches!(sim.content.foe(foe.kind).gait, Gait::Creeping(_)) && sim.outcome.is_none() {
        // An eye over her in the colour of each body who is watching.
        let count = sim.watchers_of(foe).count() as f32;
        for (index, body) in sim.watchers_of(foe).enumerate() {
            let place = at + vec2(12.0 * index as f32 - 6.0 * (count - 1.0), 0.5);
            layers
                .standing
                .push(Sprite::new(art.quirks.eye.frame(0), place).lift(33.0).tint(palette::BODIES[body]));
        }
    }
    match foe.grip() {
        Some(grip @ Grip::Gaze { .. }) => {
            for body in Body::ALL.into_iter().filter(|&body| sim.is_gripped(body, grip)) {
                dotted(at, feet_of(body), EYES, palette::CHERRY, context, layers);
            }
        }
        Some(Grip::Thread { pair: [one, other], .. }) => {
            dotted(at, feet_of(one).lerp(feet_of(other), 0.5), WAIST, palette::MARBLE, context, layers);
            dotted(feet_of(one), feet_of(other), WAIST, palette::CHERRY, context, layers);
            for (body, sister) in [(one, other), (other, one)] {
                let away = Direction::of(sim.bodies[body].tile - sim.bodies[sister].tile);
                point(feet_of(body), away, context, layers);
                layers.standing.push(Sprite::new(art.quirks.web.frame(0), feet_of(body) + Vec2::Y * 0.5));
            }
        }
        Some(Grip::Circle { over, reach }) => {
            // Her shadow wheels along the edge that a sister must come inside.
            let centre = feet_of(over) - Vec2::Y * 4.0;
            let radius = (reach as f32 + 0.5) * TILE;
            let on_edge = |turn: f32| {
                let way = Vec2::from_angle(turn * TAU);
                (centre + way * radius / (way.x.abs() + way.y.abs())).round()
            };
            let dots = 12 * reach;
            let dot = |index| Sprite::new(art.quirks.dot.frame(0), on_edge(index as f32 / dots as f32));
            layers.marks.extend((0..dots).map(dot));
            layers.marks.push(Sprite::new(art.quirks.wings.frame(0), on_edge(clock.cycle(4.0))));
            dotted(at, feet_of(over), EYES, palette::CHERRY, context, layers);
        }
        None => {}
    }
    let Some((body, spot)) = foe.special.target else { return };
    match foe.special_warning(&sim.content) {
        Some(SpecialAttack::Halo | SpecialAttack::Swoop) => {
            dotted(at, feet(spot), EYES, palette::VIOLET, context, layers)
        }
        Some(SpecialAttack::Flop(needed)) => {
            dotted(at, feet_of(body), WAIST, palette::GLOWS[body], context, layers);
            // The planet of the body that she calls, and a note for each accent, lit once it is played.
            let left = at + vec2(-4.5 * needed as f32, 0.5);
            layers.standing.push(Sprite::new(art.bodies[body].planet, left).lift(42.0));
            for note in 0..needed {
                let place = left + Vec2::X * 9.0 * (note + 1) as f32;
                let tint = if note < foe.special.answers { palette::GLOWS[body] } else { palette::MARBLE };
                let bounce = if note == foe.special.answers { 3.0 * clock.throb() } else { 0.0 };
                layers
                    .standing
                    .push(Sprite::new(art.effects.note.frame(0), place).lift(42.0 + bounce).tint(tint));
            }
        }
        Some(SpecialAttack::Burrow(_)) => {
            let FoeState::Warning { until } = foe.state else { return };
            let progress = (1.0 + clock.since(until.ticks()) / sim.warning_of(foe).0 as f32).clamp(0.0, 1.0);
            let mound = at.lerp(feet(spot), progress).round();
            layers.standing.push(Sprite::new(art.quirks.mound.at(clock.cycle(0.5)), mound));
        }
        _ => {}
    }
}

/// Gives an elite a white rim, a crown, and a ring on the floor. `figure` is her own sprite, lifted by `height`.
pub fn draw_elite(
    figure: impl Fn(Vec2) -> Sprite,
    at: Vec2,
    height: f32,
    context: RoomContext,
    layers: &mut Layers,
) {
    let RoomContext { art, clock, .. } = context;
    layers.marks.push(Sprite::new(art.glow, at).scale(vec2(0.8, 0.5)).tint(palette::VIOLET));
    layers.marks.push(Sprite::new(art.quirks.elite_ring.at(clock.cycle(2.0)), at));
    layers.standing.extend(Direction::ALL.map(|side| figure(vector(side.offset())).flash(1.0)));
    layers
        .standing
        .push(Sprite::new(art.quirks.crown.at(clock.cycle(2.0)), at + Vec2::Y * 0.5).lift(height + 24.0));
}

/// Returns how high a hop of `progress`, from 0 to 1, has lifted a foe who leaps about.
pub fn hop_height(foe: &Foe, progress: f32) -> f32 {
    if foe.from.steps_to(foe.tile) > 1 { 14.0 * (progress * PI).sin() } else { 0.0 }
}

/// Draws a line of dots that crawls toward `to`.
fn dotted(from: Vec2, to: Vec2, height: f32, color: Color, context: RoomContext, layers: &mut Layers) {
    let RoomContext { art, clock, .. } = context;
    let dots = (from.distance(to) / DOT_GAP).ceil().max(1.0);
    for index in 0..dots as i32 {
        let place = from.lerp(to, (index as f32 + clock.cycle(1.0)) / dots).round();
        layers
            .standing
            .push(Sprite::new(art.quirks.dot.frame(0), place + Vec2::Y * 0.5).lift(height).tint(color));
    }
}

/// Draws an arrow on the floor beside a body, the way that she should go.
fn point(feet: Vec2, way: Direction, RoomContext { art, clock, .. }: RoomContext, layers: &mut Layers) {
    let way = vector(way.offset());
    let at = feet - Vec2::Y * 5.0 + (way * (TILE + 3.0 * clock.cycle(1.0))).round();
    layers.marks.push(Sprite::new(art.quirks.arrow.frame(0), at).rotation(way.to_angle()));
}
