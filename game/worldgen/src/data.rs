//! The data that worlds are made from. `docs/worlds.md` has the files' formats.

use std::sync::Arc;

use serde::Deserialize;

use super::hazards::HazardRecipe;
use super::tuning::{FeatureTuning, GardenTuning, GeneratorTuning};
use super::world_file::{
    DifficultyTable, FoeRecipe, NameParts, RegionFeature, RoomTypeRecipe, SupplyItems, ThemeRecipe, WorldFile,
};
use super::{ArenaRecipe, Prefab, arenas};
use hecatia_sim::content::{Content, ContentError, ContentFiles, FoeKind, known_format, read_ron};
use hecatia_sim::hallway::HallwayPatterns;
use hecatia_sim::parse::{ParseError, unknown};
use hecatia_sim::world::{Room, RoomType, Skin, Theme, World, WorldRoom};

const WORLD: &str = "content/world.ron";
const TUNING: &str = HallwayPatterns::TUNING_FILE;

/// All that worlds are generated from. Every name in it has been checked to exist.
#[derive(Debug)]
pub struct GeneratorData {
    pub content: Arc<Content>,
    pub tuning: GeneratorTuning,
    pub patterns: HallwayPatterns,
    pub skins: Vec<Skin>,
    pub prefabs: Vec<Prefab>,
    pub puzzles: Vec<Prefab>,
    pub(super) foes: Vec<FoeRecipe>,
    pub(super) bosses: Vec<FoeKind>,
    pub arenas: Vec<ArenaRecipe>,
    pub(super) episode_bosses: Vec<FoeKind>,
    pub(super) ideas: Vec<RegionFeature>,
    pub(super) difficulty: DifficultyTable,
    /// The rooms of the opening.
    pub(super) garden: Vec<Room>,
    pub(super) supplies: SupplyItems,
    pub(super) hazards: Vec<HazardRecipe>,
    pub(super) words: NameParts,
    themes: Vec<ThemeRecipe>,
    furnishings: Vec<RoomTypeRecipe>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkinsFile {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    skins: Vec<Skin>,
}

/// How far the campaign has come in introducing a [`RegionFeature`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureNovelty {
    /// A later region brings it in.
    Withheld,
    /// This region brings it in.
    New,
    Usual,
}

impl FeatureNovelty {
    /// Returns what the feature's usual weight is multiplied by.
    pub fn weight(self, tuning: &FeatureTuning) -> usize {
        match self {
            Self::Withheld => 0,
            Self::New => tuning.new_weight,
            Self::Usual => 1,
        }
    }
}

impl GeneratorData {
    /// Returns the name of every piece of music that a world may be given.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        Theme::ALL.into_iter().flat_map(|theme| &self.theme(theme).pieces).map(String::as_str)
    }

    pub fn load(files: &ContentFiles, content: Arc<Content>) -> Result<Self, ContentError> {
        let tuning: GeneratorTuning = files.parse(TUNING, |text| read_ron(text))?;
        let patterns =
            files.parse(HallwayPatterns::FILE, |text| HallwayPatterns::parse(text, tuning.patterns))?;
        let skins = files.parse("content/skins.ron", |text| read_ron::<SkinsFile>(text))?.skins;
        let prefabs = files.parse("content/prefabs.txt", |text| parse_prefabs(text, false))?;
        let puzzles = files.parse("content/puzzles.txt", |text| parse_prefabs(text, true))?;
        let garden = load_garden(files, &tuning.garden, &skins, &content)?;
        let file: WorldFile = files.parse(WORLD, |text| read_ron(text))?;
        let world = files.text(WORLD)?;
        let at = |landmark: &str, cause: String| {
            ContentError::new(WORLD, ParseError::near(world, landmark, cause))
        };
        file.check(&skins).map_err(|(landmark, cause)| at(&landmark, cause))?;

        let named = |name: &String, cause| at(&format!("\"{name}\""), cause);
        let foe = |FoeRecipe { kind, weight, uses, region, theme }: FoeRecipe<String>| {
            Ok(FoeRecipe {
                kind: content.hatchling_named(&kind).map_err(|cause| named(&kind, cause))?,
                weight,
                uses,
                region,
                theme,
            })
        };
        let boss = |name: &String| content.foe_named(name).map_err(|cause| named(name, cause));
        let item = |name: &String| content.item_named(name).map_err(|cause| named(name, cause));
        let hazard = |HazardRecipe { kind, theme, chance, count }: HazardRecipe<String>| {
            let kind = content.hazard_named(&kind).map_err(|cause| named(&kind, cause))?;
            Ok(HazardRecipe { kind, theme, chance, count })
        };
        let SupplyItems { food, healing, bomb } = &file.supplies;
        Ok(Self {
            hazards: file.hazards.into_iter().map(hazard).collect::<Result<_, _>>()?,
            supplies: SupplyItems { food: item(food)?, healing: item(healing)?, bomb: item(bomb)? },
            foes: file.foes.into_iter().map(foe).collect::<Result<_, _>>()?,
            bosses: file.bosses.iter().map(boss).collect::<Result<_, _>>()?,
            episode_bosses: file.episode_bosses.iter().map(boss).collect::<Result<_, _>>()?,
            arenas: arenas::load(files, &skins, &content)?,
            ideas: file.ideas,
            difficulty: file.difficulty,
            garden,
            words: file.words,
            themes: file.themes,
            furnishings: file.types,
            content,
            tuning,
            patterns,
            skins,
            prefabs,
            puzzles,
        })
    }

    pub(super) fn novelty(&self, feature: RegionFeature, world: &World, room: &WorldRoom) -> FeatureNovelty {
        match self.ideas.iter().position(|&it| it == feature).filter(|_| !world.is_expedition) {
            Some(region) if room.region < region => FeatureNovelty::Withheld,
            Some(region) if room.region == region => FeatureNovelty::New,
            _ => FeatureNovelty::Usual,
        }
    }

    pub fn theme(&self, theme: Theme) -> &ThemeRecipe {
        &self.themes[theme as usize]
    }

    pub fn furnishing(&self, kind: RoomType) -> &RoomTypeRecipe {
        &self.furnishings[kind as usize]
    }

    pub fn skin(&self, name: &str) -> Option<&Skin> {
        self.skins.iter().find(|skin| skin.name == name)
    }
}

fn parse_prefabs(text: &str, are_puzzles: bool) -> Result<Vec<Prefab>, ParseError> {
    let prefabs = Prefab::parse_all(text)?;
    if prefabs.is_empty() || prefabs.iter().any(|it| it.puzzle.is_some() != are_puzzles) {
        return Err(ParseError::new(
            1,
            "prefabs and puzzles each need a file of their own, with at least one",
        ));
    }
    Ok(prefabs)
}

fn load_garden(
    files: &ContentFiles,
    garden: &GardenTuning,
    skins: &[Skin],
    content: &Content,
) -> Result<Vec<Room>, ContentError> {
    let text = files.text(TUNING)?;
    let at =
        |landmark: &str, cause: String| ContentError::new(TUNING, ParseError::near(text, landmark, cause));
    if !(1..=GardenTuning::MOST_ROOMS).contains(&garden.rooms.len()) {
        return Err(at("garden:", format!("the garden has from 1 to {} rooms", GardenTuning::MOST_ROOMS)));
    }
    if skins.iter().all(|skin| skin.name != garden.skin) {
        return Err(at("skin:", unknown("a skin", &garden.skin, skins.iter().map(|skin| &skin.name))));
    }
    let known = || files.0.keys().filter_map(|file| file.strip_prefix("rooms/")?.strip_suffix(".room"));
    let mut rooms = Vec::new();
    for room in &garden.rooms {
        if known().all(|name| name != room.name) {
            return Err(at(&format!("\"{}\"", room.name), unknown("a room", &room.name, known())));
        }
        rooms.push(files.parse(&format!("rooms/{}.room", room.name), |text| {
            let room = Room::parse(text, content)?;
            room.check_as_authored().map(|()| room).map_err(|cause| ParseError::new(1, cause))
        })?);
    }
    Ok(rooms)
}
