//! Feats: what `feats.ron` asks of the player, and how a run earns them.

mod carry_over;
mod measure;
mod tally;
#[cfg(test)]
mod tests;
mod tracker;

use hecatia_data::{FileError, Files};
use hecatia_save::Career;
use hecatia_sim::content::{known_format, read_ron};
use hecatia_sim::parse::{ParseError, unknown};
use hecatia_sim::units::Aspect;
use serde::Deserialize;

pub use carry_over::{award_from_score, award_from_worlds};
pub use measure::Measure;
pub use tracker::{FeatCard, FeatTracker, begin, follow, write_down};

const FILE: &str = "content/feats.ron";
/// A feat whose name is this and then a trio's wins that trio.
const TRIO_PREFIX: &str = "trio-";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feats {
    #[serde(deserialize_with = "known_format")]
    pub format: (),
    #[serde(rename = "feats")]
    pub all: Vec<Feat>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feat {
    pub name: String,
    pub title: String,
    pub about: String,
    pub kind: FeatKind,
    /// The measure that must reach this number. The nearest that it has come is shown as progress.
    pub reach: (Measure, u32),
    /// What must hold at the same moment.
    #[serde(default)]
    pub given: Vec<Condition>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum FeatKind {
    Lesson,
    Skill,
    Dare,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Condition {
    AtLeast(Measure, u32),
    AtMost(Measure, u32),
}

impl Feats {
    pub fn load(files: &Files) -> Result<Self, FileError> {
        Self::parse(text_or_built_in(files, FILE)?).map_err(|error| files.locate(FILE, error))
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        let feats: Self = read_ron(text)?;
        for (index, feat) in feats.all.iter().enumerate() {
            let is_repeated = feats.all[..index].iter().any(|earlier| earlier.name == feat.name);
            if let Some(cause) = feat.fault().or(is_repeated.then(|| "two feats have this name".to_owned())) {
                return Err(ParseError::near(text, &format!("\"{}\"", feat.name), cause));
            }
        }
        Ok(feats)
    }

    pub fn named(&self, name: &str) -> Option<&Feat> {
        self.all.iter().find(|feat| feat.name == name)
    }

    /// Returns the feat that wins `aspect`. The usual trio has none.
    pub fn that_wins(&self, aspect: Aspect) -> Option<&Feat> {
        self.all.iter().find(|feat| feat.trio() == Some(aspect))
    }
}

impl Feat {
    /// Returns the trio that it wins.
    pub fn trio(&self) -> Option<Aspect> {
        trio_won_by(&self.name)
    }

    pub fn is_earned(&self, career: &Career) -> bool {
        career.feats.contains_key(&self.name)
    }

    /// Returns how far it has come, or `None` if a condition fails or `read` does not know a measure.
    fn progress(&self, read: impl Fn(Measure) -> Option<u32>) -> Option<u32> {
        let holds = |condition: &Condition| match *condition {
            Condition::AtLeast(measure, least) => read(measure).is_some_and(|value| value >= least),
            Condition::AtMost(measure, most) => read(measure).is_some_and(|value| value <= most),
        };
        if self.given.iter().all(holds) { read(self.reach.0) } else { None }
    }

    fn fault(&self) -> Option<String> {
        if let Some(trio) = self.name.strip_prefix(TRIO_PREFIX).filter(|_| self.trio().is_none()) {
            return Some(unknown("a trio", trio, Aspect::ALL.map(Aspect::name)));
        }
        if self.reach.1 == 0 {
            return Some("`reach` must be at least 1".to_owned());
        }
        self.given.iter().find_map(|condition| match condition {
            Condition::AtMost(measure, _) if measure.is_forgotten_by_saves() => Some(format!(
                "`{measure:?}` starts again from 0 when a save is continued, so it cannot be in an `AtMost`"
            )),
            _ => None,
        })
    }
}

/// Returns the trio that the feat of this name wins.
pub fn trio_won_by(feat: &str) -> Option<Aspect> {
    let name = feat.strip_prefix(TRIO_PREFIX)?;
    Aspect::ALL.into_iter().find(|aspect| aspect.name() == name)
}

/// Reads a file that changes no rule. Mods of format 1 hide the built-in rules, but such a file still applies.
pub(crate) fn text_or_built_in<'a>(files: &'a Files, name: &str) -> Result<&'a str, FileError> {
    files
        .text(name)
        .or_else(|error| hecatia_assets::file(name).and_then(|bytes| str::from_utf8(bytes).ok()).ok_or(error))
}
