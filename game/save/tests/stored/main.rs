//! Stored files, through the crate's public API. The samples stand in for a player.

mod career;
mod codes;
mod dailies;
mod damage;
mod encounters;
mod lunacy;
mod manager;
mod records;
mod samples;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hecatia_data::{Files, GameData};
use hecatia_save::{RunWriter, SavedRun};
use proptest::test_runner::{Config, RngSeed};

static BUILT_IN: LazyLock<GameData> = LazyLock::new(|| with_mods(&[]));
/// A won expedition of eight rooms.
static EXPEDITION: LazyLock<SavedRun> = LazyLock::new(|| sample("release-1/format-1.replay"));

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

fn with_mods(folders: &[PathBuf]) -> GameData {
    GameData::load(Files::read(folders).unwrap()).unwrap()
}

fn sample(name: &str) -> SavedRun {
    SavedRun::read(&path("samples").join(name), &BUILT_IN).unwrap()
}

fn parse(bytes: &[u8]) -> Result<SavedRun, hecatia_save::ReadError> {
    SavedRun::parse(bytes, "a.save".as_ref(), &BUILT_IN)
}

fn rewritten(run: &SavedRun) -> Vec<u8> {
    RunWriter::save(&run.info, &run.recording)
}

/// Property tests run the same cases every time.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
