//! What `world.ron` says: themes, room types, foes and words.

use std::num::NonZeroU8;

use serde::Deserialize;

use super::milestones::EPISODES;
use hecatia_sim::content::{FoeKind, ItemId, known_format};
use hecatia_sim::parse::unknown;
use hecatia_sim::units::{FoeDifficulty, Ground};
use hecatia_sim::world::{FoeRole, PuzzleKind, RoomType, Skin, Sky, Theme};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldFile {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    pub themes: Vec<ThemeRecipe>,
    pub types: Vec<RoomTypeRecipe>,
    pub foes: Vec<FoeRecipe<String>>,
    pub bosses: Vec<String>,
    pub episode_bosses: [String; EPISODES],
    pub ideas: Vec<RegionFeature>,
    #[serde(rename = "peril")]
    pub difficulty: DifficultyTable,
    pub supplies: SupplyItems<String>,
    #[serde(default)]
    pub hazards: Vec<super::hazards::HazardRecipe<String>>,
    pub words: NameParts,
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
    /// The types of room that it has, and their names in it. With none, it has them all under their usual names.
    #[serde(default)]
    pub types: Vec<ThemedType>,
    /// The grounds of its pools. One that is named twice is twice as likely.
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
pub struct ThemedType {
    pub kind: RoomType,
    /// With none, it has the type's usual ones.
    #[serde(default)]
    pub nouns: Vec<String>,
    /// Its names in a yard or a natural room, if they differ.
    #[serde(default)]
    pub open_nouns: Vec<String>,
}

impl ThemeRecipe {
    /// Yields the types of room that it has, or none if it has them all. A favourite is always among them.
    pub fn own_types(&self) -> impl Iterator<Item = RoomType> {
        let listed = self.types.iter().map(|it| it.kind);
        let is_left_out =
            |kind: &RoomType| !self.types.is_empty() && self.types.iter().all(|it| it.kind != *kind);
        listed.chain(self.favourites.iter().copied().filter(is_left_out))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomTypeRecipe {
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
    pub uses: Vec<FoeRole>,
    /// The campaign's region that brings her, from 0.
    #[serde(default)]
    pub region: usize,
    /// The theme that she is always met in, and nowhere else.
    #[serde(default)]
    pub theme: Option<Theme>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SupplyItems<I = ItemId> {
    pub food: I,
    pub healing: I,
    pub bomb: I,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NameParts {
    pub campaign: String,
    #[serde(default)]
    pub boss_rush: Option<String>,
    pub opening: String,
    /// The forms of a name, with `{noun}`, `{adjective}` and `{thing}` in them. The last replaces any that is too long.
    pub forms: Vec<String>,
    pub starts: Vec<String>,
    pub camps: Vec<String>,
    pub exits: Vec<String>,
    pub garden: Vec<String>,
}

/// Something that a region of the campaign brings in. An expedition may have any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum RegionFeature {
    Puzzle(PuzzleKind),
    /// Cages and ledges.
    Pens,
    /// Closets and trapdoors.
    Traps,
    Darkness,
    /// Foes who teleport in.
    Sigils,
}

/// The difficulty of each skill.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DifficultyTable {
    pub expedition: [FoeDifficulty; 3],
    pub campaign: [FoeDifficulty; 3],
}

impl WorldFile {
    /// Checks the file. Fails with a word to find the line by, and the cause.
    pub fn check(&self, skins: &[Skin]) -> Result<(), (String, String)> {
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
        if let Some(used) = FoeRole::ALL.into_iter().find(|it| {
            !self.foes.iter().any(|foe| foe.region == 0 && foe.theme.is_none() && foe.uses.contains(it))
        }) {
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
