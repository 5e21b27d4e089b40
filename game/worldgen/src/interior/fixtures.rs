//! Where an amenity and the figure of an encounter stand. Each takes one solid tile.

use super::RoomBuilder;
use hecatia_sim::units::{Dice, Direction, Ground, Tile, TileSet};

/// The steps from a way in that leave the three room to line up.
const CLEAR_OF_DOORS: i32 = 3;

impl RoomBuilder {
    /// Returns the tile in view that has the most floor about it, and of those the nearest to the middle.
    pub fn site_for_figure(&self) -> Option<Tile> {
        let sites = self.sites().iter().filter(|&tile| self.can_spare(tile));
        sites.max_by_key(|&tile| ((around(tile) & self.free()).len(), -tile.steps_to(Self::BOSS)))
    }

    pub fn stand_figure(&mut self) -> Option<Tile> {
        let tile = self.site_for_figure()?;
        // Her speech bubble would hide whatever lay there.
        if tile.y >= 2 {
            self.occupy(tile - Tile::new(0, 2));
        }
        self.stand_fixture(tile)
    }

    /// Stands an amenity with its back to a wall if it can, so that the middle is left to the fight.
    pub fn stand_amenity(&mut self, dice: &mut Dice) -> Option<Tile> {
        let is_backed = |tile: &Tile| !self.floor.contains(tile.toward(Direction::Up));
        let is_at_an_edge = |&tile: &Tile| !(TileSet::from_iter([tile]).beside() - self.walkable).is_empty();
        let all: TileSet = self.sites().iter().filter(|&tile| self.can_spare(tile)).collect();
        let tiles = [all.iter().filter(is_backed).collect(), all.iter().filter(is_at_an_edge).collect(), all]
            .into_iter()
            .find(|tiles| !tiles.is_empty())?;
        let tile = self.sample(tiles, dice, |tile| (around(tile) & self.free()).len() as i32)?;
        self.stand_fixture(tile)
    }

    fn sites(&self) -> TileSet {
        let is_open = |&tile: &Tile| {
            self.remoteness(tile) >= CLEAR_OF_DOORS && self.walkable.contains(tile.toward(Direction::Down))
        };
        self.in_view().iter().filter(is_open).collect()
    }

    /// Whether the floor about `tile` stays joined without it, so that nobody has to walk far round.
    fn can_spare(&self, tile: Tile) -> bool {
        ((around(tile) & self.walkable) - TileSet::from_iter([tile])).is_connected()
    }

    fn stand_fixture(&mut self, tile: Tile) -> Option<Tile> {
        self.build([(tile, Ground::Works)].into_iter()).then(|| {
            self.kept = self.kept | TileSet::from_iter([tile]).beside();
            tile
        })
    }
}

fn around(tile: Tile) -> TileSet {
    TileSet::from_iter([tile]).grown()
}
