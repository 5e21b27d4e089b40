//! The benchmark of saves: their size, and the time to write one and to load one up to the moment that it was saved.
//!
//!     cargo run --release -p hecatia-save --example saves

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use hecatia_data::{Files, GameData, WorldSource};
use hecatia_save::{RunInfo, RunWriter, SavedRun, disk};
use hecatia_sim::journey::Journey;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{Playback, Recording, Session};
use hecatia_sim::units::{Micros, Ticks};
use hecatia_worldgen::{WorldParams, WorldSize};

const WHOLE_CAMPAIGN: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/release-1/campaign-whole.replay");
const OTHER_RULES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/retuned");
const SAVES: i64 = 200;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let usual = GameData::load(Files::default())?;
    let other = GameData::load(Files::read(&[OTHER_RULES.into()])?)?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("slot-1.save");
    println!("{:44}{:>16}{:>16}{:>16}", "Median and worst", "kB", "Write, ms", "Load, ms");
    let new = new_campaigns(&usual)?;
    measure("New campaigns", &new, &usual, &path)?;
    measure("The same, when the game's rules have changed", &new, &other, &path)?;
    measure("Moments of one whole campaign", &moments_of_a_campaign(&usual)?, &other, &path)
}

fn new_campaigns(data: &GameData) -> Outcome<Vec<SavedRun>> {
    let begin = |seed| {
        let source =
            WorldSource::Generated(WorldParams { seed, size: WorldSize::Campaign, ..WorldParams::default() });
        let journey = Journey::new(data.world(source)?, seed, Ticks(0));
        let session = Session::on_journey(data.content.clone(), journey, BeatGrid::USUAL, Micros(0));
        save_of(RunInfo { source, mods: Vec::new(), songs: Vec::new() }, &session)
    };
    (0..SAVES as u64).map(begin).collect()
}

fn moments_of_a_campaign(data: &GameData) -> Outcome<Vec<SavedRun>> {
    let replay = SavedRun::read(WHOLE_CAMPAIGN.as_ref(), data)?;
    let (mut playback, mut session) = Playback::begin(replay.recording.clone());
    let save_at = |moment| {
        playback.seek(&mut session, Micros(replay.recording.end().0 / SAVES * moment));
        save_of(replay.info.clone(), &session)
    };
    (0..SAVES).map(save_at).collect()
}

fn save_of(info: RunInfo, session: &Session) -> Outcome<SavedRun> {
    Ok(SavedRun::new(info, Recording::of(session).ok_or("the session keeps no journal")?))
}

fn measure(name: &str, saves: &[SavedRun], data: &GameData, path: &Path) -> Outcome<()> {
    let mut columns = [Vec::new(), Vec::new(), Vec::new()];
    for save in saves {
        let began = Instant::now();
        let bytes = RunWriter::save(&save.info, &save.recording);
        disk::write(path, &bytes)?;
        let written = Instant::now();
        let (_, is_exact) = SavedRun::read(path, data)?.resume();
        columns[2].push(written.elapsed().as_secs_f64() * 1000.0);
        columns[1].push((written - began).as_secs_f64() * 1000.0);
        columns[0].push(bytes.len() as f64 / 1000.0);
        assert!(is_exact, "a save did not give its own checksums");
    }
    print!("{name:44}");
    for mut column in columns {
        column.sort_by(f64::total_cmp);
        print!("{:9.1}{:7.1}", column[column.len() / 2], column[column.len() - 1]);
    }
    println!();
    Ok(())
}
