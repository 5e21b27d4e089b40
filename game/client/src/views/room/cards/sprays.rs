//! The rings, spirals and curtains that fill the air and never land.

use std::f32::consts::TAU;

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{BulletShape, Spray, SpraySource};
use hecatia_sim::units::{Direction, Ticks, Tile};

use super::painter::{Bullet, BulletPainter, color_of, is_large};
use super::{CardView, HANDS, marks, shown_between};
use crate::views::space::{TILE, corner, middle, vector};

/// The beats that a bullet flies for.
const LIFE: f32 = 7.0;
/// Sprays begin this many beats before the first marks, so that the declaration is answered at once.
const HEAD_START: f32 = 4.0;
/// How much slower a bullet is between the points of a star than on one.
const NOTCH: f32 = 0.45;
/// Bullets fade within this many pixels of a body, down to this opacity, so that the floor round her can be read.
const CLEARING: f32 = 40.0;
const FAINTEST: f32 = 0.25;
/// The newest so many bullets of a spray are drawn.
const MOST: usize = 720;

pub fn draw(spray: &Spray, view: CardView, painter: &mut BulletPainter) {
    let now = view.bullet_time(view.fight.opens) + HEAD_START;
    let bodies = view.room.sim.bodies.0.each_ref().map(|body| middle(body.tile));
    let veil = marks::veil(view.room.sim);
    let fired = spray.rhythm.count_by(Ticks((now * Ticks::BEAT.0 as f32).floor() as i64));
    for note in fired.saturating_sub(MOST / spray.arms as usize)..fired {
        let age = now - spray.rhythm.note(note).0.0 as f32 / Ticks::BEAT.0 as f32;
        if age >= LIFE {
            continue;
        }
        let from = source(spray, now - age, age, view);
        let turned = (note as i64 * i64::from(spray.turn)).rem_euclid(360) as f32 / 360.0;
        for arm in 0..spray.arms {
            let color = color_of(spray.hue(note, arm as usize));
            let share = arm as f32 / spray.arms as f32;
            let [at, next] = [age, age + 0.05].map(|age| from + flown(spray, share, turned, age, now, view));
            let size = 0.8 * (0.4 + age * 1.5).min(1.0);
            let nearest = bodies.iter().map(|body| body.distance_squared(at)).fold(f32::MAX, f32::min);
            let clear = (nearest / (CLEARING * CLEARING)).clamp(FAINTEST, 1.0);
            let opacity = 0.95 * clear.min(veil(at)) * shown_between(age, -1.0, LIFE, 1.0);
            painter.draw(Bullet { shape: spray.shape, color, at, heading: next - at, size, opacity });
        }
    }
    let shape = match spray.from {
        SpraySource::At(_, shape) => shape,
        SpraySource::Orbit(..) => BulletShape::Planet,
        SpraySource::Her | SpraySource::Curtain(_) => return,
    };
    let size = if is_large(shape) { 1.0 } else { 2.0 };
    painter.draw(Bullet {
        shape,
        color: color_of(spray.hues[0]),
        at: source(spray, now, 0.0, view),
        heading: Vec2::NEG_Y,
        size: size * now.clamp(0.0, 1.0),
        opacity: 1.0,
    });
}

/// Returns where the spray fired from at `time` of the card, which was `ago` beats ago.
fn source(spray: &Spray, time: f32, ago: f32, view: CardView) -> Vec2 {
    let size = view.room.sim.room.size();
    let hands = view.feet_before(ago) - Vec2::Y * HANDS;
    match spray.from {
        SpraySource::Her => hands,
        SpraySource::At(place, _) => middle(Tile::new(size.x / 2, size.y / 2) + place.tile()),
        SpraySource::Orbit(radius, speed) => {
            let way = Vec2::from_angle((time * f32::from(speed)).to_radians());
            hands + way * vec2(1.2, 0.75) * f32::from(radius) * TILE
        }
        SpraySource::Curtain(Direction::Right | Direction::Down) => corner(Tile::default()),
        SpraySource::Curtain(Direction::Left) => corner(Tile::new(size.x, 0)),
        SpraySource::Curtain(Direction::Up) => corner(Tile::new(0, size.y)),
    }
}

/// Returns how far from its source a bullet is. Its `share` of its note, and how far that is `turned`, are from 0 to 1.
fn flown(spray: &Spray, share: f32, turned: f32, age: f32, now: f32, view: CardView) -> Vec2 {
    let fallen = Vec2::Y * spray.weight as f32 * age * age / 2.0;
    let weave = spray.sway as f32 * (age * TAU / 3.0).sin();
    let speed = spray.speed as f32;
    if let SpraySource::Curtain(way) = spray.from {
        let way = vector(way.offset());
        let side = way.perp().abs() * vector(view.room.sim.room.size()) * TILE;
        // The wave runs through the whole curtain, as through a flag.
        let ripple = spray.sway as f32 * (age * TAU / 3.0 + now * TAU / 4.0).sin();
        let across = side * (share + (turned + 0.5) / spray.arms as f32).fract() + way.perp() * ripple;
        return across + way * speed * age + fallen;
    }
    let from_a_point = 1.0 - ((share * spray.points as f32).fract() * 2.0 - 1.0).abs();
    let notch = if spray.round { from_a_point.powi(3) } else { from_a_point.sqrt() };
    let speed = speed * (1.0 - NOTCH * notch);
    let way = Vec2::from_angle((share + turned - 0.25) * TAU + (spray.curl as f32 * age).to_radians());
    // Each leaves her fast, and then settles to its speed.
    let distance = speed * (age + 0.5 * (1.0 - (-3.0 * age).exp()));
    way * distance + way.perp() * weave + fallen
}
