//! The steps of a song.

mod feet;
mod generate;
mod rhythm;

use serde::{Deserialize, Serialize};

pub use self::generate::Onset;
use crate::{Audio, Seconds, TempoMap};

/// One set of steps for a song. It is serialized as its header's fields, `lanes` and `notes`.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Chart {
    /// What it is played on, and how hard it is.
    #[serde(flatten)]
    pub header: ChartHeader,
    /// How many lanes it has. Those of `dance-single` are left, down, up and right, and `dance-double` has them twice.
    pub lanes: usize,
    /// The notes that are judged, by time and then by lane. Fakes, lifts and what a warp skips are left out.
    pub notes: Vec<Note>,
    /// Its own timing. Its beats need not be the song's: some charts are written at a fraction of the tempo.
    #[serde(skip)]
    pub tempo_map: TempoMap,
    /// Its own audio, if it is not danced to the song's.
    #[serde(skip)]
    pub audio: Option<Audio>,
}

/// What a song browser shows of a chart.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChartHeader {
    /// StepMania's name for its panels, such as [`Self::SINGLE`] or `pump-single`.
    pub kind: String,
    /// Its place among the song's charts.
    pub difficulty: Difficulty,
    /// Its level. That of an osu! or a generated chart is estimated from how fast its steps come.
    pub meter: u32,
    /// Its name or description, often empty.
    pub name: String,
}

impl ChartHeader {
    /// The kind for one four-panel mat.
    pub const SINGLE: &str = "dance-single";
    /// The kind for one player on two mats.
    pub const DOUBLE: &str = "dance-double";
}

/// StepMania's difficulties, from the easiest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Difficulty {
    /// For a first dance.
    Beginner,
    /// Also called Basic or Light.
    Easy,
    /// Also called Another, Trick or Standard.
    Medium,
    /// Also called Maniac or Heavy.
    Hard,
    /// Also called Expert or Oni.
    Challenge,
    /// Any further chart, of any level.
    Edit,
}

impl Difficulty {
    /// Takes each name that StepMania does.
    pub(crate) fn named(name: &str) -> Option<Self> {
        match &*name.trim().to_ascii_lowercase() {
            "beginner" => Some(Self::Beginner),
            "easy" | "basic" | "light" => Some(Self::Easy),
            "medium" | "another" | "trick" | "standard" | "difficult" => Some(Self::Medium),
            "hard" | "ssr" | "maniac" | "heavy" => Some(Self::Hard),
            "challenge" | "smaniac" | "expert" | "oni" => Some(Self::Challenge),
            "edit" => Some(Self::Edit),
            _ => None,
        }
    }

    pub(crate) fn of_meter(meter: u32) -> Self {
        match meter {
            ..=1 => Self::Beginner,
            2..=3 => Self::Easy,
            4..=6 => Self::Medium,
            _ => Self::Hard,
        }
    }
}

/// An arrow or a mine. It is serialized as `at`, `lane`, `kind` and any `until`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// When it is hit.
    pub at: Seconds,
    /// Its lane, from 0 on the left.
    pub lane: usize,
    /// What is done with it.
    pub kind: NoteKind,
    /// When a hold or a roll ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Seconds>,
    /// Its beat in the chart's [`TempoMap`].
    #[serde(skip)]
    pub beat: f64,
    /// The beat on which a hold or a roll ends.
    #[serde(skip)]
    pub end_beat: Option<f64>,
}

/// What a player does with a [`Note`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NoteKind {
    /// Step on it.
    Tap,
    /// Step on it, and stay until it ends.
    Hold,
    /// Step on it again and again until it ends.
    Roll,
    /// Keep off it.
    Mine,
}

impl Note {
    pub(crate) fn on_beat(
        map: &TempoMap,
        beat: f64,
        lane: usize,
        kind: NoteKind,
        end_beat: Option<f64>,
    ) -> Self {
        Self {
            at: map.time_at(beat),
            lane,
            kind,
            until: end_beat.map(|end| map.time_at(end)),
            beat,
            end_beat,
        }
    }
}

impl Chart {
    /// Sorts the notes. Of those on one beat in one lane, it keeps the first.
    pub(crate) fn new(header: ChartHeader, lanes: usize, mut notes: Vec<Note>, tempo_map: TempoMap) -> Self {
        notes.sort_by(|a, b| {
            a.at.0.total_cmp(&b.at.0).then(a.lane.cmp(&b.lane)).then(a.beat.total_cmp(&b.beat))
        });
        notes.dedup_by_key(|note| (note.beat, note.lane));
        Self { header, lanes, notes, tempo_map, audio: None }
    }

    pub(crate) fn delay(&mut self, by: Seconds) {
        self.tempo_map.delay(by);
        for note in &mut self.notes {
            note.at.0 += by.0;
            note.until = note.until.map(|until| Seconds(until.0 + by.0));
        }
    }

    /// Returns the meter that Dance Dance Revolution gives to about as many steps a second. A jump is one step.
    pub(crate) fn estimated_meter(&self) -> u32 {
        let [first, .., last] = self.notes[..] else { return 1 };
        let steps = self.notes.chunk_by(|a, b| a.at == b.at).count();
        let rate = (steps - 1) as f64 / (last.at.0 - first.at.0).max(1.0);
        (3.3 * rate - 1.2).min(5.5 + 1.9 * rate).round().clamp(1.0, 99.0) as u32
    }
}
