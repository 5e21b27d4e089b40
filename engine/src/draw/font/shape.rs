//! Turns a line into placed glyphs: it orders the directions, picks a font for each character, and shapes each run.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::Range;

use glam::{Vec2, vec2};
use harfrust::{Direction, UnicodeBuffer};
use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::{Face, PixelFont, Source, is_invisible, raster};

/// When it holds more glyphs, bytes of text or lines than these, the cache starts again in the same memory.
const MOST_GLYPHS: usize = 1 << 18;
const MOST_BYTES: usize = 1 << 20;
const MOST_LINES: usize = 14_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// An index into the font's chain.
    pub source: u32,
    /// An outline font's number for the glyph, or a pixel font's character.
    pub id: u32,
    /// Measured from the left end of the baseline.
    pub at: Vec2,
}

pub struct Shaped<'a> {
    /// From left to right.
    pub glyphs: &'a [Placed],
    pub advance: f32,
    pub width: f32,
}

/// The lines that a font has shaped.
#[derive(Default)]
pub struct LineCache {
    /// By the hash of a line's text and direction.
    lines: FxHashMap<u64, Entry>,
    texts: String,
    glyphs: Vec<Placed>,
    runs: Vec<Run>,
    buffer: Option<UnicodeBuffer>,
}

#[derive(Clone)]
struct Entry {
    text: Range<usize>,
    is_rtl: bool,
    glyphs: Range<usize>,
    advance: f32,
}

/// A part of a line in one font, script and direction.
struct Run {
    text: Range<usize>,
    source: usize,
    script: Option<Script>,
    is_rtl: bool,
}

impl LineCache {
    /// `is_rtl` is the direction of the line's paragraph.
    pub fn shape(&mut self, sources: &[Source], line: &str, is_rtl: bool) -> Shaped<'_> {
        let key = FxBuildHasher.hash_one((line, is_rtl));
        let known =
            self.lines.get(&key).filter(|it| it.is_rtl == is_rtl && self.texts[it.text.clone()] == *line);
        let Entry { glyphs, advance, .. } = known.cloned().unwrap_or_else(|| {
            let entry = self.add(sources, line, is_rtl);
            self.lines.insert(key, entry.clone());
            entry
        });
        let glyphs = &self.glyphs[glyphs];
        let ends_in_pixels =
            glyphs.last().is_some_and(|it| matches!(sources[it.source as usize], Source::Pixel(_)));
        Shaped {
            glyphs,
            advance,
            width: (advance - if ends_in_pixels { PixelFont::GAP } else { 0.0 }).max(0.0),
        }
    }

    fn add(&mut self, sources: &[Source], line: &str, is_rtl: bool) -> Entry {
        if self.glyphs.len() + line.len() > MOST_GLYPHS
            || self.texts.len() + line.len() > MOST_BYTES
            || self.lines.len() >= MOST_LINES
        {
            self.lines.clear();
            self.texts.clear();
            self.glyphs.clear();
        }
        let (first_byte, first_glyph) = (self.texts.len(), self.glyphs.len());
        let mut runs = std::mem::take(&mut self.runs);
        split(sources, line, is_rtl, &mut runs);
        let mut advance = 0.0;
        for run in runs.drain(..) {
            advance = match &sources[run.source] {
                Source::Pixel(font) => self.place_pixels(font, line, &run, advance),
                Source::Outline { face, size } => self.place_outlines(face, *size, line, &run, advance),
            };
        }
        self.runs = runs;
        self.texts.push_str(line);
        Entry { text: first_byte..self.texts.len(), is_rtl, glyphs: first_glyph..self.glyphs.len(), advance }
    }

    /// Places `run` from `x`, and returns where it ends.
    fn place_pixels(&mut self, font: &PixelFont, line: &str, run: &Run, mut x: f32) -> f32 {
        let mut characters = line[run.text.clone()].chars();
        while let Some(character) =
            if run.is_rtl { characters.next_back().map(mirror) } else { characters.next() }
        {
            self.glyphs.push(Placed { source: run.source as u32, id: character.into(), at: vec2(x, 0.0) });
            x += font.advance(character);
        }
        x
    }

    /// Places `run` from `x`, and returns where it ends.
    fn place_outlines(&mut self, face: &Face, size: f32, line: &str, run: &Run, mut x: f32) -> f32 {
        let mut buffer = self.buffer.take().unwrap_or_default();
        for (at, character) in line[run.text.clone()].char_indices() {
            match character {
                '\t' | '\u{2028}' | '\u{2029}' => buffer.add(' ', at as u32),
                _ if character.is_control() => {}
                _ => buffer.add(character, at as u32),
            }
        }
        buffer.set_pre_context(&line[..run.text.start]);
        buffer.set_post_context(&line[run.text.end..]);
        buffer.set_direction(if run.is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = face.shape(buffer);
        let unit = size / face.units_per_em;
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let (offset, advance) = match glyph.glyph_id {
                raster::MISSING => (Vec2::ZERO, raster::BOX_ADVANCE * size),
                _ => (
                    vec2(place.x_offset as f32, -(place.y_offset as f32)) * unit,
                    place.x_advance as f32 * unit,
                ),
            };
            self.glyphs.push(Placed {
                source: run.source as u32,
                id: glyph.glyph_id,
                at: vec2(x, 0.0) + offset,
            });
            x += advance;
        }
        self.buffer = Some(shaped.clear());
        x
    }
}

impl fmt::Debug for LineCache {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("LineCache").field("lines", &self.lines.len()).finish_non_exhaustive()
    }
}

/// A paragraph runs the way that its first letter does.
pub fn is_right_to_left(paragraph: &str) -> bool {
    !paragraph.is_ascii() && unicode_bidi::get_base_direction(paragraph) == unicode_bidi::Direction::Rtl
}

/// Adds the runs of `line` to `runs`, from left to right.
fn split(sources: &[Source], line: &str, is_rtl: bool, runs: &mut Vec<Run>) {
    use BidiClass::{AL, AN, R, RLE, RLI, RLO};
    let turns = |it: char| !it.is_ascii() && matches!(bidi_class(it), R | AL | AN | RLE | RLI | RLO);
    if line.is_empty() || !is_rtl && !line.contains(turns) {
        return split_one_way(sources, line, 0..line.len(), false, runs);
    }
    let bidi = ParagraphBidiInfo::new(line, Some(if is_rtl { Level::rtl() } else { Level::ltr() }));
    let (levels, parts) = bidi.visual_runs(0..line.len());
    for part in parts {
        split_one_way(sources, line, part.clone(), levels[part.start].is_rtl(), runs);
    }
}

fn split_one_way(sources: &[Source], line: &str, part: Range<usize>, is_rtl: bool, runs: &mut Vec<Run>) {
    let first = runs.len();
    if sources.len() == 1 && line.is_ascii() {
        return runs.push(Run { text: part, source: 0, script: None, is_rtl });
    }
    for (at, grapheme) in line[part.clone()].grapheme_indices(true) {
        let text = part.start + at..part.start + at + grapheme.len();
        let source = source_of(sources, grapheme);
        let mut scripts = grapheme.chars().map(|it| it.script());
        let script = scripts.find(|it| !matches!(it, Script::Common | Script::Inherited | Script::Unknown));
        match runs[first..].last_mut() {
            Some(run) if run.source == source && run.script.zip(script).is_none_or(|(a, b)| a == b) => {
                run.text.end = text.end;
                run.script = run.script.or(script);
            }
            _ => runs.push(Run { text, source, script, is_rtl }),
        }
    }
    if is_rtl {
        runs[first..].reverse();
    }
}

/// A letter and its accents come from one font if they can.
fn source_of(sources: &[Source], grapheme: &str) -> usize {
    let seen = || grapheme.chars().filter(|&it| !is_invisible(it) && !it.is_ascii_whitespace());
    let can_draw_box = |source: &Source| match source {
        Source::Pixel(_) => source.contains(char::REPLACEMENT_CHARACTER),
        Source::Outline { .. } => true,
    };
    if sources.len() == 1 {
        return 0;
    }
    (sources.iter().position(|source| seen().all(|it| source.contains(it))))
        .or_else(|| sources.iter().position(|source| seen().take(1).all(|it| source.contains(it))))
        .or_else(|| sources.iter().position(can_draw_box))
        .unwrap_or(0)
}

/// Turns a pixel font's brackets round for text that runs to the left. The shaper turns an outline font's.
fn mirror(character: char) -> char {
    const PAIRS: [[char; 2]; 5] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];
    match PAIRS.into_iter().find(|pair| pair.contains(&character)) {
        Some([open, close]) => {
            if character == open {
                close
            } else {
                open
            }
        }
        None => character,
    }
}
