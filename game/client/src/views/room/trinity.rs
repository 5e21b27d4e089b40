//! The Trinity: its outline as a round builds toward it, and its light when it strikes.

use hecatia_engine::draw::{Batch, Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::CharmLook;
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Body, TileSet, Trio};

use super::{Layers, RoomContext, palette};
use crate::input::{Action, Scheme};
use crate::views::is_steady;
use crate::views::lines::{line, points_along, triangle};
use crate::views::space::{ROOM_VIEW, TILE, feet, scatter};
use crate::views::widgets::fill;

const EDGES: [[Body; 2]; 3] =
    [[Body::Hell, Body::Earth], [Body::Earth, Body::Moon], [Body::Moon, Body::Hell]];
/// How many beats its light lasts.
const LIFE: f32 = 1.5;
/// From a body's feet to the middle of her tile, where the triangle's corners are.
const TO_MIDDLE: Vec2 = vec2(0.0, -4.0);

/// The last Trinity to have struck.
#[derive(Default)]
pub struct TrinityLight(Option<Strike>);

#[derive(Clone, Copy)]
struct Strike {
    corners: Trio<Vec2>,
    zone: TileSet,
    born: f64,
}

impl TrinityLight {
    pub fn watch(&mut self, RoomContext { sim, clock, .. }: RoomContext) {
        for &event in &sim.events {
            if let RoomEvent::Trinity { corners, zone } = event {
                let corners = Trio::from_fn(|body| feet(corners[body]) + TO_MIDDLE);
                self.0 = Some(Strike { corners, zone, born: clock.room });
            }
        }
    }

    pub fn draw(&self, RoomContext { game, art, clock, .. }: RoomContext, layers: &mut Layers) {
        let Some(strike @ Strike { corners, zone, born }) = self.0 else { return };
        let age = ((clock.room - born) as f32).max(0.0);
        let left = 1.0 - age / LIFE;
        if left <= 0.0 {
            return;
        }
        let glare = if game.profile.settings.calm { 0.3 } else { 1.0 };
        // The rest of the floor darkens, so that the light seems brighter than it is.
        fill(
            layers.marks,
            layers.marks.camera().position,
            ROOM_VIEW,
            palette::INK.faded(0.55 * left * glare),
        );
        let light =
            palette::GOLD.mix(palette::MARBLE, 0.45 - age).faded((0.2 + 0.7 * left.powi(4)) * left * glare);
        if let Some(ends) = beam_of(corners, zone) {
            for (width, color) in [
                (26.0, light),
                (16.0, palette::BODIES[Body::Earth].faded(0.6)),
                (11.0, palette::GOLD),
                (6.0, palette::MARBLE),
            ] {
                line(layers.marks, ends, width * left, color.faded(glare + 0.3));
            }
        } else {
            triangle(layers.marks, corners.0, light);
            strike.draw_echoes(age, layers.marks);
            for [one, other] in EDGES {
                let halfway = corners[one].midpoint(corners[other]);
                for body in [one, other] {
                    line(
                        layers.marks,
                        [corners[body], halfway],
                        9.0 * left,
                        palette::BODIES[body].faded(glare),
                    );
                }
                line(layers.marks, [corners[one], corners[other]], 5.0 * left, palette::GOLD);
                // The thin core passes over furniture, so that the triangle is whole.
                let inset = (corners[other] - corners[one]).clamp_length_max(TILE) * 0.75;
                line(
                    layers.standing,
                    [corners[one] + inset, corners[other] - inset],
                    2.5 * left,
                    palette::MARBLE,
                );
            }
        }
        for (body, &corner) in corners.iter() {
            for (width, color) in [(18.0, palette::GLOWS[body].faded(0.6)), (8.0, palette::MARBLE)] {
                draw_pillar(corner, width * left * left, color.faded(glare), layers.marks);
            }
        }
        for tile in zone.iter().filter(|&tile| scatter(tile, born as u32) < 0.4) {
            let progress = (age - 0.1 - 0.5 * scatter(tile, 3)) / 0.8;
            if (0.0..1.0).contains(&progress) {
                let star = Sprite::new(art.look(CharmLook::Light).burst.at(progress), feet(tile));
                layers.marks.push(star.lift(6.0 * progress).tint(Color::WHITE.faded(glare)));
            }
        }
    }
}

impl Strike {
    /// Draws smaller triangles, which close on its middle.
    fn draw_echoes(self, age: f32, marks: &mut Batch) {
        let middle = self.corners.0.iter().sum::<Vec2>() / 3.0;
        for share in
            [0.0, 0.2, 0.4].map(|delay| (age - delay) / 0.8).into_iter().filter(|it| (0.0..1.0).contains(it))
        {
            for edge in EDGES {
                line(
                    marks,
                    edge.map(|body| self.corners[body].lerp(middle, share)),
                    1.5,
                    palette::MARBLE.faded(1.0 - share),
                );
            }
        }
    }
}

/// Draws where a Trinity would strike, once the groove is high enough for one. Each body of the round lights her corner.
pub fn draw_preview(RoomContext { game, sim, art, clock }: RoomContext, feet: Trio<Vec2>, marks: &mut Batch) {
    let groove = &sim.party.groove;
    if !groove.can_call_trinity() {
        return;
    }
    let corners = Trio::from_fn(|body| feet[body] + TO_MIDDLE);
    let is_played = Trio::from_fn(|body| groove.round().any(|it| it == body));
    let played = groove.round().count();
    let is_ready = played == Body::ALL.len();
    let phase = if is_steady(game) { 0.0 } else { clock.cycle(1.0) };
    if played >= 2 {
        let light = palette::GOLD.faded(if is_ready { 0.2 + 0.1 * phase } else { 0.08 });
        match beam_of(corners, sim.trinity_zone()) {
            Some(ends) => line(marks, ends, TILE - 4.0, light),
            None => triangle(marks, corners.0, light),
        }
    }
    for edge in EDGES {
        let ends = edge.map(|body| corners[body]);
        if edge.iter().all(|&body| is_played[body]) {
            line(marks, ends, if is_ready { 4.0 } else { 3.0 }, palette::INK.faded(0.5));
            line(marks, ends, if is_ready { 2.0 } else { 1.0 }, palette::GOLD);
            continue;
        }
        let is_begun = edge.iter().any(|&body| is_played[body]);
        for dot in points_along(ends, 8.0, phase) {
            fill(
                marks,
                dot.round() - 1.0,
                Vec2::splat(2.0),
                palette::GOLD.faded(if is_begun { 0.8 } else { 0.45 }),
            );
        }
    }
    for body in groove.round() {
        marks.push(
            Sprite::new(art.glow, corners[body]).scale(Vec2::splat(0.8)).tint(palette::GOLD.faded(0.8)),
        );
        if is_ready {
            let closing = Sprite::new(art.effects.wave.at(0.99 * (1.0 - phase)), feet[body]);
            marks.push(closing.scale(Vec2::splat(4.0 / 3.0)).tint(palette::MARBLE));
        }
    }
    if is_ready && matches!(game.scheme(), Scheme::Chord | Scheme::Latched) {
        let middle = (corners.0.iter().sum::<Vec2>() / 3.0).round();
        art.keycap.draw(marks, &art.font, game.input.label(Action::Everyone), middle - Vec2::Y * 6.0, false);
    }
}

/// Returns the ends of the beam that crosses `zone`, if the three corners are in a line.
fn beam_of(Trio([a, b, c]): Trio<Vec2>, zone: TileSet) -> Option<[Vec2; 2]> {
    let way = (b - a).try_normalize().filter(|_| (b - a).perp_dot(c - a).abs() < TILE * TILE / 2.0)?;
    let distances = zone.iter().map(|tile| (feet(tile) + TO_MIDDLE - a).dot(way));
    let (least, most) = distances.fold((0.0_f32, 0.0_f32), |(least, most), it| (least.min(it), most.max(it)));
    Some([a + way * (least - TILE / 2.0), a + way * (most + TILE / 2.0)])
}

/// Draws a column of light that fades upward. It lies on the floor, so as to hide no warning.
fn draw_pillar(foot: Vec2, width: f32, color: Color, marks: &mut Batch) {
    const BANDS: i32 = 6;
    for band in 0..BANDS {
        let piece = Sprite::new(Frame::PIXEL, foot - Vec2::X * width / 2.0);
        let piece = piece.scale(vec2(width, TILE)).lift(TILE * (band + 1) as f32 - 4.0);
        marks.push(piece.tint(color.faded(1.0 - band as f32 / BANDS as f32)));
    }
}
