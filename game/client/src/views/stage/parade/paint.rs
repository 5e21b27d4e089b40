//! Paints the festival's bunting, lanterns, beams and petals.

use hecatia_engine::draw::stage::Picture;
use hecatia_engine::draw::{Color, Image};
use hecatia_engine::{Vec2, vec2};

use crate::views::palette;

/// The width of one swag of bunting, and how far its middle hangs below its ends.
pub const SWAG: Vec2 = vec2(420.0, 46.0);
pub const BEAM_LENGTH: f32 = 160.0;
const PENNANTS: f32 = 12.0;

pub struct FestivalArt {
    /// Its anchor is its left end.
    pub bunting: Picture,
    /// A paper lantern, to be tinted. It hangs from its anchor.
    pub lantern: Picture,
    /// A cone of light that points down from its anchor.
    pub beam: Picture,
    pub petal: Picture,
}

impl FestivalArt {
    pub fn paint() -> Self {
        Self {
            bunting: picture(SWAG + Vec2::Y * 44.0, vec2(0.0, 4.0), bunting),
            lantern: picture(vec2(48.0, 80.0), vec2(24.0, 0.0), lantern),
            beam: picture(vec2(64.0, BEAM_LENGTH), vec2(32.0, 0.0), |at| {
                let along = at.y / BEAM_LENGTH;
                let edge = (1.0 - at.x.abs() / (3.0 + 28.0 * along)) * 2.5;
                Color::WHITE
                    .faded(edge.clamp(0.0, 1.0) * (1.0 - 0.6 * along) * ((1.0 - along) * 8.0).min(1.0))
            }),
            petal: picture(vec2(20.0, 12.0), vec2(10.0, 6.0), |at| {
                Color::WHITE.faded(cover(at.with_y(at.y.abs() + 7.0).length() - 11.5))
            }),
        }
    }
}

/// Returns how far below its ends a swag hangs at `x`.
pub fn sag(x: f32) -> f32 {
    SWAG.y * (1.0 - (2.0 * x / SWAG.x - 1.0).powi(2))
}

/// `color` is given each point as measured from the anchor.
fn picture(size: Vec2, anchor: Vec2, color: impl Fn(Vec2) -> Color) -> Picture {
    Picture::new(&Image::from_fn(size.as_uvec2(), |at| color(at.as_vec2() + 0.5 - anchor)), anchor)
}

fn cover(distance: f32) -> f32 {
    (0.5 - distance).clamp(0.0, 1.0)
}

fn bunting(at: Vec2) -> Color {
    let width = SWAG.x / PENNANTS;
    let below = at.y - sag(at.x);
    let across = at.x.rem_euclid(width) - width / 2.0;
    let pennant = ((across.abs() - 14.0 + 0.42 * below) * 0.92).max(-below);
    let cord = below.abs() - 1.8;
    let color = palette::BODIES.0[(at.x / width) as usize % 3]
        .mix(palette::INK, if across > 0.0 { 0.25 } else { 0.0 });
    palette::INK.mix(color, cover(pennant + 2.0) * (1.0 - cover(cord))).faded(cover(pennant.min(cord)))
}

fn lantern(at: Vec2) -> Color {
    let from_middle = (at - vec2(0.0, 40.0)) / vec2(21.0, 23.0);
    let paper = (from_middle.length() - 1.0) * 21.0;
    let caps = (at.x.abs() - 9.0).max((at.y - 40.0).abs() - 27.0);
    let cord = at.x.abs() - if at.y > 69.0 { 2.5 } else { 1.0 };
    let rib = ((from_middle.x / (1.05 - from_middle.y.powi(2)).max(0.05).sqrt() * 2.0).rem_euclid(1.0) - 0.5)
        .abs()
        < 0.07;
    let light = (1.0 - 0.4 * from_middle.length_squared()) * if rib { 0.75 } else { 1.0 };
    palette::INK
        .mix(Color::BLACK.mix(Color::WHITE, light), cover(paper + 2.0))
        .faded(cover(paper.min(caps).min(cord)))
}
