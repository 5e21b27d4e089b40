//! A room's landscape: ground with no grid in it, and the trees, rocks or houses that close the room in.

mod border;
mod paint;

use hecatia_engine::draw::{Color, Sprite};
use hecatia_sim::units::{Ground, Tile};
use hecatia_sim::world::Room;

use crate::views::art::{Art, LandscapeArt};
use crate::views::space::scatter;

/// The steps from the floor at which the land beyond it is darkest.
const DEEPEST: i32 = 4;

/// The sprites of a landscape, none of which move.
#[derive(Default)]
pub struct Landscape {
    /// What lies under the room's tiles, and the light over them.
    pub under: Vec<Sprite>,
    pub over: Vec<Sprite>,
    pub standing: Vec<Sprite>,
    pub lamps: Vec<Tile>,
}

/// What a landscape is laid out from.
#[derive(Clone, Copy)]
struct Site<'a> {
    room: &'a Room,
    art: &'a Art,
    land: &'a LandscapeArt,
    /// The colour of its lamps and its sunlight.
    glow: Color,
    /// Differs from room to room, so that no two have the same trees.
    salt: u32,
}

impl Landscape {
    pub fn new(room: &Room, art: &Art) -> Self {
        let mut landscape = Self::default();
        let skin = art.skin(&room.skin);
        if let Some(land) = &skin.landscape {
            let firm = room.tiles().filter(|(_, ground)| ground.is_firm());
            let salt = firm.map(|(tile, _)| (tile.x * tile.y) as u32).sum::<u32>() << 8;
            let site = Site { room, art, land, glow: skin.skin.glow.map_or(Color::WHITE, Color::hex), salt };
            paint::add(site, &mut landscape);
            border::add(site, &mut landscape);
        }
        landscape
    }
}

/// Returns the room with open land in place of each wall that a landscape stands in for, or that is far from the floor.
pub fn without_hidden_walls(room: &Room, art: &Art) -> Room {
    let mut cleared = room.clone();
    if art.skin(&room.skin).landscape.is_none() {
        return cleared;
    }
    for (tile, ground) in
        room.tiles().filter(|&(tile, ground)| is_closed(ground) && !is_in_a_puzzle(room, tile))
    {
        let is_hedged = landscape_of(room, art, ground).is_some_and(|land| land.hedge.is_some());
        if is_hedged || depth(room, tile) > 1 {
            cleared.set(tile, Ground::Outside);
        }
    }
    cleared
}

/// Whether the skin's ornaments may hang on `tile`. On a puzzle's walls they would be taken for its parts.
pub fn takes_trim(room: &Room, art: &Art, tile: Tile) -> bool {
    art.skin(&room.skin).landscape.is_none() || !is_in_a_puzzle(room, tile) && !has_tall_face(room, art, tile)
}

/// Whether the wall on `tile` shows a landscape's tall face: it has floor before it, and none behind it to hide.
fn has_tall_face(room: &Room, art: &Art, tile: Tile) -> bool {
    let ground = room.ground(tile);
    art.skin(&room.skin).landscape.is_some()
        && (ground.is_a_wall() || ground == Ground::Fence)
        && !is_in_a_puzzle(room, tile)
        && is_floor(ground_near(room, tile + Tile::new(0, 1)))
        && is_closed(ground_near(room, tile - Tile::new(0, 1)))
        && landscape_of(room, art, ground).is_some_and(|land| land.face.is_some())
}

/// Returns the landscape that `ground` belongs to. A facade has its building's.
fn landscape_of<'a>(room: &Room, art: &'a Art, ground: Ground) -> Option<&'a LandscapeArt> {
    let skin = if let Ground::Facade(way) = ground { &room.facades[way as usize] } else { &room.skin };
    art.skin(skin).landscape.as_ref()
}

/// A puzzle keeps plain walls, so that its tiles can be counted.
fn is_in_a_puzzle(room: &Room, tile: Tile) -> bool {
    room.puzzle.as_ref().is_some_and(|puzzle| puzzle.area.contains(tile))
}

fn is_closed(ground: Ground) -> bool {
    ground.is_a_wall() || matches!(ground, Ground::Fence | Ground::Outside)
}

/// Whether `ground` is within the walls.
fn is_floor(ground: Ground) -> bool {
    !is_closed(ground) && !matches!(ground, Ground::Path | Ground::Door(_))
}

/// Returns the ground at `tile`. What is at the screen's edge runs on past it.
fn ground_near(room: &Room, tile: Tile) -> Ground {
    let size = room.size();
    room.ground(Tile::new(tile.x.clamp(0, size.x - 1), tile.y.clamp(0, size.y - 1)))
}

/// Returns the steps from `tile` to the floor, counting diagonals.
fn depth(room: &Room, tile: Tile) -> i32 {
    let reaches = |&steps: &i32| {
        block(Tile::new(-steps, -steps), Tile::new(steps, steps)).any(|it| is_floor(room.ground(tile + it)))
    };
    (0..DEEPEST).find(reaches).unwrap_or(DEEPEST)
}

/// Yields the tiles from `first` to `last`, row by row.
fn block(first: Tile, last: Tile) -> impl Iterator<Item = Tile> + Clone {
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
}

impl Site<'_> {
    fn ground(self, tile: Tile) -> Ground {
        ground_near(self.room, tile)
    }

    /// Returns a number from 0 up to 1 that is fixed by the room, `tile` and `salt`.
    fn chance(self, tile: Tile, salt: u32) -> f32 {
        scatter(tile, self.salt + salt)
    }
}
