//! Paints a parade's arrows, mines and stars, at the canvas's own resolution. They are grey, to be tinted.

use std::f32::consts::TAU;

use hecatia_engine::draw::{Atlas, Color, Frame, Image};
use hecatia_engine::{UVec2, Vec2, vec2};

use crate::Error;
use crate::views::palette;

pub struct ArrowArt {
    /// An arrow up, in layers from the back. Only the face is meant to be tinted.
    pub rim: Frame,
    pub face: Frame,
    pub inlay: Frame,
    /// The outline that arrows come up to, and the light around it when one is hit.
    pub receptor: Frame,
    pub halo: Frame,
    /// A triangle down, whose anchor is the middle of its top edge. It ends a hold.
    pub tail: Frame,
    pub mine: Frame,
    pub star: Frame,
}

impl ArrowArt {
    /// The width of a lane that an arrow fills, in pixels.
    pub const SIZE: f32 = 96.0;
    pub const TAIL: Vec2 = vec2(56.0, 28.0);
    pub const STAR: f32 = 64.0;

    pub fn paint(atlas: &mut Atlas) -> Result<Self, Error> {
        let mut paint = |size: f32, color: &dyn Fn(Vec2) -> Color| {
            let image =
                Image::from_fn(UVec2::splat(size as u32), |at| color(at.as_vec2() + 0.5 - size / 2.0));
            atlas.add(&image, Vec2::splat(size / 2.0))
        };
        let grey = |level: f32| Color::BLACK.mix(Color::WHITE, level);
        Ok(Self {
            rim: paint(Self::SIZE, &|at| {
                let distance = arrow(at);
                palette::INK.mix(palette::MARBLE, cover(distance + 3.0)).faded(cover(distance))
            })?,
            face: paint(Self::SIZE, &|at| {
                let distance = arrow(at);
                let bevel = 0.7 + 0.3 * ((-distance - 6.5) / 5.0).clamp(0.0, 1.0);
                grey(bevel * (1.0 - 0.3 * (at.y / 40.0).max(0.0))).faded(cover(distance + 6.5))
            })?,
            inlay: paint(Self::SIZE, &|at| {
                let chevron =
                    |y: f32, reach: f32| line(at.with_x(at.x.abs()), vec2(0.0, y), vec2(reach, y + reach));
                let marks =
                    (chevron(-27.0, 27.0) - 2.8).min(chevron(4.0, 6.0) - 2.4).min(chevron(18.0, 6.0) - 2.0);
                Color::WHITE.faded(cover(marks) * (0.9 - at.y.max(0.0) / 60.0))
            })?,
            receptor: paint(Self::SIZE, &|at| {
                let distance = arrow(at);
                let line = cover(distance + 3.0) - cover(distance + 7.0);
                grey(0.16 * cover(distance + 3.0) + 0.84 * line).faded(cover(distance))
            })?,
            halo: paint(Self::SIZE * 1.25, &|at| {
                Color::WHITE.faded((1.0 - (arrow(at) + 2.0) / 14.0).clamp(0.0, 1.0).powi(2))
            })?,
            tail: paint(Self::TAIL.x, &|at| {
                Color::WHITE.faded(cover(-at.y) * cover((at.x.abs() + at.y - Self::TAIL.y) * 0.707))
            })?,
            mine: paint(Self::SIZE, &mine)?,
            star: paint(Self::STAR, &|at| {
                let distance = star(at, 5.0, 29.0, 14.5);
                palette::INK
                    .mix(grey(1.0 - at.y.max(0.0) / 90.0), cover(distance + 2.5))
                    .faded(cover(distance - 0.5))
            })?,
        })
    }
}

/// Returns how much of a pixel a shape covers, from the distance to its edge.
fn cover(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

fn line(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    at.distance(from.lerp(to, ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
}

/// Returns the distance to an arrow up: a shaft and two wings. It is negative inside.
fn arrow(at: Vec2) -> f32 {
    let at = at.with_x(at.x.abs());
    let [front, back, end] = [at.x - at.y - 50.0, at.y - at.x + 5.0, at.x + at.y - 55.0];
    let wings = (front.max(back).max(end) * 0.707).max(at.x - 46.5).max(-at.y - 46.5).max(at.y - 20.0);
    wings.min(line(at, vec2(0.0, -18.0), vec2(0.0, 27.0)) - 19.0)
}

/// Returns the distance to a star with a point at the top.
fn star(at: Vec2, points: f32, outer: f32, inner: f32) -> f32 {
    let sector = TAU / points;
    let angle = ((at.x.atan2(-at.y) + sector / 2.0).rem_euclid(sector) - sector / 2.0).abs();
    let [tip, valley] = [Vec2::X * outer, Vec2::from_angle(sector / 2.0) * inner];
    (Vec2::from_angle(angle) * at.length() - tip).dot((tip - valley).normalize().perp())
}

/// A thorny cherry stone, which no dancer will take for an arrow.
fn mine(at: Vec2) -> Color {
    let thorns = star(at, 8.0, 40.0, 23.0);
    let body = palette::BLOSSOM.mix(palette::INK, cover(at.length() - 24.0));
    let core = body
        .mix(palette::CHERRY, cover(at.length() - 13.0))
        .mix(Color::WHITE, cover(at.distance(Vec2::splat(-4.0)) - 4.0));
    palette::INK.mix(core, cover(thorns + 1.5)).faded(cover(thorns - 1.0))
}
