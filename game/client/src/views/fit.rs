//! Text that shrinks to fit its place, since a translation is often longer than the English that a screen was laid out for.

use std::fmt::Display;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Align, Color};

use super::pen::{LINE, Pen};

/// The scales that a paragraph tries in turn.
const SCALES: [f32; 5] = [1.0, 0.9, 0.8, 2.0 / 3.0, 0.55];

/// The room that a paragraph has.
#[derive(Clone, Copy)]
pub struct TextBox {
    pub width: f32,
    pub rows: usize,
    /// The distance from one row to the next, at full size.
    pub pitch: f32,
}

impl TextBox {
    pub const fn new(width: f32, rows: usize) -> Self {
        Self { width, rows, pitch: LINE }
    }
}

impl Pen<'_> {
    /// Draws one line, smaller if it is wider than `width`.
    pub fn fit(&mut self, text: impl Display, at: Vec2, width: f32, color: Color, align: Align) {
        self.fit_scaled(text, at, width, color, align, 1.0);
    }

    /// Draws one line at `scale`, or smaller if it would be wider than `width`. Its middle stays at the same height.
    pub fn fit_scaled(
        &mut self,
        text: impl Display,
        at: Vec2,
        width: f32,
        color: Color,
        align: Align,
        scale: f32,
    ) {
        let fitted = scale.min(width.max(1.0) / self.width(&text));
        let sunk = (scale - fitted) * self.context.art.font.baseline() / 2.0;
        self.scaled(text, at + Vec2::Y * sunk, color, align, fitted);
    }

    /// Returns the largest scale at which `text` fits in `room`.
    pub fn scale_to_fit(&self, text: &str, room: TextBox) -> f32 {
        let fits = |&scale: &f32| {
            self.wrap(text, room.width / scale).count() as f32 * scale <= room.rows as f32 + 0.25
        };
        SCALES.into_iter().find(fits).unwrap_or(SCALES[SCALES.len() - 1])
    }

    /// Draws a paragraph from its top, smaller if it does not fit in `room`.
    pub fn fit_paragraph(&mut self, text: &str, at: Vec2, room: TextBox, color: Color, align: Align) {
        let scale = self.scale_to_fit(text, room);
        for (row, line) in self.wrap(text, room.width / scale).enumerate() {
            self.scaled(line, at + Vec2::Y * (row as f32 * room.pitch * scale), color, align, scale);
        }
    }
}
