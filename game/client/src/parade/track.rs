//! Something to dance to, with its charts: one of the player's songs, or one of the game's pieces.

use std::path::PathBuf;
use std::sync::Arc;

use hecatia_engine::music::Score;
use hecatia_sim::units::Checksum;
use hecatia_sim::world::Theme;
use hecatia_songs::{Chart, Name, NoteKind, Onset, Seconds, Song};

use super::DanceChart;
use crate::profile::Profile;
use crate::views::script;

#[derive(Debug)]
pub struct Track {
    pub id: SongId,
    pub title: String,
    pub artist: String,
    pub music: TrackMusic,
    /// The singles and then the doubles, each from the easiest.
    pub charts: Vec<DanceChart>,
    /// The stage that it is danced down.
    pub theme: Theme,
}

#[derive(Debug)]
pub enum TrackMusic {
    Song(Arc<Song>),
    Piece(Score),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SongId {
    File(PathBuf),
    Piece(&'static str),
}

impl SongId {
    /// Returns its track, once that has been read. A song is read when it is previewed.
    pub fn track<'a>(&self, profile: &'a Profile) -> Option<&'a Arc<Track>> {
        let playing = profile.songs.playing.iter().map(|playing| &playing.track);
        playing.chain(&profile.parade.pieces).find(|track| track.id == *self)
    }

    /// Returns its name in files.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.to_string_lossy().into_owned(),
            Self::Piece(name) => format!("piece:{name}"),
        }
    }
}

impl Track {
    /// A simfile with nothing for a dance mat gets generated charts.
    pub fn of_song(path: PathBuf, song: Arc<Song>) -> Self {
        let mut charts = Self::danceable(&song.charts);
        if charts.is_empty() {
            charts = Self::danceable(&Chart::generate(&song.timing, &written_onsets(&song)));
        }
        let mut checksum = Checksum::default();
        checksum.add_bytes(song.title().as_bytes());
        Self {
            id: SongId::File(path),
            title: Self::written(&song.details.title).to_owned(),
            artist: Self::written(&song.details.artist).to_owned(),
            theme: Theme::ALL[(checksum.value() >> 8) as usize % Theme::ALL.len()],
            music: TrackMusic::Song(song),
            charts,
        }
    }

    /// Returns a name in its own script if the font has that, and otherwise in Latin letters.
    pub fn written(name: &Name) -> &str {
        if script::can_write(&name.native) { &name.native } else { name.latin() }
    }

    pub(super) fn danceable(charts: &[Chart]) -> Vec<DanceChart> {
        let mut charts: Vec<_> = charts.iter().filter_map(DanceChart::new).collect();
        charts.sort_by_key(|chart| (chart.lanes, chart.header.difficulty, chart.header.meter));
        charts
    }
}

/// Returns the notes of all its charts, so that the steps which most have stand out. With none, it returns the beats.
fn written_onsets(song: &Song) -> Vec<Onset> {
    let notes = song.charts.iter().flat_map(|chart| &chart.notes).filter(|note| note.kind != NoteKind::Mine);
    let onsets: Vec<_> = notes
        .map(|note| Onset::new(note.at, 1.0, Seconds(note.until.unwrap_or(note.at).0 - note.at.0)))
        .collect();
    if onsets.is_empty() {
        return song.timing.beats.iter().map(|&at| Onset::new(at, 1.0, Seconds(0.0))).collect();
    }
    onsets
}
