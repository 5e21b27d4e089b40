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
/// The charts in a song.
pub const CHARTS: usize = 256;
/// The notes in all of a song's charts.
pub const NOTES: usize = 1_000_000;
/// The lanes of a chart. Any more are left out.
pub const LANES: usize = 32;
/// The timing events of all of a song's charts.
pub const ALL_TIMING_EVENTS: usize = 500_000;
/// The warnings that are kept of one simfile's mistakes.
pub const WARNINGS: usize = 50;
/// The size of a banner.
pub const BANNER_BYTES: u64 = 8 << 20;
/// The files and folders in a zip archive.
pub const ARCHIVE_ENTRIES: usize = 100_000;
/// How many times its size an archive may unpack to, if that is over 64 MiB.
pub const ARCHIVE_RATIO: u64 = 200;
/// The size of a compressed file in an archive, which is unpacked into memory. A stored file may be of any size.
pub const UNPACKED_BYTES: u64 = 256 << 20;
