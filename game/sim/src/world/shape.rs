//! A room's shape, which is some of the screen's nine sections, and where its links meet it.

use crate::units::{Direction, Tile};

/// A column and a row, each from 0 to 2.
pub type Section = Tile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum RoomShape {
    Rect,
    /// An L, by the corner where its arms meet.
    L(Section),
    /// A T, by the way that its stem points.
    T(Direction),
    Plus,
    Small,
    Natural,
}

crate::variant_names!(RoomShape);

/// One end of a link: a side of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DoorPosition {
    pub section: Section,
    pub side: Direction,
}

const MIDDLE: Section = Tile::new(1, 1);

impl RoomShape {
    pub const ALL: [Self; 12] = [
        Self::Rect,
        Self::L(Tile::new(0, 0)),
        Self::L(Tile::new(2, 0)),
        Self::L(Tile::new(0, 2)),
        Self::L(Tile::new(2, 2)),
        Self::T(Direction::Up),
        Self::T(Direction::Down),
        Self::T(Direction::Left),
        Self::T(Direction::Right),
        Self::Plus,
        Self::Small,
        Self::Natural,
    ];

    pub fn has(self, section: Section) -> bool {
        let from_middle = section - MIDDLE;
        section.reach_to(MIDDLE) <= 1
            && match self {
                Self::Rect | Self::Natural => true,
                Self::L(corner) => section.x == corner.x || section.y == corner.y,
                Self::T(stem) => {
                    let along = from_middle.x * stem.offset().x + from_middle.y * stem.offset().y;
                    along == -1 || from_middle == stem.offset() * along
                }
                Self::Plus => section.steps_to(MIDDLE) <= 1,
                Self::Small => section == MIDDLE,
            }
    }

    pub fn sections(self) -> impl Iterator<Item = Section> + Clone {
        (0..9).map(|index| Tile::new(index % 3, index / 3)).filter(move |&section| self.has(section))
    }

    /// Returns the ends of its arms.
    pub fn tips(self) -> impl Iterator<Item = Section> + Clone {
        self.sections()
            .filter(move |it| Direction::ALL.into_iter().filter(|&way| self.has(it.toward(way))).count() == 1)
    }

    /// Yields the ports on `side`. None is in the crook of two arms, or in a natural room's rounded corner.
    pub fn ports(self, side: Direction) -> impl Iterator<Item = DoorPosition> + Clone {
        self.sections()
            .filter(move |section| {
                let beyond = section.toward(side);
                let mut beside = Direction::ALL.into_iter().filter(|way| way.is_across(side));
                !self.has(beyond) && beside.all(|way| !self.has(beyond.toward(way)))
            })
            .filter(move |section| self != Self::Natural || side.offset().x == 0 || section.y == MIDDLE.y)
            .map(move |section| DoorPosition { section, side })
    }
}

impl DoorPosition {
    /// Returns a port on `side` whose section has not been chosen yet.
    pub fn on(side: Direction) -> Self {
        Self { section: MIDDLE, side }
    }

    /// Returns which of the three columns or rows along its wall the port is in.
    pub fn lane(self) -> i32 {
        if self.side.offset().x == 0 { self.section.x } else { self.section.y }
    }
}
