//! The file of a room that is played by itself: whether it can be won, and when it is saved.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use hecatia_data::{FileError, GameData};
use hecatia_sim::world::Room;

/// The file is looked at this often, and is read once it has not changed for as long.
const INTERVAL: Duration = Duration::from_millis(150);

/// Checks that `room`, which was read from `path`, can be won.
pub fn check_winnable(path: &Path, room: &Room, data: &GameData) -> Result<(), FileError> {
    hecatia_solver::check_room(room, &data.content)
        .map_err(|cause| FileError::new(path, format_args!("this room cannot be won: {cause}")))
}

/// Says why a fight cannot be won. A room with no stones is for practice, and is not meant to end.
pub fn warning(path: &Path, room: &Room, data: &GameData) -> Option<String> {
    let problem = room.is_a_fight(&data.content).then(|| check_winnable(path, room, data).err());
    problem.flatten().map(|it| it.to_string())
}

pub(super) struct RoomWatcher(Receiver<()>);

impl RoomWatcher {
    /// Watches by the file's time and size. Tiled saves by renaming, so notices would have to be for the whole folder.
    pub fn start(path: &Path) -> Self {
        let (sender, receiver) = mpsc::channel();
        let path = path.to_owned();
        let stamp = move || path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
        let mut told = stamp();
        std::thread::spawn(move || {
            let mut last = told;
            loop {
                std::thread::sleep(INTERVAL);
                let now = stamp();
                if now == last && now != told && now.is_some() {
                    told = now;
                    if sender.send(()).is_err() {
                        return;
                    }
                }
                last = now;
            }
        });
        Self(receiver)
    }

    /// Returns whether the file has been saved since the last call.
    pub fn was_saved(&self) -> bool {
        self.0.try_iter().count() > 0
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_room_file_is_noticed_each_time_that_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let [path, draft] = ["room.tmx", "draft"].map(|name| folder.path().join(name));
        fs::write(&path, "a").unwrap();
        let watcher = RoomWatcher::start(&path);
        assert!(!watcher.was_saved());
        for text in ["bb", "ccc"] {
            fs::write(&draft, text).unwrap();
            fs::rename(&draft, &path).unwrap();
            watcher.0.recv_timeout(Duration::from_secs(60)).unwrap();
        }
    }
}
