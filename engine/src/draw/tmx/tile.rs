use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};
use std::time::Duration;

use glam::{Vec2, Vec2Swizzles, vec2};

use super::cells::Cell;
use super::grid::box_around;
use super::{Object, Properties};
use crate::draw::{Animation, Frame, Rect, Sprite};

/// One of a map's tiles, whichever tileset it is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileId(pub(super) u32);

impl TileId {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A tile of a tileset.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// What names it in its map.
    pub id: TileId,
    /// The name of its tileset.
    pub tileset: std::sync::Arc<str>,
    /// Its ID in its tileset, as Tiled shows it.
    pub number: u32,
    /// Its class, or type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The width and height of its picture.
    pub size: Vec2,
    /// What was drawn on it in Tiled's collision editor, measured from its picture's top left corner.
    pub shapes: Vec<Object>,
    pub(super) frame: Frame,
    /// The frames, and the tile that each is from.
    pub(super) animation: Option<(Animation, Vec<TileId>)>,
    pub(super) style: Style,
}

/// How a tileset's tiles are placed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub offset: Vec2,
    pub fills_cell: bool,
    pub keeps_shape: bool,
    /// The point of a tile object that is at its position, from 0 to 1 each way.
    pub pivot: Vec2,
}

/// Where a tile's picture goes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    pub centre: Vec2,
    scale: Vec2,
    radians: f32,
}

impl Tile {
    /// Returns its picture at `time`, anchored in the middle: for a coin or a crate that the game draws by itself.
    pub fn frame_at(&self, time: Duration) -> Frame {
        self.animation.as_ref().map_or(self.frame, |animation| animation.0.frame_at(time))
    }

    /// Returns the tile whose picture it shows at `time`.
    #[inline]
    pub(super) fn shown<'a>(&'a self, tiles: &'a [Tile], time: Duration) -> &'a Tile {
        self.animation.as_ref().map_or(self, |(animation, ids)| &tiles[ids[animation.index_at(time)].index()])
    }

    /// Returns the size that it is drawn at on a tile layer.
    #[inline]
    pub(super) fn size_in_cell(&self, cell_size: Vec2) -> Vec2 {
        if self.style.fills_cell { cell_size } else { self.size }
    }

    /// Fits its picture to a box of `size` whose bottom left corner is at zero.
    #[inline]
    pub(super) fn pose(&self, cell: Cell, size: Vec2, is_hexagonal: bool) -> Pose {
        let mut scale = size / self.size;
        if self.style.keeps_shape {
            scale = Vec2::splat(scale.min_element());
        }
        let mut centre = size * vec2(0.5, -0.5) + self.style.offset * scale;
        let sign = |flag| if cell.has(flag) { -1.0 } else { 1.0 };
        let mut mirror = vec2(sign(Cell::FLIP_X), sign(Cell::FLIP_Y));
        let mut radians = 0.0;
        if is_hexagonal {
            let sixths = u8::from(cell.has(Cell::FLIP_DIAGONAL)) + 2 * u8::from(cell.has(Cell::TURN_120));
            radians = f32::from(sixths) * FRAC_PI_3;
        } else if cell.has(Cell::FLIP_DIAGONAL) {
            radians = FRAC_PI_2;
            mirror = mirror.yx() * vec2(1.0, -1.0);
            centre += (size.y - size.x) / 2.0;
        }
        Pose { centre, scale: scale * mirror, radians }
    }
}

impl Pose {
    /// Turns it about zero.
    pub fn turned(self, radians: f32) -> Self {
        Self {
            centre: Vec2::from_angle(radians).rotate(self.centre),
            radians: self.radians + radians,
            ..self
        }
    }

    /// Returns the box around a picture of `size` in this pose.
    pub fn bounds(self, size: Vec2) -> Rect {
        let turn = Vec2::from_angle(self.radians);
        box_around(
            Rect::centred(Vec2::ZERO, size * self.scale)
                .corners()
                .map(|corner| self.centre + turn.rotate(corner)),
        )
    }

    /// Returns `frame` in this pose, moved to `origin`, and sorted as if it stood at y = `ground`.
    #[inline]
    pub fn sprite(self, frame: Frame, origin: Vec2, ground: f32) -> Sprite {
        let centre = origin + self.centre;
        Sprite::new(frame, vec2(centre.x, ground))
            .lift(ground - centre.y)
            .scale(self.scale)
            .rotation(self.radians)
    }
}
