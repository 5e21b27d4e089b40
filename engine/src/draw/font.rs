use std::fmt::{self, Display, Write};

use glam::{Vec2, vec2};

use super::glyph::{Bitmap, Glyph};
use super::{Atlas, Batch, Color, Frame, Sprite};
use crate::Error;

/// Blocks of a line of characters, then their glyphs side by side in `#` and `.`.
const GLYPHS: &str = include_str!("font.txt");
const LINE_HEIGHT: f32 = 11.0;
const SPACE_WIDTH: f32 = 3.0;

/// Which part of a line of text is at its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Centre,
    /// Its right end.
    Right,
}

/// How text looks.
#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    color: Color,
    outline: Option<Color>,
    align: Align,
    scale: f32,
}

impl TextStyle {
    /// Plain text in `color`, aligned left.
    pub const fn new(color: Color) -> Self {
        Self { color, outline: None, align: Align::Left, scale: 1.0 }
    }

    /// Rings each letter with `outline`, so that it reads on anything.
    pub const fn outline(self, outline: Color) -> Self {
        Self { outline: Some(outline), ..self }
    }

    /// Sets the alignment of each line.
    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// Enlarges the text.
    pub const fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

/// A proportional pixel font. A character that it lacks is drawn as a box.
///
/// It draws anything that can be displayed, so `format_args!` puts numbers on screen with no allocation.
#[derive(Clone, Debug)]
pub struct Font {
    ascii: [Option<Glyph>; 128],
    /// Sorted by character.
    others: Vec<(char, Glyph)>,
}

impl Font {
    /// Adds the engine's own font to `atlas`: ASCII, arrows, pads' signs and what
    /// western Europe's keycaps print, with 7 px capitals.
    pub fn builtin(atlas: &mut Atlas) -> Result<Self, Error> {
        let mut glyphs = Vec::new();
        let lines: Vec<&str> = GLYPHS.lines().collect();
        for (characters, rows) in lines.split(|line| line.is_empty()).filter_map(<[_]>::split_first) {
            for (index, character) in characters.chars().enumerate() {
                let grid: Vec<&str> = rows.iter().filter_map(|row| row.split(' ').nth(index)).collect();
                glyphs.push((character, Glyph::in_atlas(atlas, &grid)?));
            }
        }
        Ok(Self::from_glyphs(glyphs))
    }

    /// Makes a font that needs no atlas, for a script with too many characters to fit in one.
    ///
    /// Each run of pixels is a sprite, so it suits a few lines of text. The bitmap of `U+FFFD`, if there is one,
    /// is drawn for any character outside ASCII that has none.
    pub fn from_bitmaps(bitmaps: impl IntoIterator<Item = (char, Bitmap)>) -> Self {
        Self::from_glyphs(bitmaps.into_iter().map(|(character, bitmap)| (character, Glyph::Bitmap(bitmap))))
    }

    fn from_glyphs(glyphs: impl IntoIterator<Item = (char, Glyph)>) -> Self {
        let mut font = Self { ascii: [None; 128], others: Vec::new() };
        for (character, glyph) in glyphs {
            match font.ascii.get_mut(character as usize) {
                Some(slot) => *slot = Some(glyph),
                None => font.others.push((character, glyph)),
            }
        }
        font.others.sort_by_key(|&(character, _)| character);
        font
    }

    /// Returns whether the font has a glyph of its own for `character`.
    pub fn contains(&self, character: char) -> bool {
        self.find(character).is_some()
    }

    /// Returns whether the engine's own font draws `character` as more than a box or a space.
    pub(crate) fn has_glyph(character: char) -> bool {
        GLYPHS.split("\n\n").filter_map(|block| block.lines().next()).any(|line| line.contains(character))
    }

    /// Pushes `text` with the top of its first line at `position`. A line feed starts a new line.
    pub fn draw(&self, batch: &mut Batch, text: impl Display, position: Vec2, style: TextStyle) {
        let mut push = |frame, at: Vec2, size: Vec2, color| {
            // Every line sorts by the text's position, so that an outline never covers the line above.
            let sprite = Sprite::new(frame, vec2(at.x, position.y)).lift(position.y - at.y);
            batch.push(sprite.scale(size * style.scale).tint(color));
        };
        let mut draw_pass = |color, is_outline: bool| {
            let margin = if is_outline { 1.0 } else { 0.0 };
            self.lay_out(&text, position, style, |glyph, at| match glyph {
                Glyph::Frames { ink, outline, .. } => {
                    push(if is_outline { *outline } else { *ink }, at, Vec2::ONE, color)
                }
                Glyph::Bitmap(bitmap) => {
                    for (corner, size) in bitmap.runs() {
                        push(Frame::PIXEL, at + (corner - margin) * style.scale, size + 2.0 * margin, color);
                    }
                }
            });
        };
        if let Some(outline) = style.outline {
            draw_pass(outline, true);
        }
        draw_pass(style.color, false);
    }

    /// Returns the distance from one line to the next, unscaled.
    pub fn line_height(&self) -> f32 {
        LINE_HEIGHT
    }

    /// Returns the width of the longest line of `text`, unscaled.
    pub fn width(&self, text: impl Display) -> f32 {
        let mut widest = 0.0f32;
        let mut width = 0.0;
        for_each_char(&text, |character| {
            width = if character == '\n' { 0.0 } else { width + self.advance(character) };
            widest = widest.max(width - 1.0);
        });
        widest
    }

    fn lay_out(
        &self,
        text: &impl Display,
        position: Vec2,
        style: TextStyle,
        mut place: impl FnMut(&Glyph, Vec2),
    ) {
        let start_of = |line: u32| {
            let x = match style.align {
                Align::Left => 0.0,
                Align::Centre => -(self.line_width(text, line) / 2.0).floor(),
                Align::Right => -self.line_width(text, line),
            };
            vec2(x, line as f32 * LINE_HEIGHT)
        };
        let mut line = 0;
        let mut pen = start_of(0);
        for_each_char(text, |character| match (character, self.glyph(character)) {
            ('\n', _) => {
                line += 1;
                pen = start_of(line);
            }
            (_, None) => pen.x += SPACE_WIDTH,
            (_, Some(glyph)) => {
                place(glyph, position + pen * style.scale);
                pen.x += glyph.advance();
            }
        });
    }

    fn line_width(&self, text: &impl Display, wanted: u32) -> f32 {
        let mut line = 0;
        let mut width = -1.0;
        for_each_char(text, |character| match character {
            '\n' => line += 1,
            _ if line == wanted => width += self.advance(character),
            _ => {}
        });
        width
    }

    /// Returns how far `character` moves the next one to the right, unscaled.
    pub fn advance(&self, character: char) -> f32 {
        self.glyph(character).map_or(SPACE_WIDTH, Glyph::advance)
    }

    #[inline]
    fn glyph(&self, character: char) -> Option<&Glyph> {
        match self.find(character) {
            None if !character.is_ascii() => self.find(char::REPLACEMENT_CHARACTER),
            glyph => glyph,
        }
    }

    #[inline]
    fn find(&self, character: char) -> Option<&Glyph> {
        if let Some(slot) = self.ascii.get(character as usize) {
            return slot.as_ref();
        }
        let index = self.others.binary_search_by_key(&character, |&(known, _)| known).ok()?;
        Some(&self.others[index].1)
    }
}

fn for_each_char(text: &impl Display, visit: impl FnMut(char)) {
    struct Visitor<F>(F);

    impl<F: FnMut(char)> Write for Visitor<F> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            for character in piece.chars() {
                self.0(character);
            }
            Ok(())
        }
    }

    // Text whose formatting fails is drawn as far as it got.
    let _ = write!(Visitor(visit), "{text}");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Order;

    #[test]
    fn all_of_printable_ascii_has_glyphs_and_the_rest_a_box() {
        let font = Font::builtin(&mut Atlas::new()).unwrap();
        assert!(('!'..='~').all(|character| font.glyph(character).is_some()));
        assert_eq!(font.glyph('東').unwrap(), font.glyph('\u{fffd}').unwrap());
    }

    #[test]
    fn spaces_and_line_feeds_push_nothing() {
        let font = Font::builtin(&mut Atlas::new()).unwrap();
        let mut batch = Batch::new(Order::AsPushed);
        font.draw(&mut batch, format_args!("a {}\nb", 12), Vec2::ZERO, TextStyle::new(Color::WHITE));
        assert_eq!(batch.len(), 4);
    }

    #[test]
    fn a_bitmap_is_drawn_as_one_sprite_for_each_run_of_pixels() {
        let mut rows = [0; Bitmap::ROWS];
        rows[..2].copy_from_slice(&[0xffff, 0b1011 << 12]);
        let bitmap = Bitmap { advance: 17, top: -2, rows };
        let runs = [(0.0, -2.0, 16.0), (0.0, -1.0, 1.0), (2.0, -1.0, 2.0)];
        assert!(bitmap.runs().eq(runs.map(|(x, y, width)| (vec2(x, y), vec2(width, 1.0)))));

        let font = Font::from_bitmaps([('東', bitmap)]);
        let mut batch = Batch::new(Order::AsPushed);
        font.draw(&mut batch, "東 東", Vec2::ZERO, TextStyle::new(Color::WHITE).outline(Color::BLACK));
        assert_eq!((batch.len(), font.width("東 東")), (12, 36.0));
        assert!(font.contains('東') && !font.contains('方'));
    }

    #[test]
    fn each_line_is_aligned_by_itself() {
        let font = Font::builtin(&mut Atlas::new()).unwrap();
        let mut lefts = Vec::new();
        let style = TextStyle::new(Color::WHITE).align(Align::Right);
        font.lay_out(&"11\n1", Vec2::ZERO, style, |_, at| lefts.push(at.x));
        assert_eq!(lefts, [-font.width("11"), -font.width("1"), -font.width("1")]);
        assert_eq!(font.width("1\n11\n"), font.width("11"));
    }
}
