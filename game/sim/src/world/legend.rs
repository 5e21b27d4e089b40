//! The lines under a room's rows, which say who is in it.

use super::{Goal, TutorialStep};
use crate::content::{Content, FoeKind, HazardKind};
use crate::parse::{quoted, unknown};

pub(super) struct Legend {
    pub foes: Vec<(char, FoeKind)>,
    pub hazards: Vec<(char, HazardKind)>,
    pub brood: Vec<FoeKind>,
    pub goal: Goal,
    pub is_dark: bool,
    pub tutorial: Vec<TutorialStep>,
}

impl Legend {
    /// Returns the legend of a room file that has none.
    pub fn usual(content: &Content) -> Self {
        let named = |name: &String| content.foe_named(name).ok();
        Self {
            foes: named(&content.cast.planted).map(|kind| ('s', kind)).into_iter().collect(),
            hazards: Vec::new(),
            brood: content.cast.stone.brood.iter().filter_map(named).collect(),
            goal: Goal::default(),
            is_dark: false,
            tutorial: Vec::new(),
        }
    }

    pub fn owns(line: &str) -> bool {
        matches!(
            line.split_whitespace().next(),
            Some("foe" | "hazard" | "goal" | "brood" | "barren" | "dark" | "teach")
        )
    }

    pub fn add(&mut self, line: &str, content: &Content) -> Result<(), String> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["foe", letter, name] => self.foes.insert(0, (small_letter(letter)?, content.foe_named(name)?)),
            ["hazard", letter, name] => {
                self.hazards.push((small_letter(letter)?, content.hazard_named(name)?))
            }
            ["brood", ref names @ ..] if !names.is_empty() => {
                self.brood =
                    names.iter().map(|name| content.hatchling_named(name)).collect::<Result<_, _>>()?;
            }
            ["goal", name, ref sites @ ..] => self.goal = Goal::parse(name, sites)?,
            ["dark"] => self.is_dark = true,
            ["barren"] => self.brood.clear(),
            ["teach", name] => {
                let step = TutorialStep::ALL.into_iter().find(|step| step.name() == name);
                self.tutorial.push(step.ok_or_else(|| {
                    unknown("a tutorial step", name, TutorialStep::ALL.map(TutorialStep::name))
                })?);
            }
            _ => {
                return Err(
                    "expected `foe LETTER NAME`, `hazard LETTER NAME`, `brood NAME…`, `barren`, `goal NAME`, `dark` or `teach STEP`".to_owned()
                );
            }
        }
        Ok(())
    }

    pub fn foe(&self, letter: char) -> Option<FoeKind> {
        self.foes.iter().find(|foe| foe.0 == letter).map(|foe| foe.1)
    }
}

fn small_letter(word: &str) -> Result<char, String> {
    let letter = word.parse().ok().filter(char::is_ascii_lowercase);
    letter.ok_or_else(|| format!("{} is not one small letter, from a to z", quoted(word)))
}
