//! The spotlight: a dimmed floor, and a beam from above on the body who fires. Foes and warnings stay bright.

use hecatia_engine::draw::{Batch, Sprite};
use hecatia_engine::{Vec2, vec2};

use crate::views::lines::triangle;
use crate::views::palette;
use crate::views::room::RoomContext;
use crate::views::space::ROOM_VIEW;
use crate::views::widgets::fill;

/// The radii of the pool of light.
const POOL: Vec2 = vec2(20.0, 11.0);

pub fn draw(RoomContext { art, .. }: RoomContext, light: Vec2, marks: &mut Batch) {
    let corner = marks.camera().position;
    let light = light.round();
    let lamp = vec2((corner.x + ROOM_VIEW.x / 2.0).midpoint(light.x), corner.y - 40.0);
    for (width, opacity) in [(POOL.x, 0.25), (POOL.x * 0.6, 0.22)] {
        let beam = [lamp, light - Vec2::X * width, light + Vec2::X * width];
        triangle(marks, beam, palette::IVORY.faded(opacity));
    }
    marks.push(Sprite::new(art.glow, light).scale(vec2(1.5, 0.9)).tint(palette::GOLD.faded(0.5)));
    for row in -POOL.y as i32..POOL.y as i32 {
        let half = (POOL.x * (1.0 - ((row as f32 + 0.5) / POOL.y).powi(2)).sqrt()).round();
        fill(marks, light + vec2(-half, row as f32), vec2(2.0 * half, 1.0), palette::MARBLE.faded(0.45));
    }
}

/// Dims the floor, before anything that matters is drawn on it.
pub fn dim_floor(RoomContext { sim, .. }: RoomContext, marks: &mut Batch) {
    if sim.spotlit().is_some() && !sim.room.is_dark && sim.cards.is_none() {
        fill(marks, marks.camera().position, ROOM_VIEW, palette::NIGHT.faded(0.5));
    }
}
