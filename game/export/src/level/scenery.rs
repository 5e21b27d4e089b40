//! What is seen over a yard's fence or through a window: land, trees, and a cliff against the sky.

use hecatia_sim::units::{Direction, Ground, Tile};

use super::layers::{Floor, MARGIN, Surface, layer};
use super::relief::eroded;
use super::site::Site;
use super::space::{Grid, around};
use super::{Draft, Thing};
use crate::base::Part;

/// Returns the tiles from each tile to the nearest one inside the walls, up to one more than the margin.
fn distances(site: &Site) -> Grid<i32> {
    let mut distances = layer(|_| MARGIN + 1);
    let rim = site.interior - eroded(site.interior);
    for from in rim.iter() {
        for tile in around(from, MARGIN) {
            if let Some(distance) = distances.get_mut(tile) {
                *distance = tile.reach_to(from).min(*distance);
            }
        }
    }
    distances
}

/// Returns the room's windows. A built room that the world gave none may get a row of them.
pub fn choose_windows(site: &Site, draft: &mut Draft) -> Vec<Tile> {
    if site.is_outdoors || site.is_natural || site.room.is_dark {
        return Vec::new();
    }
    let side = if draft.dice.chance(50) { Direction::Up } else { Direction::Down };
    let is_wanted = |tile: Tile, out| {
        site.room.windows.contains(&tile) || site.room.windows.is_empty() && out == side && tile.x % 4 == 2
    };
    let fitting = site
        .openings()
        .filter(|&it| is_wanted(it.tile - site.origin, it.out) && draft.is_vacant(it.footprint(3)));
    fitting.map(|it| it.tile - site.origin).collect()
}

/// Lays the scenery over the solid tiles of `floors`.
pub fn add(site: &Site, floors: &mut Grid<Floor>, draft: &mut Draft) {
    let distances = distances(site);
    let high = site.base + site.relief.highest();
    let is_wild = site.is_natural || draft.dice.chance(35);
    let phase = draft.dice.between(0..=9);
    for (tile, &distance) in distances.iter() {
        if site.interior.contains(tile) || !draft.is_vacant([site.origin + tile]) {
            continue;
        }
        let nearby = || {
            around(tile, 1)
                .filter(|&it| site.interior.contains(it))
                .map(|it| site.floor(it))
                .max()
                .unwrap_or(high)
        };
        // The skyline rises and falls in long swells.
        let swell = 16 * [0, 1, 2, 1, 0, -1][((tile.x + tile.y + phase + 2 * MARGIN) / 6 % 6) as usize];
        let to_window = site.room.windows.iter().map(|it| it.reach_to(tile)).min().unwrap_or(i32::MAX);
        let (height, surface) = match distance {
            _ if to_window == 0 => (nearby() + 32, Surface::Window),
            _ if matches!(site.room.ground(tile), Ground::Facade(_)) && site.is_outdoors => continue,
            1 | 2 if site.is_outdoors && is_wild => (high + 56, Surface::Land(Part::Cliff)),
            1 if site.is_outdoors => (nearby().max(site.base) + 8, Surface::Fence),
            2 | 3 if site.is_outdoors && !is_wild => (site.base, Surface::Land(Part::Growth)),
            3 if site.is_outdoors => (high + 112 + swell, Surface::Horizon),
            MARGIN if site.is_outdoors && !is_wild => (high + 72 + swell, Surface::Horizon),
            2..MARGIN if to_window < MARGIN => (site.base, Surface::Land(Part::Growth)),
            2..=MARGIN if to_window <= MARGIN => (high + 48 + swell, Surface::Horizon),
            _ => continue,
        };
        floors.set(tile, Floor { height, surface });
    }
    let is_land = |tile| floors.get(tile).is_some_and(|it| matches!(it.surface, Surface::Land(_)));
    for (tile, floor) in floors.iter() {
        let is_level = |&way: &Direction| floors.get(tile.toward(way)) == Some(floor);
        let level_sides = Direction::ALL.into_iter().filter(is_level).count();
        // A tree blocks the way at any height, so none stands next to the floor.
        if is_land(tile) && distances.get(tile) > Some(&1) && level_sides >= 2 && draft.dice.chance(12) {
            // A tile with only two level sides may be cut through its middle.
            let tree = draft.dice.choose(site.skin[Part::Tree].things()).filter(|_| level_sides > 2);
            draft.things.extend(tree.map(|it| Thing::new(it, site.point(tile))));
        }
    }
}
