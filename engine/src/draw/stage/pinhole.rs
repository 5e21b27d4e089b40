use glam::{Affine2, Vec2, vec2};

use super::{HORIZON, VIEWPORT, WALL_HEIGHT};

const METRES_TO_THE_WALL: f32 = 10.3;
const CENTRE: Vec2 = vec2(VIEWPORT.x as f32 / 2.0, VIEWPORT.y as f32 / 2.0);

/// How far away something is, held as its scale, which is also the speed at which it scrolls.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Depth(f32);

impl Depth {
    /// The backdrop, which never moves.
    pub const HORIZON: Self = Self(0.0);
    /// The far mid layer.
    pub const FAR: Self = Self(0.3);
    /// The near mid layer.
    pub const NEAR: Self = Self(0.65);
    /// The front wall, where a pixel is a pixel.
    pub const WALL: Self = Self(1.0);
    /// Where things stand against the wall.
    pub const CURIOS: Self = Self(1.14);
    /// Where heroes and foes walk.
    pub const AVATARS: Self = Self(1.22);
    /// The floor's near edge, at the bottom of the viewport.
    pub const EDGE: Self = Self(1.44);

    /// So many metres behind the wall, or before it if negative. The camera is at −10.3.
    pub fn metres(behind_the_wall: f32) -> Self {
        Self(METRES_TO_THE_WALL / (METRES_TO_THE_WALL + behind_the_wall).max(0.1))
    }

    /// Screen pixels to one pixel of the wall.
    pub const fn scale(self) -> f32 {
        self.0
    }

    /// Returns the row where this depth meets the floor.
    pub const fn floor_row(self) -> f32 {
        HORIZON + (WALL_HEIGHT - HORIZON) * self.0
    }
}

/// The stage's camera. A value that is not a number counts as 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinhole {
    /// The place along the wall that is in the middle of the viewport. The wall starts at 0, so
    /// its left end is in view at 600; [`Set::clamp`](super::Set::clamp) keeps it within both ends.
    pub x: f32,
    /// Turns the picture clockwise, from −1 to 1. A full tilt uncovers all of a side strip.
    pub tilt: f32,
    /// Moves the whole picture, by at most [`Pinhole::MAX_SHAKE`] pixels each way.
    pub shake: Vec2,
}

impl Pinhole {
    /// A full tilt in radians: the turn that takes a corner of the viewport 18 px past the wall's end.
    pub const MAX_TILT: f32 = 0.0667;
    /// The furthest that a shake moves the picture.
    pub const MAX_SHAKE: f32 = 40.0;

    /// A level, steady camera that faces `x`.
    pub const fn at(x: f32) -> Self {
        Self { x, tilt: 0.0, shake: Vec2::ZERO }
    }

    /// Returns the point of the floor that is at `depth`, straight out from `x` on the wall. It is in the viewport's
    /// pixels before tilt and shake, as a [`Placement`](super::Placement) wants it.
    pub fn project(&self, x: f32, depth: Depth) -> Vec2 {
        vec2(CENTRE.x + (x - self.clamped().x) * depth.scale(), depth.floor_row())
    }

    /// Returns where tilt and shake take `point`: for a sprite of a batch that has to follow a figure.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        self.view().transform_point2(point)
    }

    pub(crate) fn view(&self) -> Affine2 {
        let Self { tilt, shake, .. } = self.clamped();
        Affine2::from_angle_translation(tilt * Self::MAX_TILT, CENTRE + shake)
            * Affine2::from_translation(-CENTRE)
    }

    /// Returns the same camera with every number clamped to its range.
    pub(crate) fn clamped(&self) -> Self {
        let within = |value: f32, limit: f32| if value.is_nan() { 0.0 } else { value.clamp(-limit, limit) };
        Self {
            x: within(self.x, 1e7),
            tilt: within(self.tilt, 1.0),
            shake: self.shake.map(|pixels| within(pixels, Self::MAX_SHAKE)),
        }
    }
}

impl Default for Pinhole {
    fn default() -> Self {
        Self::at(CENTRE.x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_speed_and_row_follows_from_one_camera() {
        for (metres, depth, row) in [
            (24.03, Depth::FAR, 321.0),
            (5.55, Depth::NEAR, 401.0),
            (0.0, Depth::WALL, 480.0),
            (-1.31, Depth::CURIOS, 512.0),
            (-1.86, Depth::AVATARS, 530.0),
            (-3.15, Depth::EDGE, 580.0),
        ] {
            assert!((Depth::metres(metres).scale() - depth.scale()).abs() < 0.006, "{metres} m");
            assert_eq!(Pinhole::at(1000.0).project(1100.0, depth).round().y, row);
        }
        assert_eq!(Pinhole::at(1000.0).project(1100.0, Depth::AVATARS).round().x, 722.0);
    }

    #[test]
    fn a_full_tilt_reaches_eighteen_pixels_further_and_no_tilt_goes_past_it() {
        let corner = |tilt| Pinhole { tilt, ..Pinhole::default() }.view().inverse().translation;
        assert!((corner(1.0).x + 18.0).abs() < 0.05, "{}", corner(1.0));
        assert_eq!((corner(9.0), corner(f32::NAN)), (corner(1.0), Vec2::ZERO));
    }
}
