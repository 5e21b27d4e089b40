//! A top-down room as it is stored: its tiles as rows of characters, and what stands on them.

use std::num::NonZeroUsize;

use hecatia_sim::content::Content;
use hecatia_sim::units::{self, Direction, Door, FurniturePiece, Ground, Prop, Trio};
use hecatia_sim::world::{self as sim, PickupKind, PlacedFoe};
use serde::{Deserialize, Serialize};

use super::arena::Arena;
use super::enums::{
    Body, FoePlacement, GoalKind, LinkKind, Lock, PuzzleKind, RoomType, Tile, TileSet, TutorialStep,
};
use super::hazard::Hazard;
use super::{Checked, Names, convert};

/// Every ground but the ways out, which [`Layout::exits`] lists.
const GROUNDS: [Ground; 28] = {
    use FurniturePiece::{Low, Rest, Tall, Wide};
    use Ground::*;
    [
        Floor,
        Mosaic,
        Grass,
        Lava,
        Water,
        Hole,
        Wall,
        Fence,
        Outside,
        Path,
        Cage,
        Ledge,
        Works,
        Prop(self::Prop::Column),
        Prop(self::Prop::Brazier),
        Prop(self::Prop::Statue),
        Prop(self::Prop::Urn),
        Furniture(Tall(false)),
        Furniture(Tall(true)),
        Furniture(Wide(false)),
        Furniture(Wide(true)),
        Furniture(Low(false)),
        Furniture(Low(true)),
        Furniture(Rest),
        Facade(Direction::Up),
        Facade(Direction::Down),
        Facade(Direction::Left),
        Facade(Direction::Right),
    ]
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    rows: Vec<String>,
    exits: Vec<Exit>,
    doorways: Vec<Doorway>,
    starts: Option<[Tile; 3]>,
    stones: Vec<Tile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stones_at_once: Option<NonZeroUsize>,
    /// With its sites. Stones that just stand have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<(GoalKind, Vec<Tile>)>,
    chests: Vec<Tile>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    amenity: Option<(Tile, String)>,
    /// With whether it is her second meeting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    encounter: Option<(Tile, String, bool)>,
    pickups: Vec<(Tile, Pickup)>,
    foes: Vec<Foe>,
    brood: Vec<String>,
    is_dark: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    arena: Option<Arena>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hazards: Vec<Hazard>,
    puzzle: Option<Puzzle>,
    furnished_as: Option<RoomType>,
    skin: Option<String>,
    /// Up, down, left and right.
    facades: [Option<String>; 4],
    windows: Vec<Tile>,
    tutorial: Vec<TutorialStep>,
    host: Option<Tile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Exit {
    tile: Tile,
    /// Its place among the room's links. The world's own exit has none.
    link: Option<u8>,
    is_portal: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Doorway {
    kind: LinkKind,
    lock: Option<Lock>,
    key: Option<usize>,
    is_secret: bool,
}

#[derive(Serialize, Deserialize)]
enum Pickup {
    Item(String),
    Key(usize, Lock),
    Upgrade,
}

#[derive(Serialize, Deserialize)]
pub struct Foe(String, Tile, FoePlacement);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Puzzle {
    kind: PuzzleKind,
    area: TileSet,
    goals: Vec<(Tile, Option<Body>)>,
    /// Each with its circuit.
    plates: Vec<(Tile, usize)>,
    gates: Vec<(Tile, usize)>,
    shackles: Vec<Tile>,
    bells: Vec<(Tile, Body)>,
}

pub(super) fn character_of(ground: Ground) -> char {
    match ground {
        Ground::Floor | Ground::Door(_) | Ground::Portal(_) => '.',
        Ground::Mosaic => ':',
        Ground::Grass => ',',
        Ground::Lava => '~',
        Ground::Water => '=',
        Ground::Hole => 'O',
        Ground::Wall => '#',
        Ground::Fence => '+',
        Ground::Outside => ' ',
        Ground::Path => '_',
        Ground::Cage => 'C',
        Ground::Ledge => 'L',
        Ground::Works => 'W',
        Ground::Prop(Prop::Column) => 'I',
        Ground::Prop(Prop::Brazier) => 'B',
        Ground::Prop(Prop::Statue) => 'S',
        Ground::Prop(Prop::Urn) => 'U',
        Ground::Furniture(FurniturePiece::Tall(false)) => 'a',
        Ground::Furniture(FurniturePiece::Tall(true)) => 'b',
        Ground::Furniture(FurniturePiece::Wide(false)) => 'c',
        Ground::Furniture(FurniturePiece::Wide(true)) => 'd',
        Ground::Furniture(FurniturePiece::Low(false)) => 'e',
        Ground::Furniture(FurniturePiece::Low(true)) => 'f',
        Ground::Furniture(FurniturePiece::Rest) => '-',
        Ground::Facade(Direction::Up) => '^',
        Ground::Facade(Direction::Down) => 'v',
        Ground::Facade(Direction::Left) => '<',
        Ground::Facade(Direction::Right) => '>',
    }
}

pub(super) fn ground_of(character: char) -> Checked<Ground> {
    let ground = GROUNDS.into_iter().find(|&ground| character_of(ground) == character);
    ground.ok_or_else(|| format!("{character:?} is not a tile"))
}

impl Layout {
    pub fn of(room: &sim::Room, content: &Content) -> Self {
        let exit = |(tile, ground): (units::Tile, Ground)| {
            let door = ground.door()?;
            Some(Exit {
                tile: tile.into(),
                link: (door != Door::EXIT).then_some(door.0 as u8),
                is_portal: ground == Ground::Portal(door),
            })
        };
        let doorway = |doorway: &sim::DoorInfo| Doorway {
            kind: doorway.kind.into(),
            lock: doorway.lock.map(Into::into),
            key: doorway.key,
            is_secret: doorway.is_secret,
        };
        let pickup = |pickup: &sim::Pickup| match pickup.gift {
            PickupKind::Item(item) => Pickup::Item(content.item(item).name.clone()),
            PickupKind::Key(key, lock) => Pickup::Key(key, lock.into()),
            PickupKind::Upgrade => Pickup::Upgrade,
        };
        Self {
            rows: room.rows.iter().map(|row| row.iter().copied().map(character_of).collect()).collect(),
            exits: room.tiles().filter_map(exit).collect(),
            doorways: room.doorways.iter().map(doorway).collect(),
            starts: room.starts.map(|starts| starts.0.map(Into::into)),
            stones: convert(&room.stones),
            stones_at_once: room.stones_at_once,
            goal: (room.goal != sim::Goal::default())
                .then(|| (room.goal.kind.into(), convert(&room.goal.sites))),
            chests: convert(&room.chests),
            amenity: room.amenity.map(|(tile, id)| (tile.into(), content.amenity(id).name.clone())),
            encounter: room
                .encounter
                .map(|it| (it.tile.into(), content.encounter(it.id).name.clone(), it.is_return)),
            pickups: room.pickups.iter().map(|it| (it.tile.into(), pickup(it))).collect(),
            foes: room.planted.iter().map(|&foe| Foe::of(foe, content)).collect(),
            brood: room.brood.iter().map(|&kind| content.foe(kind).name.clone()).collect(),
            is_dark: room.is_dark,
            arena: room.arena.as_ref().map(Arena::of),
            hazards: room.hazards.iter().map(|&hazard| Hazard::of(hazard, content)).collect(),
            puzzle: room.puzzle.as_ref().map(Puzzle::of),
            furnished_as: room.furnished_as.map(Into::into),
            skin: room.skin.clone(),
            facades: room.facades.clone(),
            windows: convert(&room.windows),
            tutorial: convert(&room.tutorial),
            host: room.host.map(Into::into),
        }
    }

    pub fn restore(self, names: &Names) -> Checked<sim::Room> {
        let mut rows: Vec<Vec<Ground>> =
            self.rows.iter().map(|row| row.chars().map(ground_of).collect()).collect::<Checked<_>>()?;
        for Exit { tile: Tile(x, y), link, is_portal } in self.exits {
            let door = link.map_or(Door::EXIT, |link| Door(link.into()));
            let ground = rows.get_mut(usize::from(y)).and_then(|row| row.get_mut(usize::from(x)));
            *ground.ok_or("a way out is outside it")? =
                if is_portal { Ground::Portal(door) } else { Ground::Door(door) };
        }
        // One that a mod has taken away leaves no unseen block behind.
        let mut vacate = |Tile(x, y)| {
            if let Some(ground) = rows.get_mut(usize::from(y)).and_then(|row| row.get_mut(usize::from(x))) {
                *ground = Ground::Floor;
            }
        };
        let amenity = self.amenity.and_then(|(tile, name)| {
            let id = names.amenity(&name);
            if id.is_none() {
                vacate(tile);
            }
            Some((tile.into(), id?))
        });
        let encounter = self.encounter.and_then(|(tile, name, is_return)| {
            let id = names.encounter(&name);
            if id.is_none() {
                vacate(tile);
            }
            Some(sim::PlacedEncounter { tile: tile.into(), id: id?, is_return })
        });
        let mut pickups = Vec::new();
        for (tile, pickup) in &self.pickups {
            let kind = match pickup {
                Pickup::Item(name) => names.item(name).map(PickupKind::Item),
                Pickup::Key(key, lock) => Some(PickupKind::Key(*key, lock.restore()?)),
                Pickup::Upgrade => Some(PickupKind::Upgrade),
            };
            pickups.extend(kind.map(|gift| sim::Pickup { tile: (*tile).into(), gift }));
        }
        let doorway = |doorway: &Doorway| {
            let lock = doorway.lock.as_ref().map(Lock::restore).transpose()?;
            Ok(sim::DoorInfo {
                kind: doorway.kind.into(),
                lock,
                key: doorway.key,
                is_secret: doorway.is_secret,
            })
        };
        let brood = Vec::from_iter(self.brood.iter().filter_map(|name| names.foe(name)));
        Ok(sim::Room {
            rows,
            doorways: self.doorways.iter().map(doorway).collect::<Checked<_>>()?,
            starts: self.starts.map(|starts| Trio(starts.map(Into::into))),
            stones: convert(&self.stones),
            stones_at_once: self.stones_at_once,
            goal: self
                .goal
                .map(|(kind, sites)| sim::Goal { kind: kind.into(), sites: convert(&sites) })
                // A mod may have removed every keeper.
                .filter(|goal| goal.kind != sim::GoalKind::Waves || !brood.is_empty())
                .unwrap_or_default(),
            chests: convert(&self.chests),
            amenity,
            encounter,
            pickups,
            planted: self.foes.iter().filter_map(|foe| foe.restore(names)).collect(),
            brood,
            is_dark: self.is_dark,
            arena: self.arena.map(Arena::restore).transpose()?,
            hazards: self.hazards.iter().filter_map(|hazard| hazard.restore(names)).collect(),
            puzzle: self.puzzle.map(Puzzle::restore),
            furnished_as: self.furnished_as.map(Into::into),
            skin: self.skin,
            facades: self.facades,
            windows: convert(&self.windows),
            tutorial: convert(&self.tutorial),
            host: self.host.map(Into::into),
        })
    }
}

impl Foe {
    pub fn of(foe: PlacedFoe, content: &Content) -> Self {
        Self(content.foe(foe.kind).name.clone(), foe.tile.into(), foe.post.into())
    }

    pub fn restore(&self, names: &Names) -> Option<PlacedFoe> {
        Some(PlacedFoe { kind: names.foe(&self.0)?, tile: self.1.into(), post: self.2.into() })
    }
}

impl Puzzle {
    fn of(puzzle: &sim::Puzzle) -> Self {
        Self {
            kind: puzzle.kind.into(),
            area: puzzle.area.into(),
            goals: puzzle.goals.iter().map(|&(tile, body)| (tile.into(), body.map(Into::into))).collect(),
            plates: convert_pairs(&puzzle.plates),
            gates: convert_pairs(&puzzle.gates),
            shackles: convert(&puzzle.shackles),
            bells: convert_pairs(&puzzle.bells),
        }
    }

    fn restore(self) -> sim::Puzzle {
        sim::Puzzle {
            kind: self.kind.into(),
            area: self.area.into(),
            goals: self.goals.iter().map(|&(tile, body)| (tile.into(), body.map(Into::into))).collect(),
            plates: convert_pairs(&self.plates),
            gates: convert_pairs(&self.gates),
            shackles: convert(&self.shackles),
            bells: convert_pairs(&self.bells),
        }
    }
}

fn convert_pairs<A: Copy, B: Copy, C: From<A>, D: From<B>>(pairs: &[(A, B)]) -> Vec<(C, D)> {
    pairs.iter().map(|&(first, second)| (first.into(), second.into())).collect()
}
