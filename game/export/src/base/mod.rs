//! What an export knows of each base game: the names and numbers in `data/`.

mod skin;

use std::collections::BTreeMap;

use hecatia_sim::world::{RoomShape, RoomType, Sky, Theme, WorldRoom};
use serde::Deserialize;

use crate::ExportError;
pub use skin::{Material, Part, Skin};

/// A thing's number in Doom and its kin, or its class in Quake, where `:` and its flags may follow.
pub type ThingKind = &'static str;

/// A game that a world can be written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Doom2,
    Doom,
    Heretic,
    Hexen,
    /// Doom II in the EDGE port.
    Edge,
    Quake,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub struct BaseGame {
    pub start: ThingKind,
    /// Where a teleporter leads.
    pub landing: ThingKind,
    pub keys: Vec<Key>,
    pub monsters: Vec<MonsterClass>,
    /// The first is the one that the player starts with.
    pub weapons: Vec<Weapon>,
    /// Small, then large.
    pub health: [Supply; 2],
    pub armour: ThingKind,
    /// What lies where a cherry stone stood, and what a secret holds.
    pub trinkets: Vec<ThingKind>,
    pub treasures: Vec<ThingKind>,
    skins: BTreeMap<&'static str, &'static str>,
    furniture: Vec<(RoomType, [Piece; 6])>,
    /// Textures and flats to use in place of those in the skins and the furniture.
    #[serde(default)]
    renames: BTreeMap<&'static str, &'static str>,
    /// The lumps of its music, in the order of its maps.
    #[serde(default)]
    pub tracks: Vec<&'static str>,
    #[serde(default)]
    pub ramps: Vec<Ramp>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// The world's key that it stands for, if that has one.
    pub colour: &'static str,
    pub thing: ThingKind,
    /// The special of its door, Hexen's number for its lock, or Quake's flag.
    pub lock: u8,
    /// The texture beside its door.
    pub mark: &'static str,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub struct MonsterClass {
    pub thing: ThingKind,
    pub hp: i32,
    /// The damage that a player can expect to take from one.
    pub harm: i32,
    pub radius: i32,
    /// With none, it is only ever a boss.
    pub weight: usize,
    #[serde(default)]
    pub is_melee: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
pub struct Weapon {
    /// One, or one for each of Hexen's classes.
    pub things: Vec<ThingKind>,
    /// Its damage a second, for each class.
    pub firepower: Vec<i32>,
    /// Small, then large.
    pub ammo: [Supply; 2],
}

/// A thing, and the damage that it heals or lets the player deal.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(bound(deserialize = "'de: 'static"))]
pub struct Supply(pub ThingKind, pub i32);

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Piece {
    /// Its side, its top and its height.
    Block(&'static str, &'static str, i32),
    Thing(ThingKind),
}

/// A run of the base game's palette: its first and last index, and roughly the colours that it passes through.
#[derive(Debug, Deserialize)]
pub struct Ramp(pub u8, pub u8, pub Vec<u32>);

/// How many monsters and supplies there are, and how bright it is. `data/tuning.ron` describes each field.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub slowest_kill_ms: i32,
    pub slowest_elite_kill_ms: i32,
    pub slowest_boss_kill_ms: i32,
    pub quick_kill_ms: i32,
    pub level_palette: usize,
    pub brood: (usize, usize),
    pub fights_a_weapon: usize,
    pub fights_an_armour: usize,
    pub ammo: [i32; 3],
    pub health: [i32; 3],
    pub cache_chance: i32,
    pub indoor_light: i32,
    pub dark_light: i32,
    pub sky_light: Vec<(Sky, i32)>,
}

/// Doom's own lists, which replace those of Doom II.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "'de: 'static"))]
struct FirstDoom {
    lacks: Vec<ThingKind>,
    renames: BTreeMap<&'static str, &'static str>,
    tracks: Vec<&'static str>,
}

macro_rules! read {
    ($file:literal) => {
        ron::from_str(include_str!(concat!("../../data/", $file)))
            .map_err(|error| ExportError::Data(format!("{}: {error}", $file)))
    };
}

impl Target {
    pub const ALL: [Self; 6] = [Self::Doom2, Self::Doom, Self::Heretic, Self::Hexen, Self::Edge, Self::Quake];
}

impl Tuning {
    pub fn load() -> Result<Self, ExportError> {
        read!("tuning.ron")
    }
}

impl BaseGame {
    pub fn load(target: Target) -> Result<Self, ExportError> {
        let mut game: Self = match target {
            Target::Doom2 | Target::Doom | Target::Edge => read!("doom2.ron"),
            Target::Heretic => read!("heretic.ron"),
            Target::Hexen => read!("hexen.ron"),
            Target::Quake => read!("quake.ron"),
        }?;
        if target == Target::Doom {
            let FirstDoom { lacks, renames, tracks } = read!("doom.ron")?;
            game.monsters.retain(|it| !lacks.contains(&it.thing));
            game.weapons.retain(|it| !it.things.iter().any(|thing| lacks.contains(thing)));
            game.treasures.retain(|it| !lacks.contains(it));
            game.renames = renames;
            game.tracks = tracks;
        }
        game.check(target).map_err(|cause| ExportError::Data(format!("{target:?}: {cause}")))?;
        Ok(game)
    }

    fn check(&self, target: Target) -> Result<(), String> {
        let longest = if target == Target::Quake { 15 } else { 8 };
        for &name in self.skins.keys() {
            let theme = Theme::ALL.map(Theme::name).into_iter().find(|it| name.starts_with(it));
            let mut skin =
                self.layered(&[theme.unwrap_or(name), name]).map_err(|cause| format!("{name}: {cause}"))?;
            for (part, material) in skin.materials() {
                let is_sound = if part.is_a_thing() {
                    target == Target::Quake || material.things().all(|it| it.parse::<i16>().is_ok())
                } else {
                    material.side.len() <= longest && material.flat.len() <= longest
                };
                if !is_sound {
                    return Err(format!("{name}: the name of its {part:?} is not one that the game takes"));
                }
            }
        }
        let is_furnished = RoomType::ALL.iter().all(|kind| self.furniture.iter().any(|it| it.0 == *kind));
        let lists = [self.keys.len(), self.monsters.len(), self.trinkets.len(), self.treasures.len()];
        if !is_furnished || lists.contains(&0) || self.weapons.len() < 2 {
            return Err("it needs furniture for each type of room, two weapons, and one of all else".into());
        }
        Ok(())
    }

    fn layered(&self, names: &[&str]) -> Result<Skin, String> {
        let names = std::iter::once(&"common").chain(names);
        let mut skin = Skin::parse(names.filter_map(|name| self.skins.get(*name).copied()))?;
        for (_, material) in skin.materials() {
            material.side = self.renamed(material.side);
            material.flat = self.renamed(material.flat);
        }
        Ok(skin)
    }

    fn renamed(&self, name: &'static str) -> &'static str {
        self.renames.get(name).copied().unwrap_or(name)
    }

    /// Returns a theme's skin, under that of the room's own skin, and of a cave or the open air.
    pub fn skin(&self, room: &WorldRoom, is_outdoors: bool) -> Result<Skin, ExportError> {
        let theme = room.theme.name();
        let own = room.room.as_ref().and_then(|it| it.skin.as_deref()).filter(|it| it.starts_with(theme));
        let is_cave = room.shape == RoomShape::Natural;
        let place = format!(
            "{theme}/{}",
            if is_outdoors {
                "outdoors"
            } else if is_cave {
                "cave"
            } else {
                ""
            }
        );
        self.layered(&[theme, own.unwrap_or_default(), &place]).map_err(ExportError::Data)
    }

    pub fn piece(&self, kind: RoomType, index: usize) -> Option<Piece> {
        Some(match self.furniture.iter().find(|it| it.0 == kind)?.1[index] {
            Piece::Block(side, top, height) => Piece::Block(self.renamed(side), self.renamed(top), height),
            thing @ Piece::Thing(_) => thing,
        })
    }
}

impl Weapon {
    /// Returns its damage a second, as the mean of the classes.
    pub fn mean_firepower(&self) -> i32 {
        (self.firepower.iter().sum::<i32>() / self.firepower.len().max(1) as i32).max(1)
    }
}
