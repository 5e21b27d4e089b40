//! The ways to make a [`Font`].

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::{Face, Font, PixelFont, Source};
use crate::Error;
use crate::draw::{Atlas, Bitmap};

/// The weight of a regular font. A variable font's own default is often its thinnest.
const REGULAR: f32 = 400.0;

impl Font {
    /// The size of the largest font file that is read.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// Adds the engine's own font to `atlas`: ASCII, arrows, pads' signs and what
    /// western Europe's keycaps print, with 7 px capitals.
    pub fn builtin(atlas: &mut Atlas) -> Result<Self, Error> {
        Ok(Self::of(Source::Pixel(Arc::new(PixelFont::builtin(atlas)?))))
    }

    /// Makes a font that needs no atlas, for a script with too many characters to fit in one.
    ///
    /// Each run of pixels is a sprite, so it suits a few lines of text. The bitmap of `U+FFFD`, if there is one,
    /// is drawn for any character outside ASCII that has none.
    pub fn from_bitmaps(bitmaps: impl IntoIterator<Item = (char, Bitmap)>) -> Self {
        Self::of(Source::Pixel(Arc::new(PixelFont::from_bitmaps(bitmaps))))
    }

    /// Reads a TTF or OTF file, or the first font of a collection. `size` is its em in pixels, as in CSS.
    ///
    /// Its glyphs are added to `atlas` as they are first drawn.
    pub fn load(atlas: &mut Atlas, path: impl AsRef<Path>, size: f32) -> Result<Self, Error> {
        let file = File::open(&path).map_err(|error| Error::unreadable(path.as_ref(), error))?;
        let read = || -> Result<_, Box<dyn std::error::Error>> {
            Error::unless_within("bytes of a font", file.metadata()?.len(), Self::MAX_BYTES)?;
            let mut bytes = Vec::new();
            file.take(Self::MAX_BYTES).read_to_end(&mut bytes)?;
            Ok(bytes)
        };
        let name = path.as_ref().display();
        let bytes = read().map_err(|error| Error::in_file(&name, error))?;
        Self::from_bytes(atlas, &bytes, size).map_err(|error| Error::in_file(&name, error))
    }

    /// Does as [`Font::load`] with a file in memory, such as one from `include_bytes!`.
    pub fn from_bytes(atlas: &mut Atlas, bytes: &[u8], size: f32) -> Result<Self, Error> {
        Self::from_collection(atlas, bytes, 0, size)
    }

    /// Does as [`Font::from_bytes`] with the font at `index` in a TTC or OTC file, counting from 0.
    pub fn from_collection(atlas: &mut Atlas, bytes: &[u8], index: u32, size: f32) -> Result<Self, Error> {
        Error::unless_within("bytes of a font", bytes.len() as u64, Self::MAX_BYTES)?;
        if !(size.is_finite() && size > 0.0) {
            return Err(Error::Font(format!("its size must be above 0, and is {size}")));
        }
        let face = Face::read(atlas, bytes, index, REGULAR).map_err(Error::Font)?;
        Ok(Self::of(Source::Outline { face: Arc::new(face), size }))
    }

    /// Returns this font with `other` after it, for the characters that it lacks.
    ///
    /// Each keeps its own size, and all stand on this one's lines.
    pub fn fallback(&self, other: &Self) -> Self {
        self.with_sources([&self.sources[..], &other.sources].concat())
    }

    /// Returns this font with its TTFs and OTFs `factor` times the size, and its lines too if it starts with one.
    pub fn resized(&self, factor: f32) -> Self {
        let mut font = self.with_sources(self.sources.clone());
        for source in &mut font.sources {
            if let Source::Outline { size, .. } = source {
                *size *= factor;
            }
        }
        match font.sources[0] {
            Source::Pixel(_) => font,
            Source::Outline { .. } => font.with_lines(self.line_height * factor, self.baseline * factor),
        }
    }

    /// Returns this font with its variable fonts at `weight`, where 400 is regular and 700 bold. Others have only one weight.
    pub fn with_weight(&self, weight: f32) -> Self {
        let mut font = self.with_sources(self.sources.clone());
        for source in &mut font.sources {
            if let Source::Outline { face, .. } = source
                && let Some(varied) = face.at_weight(weight)
            {
                *face = Arc::new(varied);
            }
        }
        font
    }

    /// Returns this font with another [`line_height`](Self::line_height) and [`baseline`](Self::baseline), so that it can
    /// stand in for a font that a screen was laid out with.
    pub fn with_lines(&self, line_height: f32, baseline: f32) -> Self {
        Self { line_height, baseline, ..self.clone() }
    }

    fn of(source: Source) -> Self {
        let (line_height, baseline) = match &source {
            Source::Pixel(_) => (PixelFont::LINE_HEIGHT, PixelFont::BASELINE),
            Source::Outline { face, size } => (face.line_height * size, face.baseline * size),
        };
        Self { sources: vec![source], line_height, baseline, lines: Arc::default() }
    }

    fn with_sources(&self, sources: Vec<Source>) -> Self {
        Self { sources, lines: Arc::default(), ..*self }
    }
}
