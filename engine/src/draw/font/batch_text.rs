//! What a batch keeps for the text in it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::Vec2;

use super::glyph_cache::GlyphFrames;
use crate::draw::Atlas;

#[derive(Debug, Default)]
pub(crate) struct BatchText {
    /// These stay in the atlas until the batch is cleared.
    frames: Vec<Arc<GlyphFrames>>,
    /// Where the batch has ever been drawn. A renderer only borrows it.
    on_screen: AtomicBool,
    on_target: AtomicBool,
}

impl BatchText {
    pub fn clear(&mut self) {
        self.frames.clear();
    }

    pub fn note_drawn_on_screen(&self) {
        self.on_screen.store(true, Ordering::Relaxed);
    }

    pub fn note_drawn_on_target(&self) {
        self.on_target.store(true, Ordering::Relaxed);
    }

    pub(super) fn hold(&mut self, frames: &Arc<GlyphFrames>) {
        if !self.frames.iter().any(|held| Arc::ptr_eq(held, frames)) {
            self.frames.push(frames.clone());
        }
    }

    /// Returns how many pixels one of the canvas is expected to cover. A render target is its own canvas.
    pub(super) fn canvas_scale(&self, atlas: &Atlas) -> Vec2 {
        let is_for_targets =
            self.on_target.load(Ordering::Relaxed) && !self.on_screen.load(Ordering::Relaxed);
        atlas.pictures().screen_scale.filter(|_| !is_for_targets).unwrap_or(Vec2::ONE)
    }
}
