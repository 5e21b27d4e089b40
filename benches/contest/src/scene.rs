//! The scenes: their sprites, sheets and cameras.

use crate::{Look, Mover};

/// The window's width in pixels.
pub const WIDTH: u32 = 1200;
/// The window's height in pixels.
pub const HEIGHT: u32 = 720;
/// The side of a frame, in every scene but [`Scene::Large`].
pub const FRAME_SIDE: u32 = 16;
/// A sheet has this many frames across, and as many down.
pub const SHEET_COLUMNS: u32 = 8;
/// The side of [`sheet`].
pub const SHEET_SIDE: u32 = FRAME_SIDE * SHEET_COLUMNS;

const TOP_SPEED: f32 = 3.0;
/// The world is this many windows across, and as many down.
const WORLD_SCREENS: u32 = 8;

/// Tinted, blended sprites that move, bounce and are drawn back to front by y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scene {
    /// 16 pixels square, and all in view.
    Sprites,
    /// 128 pixels square.
    Large,
    /// Turned and scaled, and sampled bilinearly. The other scenes are sampled nearest.
    Rotated,
    /// Spread over 64 windows' worth of world, under a moving camera. No program culls them by hand.
    World,
}

impl Scene {
    /// Every scene.
    pub const ALL: [Self; 4] = [Self::Sprites, Self::Large, Self::Rotated, Self::World];

    /// Returns its name on a command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sprites => "sprites",
            Self::Large => "large",
            Self::Rotated => "rotated",
            Self::World => "world",
        }
    }

    /// Returns the side of its frames.
    pub const fn frame_side(self) -> u32 {
        if matches!(self, Self::Large) { 128 } else { FRAME_SIDE }
    }

    /// Returns where its sprites turn back.
    pub const fn furthest(self) -> [f32; 2] {
        let screens = if matches!(self, Self::World) { WORLD_SCREENS } else { 1 };
        [(WIDTH * screens - self.frame_side()) as f32, (HEIGHT * screens - self.frame_side()) as f32]
    }

    /// Returns the point at the window's top left corner in the `tick`th frame. It is a whole pixel.
    pub fn camera(self, tick: u32) -> [f32; 2] {
        if self != Self::World {
            return [0.0; 2];
        }
        let (sin, cos) = (tick as f32 / 500.0).sin_cos();
        [(WIDTH, cos), (HEIGHT, sin)]
            .map(|(side, swing)| ((side * (WORLD_SCREENS - 1)) as f32 * (0.5 + 0.4 * swing)).round())
    }

    /// Returns the same `count` sprites for everyone.
    pub fn sprites(self, count: usize) -> impl ExactSizeIterator<Item = (Mover, Look)> {
        let mut state = 1u64;
        let mut chance = move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 40) as f32 / (1 << 24) as f32
        };
        (0..count).map(move |_| {
            let position = self.furthest().map(|furthest| chance() * furthest);
            let velocity = [(); 2].map(|()| (chance() * 2.0 - 1.0) * TOP_SPEED);
            let tint = [64.0, 64.0, 64.0, 160.0].map(|least| (least + chance() * (256.0 - least)) as u8);
            (
                Mover { position, velocity },
                Look { frame: (chance() * SHEET_COLUMNS.pow(2) as f32) as u8, tint },
            )
        })
    }
}

/// Returns the sprites of [`Scene::Sprites`].
pub fn sprites(count: usize) -> impl ExactSizeIterator<Item = (Mover, Look)> {
    Scene::Sprites.sprites(count)
}

/// Returns the [`flowers`] of [`Scene::Sprites`].
pub fn sheet() -> Vec<u8> {
    flowers(FRAME_SIDE)
}

/// Returns a square sheet of 64 different soft-edged flowers, each `side` pixels across, as RGBA bytes.
pub fn flowers(side: u32) -> Vec<u8> {
    let sheet_side = side * SHEET_COLUMNS;
    let radius = (side - 1) as f32 / 2.0;
    let zoom = side as f32 / FRAME_SIDE as f32;
    let pixel = |index: u32| {
        let x = index % sheet_side;
        let y = index / sheet_side;
        let petals = (x / side + 3) as f32;
        let depth = (y / side) as f32 / 4.0 * zoom;
        let [dx, dy] = [x, y].map(|along| (along % side) as f32 - radius);
        let inside = radius - depth * (1.0 - (dy.atan2(dx) * petals).cos()) - dx.hypot(dy);
        let shade = (140.0 + inside / zoom * 40.0) as u8;
        [shade, shade, shade, ((inside + 0.5) * 255.0) as u8]
    };
    (0..sheet_side * sheet_side).flat_map(pixel).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_keeps_moving_and_stays_in_its_scene() {
        for scene in Scene::ALL {
            let furthest = scene.furthest();
            for (mut mover, look) in scene.sprites(100) {
                for tick in 0..5000 {
                    let before = mover.position;
                    mover.step(furthest);
                    let is_near = |axis: usize| {
                        (-TOP_SPEED..=furthest[axis] + TOP_SPEED).contains(&mover.position[axis])
                    };
                    assert!(mover.position != before && is_near(0) && is_near(1), "{mover:?}");
                    assert!((1.0..=3.0).contains(&look.pose(tick).scale));
                }
            }
        }
    }
}
