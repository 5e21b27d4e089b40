//! The tileset of ground, and its terrain set.
//!
//! The game paints most rooms with no grid, so no small set of tiles can show one. Each tile of the room is therefore
//! cut from the game's own picture of it. The terrain brush replaces those that it touches with plain ones, which are cut
//! from pictures of samples. Either kind says what it is in its type, so no edit can hide under an old picture.

use hecatia_sim::units::{Ground, Tile};
use hecatia_sim::world::Room;

use super::picture::{CLEAR, over};
use super::{Painter, Picture, SCENERY_CORNER, TILE, xml};

const COLUMNS: i32 = 16;
/// The neighbours of a tile, in the order of a Wang id.
const CLOCKWISE: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// The samples lie this many tiles apart, in rows of `SAMPLES.x`.
const SPACING: i32 = 4;
const SAMPLES: Tile = Tile::new(6, 3);

/// What the terrain brush can paint. The first is the floor, which the others are edged with.
pub struct Terrain {
    pub title: String,
    /// The type of its tiles.
    pub name: String,
    pub ground: Ground,
}

/// A tile is twice as tall as its cell, since a wall rises over the one behind it.
#[derive(PartialEq)]
struct GroundTile {
    name: String,
    /// Its terrain, and a bit for each side and corner where that goes on.
    shape: Option<(usize, u8)>,
    picture: Picture,
}

pub struct GroundSet {
    terrains: Vec<Terrain>,
    tiles: Vec<GroundTile>,
    /// How many of the tiles, from the first, the brush chooses from.
    plain: usize,
}

impl GroundSet {
    /// Paints the plain tiles. `sample` makes a room of floor with a terrain on some tiles.
    pub fn new<P: Painter>(
        terrains: Vec<Terrain>,
        sample: impl Fn(&Terrain, &[Tile]) -> Room,
        painter: &mut P,
    ) -> Result<Self, P::Error> {
        let mut tiles = Vec::new();
        let shapes = Vec::from_iter((0..=u8::MAX).filter(|&mask| reduced(mask) == mask));
        for (index, terrain) in terrains.iter().enumerate() {
            // Floor has no edges, only variety. The others are filled up to whole rows.
            let solid = std::iter::repeat_n(u8::MAX, if index == 0 { COLUMNS as usize } else { 1 });
            let masks = Vec::from_iter(solid.chain(shapes.iter().copied().filter(|_| index > 0)));
            for masks in masks.chunks((SAMPLES.x * SAMPLES.y) as usize) {
                let middles = (0..).map(|slot| match index {
                    0 => Tile::new(SPACING + slot, SPACING),
                    _ => Tile::new(slot % SAMPLES.x, slot / SAMPLES.x) * SPACING + Tile::new(2, 2),
                });
                let placed = Vec::from_iter(masks.iter().copied().zip(middles));
                let painted = placed.iter().flat_map(|&(mask, middle)| {
                    let joined = neighbours(middle).enumerate().filter(move |it| mask >> it.0 & 1 == 1);
                    joined.map(|it| it.1).chain([middle])
                });
                let room = sample(terrain, &Vec::from_iter(painted));
                let scenery = painter.scenery(&room, false)?;
                tiles.extend(placed.iter().map(|&(mask, middle)| GroundTile {
                    name: terrain.name.clone(),
                    shape: Some((index, mask)),
                    picture: cut(&scenery, &room, middle),
                }));
            }
        }
        Ok(Self { terrains, plain: tiles.len(), tiles })
    }

    /// Adds the tiles of `room`, and returns their ids row by row. `kind` gives each one's type, and its terrain's.
    pub fn add<P: Painter>(
        &mut self,
        room: &Room,
        kind: impl Fn(Tile) -> (String, String),
        painter: &mut P,
    ) -> Result<Vec<usize>, P::Error> {
        let scenery = painter.scenery(room, true)?;
        let kinds = Vec::from_iter(room.tiles().map(|(tile, _)| kind(tile)));
        let mut ids = Vec::new();
        for ((at, _), (name, terrain)) in room.tiles().zip(&kinds) {
            let goes_on =
                |it: Tile| !room.contains(it) || kinds[(it.y * room.size().x + it.x) as usize].1 == *terrain;
            let mask = neighbours(at).enumerate().map(|(bit, it)| u8::from(goes_on(it)) << bit).sum();
            let shape = self.terrains.iter().position(|it| it.name == *terrain).map(|it| (it, reduced(mask)));
            let tile = GroundTile { name: name.clone(), shape, picture: cut(&scenery, room, at) };
            ids.push(self.tiles.iter().position(|it| *it == tile).unwrap_or(self.tiles.len()));
            if ids.last() == Some(&self.tiles.len()) {
                self.tiles.push(tile);
            }
        }
        Ok(ids)
    }

    /// Returns how many ids it takes up.
    pub fn count(&self) -> usize {
        self.tiles.len().next_multiple_of(COLUMNS as usize)
    }

    pub fn sheet(&self) -> Picture {
        Picture::from_fn(COLUMNS * TILE, self.count() as i32 / COLUMNS * 2 * TILE, |x, y| {
            let tile = self.tiles.get((y / (2 * TILE) * COLUMNS + x / TILE) as usize);
            tile.map_or(CLEAR, |tile| tile.picture.pixel(x % TILE, y % (2 * TILE)))
        })
    }

    /// Returns the `.tsx` file. `sheet` is the name of its picture's file.
    pub fn to_xml(&self, sheet: &str) -> String {
        let (count, tall) = (self.count() as i32, 2 * TILE);
        let mut text = format!(
            "{}<tileset version=\"1.8\" name=\"ground\" tilewidth=\"{TILE}\" tileheight=\"{tall}\" tilecount=\"{count}\" \
             columns=\"{COLUMNS}\">\n <image source=\"{}\" width=\"{}\" height=\"{}\"/>\n",
            xml::HEADER,
            xml::escape(sheet),
            COLUMNS * TILE,
            count / COLUMNS * tall,
        );
        for (id, tile) in self.tiles.iter().enumerate() {
            // A lone tile of lava has floor on every side, and the brush must not take it for floor.
            let is_chosen = id < self.plain && tile.shape.is_some_and(|it| it.1 != 0);
            let chance = if is_chosen { "" } else { " probability=\"0\"" };
            text += &format!(" <tile id=\"{id}\" type=\"{}\"{chance}/>\n", xml::escape(&tile.name));
        }
        text += " <wangsets>\n  <wangset name=\"room\" type=\"mixed\" tile=\"0\">\n";
        for (index, terrain) in self.terrains.iter().enumerate() {
            let icon = self.tiles.iter().position(|it| it.shape == Some((index, u8::MAX))).unwrap_or(0);
            let (title, colour) = (xml::escape(&terrain.title), colour_of(terrain.ground));
            text += &format!(
                "   <wangcolor name=\"{title}\" color=\"#{colour:06x}\" tile=\"{icon}\" probability=\"1\"/>\n"
            );
        }
        for (id, (terrain, mask)) in
            self.tiles.iter().enumerate().filter_map(|(id, it)| Some((id, it.shape?)))
        {
            let colours = (0..8).map(|bit| (1 + terrain * usize::from(mask >> bit & 1)).to_string());
            text +=
                &format!("   <wangtile tileid=\"{id}\" wangid=\"{}\"/>\n", Vec::from_iter(colours).join(","));
        }
        text + "  </wangset>\n </wangsets>\n</tileset>\n"
    }
}

fn neighbours(tile: Tile) -> impl Iterator<Item = Tile> {
    CLOCKWISE.into_iter().map(move |(x, y)| tile + Tile::new(x, y))
}

/// Keeps only the corners that have both their sides.
fn reduced(mask: u8) -> u8 {
    let sides = mask & 0b0101_0101;
    sides | mask & sides.rotate_left(1) & sides.rotate_right(1)
}

/// Cuts out a tile. What a wall hides of the open tile behind it belongs to the wall, and goes when it is painted out.
fn cut([ground, walls]: &[Picture; 2], room: &Room, tile: Tile) -> Picture {
    let is_closed = |tile| {
        let ground = room.ground(tile);
        ground.is_a_wall() || matches!(ground, Ground::Fence | Ground::Outside)
    };
    let up = Tile::new(0, -1);
    let rises = |wall: Tile| room.contains(wall) && is_closed(wall) && !is_closed(wall + up);
    let shows_top = rises(tile) || tile.y == 0 && room.size().y < Room::MAX_HEIGHT as i32;
    let is_behind = rises(tile - up);
    let corner = (tile + SCENERY_CORNER + up) * TILE;
    Picture::from_fn(TILE, 2 * TILE, |x, y| {
        let [ground, wall] = [ground, walls].map(|it| it.pixel(corner.x + x, corner.y + y));
        match y < TILE {
            true if shows_top => wall,
            true => CLEAR,
            false => over(if is_behind { CLEAR } else { wall }, ground),
        }
    })
}

fn colour_of(ground: Ground) -> u32 {
    match ground {
        Ground::Floor => 0xc8c0b0,
        Ground::Lava => 0xff6020,
        Ground::Water => 0x3080ff,
        Ground::Hole => 0x301848,
        Ground::Grass => 0x50c040,
        Ground::Mosaic => 0xe0b040,
        _ => 0x606070,
    }
}
