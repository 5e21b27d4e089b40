//! A room as it is laid out, before anything happens in it. `docs/files.md` has the file's format.

use serde::Deserialize;

use crate::fault::{Fault, format_1_lines, quoted};
use crate::rules::{Body, Direction, Tile, Trio};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Ground {
    Floor,
    Mosaic,
    Grass,
    Lava,
    Water,
    Hole,
    Wall,
    Prop(Prop),
    Door(Door),
}

/// Which way along the route it leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Door {
    Back,
    Onward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Prop {
    Column,
    Brazier,
    Statue,
    Urn,
}

impl Ground {
    /// Whether every body can walk on it.
    pub fn is_firm(self) -> bool {
        matches!(self, Self::Floor | Self::Mosaic | Self::Grass)
    }

    /// Whether it stops what flies.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Prop(_) | Self::Door(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    rows: Vec<Vec<Ground>>,
    pub starts: Trio<Tile>,
    pub stones: Vec<Tile>,
    pub planted: Vec<Tile>,
}

impl Room {
    pub const MAX_WIDTH: usize = 25;
    pub const MAX_HEIGHT: usize = 12;

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let mut lines: Vec<_> = format_1_lines(text)?.skip_while(|(_, line)| line.is_empty()).collect();
        while lines.pop_if(|(_, line)| line.is_empty()).is_some() {}
        let &(last_line, _) = lines.last().ok_or_else(|| Fault::new(1, "the room is empty"))?;

        let mut room =
            Self { rows: Vec::new(), starts: Trio::default(), stones: Vec::new(), planted: Vec::new() };
        let mut starts = Trio::default();
        for (number, line) in lines {
            room.add_row(line, &mut starts).map_err(|cause| Fault::new(number, cause))?;
        }
        room.starts = Trio::try_from_fn(|body| {
            let missing = || format!("the room has no `{}`, where {body:?} starts", body as usize + 1);
            starts[body].ok_or_else(|| Fault::new(last_line, missing()))
        })?;
        Ok(room)
    }

    /// Width and height.
    pub fn size(&self) -> Tile {
        Tile::new(self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn contains(&self, tile: Tile) -> bool {
        (0..self.size().x).contains(&tile.x) && (0..self.size().y).contains(&tile.y)
    }

    /// Everything outside the room is wall.
    pub fn ground(&self, tile: Tile) -> Ground {
        if self.contains(tile) { self.rows[tile.y as usize][tile.x as usize] } else { Ground::Wall }
    }

    pub fn door(&self, door: Door) -> Option<Tile> {
        self.tiles().find(|&(_, ground)| ground == Ground::Door(door)).map(|(tile, _)| tile)
    }

    /// The way out through the door on `tile`: away from the first open ground beside it.
    pub fn outward(&self, tile: Tile) -> Direction {
        Direction::ALL
            .into_iter()
            .find(|way| !self.ground(tile - way.offset()).is_solid())
            .unwrap_or_default()
    }

    /// Every tile, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, Ground)> {
        (0..)
            .zip(&self.rows)
            .flat_map(|(y, row)| (0..).zip(row).map(move |(x, &ground)| (Tile::new(x, y), ground)))
    }

    fn add_row(&mut self, line: &str, starts: &mut Trio<Option<Tile>>) -> Result<(), String> {
        let width = line.chars().count();
        if self.rows.len() == Self::MAX_HEIGHT {
            return Err(format!("a room has at most {} rows", Self::MAX_HEIGHT));
        }
        if width > Self::MAX_WIDTH {
            return Err(format!("this row is {width} tiles wide, and a room is at most {}", Self::MAX_WIDTH));
        }
        let y = self.rows.len() as i32;
        let place = |(x, character)| {
            self.place(character, Tile::new(x, y), starts)
                .map_err(|cause| format!("column {}: {cause}", x + 1))
        };
        let row: Vec<Ground> = (0..).zip(line.chars()).map(place).collect::<Result<_, _>>()?;
        if let Some(first) = self.rows.first().filter(|first| first.len() != width) {
            return Err(format!("this row is {width} tiles wide, but the first is {}", first.len()));
        }
        self.rows.push(row);
        Ok(())
    }

    /// Notes whoever `character` puts on `tile`, and gives the ground there.
    fn place(
        &mut self,
        character: char,
        tile: Tile,
        starts: &mut Trio<Option<Tile>>,
    ) -> Result<Ground, String> {
        match character {
            '#' => return Ok(Ground::Wall),
            ':' => return Ok(Ground::Mosaic),
            '"' => return Ok(Ground::Grass),
            '~' => return Ok(Ground::Lava),
            '=' => return Ok(Ground::Water),
            'O' => return Ok(Ground::Hole),
            'I' => return Ok(Ground::Prop(Prop::Column)),
            'B' => return Ok(Ground::Prop(Prop::Brazier)),
            'S' => return Ok(Ground::Prop(Prop::Statue)),
            'U' => return Ok(Ground::Prop(Prop::Urn)),
            '<' => return Ok(Ground::Door(Door::Back)),
            '>' => return Ok(Ground::Door(Door::Onward)),
            '.' => {}
            '*' => self.stones.push(tile),
            's' => self.planted.push(tile),
            '1'..='3' => {
                let body = Body::ALL[character as usize - '1' as usize];
                if starts[body].replace(tile).is_some() {
                    return Err(format!("a second `{character}`; {body:?} can start in only one place"));
                }
            }
            _ => {
                let found = quoted(&character.to_string());
                return Err(format!(
                    "{found} is not a tile; the tiles are # . : \" ~ = O I B S U < > * s 1 2 3"
                ));
            }
        }
        Ok(Ground::Floor)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_format_1_room_opens_whole() {
        let room = Room::parse("format 1\n#.:\"~=O\nIBSU*s.\n321..<>\n").unwrap();
        let grounds: Vec<_> = room.tiles().take(11).map(|(_, ground)| ground).collect();
        let props = [Prop::Column, Prop::Brazier, Prop::Statue, Prop::Urn].map(Ground::Prop);
        use Ground::{Floor, Grass, Hole, Lava, Mosaic, Wall, Water};
        assert_eq!(grounds, [&[Wall, Floor, Mosaic, Grass, Lava, Water, Hole][..], &props].concat());
        assert_eq!(room.starts, Trio([Tile::new(2, 2), Tile::new(1, 2), Tile::new(0, 2)]));
        assert_eq!([Door::Back, Door::Onward].map(|door| room.door(door).unwrap().x), [5, 6]);
        assert_eq!((room.stones, room.planted), (vec![Tile::new(4, 1)], vec![Tile::new(5, 1)]));
    }

    #[test]
    fn each_fault_names_its_line_and_cause() {
        let (wide, tall) = (format!("123{}", ".".repeat(23)), format!("123\n{}", "...\n".repeat(12)));
        for (text, line, cause) in [
            ("", 1, "empty"),
            ("123\n.x.", 2, "column 2: `x`"),
            ("123\n.\u{1b}.", 2, "`\\u{1b}`"),
            ("\n123\n..", 3, "2 tiles wide"),
            ("123\n\n...", 2, "0 tiles wide"),
            ("123\n.2.", 2, "a second `2`"),
            ("12.\n...", 2, "no `3`"),
            ("format 2\n123", 1, "format 1"),
            (&wide, 1, "at most 25"),
            (&tall, 13, "at most 12"),
        ] {
            let fault = Room::parse(text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{text:?} gave {fault:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_text_is_a_room_with_three_bodies_on_it_or_a_fault_within_it(text in "(1.2.3\n)?([#.*1é ]{4,5}\n){0,3}") {
            match Room::parse(&text) {
                Ok(room) => prop_assert!(room.starts.iter().all(|(_, &tile)| room.ground(tile).is_firm())),
                Err(fault) => prop_assert!(fault.line <= text.lines().count().max(1)),
            }
        }
    }
}
