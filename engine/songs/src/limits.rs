//! The most that is read. Each is far above what real songs need.

use crate::Seconds;

/// The size of a simfile, checked before it is opened.
pub const SIMFILE_BYTES: u64 = 16 << 20;
/// The tags in a simfile.
pub const TAGS: usize = 20_000;
/// The entries in any one list of tempos, stops, delays, warps or time signatures, counted before they are read.
pub const TIMING_EVENTS: usize = 20_000;
/// The beats in a song.
pub const BEATS: usize = 100_000;
/// The length of audio whose beat is looked for.
pub const DETECTED_LENGTH: Seconds = Seconds(3600.0);
/// The characters kept of a title or a name.
pub const NAME_CHARS: usize = 200;
/// How deep below a song folder a scan goes.
pub const FOLDER_DEPTH: usize = 8;
