//! A part of a file or a buffer, read as if it were the whole.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use symphonia::core::io::MediaSource;

trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

/// The bytes of a file. A clone reads the same bytes from a position of its own.
#[derive(Clone)]
pub struct Reader {
    source: Arc<Mutex<dyn Source>>,
    /// Where the part starts in the source.
    start: u64,
    size: u64,
    position: u64,
}

impl Reader {
    /// Takes a source of `size` bytes.
    pub fn new(source: impl Read + Seek + Send + Sync + 'static, size: u64) -> Self {
        Self { source: Arc::new(Mutex::new(source)), start: 0, size, position: 0 }
    }

    /// Returns the number of bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Keeps only the `size` bytes from `start`, or as many as there are, and moves to the first.
    pub fn narrow(&mut self, start: u64, size: u64) -> io::Result<()> {
        let start = start.min(self.size);
        self.start += start;
        self.size = size.min(self.size - start);
        self.rewind()
    }

    /// Returns the `count` bytes from `start`, or as many as there are.
    pub fn bytes_at(&mut self, start: u64, count: u64) -> io::Result<Vec<u8>> {
        self.seek(SeekFrom::Start(start))?;
        let mut bytes = vec![0; count.min(self.size.saturating_sub(start)) as usize];
        self.read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.size.saturating_sub(self.position).min(buffer.len() as u64);
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        source.seek(SeekFrom::Start(self.start + self.position.min(self.size)))?;
        let count = source.read(&mut buffer[..wanted as usize])?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Reader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Reader {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.size)
    }
}
