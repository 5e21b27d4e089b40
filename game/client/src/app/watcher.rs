//! Notices when a mod's files have changed.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use hecatia_data::{FileError, Files};
use notify::{Event, RecursiveMode, Watcher};

/// An editor or the baker may be in the middle of writing, so the folders are read once they have been still for this long.
const SETTLING_TIME: Duration = Duration::from_millis(250);

type Reading = Result<Files, FileError>;

pub struct ModWatcher(Receiver<Reading>);

impl ModWatcher {
    /// Watches the folders that `files` were read from, on a thread of its own.
    pub fn start(files: &Files) -> Self {
        let (sender, receiver) = mpsc::channel();
        let folders = files.folders();
        if let Some(first) = folders.first().cloned() {
            let loaded = files.clone();
            std::thread::spawn(move || {
                if let Err(error) = watch(&folders, loaded, &sender) {
                    _ = sender.send(Err(FileError::new(
                        first,
                        format_args!("cannot watch it for changes: {error}"),
                    )));
                }
            });
        }
        Self(receiver)
    }

    /// Returns the files, if they have changed since the last call.
    pub fn change(&self) -> Option<Reading> {
        self.0.try_iter().last()
    }
}

fn watch(folders: &[PathBuf], loaded: Files, changes: &Sender<Reading>) -> notify::Result<()> {
    let mut last = Ok(loaded);
    loop {
        let (sender, writes) = mpsc::channel();
        // Each round has a new watcher, since a folder may have been replaced whole.
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                _ = sender.send(());
            }
        })?;
        let is_watching =
            folders.iter().all(|folder| watcher.watch(folder, RecursiveMode::Recursive).is_ok());
        let reading = Files::read(folders);
        if reading != last {
            last = reading.clone();
            if changes.send(reading).is_err() {
                return Ok(());
            }
        }
        if is_watching {
            _ = writes.recv();
        }
        while writes.recv_timeout(SETTLING_TIME).is_ok() {}
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_of_two_mods_is_watched_even_after_its_folder_is_replaced() {
        let home = tempfile::tempdir().unwrap();
        let folders = ["one", "two"].map(|name| home.path().join(name));
        let write = |index: usize, price: i32| {
            fs::create_dir_all(folders[index].join("content")).unwrap();
            let text = format!("(format: 2, items: [(name: \"food\", price: {price})])");
            fs::write(folders[index].join("content/items.ron"), text).unwrap();
        };
        write(0, 5);
        write(1, 6);
        let watcher = ModWatcher::start(&Files::read(&folders).unwrap());
        let wait_for_the_disk = || {
            let wanted = Files::read(&folders);
            while watcher.0.recv_timeout(Duration::from_secs(60)).unwrap() != wanted {}
        };
        write(0, 7);
        wait_for_the_disk();
        fs::remove_dir_all(&folders[1]).unwrap();
        wait_for_the_disk();
        for price in [8, 9] {
            write(1, price);
            wait_for_the_disk();
        }
    }
}
