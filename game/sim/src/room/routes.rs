//! How far each tile is from the nearest of some others, as a fairy flies.

use crate::units::{Direction, Tile};
use crate::world::Room;

pub(super) struct Routes([[u16; Room::MAX_WIDTH]; Room::MAX_HEIGHT]);

impl Routes {
    /// A breadth-first search on the stack, since it runs on every beat.
    pub fn to(goals: impl Iterator<Item = Tile>, is_solid: impl Fn(Tile) -> bool) -> Self {
        let mut routes = Self([[u16::MAX; Room::MAX_WIDTH]; Room::MAX_HEIGHT]);
        let mut queue = [Tile::default(); Room::MAX_WIDTH * Room::MAX_HEIGHT];
        let (mut done, mut queued) = (0, 0);
        for goal in goals {
            routes.0[goal.y as usize][goal.x as usize] = 0;
            queue[queued] = goal;
            queued += 1;
        }
        while done < queued {
            let here = queue[done];
            done += 1;
            for next in Direction::ALL.map(|direction| here.toward(direction)) {
                if routes.steps(next) == u16::MAX && !is_solid(next) {
                    routes.0[next.y as usize][next.x as usize] = routes.steps(here) + 1;
                    queue[queued] = next;
                    queued += 1;
                }
            }
        }
        routes
    }

    pub fn steps(&self, tile: Tile) -> u16 {
        self.0.get(tile.y as usize).and_then(|row| row.get(tile.x as usize)).copied().unwrap_or(u16::MAX)
    }
}
