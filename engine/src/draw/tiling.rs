use glam::IVec2;

use super::autotile_layout::{Blankness, GODOT_BLANK, GODOT_CELLS};
use super::{Atlas, Frame, Neighbours, Strip};
use crate::Error;

/// How a terrain chooses the frame for a cell. A strip with several sets of frames is an animation.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Tiling {
    /// Any frame of the strip, by the cell's position. Earlier frames come up more often.
    ///
    /// The strip may be variants or an animation. If any terrain from the same atlas is animated, then the phase is
    /// for that one and these stay still. If none is, the phase can only be for these, and each cell plays the strip
    /// from its own frame.
    Varied(Strip),
    /// As [`Varied`](Self::Varied), and still whatever the phase.
    Variants(Strip),
    /// An animation whatever is beside it, with every cell in step.
    Animated {
        /// One set of frames for each step.
        strip: Strip,
        /// How many frames a set has for cells to choose from; 1 for a plain animation.
        variants: usize,
    },
    /// By all eight neighbours, from sets of 47 frames in the order of [`Neighbours::TEMPLATE`], or from
    /// all 48 cells of Godot's template.
    Auto(Strip),
    /// By the cell to the north, from sets of two frames: without the terrain there, and with it.
    Hole(Strip),
}

/// A step of the tiles' animations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Phase {
    step: usize,
    /// The step of [`Tiling::Varied`].
    varied_step: usize,
}

impl Phase {
    pub fn new(step: usize, has_animation: bool) -> Self {
        Self { step, varied_step: if has_animation { 0 } else { step } }
    }
}

/// A tiling whose strip has been checked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule {
    tiling: Tiling,
    pub strip: Strip,
    /// How many frames make one step of the animation.
    set: usize,
}

impl Rule {
    pub fn new(tiling: Tiling, atlas: &Atlas) -> Result<Self, Error> {
        let (strip, set) = match tiling {
            Tiling::Varied(strip) | Tiling::Variants(strip) => (strip, strip.count()),
            Tiling::Animated { strip, variants } => (strip, variants),
            Tiling::Auto(strip) => (strip, autotile_set(strip, atlas)?),
            Tiling::Hole(strip) => (strip, 2),
        };
        if !strip.count().is_multiple_of(set) {
            let count = strip.count();
            return Err(Error::Picture(format!("this tiling needs sets of {set} frames, not {count}")));
        }
        Ok(Self { tiling, strip, set })
    }

    pub fn is_animation(&self) -> bool {
        self.strip.count() > self.set
    }

    /// Returns which frame of a set the cell `at` shows.
    pub fn choose(&self, at: IVec2, is_same: impl Fn(IVec2) -> bool) -> u8 {
        match self.tiling {
            Tiling::Varied(_) | Tiling::Variants(_) | Tiling::Animated { .. } => {
                (scatter(at).powi(2) * self.set.min(256) as f32) as u8
            }
            Tiling::Auto(_) => {
                let tile = Neighbours::from_fn(is_same).tile();
                (tile + usize::from(self.set == GODOT_CELLS && tile >= GODOT_BLANK)) as u8
            }
            Tiling::Hole(_) => is_same(IVec2::NEG_Y).into(),
        }
    }

    #[inline]
    pub fn frame(&self, tile: u8, phase: Phase) -> Frame {
        let first = match self.tiling {
            Tiling::Varied(_) => phase.varied_step % self.set,
            _ => phase.step % self.strip.count() * self.set,
        };
        self.strip.frame(first + usize::from(tile))
    }
}

/// Returns 47, or 48 for Godot's template. Other layouts have 48 cells too, with the blank one first or last.
fn autotile_set(strip: Strip, atlas: &Atlas) -> Result<usize, Error> {
    let tiles = Neighbours::TEMPLATE.len();
    if strip.count().is_multiple_of(tiles) || !strip.count().is_multiple_of(GODOT_CELLS) {
        return Ok(tiles);
    }
    let pictures = atlas.pictures();
    let blankness = |index| pictures.get(strip.frame(index))?.image.as_ref().map(Blankness::of);
    if blankness(GODOT_BLANK) < blankness(0).max(blankness(GODOT_CELLS - 1)) {
        let cause = "these 48 frames are not Godot's template, whose 23rd is blank: name their layout with `Cut::autotile`";
        return Err(Error::Picture(cause.to_owned()));
    }
    Ok(GODOT_CELLS)
}

/// A number from 0 up to 1 that shows no pattern from cell to cell.
fn scatter(at: IVec2) -> f32 {
    let mixed = (at.x as u32).wrapping_mul(0x9e37_79b1) ^ (at.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    f32::from((mixed >> 16) as u16) / 65536.0
}
