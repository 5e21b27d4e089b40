//! Gives each boss her own arena from `arenas.ron`, with doors on whichever sides the layout needs.

use serde::Deserialize;

use super::draft::WorldDraft;
use super::interior::RoomBuilder;
use super::{GeneratorData, WorldParams, WorldSize};
use hecatia_sim::content::{Content, ContentError, ContentFiles, FoeKind, known_format, read_ron};
use hecatia_sim::parse::{ParseError, unknown, within};
use hecatia_sim::units::{Beats, Dice, Door, Ground, RngStream};
use hecatia_sim::world::{
    Arena, ArenaPhase, ArenaTile, BossScale, FoePlacement, Lock, Monster, PlacedFoe, Room, RoomId, RoomRole,
    SkillLevel, Skin, World,
};

const FILE: &str = "content/arenas.ron";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenasFile {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    #[serde(deserialize_with = "within::<_, _, 8, 32>")]
    warning: Beats,
    #[serde(deserialize_with = "within::<_, _, 0, 64>")]
    ending_delay: Beats,
    arenas: Vec<ArenaEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ArenaEntry {
    name: String,
    boss: String,
    title: String,
    skin: String,
    #[serde(default)]
    pictures: Vec<String>,
    expeditions_from: usize,
    on_expedition: BossScale,
    in_rush: BossScale,
    #[serde(default)]
    legend: Vec<ArenaTile>,
    phases: Vec<ArenaPhase>,
}

/// An arena, and how the generator uses it.
#[derive(Debug)]
pub struct ArenaRecipe {
    pub arena: Arena,
    boss: FoeKind,
    title: String,
    pub skin: String,
    /// The fewest rooms of an expedition that may end here.
    expeditions_from: usize,
    on_expedition: BossScale,
    in_rush: BossScale,
}

/// Reads the arenas. Content that has no such file has none.
pub fn load(
    files: &ContentFiles,
    skins: &[Skin],
    content: &Content,
) -> Result<Vec<ArenaRecipe>, ContentError> {
    if !files.0.contains_key(FILE) {
        return Ok(Vec::new());
    }
    files.parse(FILE, |text| {
        let ArenasFile { warning, ending_delay, arenas, .. } = read_ron(text)?;
        let recipe = |entry: ArenaEntry| {
            let landmark = format!("\"{}\"", entry.name);
            let fault = |cause: String| ParseError::near(text, &landmark, cause);
            let boss = content.foe_named(&entry.boss).map_err(fault)?;
            if !content.foe(boss).mini_boss {
                return Err(fault(format!("`{}` is no boss", entry.boss)));
            }
            if skins.iter().all(|skin| skin.name != entry.skin) {
                return Err(fault(unknown("a skin", &entry.skin, skins.iter().map(|skin| &skin.name))));
            }
            let ArenaEntry { name, pictures, legend, phases, title, skin, .. } = entry;
            let arena =
                Arena { name, pictures, legend, phases, warning, ending_delay, scale: BossScale::NONE };
            arena.check().map_err(|(phase, cause)| fault(format!("phase {}: {cause}", phase + 1)))?;
            let ArenaEntry { expeditions_from, on_expedition, in_rush, .. } = entry;
            Ok(ArenaRecipe { arena, boss, title, skin, expeditions_from, on_expedition, in_rush })
        };
        arenas.into_iter().map(recipe).collect()
    })
}

/// Chooses the boss of each arena. The rooms of mini bosses are left to the placing of monsters.
pub fn assign(draft: &mut WorldDraft, params: WorldParams, data: &GeneratorData) {
    for id in 0..draft.world.rooms.len() {
        let room = &mut draft.world.rooms[id];
        let of_episode = |episode: usize| data.episode_bosses.get(episode).copied();
        let boss = match params.size {
            _ if room.role != RoomRole::Boss => None,
            WorldSize::Campaign => of_episode(room.region / 2).filter(|_| room.region % 2 == 1),
            WorldSize::BossRush => of_episode(room.region),
            WorldSize::Rooms(rooms) => {
                let suits =
                    data.arenas.iter().filter(|it| id == draft.world.exit && it.expeditions_from <= rooms);
                Dice::new(params.seed, RngStream::Arenas).choose(suits.map(|it| it.boss))
            }
        };
        let Some(kind) = boss else { continue };
        draft.notes[id].arena = data.arenas.iter().position(|it| it.boss == kind);
        if draft.notes[id].arena.is_some() || params.size == WorldSize::BossRush {
            let planted = PlacedFoe { tile: Arena::BOSS, kind, post: FoePlacement::Free };
            room.monsters = vec![Monster { planted, from_skill: SkillLevel::Easy }];
        }
    }
}

/// Builds the room if it is an arena. Its doorways are left to the caller.
pub fn build(draft: &WorldDraft, id: RoomId, data: &GeneratorData) -> Option<RoomBuilder> {
    let recipe = &data.arenas[draft.notes[id].arena?];
    let mut room = Room { skin: Some(recipe.skin.clone()), ..recipe.arena.to_room() };
    for (door, link) in draft.links(id).enumerate() {
        let side = link.port_in(id)?.side;
        let tile = recipe.arena.door(side)?;
        room.set(tile, Ground::Door(Door(door)));
        for beyond in tile.ray(side.offset()).take(Room::MAX_WIDTH) {
            room.set(beyond, Ground::Path);
        }
    }
    let mut builder = RoomBuilder::authored(room, data.tuning.placing);
    // Supplies go to an earlier room, since this floor does not last.
    for tile in Arena::tiles() {
        builder.occupy(tile);
    }
    Some(builder)
}

/// Names each arena, suits its boss to the kind of world, and seals the last until nothing else is left.
pub fn finish(world: &mut World, params: WorldParams, data: &GeneratorData) {
    for room in &mut world.rooms {
        let Some(arena) = room.room.as_mut().and_then(|it| it.arena.as_mut()) else { continue };
        let Some(recipe) = data.arenas.iter().find(|it| it.arena.name == arena.name) else { continue };
        room.title = recipe.title.chars().take(World::LONGEST_NAME).collect();
        arena.scale = match params.size {
            WorldSize::Campaign => BossScale::NONE,
            WorldSize::Rooms(_) => recipe.on_expedition,
            WorldSize::BossRush => recipe.in_rush,
        };
    }
    if params.size == WorldSize::BossRush {
        world.name = data.words.boss_rush.clone().unwrap_or_else(|| world.name.clone());
    }
    if world.finale().is_none() {
        return;
    }
    for link in world.rooms[world.exit].links.clone() {
        let before = world.links[link].other_end(world.exit);
        for (id, lock) in [(before, Lock::Seal), (world.exit, Lock::OtherSide)] {
            let room = &mut world.rooms[id];
            if let Some((door, layout)) = room.links.iter().position(|&it| it == link).zip(room.room.as_mut())
            {
                layout.doorways[door].lock = Some(lock);
            }
        }
    }
}
