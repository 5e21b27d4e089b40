//! Writes the names of the player's songs, which may be in Japanese or have any accent.

use std::sync::LazyLock;

use hecatia_engine::draw::Color;
use hecatia_engine::{Vec2, vec2};

use super::pen::Pen;

const ROWS: usize = 11;
const COLUMNS: u32 = 12;
const SPACE: f32 = 3.0;

struct Glyph {
    character: char,
    advance: u8,
    /// The highest bit is on the left.
    rows: [u16; ROWS],
}

/// In order. They are too many for the atlas, and so few are on screen that they are drawn as runs of pixels.
static GLYPHS: LazyLock<Vec<Glyph>> =
    LazyLock::new(|| hecatia_assets::SCRIPT.text.lines().filter_map(glyph).collect());

impl Pen<'_> {
    /// From its top left corner, and cut short if it is over `width`.
    pub fn name(&mut self, name: &str, at: Vec2, width: f32, color: Color) {
        if name.is_ascii() {
            let fits =
                |end: &usize| self.width(&name[..*end]) <= width - if *end < name.len() { 6.0 } else { 0.0 };
            let end = (0..=name.len().min(width as usize)).rev().find(fits).unwrap_or(0);
            return self.write(
                format_args!("{}{}", &name[..end], if end < name.len() { "…" } else { "" }),
                at,
                color,
            );
        }
        let mut x = 0.0;
        for character in name.chars() {
            let glyph = find(character).or_else(|| find('□').filter(|_| !character.is_whitespace()));
            let advance = glyph.map_or(SPACE, |glyph| glyph.advance.into());
            if x + advance > width - 6.0 {
                return self.write("…", at + Vec2::X * x, color);
            }
            for (y, mut bits) in (-2..).zip(glyph.into_iter().flat_map(|glyph| glyph.rows)) {
                while bits != 0 {
                    let (skipped, run) =
                        (bits.trailing_zeros(), (bits >> bits.trailing_zeros()).trailing_ones());
                    self.fill(
                        at + vec2(x + (COLUMNS - skipped - run) as f32, y as f32),
                        vec2(run as f32, 1.0),
                        color,
                    );
                    bits &= u16::MAX << (skipped + run);
                }
            }
            x += advance;
        }
    }
}

pub fn can_write(name: &str) -> bool {
    name.chars()
        .all(|character| character.is_ascii() || character.is_whitespace() || find(character).is_some())
}

fn find(character: char) -> Option<&'static Glyph> {
    GLYPHS.binary_search_by_key(&character, |glyph| glyph.character).ok().map(|index| &GLYPHS[index])
}

fn glyph(line: &str) -> Option<Glyph> {
    let mut words = line.split(' ');
    let (character, advance, hex) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?, words.next()?);
    let mut rows = [0; ROWS];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = u16::from_str_radix(hex.get(3 * index..3 * index + 3)?, 16).ok()?;
    }
    Some(Glyph { character, advance, rows })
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
