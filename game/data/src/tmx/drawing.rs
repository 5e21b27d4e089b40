//! Flattens a map's layers into what is seen on each tile.

use std::fmt::Display;

use hecatia_sim::parse::quoted;
use hecatia_sim::units::Tile;
use hecatia_sim::world::Room;
use roxmltree::Node;

use super::tilesets::{FLIPS, Meaning};
use super::xml::{self, children, number};
use super::{Map, cells};
use crate::FileError;
use crate::merge::Origin;

const MOST_CELLS: usize = 65_536;
const MOST_MARKS: usize = 4096;
const DEEPEST_GROUP: usize = 16;
/// No tile is further from the map's corner.
const FURTHEST: f32 = 100_000.0;

/// A piece on a tile.
pub struct Mark {
    pub tile: Tile,
    /// Its name and options.
    pub words: String,
    pub is_an_object: bool,
    pub origin: Origin,
}

/// A rectangle object of the type `puzzle` or `prefab`.
pub struct Area<'a> {
    pub node: Node<'a, 'a>,
    pub first: Tile,
    pub last: Tile,
    pub origin: Origin,
}

/// What some layers show, from the lowest up. Its tiles count from the room's corner.
pub struct Drawing<'a> {
    pub size: Tile,
    pub marks: Vec<Mark>,
    pub areas: Vec<Area<'a>>,
    map: &'a Map<'a>,
    /// The size of a tile, in pixels.
    grid: [f32; 2],
    cells_left: usize,
}

impl<'a> Drawing<'a> {
    /// Reads the layers in `parent`, which is the map or a group. Hidden layers and objects are left out.
    pub fn of(map: &'a Map<'a>, parent: Node<'a, 'a>) -> Result<Self, FileError> {
        let fault = |cause: String| map.file.error(map.root, cause);
        let side = |name| number::<u16>(map.root, name).map(i32::from).map_err(fault);
        let grid = [side("tilewidth")?, side("tileheight")?].map(|it| it.max(1) as f32);
        let size = Tile::new(side("width")?, side("height")?);
        let mut drawing =
            Self { size, marks: Vec::new(), areas: Vec::new(), map, grid, cells_left: MOST_CELLS };
        let is_infinite = map.root.attribute("infinite") == Some("1");
        if !is_infinite {
            drawing.check_size()?;
        }
        drawing.add_layers(parent, [0.0; 2], 0)?;
        if is_infinite {
            drawing.crop();
            drawing.check_size()?;
        }
        let whole = drawing.size;
        let is_inside = |tile: Tile| (0..whole.x).contains(&tile.x) && (0..whole.y).contains(&tile.y);
        let corners =
            drawing.areas.iter().flat_map(|area| [(area.first, &area.origin), (area.last, &area.origin)]);
        let places = drawing.marks.iter().map(|mark| (mark.tile, &mark.origin)).chain(corners);
        if let Some((_, origin)) = places.into_iter().find(|it| !is_inside(it.0)) {
            return Err(origin.error("it is outside the room"));
        }
        Ok(drawing)
    }

    fn check_size(&self) -> Result<(), FileError> {
        let (Tile { x, y }, width, height) = (self.size, Room::MAX_WIDTH, Room::MAX_HEIGHT);
        if (1..=width as i32).contains(&x) && (1..=height as i32).contains(&y) {
            return Ok(());
        }
        let cause = format!("the map is {x} tiles by {y}, and a room is from 1 to {width} by {height}");
        Err(self.map.file.error(self.map.root, cause))
    }

    /// Makes the room of an infinite map the rectangle around what is painted.
    fn crop(&mut self) {
        let painted = || self.marks.iter().filter(|mark| !mark.is_an_object).map(|mark| mark.tile);
        let corner =
            |pick: fn(i32, i32) -> i32| painted().reduce(|a, b| Tile::new(pick(a.x, b.x), pick(a.y, b.y)));
        let first = corner(i32::min).unwrap_or_default();
        self.size = corner(i32::max).map_or(Tile::default(), |last| last - first + Tile::new(1, 1));
        let corners = self.areas.iter_mut().flat_map(|area| [&mut area.first, &mut area.last]);
        for tile in self.marks.iter_mut().map(|mark| &mut mark.tile).chain(corners) {
            *tile = *tile - first;
        }
    }

    fn add_layers(&mut self, parent: Node<'a, 'a>, offset: [f32; 2], depth: usize) -> Result<(), FileError> {
        for layer in parent.children().filter(|&it| it.is_element() && is_shown(it)) {
            let origin = self.origin(layer, layer, None);
            let own = pair(layer, "offsetx", "offsety").map_err(|cause| origin.error(cause))?;
            let offset = [offset[0] + own[0], offset[1] + own[1]];
            match layer.tag_name().name() {
                "group" if depth == DEEPEST_GROUP => {
                    return Err(origin.error("its groups are nested too deep"));
                }
                "group" => self.add_layers(layer, offset, depth + 1)?,
                "layer" => self.add_cells(layer, offset)?,
                "objectgroup" => {
                    for object in children(layer, "object").filter(|&it| is_shown(it)) {
                        self.add_object(layer, object, offset)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_cells(&mut self, layer: Node, offset: [f32; 2]) -> Result<(), FileError> {
        let cells = cells::of(layer, &mut self.cells_left);
        let shift = self.tile_at([offset[0] + self.grid[0] / 2.0, offset[1] + self.grid[1] / 2.0]);
        for (cell, gid) in cells.map_err(|cause| self.origin(layer, layer, None).error(cause))? {
            let tile = cell + shift;
            let origin = self.origin(layer, layer, Some(tile));
            let (tileset, meaning) = self.map.tilesets.find(gid).map_err(|cause| origin.error(cause))?;
            let meaning = meaning.map_err(|cause| origin.error(cause))?;
            if tileset.shift != 0.0 {
                let name = quoted(&meaning.name);
                let advice = "erase it, and put it on an object layer with Insert Tile";
                return Err(origin.error(format_args!("{name} is not seen where it was stamped; {advice}")));
            }
            self.add_mark(Mark { tile, words: meaning.words(), is_an_object: false, origin })?;
        }
        Ok(())
    }

    fn add_object(&mut self, layer: Node, object: Node<'a, 'a>, offset: [f32; 2]) -> Result<(), FileError> {
        let unplaced = self.origin(layer, object, None);
        let fault = |cause: String| unplaced.error(cause);
        let [x, y] = pair(object, "x", "y").map_err(fault)?;
        let (x, y) = (x + offset[0], y + offset[1]);
        let [width, height] = pair(object, "width", "height").map_err(fault)?;
        let gid: u32 = number(object, "gid").map_err(fault)?;
        let (meaning, point) = if gid == 0 {
            (Ok(Meaning::default()), [x + width / 2.0, y + height / 2.0])
        } else {
            // A picture stands on the tile under the middle of its foot.
            let (tileset, meaning) = self.map.tilesets.find(gid).map_err(fault)?;
            let [across, down] = tileset.alignment;
            let foot =
                [x + tileset.shift + width * (0.5 - across), y + height * (1.0 - down) - self.grid[1] / 2.0];
            (
                meaning
                    .cloned()
                    .or_else(|cause| xml::type_of(object).map(|_| Meaning::default()).ok_or(cause)),
                foot,
            )
        };
        let tile = self.tile_at(point);
        let origin = self.origin(layer, object, Some(tile));
        let meaning = meaning.map_err(|cause| origin.error(cause))?.with(object);
        let is_one_sided = ["hazard", "furniture"].iter().any(|it| meaning.name.starts_with(it));
        match meaning.name.as_str() {
            _ if object.has_attribute("template") => {
                Err(origin.error("it is made from a template; choose Detach"))
            }
            // A shape or a text with no type is a note of hers.
            "" => Ok(()),
            _ if number::<f32>(object, "rotation").map_err(fault)? % 360.0 != 0.0 => {
                Err(origin.error("it is rotated, and the game cannot turn it; set its rotation to 0"))
            }
            _ if gid & FLIPS != 0 && is_one_sided => {
                Err(origin.error("it is flipped, and the game cannot flip it; use the tileset's own"))
            }
            "puzzle" | "prefab" => {
                let [across, down] = self.grid.map(|side| side / 2.0);
                let first = self.tile_at([x + across, y + down]);
                let last = self.tile_at([x + width - across, y + height - down]);
                self.areas.push(Area { node: object, first, last, origin });
                Ok(())
            }
            "track" => {
                let line = children(object, "polyline").find_map(|it| it.attribute("points"));
                for point in line.ok_or_else(|| origin.error("a track is a polyline"))?.split_whitespace() {
                    let point = point
                        .split_once(',')
                        .and_then(|(x, y)| x.parse::<f32>().ok().zip(y.parse::<f32>().ok()));
                    let (across, down) = point.ok_or_else(|| origin.error("its points are damaged"))?;
                    let tile = self.tile_at([x + across, y + down]);
                    let origin = self.origin(layer, object, Some(tile));
                    self.add_mark(Mark { tile, words: "waypoint".to_owned(), is_an_object: true, origin })?;
                }
                Ok(())
            }
            _ => {
                let (words, shift) = without_shift(&meaning.words()).map_err(|cause| origin.error(cause))?;
                self.add_mark(Mark { tile: tile + shift, words, is_an_object: true, origin })
            }
        }
    }

    fn add_mark(&mut self, mark: Mark) -> Result<(), FileError> {
        if self.marks.len() == MOST_MARKS {
            return Err(mark.origin.error(format_args!("a map has at most {MOST_MARKS} tiles and objects")));
        }
        self.marks.push(mark);
        Ok(())
    }

    fn tile_at(&self, point: [f32; 2]) -> Tile {
        let [x, y] =
            [0, 1].map(|axis| (point[axis] / self.grid[axis]).floor().clamp(-FURTHEST, FURTHEST) as i32);
        Tile::new(x, y)
    }

    /// Names a tile as Tiled's status bar does, from 0.
    fn origin(&self, layer: Node, node: Node, tile: Option<Tile>) -> Origin {
        let name = quoted(layer.attribute("name").unwrap_or_default());
        let tile = tile.map(|Tile { x, y }| format!(", tile {x}, {y}")).unwrap_or_default();
        self.map.origin(node, format_args!("layer {name}{tile}"))
    }
}

impl Map<'_> {
    pub(super) fn origin(&self, node: Node, place: impl Display) -> Origin {
        Origin::new(&self.file.path, self.file.line_of(node), place.to_string())
    }
}

fn is_shown(node: Node) -> bool {
    node.attribute("visible") != Some("0") && node.attribute("opacity") != Some("0")
}

fn pair(node: Node, first: &str, second: &str) -> Result<[f32; 2], String> {
    let both = [number::<f32>(node, first)?, number(node, second)?];
    if both.iter().all(|it| it.is_finite()) {
        Ok(both)
    } else {
        Err(format!("its {first} or {second} is no number"))
    }
}

/// Takes out the word `shift=X,Y`, which is the way from the foot of a hazard's picture to its origin.
fn without_shift(words: &str) -> Result<(String, Tile), String> {
    let Some((before, rest)) = words.split_once(" shift=") else {
        return Ok((words.to_owned(), Tile::default()));
    };
    let (shift, after) = rest.split_once(' ').unwrap_or((rest, ""));
    let shift = shift.split_once(',').and_then(|(x, y)| x.parse::<i8>().ok().zip(y.parse::<i8>().ok()));
    let (x, y) = shift.ok_or("its shift is not X,Y")?;
    Ok((format!("{before} {after}"), Tile::new(x.into(), y.into())))
}
