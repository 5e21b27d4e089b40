//! What closes a landscape in: hedges or tall walls beside the floor, and larger things that sink into the dark behind.

use hecatia_engine::draw::{Color, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::units::{Direction, Ground, Tile};
use hecatia_sim::world::FoePlacement;

use super::{DEEPEST, Landscape, Site, block, depth, has_tall_face, is_closed, landscape_of};
use crate::views::space::{TILE, corner, middle};

/// The light on a thing, by its steps from the floor.
const LIGHT: [Color; DEEPEST as usize + 1] =
    [Color::WHITE, Color::WHITE, Color::hex(0x9ca0b4), Color::hex(0x707490), Color::hex(0x585c78)];
/// The share of the places with room for a large thing that have one.
const LARGE_THINGS: f32 = 0.6;
/// The chance of a lamp on every other tile of a hedge.
const LAMPS: f32 = 0.16;
/// A wall's ornaments and lamps take turns, this many tiles apart.
const ORNAMENT_SPACING: i32 = 2;

pub(super) fn add(site @ Site { room, art, land, .. }: Site, landscape: &mut Landscape) {
    // Things that stand below the screen rise into it.
    let tiles = block(Tile::new(-1, 0), room.size() + Tile::new(0, 1));
    let taken = add_large_things(site, tiles.clone(), &mut landscape.standing);
    for tile in tiles.filter(|tile| !taken.contains(tile)) {
        if room.contains(tile) && has_tall_face(room, art, tile) {
            add_face(site, tile, landscape);
        }
        if site.ground(tile) != Ground::Outside {
            continue;
        }
        let is_edge = depth(room, tile) == 1;
        let things = match () {
            () if !is_closed(site.ground(tile.toward(Direction::Up))) || would_hide_a_door(site, tile) => {
                land.low
            }
            () if is_edge => land.hedge,
            () => land.afar,
        };
        let Some(things) = things else { continue };
        let thing = Sprite::new(things.at(site.chance(tile, 11)), foot(tile));
        landscape.standing.push(thing.tint(LIGHT[depth(room, tile) as usize]));
        if is_edge && (tile.x + tile.y) % 2 == 0 && !is_by_a_door(site, tile) && site.chance(tile, 12) < LAMPS
        {
            add_lamp(site, tile, landscape);
        }
    }
}

/// Adds a tree or a house wherever one hides no floor, and returns the tiles that they stand on.
fn add_large_things(site: Site, tiles: impl Iterator<Item = Tile>, sprites: &mut Vec<Sprite>) -> Vec<Tile> {
    let mut taken = Vec::new();
    let Some((things, width)) = site.land.tall else { return taken };
    let reach = (width / TILE) as i32 / 3;
    for tile in tiles {
        let around = |first, last| block(tile + first, tile + last);
        let has_room = around(Tile::new(-1, -2), Tile::new(1, -1)).all(|it| is_closed(site.ground(it)))
            && around(Tile::new(-reach, 0), Tile::new(reach, 0)).all(|it| site.ground(it) == Ground::Outside)
            && !around(Tile::new(-1, -1), Tile::new(1, 0)).any(|it| would_hide_a_door(site, it))
            && !around(Tile::new(-1, -1), Tile::new(1, 0)).any(|it| taken.contains(&it));
        // The screen's edge would leave only the foot of one in the first row.
        if has_room && tile.y > 0 && site.chance(tile, 13) < LARGE_THINGS {
            let thing = Sprite::new(things.at(site.chance(tile, 14)), foot(tile));
            sprites.push(thing.tint(LIGHT[(depth(site.room, tile) - i32::from(tile.y > 8)).max(0) as usize]));
            taken.extend(around(Tile::new(-reach, 0), Tile::new(reach, 0)));
        }
    }
    taken
}

fn is_by_a_door(site: Site, tile: Tile) -> bool {
    Direction::ALL.iter().any(|&way| matches!(site.ground(tile.toward(way)), Ground::Door(_)))
}

/// Whether a tall thing on `tile` would cover a door or its lamps.
fn would_hide_a_door(site: Site, tile: Tile) -> bool {
    block(tile - Tile::new(1, 2), tile + Tile::new(1, -1))
        .any(|it| matches!(site.ground(it), Ground::Door(_)))
}

fn add_face(site @ Site { room, art, .. }: Site, tile: Tile, landscape: &mut Landscape) {
    let Some(land) = landscape_of(room, art, room.ground(tile)) else { return };
    let hang = |frame| Sprite::new(frame, foot(tile));
    landscape.standing.extend(land.face.map(|face| hang(face.at(site.chance(tile, 15)))));
    let below = tile.toward(Direction::Down);
    let is_closet = room.planted.iter().any(|foe| foe.tile == below && foe.post == FoePlacement::Closet);
    let turn = tile.x / ORNAMENT_SPACING;
    if room.windows.contains(&tile) {
        let window = art.skin(&room.skin).window.at(site.chance(Tile::default(), 16));
        landscape.standing.push(Sprite::new(window, corner(tile) + vec2(0.0, TILE)).lift(1.5 * TILE));
    } else if tile.x % ORNAMENT_SPACING == 0 && !is_closet && !is_by_a_door(site, tile) {
        if turn % 3 == 1 {
            add_lamp(Site { land, ..site }, tile, landscape);
        } else {
            landscape.standing.extend(land.ornament.map(|it| hang(it.at(site.chance(tile, 17)))));
        }
    }
}

fn add_lamp(site @ Site { art, land, glow, .. }: Site, tile: Tile, landscape: &mut Landscape) {
    let Some(lamp) = land.lamp else { return };
    landscape.standing.push(Sprite::new(lamp.at(site.chance(tile, 18)), foot(tile)));
    landscape.lamps.push(tile);
    landscape.over.push(Sprite::new(art.glow, middle(tile)).scale(vec2(1.5, 1.5)).tint(glow.faded(0.4)));
}

/// Returns the middle of the tile's near edge, where walls sort too.
fn foot(tile: Tile) -> Vec2 {
    corner(tile) + vec2(TILE / 2.0, TILE)
}
