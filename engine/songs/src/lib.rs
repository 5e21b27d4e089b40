//! Reads the player's own music: StepMania, DWI and osu! files, and plain audio whose beat it finds by listening.
//!
//! [`Song::read`] gives one song's beats and [`Chart`]s, [`Audio::open`] streams its sound, and a [`Scan`] turns
//! folders and zip archives into a [`Library`]. The player's files are only ever read. Nothing here plays or draws.
//!
//! ```
//! use hecatia_songs::{Bpm, Seconds, Song};
//!
//! let song = Song::read("tests/cases/offset.sm".as_ref(), &[])?;
//! assert_eq!((song.title(), song.timing.bpm), ("Offset", Bpm(150.0)));
//! assert_eq!(song.timing.beats[0], Seconds(0.25));
//! # Ok::<(), hecatia_songs::Problem>(())
//! ```

#![warn(missing_docs)]

mod audio;
mod chart;
mod correction;
mod details;
mod detect;
mod files;
mod folder;
mod library;
pub mod limits;
mod line;
mod problem;
mod recording;
mod simfile;
mod song;
mod tempo_map;
mod timing;
mod units;

pub use audio::{Audio, Decoder, Frame, Loudness, Start};
pub use chart::{Chart, ChartHeader, Difficulty, Note, NoteKind, Onset};
pub use correction::{Correction, Tapped};
pub use details::{Details, Name, Preview, read_banner};
pub use library::{Library, Listing, Pack, Progress, Scan, installed_song_folders, music_folders};
pub use problem::Problem;
pub use song::{Origin, Song, is_zipped_pack};
pub use tempo_map::TempoMap;
pub use timing::{Pause, PauseKind, Timing};
pub use units::{Bpm, Confidence, Lufs, Seconds};
