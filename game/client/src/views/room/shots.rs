//! The shots of both sides. Friendly ones lie under whatever stands or warns, and hostile ones over everything.

use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::room::Shot;
use hecatia_sim::units::{Body, Direction, Ticks};

use super::{RoomContext, palette};
use crate::views::lines::line;
use crate::views::space::{pixels, under, vector};

/// The height at which shots fly, which shows them over the top of a wall.
pub const SHOT_HEIGHT: f32 = 8.0;
/// The most that power enlarges a shot.
const LARGEST: f32 = 2.2;
/// Shots begin to fade when there are more than a few, and are at their faintest in a crowd.
const FEW: f32 = 30.0;
const CROWD: f32 = 130.0;

/// Draws the bodies' shots, `flown` ticks on from where they are. The more there are, the fainter and plainer each is.
pub fn draw_friendly((shots, flown): (&[Shot], f32), context: RoomContext, marks: &mut Batch) {
    let crowding = ((shots.len() as f32 - FEW) / (CROWD - FEW)).clamp(0.0, 1.0);
    for shot in shots {
        let Some(body) = shot.owner() else { continue };
        if shot.is_waiting() {
            draw_mine(shot, body, context, marks);
        } else {
            draw_flying(shot, body, place(shot, flown), crowding, context, marks);
        }
    }
}

fn draw_mine(shot: &Shot, body: Body, RoomContext { art, clock, .. }: RoomContext, marks: &mut Batch) {
    let at = under(shot.position).round();
    let color = palette::GLOWS[body].faded(dwindling(shot));
    marks.push(Sprite::new(art.effects.circle.at(clock.cycle(2.0)), at).tint(color.faded(0.6)));
    marks.push(Sprite::new(art.effects.mine.at(clock.cycle(2.0)), at).lift(4.0).tint(color));
}

fn draw_flying(
    shot: &Shot,
    body: Body,
    at: Vec2,
    crowding: f32,
    RoomContext { art, clock, .. }: RoomContext,
    marks: &mut Batch,
) {
    let color = shot.look().map_or(palette::GLOWS[body], |look| art.look(look).color);
    let opacity = 1.0 - 0.45 * crowding;
    let way = pixels(shot.velocity).normalize_or(Vec2::X);
    // A shot's area is in step with its power.
    let size = (shot.power() as f32 / 100.0).sqrt().clamp(0.8, LARGEST - crowding) * dwindling(shot);
    let flying = at - Vec2::Y * SHOT_HEIGHT;
    if crowding < 0.5 {
        marks.push(Sprite::new(art.glow, at).scale(vec2(0.375, 0.25) * size).tint(color.faded(0.3)));
        if shot.look().is_some() {
            marks.push(
                Sprite::new(art.glow, flying)
                    .scale(Vec2::splat(0.25 + 0.1 * size))
                    .tint(color.faded(0.7 - crowding)),
            );
        }
    }
    if let Some(look) = shot.look() {
        for index in 0..(3.0 - 2.0 * crowding) as usize {
            let behind = index as f32;
            let sway = way.perp() * 2.0 * (at.element_sum() * 0.2 + behind * 2.0).sin();
            let mote = Sprite::new(
                art.look(look).mote.frame(index),
                flying - way * (5.0 * size + 3.0 + 5.0 * behind) + sway,
            );
            marks.push(mote.tint(Color::WHITE.faded(opacity * (1.0 - 0.28 * behind) * dwindling(shot))));
        }
    }
    let (frame, angle) = if shot.is_orbiting() {
        (art.bodies[body].planet, 0.0)
    } else {
        (art.bodies[body].shot.at(clock.cycle(0.5)), way.to_angle())
    };
    let placed = |at| Sprite::new(frame, at).rotation(angle).scale(Vec2::splat(size));
    if shot.is_accented() && crowding < 0.5 {
        for (length, width) in [(16.0, 1.0), (11.0, 3.0)] {
            line(
                marks,
                [flying - way * length * size, flying],
                width * size,
                palette::GLOWS[body].mix(palette::MARBLE, 0.3).faded(0.8),
            );
        }
        // Four white copies make its rim.
        marks.extend(Direction::ALL.map(|side| placed(flying + vector(side.offset())).flash(1.0)));
    }
    marks.push(placed(flying).tint(Color::WHITE.faded(opacity)));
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
