//! What a batch's instances have in common, from which the cheapest shader that draws them is chosen.

use glam::Vec2;
use rayon::prelude::*;

use super::instance::{Bits, Instances, Kind, Shape, Spot};
use super::shares::PARALLEL_FROM;
use super::{Frame, Rect};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    bits: Bits,
    /// Around a sample of the positions. It only decides whether culling is worth it.
    pub bounds: Rect,
    /// Of the longer side of any picture but the pixel.
    pub least_scale: f32,
    /// Of any sharp picture.
    pub greatest_sharp_scale: f32,
    /// Of any picture but the pixel.
    greatest_scale: f32,
    /// How far any box or shape reaches from its position.
    shape_reach: f32,
    /// Whether every sharp picture is turned by quarters, and scaled by whole numbers.
    pub is_whole: bool,
    pub has_capsules: bool,
}

impl Summary {
    pub const EMPTY: Self = Self {
        bits: Bits { looks: 0, dimmed: 0 },
        bounds: Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY },
        least_scale: f32::INFINITY,
        greatest_sharp_scale: 0.0,
        greatest_scale: 0.0,
        shape_reach: 0.0,
        is_whole: true,
        has_capsules: false,
    };

    pub fn of(Instances { spots, shapes, bits, is_shared, .. }: &Instances) -> Self {
        const CHUNK: usize = 1 << 15;
        let (shaped, plain) = spots.split_at(shapes.len());
        let mut summary = if !is_shared || shaped.len() < PARALLEL_FROM {
            Self::of_shaped(shaped, shapes)
        } else {
            let shares = shaped.par_chunks(CHUNK).zip(shapes.par_chunks(CHUNK));
            shares.map(|(spots, shapes)| Self::of_shaped(spots, shapes)).reduce(|| Self::EMPTY, Self::merge)
        };
        if !plain.is_empty() {
            summary.add_picture(bits.looks, Shape::PLAIN);
        }
        let sample = spots.iter().step_by(spots.len() / 256 * 2 + 1).map(|spot| Vec2::from(spot.position));
        let bounds = sample
            .filter(|at| at.is_finite())
            .fold(summary.bounds, |all, at| all.union(Rect { min: at, max: at }));
        Self { bits: *bits, bounds, ..summary }
    }

    pub fn is_tinted(&self) -> bool {
        // A thin box is drawn fainter.
        self.bits.dimmed != 0 || self.bits.looks & Spot::LIGHT != 0 || self.shape_reach > 0.0
    }

    pub fn has_flash(&self) -> bool {
        self.bits.looks & Spot::FLASH != 0
    }

    pub fn has_smooth(&self) -> bool {
        self.bits.looks & Frame::SMOOTH != 0
    }

    pub fn has_untextured(&self) -> bool {
        self.bits.looks & Spot::UNTEXTURED != 0
    }

    /// Returns how far any instance reaches from its position, if no frame reaches further than `frame_reach` from its anchor.
    pub fn reach(&self, frame_reach: f32) -> f32 {
        self.shape_reach.max(self.greatest_scale * frame_reach).max(1.0)
    }

    fn of_shaped(spots: &[Spot], shapes: &[Shape]) -> Self {
        let mut summary = Self::EMPTY;
        for (spot, &shape) in spots.iter().zip(shapes) {
            let Shape([a, b, c, d]) = shape;
            let away = |x, y| (Vec2::new(x, y) - Vec2::from(spot.position)).abs().max_element();
            if spot.look & (Frame::SHARP | Frame::SMOOTH) != 0 {
                summary.add_picture(spot.look, shape);
                continue;
            }
            let reach = match spot.kind() {
                Kind::Picture | Kind::Light => shape.scale().element_sum(),
                Kind::Triangle => away(a, b).max(away(c, d)),
                Kind::Capsule => {
                    summary.has_capsules = true;
                    away(a, b) + c
                }
            };
            summary.shape_reach = greater(reach, summary.shape_reach);
        }
        summary
    }

    #[inline]
    fn add_picture(&mut self, look: u32, shape: Shape) {
        let scale = shape.scale();
        let longer = greater(scale.x, scale.y);
        if look & (Frame::SHARP | Frame::SMOOTH) != 0 {
            self.least_scale = -greater(-longer, -self.least_scale);
            self.greatest_scale = greater(longer, self.greatest_scale);
        }
        if look & Frame::SHARP != 0 {
            self.greatest_sharp_scale = greater(longer, self.greatest_sharp_scale);
            self.is_whole = self.is_whole && shape.is_square() && scale.as_uvec2().as_vec2() == scale;
        }
    }

    fn merge(self, other: Self) -> Self {
        Self {
            least_scale: self.least_scale.min(other.least_scale),
            greatest_sharp_scale: self.greatest_sharp_scale.max(other.greatest_sharp_scale),
            greatest_scale: self.greatest_scale.max(other.greatest_scale),
            shape_reach: self.shape_reach.max(other.shape_reach),
            is_whole: self.is_whole && other.is_whole,
            has_capsules: self.has_capsules || other.has_capsules,
            ..self
        }
    }
}

/// Returns `b` if `a` is NaN. It is one instruction, where `max` is five.
#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
