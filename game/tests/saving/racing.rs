//! Dailies, codes, checked scores, the history and ghosts, in a whole game with no window.

use std::cmp::Ordering;
use std::path::Path;
use std::time::{Duration, Instant};

use assert_cmd::cargo::cargo_bin_cmd;
use hecatia_client::demo::Demo;
use hecatia_client::race::Lead;
use hecatia_client::screens::home::daily::DailyScreen;
use hecatia_client::screens::home::history::HistoryScreen;
use hecatia_client::screens::race_result::RaceResult;
use hecatia_client::screens::title::new_run::code::CodeEntryScreen;
use hecatia_engine::input::{Family, PadId, PadInfo, PadKind};
use hecatia_save::{RunCode, RunResult, RunWriter, Verdict};
use hecatia_sim::session::Recording;
use hecatia_sim::units::{Aspect, Body, Lunacy, RunVariant, UnlockSet};
use hecatia_worldgen::WorldSize;
use serde_json::Value;

use super::*;

fn short(seed: u64) -> WorldSource {
    WorldSource::Generated(WorldParams { seed, size: WorldSize::Rooms(5), ..WorldParams::default() })
}

fn wait_for<T>(mut ready: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(began.elapsed() < Duration::from_secs(60));
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn report(arguments: &[&str], file: &Path) -> Value {
    let output =
        cargo_bin_cmd!("hecatia").args(["replay", "--json"]).args(arguments).arg(file).output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

impl Sitting {
    /// Has a bot play to the end, and waits until the screens after it take presses.
    fn finish(&mut self, player: BotKind) -> RunResult {
        Bot::new(player, 0).play_out(&mut self.game, |_| ()).unwrap();
        self.wait_for_the_results();
        self.game.profile.career.history.runs()[0].result
    }

    fn wait_for_the_results(&mut self) {
        for _ in 0..4 {
            self.game.advance(self.game.run.session.now + Micros::from_millis(1000));
            self.game.clear_events();
        }
    }

    fn lose(&mut self) {
        for body in Body::ALL {
            self.game.run.session.place.party_mut().on(body).fall();
        }
        self.wait_for_the_results();
    }

    fn verdict(&mut self, source: WorldSource, result: RunResult) -> Verdict {
        self.game.execute(RunCommand::GoToTitle);
        self.files.flush(&mut self.game.profile).unwrap();
        let ask = || self.game.profile.saves.verdict(source, result, &ASSETS.data);
        wait_for(|| Some(ask()).filter(|it| *it != Verdict::Checking))
    }

    fn wait_for_the_ghost(&self) {
        wait_for(|| self.game.run.race.as_ref().unwrap().track().map(drop));
    }

    fn source(&self) -> WorldSource {
        self.game.profile.saves.active().unwrap().0.source
    }
}

#[test]
fn a_score_is_checked_by_its_replay_and_an_edited_score_or_replay_is_not() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::open(&home);
    sitting.game.execute(RunCommand::Start(short(3)));
    sitting.game.execute(RunCommand::Restart);
    let result = sitting.finish(BotKind::Human);
    assert_eq!(RunResult::from(sitting.game.profile.saves.records.scores[0]), result);
    let Verdict::Checked(path) = sitting.verdict(short(3), result) else { panic!("it is not checked") };
    assert_eq!(
        sitting.verdict(short(3), RunResult { points: result.points + 1, ..result }),
        Verdict::NoReplay
    );
    assert_eq!(sitting.verdict(short(4), result), Verdict::NoReplay);

    let told = report(&["--verify"], &path);
    let code = RunCode(short(3).params().unwrap()).to_string();
    assert!(told["score"] == result.points && told["code"] == *code && told["checked"] == true, "{told}");

    // Neither edit changes a checksum, so both files play back.
    let honest = SavedRun::read(&path, &ASSETS.data).unwrap();
    let mut relabelled = honest.clone();
    relabelled.info.source = short(4);
    let mut start = honest.recording.start.clone();
    start.journey.clean_runs += 9;
    let padded =
        SavedRun::new(honest.info.clone(), Recording { start, entries: honest.recording.entries.clone() });
    for (forged, fails) in [(relabelled, "unmodified"), (padded, "from_start")] {
        let mut writer = RunWriter::replay(&forged.info, &forged.recording.start);
        writer.add(&forged.recording.entries);
        fs::write(&path, writer.finish()).unwrap();
        let told = report(&["--verify"], &path);
        assert!(told[fails] == false && told["checked"] == false, "{told}");
        let claimed = RunResult { points: told["score"].as_i64().unwrap(), ..result };
        assert_eq!(
            Sitting::open(&home).verdict(forged.info.source, claimed),
            Verdict::Unproven(path.clone())
        );
    }
}

#[test]
fn a_run_under_a_mod_is_not_checked_even_with_that_mod_given() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("modded.replay");
    let with_mod = ["--assets", "save/tests/cases/r-price"];
    cargo_bin_cmd!("hecatia")
        .args(["autoplay", "--rooms", "2", "--record"])
        .arg(&file)
        .args(with_mod)
        .assert()
        .success();
    let told = report(&with_mod, &file);
    assert!(told["unmodified"] == false && told["from_start"] == true && told["checked"] == false, "{told}");
}

#[test]
fn a_run_of_three_sittings_is_checked_whole_and_becomes_one_file() {
    let home = TempDir::new().unwrap();
    let mut first = Sitting::open(&home);
    first.game.execute(RunCommand::Start(short(1)));
    first.play(5);
    first.close();
    let mut second = Sitting::open(&home);
    second.game.execute(RunCommand::Resume(0));
    second.play(7);
    let earlier = second.close().profile.saves.replays;
    let mut last = Sitting::open(&home);
    last.game.execute(RunCommand::Resume(0));
    let result = last.finish(BotKind::Expert);
    let path = last.close().profile.saves.replays[0].clone();

    let alone = home.path().join("alone.replay");
    fs::copy(&path, &alone).unwrap();
    assert!(report(&[], &alone)["from_start"] == false && report(&[], &path)["checked"] == true);
    assert_eq!(Sitting::open(&home).verdict(short(1), result), Verdict::Checked(path.clone()));
    fs::copy(&path, &alone).unwrap();
    let told = report(&["--verify"], &alone);
    assert!(earlier.len() == 2 && told["checked"] == true && told["score"] == result.points, "{told}");
}

#[test]
fn a_past_run_is_watched_raced_and_played_again_from_the_history() {
    let home = TempDir::new().unwrap();
    let mut first = Sitting::open(&home);
    first.game.execute(RunCommand::Start(short(2)));
    // They dawdle in the first hallway, so that their ghost can be beaten.
    first.play(1);
    first.tap(&[Left]);
    first.game.advance(first.game.run.session.now + Micros::from_millis(120_000));
    let result = first.finish(BotKind::Expert);
    let held =
        first.game.run.session.party().members.0.each_ref().map(|her| her.charms.iter().flatten().count());
    first.close();

    let mut sitting = Sitting::open(&home);
    let run = &sitting.game.profile.career.history.runs()[0];
    assert!(held.iter().sum::<usize>() > 0 && run.charms.each_ref().map(Vec::len) == held, "{run:?}");
    let choices: [&[Key]; 3] = [&[], &[Down, Down], &[Down]];
    for (choice, is) in choices.into_iter().zip([(true, false), (false, false), (false, true)]) {
        sitting.verdict(short(2), result);
        sitting.game.open(Menu::new(HistoryScreen));
        sitting.tap(&[&[Enter], choice, &[Enter]].concat());
        let run = &sitting.game.run;
        assert_eq!(
            (run.is_at_title, run.setup.seed, (run.replay.is_some(), run.race.is_some())),
            (false, 2, is)
        );
    }
    sitting.game.execute(RunCommand::Restart);
    sitting.wait_for_the_ghost();
    let quicker = sitting.finish(BotKind::Expert);
    let RaceResult([hers, its]) = sitting.game.screens.top::<Menu<RaceResult>>().unwrap().page;
    assert_eq!((hers.result, its.result, hers.compare(its)), (quicker, result, Ordering::Greater));
}

#[test]
fn a_dropped_replays_ghost_is_seen_beside_her_and_pulls_away_while_she_waits() {
    let home = TempDir::new().unwrap();
    let file = home.path().join("friend.replay");
    cargo_bin_cmd!("hecatia")
        .args(["autoplay", "--rooms", "5", "--seed", "6", "--record"])
        .arg(&file)
        .assert()
        .success();
    let mut sitting = Sitting::open(&home);
    sitting.game.drop_file(file, false);
    sitting.tap(&[Down, Enter]);
    sitting.wait_for_the_ghost();
    let standing = |game: &Game| {
        let (race, session) = (game.run.race.as_ref().unwrap(), &game.run.session);
        (race.ghost_in_sight(session, session.tick.beat().0 as f64).is_some(), race.lead(session))
    };
    assert_eq!((sitting.source(), standing(&sitting.game)), (short(6), (false, Lead::NotBegun)));
    sitting.play(1);
    assert_eq!(standing(&sitting.game), (true, Lead::By(Beats(0))));
    // They halt in the hallway.
    sitting.tap(&[Left]);
    sitting.game.advance(sitting.game.run.session.now + Micros::from_millis(150_000));
    assert!(
        matches!(standing(&sitting.game), (false, Lead::By(Beats(..-100)))),
        "{:?}",
        standing(&sitting.game)
    );
    sitting.lose();
    let RaceResult([hers, its]) = sitting.game.screens.top::<Menu<RaceResult>>().unwrap().page;
    assert_eq!(hers.compare(its), Ordering::Less);
}

#[test]
fn a_daily_ignores_the_forms_and_counts_won_or_lost_until_the_next_day_ends() {
    let home = TempDir::new().unwrap();
    for (begun, ended, streak) in [(20280228, 20280228, 1), (20280229, 20280301, 2), (20280301, 20280303, 0)]
    {
        let mut sitting = Sitting::open(&home);
        let profile = &mut sitting.game.profile;
        profile.today = begun;
        profile.next_world.variant.lunacy = Lunacy(3);
        profile.next_world.variant.aspect = Aspect::Chained;
        sitting.game.open(Menu::new(DailyScreen { is_after_a_run: false }));
        sitting.tap(&[Enter]);
        let variant = sitting.game.run.session.party().variant;
        assert!(
            variant.twist.is_some() && variant == RunVariant { twist: variant.twist, ..Default::default() }
        );
        sitting.game.profile.today = ended;
        sitting.lose();
        assert_eq!(sitting.game.screens.top_is::<Menu<DailyScreen>>(), streak > 0);
        sitting.close();

        let mut later = Sitting::open(&home).game;
        later.profile.today = ended;
        assert_eq!(later.profile.career.dailies.streak(later.state().today()), streak);
    }
}

#[test]
fn a_code_is_entered_by_keyboard_gamepad_or_mat_and_played_just_as_it_says() {
    let mut params = WorldParams::sample(38);
    params.variant.lunacy = Lunacy(4);
    params.variant.closed = UnlockSet(0b1001);
    let code = RunCode(params).to_string();
    let entering = || {
        let mut game = Demo::title(&ASSETS, 0).unwrap();
        game.profile.settings.calibration_offered = true;
        game.open(CodeEntryScreen::default());
        Sitting { game, files: ProfileStorage::default() }
    };

    let mut typist = entering();
    for typed in format!("{} x", code.to_lowercase()).chars() {
        typist.game.handle(Micros(0), EventKind::Typed(typed));
    }
    typist.tap(&[Enter]);
    assert!(typist.game.run.is_at_title);
    typist.tap(&[Key::Backspace, Enter]);
    assert_eq!(typist.source().params(), Some(params));

    for (kind, confirm) in [(PadKind::Gamepad(Family::Xbox), "South"), (PadKind::Mat, "Start")] {
        let mut sitting = entering();
        let pad = PadId::new(0);
        sitting.game.plug(pad, PadInfo::new("Pad", "pad", kind));
        let mut cursor = 0;
        for key in code.chars().filter_map(|it| RunCode::ALPHABET.find(it)).chain([30]) {
            let rights = vec!["Right"; (key + 10 - cursor % 10) % 10];
            let downs = vec!["Down"; (key / 10 + 4 - cursor / 10) % 4];
            for name in [rights, downs, vec![confirm]].concat() {
                for event in [EventKind::Pressed, EventKind::Released] {
                    let now = sitting.game.run.session.now + Micros::from_millis(100);
                    sitting.game.handle(now, event(Button::Pad(pad, name.parse().unwrap())));
                }
            }
            cursor = key;
        }
        assert_eq!(sitting.source().params(), Some(params), "{kind:?}");
    }
}

#[test]
fn a_code_stands_for_the_world_flags_and_a_slip_is_wrong_usage() {
    let run = |arguments: &str| cargo_bin_cmd!("hecatia").args(arguments.split(' ')).output().unwrap();
    let mut params = short(77).params().unwrap();
    params.variant.lunacy = Lunacy(2);
    let code = RunCode(params).to_string();
    let by_code = run(&format!("world --json --code {}", code.to_lowercase()));
    assert!(
        by_code.status.success()
            && by_code.stdout == run("world --json --seed 77 --rooms 5 --lunacy 2").stdout
    );
    for (arguments, status, cause) in [
        (format!("world --code {}", &code[1..]), 2, "groups of three"),
        (format!("world --code {code} --seed 1"), 2, "cannot be used with"),
        ("play --ghost save/tests/samples/release-1/pilgrimage.save".to_owned(), 1, "part of the way"),
    ] {
        let output = run(&arguments);
        assert!(
            output.status.code() == Some(status) && String::from_utf8_lossy(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
