//! Keeps a small file in step with a value, in the background.

use std::path::{Path, PathBuf};

use hecatia_data::FileError;

use crate::worker::DiskThread;

/// Makes in the file the changes between two values, and leaves the rest of it as it is on the disk.
pub type WriteChanges<T> = fn(path: &Path, before: &T, after: &T) -> Result<(), FileError>;

pub struct AutoSaved<T> {
    sent: T,
    write: WriteChanges<T>,
    /// Its state is the path, and the last value that was written. A change that fails is tried again with the next.
    worker: DiskThread<(PathBuf, T), Result<(), FileError>>,
}

impl<T: Clone + PartialEq + Send + 'static> AutoSaved<T> {
    /// `value` is what the file held when it was read.
    pub fn new(path: PathBuf, value: &T, write: WriteChanges<T>) -> Self {
        Self { sent: value.clone(), write, worker: DiskThread::start((path, value.clone())) }
    }

    /// Begins to write `value` if it has changed. Returns the failure of an earlier write, once.
    pub fn save(&mut self, value: &T) -> Result<(), FileError> {
        if *value != self.sent {
            self.sent.clone_from(value);
            let value = value.clone();
            let write = self.write;
            self.worker.send(move |(path, written)| write(path, written, &value).map(|()| *written = value));
        }
        self.worker.poll().unwrap_or(Ok(()))
    }

    /// Writes `value`, and waits until it is on the disk.
    pub fn flush(&mut self, value: &T) -> Result<(), FileError> {
        let earlier = self.save(value);
        std::iter::from_fn(|| self.worker.wait()).last().unwrap_or(earlier)
    }
}
