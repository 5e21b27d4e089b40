//! A step chart, in the forms that judging and drawing need.

use hecatia_sim::parade::{Judge, StepKind, StepNote};
use hecatia_sim::units::{Checksum, Micros};
use hecatia_songs::{Audio, Chart, ChartHeader, Note, NoteKind, Seconds, TempoMap};

/// Simfiles place their notes on this many rows a beat.
const ROWS_PER_BEAT: f64 = 48.0;
/// No note is further than this from the start of its audio, so that sums of times cannot overflow.
const LATEST: f64 = 1e6;

#[derive(Debug)]
pub struct DanceChart {
    pub header: ChartHeader,
    pub lanes: usize,
    /// There is at least one arrow.
    pub notes: Vec<StepNote>,
    /// The beat of each note, and the beat on which it ends.
    pub beats: Vec<(f64, f64)>,
    pub tempo_map: TempoMap,
    /// The tempo of its middle note, by tempo.
    pub bpm: f64,
    pub audio: Option<Audio>,
    /// When its last note ends, and how long its longest lasts.
    pub end: Micros,
    pub longest_hold: Micros,
    /// The arrows in each equal part of the chart.
    pub density: [u32; Self::PARTS],
    /// A hash of its steps and tempo, under which its best is kept wherever the song is moved to.
    pub key: String,
}

impl DanceChart {
    pub const PARTS: usize = 64;

    /// Returns `None` for a chart that is empty, or not for four or eight panels.
    pub fn new(chart: &Chart) -> Option<Self> {
        let is_for_mats = [ChartHeader::SINGLE, ChartHeader::DOUBLE].contains(&&*chart.header.kind);
        let kept = || chart.notes.iter().filter(|note| note.lane < chart.lanes.min(Judge::MOST_LANES));
        if !is_for_mats || kept().all(|note| note.kind == NoteKind::Mine) {
            return None;
        }
        let notes: Vec<_> = kept().map(step_note).collect();
        let beats: Vec<_> = kept().map(|note| (note.beat, note.end_beat.unwrap_or(note.beat))).collect();
        let mut tempos: Vec<_> = kept().filter_map(|note| chart.tempo_map.bpm_at(note.beat)).collect();
        tempos.sort_by(|one, other| one.0.total_cmp(&other.0));
        let bpm = tempos.get(tempos.len() / 2).copied().unwrap_or(chart.tempo_map.opening_bpm()).0;
        let end_of = |note: &StepNote| note.until().unwrap_or(note.at);
        let end = notes.iter().map(end_of).max()?;
        let mut density = [0; Self::PARTS];
        for note in notes.iter().filter(|note| note.is_arrow()) {
            density
                [((note.at - notes[0].at).0 * Self::PARTS as i64 / ((end - notes[0].at).0 + 1)) as usize] +=
                1;
        }
        Some(Self {
            key: key_of(&notes, &beats, bpm),
            header: chart.header.clone(),
            lanes: chart.lanes,
            tempo_map: chart.tempo_map.clone(),
            audio: chart.audio.clone(),
            longest_hold: notes.iter().map(|note| end_of(note) - note.at).max()?,
            notes,
            beats,
            bpm,
            end,
            density,
        })
    }

    pub fn first(&self) -> Micros {
        self.notes[0].at
    }

    pub fn beat_at(&self, time: Micros) -> f64 {
        self.tempo_map.beat_at(seconds(time))
    }

    /// Returns the fewest parts that a beat must be cut into for one to start on this note.
    pub fn division_of(&self, note: usize) -> i64 {
        let row = (self.beats[note].0 * ROWS_PER_BEAT).round() as i64;
        let rows = ROWS_PER_BEAT as i64;
        [1, 2, 3, 4, 6, 8, 12, 16].into_iter().find(|parts| row % (rows / parts) == 0).unwrap_or(rows)
    }
}

pub fn micros(time: Seconds) -> Micros {
    Micros((time.0.clamp(-LATEST, LATEST) * 1e6).round() as i64)
}

pub fn seconds(time: Micros) -> Seconds {
    Seconds(time.0 as f64 / 1e6)
}

fn step_note(note: &Note) -> StepNote {
    let at = micros(note.at);
    let until = note.until.map_or(at, micros).max(at);
    let kind = match note.kind {
        NoteKind::Hold => StepKind::Hold { until },
        NoteKind::Roll => StepKind::Roll { until },
        NoteKind::Mine => StepKind::Mine,
        _ => StepKind::Tap,
    };
    StepNote { at, lane: note.lane, kind }
}

/// Stored bests depend on this, so it must never change. It leaves out the offset, which a nudge changes.
fn key_of(notes: &[StepNote], beats: &[(f64, f64)], bpm: f64) -> String {
    let mut checksum = Checksum::default();
    let row = |beat: f64| (beat * ROWS_PER_BEAT).round() as i32;
    for (note, &(beat, end)) in notes.iter().zip(beats) {
        let kind = match note.kind {
            StepKind::Tap => 0,
            StepKind::Hold { .. } => 1,
            StepKind::Roll { .. } => 2,
            StepKind::Mine => 3,
        };
        checksum.add([row(beat), row(end), note.lane as i32, kind]);
    }
    format!("{:08x}-{}-{bpm:.0}", checksum.value(), notes.len())
}
