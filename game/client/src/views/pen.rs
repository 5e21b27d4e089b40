//! Writes on the overlay: lines, paragraphs, panels and keys.

use std::fmt::Display;
use std::io::{Cursor, Write};

use hecatia_engine::draw::{Align, Batch, Color, Frame, Rect, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};

use super::space::{SCREEN, ZOOM};
use super::{DrawContext, palette, widgets};
use crate::input::{Action, ButtonLabel};
use crate::words::Words;

/// The scale of text that has two pixels of the canvas for each of its own.
pub const SMALL: f32 = 2.0 / ZOOM;
pub const MIDDLE: f32 = SCREEN.x / 2.0;
pub const LINE: f32 = 11.0;
/// Large text has four pixels of the canvas for each of its own, where other text has three.
pub const LARGE: f32 = 4.0 / ZOOM;
/// The height of a caption's row.
pub const STRIP: f32 = 12.0;

pub struct Pen<'a> {
    pub context: DrawContext<'a>,
    pub batch: &'a mut Batch,
}

impl<'a> Pen<'a> {
    /// A caption ends this far below its `y`.
    pub const CAPTION_DEPTH: f32 = 10.0;

    pub fn words(&self) -> &'a Words {
        self.context.game.words()
    }

    pub fn key(&self, action: Action) -> ButtonLabel<'a> {
        self.context.game.input.label(action)
    }

    pub fn width(&self, text: impl Display) -> f32 {
        self.context.art.font.width(text)
    }

    pub fn text(&mut self, text: impl Display, at: Vec2, color: Color, align: Align) {
        self.context.art.font.draw(
            self.batch,
            text,
            at,
            TextStyle::new(color).outline(palette::INK).align(align),
        );
    }

    /// Draws text at `scale`, which stays crisp if it is a whole number of thirds. Its outline fades with it.
    pub fn scaled(&mut self, text: impl Display, at: Vec2, color: Color, align: Align, scale: f32) {
        let style =
            TextStyle::new(color).outline(Color { a: color.a, ..palette::INK }).align(align).scale(scale);
        self.context.art.font.draw(self.batch, text, at, style);
    }

    pub fn small(&mut self, text: impl Display, at: Vec2, color: Color, align: Align) {
        self.scaled(text, at, color, align, SMALL);
    }

    /// Draws text from its top left corner.
    pub fn write(&mut self, text: impl Display, at: Vec2, color: Color) {
        self.text(text, at, color, Align::Left);
    }

    /// Draws text in lines of at most `width`, from their top left corner. Returns their height.
    pub fn column(&mut self, text: &str, at: Vec2, width: f32, color: Color) -> f32 {
        self.wrap(text, width).fold(0.0, |height, line| {
            self.write(line, at + Vec2::Y * height, color);
            height + LINE
        })
    }

    pub fn icon(&mut self, icon: Frame, middle: Vec2) {
        self.batch.push(Sprite::new(icon, middle));
    }

    /// Draws a line of text centred on the screen, smaller if it would leave it.
    pub fn line(&mut self, text: impl Display, y: f32, color: Color, scale: f32) {
        let screen = SCREEN.x * ZOOM / self.batch.camera().zoom;
        self.fit_scaled(text, vec2(MIDDLE, y), screen - 2.0, color, Align::Centre, scale);
    }

    /// Returns the scale of hints and of the story. A large menu is magnified whole instead.
    pub fn reading_scale(&self) -> f32 {
        if self.context.game.profile.settings.large_text && self.batch.camera().zoom == ZOOM {
            LARGE
        } else {
            1.0
        }
    }

    /// Draws text on a dark strip at `y`. Text that does not fit adds rows above.
    pub fn caption(&mut self, text: impl Display, y: f32) {
        let mut buffer = [0; 1024];
        let text = format_in(&mut buffer, text);
        let scale = self.reading_scale();
        let rows = self.wrap(text, self.caption_width()).count();
        for (index, row) in self.wrap(text, self.caption_width()).enumerate() {
            let half = (self.width(row) * scale / 2.0).ceil() + 5.0;
            let top = y + Self::CAPTION_DEPTH - STRIP * scale * (rows - index) as f32;
            self.shade(vec2(MIDDLE - half, top), vec2(half * 2.0, STRIP * scale), 0.85);
            self.line(row, top + 2.0 * scale, palette::MARBLE, scale);
        }
    }

    /// Returns the width of a caption's row, before it is scaled.
    pub fn caption_width(&self) -> f32 {
        (SCREEN.x - 8.0) / if self.context.game.profile.settings.large_text { LARGE } else { 1.0 }
    }

    /// Breaks `text` into lines of at most `width`.
    pub fn wrap<'t>(&self, text: &'t str, width: f32) -> impl Iterator<Item = &'t str> + use<'a, 't> {
        self.context.art.font.wrap(text, width)
    }

    /// Returns `text`, or as much of it as fits in `width`.
    pub fn clipped<'t>(&self, text: &'t str, width: f32) -> &'t str {
        self.wrap(text, width).next().unwrap_or("")
    }

    pub fn paragraph(&mut self, text: &str, y: f32, width: f32, color: Color) {
        for (index, line) in self.wrap(text, width).enumerate() {
            self.line(line, y + index as f32 * LINE, color, 1.0);
        }
    }

    /// Draws a key. `top` is the middle of its top edge.
    pub fn keycap(&mut self, label: impl Display, top: Vec2, is_pressed: bool) {
        self.context.art.keycap.draw(self.batch, &self.context.art.font, label, top, is_pressed);
    }

    /// Draws a panel, centred from left to right.
    pub fn panel(&mut self, top: f32, size: Vec2) {
        self.context.art.panel.draw(self.batch, Rect::new(vec2(MIDDLE - size.x / 2.0, top), size));
    }

    pub fn shade(&mut self, corner: Vec2, size: Vec2, opacity: f32) {
        self.fill(corner, size, palette::INK.faded(opacity));
    }

    pub fn fill(&mut self, corner: Vec2, size: Vec2, color: Color) {
        widgets::fill(self.batch, corner, size, color);
    }
}

/// Formats on the stack, since captions are drawn on every frame of play. What does not fit is left out.
pub fn format_in(buffer: &mut [u8], text: impl Display) -> &str {
    let mut cursor = Cursor::new(&mut *buffer);
    let _ = write!(cursor, "{text}");
    let length = cursor.position() as usize;
    buffer[..length].utf8_chunks().next().map_or("", |chunk| chunk.valid())
}
