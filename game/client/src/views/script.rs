//! Draws the names of the player's songs, which may be in Japanese or have any accent.

use std::sync::LazyLock;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Bitmap, Color, Font, TextStyle};

use super::pen::Pen;

/// The space that is kept for the ellipsis after a name that is cut short, in pixels.
const ELLIPSIS_WIDTH: f32 = 6.0;
const BLANK: Bitmap = Bitmap { advance: 3, top: -2, rows: [0; Bitmap::ROWS] };

/// M+, which is built in and has too many glyphs for the atlas.
pub static SONG_FONT: LazyLock<Font> = LazyLock::new(|| {
    let glyphs: Vec<_> = song_glyphs().collect();
    let find = |wanted| glyphs.iter().find(|glyph| glyph.0 == wanted).map(|glyph| glyph.1);
    let spaces =
        ('\0'..='\u{3000}').filter(|&it| it.is_whitespace() && find(it).is_none()).map(|it| (it, BLANK));
    let missing = find('□').map(|square| (char::REPLACEMENT_CHARACTER, square));
    Font::from_bitmaps(glyphs.iter().copied().chain(spaces).chain(missing))
});

impl Pen<'_> {
    /// Draws `name` about the middle of its `top` edge, cut short if it is wider than `width`.
    pub fn centred_name(&mut self, name: &str, top: Vec2, width: f32, color: Color) {
        let whole = if self.has_glyphs(name) { self.width(name) } else { SONG_FONT.width(name) };
        self.name(name, top - Vec2::X * (whole.min(width) / 2.0).round(), width, color);
    }

    /// Draws `name` from its top left corner, cut short if it is wider than `width`.
    pub fn name(&mut self, name: &str, at: Vec2, width: f32, color: Color) {
        if self.has_glyphs(name) {
            let fits = |&end: &usize| {
                self.width(&name[..end]) <= width - if end < name.len() { ELLIPSIS_WIDTH } else { 0.0 }
            };
            let ends = (0..=name.len().min(width as usize)).filter(|&end| name.is_char_boundary(end));
            let end = ends.rev().find(fits).unwrap_or(0);
            let ellipsis = if end < name.len() { "…" } else { "" };
            return self.write(format_args!("{}{ellipsis}", &name[..end]), at, color);
        }
        let mut x = 0.0;
        for character in name.chars() {
            let advance = SONG_FONT.advance(character);
            if x + advance > width - ELLIPSIS_WIDTH {
                return self.write("…", at + Vec2::X * x, color);
            }
            SONG_FONT.draw(self.batch, character, at + Vec2::X * x, TextStyle::new(color));
            x += advance;
        }
    }

    fn has_glyphs(&self, name: &str) -> bool {
        self.context.art.font.missing(name).next().is_none()
    }
}

/// Returns whether [`Pen::name`] has a glyph for every character of `name`.
pub fn can_write(name: &str) -> bool {
    name.chars().all(|it| it.is_ascii() || it != char::REPLACEMENT_CHARACTER && SONG_FONT.contains(it))
}

/// Yields the glyphs of M+, in the order of their characters.
pub fn song_glyphs() -> impl Iterator<Item = (char, Bitmap)> {
    hecatia_assets::SCRIPT.text.lines().filter_map(parse_glyph)
}

/// Parses a character, its advance, and its rows of three hexadecimal digits each.
fn parse_glyph(line: &str) -> Option<(char, Bitmap)> {
    let mut fields = line.split(' ');
    let character = fields.next()?.parse().ok()?;
    let mut bitmap = Bitmap { advance: fields.next()?.parse().ok()?, ..BLANK };
    let digits = fields.next()?;
    for (index, row) in bitmap.rows.iter_mut().enumerate() {
        *row = u16::from_str_radix(digits.get(3 * index..3 * index + 3)?, 16).ok()? << 4;
    }
    Some((character, bitmap))
}

#[cfg(test)]
mod tests {
    #[test]
    fn kana_kanji_signs_and_accents_can_be_written_and_hangul_cannot() {
        assert!(
            super::can_write("東方紅魔郷 ～ ひらがな カタカナ ｶﾅ ☆♪ Café Ωж") && !super::can_write("한글")
        );
    }
}
