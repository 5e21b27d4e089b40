//! What a tile is.

use serde::Deserialize;

use super::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Ground {
    Floor,
    Mosaic,
    Grass,
    Lava,
    Water,
    Hole,
    Wall,
    Fence,
    /// The land around a room, and the way across it from a door.
    Outside,
    Path,
    /// Nobody walks on these but the foe who was put there. Shots cross them.
    Cage,
    Ledge,
    /// A puzzle's bell, or its gate while that is shut.
    Works,
    #[serde(skip)]
    Prop(Prop),
    #[serde(skip)]
    Furniture(FurniturePiece),
    /// The wall of the building that stands that way.
    #[serde(skip)]
    Facade(Direction),
    #[serde(skip)]
    Door(Door),
    /// A way out in the middle of the floor: a teleporter, or the world's exit.
    #[serde(skip)]
    Portal(Door),
}

/// A way out of a room, by its index in [`WorldRoom::links`](crate::world::WorldRoom::links).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Door(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prop {
    Column,
    Brazier,
    Statue,
    Urn,
}

/// One of the six pieces that furnish each type of room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FurniturePiece {
    Tall(bool),
    Wide(bool),
    Low(bool),
    /// The right half of a wide one.
    Rest,
}

impl Door {
    /// A room file's `<`, `>` and `X`.
    pub const BACK: Self = Self(0);
    pub const ONWARD: Self = Self(1);
    pub const EXIT: Self = Self(usize::MAX);
}

impl FurniturePiece {
    /// The letters of the six, in prefabs and in the names of their sprites.
    pub const LETTERS: [char; 6] = ['a', 'b', 'c', 'd', 'e', 'f'];

    pub fn of(letter: char) -> Option<Self> {
        let Some(index) = Self::LETTERS.iter().position(|&it| it == letter) else {
            return (letter == '-').then_some(Self::Rest);
        };
        Some([Self::Tall, Self::Wide, Self::Low][index / 2](index % 2 == 1))
    }

    /// Returns the piece's index in [`Self::LETTERS`].
    pub fn index(self) -> Option<usize> {
        Self::LETTERS.iter().position(|&letter| Self::of(letter) == Some(self))
    }
}

impl Ground {
    /// Returns the ground that `character` stands for in room files and prefabs.
    pub fn of(character: char) -> Option<Self> {
        Some(match character {
            '.' => Self::Floor,
            '#' => Self::Wall,
            ':' => Self::Mosaic,
            '"' => Self::Grass,
            '~' => Self::Lava,
            '=' => Self::Water,
            'O' => Self::Hole,
            'I' => Self::Prop(Prop::Column),
            'B' => Self::Prop(Prop::Brazier),
            'S' => Self::Prop(Prop::Statue),
            'U' => Self::Prop(Prop::Urn),
            _ => return None,
        })
    }

    /// Whether every body can walk on it.
    pub fn is_firm(self) -> bool {
        matches!(self, Self::Floor | Self::Mosaic | Self::Grass)
    }

    /// Whether it stops shots and flying foes.
    pub fn is_solid(self) -> bool {
        let is_low = matches!(self, Self::Lava | Self::Water | Self::Hole | Self::Portal(_));
        !self.is_firm() && !is_low && !self.is_a_pen()
    }

    pub fn is_a_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Facade(_))
    }

    pub fn is_a_pen(self) -> bool {
        matches!(self, Self::Cage | Self::Ledge)
    }

    pub fn door(self) -> Option<Door> {
        if let Self::Door(door) | Self::Portal(door) = self { Some(door) } else { None }
    }
}
