//! Lines and triangles at any angle, made of stretched pixels.

use hecatia_engine::draw::{Batch, Color, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::widgets::fill;

/// Draws a line with hard edges and square ends, as suits pixel art.
pub fn line(batch: &mut Batch, [from, to]: [Vec2; 2], width: f32, color: Color) {
    let Some(way) = (to - from).try_normalize() else { return };
    let size = vec2(from.distance(to), width);
    batch.push(
        Sprite::new(Frame::PIXEL, from - way.perp() * width / 2.0)
            .scale(size)
            .rotation(way.to_angle())
            .tint(color),
    );
}

/// Yields points `gap` apart along a line. They move one gap toward its end as `phase` goes from 0 to 1.
pub fn points_along([from, to]: [Vec2; 2], gap: f32, phase: f32) -> impl Iterator<Item = Vec2> {
    let way = (to - from).normalize_or_zero();
    let distances = (0..).map(move |index| (index as f32 + phase) * gap);
    distances
        .take_while(move |&distance| distance < from.distance(to))
        .map(move |distance| from + way * distance)
}

/// Fills a triangle row by row, so that its edges keep to the pixels of the art.
pub fn triangle(batch: &mut Batch, [a, b, c]: [Vec2; 3], color: Color) {
    for row in a.y.min(b.y).min(c.y).round() as i32..a.y.max(b.y).max(c.y).round() as i32 {
        let y = row as f32 + 0.5;
        let crossed = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.y <= y) != (to.y <= y));
        let crossings = crossed.map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).x.round());
        let (left, right) =
            crossings.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
        if left < right {
            fill(batch, vec2(left, row as f32), vec2(right - left, 1.0), color);
        }
    }
}
