//! One sprite of a scene.

/// A sprite's place, with y running down, and its pixels a frame.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its top left corner; in [`Scene::Rotated`](crate::Scene::Rotated), its centre.
    pub position: [f32; 2],
    pub(crate) velocity: [f32; 2],
}

/// What a sprite shows.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    /// Its cell of the sheet, counted along the rows.
    pub frame: u8,
    /// Red, green, blue and alpha.
    pub tint: [u8; 4],
}

/// How a sprite is turned and scaled about its centre.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    /// Clockwise.
    pub radians: f32,
    /// From 1 to 3, so that no engine needs mipmaps.
    pub scale: f32,
}

impl Mover {
    /// Moves on by a frame, and turns back at 0 and at `furthest`.
    #[inline]
    pub fn step(&mut self, furthest: [f32; 2]) {
        for ((position, velocity), furthest) in self.position.iter_mut().zip(&mut self.velocity).zip(furthest)
        {
            *position += *velocity;
            *velocity = if (*position < 0.0) | (*position > furthest) { -*velocity } else { *velocity };
        }
    }
}

impl Look {
    /// Returns its pose in the `tick`th frame of [`Scene::Rotated`](crate::Scene::Rotated).
    #[inline]
    pub fn pose(self, tick: u32) -> Pose {
        let [start, speed, phase, _] = self.tint.map(f32::from);
        let swing = ((phase + tick as f32) / 192.0).fract();
        Pose {
            radians: start + (speed - 159.5) / 2000.0 * tick as f32,
            scale: 1.0 + (swing - 0.5).abs() * 4.0,
        }
    }
}
