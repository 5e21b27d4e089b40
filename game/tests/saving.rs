//! Saving, continuing and reloading, through the menus of a whole game with no window.

#[path = "saving/racing.rs"]
mod racing;

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use hecatia_bot::{Bot, BotKind};
use hecatia_client::profile::ProfileStorage;
use hecatia_client::profile::settings::BoundedSetting;
use hecatia_client::run::{GameMode, RunSetup};
use hecatia_client::screens::play::pause::quit::ConfirmQuit;
use hecatia_client::screens::{Menu, Page, RunCommand};
use hecatia_client::{Assets, Game, music};
use hecatia_data::{Files, WorldSource};
use hecatia_engine::input::{Button, EventKind, Key};
use hecatia_engine::music::Tempo;
use hecatia_save::SavedRun;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::scoring::ScoreParts;
use hecatia_sim::units::{Beats, Micros};
use hecatia_worldgen::WorldParams;
use tempfile::TempDir;

use Key::{ArrowDown as Down, ArrowLeft as Left, ArrowRight as Right, ArrowUp as Up, Enter, Escape, KeyQ};

static ASSETS: LazyLock<Arc<Assets>> = LazyLock::new(|| Assets::built_in().unwrap());

/// A game from its title screen until it is closed.
struct Sitting {
    game: Game,
    files: ProfileStorage,
}

impl Sitting {
    fn open(home: &TempDir) -> Self {
        Self::at_tempo(home, BeatGrid::USUAL)
    }

    fn at_tempo(home: &TempDir, grid: BeatGrid) -> Self {
        let route = GameMode::World(ASSETS.data.world(WorldSource::Route(0)).unwrap());
        let mut game = Game::at_title(ASSETS.clone(), RunSetup::new(&ASSETS.data, route, grid, 0), Micros(0));
        game.profile.settings.calibration_offered = true;
        let mut files = ProfileStorage::default();
        assert_eq!(files.open_data(Some(home.path()), &mut game.profile, &ASSETS), [""; 0]);
        Self { game, files }
    }

    fn start(&mut self, seed: u64) {
        self.game.execute(RunCommand::Start(WorldSource::Generated(WorldParams {
            seed,
            ..WorldParams::default()
        })));
    }

    /// Has the expert play until they have crossed `segments`, and for a few beats more.
    fn play(&mut self, segments: u32) {
        let game = &mut self.game;
        let mut bot = Bot::new(BotKind::Expert, 0);
        let beat = game.run.session.grid.time_of(Beats::ONE.ticks());
        while game.run.session.journey.as_ref().unwrap().segments < segments {
            bot.play_until(game.run.session.now + beat, game);
            game.clear_events();
        }
        bot.play_until(game.run.session.now + Micros(beat.0 * 5 + 1234), game);
        for button in game.input.down.clone() {
            game.handle(game.run.session.now, EventKind::Released(button));
        }
        game.clear_events();
    }

    /// Lets the song go on until it is at `beat`.
    fn wait_until(&mut self, beat: Beats) {
        self.game.advance(self.game.run.session.grid.time_of(beat.ticks()));
        self.game.clear_events();
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            for event in [EventKind::Pressed, EventKind::Released] {
                self.game.handle(self.game.run.session.now + Micros(5000), event(Button::Key(key)));
            }
            self.game.clear_events();
        }
    }

    fn close(mut self) -> Game {
        self.game.end_run();
        self.files.flush(&mut self.game.profile).unwrap();
        self.game
    }
}

#[test]
fn each_stone_brings_one_fairy_home_however_often_the_run_is_left_and_continued() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::open(&home);
    sitting.game.profile.settings.damage_percent = BoundedSetting::clamped(25);
    sitting.game.apply_settings();
    sitting.start(1);
    for segments in [5, 10, 15] {
        sitting.play(segments);
        let session = sitting.close().run.session;
        sitting = Sitting::open(&home);
        let broken = ScoreParts::of(&session).unwrap().stones.count;
        assert_eq!(i64::from(sitting.game.profile.career.fairies), broken);
        assert!(broken > 0 || segments < 15);
        sitting.game.execute(RunCommand::Resume(0));
    }
}

#[test]
fn the_records_of_release_1_earn_their_fairies_and_feats_once() {
    let home = TempDir::new().unwrap();
    fs::copy("save/tests/samples/records-1.json", home.path().join("records.json")).unwrap();
    let mut copies = [(); 2].map(|()| Sitting::open(&home));
    let mut first = copies[0].game.profile.career.clone();
    for career in copies.iter_mut().map(|copy| &mut copy.game.profile.career) {
        career.fairies += 1;
        first.fairies += 1;
    }
    drop(copies.map(Sitting::close));
    let later = Sitting::open(&home).game.profile.career;
    assert!(first.fairies == 22 && first.feats.values().any(|&day| day == 2026_1229), "{first:?}");
    assert_eq!((&first, first.wins), (&later, 1));
}

fn home_with(sample: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("saves")).unwrap();
    fs::copy(format!("save/tests/samples/{sample}"), home.path().join("saves/slot-1.save")).unwrap();
    home
}

#[test]
fn a_game_that_is_quit_in_the_middle_of_a_room_goes_on_from_that_moment_and_both_replays_verify() {
    let home = TempDir::new().unwrap();
    let mut first = Sitting::open(&home);
    first.start(1);
    first.play(5);
    let left = first.close().run.session;

    let mut later = Sitting::open(&home);
    later.tap(&[Enter, Enter]);
    let session = &later.game.run.session;
    assert_eq!((session.last_entry(), &session.party().pack), (left.last_entry(), &left.party().pack));
    later.wait_until(Beats(40));
    let later = later.close();
    assert!(later.run.session.tick > left.tick && later.profile.saves.records.worlds[0].rooms.len() == 1);

    let replays = Sitting::open(&home).game.profile.saves.replays;
    assert_eq!(replays.len(), 2);
    for path in replays {
        let replay = SavedRun::read(&path, &ASSETS.data).unwrap();
        assert!(replay.is_whole && replay.recording.play_out().is_ok());
    }
}

#[test]
fn a_boss_rush_goes_on_in_its_changed_arena_and_the_cards_that_were_met_can_be_practised() {
    let home = TempDir::new().unwrap();
    let mut first = Sitting::open(&home);
    first.tap(&[Right, Right, Right, Enter, Up, Up, Up, Enter, Enter]);
    let mut bot = Bot::new(BotKind::Expert, 0);
    let game = &mut first.game;
    while game.run.session.sim().is_none_or(|sim| sim.arena.phase == 0) {
        assert!(game.run.session.tick < Beats(2000).ticks());
        bot.play_until(game.run.session.now + Micros::from_millis(500), game);
        game.clear_events();
    }
    first.play(0);
    let left = first.close().run.session;

    let mut later = Sitting::open(&home);
    later.tap(&[Enter, Enter]);
    assert!(later.game.run.session.sim().unwrap().room == left.sim().unwrap().room);
    later.close();

    let mut last = Sitting::open(&home);
    let replay = SavedRun::read(&last.game.profile.saves.replays[0], &ASSETS.data).unwrap();
    assert!(replay.recording.play_out().is_ok());
    // Left from the whole fight is the latest card that was met.
    last.tap(&[Right, Right, Right, Enter, Down, Down, Left, Down, Down, Left, Up, Up, Up, Up, Enter]);
    assert_eq!(last.game.run.session.sim().unwrap().mini_boss().unwrap().phase, 1);
}

#[test]
fn the_campaign_menu_chooses_a_theme_and_the_shuffled_playlist() {
    let home = TempDir::new().unwrap();
    let mut sitting = Sitting::open(&home);
    sitting.tap(&[Enter, Up, Up, Up, Right, Down, Right, Down, Down, Enter]);
    let world = &sitting.game.run.session.journey.as_ref().unwrap().world;
    assert!(world.is_campaign() && world.regions.iter().all(|region| region.theme.name() == "castle"));
    assert!(world.regions.iter().any(|region| !region.piece.starts_with("castle")));
}

#[test]
fn a_run_that_is_quit_at_the_start_is_saved_only_if_something_was_bought() {
    for (keys, is_saved) in [(&[KeyQ, Escape][..], false), (&[KeyQ, Enter, Escape], true)] {
        let home = TempDir::new().unwrap();
        let mut sitting = Sitting::open(&home);
        sitting.start(1);
        sitting.tap(keys);
        sitting.close();
        assert_eq!(Sitting::open(&home).game.profile.saves.has_saves(), is_saved, "{keys:?}");
    }
}

#[test]
fn a_run_keeps_time_with_the_music_whatever_tempo_it_was_saved_at() {
    for (sample, bpm) in [
        ("bpm-60.save", 120),
        ("bpm-240.save", 120),
        ("pilgrimage.save", 77),
        ("expedition-lost.replay", 120),
        ("expedition-options.replay", 200),
    ] {
        let home = home_with(&format!("release-1/{sample}"));
        let mut sitting = Sitting::at_tempo(&home, BeatGrid::from_milli_bpm(bpm * 1000));
        sitting.game.profile.has_exact_tempo = true;
        sitting.wait_until(Beats(400));
        let saved = sitting.game.profile.saves.saved(0).unwrap().clone();
        sitting.game.execute(if sample.ends_with(".replay") {
            RunCommand::Watch(saved)
        } else {
            RunCommand::Resume(0)
        });
        let began = sitting.game.run.session.tick;
        sitting.wait_until(Beats(408));
        let played = (sitting.game.run.session.tick - began).beat().0;
        assert!((2..=8).contains(&played), "{sample}: {played} beats were played in 8");
        let own = Tempo::from_bpm(133.0).unwrap();
        assert_eq!(music::wanted_tempo(&sitting.game, own).bpm(), f64::from(bpm));

        sitting.game.execute(RunCommand::GoToTitle);
        let session = &sitting.game.run.session;
        assert_eq!(session.grid.nearest_beat(session.now), Beats(408));
    }
}

#[test]
fn an_expedition_goes_on_to_the_song_that_was_playing() {
    let home = TempDir::new().unwrap();
    let [one, two] = ["/Music/one.ogg", "/Music/two.ogg"].map(PathBuf::from);
    let mut first = Sitting::open(&home);
    first.game.drop_file(one.clone(), false);
    assert_eq!(first.game.profile.saves.active().unwrap().0.songs, std::slice::from_ref(&one));
    first.game.profile.songs.chosen.push(two.clone());
    first.play(1);
    first.game.profile.songs.turn += 1;
    first.tap(&[Escape]);
    first.game.execute(RunCommand::GoToTitle);
    first.close();

    let mut later = Sitting::open(&home);
    later.tap(&[Enter, Enter]);
    assert_eq!([0, 1].map(|ahead| music::wanted_song(&later.game, ahead).unwrap().path), [two, one]);
}

#[test]
fn with_three_slots_taken_the_player_keeps_them_all_or_gives_one_up() {
    let home = TempDir::new().unwrap();
    let seeds = || {
        let saves = Sitting::open(&home).game.profile.saves;
        Vec::from_iter((0..9).filter_map(|slot| Some(saves.saved(slot)?.world().world.seed)))
    };
    let answers: [&[Key]; 5] = [&[], &[], &[], &[Enter], &[Down, Down, Enter, Down, Enter]];
    for (seed, answer) in (1..).zip(answers) {
        let mut sitting = Sitting::open(&home);
        sitting.start(seed);
        assert_eq!(sitting.game.run.is_at_title, !answer.is_empty());
        sitting.tap(answer);
        sitting.play(1);
        sitting.close();
    }
    assert_eq!(seeds(), [1, 5, 3, 4]);
}

#[test]
fn the_quit_page_says_whether_the_save_was_written() {
    for (is_blocked, answer) in [(false, "The game is saved"), (true, "could not be written")] {
        let home = TempDir::new().unwrap();
        let mut sitting = Sitting::open(&home);
        sitting.start(1);
        sitting.play(1);
        sitting.files.flush(&mut sitting.game.profile).unwrap();
        if is_blocked {
            fs::remove_dir_all(home.path().join("saves")).unwrap();
            fs::write(home.path().join("saves"), "").unwrap();
        }
        sitting.tap(&[Escape, Up, Enter]);
        let question = |game: &Game| {
            game.screens.top::<Menu<ConfirmQuit>>().unwrap().page.question(&game.state()).unwrap()
        };
        assert_eq!(question(&sitting.game), "Saving…");
        assert_eq!(sitting.files.flush(&mut sitting.game.profile).is_err(), is_blocked);
        assert!(question(&sitting.game).contains(answer), "{}", question(&sitting.game));
    }
}

#[test]
fn a_modders_change_is_applied_where_the_run_stands_and_it_stays_paused() {
    for name in ["r-price", "r-foehp", "r-rmpearl", "r-prefab", "r-route", "retuned"] {
        let home = home_with("release-1/campaign-latched.save");
        let mut sitting = Sitting::open(&home);
        sitting.tap(&[Enter, Enter, Escape]);
        let place =
            |game: &Game| game.run.session.journey.as_ref().map(|journey| (journey.at, journey.segments));
        let before = place(&sitting.game);

        let assets =
            Assets::load(Files::read(&[format!("save/tests/cases/{name}").into()]).unwrap()).unwrap();
        sitting.game.assets = assets.clone();
        sitting.game.reload_run(None).unwrap();
        assert!(place(&sitting.game) == before && !sitting.game.screens.is_empty(), "{name}");
        assert!(sitting.game.run.session.content == assets.data.content, "{name}");
        sitting.close();

        let mut later = Sitting::open(&home);
        later.tap(&[Enter, Enter]);
        assert!(
            place(&later.game) == before && later.game.run.session.content == assets.data.content,
            "{name}"
        );
    }
}

#[test]
fn a_run_is_listed_once_for_practice_however_often_its_rules_are_edited() {
    let home = home_with("release-1/pilgrimage-latched.save");
    let mut sitting = Sitting::open(&home);
    sitting.tap(&[Enter, Enter]);
    let segments = sitting.game.run.session.journey.as_ref().unwrap().segments;
    sitting.play(segments + 5);
    let visited = sitting.game.profile.saves.records.worlds[0].clone();
    for (name, keeps_its_map) in [("r-price", true), ("r-route", false), ("retuned", true)] {
        sitting.game.outbox.notices.clear();
        sitting.game.assets =
            Assets::load(Files::read(&[format!("save/tests/cases/{name}").into()]).unwrap()).unwrap();
        sitting.game.reload_run(None).unwrap();
        assert_eq!(sitting.game.outbox.notices.is_empty(), keeps_its_map, "{name}");
    }
    let content = sitting.close().run.session.content;

    let saves = Sitting::open(&home).game.profile.saves;
    let [world] = &saves.records.worlds[..] else { panic!("{:?}", saves.records.worlds) };
    assert_eq!((&world.rooms, &world.hallways), (&visited.rooms, &visited.hallways));
    assert!(saves.world_of(world, &ASSETS.data).unwrap().content == content);
    assert_eq!(fs::read_dir(home.path().join("worlds")).unwrap().count(), 1);
}

#[test]
fn an_edit_that_gives_no_world_is_an_error_and_the_run_waits_as_it_was() {
    let home = home_with("release-1/campaign-latched.save");
    let mut sitting = Sitting::open(&home);
    sitting.tap(&[Enter, Enter, Escape]);
    let content = sitting.game.run.session.content.clone();

    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("content")).unwrap();
    fs::write(folder.path().join("content/generator.ron"), "(format: 2, pacing: (puzzle: 0, rest: 0))")
        .unwrap();
    sitting.game.assets = Assets::load(Files::read(&[folder.path().to_owned()]).unwrap()).unwrap();
    let error = sitting.game.reload_run(None).unwrap_err().to_string();
    assert!(error.contains("gives no layout"), "{error}");
    assert!(sitting.game.run.session.content == content && !sitting.game.screens.is_empty());
}
