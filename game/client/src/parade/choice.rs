//! Which of a song's charts is danced. The choice carries over from song to song.

use hecatia_songs::Difficulty;

use super::Track;
use crate::screens::cycle;
use crate::words::{HasTitle, Words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DanceStyle {
    #[default]
    Single,
    /// Two players, side by side.
    Versus,
    /// One player on two mats.
    Double,
}

/// A difficulty, and a place among the charts that share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChartSlot(pub Difficulty, pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChartChoice {
    pub style: DanceStyle,
    /// The left player's, and the right player's.
    pub slots: [ChartSlot; 2],
}

impl DanceStyle {
    pub fn players(self) -> usize {
        if self == Self::Versus { 2 } else { 1 }
    }

    pub fn lanes(self) -> usize {
        if self == Self::Double { 8 } else { 4 }
    }

    /// Lists the styles that `track` has charts for.
    pub fn all_of(track: &Track) -> impl Iterator<Item = Self> + Clone {
        [Self::Single, Self::Versus, Self::Double]
            .into_iter()
            .filter(|style| style.charts_of(track).next().is_some())
    }

    /// Lists the indices of the charts of `track` in this style.
    pub fn charts_of(self, track: &Track) -> impl Iterator<Item = usize> + Clone {
        (0..track.charts.len()).filter(move |&chart| track.charts[chart].lanes == self.lanes())
    }

    fn slot_of(self, chart: usize, track: &Track) -> ChartSlot {
        let difficulty_of = |chart: usize| track.charts[chart].header.difficulty;
        let alike = self
            .charts_of(track)
            .filter(|&other| other < chart && difficulty_of(other) == difficulty_of(chart));
        ChartSlot(difficulty_of(chart), alike.count())
    }
}

impl ChartChoice {
    pub fn new(difficulty: Difficulty) -> Self {
        Self { style: DanceStyle::Single, slots: [ChartSlot(difficulty, 0); 2] }
    }

    /// Returns the chosen style, or another if `track` has no charts for that.
    pub fn style_for(self, track: &Track) -> DanceStyle {
        DanceStyle::all_of(track).min_by_key(|&style| style != self.style).unwrap_or_default()
    }

    /// Returns the index of the chart that is nearest to what `player` has chosen. Of two as near, it is the easier.
    pub fn chart_of(self, player: usize, track: &Track) -> Option<usize> {
        let style = self.style_for(track);
        let wanted = self.slots[player];
        style.charts_of(track).min_by_key(|&chart| {
            let slot = style.slot_of(chart, track);
            ((slot.0 as usize).abs_diff(wanted.0 as usize), slot.1.abs_diff(wanted.1))
        })
    }

    /// Chooses the chart that is `by` places harder, going round.
    pub fn step(&mut self, player: usize, by: i64, track: &Track) {
        let style = self.style_for(track);
        if let Some(chart) = self.chart_of(player, track) {
            self.slots[player] = style.slot_of(cycle(style.charts_of(track), chart, by), track);
        }
    }
}

impl HasTitle for DanceStyle {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Single => words.tr("Single"),
            Self::Versus => words.tr("Two players"),
            Self::Double => words.tr("Double"),
        }
    }
}

impl HasTitle for Difficulty {
    fn title(self, words: &Words) -> &str {
        match self {
            Self::Beginner => words.tr("Beginner"),
            Self::Easy => words.tr("Easy"),
            Self::Medium => words.tr("Medium"),
            Self::Hard => words.tr("Hard"),
            Self::Challenge => words.tr("Challenge"),
            _ => words.tr("Edit"),
        }
    }
}
