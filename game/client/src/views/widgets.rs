//! Small helpers for drawing the interface.

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Color, Frame, Sprite};

pub fn fill(batch: &mut Batch, corner: Vec2, size: Vec2, color: Color) {
    batch.push(Sprite::new(Frame::PIXEL, corner).scale(size).tint(color));
}

/// Seconds, shown as minutes and seconds, with hours if there are any.
pub struct FormattedTime(pub i64);

impl std::fmt::Display for FormattedTime {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.0 / 3600, self.0 / 60 % 60, self.0 % 60) {
            (0, minutes, seconds) => write!(out, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(out, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}
