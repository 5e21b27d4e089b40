//! The bullets of a volley, from her hands to its tiles. They turn pink as they come down.

use std::f32::consts::{PI, TAU};

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{Anchor, BulletShape, Flight, VolleyPattern};
use hecatia_sim::room::{CardState, Volley};
use hecatia_sim::units::Tile;

use super::painter::{Bullet, BulletPainter, color_of, is_large};
use super::{BULLET_FLIGHT, CardView, HANDS, ease_out, palette};
use crate::views::context::flash;
use crate::views::space::{TILE, middle, vector};
use crate::views::widgets::fill;

/// A volley has about this many bullets, so a small figure's come in strings.
const BULLETS: usize = 110;
const LONGEST_STRING: usize = 4;
/// The share of the flight by which each bullet of a string is behind the last.
const STRING_GAP: f32 = 0.045;
/// The beats that a landing is shown for.
const SPLASH: f32 = 0.75;

/// The way of one bullet.
#[derive(Clone, Copy)]
struct Path {
    flight: Flight,
    /// In radians.
    curl: f32,
    source: Vec2,
    /// The middle of its figure, and its own tile.
    middle: Vec2,
    goal: Vec2,
}

pub fn draw(volley: &Volley, pattern: &VolleyPattern, view: CardView, painter: &mut BulletPainter) {
    let landed = view.bullet_time(volley.lands);
    let progress = 1.0 + landed / BULLET_FLIGHT.0 as f32;
    let look = &pattern.bullets;
    let hue = color_of(look.hues[volley.digit % look.hues.len()]);
    let place = pattern.place(volley.digit);
    let hands = view.feet_before(progress * BULLET_FLIGHT.0 as f32) - Vec2::Y * HANDS;
    let path_to = |anchor: Anchor, goal: Tile| Path {
        flight: look.flight,
        curl: (look.curl as f32).to_radians(),
        source: match look.flight {
            Flight::Pour(from) => middle(anchor.reaching(place + from.tile())),
            Flight::Bloom | Flight::Lob | Flight::Stream(_) | Flight::Rain | Flight::Sprout => hands,
        },
        middle: middle(anchor.reaching(place)),
        goal: middle(goal),
    };
    let anchors = volley.anchors.into_iter().flatten();
    if landed >= 0.0 {
        return splash(volley, look.shape, landed / SPLASH, view, painter);
    }
    let shortest = if matches!(look.flight, Flight::Stream(_)) { 2 } else { 1 };
    let string = (BULLETS / volley.zone.len().max(1)).clamp(shortest, LONGEST_STRING);
    let color = hue.mix(palette::CHERRY, (1.0 + landed).clamp(0.0, 1.0));
    for tile in volley.zone.iter() {
        let Some(anchor) = anchors.clone().min_by_key(|it| it.reaching(place).steps_to(tile)) else { return };
        let path = path_to(anchor, tile);
        for behind in (0..string).rev().map(|behind| behind as f32) {
            let progress = progress - behind * STRING_GAP;
            if progress > 0.0 {
                let at = path.at(progress);
                painter.draw(Bullet {
                    shape: look.shape,
                    color,
                    at,
                    heading: at - path.at(progress - 0.01),
                    size: (0.45 + 0.75 * progress) * (1.0 - 0.16 * behind),
                    opacity: (progress * 6.0).min(1.0) * (1.0 - 0.2 * behind),
                });
            }
        }
    }
    let Some(shape) = look.carrier.filter(|_| !volley.zone.is_empty()) else { return };
    let size = if is_large(shape) { 1.1 } else { 1.3 };
    for path in anchors.map(|anchor| path_to(anchor, anchor.reaching(place))) {
        let (at, grown) = match look.flight {
            // What they pour from is there for the whole warning.
            Flight::Pour(_) => (path.source, ease_out(view.bullet_time(volley.marked))),
            _ if progress <= 0.0 => return,
            _ => (path.at(progress), 0.5 + progress + (progress * PI).sin()),
        };
        let heading = at - path.at(progress - 0.01);
        painter.draw(Bullet { shape, color: hue, at, heading, size: size * grown, opacity: 1.0 });
    }
}

/// Draws each tile as it is hit, and its bullet springing off it.
fn splash(volley: &Volley, shape: BulletShape, progress: f32, view: CardView, painter: &mut BulletPainter) {
    if progress >= 1.0 || view.fight.state != CardState::Casting {
        return;
    }
    for at in volley.zone.iter().map(middle) {
        let light = palette::BLOSSOM.faded(flash(view.room.game) * (1.0 - progress).powi(3));
        fill(painter.batch, at - TILE / 2.0, Vec2::splat(TILE), light);
        painter.draw(Bullet {
            shape,
            color: palette::CHERRY,
            at: at - Vec2::Y * 12.0 * ease_out(progress),
            heading: Vec2::NEG_Y,
            size: 1.3 - 0.7 * progress,
            opacity: 1.0 - progress,
        });
    }
}

impl Path {
    /// Returns where the bullet is seen. At a `progress` of 1 that is its goal.
    fn at(self, progress: f32) -> Vec2 {
        let Self { flight, curl, source, middle, goal } = self;
        let left = 1.0 - progress;
        let wheel = Vec2::from_angle(curl * left);
        // It stays aloft until the last half beat.
        let aloft = Vec2::NEG_Y * 10.0 * (left * 8.0).min(progress * 4.0).min(1.0);
        match flight {
            Flight::Bloom | Flight::Pour(_) => {
                source + wheel.rotate(goal - source) * (1.0 - left.powf(1.7)) + aloft
            }
            Flight::Lob => {
                let opened = 0.3 + 0.7 * progress * progress;
                let arc = Vec2::NEG_Y * 46.0 * (progress * PI).sin();
                source.lerp(middle, progress) + arc + wheel.rotate(goal - middle) * opened
            }
            Flight::Stream(way) => {
                let way = vector(way.offset());
                let at = goal - way * vec2(380.0, 190.0) * left * (0.25 + 0.75 * left);
                at + way.perp() * 3.0 * (left * 6.0).min(1.0) * (at.dot(way) / 14.0 + left * TAU).sin()
            }
            Flight::Rain => middle + wheel.rotate(goal - middle) + vec2(70.0, -170.0) * left,
            Flight::Sprout => {
                let crept = (progress * 1.25).min(1.0);
                let across = (goal - source).normalize_or_zero().perp();
                source.lerp(goal, crept) + across * 14.0 * (crept * PI).sin() * (crept * TAU * 1.5).sin()
            }
        }
    }
}
