//! Notices when the folder of `--assets` has changed.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use crate::Error;
use crate::storage::{self, Overlay};

const BETWEEN_LOOKS: Duration = Duration::from_millis(250);

pub struct Watcher(Receiver<Result<Overlay, Error>>);

impl Watcher {
    /// None if there is no such folder.
    pub fn start() -> Option<Self> {
        let (folder, (changed, changes)): (PathBuf, _) = (storage::files().folders().pop()?, mpsc::channel());
        let mut read = Overlay::stamp(&folder);
        thread::spawn(move || {
            let mut last = read.clone();
            loop {
                thread::sleep(BETWEEN_LOOKS);
                // An editor, or the baker, may be in the middle of writing.
                let is_steady = std::mem::replace(&mut last, Overlay::stamp(&folder)) == last;
                if is_steady && std::mem::replace(&mut read, last.clone()) != last {
                    let Ok(()) =
                        changed.send(Overlay::read(std::slice::from_ref(&folder)).map_err(Error::from))
                    else {
                        return;
                    };
                }
            }
        });
        Some(Self(changes))
    }

    pub fn change(&self) -> Option<Result<Overlay, Error>> {
        self.0.try_iter().last()
    }
}
