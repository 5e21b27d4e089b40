//! Cuts a map's tilesets into frames.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec2, ivec2, uvec2, vec2};
use tiled::{FillMode, ObjectAlignment, TileRenderSize, Tileset};

use super::files::{Files, tidy};
use super::grid::Grid;
use super::tile::Style;
use super::{Object, Properties, Tile, TileId};
use crate::Error;
use crate::draw::{Animation, Atlas, Cut, Filter, Frame, Image, Strip};

/// Adds pictures to an atlas, and remembers them so that they can be taken out again.
pub(super) struct Pictures<'a> {
    pub atlas: &'a mut Atlas,
    pub files: &'a Files<'a>,
    pub strips: Vec<Strip>,
}

impl Pictures<'_> {
    /// Adds pictures of one size, anchored in the middle so that they flip in place.
    pub fn add(&mut self, images: Vec<Image>) -> Result<Strip, Error> {
        let anchor = images.first().map_or(Vec2::ZERO, |image| image.size().as_vec2() / 2.0);
        let strip = self.atlas.add_frames(images, anchor, Filter::Sharp)?;
        self.strips.push(strip);
        Ok(strip)
    }

    /// Returns each tile's number, frame and size, in order of number.
    fn of_tileset(&mut self, set: &Tileset) -> Result<Vec<(u32, Frame, UVec2)>, Error> {
        if let Some(image) = &set.image {
            let (sheet, size) = (self.files.image(image)?, uvec2(set.tile_width, set.tile_height));
            let cut = Cut::all(size).margin(set.margin).spacing(set.spacing);
            let strip = self.add(cut.frames(&sheet)?)?;
            return Ok((0..strip.count()).map(|index| (index as u32, strip.frame(index), size)).collect());
        }
        let mut tiles: Vec<_> = set.tiles().collect();
        tiles.sort_by_key(|tile| tile.0);
        let mut frames = Vec::new();
        // Tiles that are parts of one picture come together.
        let mut last: Option<(&tiled::Image, Image)> = None;
        for (number, tile) in &tiles {
            let (Some(image), Some(part)) = (&tile.image, &tile.image_rect) else { continue };
            let whole = match last.take() {
                Some((source, whole)) if source == image => whole,
                _ => self.files.image(image)?,
            };
            let origin = ivec2(part.x, part.y).as_uvec2();
            let size = ivec2(part.width, part.height).as_uvec2();
            let size = UVec2::select(size.cmpeq(UVec2::ZERO), whole.size(), size);
            frames.push((
                *number,
                self.add(Cut::new(size, 1).origin(origin).frames(&whole)?)?.frame(0),
                size,
            ));
            last = Some((image, whole));
        }
        Ok(frames)
    }
}

/// The tiles of all of a map's tilesets, end to end.
#[derive(Default)]
pub(super) struct Tilesets<'a> {
    pub tiles: Vec<Tile>,
    sets: Vec<(&'a Tileset, Range<usize>)>,
}

impl<'a> Tilesets<'a> {
    /// Returns where the tiles of `set` are, if it has been added.
    pub fn range_of(&self, set: &Tileset) -> Option<Range<usize>> {
        // A template can reach one of the map's tilesets by another path.
        let is_same = |other: &Tileset| {
            std::ptr::eq(set, other) || other.source != set.source && tidy(&other.source) == tidy(&set.source)
        };
        self.sets.iter().find(|known| is_same(known.0)).map(|known| known.1.clone())
    }

    /// Finds a tile of one tileset by its number.
    pub fn find(&self, range: Range<usize>, number: u32) -> Option<&Tile> {
        let tiles = &self.tiles[range];
        // Only a collection of images has gaps in its numbers.
        let direct = tiles.get(number as usize).filter(|tile| tile.number == number);
        direct.or_else(|| tiles.get(tiles.binary_search_by_key(&number, |tile| tile.number).ok()?))
    }

    pub fn add(
        &mut self,
        set: &'a Tileset,
        grid: &Grid,
        pictures: &mut Pictures,
    ) -> Result<Range<usize>, Error> {
        if let Some(range) = self.range_of(set) {
            return Ok(range);
        }
        let within = |cause: &dyn std::fmt::Display| {
            Error::in_file(tidy(&set.source).display(), format_args!("tileset `{}`: {cause}", set.name))
        };
        let (first, name, style) = (self.tiles.len(), Arc::<str>::from(&*set.name), style(set, grid));
        for (number, frame, size) in pictures.of_tileset(set).map_err(|error| within(&error))? {
            let details = set.get_tile(number);
            let details = details.as_deref();
            let shapes =
                details.and_then(|tile| tile.collision.as_ref()).map_or(&[][..], |layer| layer.object_data());
            self.tiles.push(Tile {
                id: TileId(self.tiles.len() as u32),
                tileset: name.clone(),
                number,
                class: details.map(|tile| tile.user_type.clone()).unwrap_or_default(),
                properties: details.map(|tile| Properties::new(&tile.properties)).unwrap_or_default(),
                size: size.as_vec2(),
                shapes: shapes.iter().map(|shape| Object::new(shape, None, None, Vec2::ZERO)).collect(),
                frame,
                animation: None,
                style,
            });
        }
        let range = first..self.tiles.len();
        for index in range.clone() {
            let number = self.tiles[index].number;
            let steps = set.get_tile(number).and_then(|tile| tile.animation.clone()).unwrap_or_default();
            let (mut frames, mut ids) = (Vec::new(), Vec::new());
            for step in steps {
                let missing = || {
                    within(&format_args!(
                        "tile {number} is animated with tile {}, which it lacks",
                        step.tile_id
                    ))
                };
                let tile = self.find(range.clone(), step.tile_id).ok_or_else(missing)?;
                frames.push((tile.frame, Duration::from_millis(step.duration.into())));
                ids.push(tile.id);
            }
            self.tiles[index].animation = Animation::new(frames).ok().map(|animation| (animation, ids));
        }
        self.sets.push((set, range.clone()));
        Ok(range)
    }
}

fn style(set: &Tileset, grid: &Grid) -> Style {
    let pivot = match set.object_alignment {
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::Unspecified if grid.is_isometric() => vec2(0.5, 1.0),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => vec2(0.0, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
    };
    Style {
        offset: ivec2(set.offset_x, set.offset_y).as_vec2(),
        fills_cell: set.tile_render_size == TileRenderSize::Grid,
        keeps_shape: set.fill_mode == FillMode::PreserveAspectFit,
        pivot,
    }
}
