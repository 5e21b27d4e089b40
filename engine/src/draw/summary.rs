//! What a batch's instances have in common, from which the cheapest shader that draws them is chosen.

use glam::Vec2;
use rayon::prelude::*;

use super::instance::{Instances, Kind, Shape, Spot};
use super::shares::PARALLEL_FROM;
use super::{Frame, Rect};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// Each bit that any spot's look has.
    looks: u32,
    /// Each bit that every tint has.
    tints: u32,
    /// Around the positions.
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
        looks: 0,
        tints: u32::MAX,
        bounds: Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY },
        least_scale: f32::INFINITY,
        greatest_sharp_scale: 0.0,
        greatest_scale: 0.0,
        shape_reach: 0.0,
        is_whole: true,
        has_capsules: false,
    };

    pub fn of(Instances { spots, shapes, .. }: &Instances) -> Self {
        let (shaped, plain) = spots.split_at(shapes.len());
        if spots.len() < PARALLEL_FROM {
            return Self::of_shaped(shaped, shapes).merge(Self::of_plain(plain));
        }
        const CHUNK: usize = 1 << 15;
        let shaped =
            shaped.par_chunks(CHUNK).zip(shapes.par_chunks(CHUNK)).map(|(a, b)| Self::of_shaped(a, b));
        shaped.chain(plain.par_chunks(CHUNK).map(Self::of_plain)).reduce(|| Self::EMPTY, Self::merge)
    }

    pub fn is_tinted(&self) -> bool {
        // A thin box is drawn fainter.
        self.tints != u32::MAX || self.looks & Spot::LIGHT != 0 || self.shape_reach > 0.0
    }

    pub fn has_flash(&self) -> bool {
        self.looks & Spot::FLASH != 0
    }

    pub fn has_smooth(&self) -> bool {
        self.looks & Frame::SMOOTH != 0
    }

    pub fn has_untextured(&self) -> bool {
        self.looks & Spot::UNTEXTURED != 0
    }

    /// Returns how far any instance reaches from its position, if no frame reaches further than `frame_reach` from its anchor.
    pub fn reach(&self, frame_reach: f32) -> f32 {
        self.shape_reach.max(self.greatest_scale * frame_reach).max(1.0)
    }

    fn of_spots(spots: &[Spot]) -> Self {
        // Whole spots go through each operation, which makes it one vector instruction.
        let (mut any, mut all) = ([0; 4], [u32::MAX; 4]);
        let (mut low, mut high) = ([f32::INFINITY; 4], [f32::NEG_INFINITY; 4]);
        for words in bytemuck::cast_slice::<Spot, [u32; 4]>(spots) {
            for (lane, &word) in words.iter().enumerate() {
                let value = f32::from_bits(word);
                any[lane] |= word;
                all[lane] &= word;
                low[lane] = if value < low[lane] { value } else { low[lane] };
                high[lane] = if value > high[lane] { value } else { high[lane] };
            }
        }
        // Were the unused lanes dropped, the compiler would go back to one lane at a time.
        let (any, all, low, high) = std::hint::black_box((any, all, low, high));
        let bounds = Rect { min: Vec2::from_slice(&low), max: Vec2::from_slice(&high) };
        Self { looks: any[2], tints: all[3], bounds, ..Self::EMPTY }
    }

    fn of_plain(spots: &[Spot]) -> Self {
        let mut summary = Self::of_spots(spots);
        summary.add_picture(summary.looks, Shape::PLAIN);
        summary
    }

    fn of_shaped(spots: &[Spot], shapes: &[Shape]) -> Self {
        let mut summary = Self::of_spots(spots);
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
            looks: self.looks | other.looks,
            tints: self.tints & other.tints,
            bounds: self.bounds.union(other.bounds),
            least_scale: self.least_scale.min(other.least_scale),
            greatest_sharp_scale: self.greatest_sharp_scale.max(other.greatest_sharp_scale),
            greatest_scale: self.greatest_scale.max(other.greatest_scale),
            shape_reach: self.shape_reach.max(other.shape_reach),
            is_whole: self.is_whole && other.is_whole,
            has_capsules: self.has_capsules || other.has_capsules,
        }
    }
}

/// Returns `b` if `a` is NaN. It is one instruction, where `max` is five.
#[inline]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
