//! Reads the player's own music: StepMania simfiles, and plain audio whose beat it finds by listening.
//!
//! [`Song::read`] gives one song's beats, [`Audio::open`] streams its sound, and a [`Scan`] turns folders
//! into a [`Library`]. The player's files are only ever read. Nothing here plays or draws.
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
mod correction;
mod details;
mod detect;
mod folder;
mod library;
pub mod limits;
mod line;
mod problem;
mod recording;
mod simfile;
mod song;
mod text;
mod timing;
mod units;

pub use audio::{Audio, Decoder, Frame, Loudness, Start};
pub use correction::{Correction, Tapped};
pub use details::{Details, Name, Preview};
pub use library::{Library, Listing, Pack, Progress, Scan, installed_song_folders};
pub use problem::Problem;
pub use song::{Origin, Song};
pub use timing::{Pause, PauseKind, Timing};
pub use units::{Bpm, Confidence, Lufs, Seconds};
