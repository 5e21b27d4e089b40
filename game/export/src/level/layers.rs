//! A room's floor, ceiling and light, each as a value a tile, and the corners that are cut from them.

use hecatia_sim::units::{Dice, Direction, FurniturePiece, Ground, Prop, Tile, TileSet};
use hecatia_sim::world::RoomType;

use super::relief::eroded;
use super::site::{Pad, SCREEN, Site};
use super::space::{Grid, around};
use super::{Context, RISE, TILE};
use crate::base::{Material, Part, Piece};

/// The land that is seen around a room reaches this far.
pub const MARGIN: i32 = 4;
const PIT_DEPTH: i32 = 112;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Solid,
    Plain(Part),
    Pool(Part),
    Pit,
    Cage,
    Ledge,
    Block(Material),
    Pad(Pad),
    Window,
    Fence,
    /// Land that is only looked at, and the cliff at its far edge, with the sky behind.
    Land(Part),
    Horizon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Floor {
    pub height: i32,
    pub surface: Surface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roof {
    pub height: i32,
    pub part: Part,
}

#[derive(Clone, Copy)]
pub struct Corner {
    pub way: Tile,
    /// Whether two straight edges meet there. If not it is one of a flight, which only one side may cut.
    pub is_square: bool,
}

pub fn layer<T>(value: impl FnMut(Tile) -> T) -> Grid<T> {
    Grid::from_fn(Tile::new(-MARGIN, -MARGIN), SCREEN + Tile::new(2 * MARGIN, 2 * MARGIN), value)
}

/// Returns the furniture on `tile`. The right half of a wide piece is the same as its left.
pub fn piece_at(site: &Site, tile: Tile, cx: Context) -> Option<Piece> {
    match site.room.ground(tile) {
        Ground::Furniture(FurniturePiece::Rest) => [Direction::Left, Direction::Right]
            .map(|way| tile.toward(way))
            .into_iter()
            .find(|&it| matches!(site.room.ground(it), Ground::Furniture(FurniturePiece::Wide(_))))
            .and_then(|it| piece_at(site, it, cx)),
        Ground::Furniture(piece) => {
            cx.game.piece(site.room.furnished_as.unwrap_or(RoomType::Storage), piece.index()?)
        }
        _ => None,
    }
}

/// Returns the floor of a tile inside the walls.
pub fn floor(site: &Site, tile: Tile, cx: Context) -> Floor {
    let own = site.floor(tile);
    // What stands up is too high to step on to from any side.
    let bank = || {
        around(tile, 1).filter(|&it| site.interior.contains(it)).map(|it| site.floor(it)).max().unwrap_or(own)
    };
    let raised = |height: i32| (own + height).max(bank() + 2 * RISE);
    let (height, surface) = match (site.room.ground(tile), piece_at(site, tile, cx)) {
        _ if let Some(&pad) = site.pads.iter().find(|pad| pad.tile == tile) => (own + 8, Surface::Pad(pad)),
        (_, Some(Piece::Block(side, top, height))) => {
            (raised(height), Surface::Block(Material::pegged(side, top)))
        }
        (ground @ (Ground::Lava | Ground::Water), _) => (own, Surface::Pool(site.liquid(ground))),
        (Ground::Hole, _) => (site.base - PIT_DEPTH, Surface::Pit),
        (Ground::Cage, _) => (site.base + site.relief.highest() + RISE, Surface::Cage),
        (Ground::Ledge, _) => {
            (site.base + site.relief.highest() + site.skin[Part::Ledge].height, Surface::Ledge)
        }
        (Ground::Prop(Prop::Column), _) if !site.is_outdoors && !site.is_natural => {
            (raised(0), Surface::Block(site.skin[Part::Ledge]))
        }
        _ if site.relief.stairs.contains(tile) => (own, Surface::Plain(Part::Base)),
        (Ground::Mosaic | Ground::Portal(_), _) => (own, Surface::Plain(Part::Rug)),
        (Ground::Grass, _) => (own, Surface::Plain(Part::Growth)),
        _ => (own, Surface::Plain(Part::Floor)),
    };
    Floor { height, surface }
}

/// Returns the ceiling: the sky, a cave's dome, or a vault between beams, with lamps or a skylight.
pub fn roofs(site: &Site, dice: &mut Dice) -> Grid<Roof> {
    let top = site.top();
    let vault = eroded(eroded(site.interior)).grown();
    let crown = eroded(eroded(vault)).grown();
    let has_skylight = !site.room.is_dark && dice.chance(35);
    let spacing = (site.skin[Part::Beam].width / TILE).max(2);
    let middle = |tile: Tile| {
        let rows: Vec<_> = vault.iter().filter(|it| it.x == tile.x).collect();
        rows.get(rows.len() / 2) == Some(&tile)
    };
    layer(|tile| {
        let (rise, part) = match tile {
            _ if site.is_outdoors => (32, Part::Sky),
            _ if !vault.contains(tile) => (0, Part::Ceiling),
            _ if site.is_natural && !crown.contains(tile) => (32, Part::Vault),
            _ if site.is_natural => (80, if has_skylight { Part::Sky } else { Part::Vault }),
            _ if tile.x % spacing == 0 => (0, Part::Beam),
            _ if has_skylight => (64, Part::Sky),
            _ if tile.x % spacing == spacing / 2 && !site.room.is_dark && middle(tile) => (32, Part::Lamp),
            _ => (48, Part::Vault),
        };
        Roof { height: top + rise, part }
    })
}

/// Returns the light, which pools around `lamps`, and under the sky.
pub fn lights(site: &Site, roofs: &Grid<Roof>, lamps: TileSet, cx: Context) -> Grid<i32> {
    let hung: TileSet = roofs.iter().filter(|it| it.1.part == Part::Lamp).map(|it| it.0).collect();
    let pools = (lamps | hung).grown();
    layer(|tile| match roofs.get(tile).map(|it| it.part) {
        Some(Part::Sky) if !site.is_outdoors => cx.sky_light + 16,
        _ if pools.contains(tile) => site.light + if site.room.is_dark { 48 } else { 32 },
        _ => site.light,
    })
}

/// Returns the four quarters of `tile`, in the order of [`Direction::ALL`]. Where one value wraps round a corner of
/// the tile, it takes that half of it if `may_cut` allows. That is given the two values and the corner.
pub fn quarters<T: Copy + PartialEq>(
    layer: &Grid<T>,
    tile: Tile,
    own: T,
    may_cut: impl Fn(T, T, Corner) -> bool,
) -> [T; 4] {
    let at = |x: i32, y: i32| layer.get(tile + Tile::new(x, y)).copied();
    for corner @ Tile { x, y } in Tile::DIAGONALS {
        if let Some(other) = at(x, 0).filter(|&it| it != own)
            && at(0, y) == Some(other)
            && at(x, y) == Some(other)
            && at(-x, 0) == Some(own)
            && at(0, -y) == Some(own)
            && may_cut(
                own,
                other,
                Corner { way: corner, is_square: at(x, -y) == Some(other) && at(-x, y) == Some(other) },
            )
        {
            return Direction::ALL.map(|way| if way.offset().along(corner) > 0 { other } else { own });
        }
    }
    [own; 4]
}
