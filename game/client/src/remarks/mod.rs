//! What the characters say about the player's own runs, from `content/remarks.txt`. `docs/story.md` has the rules.
//!
//! Remarks read the simulation and the career, and change only the career. The campaign's fixed scenes are not here.

mod condition;
mod conversation;
mod moment;
mod parse;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use hecatia_sim::content::StoryLine;
use hecatia_sim::units::{Dice, RngStream};

use self::condition::Condition;
pub use self::condition::Situation;
pub use self::conversation::{Conversation, begin, finish, follow};
pub use self::moment::{Moment, MomentKind, Subject};

/// The remark that the credits follow.
pub const TRUE_ENDING: &str = "true-ending";
/// Who can be talked to. The first two live in the garden from the start, and the rest once they have been beaten.
pub const RESIDENTS: [&str; 6] = ["junko", "shopkeeper", "clownpiece", "okina", "great-stone", "hisami"];

#[derive(Debug, Default)]
pub struct Remarks(pub Vec<Remark>);

/// A line or a short exchange, and when it fits.
#[derive(Debug)]
pub struct Remark {
    /// Its key in the career's `heard`.
    pub name: String,
    pub moment: MomentKind,
    pub lines: Vec<StoryLine>,
    conditions: Vec<Condition>,
}

impl Remark {
    fn fits(&self, moment: Moment, situation: Situation) -> bool {
        self.moment == moment.kind && self.conditions.iter().all(|it| it.holds(self, moment, situation))
    }

    fn particularity(&self) -> u32 {
        self.conditions.iter().map(Condition::weight).sum()
    }
}

impl Remarks {
    pub fn named(&self, name: &str) -> Option<&Remark> {
        self.0.iter().find(|remark| remark.name == name)
    }

    /// Returns the index of the remark for any of `moments`: the least heard that fits, and then the most particular.
    pub fn choose(&self, moments: &[Moment], situation: Situation) -> Option<usize> {
        let career = situation.career;
        let seed = situation.session.journey.as_ref().map_or(0, |journey| journey.seed);
        let mut dice = Dice::new(seed.wrapping_add(career.runs.into()), RngStream::Names);
        let fitting =
            self.0.iter().enumerate().filter(|(_, it)| moments.iter().any(|&now| it.fits(now, situation)));
        let best = fitting.min_by_key(|(_, remark)| {
            // What has just happened goes before small talk.
            let is_small_talk = remark.moment == MomentKind::Hallway;
            (
                career.heard.of(&remark.name),
                is_small_talk,
                Reverse(remark.particularity()),
                dice.below(1 << 16),
            )
        });
        best.map(|(index, _)| index)
    }
}
