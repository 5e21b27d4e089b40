//! The files of a run as it is played, quit, won and interrupted.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use hecatia_save::{FileWarning, RunWriter, SaveManager, SaveStatus, SavedRun, ScoreRecord, Slot};
use hecatia_sim::scoring;
use hecatia_sim::session::{Playback, Recording, Session};
use hecatia_sim::units::Micros;
use tempfile::TempDir;

use crate::{BUILT_IN, EXPEDITION, parse, path, sample};

const BEAT: Micros = Micros::from_millis(500);

/// A copy of the game, in which a recording stands in for the player.
pub struct Sitting {
    pub saves: SaveManager,
    pub session: Session,
    playback: Playback,
}

impl Sitting {
    pub fn begin(home: &Path, run: &SavedRun) -> Self {
        let mut saves = open(home);
        let (playback, session) = Playback::begin(run.recording.clone());
        saves.begin(run.info.clone(), saves.free_slot(), 20270101, &session, &BUILT_IN);
        Self { saves, session, playback }
    }

    /// Plays a beat a frame while `goes_on`, up to the recording's end.
    pub fn play_while(&mut self, goes_on: impl Fn(&Session) -> bool) {
        while goes_on(&self.session) && !self.playback.is_over() {
            let now = self.session.now + BEAT;
            self.playback.advance(&mut self.session, now);
            self.saves.follow(&self.session);
            self.session.clear_events();
        }
    }

    /// Stops a few beats into the place after so many segments.
    pub fn play_segments(&mut self, segments: u32) {
        self.play_while(|session| session.journey.as_ref().unwrap().segments < segments);
        let until = self.session.now + Micros(BEAT.0 * 5);
        self.play_while(|session| session.now < until);
    }

    pub fn quit(mut self) -> Session {
        self.saves.end(&self.session);
        self.saves.flush().unwrap();
        self.session
    }
}

pub fn open(home: &Path) -> SaveManager {
    SaveManager::open(home.to_owned(), &BUILT_IN)
}

pub fn warnings(saves: &mut SaveManager) -> Vec<FileWarning> {
    std::iter::from_fn(|| saves.take_warning()).collect()
}

fn replayed(path: &Path) -> (bool, Session) {
    let run = SavedRun::read(path, &BUILT_IN).unwrap();
    (run.is_whole, run.recording.play_out().unwrap())
}

#[test]
fn saving_and_loading_on_any_beat_changes_nothing_that_follows() {
    let whole = &EXPEDITION.recording;
    let (mut playback, mut session) = Playback::begin(whole.clone());
    let mut done = 0;
    for beat in 0.. {
        let now = session.now + BEAT;
        playback.advance(&mut session, now);
        done += session.journal.as_ref().unwrap().fresh.len();
        session.clear_events();
        if session.outcome().is_some() {
            return assert!(beat > 600);
        }
        let saved =
            parse(&RunWriter::save(&EXPEDITION.info, &Recording::of(&session).unwrap())).unwrap().recording;
        // Each is played on past two checksums, and some to the very end.
        let horizon = if beat % 97 == 0 { whole.end() } else { saved.end() + Micros(BEAT.0 * 33) };
        let future = whole.entries[done..].iter().take_while(|entry| entry.at <= horizon);
        let entries: Vec<_> = saved.entries.iter().chain(future).copied().collect();
        assert!(entries.len() > saved.entries.len());
        let astray = Arc::new(Recording { start: saved.start.clone(), entries }).play_out().err();
        assert_eq!(astray, None, "saved on beat {beat}");
    }
}

#[test]
fn a_run_that_is_quit_is_saved_at_that_moment_with_its_stones_and_its_songs() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    let songs = [PathBuf::from("/Music/夜.flac")];
    sitting.saves.set_songs(songs.iter());
    sitting.play_while(|session| session.sim().is_none_or(|room| room.stones_left() == room.stones.len()));
    let session = sitting.quit();

    let mut saves = open(home.path());
    let Slot::Saved(run, summary) = saves.slot(0) else { panic!("nothing was saved") };
    let journey = &run.recording.start.journey;
    assert_eq!((run.resume().0.last_entry(), &run.info.songs[..]), (session.last_entry(), &songs[..]));
    assert_eq!(summary.stones_left, journey.exploration.stones_left(&journey.world) - 1);
    let (is_whole, replay) = replayed(&saves.replays[0]);
    assert!(is_whole && replay.last_entry() == session.last_entry() && warnings(&mut saves).is_empty());
}

#[test]
fn a_replay_grows_by_a_few_kilobytes_a_minute() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    sitting.play_while(|_| true);
    let played = sitting.quit().played;
    let head = RunWriter::replay(&EXPEDITION.info, &EXPEDITION.recording.start).take_bytes().len();
    let length = fs::read(&open(home.path()).replays[0]).unwrap().len() - head;
    assert!((length as i64) < 5000 * played.0 / 60_000_000, "{length}");
}

#[test]
fn a_game_that_is_killed_leaves_a_replay_up_to_its_last_checksum() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    sitting.play_while(|session| session.now < Micros(BEAT.0 * 100));
    sitting.saves.flush().unwrap();
    let (is_whole, replay) = replayed(&sitting.saves.replays[0]);
    assert!(!is_whole && replay.room_time >= Micros(BEAT.0 * 96));
}

#[test]
fn after_a_crash_the_replay_runs_up_to_it_and_the_save_is_from_the_start_of_the_room() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    sitting.play_segments(5);
    let (is_whole, replay) = replayed(&sitting.saves.abandon(&sitting.session).unwrap());
    assert!(is_whole && replay.last_entry() == sitting.session.last_entry());
    assert!(open(home.path()).saved(0).unwrap().recording.end() + BEAT < sitting.session.room_time);
}

#[test]
fn a_run_that_is_quit_at_the_moment_of_winning_is_ranked_and_frees_its_slot() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &sample("release-1/at-the-exit.save"));
    sitting.play_while(|session| session.outcome().is_none());
    let points = scoring::ScoreParts::of(&sitting.quit()).unwrap().total();
    let saves = open(home.path());
    assert!(saves.free_slot() == Some(0) && points == 3656);
    assert!(matches!(saves.records.scores[..], [ScoreRecord { is_won: true, points: 3656, .. }]));
}

#[test]
fn a_won_run_keeps_its_save_while_its_score_cannot_be_written() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    fs::create_dir(home.path().join("records.json")).unwrap();
    sitting.play_while(|_| true);
    assert!(sitting.saves.flush().is_err() && open(home.path()).saved(0).is_some());
}

#[test]
fn a_fourth_run_gets_a_fourth_slot() {
    let home = TempDir::new().unwrap();
    for _ in 0..4 {
        let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
        sitting.play_segments(1);
        sitting.quit();
    }
    let saves = open(home.path());
    assert!(saves.slot_count() == 4 && (0..4).all(|slot| saves.saved(slot).is_some()));
}

#[test]
fn a_damaged_save_is_set_aside_for_the_last_good_one_and_a_newer_one_is_left_alone() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    sitting.play_segments(5);
    drop(sitting);
    let file = |name: &str| home.path().join("saves").join(name);
    fs::write(file("slot-1.save"), "hecatia save 1\n{").unwrap();
    fs::write(file("slot-2.save"), "hecatia save 3\n{").unwrap();

    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    let told = warnings(&mut sitting.saves);
    assert!(
        matches!(&told[..], [FileWarning::SetAside { aside, .. }, FileWarning::FellBack(0), FileWarning::LeftAlone(error)]
            if *aside == file("slot-1.damaged-1.save") && error.cause.contains("not 3")),
        "{told:?}"
    );
    assert!(sitting.saves.saved(0).is_some());
    sitting.play_segments(1);
    sitting.quit();
    assert_eq!(
        ["slot-1.damaged-1.save", "slot-2.save"].map(|name| fs::read(file(name)).unwrap().len()),
        [16, 16]
    );
    assert!(file("slot-3.save").exists());
}

#[test]
fn a_save_of_release_1_stays_sound_when_an_item_is_removed() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("saves")).unwrap();
    fs::copy(path("samples/release-1/expedition-won.save"), home.path().join("saves/slot-1.save")).unwrap();
    let mut saves = SaveManager::open(home.path().to_owned(), &crate::with_mods(&[path("cases/r-rmpearl")]));
    assert!(saves.saved(0).is_some() && warnings(&mut saves).is_empty());
}

#[test]
fn two_copies_that_choose_one_slot_both_keep_their_saves() {
    let home = TempDir::new().unwrap();
    let [mut one, mut other] = [(); 2].map(|()| Sitting::begin(home.path(), &EXPEDITION));
    one.play_segments(5);
    one.saves.flush().unwrap();
    other.play_segments(1);
    other.saves.flush().unwrap();
    assert_eq!(other.saves.active().unwrap().1, Some(1));
    let saves = open(home.path());
    assert_eq!([0, 1].map(|slot| saves.saved(slot).unwrap().recording.start.journey.segments), [5, 1]);
}

#[test]
fn a_failed_save_is_told_once_and_is_not_called_saved_until_it_succeeds() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    assert_eq!(sitting.saves.status(), SaveStatus::NotKept);
    fs::write(home.path().join("saves"), "in the way").unwrap();
    sitting.play_segments(5);
    assert_eq!(sitting.saves.status(), SaveStatus::Saving);
    assert!(sitting.saves.flush().is_err() && sitting.saves.status() == SaveStatus::Failed);
    assert!(
        matches!(&warnings(&mut sitting.saves)[..], [FileWarning::WriteFailed(error)] if error.cause.contains("cannot write it"))
    );

    fs::remove_file(home.path().join("saves")).unwrap();
    sitting.saves.save(&sitting.session);
    assert!(sitting.saves.flush().is_ok() && sitting.saves.status() == SaveStatus::Saved);
}

/// The other half of the test below. It saves a run on beat after beat, and names each beat once it is on the disk.
#[test]
#[ignore = "another test runs it, and kills it"]
fn saving_for_ever() {
    let Some(home) = env::var_os("HECATIA_SAVING_IN").map(PathBuf::from) else { return };
    let mut saves = open(&home);
    let run = saves.saved(0).unwrap().clone();
    let mut session = Session::restore(run.recording.start.clone());
    saves.begin(run.info, Some(0), 0, &session, &BUILT_IN);
    loop {
        session.advance(session.now + Micros(1));
        saves.save(&session);
        saves.flush().unwrap();
        println!("\nsaved {}", session.now.0);
    }
}

#[test]
fn killed_two_hundred_times_while_saving_it_loses_no_more_than_the_save_in_hand() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    sitting.play_segments(1);
    sitting.quit();
    for kill in 0..200 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["--exact", "manager::saving_for_ever", "--ignored", "--nocapture"])
            .env("HECATIA_SAVING_IN", home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<i64>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(kill * 37));
        child.kill().unwrap();
        child.wait().unwrap();
        let last = saved.last().unwrap_or(first);
        let mut saves = open(home.path());
        assert!([last, last + 1].contains(&saves.saved(0).unwrap().recording.end().0), "kill {kill}");
        assert_eq!(warnings(&mut saves), [], "kill {kill}");
    }
}
