use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::{Arc, LazyLock};
use std::{env, fs};

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::bot::{Bot, Player};
use crate::rhythm::Pulse;
use crate::rules::{Digest, Micros};
use crate::saves::{Flaw, Origin, Records, Reel, Score, SlotFile, Tape};
use crate::screens::{Game, Setup, Venue};
use crate::session::{Input, Playback, Recording};
use crate::testing::{seeded, tap};
use crate::worldgen::{Size, Wish};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");
const BEAT: Micros = Micros::from_millis(500);

fn origin(seed: u64) -> Origin {
    Origin::Wish(Wish { seed, size: Size::Rooms(8), ..Wish::default() })
}

fn setup(origin: Origin) -> Setup {
    Setup {
        origin: Some(origin),
        ..Setup::new(Venue::World(origin.world().unwrap()), Pulse::USUAL, 3).unwrap()
    }
}

type Saves = Vec<(usize, Vec<u8>)>;

/// A human's expedition: its replay, and a save from every beat with the count of entries before it.
static PLAYED: LazyLock<(Vec<u8>, Saves)> = LazyLock::new(|| {
    let mut game = Game::in_room(setup(origin(3)), Micros(0));
    let (mut tape, mut saves, mut entries) = (Tape::replay(origin(3), &game.session).unwrap(), Vec::new(), 0);
    let watch = |game: &Game| {
        tape.follow(&game.session);
        entries += game.session.journal.as_ref().unwrap().fresh.len();
        saves.push((entries, Tape::save(origin(3), &game.session).unwrap()));
    };
    Bot::new(Player::Human, 3).play_out(&mut game, watch).unwrap();
    (tape.finish(&game.session), saves)
});

#[test]
fn a_replay_verifies_and_is_a_few_kilobytes_a_minute() {
    let recording = Reel::parse(&PLAYED.0).unwrap().recording;
    let session = recording.play_out().unwrap();
    assert!(session.outcome().is_some() && session.journey.unwrap().segments > 10);
    assert!((PLAYED.0.len() as i64) < 5000 * session.played.0 / 60_000_000, "{}", PLAYED.0.len());
}

#[test]
fn saving_and_loading_on_any_beat_changes_nothing_that_follows() {
    let whole = Reel::parse(&PLAYED.0).unwrap().recording;
    for (beat, (done, bytes)) in PLAYED.1.iter().enumerate() {
        let saved = Reel::parse(bytes).unwrap().recording;
        // Each is played on past two checksums, and some to the very end.
        let horizon = if beat % 97 == 0 { whole.end() } else { saved.end() + Micros(BEAT.0 * 33) };
        let future = whole.entries[*done..].iter().take_while(|entry| entry.at <= horizon);
        let entries: Vec<_> = saved.entries.iter().chain(future).copied().collect();
        assert!(entries.len() > saved.entries.len());
        let astray = Arc::new(Recording { start: saved.start.clone(), entries }).play_out().err();
        assert_eq!(astray, None, "saved on beat {beat}");
    }
}

#[test]
fn a_replay_with_one_key_changed_goes_astray_at_the_next_checksum() {
    let whole = Reel::parse(&PLAYED.0).unwrap().recording;
    let mut entries = whole.entries.clone();
    let first_step = entries.iter().position(|entry| matches!(entry.input, Input::Down(_))).unwrap();
    let changed = entries.remove(first_step).at;
    let beat = Arc::new(Recording { start: whole.start.clone(), entries }).play_out().err().unwrap();
    assert!(beat.0 - changed.0 / BEAT.0 <= 17);
}

#[test]
fn seeking_back_and_forth_gives_the_game_that_playing_through_does() {
    let recording = Reel::parse(&PLAYED.0).unwrap().recording;
    let (mut seeking, mut session) = Playback::begin(recording.clone());
    for tenths in [9, 2, 7, 7, 0, 10, 5] {
        let time = Micros(recording.end().0 * tenths / 10);
        let (mut through, mut fresh) = Playback::begin(recording.clone());
        through.advance(&mut fresh, time);
        seeking.seek(&mut session, time);
        assert_eq!((session.last_entry(), seeking.astray), (fresh.last_entry(), None), "{tenths}");
    }
}

#[test]
fn a_file_that_is_cut_short_changed_or_newer_is_refused() {
    let save = &PLAYED.1[60].1;
    assert!((0..save.len()).all(|length| matches!(Reel::parse(&save[..length]), Err(Flaw::Damaged(_)))));
    assert_eq!(Reel::parse(b"hecatia save 2\nanything").err(), Some(Flaw::Newer(2)));
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The checksum is mended, so that the damage reaches the reader and the game.
    #[test]
    fn no_save_makes_the_reader_or_the_game_panic(which: prop::sample::Index, edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>(), 0..3), 1..4)) {
        let mut bytes = which.get(&PLAYED.1).1.clone();
        bytes.truncate(bytes.len() - 4);
        for (place, byte, kind) in edits {
            let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
            match kind {
                0 => *place.get_mut(&mut bytes) = byte,
                1 => bytes[*place.get(&digits)] = b'0' + byte % 10,
                _ => _ = bytes.splice(*place.get(&digits)..*place.get(&digits), vec![b'9'; usize::from(byte % 19)]),
            }
        }
        let mut digest = Digest::default();
        digest.add_bytes(&bytes);
        bytes.extend(digest.0.to_le_bytes());
        match Reel::parse(&bytes) {
            Ok(reel) => drop(reel.recording.play_out()),
            Err(flaw) => prop_assert!(!flaw.to_string().is_empty()),
        }
    }
}

#[test]
fn the_samples_of_format_1_open_whole() {
    for name in ["format-1.replay", "format-1.save"] {
        let session = Reel::read(format!("{CASES}/../../save/tests/samples/release-1/{name}").as_ref())
            .unwrap()
            .recording
            .play_out()
            .unwrap();
        assert!(session.journey.unwrap().segments > 5, "{name}");
    }
    let text = fs::read_to_string(format!("{CASES}/records-1.json")).unwrap();
    let records: Records = crate::home::parse_kept(&text).unwrap();
    assert_eq!(
        serde_json::to_value(&records).unwrap(),
        serde_json::from_str::<serde_json::Value>(&text).unwrap()
    );
}

/// A game at the title, as it starts in `home`.
fn start(home: &TempDir) -> (Game, Keeper, Vec<String>) {
    let (keeper, shelf, news) = Keeper::open(home.path().to_owned());
    let mut game = Game::at_title(setup(Origin::Route(0)), Micros(0)).with_shelf(shelf);
    game.settings.calibration_offered = true;
    (game, keeper, news)
}

/// Starts an expedition from the title, and plays until it has crossed `segments`.
fn play(game: &mut Game, keeper: &mut Keeper, segments: u32) {
    game.set_out(origin(1));
    let mut bot = Bot::new(Player::Expert, 0);
    while game.session.journey.as_ref().unwrap().segments < segments && game.session.outcome().is_none() {
        bot.play_until(game.session.now + BEAT, game);
        keeper.keep(game);
        game.forget_happenings();
    }
    bot.play_until(game.session.now + Micros(BEAT.0 * 5 + 1234), game);
    keeper.keep(game);
    game.forget_happenings();
}

#[test]
fn a_game_that_is_quit_in_the_middle_of_a_room_goes_on_from_that_moment_and_both_replays_verify() {
    let home = TempDir::new().unwrap();
    let (mut game, mut keeper, _) = start(&home);
    play(&mut game, &mut keeper, 5);
    keeper.close(&mut game).unwrap();
    let (mut later, mut keeper, news) = start(&home);
    tap(&mut later, "Enter Enter");
    assert_eq!(
        (later.session.last_entry(), later.session.party().pack.clone(), news),
        (game.session.last_entry(), game.session.party().pack.clone(), vec![])
    );
    keeper.keep(&mut later);
    later.forget_happenings();
    later.advance(Micros::from_millis(20_000));
    assert!(later.session.tick > game.session.tick && later.shelf.records.met[0].rooms.len() == 1);
    keeper.close(&mut later).unwrap();
    let replays = start(&home).0.shelf.replays;
    assert!(
        replays.len() == 2
            && replays.iter().all(|path| Reel::read(path).unwrap().recording.play_out().is_ok())
    );
}

#[test]
fn a_run_that_is_quit_at_the_start_is_saved_only_if_something_was_bought() {
    for (presses, is_saved) in [("Q Escape", false), ("Q Enter Escape", true)] {
        let home = TempDir::new().unwrap();
        let (mut game, mut keeper, _) = start(&home);
        game.set_out(origin(1));
        keeper.keep(&mut game);
        tap(&mut game, presses);
        keeper.close(&mut game).unwrap();
        assert_eq!(start(&home).0.shelf.saved(0).is_some(), is_saved, "{presses}");
    }
}

#[test]
fn after_a_crash_the_replay_runs_up_to_it_and_the_save_is_from_the_start_of_the_room() {
    let home = TempDir::new().unwrap();
    let (mut game, mut keeper, _) = start(&home);
    play(&mut game, &mut keeper, 5);
    let replayed = Reel::read(&keeper.abandon(&mut game).unwrap()).unwrap().recording.play_out().unwrap();
    assert_eq!(replayed.last_entry(), game.session.last_entry());
    assert!(start(&home).0.shelf.saved(0).unwrap().recording.end() + BEAT < game.session.room_time);
}

#[test]
fn a_won_expedition_frees_its_slot_and_is_ranked() {
    let home = TempDir::new().unwrap();
    let (mut game, mut keeper, _) = start(&home);
    play(&mut game, &mut keeper, u32::MAX);
    let shelf = start(&home).0.shelf;
    assert!(
        shelf.empty_slot() == Some(0)
            && matches!(shelf.records.scores[..], [Score { is_won: true, points: 1000.., .. }])
    );
}

#[test]
fn a_damaged_save_is_set_aside_for_the_last_good_one_and_a_newer_one_is_left_alone() {
    let home = TempDir::new().unwrap();
    let (mut game, mut keeper, _) = start(&home);
    play(&mut game, &mut keeper, 5);
    let file = |name: &str| home.path().join("saves").join(name);
    fs::write(file("slot-1.save"), "hecatia save 1\n{").unwrap();
    fs::write(file("slot-2.save"), "hecatia save 2\n{").unwrap();
    let (mut game, mut keeper, news) = start(&home);
    assert!(
        news[0].contains("slot-1.damaged-1.save")
            && news[1].contains("one room earlier")
            && news[2].contains("not 2"),
        "{news:?}"
    );
    assert!(game.shelf.saved(0).is_some());
    play(&mut game, &mut keeper, 1);
    assert_eq!(
        ["slot-1.damaged-1.save", "slot-2.save"].map(|name| fs::read(file(name)).unwrap().len()),
        [16, 16]
    );
    assert!(file("slot-3.save").exists());
}

#[test]
fn two_copies_that_choose_one_slot_both_keep_their_saves() {
    let home = TempDir::new().unwrap();
    let [(mut one, mut ones, _), (mut other, mut others, _)] = [start(&home), start(&home)];
    play(&mut one, &mut ones, 5);
    play(&mut other, &mut others, 1);
    let shelf = start(&home).0.shelf;
    assert_eq!([0, 1].map(|slot| shelf.saved(slot).unwrap().recording.start.journey.segments), [5, 1]);
}

#[test]
fn a_home_that_cannot_be_written_is_told_once_and_play_goes_on() {
    let home = TempDir::new().unwrap();
    ["saves", "replays"]
        .into_iter()
        .for_each(|name| fs::write(home.path().join(name), "in the way").unwrap());
    let (mut game, mut keeper, _) = start(&home);
    play(&mut game, &mut keeper, 1);
    assert!(game.notices.iter().any(|notice| notice.text.contains("cannot write it")));
}

/// The other half of the test below. It saves the rooms of a run in turn, saying which each time it has.
#[test]
#[ignore = "another test runs it, and kills it"]
fn saving_for_ever() {
    let Some(home) = env::var_os("HECATIA_SAVING_IN").map(std::path::PathBuf::from) else { return };
    let (mut file, _) = SlotFile::open(&home, 0, &mut Vec::new());
    let rooms: Vec<_> = (0..4).map(|room| fs::read(home.join(format!("room-{room}"))).unwrap()).collect();
    for room in (0..rooms.len()).cycle() {
        file.write(rooms[room].clone()).unwrap();
        println!("\nsaved {room}");
    }
}

#[test]
fn killed_two_hundred_times_while_saving_it_loses_no_more_than_the_save_in_hand() {
    let (home, rooms) = (TempDir::new().unwrap(), [30, 90, 150, 210].map(|beat| &PLAYED.1[beat].1));
    rooms
        .iter()
        .enumerate()
        .for_each(|(room, bytes)| fs::write(home.path().join(format!("room-{room}")), bytes).unwrap());
    for kill in 0..200 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["--exact", "record::tests::saving_for_ever", "--ignored", "--nocapture"])
            .env("HECATIA_SAVING_IN", home.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut saved = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<usize>().ok());
        let first = saved.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(kill * 37));
        child.kill().unwrap();
        child.wait().unwrap();
        let (last, kept) =
            (saved.last().unwrap_or(first), fs::read(home.path().join("saves/slot-1.save")).unwrap());
        assert!([last, (last + 1) % rooms.len()].iter().any(|&room| *rooms[room] == kept), "kill {kill}");
        assert_eq!(Keeper::open(home.path().to_owned()).2, [""; 0], "kill {kill}");
    }
}
