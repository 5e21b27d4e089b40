//! The data that worlds are made from. `docs/worlds.md` has the files' formats.

use std::num::NonZeroU8;
use std::sync::Arc;

use serde::Deserialize;

use super::Prefab;
use super::growth::EPISODES;
use hecatia_sim::content::{Content, ContentError, ContentFiles, FoeKind, ItemId, known_format, read_ron};
use hecatia_sim::hallway::HallwayPatterns;
use hecatia_sim::parse::{ParseError, unknown};
use hecatia_sim::units::{Difficulty, Ground};
use hecatia_sim::world::{FoeUse, PuzzleKind, Room, RoomType, Skin, Sky, Theme, World, WorldRoom};

/// One of the four files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    World,
    Skins,
    Prefabs,
    Puzzles,
}

/// Every name in it has been found to mean something.
#[derive(Debug)]
pub struct GeneratorData {
    pub content: Arc<Content>,
    pub book: HallwayPatterns,
    pub skins: Vec<Skin>,
    pub prefabs: Vec<Prefab>,
    pub puzzles: Vec<Prefab>,
    pub(super) foes: Vec<FoeRecipe>,
    pub(super) bosses: Vec<FoeKind>,
    pub(super) episode_bosses: Vec<FoeKind>,
    pub(super) ideas: Vec<Feature>,
    pub(super) difficulty: DifficultyTable,
    /// The rooms of the opening.
    pub(super) garden: Vec<Room>,
    pub(super) supplies: Supplies,
    pub(super) words: Words,
    themes: Vec<ThemeRecipe>,
    furnishings: Vec<Furnishing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WorldFile {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    themes: Vec<ThemeRecipe>,
    types: Vec<Furnishing>,
    foes: Vec<FoeRecipe<String>>,
    bosses: Vec<String>,
    episode_bosses: [String; EPISODES],
    ideas: Vec<Feature>,
    #[serde(rename = "peril")]
    difficulty: DifficultyTable,
    supplies: Supplies<String>,
    words: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkinsFile {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    skins: Vec<Skin>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThemeRecipe {
    theme: Theme,
    /// Its weight in each episode.
    pub episodes: [NonZeroU8; EPISODES],
    pub skies: Vec<Sky>,
    /// The chances that a built room has no roof, and that a fight is dark.
    pub outdoors: i32,
    pub dark: i32,
    /// The skins of its buildings, its yards and its natural rooms.
    pub buildings: Vec<String>,
    pub yards: Vec<String>,
    pub wilds: Vec<String>,
    /// The types of room that come first in it, before the others have their turn.
    pub favourites: Vec<RoomType>,
    /// What its pools are. One that is named twice is twice as likely.
    pub pools: Vec<Ground>,
    /// A piece and its variations.
    pub pieces: Vec<String>,
    pub adjectives: Vec<String>,
    pub things: Vec<String>,
    pub places: Vec<String>,
    pub ways: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Furnishing {
    kind: RoomType,
    /// Rows of pieces that repeat along a north wall.
    pub linings: Vec<String>,
    pub nouns: Vec<String>,
    /// Its own pool, and the sprite that this has whatever the skin.
    #[serde(default)]
    pub pool: Option<(Ground, String)>,
}

/// `F` is a foe's name in the file, and her kind once it has been found.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeRecipe<F = FoeKind> {
    pub kind: F,
    pub weight: NonZeroU8,
    pub uses: Vec<FoeUse>,
    /// The campaign's region that brings her, from 0.
    pub region: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supplies<I = ItemId> {
    pub food: I,
    pub healing: I,
    pub bomb: I,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub campaign: String,
    pub opening: String,
    /// Of a name, with `{noun}`, `{adjective}` and `{thing}` in them. The last stands in for any that is too long.
    pub forms: Vec<String>,
    pub starts: Vec<String>,
    pub camps: Vec<String>,
    pub exits: Vec<String>,
    pub garden: Vec<String>,
}

/// Something that a region of the campaign brings in. An expedition may have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Feature {
    Puzzle(PuzzleKind),
    /// Cages and ledges.
    Pens,
    /// Closets and trapdoors.
    Traps,
    Darkness,
    /// Foes who teleport in.
    Sigils,
}

/// By skill.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyTable {
    pub expedition: [Difficulty; 3],
    pub campaign: [Difficulty; 3],
}

impl GeneratorData {
    pub fn load(files: &ContentFiles, content: Arc<Content>) -> Result<Self, ContentError> {
        let names = ["content/world.ron", "content/skins.ron", "content/prefabs.txt", "content/puzzles.txt"];
        let [world, skins, prefabs, puzzles] = names.map(|name| files.text(name));
        let book = files.parse(HallwayPatterns::FILE, HallwayPatterns::parse)?;
        let garden = (1..=3).map(|number| {
            files.parse(&format!("rooms/garden-{number}.room"), |text| Room::parse(text, &content))
        });
        let garden = garden.collect::<Result<_, _>>()?;
        Self::parse([world?, skins?, prefabs?, puzzles?], content, book, garden)
            .map_err(|(source, error)| ContentError::new(names[source as usize], error))
    }

    /// `texts` are in the order of [`Source`].
    fn parse(
        texts: [&str; 4],
        content: Arc<Content>,
        book: HallwayPatterns,
        garden: Vec<Room>,
    ) -> Result<Self, (Source, ParseError)> {
        let [world, skins, prefabs, puzzles] = texts;
        let skins = read_ron::<SkinsFile>(skins).map_err(|fault| (Source::Skins, fault))?.skins;
        let prefabs = Prefab::parse_all(prefabs).map_err(|fault| (Source::Prefabs, fault))?;
        let puzzles = Prefab::parse_all(puzzles).map_err(|fault| (Source::Puzzles, fault))?;
        for (source, list) in [(Source::Prefabs, &prefabs), (Source::Puzzles, &puzzles)] {
            if list.is_empty() || list.iter().any(|it| it.puzzle.is_some() != (source == Source::Puzzles)) {
                return Err((
                    source,
                    ParseError::new(
                        1,
                        "prefabs and puzzles each need a file of their own, with at least one",
                    ),
                ));
            }
        }
        let file: WorldFile = read_ron(world).map_err(|fault| (Source::World, fault))?;
        let at = |landmark: &str, cause: String| (Source::World, ParseError::near(world, landmark, cause));
        file.check(&skins).map_err(|(landmark, cause)| at(&landmark, cause))?;

        let named = |name: &String, cause| at(&format!("\"{name}\""), cause);
        let foe = |FoeRecipe { kind, weight, uses, region }: FoeRecipe<String>| {
            Ok(FoeRecipe {
                kind: content.hatchling_named(&kind).map_err(|cause| named(&kind, cause))?,
                weight,
                uses,
                region,
            })
        };
        let boss = |name: &String| content.foe_named(name).map_err(|cause| named(name, cause));
        let item = |name: &String| content.item_named(name).map_err(|cause| named(name, cause));
        let Supplies { food, healing, bomb } = &file.supplies;
        Ok(Self {
            supplies: Supplies { food: item(food)?, healing: item(healing)?, bomb: item(bomb)? },
            foes: file.foes.into_iter().map(foe).collect::<Result<_, _>>()?,
            bosses: file.bosses.iter().map(boss).collect::<Result<_, _>>()?,
            episode_bosses: file.episode_bosses.iter().map(boss).collect::<Result<_, _>>()?,
            ideas: file.ideas,
            difficulty: file.difficulty,
            garden,
            words: file.words,
            themes: file.themes,
            furnishings: file.types,
            content,
            book,
            skins,
            prefabs,
            puzzles,
        })
    }

    /// What `idea`'s usual chance is multiplied by in `room`: nothing before its region, and most in that region.
    pub(super) fn keenness(&self, idea: Feature, world: &World, room: &WorldRoom) -> usize {
        match self.ideas.iter().position(|&it| it == idea).filter(|_| !world.is_expedition) {
            Some(region) if room.region < region => 0,
            Some(region) if room.region == region => 3,
            _ => 1,
        }
    }

    pub fn theme(&self, theme: Theme) -> &ThemeRecipe {
        &self.themes[theme as usize]
    }

    pub fn furnishing(&self, kind: RoomType) -> &Furnishing {
        &self.furnishings[kind as usize]
    }

    pub fn skin(&self, name: &str) -> Option<&Skin> {
        self.skins.iter().find(|skin| skin.name == name)
    }
}

impl WorldFile {
    /// Fails with a word to find the place by, and the cause.
    fn check(&self, skins: &[Skin]) -> Result<(), (String, String)> {
        let fail = |landmark: &str, cause: &str| Err((landmark.to_owned(), cause.to_owned()));
        if !self.themes.iter().map(|it| it.theme).eq(Theme::ALL) {
            return fail("themes:", &format!("the themes are {:?}, in that order", Theme::ALL));
        }
        if !self.types.iter().map(|it| it.kind).eq(RoomType::ALL) {
            return fail("types:", &format!("the types are {:?}, in that order", RoomType::ALL));
        }
        if self.words.forms.is_empty() {
            return fail("forms:", "there must be at least one");
        }
        if self.bosses.is_empty() {
            return fail("bosses:", "there must be at least one");
        }
        if let Some(used) = FoeUse::ALL
            .into_iter()
            .find(|it| !self.foes.iter().any(|foe| foe.region == 0 && foe.uses.contains(it)))
        {
            return fail("foes:", &format!("no foe of region 0 has the use `{used:?}`"));
        }
        for theme in &self.themes {
            let lists = [&theme.buildings, &theme.yards, &theme.wilds, &theme.pieces];
            if lists.iter().any(|list| list.is_empty()) || theme.skies.is_empty() {
                return fail(
                    &format!("{:?}", theme.theme),
                    "a theme needs a sky, a piece and a skin of each kind",
                );
            }
            let names = || skins.iter().map(|skin| &skin.name);
            if let Some(name) =
                lists[..3].iter().copied().flatten().find(|&name| !names().any(|it| it == name))
            {
                return fail(&format!("\"{name}\""), &unknown("a skin", name, names()));
            }
        }
        Ok(())
    }
}
