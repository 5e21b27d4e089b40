//! Small numbers, for where the font would hide too much of the room.

use hecatia_engine::draw::{Batch, Color, Sprite};
use hecatia_engine::{Vec2, vec2};

use super::art::Art;

const ADVANCE: f32 = 4.0;
const HEIGHT: f32 = 7.0;
/// The frame of the sign for times.
const TIMES: usize = 10;

#[derive(Clone, Copy)]
pub struct SmallNumber {
    pub value: u32,
    pub color: Color,
    pub scale: f32,
}

impl SmallNumber {
    pub fn size(self) -> Vec2 {
        vec2(self.digits() as f32 * ADVANCE + 1.0, HEIGHT) * self.scale
    }

    pub fn draw(self, art: &Art, middle: Vec2, batch: &mut Batch) {
        let left = (middle - Vec2::X * self.size().x / 2.0).round();
        for place in 0..self.digits() {
            let digit = self.value / 10_u32.pow(self.digits() - 1 - place) % 10;
            let at = left + Vec2::X * ADVANCE * self.scale * place as f32;
            let sprite = Sprite::new(art.effects.digits.frame(digit as usize), at);
            batch.push(sprite.scale(Vec2::splat(self.scale)).tint(self.color));
        }
    }

    /// Draws it after the sign for times, from the middle of its left edge.
    pub fn draw_as_multiplier(self, art: &Art, left: Vec2, batch: &mut Batch) {
        let sign = Sprite::new(art.effects.digits.frame(TIMES), left);
        batch.push(sign.scale(Vec2::splat(self.scale)).tint(self.color));
        self.draw(art, left + Vec2::X * (ADVANCE * self.scale + self.size().x / 2.0), batch);
    }

    fn digits(self) -> u32 {
        self.value.max(1).ilog10() + 1
    }
}
