//! Reads the garden's plan.

use hecatia_data::{FileError, GameData};
use hecatia_sim::content::{known_format, read_ron};
use hecatia_sim::parse::ParseError;
use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

const FILE: &str = "content/stages/home.ron";
const WIDTHS: std::ops::RangeInclusive<f32> = 1200.0..=20_000.0;
const MOST_FLOWERS: u32 = 2000;
const LARGEST_FLOCK: u32 = 40;
/// What repeats must be at least this many pixels apart.
const CLOSEST_REPEAT: f32 = 50.0;

/// A place where the trio can stop. A resident has the name that she has in the story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Station {
    Junko,
    Shopkeeper,
    Clownpiece,
    Okina,
    GreatStone,
    Hisami,
    Continue,
    Campaign,
    Expedition,
    Daily,
    BossRush,
    Practice,
    Parade,
    Music,
    Nursery,
    Wardrobe,
    Feats,
    Bestiary,
    History,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GardenPlan {
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    /// Its length, in pixels at the stations' depth.
    pub width: f32,
    /// The fairies that fill it. Each of them plants a flower.
    pub full: u32,
    /// The scene of the story after which the sun rises and the trees bear fruit.
    pub ending: String,
    /// From the back to the front.
    pub things: Vec<Thing>,
    pub flocks: Vec<Flock>,
}

/// A prop, and where and when it stands.
#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thing {
    pub prop: String,
    /// Where the camera is when it is in the middle of the picture, and the row of its anchor.
    pub at: (f32, f32),
    /// How fast it scrolls: 0 at the horizon, and 1 for the stations.
    pub depth: f32,
    /// It is moved this many pixels to the right, whatever its depth.
    pub shift: f32,
    pub scale: f32,
    pub mirrored: bool,
    /// It gives light, so dusk and mist do not dim it.
    pub shines: bool,
    /// It is repeated at this many pixels of the picture, and drifts this many in a beat.
    pub every: Option<f32>,
    pub drift: f32,
    /// It comes with this many fairies, and is cleared away by that many.
    pub from: u32,
    pub until: Option<u32>,
    /// It waits for this boss to be beaten, or this scene to be told. Another clears it away.
    pub after: Option<String>,
    pub unless: Option<String>,
    /// The fairies at which its first and last buds open.
    pub blooms: (u32, u32),
    /// What the player is told when it has come.
    pub news: Option<String>,
    pub station: Option<Station>,
    /// The row of a station's label.
    pub label: f32,
}

/// Fairies who do the same thing in one place.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flock {
    pub pastime: Pastime,
    pub at: (f32, f32),
    /// How far they stray to either side.
    pub spread: f32,
    /// For each of them, the number of fairies with which she comes.
    pub from: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Pastime {
    Fly,
    Lantern,
    Dance,
    Ring,
    Water,
    Drum,
    Read,
    Fish,
    Sit,
    Sleep,
}

impl Default for Thing {
    fn default() -> Self {
        Self {
            prop: String::new(),
            at: (0.0, 0.0),
            depth: 1.0,
            shift: 0.0,
            scale: 1.0,
            mirrored: false,
            shines: false,
            every: None,
            drift: 0.0,
            from: 0,
            until: None,
            after: None,
            unless: None,
            blooms: (0, 0),
            news: None,
            station: None,
            label: 200.0,
        }
    }
}

impl Pastime {
    /// Returns whether she flies far and wide, and so must pass behind the stations and residents.
    pub fn roams(self) -> bool {
        matches!(self, Self::Fly | Self::Lantern)
    }
}

impl Station {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl GardenPlan {
    pub fn load(data: &GameData) -> Result<Self, FileError> {
        data.parse(FILE, Self::parse)
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut plan: Self = read_ron(text)?;
        plan.check(text)?;
        plan.things.sort_by(|a, b| a.depth.total_cmp(&b.depth));
        Ok(plan)
    }

    /// Returns the fewest fairies, over `fairies`, that bring something with a name.
    pub fn next_news(&self, fairies: u32) -> Option<u32> {
        let named = self.things.iter().filter(|thing| thing.news.is_some());
        named.map(|thing| thing.from).filter(|&from| from > fairies).min()
    }

    fn check(&self, text: &str) -> Result<(), ParseError> {
        let fault = |word: &str, nth: usize, cause: &str| {
            let before = text.match_indices(word).nth(nth).map_or("", |(at, _)| &text[..at]);
            Err(ParseError::new(before.matches('\n').count() + 1, cause))
        };
        if !WIDTHS.contains(&self.width) {
            return fault("width:", 0, "`width` must be from 1200 to 20000");
        }
        if !(1..=MOST_FLOWERS).contains(&self.full) {
            return fault("full:", 0, "`full` must be from 1 to 2000");
        }
        for (index, thing) in self.things.iter().enumerate() {
            let cause = if !(0.0..=2.0).contains(&thing.depth) || !(0.01..=8.0).contains(&thing.scale) {
                "`depth` must be from 0 to 2, and `scale` from 0.01 to 8"
            } else if !(0.0..=self.width).contains(&thing.at.0) {
                "`at` must be within the garden's `width`"
            } else if thing.every.is_some_and(|every| !(CLOSEST_REPEAT..=self.width).contains(&every)) {
                "`every` must be from 50 to the garden's `width`"
            } else if thing.blooms.0 > thing.blooms.1 {
                "`blooms` must have its smaller number first"
            } else if thing.station.is_some()
                && self.things[..index].iter().any(|it| it.station == thing.station)
            {
                "another thing is that station already"
            } else {
                continue;
            };
            return fault("prop:", index, cause);
        }
        if let Some(index) = self.flocks.iter().position(|flock| flock.from.len() > LARGEST_FLOCK as usize) {
            return fault("pastime:", index, "a flock has at most 40 fairies");
        }
        let is_always_there = |thing: &Thing| {
            thing.from == 0 && thing.until.is_none() && thing.after.is_none() && thing.unless.is_none()
        };
        if !self.things.iter().any(|thing| thing.station == Some(Station::Junko) && is_always_there(thing)) {
            return fault(
                "things:",
                0,
                "one thing must be `station: Junko`, with no `from`, `until`, `after` or `unless`",
            );
        }
        Ok(())
    }
}
