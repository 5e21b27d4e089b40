//! A boss's arena as plain data: a map for each of her phases. `docs/arenas.md` describes it.

use serde::Deserialize;

use super::Room;
use crate::content::footprint;
use crate::parse::{quoted, within};
use crate::units::{Beats, Direction, Ground, Tile, TileSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arena {
    pub name: String,
    /// The sprites that cover the whole screen, from the lowest up. With none, the room's skin draws it.
    pub pictures: Vec<String>,
    pub legend: Vec<ArenaTile>,
    /// The last map serves any later phases. The first comes back when she has fallen.
    pub phases: Vec<ArenaPhase>,
    /// The time from the start of a phase until its map takes effect.
    pub warning: Beats,
    /// The time from her fall until the journey is won, if this is the world's last room.
    pub ending_delay: Beats,
    pub scale: BossScale,
}

/// What a letter of the maps stands for.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaTile {
    pub letter: char,
    pub ground: Ground,
    /// It stands on solid ground, lies on `Floor`, and is an autotile on any other.
    pub sprite: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaPhase {
    /// The colour that the arena is seen in, as `0xRRGGBB`.
    pub light: u32,
    pub rows: Vec<String>,
}

/// Suits a boss to a party that is not the campaign's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossScale {
    /// The percent of her HP and of her damage that she keeps.
    #[serde(deserialize_with = "within::<_, _, 5, 1000>")]
    pub hp: i32,
    #[serde(deserialize_with = "within::<_, _, 5, 1000>")]
    pub damage: i32,
    /// The percent of a pick of charms that she leaves, beyond what any boss does.
    #[serde(default, deserialize_with = "within::<_, _, 0, 1000>")]
    pub charms: i32,
}

impl BossScale {
    pub const NONE: Self = Self { hp: 100, damage: 100, charms: 0 };
}

impl Arena {
    /// Where she stands at first.
    pub const BOSS: Tile = Tile::new(12, 6);
    pub const MOST_PHASES: usize = 16;
    /// The letter of the place for a door on each side, in the order of [`Direction::ALL`].
    pub const DOORS: [char; 4] = ['^', 'v', '<', '>'];

    pub fn tiles() -> impl Iterator<Item = Tile> + Clone {
        Self::screen().iter()
    }

    fn screen() -> TileSet {
        TileSet::rectangle(Tile::default(), Tile::new(Room::MAX_WIDTH as i32, Room::MAX_HEIGHT as i32))
    }

    pub fn letter(&self, phase: usize, tile: Tile) -> char {
        let row = self.phases[phase].rows.get(tile.y as usize);
        row.and_then(|row| row.as_bytes().get(tile.x as usize)).map_or('#', |&byte| byte.into())
    }

    /// Returns the index in the legend of what is on `tile`, unless that is plain floor or wall.
    pub fn entry(&self, phase: usize, tile: Tile) -> Option<usize> {
        let letter = self.letter(phase, tile);
        self.legend.iter().position(|entry| entry.letter == letter)
    }

    /// Returns the ground on `tile`. The place for a door is wall.
    pub fn ground(&self, phase: usize, tile: Tile) -> Ground {
        match self.entry(phase, tile) {
            Some(entry) => self.legend[entry].ground,
            None if self.letter(phase, tile) == '.' => Ground::Floor,
            None => Ground::Wall,
        }
    }

    /// Returns the tiles that every body can walk on in `phase`.
    pub fn floor(&self, phase: usize) -> TileSet {
        Self::tiles().filter(|&tile| self.ground(phase, tile).is_firm()).collect()
    }

    pub fn door(&self, side: Direction) -> Option<Tile> {
        Self::tiles().find(|&tile| self.letter(0, tile) == Self::DOORS[side as usize])
    }

    /// Returns the room as it is in the first phase, with no doors yet.
    pub fn to_room(&self) -> Room {
        let mut room = Room::filled_with(Ground::Wall);
        for tile in Self::tiles() {
            room.set(tile, self.ground(0, tile));
        }
        room.arena = Some(self.clone());
        room
    }

    /// Checks that the arena can be entered from any side and traps nobody. Fails with the phase and the cause.
    pub fn check(&self) -> Result<(), (usize, String)> {
        if !(1..=Self::MOST_PHASES).contains(&self.phases.len()) {
            return Err((0, format!("an arena has from 1 to {} phases", Self::MOST_PHASES)));
        }
        self.check_legend().map_err(|cause| (0, cause))?;
        for phase in 0..self.phases.len() {
            self.check_map(phase).map_err(|cause| (phase, cause))?;
        }
        self.check_doors().map_err(|cause| (0, cause))
    }

    fn check_legend(&self) -> Result<(), String> {
        for (index, ArenaTile { letter, ground, .. }) in self.legend.iter().enumerate() {
            let is_taken = ['#', '.'].contains(letter)
                || Self::DOORS.contains(letter)
                || self.legend[..index].iter().any(|earlier| earlier.letter == *letter);
            if is_taken || !letter.is_ascii_graphic() {
                return Err(format!(
                    "{} is taken, or is no ASCII letter or sign",
                    quoted(&letter.to_string())
                ));
            }
            let is_pool = matches!(ground, Ground::Lava | Ground::Water | Ground::Hole);
            if !(ground.is_firm() || is_pool || matches!(ground, Ground::Wall | Ground::Works)) {
                return Err(format!("an arena cannot have `{ground:?}`"));
            }
        }
        Ok(())
    }

    fn check_map(&self, phase: usize) -> Result<(), String> {
        let rows = &self.phases[phase].rows;
        if rows.len() != Room::MAX_HEIGHT || rows.iter().any(|row| row.chars().count() != Room::MAX_WIDTH) {
            return Err(format!("a map is {} tiles by {}", Room::MAX_WIDTH, Room::MAX_HEIGHT));
        }
        let is_known = |letter: &char| {
            ['#', '.'].contains(letter)
                || Self::DOORS.contains(letter)
                || self.legend.iter().any(|entry| entry.letter == *letter)
        };
        if let Some(letter) = rows.iter().flat_map(|row| row.chars()).find(|letter| !is_known(letter)) {
            return Err(format!("{} is not in the legend", quoted(&letter.to_string())));
        }
        let is_wall = |phase, tile| self.ground(phase, tile) == Ground::Wall;
        let is_rim =
            |tile: Tile| TileSet::from_iter([tile]).grown().len() < 9 || tile.x + 1 == Room::MAX_WIDTH as i32;
        if let Some(Tile { x, y }) =
            Self::tiles().find(|&it| is_wall(phase, it) != (is_wall(0, it) || is_rim(it)))
        {
            return Err(format!("row {}, column {}: walls go all round, and stay as they are", y + 1, x + 1));
        }
        let floor = self.floor(phase);
        if !(footprint(true, Self::BOSS).collect::<TileSet>().grown() - floor).is_empty() {
            return Err("the boss needs floor under and around her, in the middle".to_owned());
        }
        if floor.is_connected() {
            Ok(())
        } else {
            Err("its floor is in pieces, which would trap a body".to_owned())
        }
    }

    fn check_doors(&self) -> Result<(), String> {
        let room = self.to_room();
        for side in Direction::ALL {
            let is_usable = |door: Tile| {
                let mut beyond = door.ray(side.offset()).take(Room::MAX_WIDTH);
                room.outward(door) == side
                    && room.places_by(door).is_some()
                    && beyond.all(|tile| room.ground(tile) == Ground::Wall)
            };
            if !self.door(side).is_some_and(is_usable) {
                let letter = Self::DOORS[side as usize];
                return Err(format!(
                    "it needs a `{letter}` in that outer wall, with floor for three before it"
                ));
            }
        }
        Ok(())
    }
}
