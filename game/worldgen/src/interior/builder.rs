//! A room that is being built. Nothing can be put in it that would cut its floor in two.

use crate::tuning::PlacingTuning;
use hecatia_sim::units::{Dice, Direction, Ground, Tile, TileSet};
use hecatia_sim::world::{FoePlacement, Pickup, PickupKind, Room};

pub struct RoomBuilder {
    pub room: Room,
    pub(super) placing: PlacingTuning,
    /// All that is inside its walls.
    pub(super) floor: TileSet,
    /// The tiles that every body can walk on. They are always connected.
    pub(super) walkable: TileSet,
    /// What must stay as it is: the ways in, and the tiles that things lie on.
    pub(super) kept: TileSet,
    /// The tile inside each way out, with the way in first.
    pub(super) thresholds: Vec<Tile>,
    /// The places for stones that the room's prefabs suggest.
    pub(super) nests: Vec<Tile>,
    /// Cages and ledges that are still empty.
    pub pens: Vec<(Tile, FoePlacement)>,
}

impl RoomBuilder {
    /// Where a mini boss stands.
    pub const BOSS: Tile = Tile::new(12, 6);

    /// Wraps a room that is finished already.
    pub(crate) fn authored(room: Room, placing: PlacingTuning) -> Self {
        let floor = room.tiles().filter(|(_, ground)| ground.is_firm()).map(|(tile, _)| tile).collect();
        let kept = room.stones.iter().copied().collect();
        Self {
            floor,
            walkable: floor,
            kept,
            thresholds: Vec::new(),
            nests: Vec::new(),
            pens: Vec::new(),
            room,
            placing,
        }
    }

    /// Returns the walkable tiles that nothing has claimed.
    pub(super) fn free(&self) -> TileSet {
        self.walkable - self.kept
    }

    /// Blocks `tiles` if they are free and the rest stays connected, and returns whether it did.
    pub(super) fn block(&mut self, tiles: TileSet) -> bool {
        let rest = self.walkable - tiles;
        let is_allowed = (tiles - self.free()).is_empty() && rest.is_connected();
        if is_allowed {
            self.walkable = rest;
        }
        is_allowed
    }

    /// Sets all of `grounds` or none, and returns whether it did.
    pub(super) fn build(&mut self, grounds: impl Iterator<Item = (Tile, Ground)> + Clone) -> bool {
        let is_built =
            self.block(grounds.clone().filter(|(_, it)| !it.is_firm()).map(|(tile, _)| tile).collect());
        if is_built {
            for (tile, ground) in grounds {
                self.room.set(tile, ground);
            }
        }
        is_built
    }

    /// Returns the free tiles under the north wall, where the room is deep enough to spare a row.
    pub(super) fn back_row(&self) -> TileSet {
        let is_deep = |tile: Tile| (1..=4).all(|down| self.floor.contains(tile + Tile::new(0, down)));
        self.free()
            .iter()
            .filter(|&tile| !self.floor.contains(tile.toward(Direction::Up)) && is_deep(tile))
            .collect()
    }

    pub(super) fn furniture(&self) -> TileSet {
        self.room.tiles().filter(|it| matches!(it.1, Ground::Furniture(_))).map(|it| it.0).collect()
    }

    /// Returns the tiles of the floor that have a wall beside them.
    pub(super) fn by_the_walls(&self) -> TileSet {
        (self.floor.grown() - self.floor).beside() & self.floor
    }

    /// Returns the free tiles that nothing tall hides.
    pub(super) fn in_view(&self) -> TileSet {
        let hides =
            |tile| matches!(self.room.ground(tile), Ground::Prop(_) | Ground::Furniture(_) | Ground::Cage);
        let below = |tile: Tile| tile.toward(Direction::Down);
        self.free()
            .iter()
            .filter(|&tile| !hides(below(tile)) && !self.room.stones.contains(&below(tile)))
            .collect()
    }

    /// Returns the steps from `tile` to the nearest way in.
    pub(super) fn remoteness(&self, tile: Tile) -> i32 {
        self.thresholds.iter().map(|it| it.steps_to(tile)).min().unwrap_or(0)
    }

    /// Picks the best of a few of `tiles`, so that the result is good but not always the same.
    pub(super) fn sample(
        &self,
        tiles: TileSet,
        dice: &mut Dice,
        merit: impl Fn(Tile) -> i32,
    ) -> Option<Tile> {
        let tiles: Vec<_> = tiles.iter().collect();
        (0..self.placing.samples)
            .filter_map(|_| dice.choose(tiles.iter().copied()))
            .max_by_key(|&tile| merit(tile))
    }

    pub fn occupy(&mut self, tile: Tile) {
        self.kept.insert(tile);
    }

    /// Places a pickup, and returns whether there was space. A prize lies far in, and supplies lie together.
    pub fn leave(&mut self, gift: PickupKind, dice: &mut Dice) -> bool {
        let heap =
            self.room.pickups.iter().rfind(|it| matches!(it.gift, PickupKind::Item(_))).map(|it| it.tile);
        let is_clear = |tile: Tile| self.walkable.contains(tile.toward(Direction::Down));
        let tiles =
            [self.in_view(), self.free()].into_iter().find(|tiles| !tiles.is_empty()).unwrap_or_default();
        let tile = match (gift, heap) {
            (PickupKind::Item(_), Some(heap)) => {
                tiles.iter().min_by_key(|tile| (!is_clear(*tile), tile.steps_to(heap)))
            }
            (PickupKind::Item(_), None) => self.sample(tiles, dice, |tile| {
                self.placing.in_view_bonus * i32::from(is_clear(tile))
                    - (self.remoteness(tile) - self.placing.supply_distance).abs()
            }),
            _ => self.sample(tiles, dice, |tile| {
                self.placing.in_view_bonus * i32::from(is_clear(tile))
                    + self.remoteness(tile).min(self.placing.prize_distance)
            }),
        };
        let Some(tile) = tile else { return false };
        self.occupy(tile);
        self.room.pickups.push(Pickup { tile, gift });
        true
    }
}
