//! A scene for an engine that draws in the order of its calls, and so leaves the sort to its user.

use crate::{Look, Mover, SHEET_COLUMNS, Scene};

/// A scene's sprites, kept in order from the back to the front.
pub struct Crowd {
    scene: Scene,
    /// How many frames it has moved.
    pub tick: u32,
    /// In the order to draw them.
    pub sprites: Vec<(Mover, Look)>,
}

impl Crowd {
    /// Returns `count` sprites that have not moved yet.
    pub fn new(scene: Scene, count: usize) -> Self {
        Self { scene, tick: 0, sprites: scene.sprites(count).collect() }
    }

    /// Moves on by a frame, and sorts the last frame's order again.
    pub fn advance(&mut self) {
        self.tick += 1;
        let furthest = self.scene.furthest();
        for (mover, _) in &mut self.sprites {
            mover.step(furthest);
        }
        self.sprites.sort_by(|(a, _), (b, _)| a.position[1].total_cmp(&b.position[1]));
    }

    /// Returns the top left corner of `look`'s frame in the sheet.
    #[inline]
    pub fn corner_of(&self, look: &Look) -> [f32; 2] {
        let frame = u32::from(look.frame);
        [frame % SHEET_COLUMNS, frame / SHEET_COLUMNS].map(|cells| (cells * self.scene.frame_side()) as f32)
    }
}
