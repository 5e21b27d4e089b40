//! A parade: one song, danced from start to end by one or two players. `docs/parade.md` has the rules.
//!
//! The simulation judges the steps. This module gives it the song's time and the lanes, and the music director plays
//! what [`Parade::music`] asks for.

mod chart;
mod choice;
mod lanes;
mod passage;
mod pieces;
pub mod rehearsal;
#[cfg(test)]
mod tests;
mod track;

use std::sync::Arc;

use hecatia_sim::parade::{Grade, Judge, Percentage};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::units::{Beats, Micros};

pub use chart::{DanceChart, micros, seconds};
pub use choice::{ChartChoice, ChartSlot, DanceStyle};
pub use lanes::Panel;
pub use passage::follow_song_in_hallway;
pub use pieces::piece_tracks;
pub use track::{SongId, Track, TrackMusic};

/// The least music, or silence, before the first note and before the place where she paused.
const LEAD_IN: Micros = Micros::from_millis(2500);
/// The music is joined anywhere in its first bar, so that bar must have nothing that matters.
const JOINING_BAR: Micros = Micros::from_millis(2000);
/// A step reaches the game a little after its timestamp, so nothing is counted as missed for this long.
const LATE_REPORTS: Micros = Micros::from_millis(50);
/// The stage stays in view for this long after the last note, or after the last dancer has failed.
const AFTERGLOW: Micros = Micros::from_millis(2000);

#[derive(Debug)]
pub struct Parade {
    pub track: Arc<Track>,
    pub style: DanceStyle,
    /// From the left.
    pub dancers: Vec<Dancer>,
    pub phase: ParadePhase,
    /// The time in the song's audio. After a pause it goes back a little.
    pub now: Micros,
    /// When the last dancer failed.
    pub failed_at: Option<Micros>,
    /// Differs from that of every other parade of the sitting, so that the views know to start afresh.
    pub number: u64,
    /// The player has corrected her lag by these steps.
    pub has_corrected_lag: bool,
    /// The furthest that `now` has been.
    reached: Micros,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParadePhase {
    /// It has not begun, or is paused.
    Held,
    /// The music is being loaded.
    Loading,
    /// The music's beat 0 fell on `began`, and was `origin` in the audio.
    Dancing {
        began: Beats,
        origin: Micros,
    },
    Over,
}

#[derive(Debug)]
pub struct Dancer {
    /// An index into the track's charts.
    pub chart: usize,
    pub judge: Judge,
    pub can_fail: bool,
    /// Her best on this chart before this parade, and whether this one has replaced it.
    pub former_best: Option<Percentage>,
    pub is_new_best: bool,
}

/// The audio that a parade needs. It is played at a steady [`BeatGrid::USUAL`] whatever its own tempo, so that the game's
/// clock runs on through stops and tells the time in the audio exactly.
#[derive(Clone, Debug)]
pub struct ParadeMusic {
    pub track: Arc<Track>,
    pub chart: usize,
    /// The time in the audio of beat 0. It is negative where silence must come first.
    pub origin: Micros,
}

impl PartialEq for ParadeMusic {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.track, &other.track) && (self.chart, self.origin) == (other.chart, other.origin)
    }
}

impl Dancer {
    pub fn has_failed(&self) -> bool {
        self.can_fail && self.judge.life.has_run_out
    }

    pub fn grade(&self) -> Grade {
        if self.has_failed() { Grade::FAILED } else { self.judge.score.percentage().grade() }
    }
}

impl Parade {
    /// Returns `None` if the track has no chart.
    pub fn new(track: Arc<Track>, choice: ChartChoice, can_fail: bool, number: u64) -> Option<Self> {
        let style = choice.style_for(&track);
        let dancer = |player| {
            let chart = choice.chart_of(player, &track)?;
            let judge = Judge::new(track.charts[chart].notes.clone());
            Some(Dancer { chart, judge, can_fail, former_best: None, is_new_best: false })
        };
        let dancers: Vec<_> = (0..style.players()).map(dancer).collect::<Option<_>>()?;
        let first = dancers.iter().map(|it| track.charts[it.chart].first()).min()?;
        let now = first.min(LEAD_IN) - LEAD_IN;
        Some(Self {
            track,
            style,
            dancers,
            phase: ParadePhase::Held,
            now,
            failed_at: None,
            number,
            has_corrected_lag: false,
            reached: now + LEAD_IN,
        })
    }

    pub fn chart_of(&self, dancer: &Dancer) -> &DanceChart {
        &self.track.charts[dancer.chart]
    }

    /// Returns the times of the first note and of the end of the last.
    pub fn span(&self) -> (Micros, Micros) {
        let charts = self.dancers.iter().map(|dancer| self.chart_of(dancer));
        let first = charts.clone().map(DanceChart::first).min().unwrap_or_default();
        (first, charts.map(|chart| chart.end).max().unwrap_or_default())
    }

    pub fn is_dancing(&self) -> bool {
        matches!(self.phase, ParadePhase::Dancing { .. })
    }

    pub fn music(&self) -> ParadeMusic {
        ParadeMusic {
            track: self.track.clone(),
            chart: self.dancers[0].chart,
            origin: self.reached - LEAD_IN - JOINING_BAR,
        }
    }

    /// Takes the beat on which [`Self::music`] began.
    pub fn music_began(&mut self, began: Beats) {
        self.phase = ParadePhase::Dancing { began, origin: self.music().origin };
    }

    /// Returns the time in the audio at `time` on the game's clock, while the music plays.
    pub fn audio_time(&self, time: Micros, grid: BeatGrid) -> Option<Micros> {
        let ParadePhase::Dancing { began, origin } = self.phase else { return None };
        Some(origin + grid.convert(time, BeatGrid::USUAL) - BeatGrid::USUAL.time_of(began.ticks()))
    }

    /// Brings the parade to `now` in the audio. Returns how much of the song is new.
    pub fn advance(&mut self, now: Micros) -> Micros {
        self.now = now;
        if self.failed_at.is_none() {
            for dancer in &mut self.dancers {
                dancer.judge.advance(now - LATE_REPORTS);
            }
            self.failed_at = self.dancers.iter().all(Dancer::has_failed).then_some(now);
        }
        let before = self.reached;
        self.reached = before.max(now);
        self.reached - before
    }

    pub fn is_finished(&self) -> bool {
        self.is_dancing() && self.now >= self.failed_at.unwrap_or(self.span().1) + AFTERGLOW
    }

    /// Whether a pause would save her anything: the arrows are near, and some are still to come.
    pub fn is_under_way(&self) -> bool {
        let (first, end) = self.span();
        self.is_dancing()
            && self.failed_at.is_none()
            && (first - Micros::from_millis(1000)..end).contains(&self.now)
    }

    /// Holds the parade and lifts every foot. She has the lead-in to get back on a hold.
    pub fn pause(&mut self) {
        self.phase = ParadePhase::Held;
        for dancer in &mut self.dancers {
            for lane in 0..Judge::MOST_LANES {
                dancer.judge.release(lane, self.now);
            }
        }
    }

    pub fn clear_events(&mut self) {
        for dancer in &mut self.dancers {
            dancer.judge.events.clear();
        }
    }
}
