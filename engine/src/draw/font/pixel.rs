//! A font whose glyphs are pixels, and follow each other with no shaping.

use super::is_invisible;
use crate::Error;
use crate::draw::Atlas;
use crate::draw::glyph::{Bitmap, Glyph};

/// Blocks of a line of characters, then their glyphs side by side in `#` and `.`.
const GLYPHS: &str = include_str!("../font.txt");
const SPACE_WIDTH: f32 = 3.0;

#[derive(Debug)]
pub struct PixelFont {
    ascii: [Option<Glyph>; 128],
    /// Sorted by character.
    others: Vec<(char, Glyph)>,
}

impl PixelFont {
    pub const LINE_HEIGHT: f32 = 11.0;
    pub const BASELINE: f32 = 7.0;
    /// The part of each advance that is empty, and so is left out of a line's width.
    pub const GAP: f32 = 1.0;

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

    pub fn width(&self, line: &str) -> f32 {
        (line.chars().map(|character| self.advance(character)).sum::<f32>() - Self::GAP).max(0.0)
    }

    #[inline]
    pub fn advance(&self, character: char) -> f32 {
        self.glyph(character).1
    }

    /// Returns what is drawn for `character`, and its advance.
    #[inline]
    pub fn glyph(&self, character: char) -> (Option<&Glyph>, f32) {
        let glyph = match self.find(character) {
            None if character.is_ascii() || character.is_whitespace() => None,
            None if is_invisible(character) => return (None, 0.0),
            None => self.find(char::REPLACEMENT_CHARACTER),
            glyph => glyph,
        };
        (glyph, glyph.map_or(SPACE_WIDTH, Glyph::advance))
    }

    #[inline]
    pub fn find(&self, character: char) -> Option<&Glyph> {
        if let Some(slot) = self.ascii.get(character as usize) {
            return slot.as_ref();
        }
        let index = self.others.binary_search_by_key(&character, |&(known, _)| known).ok()?;
        Some(&self.others[index].1)
    }
}

pub fn is_built_in(character: char) -> bool {
    GLYPHS.split("\n\n").filter_map(|block| block.lines().next()).any(|line| line.contains(character))
}
