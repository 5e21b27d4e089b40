//! Text. A [`Font`] is a chain of pixel fonts and outline fonts, and draws its glyphs as sprites.
//!
//! Text is cut into lines (`wrap`), each line becomes placed glyphs (`shape`), and those become sprites (`paint`).
//! An outline font's glyphs are rasterized (`raster`) into the atlas as they are needed (`glyph_cache`).

mod batch_text;
mod face;
mod glyph_cache;
mod load;
mod paint;
mod pixel;
mod raster;
mod shape;
mod style;
#[cfg(test)]
mod tests;
mod wrap;

use std::cell::Cell;
use std::fmt::{Display, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::{Vec2, vec2};

use super::Batch;
pub(crate) use batch_text::BatchText;
use face::Face;
use paint::Painter;
use pixel::PixelFont;
use shape::LineCache;
pub use style::{Align, TextStyle};

/// The engine's pixel font, a TrueType or OpenType font, or a chain of them. A character that it lacks is drawn as a box.
///
/// It draws anything that can be displayed, so `format_args!` puts numbers on screen with no allocation.
/// A clone is cheap, and shares its glyphs.
#[derive(Clone, Debug)]
pub struct Font {
    /// A character comes from the first that has it. There is at least one.
    sources: Vec<Source>,
    line_height: f32,
    baseline: f32,
    lines: Arc<Mutex<LineCache>>,
}

#[derive(Clone, Debug)]
enum Source {
    Pixel(Arc<PixelFont>),
    Outline { face: Arc<Face>, size: f32 },
}

impl Source {
    fn contains(&self, character: char) -> bool {
        match self {
            Self::Pixel(font) => font.find(character).is_some(),
            Self::Outline { face, .. } => face.contains(character),
        }
    }
}

impl Font {
    /// Pushes `text` with the top of its first line at `position`. A line feed starts a new line.
    ///
    /// An outline font is rasterized for the window's size and the batch's camera as they are now.
    pub fn draw(&self, batch: &mut Batch, text: impl Display, position: Vec2, style: TextStyle) {
        with_text(text, |text| {
            // All the outlines go first, so that none covers a letter.
            for (color, is_outline) in [(style.outline, true), (Some(style.color), false)] {
                let Some(color) = color else { continue };
                let mut painter = Painter { batch, position, style, color, is_outline };
                let mut top = 0.0;
                self.for_each_line(text, style, |line, paragraph| {
                    self.draw_line(&mut painter, line, paragraph, top);
                    top += self.line_height * style.line_spacing;
                });
            }
        });
    }

    /// Returns the width and height of what [`draw`](Self::draw) would draw in `style`, without its outline.
    pub fn measure(&self, text: impl Display, style: TextStyle) -> Vec2 {
        let (mut width, mut lines) = (0.0f32, 0.0f32);
        with_text(text, |text| {
            self.for_each_line(text, style, |line, _| {
                width = width.max(self.line_width(line));
                lines += 1.0;
            });
        });
        let height = lines.min(1.0) + (lines - 1.0).max(0.0) * style.line_spacing;
        vec2(width, height * self.line_height) * style.scale.abs()
    }

    /// Returns the width of the longest line of `text`, unscaled.
    pub fn width(&self, text: impl Display) -> f32 {
        with_text(text, |text| text.lines().map(|line| self.line_width(line)).fold(0.0, f32::max))
    }

    /// Breaks `text` into lines of at most `width`, unscaled, as [`TextStyle::wrap`] does.
    pub fn wrap<'f, 't>(&'f self, text: &'t str, width: f32) -> impl Iterator<Item = &'t str> + use<'f, 't> {
        text.lines()
            .flat_map(move |paragraph| wrap::lines(paragraph, move |line| self.line_width(line) <= width))
    }

    /// Returns the distance from one line to the next, unscaled.
    pub fn line_height(&self) -> f32 {
        self.line_height
    }

    /// Returns the distance from the top of a line down to where its letters stand, unscaled.
    pub fn baseline(&self) -> f32 {
        self.baseline
    }

    /// Returns the height of the first font's capitals, unscaled.
    pub fn capital_height(&self) -> f32 {
        match &self.sources[0] {
            Source::Pixel(_) => PixelFont::BASELINE,
            Source::Outline { face, size } => face.capital_height * size,
        }
    }

    /// Returns how far `character` by itself moves the next one to the right, unscaled.
    pub fn advance(&self, character: char) -> f32 {
        match self.lone_pixel_font() {
            Some(font) => font.advance(character),
            None => lock(&self.lines).shape(&self.sources, character.encode_utf8(&mut [0; 4]), false).advance,
        }
    }

    /// Returns whether the font, or one that it falls back on, has a glyph for `character`.
    pub fn contains(&self, character: char) -> bool {
        self.sources.iter().any(|source| source.contains(character))
    }

    /// Returns each character of `text` that would be drawn as a box.
    pub fn missing(&self, text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|&it| !it.is_whitespace() && !is_invisible(it) && !self.contains(it))
    }

    /// Returns whether the engine's own font draws `character` as more than a box or a space.
    pub(crate) fn has_glyph(character: char) -> bool {
        pixel::is_built_in(character)
    }

    /// Such a font needs no shaping, and so no cache.
    fn lone_pixel_font(&self) -> Option<&PixelFont> {
        if let [Source::Pixel(font)] = &self.sources[..] { Some(font) } else { None }
    }

    /// Gives each line, and the paragraph that it is a part of.
    fn for_each_line(&self, text: &str, style: TextStyle, mut visit: impl FnMut(&str, &str)) {
        for paragraph in text.lines() {
            let Some(width) = style.wrap else {
                visit(paragraph, paragraph);
                continue;
            };
            for line in wrap::lines(paragraph, |line| self.line_width(line) * style.scale.abs() <= width) {
                visit(line, paragraph);
            }
        }
    }

    fn line_width(&self, line: &str) -> f32 {
        match self.lone_pixel_font() {
            Some(font) => font.width(line),
            None => lock(&self.lines).shape(&self.sources, line, shape::is_right_to_left(line)).width,
        }
    }

    fn draw_line(&self, painter: &mut Painter, line: &str, paragraph: &str, top: f32) {
        let align = painter.style.align;
        let baseline = top + self.baseline;
        if let Some(font) = self.lone_pixel_font() {
            let left = if align == Align::Left { 0.0 } else { align.left_of(font.width(line)).ceil() };
            let mut pen = vec2(left, baseline);
            for character in line.chars() {
                pen.x += painter.pixel_glyph(font, character, pen);
            }
            return;
        }
        let mut cache = lock(&self.lines);
        let shaped = cache.shape(&self.sources, line, shape::is_right_to_left(paragraph));
        let mut origin = vec2(align.left_of(shaped.width), baseline);
        if let Source::Pixel(_) = self.sources[0] {
            origin.x = origin.x.ceil();
        }
        for run in shaped.glyphs.chunk_by(|a, b| a.source == b.source) {
            painter.run(&self.sources[run[0].source as usize], run, origin);
        }
    }
}

/// Returns whether `character` only steers the layout, as a joiner, a direction mark or a soft hyphen does.
fn is_invisible(character: char) -> bool {
    character.is_control() && !character.is_whitespace()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}

/// Formats `text` in a buffer that each thread keeps.
fn with_text<T>(text: impl Display, read: impl FnOnce(&str) -> T) -> T {
    thread_local!(static BUFFER: Cell<String> = const { Cell::new(String::new()) });
    let mut buffer = BUFFER.take();
    buffer.clear();
    buffer.reserve(1024);
    // Text whose formatting fails is drawn as far as it got.
    let _ = write!(buffer, "{text}");
    let result = read(&buffer);
    BUFFER.set(buffer);
    result
}

fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
