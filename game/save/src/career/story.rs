//! What the story remembers, beside the lines that have been heard.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Career;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct StoryProgress {
    pub losses_in_a_row: u32,
    /// For each resident of the garden, how many runs had ended when she told her last chapter.
    pub chapter_told_at: BTreeMap<String, u32>,
}

impl StoryProgress {
    /// The streak is that of the copy which ended a run last.
    pub(super) fn apply_changes(&mut self, before: &Self, after: &Self) {
        if before.losses_in_a_row != after.losses_in_a_row {
            self.losses_in_a_row = after.losses_in_a_row;
        }
        for (resident, &runs) in &after.chapter_told_at {
            let told_at = self.chapter_told_at.entry(resident.clone()).or_default();
            *told_at = runs.max(*told_at);
        }
    }
}

impl Career {
    /// The key in [`Self::heard`] for having won the campaign.
    pub const CAMPAIGN_ENDING: &str = "ending";

    /// Returns the most that there can be if she has told none.
    pub fn runs_since_chapter(&self, resident: &str) -> u32 {
        self.story
            .chapter_told_at
            .get(resident)
            .map_or(u32::MAX, |&told_at| self.runs.saturating_sub(told_at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_copies_keep_the_later_chapter_and_the_streak_that_changed() {
        let progress = |losses_in_a_row, told_at| StoryProgress {
            losses_in_a_row,
            chapter_told_at: BTreeMap::from([("junko".to_owned(), told_at)]),
        };
        let mut stored = progress(4, 9);
        stored.apply_changes(&progress(2, 5), &progress(2, 7));
        assert_eq!(stored, progress(4, 9));
        stored.apply_changes(&progress(2, 7), &progress(0, 10));
        assert_eq!(stored, progress(0, 10));
    }
}
