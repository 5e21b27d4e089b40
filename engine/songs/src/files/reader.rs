//! A part of a file or a buffer, read as if it were the whole.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

trait Source: Read + Seek + Send + Sync {}

impl<T: Read + Seek + Send + Sync> Source for T {}

pub struct Reader {
    source: Box<dyn Source>,
    /// Where the part starts in the source.
    start: u64,
    size: u64,
    position: u64,
}

impl Reader {
    /// Takes a source that is at its start.
    pub fn new(source: impl Read + Seek + Send + Sync + 'static, size: u64) -> Self {
        Self { source: Box::new(source), start: 0, size, position: 0 }
    }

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
        let count = self.source.read(&mut buffer[..wanted as usize])?;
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
        let position = position.ok_or(ErrorKind::InvalidInput)?;
        self.source.seek(SeekFrom::Start(self.start + position.min(self.size)))?;
        self.position = position;
        Ok(position)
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
