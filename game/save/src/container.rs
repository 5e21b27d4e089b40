//! The outside of a format 2 file: a line that names it, and then one gzip stream of JSON lines.
//!
//! The stream is flushed as a replay grows, so a file that was never finished can be read up to its last flush.

use std::io::{self, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

pub const FORMAT: u32 = 2;
/// About two days of play.
pub const LIMIT_KIB: u64 = 16 * 1024;
const MOST_DECOMPRESSED_MIB: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Save,
    Replay,
    /// A world and its rules, for practice.
    World,
}

/// Why a file cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("this version reads formats 1 to {FORMAT}, not {0}")]
    Newer(u32),
    /// Its bytes are not those that were written.
    #[error("{0}")]
    Damaged(String),
    /// Its bytes are sound, but it asks for something that this game does not have.
    #[error("{0}")]
    Unusable(String),
}

pub struct Encoder(GzEncoder<Vec<u8>>);

/// The lines of a file.
pub struct Unpacked {
    text: Vec<u8>,
    pub is_whole: bool,
}

impl FileKind {
    fn header(self) -> &'static str {
        match self {
            Self::Save => "hecatia save ",
            Self::Replay => "hecatia replay ",
            Self::World => "hecatia world ",
        }
    }
}

impl ReadError {
    pub(crate) fn cut_short(length: usize) -> Self {
        Self::Damaged(format!("byte {length}: it is cut short"))
    }
}

impl Encoder {
    pub fn new(kind: FileKind) -> Self {
        Self(GzEncoder::new(format!("{}{FORMAT}\n", kind.header()).into_bytes(), Compression::default()))
    }

    pub fn add_line(&mut self, line: &[u8]) {
        in_memory(self.0.write_all(line).and_then(|()| self.0.write_all(b"\n")));
    }

    /// Returns the bytes of all that has been added since the last call.
    pub fn take_bytes(&mut self) -> Vec<u8> {
        in_memory(self.0.flush());
        std::mem::take(self.0.get_mut())
    }

    /// Returns the last bytes, which end with the checksum.
    pub fn finish(self) -> Vec<u8> {
        in_memory(self.0.finish())
    }
}

impl Unpacked {
    /// Returns each line that is complete.
    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.text.split_inclusive(|&byte| byte == b'\n').filter_map(|line| line.strip_suffix(b"\n"))
    }
}

/// Returns the format that the first line states, and the bytes after that line.
pub fn split_header<'a>(bytes: &'a [u8], kinds: &[FileKind]) -> Result<(u32, &'a [u8]), ReadError> {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let first = str::from_utf8(parts.next().unwrap_or_default()).unwrap_or_default();
    match kinds.iter().find_map(|kind| first.strip_prefix(kind.header())?.trim_end().parse().ok()) {
        Some(format @ 1..=FORMAT) => Ok((format, parts.next().unwrap_or_default())),
        Some(format @ 1..) => Err(ReadError::Newer(format)),
        _ => Err(ReadError::Damaged("byte 0: it is not a save or a replay of this game".to_owned())),
    }
}

/// `body` is what follows the first line of `file`.
pub fn decode(file: &[u8], mut body: &[u8]) -> Result<Unpacked, ReadError> {
    let limit = MOST_DECOMPRESSED_MIB << 20;
    let mut text = Vec::new();
    let read = GzDecoder::new(&mut body).take(limit + 1).read_to_end(&mut text);
    let position = file.len() - body.len();
    match read {
        Ok(length) if length as u64 > limit => Err(ReadError::Unusable(format!(
            "it unpacks to more than the limit of {MOST_DECOMPRESSED_MIB} MiB"
        ))),
        Ok(_) if body.is_empty() => Ok(Unpacked { text, is_whole: true }),
        Ok(_) => Err(ReadError::Damaged(format!("byte {position}: it goes on after its end"))),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(Unpacked { text, is_whole: false }),
        Err(_) => Err(ReadError::Damaged(format!("byte {position}: it has been changed"))),
    }
}

fn in_memory<T>(written: io::Result<T>) -> T {
    written.expect("writing to a Vec cannot fail")
}
