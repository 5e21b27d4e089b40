//! A key's cap, which stretches to fit its label.

use std::fmt::Display;

use hecatia_engine::draw::{Batch, Font, Frame, Sprite, TextStyle};
use hecatia_engine::{Vec2, uvec2, vec2};

use super::sheets::SpriteSheets;
use crate::Error;
use crate::views::palette;

/// A key with a label of any length: its left end, middle column and right end, up and then pressed.
pub struct KeycapArt(Vec<Frame>);

impl KeycapArt {
    const END: u32 = 6;
    const SIDE: u32 = 13;

    pub fn load(sheets: &mut SpriteSheets) -> Result<Self, Error> {
        let columns = [(0, Self::END), (Self::END, 1), (Self::END + 1, Self::END)];
        let pieces =
            [0, Self::SIDE].into_iter().flat_map(|frame| columns.map(|(x, width)| (frame + x, width)));
        let piece = |(x, width)| sheets.piece("hud/key", uvec2(x, 0), uvec2(width, Self::SIDE));
        pieces.map(piece).collect::<Result<_, _>>().map(Self)
    }

    /// Draws a key. `top` is the middle of its top edge.
    pub fn draw(&self, batch: &mut Batch, font: &Font, label: impl Display, top: Vec2, is_pressed: bool) {
        let end = Self::END as f32;
        let text_width = font.width(&label);
        let stretch = (text_width - 4.0).max(1.0);
        let left = top - vec2(end + (stretch / 2.0).floor(), 0.0);
        let pieces = &self.0[if is_pressed { 3 } else { 0 }..];
        for (&frame, (x, scale)) in pieces.iter().zip([(0.0, 1.0), (end, stretch), (end + stretch, 1.0)]) {
            batch.push(Sprite::new(frame, left + vec2(x, 0.0)).scale(vec2(scale, 1.0)));
        }
        let inset = vec2((end + (stretch - text_width) / 2.0).ceil(), if is_pressed { 3.0 } else { 2.0 });
        font.draw(batch, label, left + inset, TextStyle::new(palette::INK));
    }
}
