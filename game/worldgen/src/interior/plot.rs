//! A room that is being built. Nothing can be put in it that would cut its floor in two.

use hecatia_sim::units::{Dice, Direction, Ground, Tile, TileSet};
use hecatia_sim::world::{FoePost, Pickup, PickupKind, Room};

/// How many places are tried for something that wants to be far from the rest.
const SAMPLES: usize = 10;

pub struct RoomBuilder {
    pub room: Room,
    /// All that is inside its walls.
    pub(super) floor: TileSet,
    /// Where every body can walk. It is all of a piece.
    pub(super) walkable: TileSet,
    /// What must stay as it is: the ways in, and the tiles that things lie on.
    pub(super) kept: TileSet,
    /// The tile inside each way out, with the way in first.
    pub(super) thresholds: Vec<Tile>,
    /// The good places for stones that its prefabs have.
    pub(super) nests: Vec<Tile>,
    /// Cages and ledges that are still empty.
    pub pens: Vec<(Tile, FoePost)>,
}

impl RoomBuilder {
    /// Where a mini boss stands.
    pub const BOSS: Tile = Tile::new(12, 6);

    /// One that is finished already.
    pub(super) fn authored(room: Room) -> Self {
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
        }
    }

    /// Walkable, and spoken for by nothing.
    pub(super) fn free(&self) -> TileSet {
        self.walkable - self.kept
    }

    /// Takes `tiles` out of the way, if they are free and the rest stays of a piece.
    pub(super) fn block(&mut self, tiles: TileSet) -> bool {
        let rest = self.walkable - tiles;
        let is_allowed = (tiles - self.free()).is_empty() && rest.is_connected();
        self.walkable = if is_allowed { rest } else { self.walkable };
        is_allowed
    }

    /// All of `grounds`, or none.
    pub(super) fn build(&mut self, grounds: impl Iterator<Item = (Tile, Ground)> + Clone) -> bool {
        let is_built =
            self.block(grounds.clone().filter(|(_, it)| !it.is_firm()).map(|(tile, _)| tile).collect());
        grounds.filter(|_| is_built).for_each(|(tile, ground)| self.room.set(tile, ground));
        is_built
    }

    /// The free tiles under the north wall, where the room is deep enough to spare a row.
    pub(super) fn back_row(&self) -> TileSet {
        let is_deep = |tile: Tile| (1..=4).all(|down| self.floor.contains(tile + Tile::new(0, down)));
        self.free()
            .iter()
            .filter(|&tile| !self.floor.contains(tile.toward(Direction::Up)) && is_deep(tile))
            .collect()
    }

    /// Free tiles that nothing tall stands before.
    pub(super) fn in_view(&self) -> TileSet {
        let hides =
            |tile| matches!(self.room.ground(tile), Ground::Prop(_) | Ground::Furniture(_) | Ground::Cage);
        let below = |tile: Tile| tile.toward(Direction::Down);
        self.free()
            .iter()
            .filter(|&tile| !hides(below(tile)) && !self.room.stones.contains(&below(tile)))
            .collect()
    }

    /// How many steps `tile` is from the nearest way in.
    pub(super) fn remoteness(&self, tile: Tile) -> i32 {
        self.thresholds.iter().map(|it| it.steps_to(tile)).min().unwrap_or(0)
    }

    /// The best of a few of `tiles`, so that it is good but not always the same.
    pub(super) fn sample(tiles: TileSet, dice: &mut Dice, merit: impl Fn(Tile) -> i32) -> Option<Tile> {
        let tiles: Vec<_> = tiles.iter().collect();
        (0..SAMPLES).filter_map(|_| dice.choose(tiles.iter().copied())).max_by_key(|&tile| merit(tile))
    }

    pub fn occupy(&mut self, tile: Tile) {
        self.kept.insert(tile);
    }

    /// Says whether there was space. A prize lies far in, and supplies lie together.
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
            (PickupKind::Item(_), None) => Self::sample(tiles, dice, |tile| {
                9 * i32::from(is_clear(tile)) - (self.remoteness(tile) - 4).abs()
            }),
            _ => Self::sample(tiles, dice, |tile| {
                9 * i32::from(is_clear(tile)) + self.remoteness(tile).min(12)
            }),
        };
        tile.into_iter().for_each(|tile| self.occupy(tile));
        self.room.pickups.extend(tile.map(|tile| Pickup { tile, gift }));
        tile.is_some()
    }
}
