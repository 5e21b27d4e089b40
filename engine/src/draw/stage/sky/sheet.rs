//! The picture being painted, in the backdrop's own pixels.

use std::ops::Range;

use glam::{FloatExt, IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::noise::{ease, smooth, within};
use crate::draw::hash::hash;
use crate::draw::stage::{self, Layer};
use crate::draw::{Color, Image};

pub(super) const WIDTH: i32 = Layer::Backdrop.file_size().x as i32;
pub(super) const HEIGHT: i32 = Layer::Backdrop.file_size().y as i32;
/// The stage's pixels to one of the backdrop's.
pub(super) const ENLARGED: f32 = stage::WALL_HEIGHT / HEIGHT as f32;
pub(super) const HORIZON: f32 = stage::HORIZON / ENLARGED;
/// The rows that are sky.
pub(super) const AIR: Range<i32> = 0..HORIZON as i32;
const MAX_RANKS: usize = 8;

pub(super) struct Sheet(Vec<Vec3>);

/// One range of mountains or row of buildings.
pub(super) struct Rank {
    pub seed: u64,
    /// 0 for the farthest, and 1 for the nearest of several.
    pub nearness: f32,
    /// The row that it stands on.
    pub foot: f32,
    pub lowest: f32,
    pub highest: f32,
    pub color: Vec3,
    /// The colour of the air at the horizon.
    pub haze: Vec3,
}

impl Rank {
    /// Returns its colour at `row`: mist gathers at its foot, and sets off the rank before it.
    pub fn color_at(&self, row: f32) -> Vec3 {
        let mist = ease(self.foot - self.highest * 0.35 - 4.0, self.foot + 16.0, row);
        self.color.lerp(self.haze, mist * 0.3 * (1.0 - self.nearness))
    }
}

impl Sheet {
    pub fn new() -> Self {
        Self(vec![Vec3::ZERO; (WIDTH * HEIGHT) as usize])
    }

    /// Returns the nearest pixel to `at`.
    pub fn get(&self, at: IVec2) -> Vec3 {
        self.0[(at.y.clamp(0, HEIGHT - 1) * WIDTH + at.x.clamp(0, WIDTH - 1)) as usize]
    }

    pub fn blend(&mut self, at: IVec2, color: Vec3, share: f32) {
        if (0..WIDTH).contains(&at.x) && (0..HEIGHT).contains(&at.y) {
            let pixel = &mut self.0[(at.y * WIDTH + at.x) as usize];
            *pixel = pixel.lerp(color, within(share, 0.0, 1.0));
        }
    }

    /// Fills the rows below the horizon with the sky's image in rippled water.
    pub fn reflect(&mut self, seed: u64) {
        let deep = self.get(IVec2::ZERO) * 0.6;
        for at in pixels(AIR.end..HEIGHT) {
            let out = (at.y - AIR.end) as f32;
            let nearness = out / (HEIGHT - AIR.end) as f32;
            let across = (at.x - WIDTH / 2) as f32 / (10.0 + out * 0.7);
            let ripple = smooth(seed, vec2(across, (out + 2.0).sqrt() * 6.0)) - 0.5;
            let shift = (vec2(12.0, 6.0) * ripple * (0.6 + nearness * 2.0)).as_ivec2();
            let seen = ivec2(at.x, AIR.end - 2 - (out * 0.8) as i32) + shift;
            let color = self.get(seen.with_y(seen.y.min(AIR.end - 1)));
            self.blend(at, color.lerp(deep, 0.4.lerp(0.75, nearness) + ripple * 0.16), 1.0);
        }
    }

    /// From the farthest. `heights` are the least and the most, in the stage's pixels.
    pub fn ranks(&self, seed: u64, heights: (f32, f32), colors: &[Color]) -> Vec<Rank> {
        let [first, second] = [heights.0, heights.1].map(|height| within(height / ENLARGED, 0.0, HORIZON));
        let haze = (0..WIDTH).map(|x| self.get(ivec2(x, AIR.end - 6))).sum::<Vec3>() / WIDTH as f32;
        let count = colors.len().clamp(1, MAX_RANKS);
        let rank = |index: usize| {
            let nearness = index as f32 / (count - 1).max(1) as f32;
            let shrunk = 1.0 - nearness * 0.12;
            Rank {
                seed: hash(seed, 1, index as i32),
                nearness,
                foot: HORIZON + (nearness + nearness * nearness) * 38.0,
                lowest: first.min(second) * shrunk,
                highest: first.max(second) * shrunk,
                color: colors.get(index).map_or(Vec3::ZERO, |&color| rgb(color)),
                haze,
            }
        };
        (0..count).map(rank).collect()
    }

    pub fn finish(self) -> Image {
        Image::from_fn(Layer::Backdrop.file_size(), |at| {
            let [r, g, b] = (self.get(at.as_ivec2()) + 0.5).to_array().map(|channel| channel as u8);
            Color::rgba(r, g, b, 255)
        })
    }
}

/// Returns every pixel of `rows`.
pub(super) fn pixels(rows: Range<i32>) -> impl Iterator<Item = IVec2> {
    rows.flat_map(|y| (0..WIDTH).map(move |x| ivec2(x, y)))
}

/// Returns where a point of the viewport is in the backdrop, which is wider and is centred on it.
pub(super) fn from_viewport(point: Vec2) -> Vec2 {
    (point - vec2(stage::VIEWPORT.x as f32 / 2.0, 0.0)) / ENLARGED + vec2(WIDTH as f32 / 2.0, 0.0)
}

pub(super) fn rgb(color: Color) -> Vec3 {
    vec3(color.r.into(), color.g.into(), color.b.into())
}

/// Returns the colour `share` of the way along `colors`.
pub(super) fn ramp(colors: &[Color], share: f32) -> Vec3 {
    let Some(last) = colors.len().checked_sub(1) else { return Vec3::ZERO };
    let place = within(share, 0.0, 1.0) * last as f32;
    rgb(colors[place as usize]).lerp(rgb(colors[(place as usize + 1).min(last)]), place.fract())
}
