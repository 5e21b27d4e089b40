//! Reads a room from text. `docs/files.md` has the format.

use super::legend::Legend;
use super::{FoePlacement, PlacedFoe, Room, room_details};
use crate::content::{Content, footprint};
use crate::parse::{ParseError, numbered_lines, quoted};
use crate::units::{Body, Door, Ground, Tile, Trio};

impl Tile {
    /// Reads `COLUMN,ROW`, counted from 1.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let number = |text: &str| Some(i32::from(text.parse::<u8>().ok()?) - 1);
        let tile = text.split_once(',').and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)));
        tile.ok_or_else(|| format!("{} is not a place; write COLUMN,ROW", quoted(text)))
    }
}

impl Room {
    pub fn parse(text: &str, content: &Content) -> Result<Self, ParseError> {
        let mut legend = Legend::usual(content);
        let (details, lines): (Vec<_>, Vec<_>) =
            numbered_lines(text, 1)?.partition(|(_, line)| room_details::owns(line));
        let (said, mut lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(|(_, line)| Legend::owns(line));
        let goal_line =
            said.iter().rfind(|(_, line)| line.trim_start().starts_with("goal")).map_or(1, |it| it.0);
        for (number, line) in said {
            legend.add(line, content).map_err(|cause| ParseError::new(number, cause))?;
        }
        lines.drain(..lines.iter().take_while(|(_, line)| line.is_empty()).count());
        while lines.pop_if(|(_, line)| line.is_empty()).is_some() {}
        let &(last_line, _) = lines.last().ok_or_else(|| ParseError::new(1, "the room is empty"))?;

        let mut room = Self {
            brood: legend.brood.clone(),
            is_dark: legend.is_dark,
            tutorial: legend.tutorial.clone(),
            ..Self::default()
        };
        let mut starts = Trio::default();
        for &(number, line) in &lines {
            room.add_row(line, &legend, &mut starts).map_err(|cause| ParseError::new(number, cause))?;
        }
        room.starts = Some(Trio::from_fn(|body| starts[body].unwrap_or(Self::NOWHERE)));
        room.goal = legend.goal;
        let placed = room_details::add(&mut room, &details, content)?;
        let is_nowhere = |&body: &Body| room.starts.is_some_and(|starts| starts[body] == Self::NOWHERE);
        if let Some(body) = Body::ALL.into_iter().find(is_nowhere) {
            let cause = format!("the room has no `{}`, where {body:?} starts", body as usize + 1);
            return Err(ParseError::new(last_line, cause));
        }
        room.set_goal(room.goal.clone());
        room.check_goal().map_err(|cause| ParseError::new(goal_line, cause.to_owned()))?;
        match room.cramped(content) {
            Some(tile @ Tile { x, y }) => {
                let cause = "a mini boss needs the tiles beside her and the three above them to herself";
                Err(match placed.iter().rfind(|it| it.1 == tile) {
                    Some(&(number, ..)) => ParseError::new(number, cause),
                    None => ParseError::new(lines[y as usize].0, format!("column {}: {cause}", x + 1)),
                })
            }
            None => Ok(room),
        }
    }

    /// Returns the tile of a mini boss who does not have all of her tiles to herself.
    fn cramped(&self, content: &Content) -> Option<Tile> {
        let tiles_of =
            |&PlacedFoe { tile, kind, .. }: &PlacedFoe| footprint(content.foe(kind).mini_boss, tile);
        let things =
            self.stones.iter().chain(&self.chests).chain(self.starts.iter().flat_map(|it| &it.0)).copied();
        let taken: Vec<_> = things.chain(self.planted.iter().flat_map(tiles_of)).collect();
        let is_hers =
            |tile| !self.ground(tile).is_solid() && taken.iter().filter(|&&it| it == tile).count() == 1;
        let mut mini_bosses = self.planted.iter().filter(|foe| content.foe(foe.kind).mini_boss);
        mini_bosses.find(|foe| !tiles_of(foe).all(is_hers)).map(|foe| foe.tile)
    }

    fn add_row(
        &mut self,
        line: &str,
        legend: &Legend,
        starts: &mut Trio<Option<Tile>>,
    ) -> Result<(), String> {
        let width = line.chars().count();
        if self.rows.len() == Self::MAX_HEIGHT {
            return Err(format!("a room has at most {} rows", Self::MAX_HEIGHT));
        }
        if width > Self::MAX_WIDTH {
            return Err(format!("this row is {width} tiles wide, and a room is at most {}", Self::MAX_WIDTH));
        }
        let y = self.rows.len() as i32;
        let place = |(x, character)| {
            self.place(character, Tile::new(x, y), legend, starts)
                .map_err(|cause| format!("column {}: {cause}", x + 1))
        };
        let row: Vec<Ground> = (0..).zip(line.chars()).map(place).collect::<Result<_, _>>()?;
        if let Some(first) = self.rows.first().filter(|first| first.len() != width) {
            return Err(format!("this row is {width} tiles wide, but the first is {}", first.len()));
        }
        self.rows.push(row);
        Ok(())
    }

    /// Records whatever `character` puts on `tile`, and returns the ground there.
    fn place(
        &mut self,
        character: char,
        tile: Tile,
        legend: &Legend,
        starts: &mut Trio<Option<Tile>>,
    ) -> Result<Ground, String> {
        match character {
            '<' => return Ok(Ground::Door(Door::BACK)),
            '>' => return Ok(Ground::Door(Door::ONWARD)),
            'X' => return Ok(Ground::Portal(Door::EXIT)),
            _ if let Some(ground) = Ground::of(character) => return Ok(ground),
            _ if let Some(&(_, kind)) = legend.hazards.iter().find(|it| it.0 == character) => {
                self.hazards.push(super::PlacedHazard::new(kind, tile));
            }
            'J' => {
                self.host = Some(tile);
                return Ok(Ground::Works);
            }
            '*' => self.stones.push(tile),
            '$' => self.chests.push(tile),
            '1'..='3' => {
                let body = Body::ALL[character as usize - '1' as usize];
                if starts[body].replace(tile).is_some() {
                    return Err(format!("a second `{character}`; {body:?} can start in only one place"));
                }
            }
            _ => {
                let tiles = "# . : \" ~ = O I B S U J < > X * $ s 1 2 3, and the letter of each `foe` line";
                let unknown =
                    || format!("{} is not a tile; the tiles are {tiles}", quoted(&character.to_string()));
                self.planted.push(PlacedFoe {
                    tile,
                    kind: legend.foe(character).ok_or_else(unknown)?,
                    post: FoePlacement::Free,
                });
            }
        }
        Ok(Ground::Floor)
    }
}
