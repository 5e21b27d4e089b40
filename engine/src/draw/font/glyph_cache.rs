//! Keeps an outline font's glyphs in the atlas, a size at a time, and frees the sizes that have gone out of use.
//!
//! A batch holds the frames of each size that it draws, so a retained batch never loses a letter.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::raster::Rasterizer;
use super::{Face, lock};
use crate::draw::{Atlas, Batch, Filter, Frame, Strip};

/// How many texels a font keeps, beyond those that batches hold.
const BUDGET: usize = 2048 * 2048;
/// What a size and a glyph count for beside their pictures, so that tiny ones are bounded too.
const SIZE_COST: usize = 4096;
const GLYPH_COST: usize = 64;
/// A size that is over the budget by itself starts again, once it has more glyphs than a screen of such large ones shows.
const FEW_GLYPHS: usize = 128;
/// A pixel has this many places across it where a small glyph may stand.
pub const PHASES: u32 = 4;

/// The size that glyphs are rasterized at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RasterSize {
    /// Pixels to an em.
    pub em: u16,
    /// How far the ring reaches, in half pixels. It is 0 for the letters themselves.
    pub ring: u16,
}

#[derive(Default)]
pub struct GlyphCache {
    strikes: FxHashMap<RasterSize, Strike>,
    /// Counts the calls of [`Self::with_strike`].
    clock: u64,
}

/// The glyphs of one size.
pub struct Strike {
    rasterizer: Rasterizer,
    /// By glyph and phase. A blank glyph has no frame.
    glyphs: FxHashMap<u32, Option<Frame>>,
    frames: Arc<GlyphFrames>,
    texels: usize,
    last_used: u64,
}

/// Frames that leave the atlas when nothing holds them any more.
#[derive(Debug)]
pub struct GlyphFrames {
    atlas: Atlas,
    strips: Mutex<Vec<Strip>>,
}

impl GlyphCache {
    /// Lends the glyphs of `size` to draw in `batch`.
    pub fn with_strike(
        &mut self,
        face: &Face,
        size: RasterSize,
        batch: &mut Batch,
        draw: impl FnOnce(&mut Strike, &mut Batch),
    ) {
        self.clock += 1;
        let strike = self.strikes.entry(size).or_insert_with(|| Strike::new(face, size));
        let before = strike.texels;
        let is_new = strike.glyphs.is_empty();
        strike.last_used = self.clock;
        batch.text.hold(&strike.frames);
        draw(strike, batch);
        if strike.texels > before || is_new {
            if strike.texels > BUDGET && strike.glyphs.len() > FEW_GLYPHS {
                self.strikes.remove(&size);
            }
            self.trim();
        }
    }

    fn texels(&self) -> usize {
        self.strikes.values().map(|strike| strike.texels).sum()
    }

    fn trim(&mut self) {
        while self.texels() > BUDGET {
            let unheld = self.strikes.iter().filter(|(_, strike)| Arc::strong_count(&strike.frames) == 1);
            let Some((&oldest, _)) = unheld.min_by_key(|(_, strike)| strike.last_used) else { return };
            self.strikes.remove(&oldest);
        }
    }
}

impl Strike {
    fn new(face: &Face, size: RasterSize) -> Self {
        Self {
            rasterizer: Rasterizer::new(face, size.em, f32::from(size.ring) / 2.0),
            glyphs: FxHashMap::default(),
            frames: Arc::new(GlyphFrames { atlas: face.atlas.clone(), strips: Mutex::default() }),
            texels: SIZE_COST,
            last_used: 0,
        }
    }

    /// Returns the glyph's frame, and adds it to the atlas if it is new.
    #[inline]
    pub fn frame(&mut self, face: &Face, id: u32, phase: u32) -> Option<Frame> {
        let key = id * PHASES + phase;
        if let Some(&frame) = self.glyphs.get(&key) {
            return frame;
        }
        let frame = self.add(face, id, phase);
        self.glyphs.insert(key, frame);
        frame
    }

    #[cold]
    fn add(&mut self, face: &Face, id: u32, phase: u32) -> Option<Frame> {
        self.texels += GLYPH_COST;
        let (image, anchor) = self.rasterizer.paint(face, id, phase as f32 / PHASES as f32)?;
        self.texels += image.pixels().len();
        // A full atlas shows as a solid speck for each letter, since drawing cannot fail.
        let Ok(strip) = face.atlas.clone().add_frames([image], anchor, Filter::Smooth) else {
            return Some(Frame::PIXEL);
        };
        lock(&self.frames.strips).push(strip);
        Some(strip.frame(0))
    }
}

impl Drop for GlyphFrames {
    fn drop(&mut self) {
        for strip in lock(&self.strips).drain(..) {
            self.atlas.remove(strip);
        }
    }
}
