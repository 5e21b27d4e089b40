//! Where foes wait. None is near a way in, whichever the party comes by.

use super::RoomBuilder;
use hecatia_sim::units::{Dice, Direction, Ground, Tile, TileSet};
use hecatia_sim::world::FoePost;

/// In steps from the nearest way in.
const ELBOW_ROOM: i32 = 4;
/// How far along the line of the way in a foe faces it from.
const STAND_OFF: std::ops::RangeInclusive<i32> = 6..=10;

impl RoomBuilder {
    pub fn post_beside(&self, prize: Tile, dice: &mut Dice) -> Option<Tile> {
        let near = self.safe().iter().filter(|tile| tile.reach_to(prize) <= 2).collect();
        Self::sample(near, dice, |tile| -tile.reach_to(prize))
    }

    pub fn post_for(&self, post: FoePost, dice: &mut Dice) -> Option<Tile> {
        let (room, way_in) = (&self.room, *self.thresholds.first()?);
        let suits = |&tile: &Tile| match post {
            FoePost::Closet => {
                let wall = tile.toward(Direction::Up);
                room.ground(wall) == Ground::Wall && !room.windows.contains(&wall)
            }
            FoePost::FacingDoor => {
                let (way, steps) = (Direction::of(tile - way_in).offset(), tile.steps_to(way_in));
                way_in + way * steps == tile
                    && STAND_OFF.contains(&steps)
                    && way_in.ray(way).take(steps as usize).all(|it| !room.ground(it).is_solid())
            }
            _ => true,
        };
        let elbow_room = |tile: Tile| (TileSet::from_iter([tile]).grown() & self.free()).len() as i32;
        Self::sample(self.safe().iter().filter(suits).collect(), dice, |tile| elbow_room(tile).min(7))
    }

    fn safe(&self) -> TileSet {
        self.in_view().iter().filter(|&tile| self.remoteness(tile) >= ELBOW_ROOM).collect()
    }
}
