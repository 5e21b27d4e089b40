//! Which part of the map is on the screen.

use hecatia_engine::{Vec2, vec2};
use hecatia_sim::journey::Journey;
use hecatia_sim::units::Direction;
use hecatia_sim::world::RoomId;

use super::draw::{FOOTER, HEADER, LEGEND};
use crate::views::space::{SCREEN, vector};

const PITCH: Vec2 = vec2(37.0, 23.0);
pub const SIZE: Vec2 = vec2(SCREEN.x, FOOTER - HEADER - LEGEND);
pub const MIDDLE: Vec2 = vec2(SIZE.x / 2.0, HEADER + SIZE.y / 2.0);

/// The map is centred if it fits. Otherwise it scrolls as little as will put a wanted cell in the middle.
pub struct MapView {
    /// The cell in the middle, which is from `least` to `most`.
    pub focus: Vec2,
    least: Vec2,
    most: Vec2,
}

impl MapView {
    pub fn new(Journey { world, exploration, .. }: &Journey, cursor: RoomId, wanted: Option<Vec2>) -> Self {
        let cell_of = |room: RoomId| vector(world.rooms[room].cell);
        let cells = (0..world.rooms.len()).filter(|&room| exploration.knows_of(world, room)).map(cell_of);
        let (first, last) =
            cells.fold((Vec2::MAX, Vec2::MIN), |(first, last), cell| (first.min(cell), last.max(cell)));
        let play = ((last - first + 1.0 - SIZE / PITCH) / 2.0).max(Vec2::ZERO);
        let (least, most) = (first.midpoint(last) - play, first.midpoint(last) + play);
        Self { focus: wanted.unwrap_or(cell_of(cursor)).clamp(least, most), least, most }
    }

    /// Returns where the middle of a cell is on the screen.
    pub fn place(&self, cell: Vec2) -> Vec2 {
        (MIDDLE - self.focus * PITCH).round() + cell * PITCH
    }

    pub fn can_scroll(&self, direction: Direction) -> bool {
        (self.focus + vector(direction.offset())).clamp(self.least, self.most) != self.focus
    }

    /// Returns the way that the wheel scrolls, which is along the map's longer hidden part, unless all of it fits.
    pub fn scrolling_axis(&self) -> Option<Vec2> {
        let hidden = self.most - self.least;
        (hidden != Vec2::ZERO).then_some(if hidden.x > hidden.y { Vec2::X } else { Vec2::Y })
    }
}
