//! Reads the authored pieces of rooms. `docs/worlds.md` has the format.

use hecatia_sim::parse::{ParseError, numbered_lines, quoted, unknown};
use hecatia_sim::units::{Body, FurniturePiece, Ground, Tile, TileSet, Trio};
use hecatia_sim::world::{Puzzle, PuzzleKind, Room, RoomType};

const STONE: char = '*';

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefab {
    pub name: String,
    /// The type of room that it is for, or `None` for any.
    pub room_type: Option<RoomType>,
    /// Its kind, and its grade from 1 to 3.
    pub puzzle: Option<(PuzzleKind, usize)>,
    rows: Vec<Vec<char>>,
}

impl Prefab {
    /// Where its corner is in [`Self::alone_in_a_room`].
    pub const CORNER_ALONE: Tile = Tile::new(2, 2);

    pub fn parse_all(text: &str) -> Result<Vec<Self>, ParseError> {
        let lines: Vec<_> =
            numbered_lines(text, 2)?.filter(|(_, line)| !line.trim_start().starts_with("//")).collect();
        let blocks = lines.split(|(_, line)| line.is_empty()).filter_map(<[_]>::split_first);
        let parse = |(&(number, header), rows): (&(usize, &str), &[(usize, &str)])| {
            let mut prefab = Self::from_header(header).map_err(|cause| ParseError::new(number, cause))?;
            for &(number, row) in rows {
                prefab.add_row(row).map_err(|cause| ParseError::new(number, cause))?;
            }
            prefab.check().map_err(|cause| ParseError::new(number, cause)).map(|()| prefab)
        };
        blocks.map(parse).collect()
    }

    pub fn size(&self) -> Tile {
        Tile::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    /// Returns the prefab flipped left to right. A wide piece of furniture keeps its left half on the left.
    pub fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        for row in &mut mirrored.rows {
            row.reverse();
            let rests: Vec<_> = (0..row.len()).filter(|&x| row[x] == '-').collect();
            for x in rests {
                row.swap(x, x + 1);
            }
        }
        mirrored
    }

    /// Yields each tile and its ground, with the top left one on `corner`.
    pub fn grounds(&self, corner: Tile) -> impl Iterator<Item = (Tile, Ground)> + Clone {
        self.marks(corner).map(|(tile, mark)| (tile, self.ground_of(mark).unwrap_or(Ground::Floor)))
    }

    /// Yields the puzzle's stone, or the places that the prefab suggests for one.
    pub fn stones(&self, corner: Tile) -> impl Iterator<Item = Tile> {
        self.marks(corner).filter(|&(_, mark)| mark == STONE).map(|(tile, _)| tile)
    }

    /// Writes the prefab into `room`, with its puzzle if it is one.
    pub fn stamp(&self, room: &mut Room, corner: Tile) {
        for (tile, ground) in self.grounds(corner) {
            room.set(tile, ground);
        }
        let Some((kind, _)) = self.puzzle else { return };
        let area = self.marks(corner).map(|(tile, _)| tile).collect();
        let mut puzzle = Puzzle { kind, area, ..Puzzle::default() };
        for (tile, mark) in self.marks(corner) {
            let among = |marks: &str| marks.find(mark);
            puzzle.goals.extend(among("1230").map(|index| (tile, Body::ALL.get(index).copied())));
            puzzle.plates.extend(among("pqr").map(|circuit| (tile, circuit)));
            puzzle.gates.extend(among("PQR").map(|circuit| (tile, circuit)));
            puzzle.bells.extend(among("HEM").map(|index| (tile, Body::ALL[index])));
            puzzle.shackles.extend(among("&").map(|_| tile));
        }
        room.stones.extend(self.stones(corner));
        room.puzzle = Some(puzzle);
    }

    /// Returns a room that holds only this prefab, a ring of floor and a wall. The bodies start in the ring's corner.
    pub fn alone_in_a_room(&self) -> Room {
        let size = self.size() + Tile::new(4, 4);
        let rows = vec![vec![Ground::Wall; size.x as usize]; size.y as usize];
        let starts = Trio([1, 2, 3].map(|x| Tile::new(x, 1)));
        let mut room = Room { rows, starts: Some(starts), ..Room::default() };
        for tile in TileSet::rectangle(Tile::new(1, 1), size - Tile::new(2, 2)).iter() {
            room.set(tile, Ground::Floor);
        }
        self.stamp(&mut room, Self::CORNER_ALONE);
        room
    }

    fn marks(&self, corner: Tile) -> impl Iterator<Item = (Tile, char)> + Clone {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(move |(y, row)| (0..).zip(row).map(move |(x, &mark)| (corner + Tile::new(x, y), mark)))
    }

    fn ground_of(&self, mark: char) -> Option<Ground> {
        let is_puzzle = self.puzzle.is_some();
        match mark {
            STONE => Some(Ground::Floor),
            '0'..='3' | 'p'..='r' | '&' if is_puzzle => Some(Ground::Floor),
            'P'..='R' | 'H' | 'E' | 'M' if is_puzzle => Some(Ground::Works),
            _ => Ground::of(mark).or(self.room_type.and(FurniturePiece::of(mark)).map(Ground::Furniture)),
        }
    }

    fn from_header(header: &str) -> Result<Self, String> {
        let (name, room_type, puzzle) = match header.split_whitespace().collect::<Vec<_>>()[..] {
            ["prefab", name, "for", "any"] => (name, None, None),
            ["prefab", name, "for", kind] => {
                (name, Some(find("a room type", kind, RoomType::ALL, RoomType::name)?), None)
            }
            ["puzzle", name, "for", kind, "grade", grade] => {
                let not_a_grade = || format!("{} is not a grade from 1 to 3", quoted(grade));
                let grade = grade.parse().ok().filter(|it| (1..=3).contains(it)).ok_or_else(not_a_grade)?;
                (
                    name,
                    None,
                    Some((find("a kind of puzzle", kind, PuzzleKind::ALL, PuzzleKind::name)?, grade)),
                )
            }
            _ => return Err("expected `prefab NAME for TYPE` or `puzzle NAME for KIND grade N`".to_owned()),
        };
        Ok(Self { name: name.to_owned(), room_type, puzzle, rows: Vec::new() })
    }

    fn add_row(&mut self, line: &str) -> Result<(), String> {
        let row: Vec<char> = line.chars().take(Puzzle::LARGEST.x as usize + 1).collect();
        if row.len() > Puzzle::LARGEST.x as usize || self.rows.len() == Puzzle::LARGEST.y as usize {
            return Err(format!("a prefab is at most {} tiles by {}", Puzzle::LARGEST.x, Puzzle::LARGEST.y));
        }
        if let Some(first) = self.rows.first().filter(|first| first.len() != row.len()) {
            return Err(format!("this row is {} tiles wide, but the first is {}", row.len(), first.len()));
        }
        for (x, &mark) in row.iter().enumerate() {
            let is_wide = |x: usize| {
                matches!(row.get(x).copied().and_then(FurniturePiece::of), Some(FurniturePiece::Wide(_)))
            };
            if self.ground_of(mark).is_none() {
                return Err(format!("column {}: {} is not a tile here", x + 1, quoted(&mark.to_string())));
            }
            if is_wide(x) != (row.get(x + 1) == Some(&'-')) || x == 0 && mark == '-' {
                return Err(format!("column {}: a wide piece is `c-` or `d-`", x + 1));
            }
        }
        self.rows.push(row);
        Ok(())
    }

    fn check(&self) -> Result<(), &'static str> {
        let count = |marks: &str| self.rows.iter().flatten().filter(|&&mark| marks.contains(mark)).count();
        let lacks_plate = |(gate, plate)| count(gate) > 0 && !(1..=3).contains(&count(plate));
        if self.rows.is_empty() {
            Err("it has no rows")
        } else if self.puzzle.is_none() {
            Ok(())
        } else if count("*") != 1 {
            Err("a puzzle has one `*`")
        } else if !(1..=3).contains(&count("0123").max(count("HEM"))) {
            Err("a puzzle has up to three goals, or three bells")
        } else if ![0, 3].contains(&count("&")) {
            Err("a puzzle has three `&`, or none")
        } else if count("HEM") > 0 && ["H", "E", "M"].map(count) != [1; 3] {
            Err("a puzzle has one bell for each body, or none")
        } else if [("P", "p"), ("Q", "q"), ("R", "r")].into_iter().any(lacks_plate) {
            Err("a gate has one to three plates")
        } else {
            Ok(())
        }
    }
}

fn find<T: Copy, const N: usize>(
    what: &str,
    word: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    all.into_iter().find(|&it| name(it) == word).ok_or_else(|| unknown(what, word, all.map(name)))
}
