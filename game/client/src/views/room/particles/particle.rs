//! One sprite that plays, drifts and ends by itself.

use std::f32::consts::PI;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Color, Sprite, Strip};
use hecatia_sim::units::Tile;

use crate::views::room::RoomContext;
use crate::views::space::{FrameBeatTime, feet};

#[derive(Clone, Copy)]
pub struct Particle {
    pub strip: Strip,
    pub born: f64,
    /// How many beats it lasts.
    pub life: f32,
    pub from: Vec2,
    /// How far it goes in its life, slowing down, and how high it starts and ends.
    pub travel: Vec2,
    pub heights: (f32, f32),
    /// How far it is tossed up on the way.
    pub toss: f32,
    pub angle: f32,
    pub size: f32,
    pub tint: Color,
    pub whiteness: f32,
    /// Whether it lies under warnings and all that stands.
    pub is_on_the_floor: bool,
}

impl Particle {
    /// Makes a particle that stands still, at the height of a body's middle.
    pub fn new(strip: Strip, tile: Tile, life: f32, clock: FrameBeatTime) -> Self {
        Self {
            strip,
            born: clock.room,
            life,
            from: feet(tile) + Vec2::Y,
            travel: Vec2::ZERO,
            heights: (9.0, 9.0),
            toss: 0.0,
            angle: 0.0,
            size: 1.0,
            tint: Color::WHITE,
            whiteness: 0.0,
            is_on_the_floor: false,
        }
    }

    /// Makes a ring that spreads over the floor.
    pub fn wave(tile: Tile, size: f32, tint: Color, RoomContext { art, clock, .. }: RoomContext) -> Self {
        let (strip, size) =
            if size > 1.4 { (art.effects.wide_wave, size / 2.0) } else { (art.effects.wave, size) };
        Self { heights: (1.0, 1.0), is_on_the_floor: true, size, tint, ..Self::new(strip, tile, 0.6, clock) }
    }

    /// Returns the ground under it, and its height.
    pub fn place(&self, progress: f32) -> (Vec2, f32) {
        let eased = 1.0 - (1.0 - progress).powi(3);
        let height =
            self.heights.0 + (self.heights.1 - self.heights.0) * eased + self.toss * (progress * PI).sin();
        (self.from + self.travel * eased, height)
    }

    pub fn sprite(&self, progress: f32) -> Sprite {
        let (at, height) = self.place(progress);
        // A long-lived particle loops its frames and fades out.
        let (loops, opacity) = if self.life > 1.0 { (self.life, (1.0 - progress) * 4.0) } else { (1.0, 1.0) };
        Sprite::new(self.strip.at(progress * loops), at)
            .lift(height)
            .rotation(self.angle)
            .scale(Vec2::splat(self.size))
            .flash(self.whiteness)
            .tint(self.tint.faded(opacity))
    }
}
