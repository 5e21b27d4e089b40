//! Walls, fences and the facades of the buildings next door, with what hangs on them.

use hecatia_engine::draw::{Atlas, Sprite, Strip, Tilemap, Tiling};
use hecatia_engine::vec2;
use hecatia_sim::units::{Direction, Ground, Tile};
use hecatia_sim::world::{FoePlacement, Room};

use super::ground;
use crate::Error;
use crate::views::art::{Art, SkinArt};
use crate::views::space::{TILE, corner, scatter};

/// The gap between ornaments in tiles, unless the skin sets one.
const TRIM_SPACING: u8 = 2;
const FACADE_WINDOW_SPACING: i32 = 3;

pub fn layers(room: &Room, art: &Art, atlas: &Atlas) -> Result<Vec<Tilemap>, Error> {
    let own = art.skin(&room.skin);
    let facades =
        Direction::ALL.map(|way| (Ground::Facade(way), art.skin(&room.facades[way as usize]).facade));
    let layer = |(ground, strip): (Ground, Strip)| {
        ground::layer(room, atlas, Tiling::Auto(strip), tiles_of(room, ground))
    };
    [(Ground::Wall, own.wall), (Ground::Fence, own.fence)].into_iter().chain(facades).map(layer).collect()
}

/// Walls at the top and sides of the screen run on past it. At the bottom only the thick ones do.
fn tiles_of(room: &Room, ground: Ground) -> impl Iterator<Item = Tile> {
    let size = room.size();
    let runs_on = ground.is_a_wall();
    let beside = i32::from(runs_on && size.x == Room::MAX_WIDTH as i32);
    let above = i32::from(runs_on && size.y == Room::MAX_HEIGHT as i32);
    let tiles = (-above..size.y + 2 * above)
        .flat_map(move |y| (-beside..size.x + beside).map(move |x| Tile::new(x, y)));
    tiles.filter(move |tile| {
        let nearest = Tile::new(tile.x.clamp(0, size.x - 1), tile.y.clamp(0, size.y - 1));
        room.ground(nearest) == ground && (tile.y < size.y || is_thick(room, nearest))
    })
}

fn is_thick(room: &Room, tile: Tile) -> bool {
    room.size().y == Room::MAX_HEIGHT as i32 && room.ground(tile.toward(Direction::Up)).is_a_wall()
}

/// Returns a window or an ornament for some faces of a wall, moss for some tops, and gloom for a face that is outside.
/// Each sorts just after its wall.
pub fn dress(room: &Room, art: &Art, tile: Tile) -> Option<Sprite> {
    let ground = room.ground(tile);
    let below = tile.toward(Direction::Down);
    let skin @ SkinArt { skin: fields, .. } = match ground {
        Ground::Wall => art.skin(&room.skin),
        Ground::Facade(way) => art.skin(&room.facades[way as usize]),
        _ => return None,
    };
    let on_wall = |frame, rise| Sprite::new(frame, corner(tile) + vec2(0.0, TILE)).lift(rise);
    let shows_face =
        if room.contains(below) { !room.ground(below).is_a_wall() } else { !is_thick(room, tile) };
    let faces_out = !room.contains(below) || matches!(room.ground(below), Ground::Outside | Ground::Path);
    let is_closet = room.planted.iter().any(|foe| foe.tile == below && foe.post == FoePlacement::Closet);
    let spacing = i32::from(fields.trim_w.unwrap_or(TRIM_SPACING).max(1));
    match () {
        () if is_closet => None,
        () if shows_face && faces_out => Some(on_wall(art.room.wall_gloom.frame(0), TILE)),
        () if room.windows.contains(&tile)
            || shows_face && ground != Ground::Wall && tile.x % FACADE_WINDOW_SPACING == 1 =>
        {
            Some(on_wall(skin.window.at(scatter(Tile::new(0, tile.y), room.windows.len() as u32)), TILE))
        }
        () if shows_face && tile.x % spacing == 0 && scatter(tile, 2) < 0.8 => {
            // Every other ornament shows what the room is for.
            let turn = (tile.x / spacing) as usize;
            let own = art.furniture(room).filter(|_| turn % 2 == 1 && ground == Ground::Wall);
            let frame =
                own.map_or(skin.trim.frame(turn * 3 + tile.y as usize), |own| own.trim.frame(turn / 2));
            let drop = fields.trim_drop().map_or((scatter(tile, 8) * 4.0).floor() - 2.0, f32::from);
            Some(Sprite::new(frame, corner(tile) + vec2(fields.trim_ox.into(), TILE)).lift(TILE - drop))
        }
        () => (shows_face && scatter(tile, 3) < 0.2)
            .then(|| on_wall(skin.rubble.at(scatter(tile, 4)), 2.0 * TILE)),
    }
}
