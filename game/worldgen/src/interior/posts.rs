//! Where foes wait. None is near a way in, whichever the party comes by.

use super::RoomBuilder;
use hecatia_sim::units::{Dice, Direction, Ground, Tile, TileSet};
use hecatia_sim::world::FoePlacement;

impl RoomBuilder {
    pub fn post_beside(&self, prize: Tile, dice: &mut Dice) -> Option<Tile> {
        let near =
            self.safe().iter().filter(|tile| tile.reach_to(prize) <= self.placing.guard_reach).collect();
        self.sample(near, dice, |tile| -tile.reach_to(prize))
    }

    pub fn post_for(&self, post: FoePlacement, dice: &mut Dice) -> Option<Tile> {
        let room = &self.room;
        let way_in = *self.thresholds.first()?;
        let suits = |&tile: &Tile| match post {
            FoePlacement::Closet => {
                let wall = tile.toward(Direction::Up);
                room.ground(wall) == Ground::Wall && !room.windows.contains(&wall)
            }
            FoePlacement::FacingDoor => {
                let way = Direction::of(tile - way_in).offset();
                let steps = tile.steps_to(way_in);
                way_in + way * steps == tile
                    && self.placing.facing_door.contains(steps)
                    && way_in.ray(way).take(steps as usize).all(|it| !room.ground(it).is_solid())
            }
            _ => true,
        };
        let elbow_room = |tile: Tile| (TileSet::from_iter([tile]).grown() & self.free()).len() as i32;
        self.sample(self.safe().iter().filter(suits).collect(), dice, |tile| {
            elbow_room(tile).min(self.placing.foe_space)
        })
    }

    /// Returns the floor furthest from the ways in, even if it was to be kept clear, for a room with no better post.
    pub fn last_post(&self) -> Option<Tile> {
        let is_bare = |&tile: &Tile| {
            self.room.ground(tile).is_firm() && self.room.pickups.iter().all(|it| it.tile != tile)
        };
        self.walkable.iter().filter(is_bare).max_by_key(|&tile| self.remoteness(tile))
    }

    fn safe(&self) -> TileSet {
        self.in_view().iter().filter(|&tile| self.remoteness(tile) >= self.placing.foe_distance).collect()
    }
}
