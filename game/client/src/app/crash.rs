//! Writes a log when the game crashes.

use std::backtrace::Backtrace;
use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use hecatia_save::disk;

use crate::Error;

/// The message and backtrace of each thread that has panicked.
static PANICS: Mutex<String> = Mutex::new(String::new());

pub fn listen() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        *PANICS.lock().unwrap_or_else(PoisonError::into_inner) +=
            &format!("{panic}\n{}\n", Backtrace::force_capture());
        usual(panic);
    }));
}

/// Writes a log in `folder`, and returns what to tell the player.
pub fn report(folder: &Path, replay: Option<&Path>, adapter: &str) -> Error {
    let path = folder.join(format!("crash-{}.log", disk::time_stamp()));
    let again = replay.map_or("There is no replay.".to_owned(), |it| {
        format!("To see it again: hecatia replay --verify {it:?}")
    });
    let panics = PANICS.lock().unwrap_or_else(PoisonError::into_inner);
    let log = format!(
        "Hecatia Dungeon {} on {OS} {ARCH}\n{adapter}\n{again}\n\n{panics}",
        env!("CARGO_PKG_VERSION")
    );
    let told =
        Error::file(&path, "the game crashed, and this is its log. Your save is from the start of the room");
    disk::write(&path, log.as_bytes()).err().map_or(told, Error::from)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_log_has_the_cause_the_place_and_the_replay() {
        let folder = tempfile::tempdir().unwrap();
        super::listen();
        std::panic::catch_unwind(|| panic!("a test of the crash log")).unwrap_err();
        let crate::Error::File(hecatia_data::FileError { path, .. }) =
            super::report(folder.path(), Some("a.replay".as_ref()), "")
        else {
            panic!()
        };
        let log = std::fs::read_to_string(path).unwrap();
        assert!(
            ["a test of the crash log", "crash.rs:", "--verify \"a.replay\""]
                .iter()
                .all(|it| log.contains(it)),
            "{log}"
        );
    }
}
