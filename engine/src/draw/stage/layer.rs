//! The layers of a set, and what each asks of its files.

use glam::{IVec2, UVec2, ivec2, uvec2};
use strum::{VariantArray, VariantNames};

use super::{Depth, Picture, floor, seam};
use crate::draw::Image;

pub(super) const SIDE: UVec2 = uvec2(86, 480);

/// One layer of a [`Set`](super::Set). They are in order from the back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Layer {
    /// What lies at the horizon. It is fixed.
    Backdrop,
    /// The far mid layer: one tile, repeated.
    Far,
    /// The near mid layer: one tile, repeated.
    Near,
    /// The wall: a row of tiles between two side strips.
    Front,
    /// The floor: one trapezoid, repeated and sheared.
    Floor,
}

impl Layer {
    /// Every layer, from the back.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Returns its name in lower case, which is also how its files' names begin.
    pub const fn name(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self as usize]
    }

    /// Returns the size of one of its tiles as a file. The wall's layers are enlarged to 480 rows.
    pub const fn file_size(self) -> UVec2 {
        match self {
            Self::Backdrop => uvec2(562, 192),
            Self::Far => uvec2(362, 240),
            Self::Near => uvec2(408, 320),
            Self::Front => uvec2(1064, 480),
            Self::Floor => uvec2(400, 100),
        }
    }

    /// Returns its depth; for the floor, that of its back edge.
    pub const fn depth(self) -> Depth {
        match self {
            Self::Backdrop => Depth::HORIZON,
            Self::Far => Depth::FAR,
            Self::Near => Depth::NEAR,
            Self::Front | Self::Floor => Depth::WALL,
        }
    }
}

/// What a file is for, as its name says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A backdrop, a mid layer or the floor.
    Whole(Layer),
    /// The start room's backdrop.
    Start,
    Tile {
        left: String,
        right: String,
    },
    LeftSide {
        border: String,
    },
    RightSide {
        border: String,
    },
}

impl Role {
    pub fn of(stem: &str) -> Result<Self, String> {
        Ok(match stem.split('-').collect::<Vec<_>>()[..] {
            [first, ..] if first.starts_with("backdrop") => Self::Whole(Layer::Backdrop),
            ["start"] => Self::Start,
            ["far"] => Self::Whole(Layer::Far),
            ["near"] => Self::Whole(Layer::Near),
            ["floor"] => Self::Whole(Layer::Floor),
            ["front", left, right, _, ..] => Self::Tile { left: left.to_owned(), right: right.to_owned() },
            ["side", "left", border] => Self::LeftSide { border: border.to_owned() },
            ["side", "right", border] => Self::RightSide { border: border.to_owned() },
            _ => {
                return Err("its name is none of backdrop…, start, far, near, front-LEFT-RIGHT-NAME, \
                            side-left-BORDER, side-right-BORDER and floor"
                    .to_owned());
            }
        })
    }

    pub fn layer(&self) -> Layer {
        match self {
            Self::Whole(layer) => *layer,
            Self::Start => Layer::Backdrop,
            _ => Layer::Front,
        }
    }

    /// Checks `image`, and returns it the border that makes it join its neighbours.
    pub fn prepare(&self, image: &Image) -> Result<Picture, String> {
        let layer = self.layer();
        let size = image.size();
        let (what, wanted) = match self {
            Self::LeftSide { .. } | Self::RightSide { .. } => ("side", SIDE),
            _ => (layer.name(), layer.file_size()),
        };
        if size != wanted {
            return Err(format!("a {what} tile is {} × {}, not {} × {}", wanted.x, wanted.y, size.x, size.y));
        }
        let clamped = |at: IVec2| image.pixel(at.clamp(IVec2::ZERO, size.as_ivec2() - 1).as_uvec2());
        Ok(match layer {
            Layer::Backdrop | Layer::Front => Picture::bordered(size, clamped),
            Layer::Far | Layer::Near => {
                seam::check(image)?;
                Picture::bordered(size, |at| clamped(ivec2(at.x.rem_euclid(size.x as i32), at.y)))
            }
            Layer::Floor => {
                floor::check(image)?;
                Picture::bordered(size, |at| floor::continued(image, at))
            }
        })
    }
}
