//! Notices when the folder of `--assets` has changed.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use hecatia_data::Files;

use crate::Error;

const POLL_PERIOD: Duration = Duration::from_millis(250);

pub struct Watcher(Receiver<Result<Files, Error>>);

impl Watcher {
    /// Returns `None` if `files` has no folder to watch.
    pub fn start(files: &Files) -> Option<Self> {
        let folder = files.folders().pop()?;
        let (sender, receiver) = std::sync::mpsc::channel();
        let mut loaded = Files::stamp(&folder);
        std::thread::spawn(move || {
            let mut previous = loaded.clone();
            loop {
                std::thread::sleep(POLL_PERIOD);
                let current = Files::stamp(&folder);
                // A change must hold for two looks, since an editor or the baker may be in the middle of writing.
                if current == previous && current != loaded {
                    loaded.clone_from(&current);
                    if sender.send(Files::read(std::slice::from_ref(&folder)).map_err(Error::from)).is_err() {
                        return;
                    }
                }
                previous = current;
            }
        });
        Some(Self(receiver))
    }

    /// Returns the folder's files, if they have changed since the last call.
    pub fn change(&self) -> Option<Result<Files, Error>> {
        self.0.try_iter().last()
    }
}
