use std::fs;
use std::sync::Arc;

use hecatia_engine::input::{Button, EventKind, Family, PadButton, PadId, PadInfo, PadKind};
use hecatia_sim::hallway::Dodge;
use hecatia_sim::parade::Judgement;
use hecatia_sim::session::Recording;
use hecatia_songs::{Difficulty, Scan};
use tempfile::TempDir;

use super::*;
use crate::demo::Demo;
use crate::music::{SongLoader, wanted_song};
use crate::profile::parade::Ending;
use crate::profile::settings::Settings;
use crate::screens::title::songs::{Entry, Folder, SongBrowser};
use crate::testing::{PAD, assets, on_route, tap};
use crate::{Game, KeyScript};

/// It doubles its tempo, stops and warps. Its Easy single has a jump, a hold, a roll and a mine.
const GIMMICKS: &str = "#TITLE:Gimmicks;#BPMS:0=120,4=240;#STOPS:2=0.3;#WARPS:10=1;
#NOTES:dance-single::Easy:3::1000\n0100\n1001\n0010\n,2000\n0000\n3000\n0M00\n,0004\n0003\n1000\n0100\n,0010\n0100\n1000\n0001\n;
#NOTES:dance-single::Hard:9::0001\n0010\n0100\n1000\n,1000\n0100\n0010\n0001\n;
#NOTES:dance-double::Easy:4::10000000\n00010000\n00001000\n00000001\n;";

fn write_song(folder: &TempDir, name: &str, simfile: &str) -> std::path::PathBuf {
    let song = folder.path().join(name);
    fs::create_dir_all(&song).unwrap();
    fs::write(song.join("a.sm"), format!("#MUSIC:a.ogg;{simfile}")).unwrap();
    fs::write(song.join("a.ogg"), include_bytes!("../../../../engine/songs/tests/samples/pings.ogg"))
        .unwrap();
    song.join("a.sm")
}

/// Does what the music director does for the song that is wanted.
fn load_song(game: &mut Game) {
    let mut loader = SongLoader::default();
    loader.load_now(&wanted_song(game, 0).unwrap(), &game.profile.songs.preferences).unwrap();
    game.profile.songs.playing = loader.take();
}

/// At the browser, on the first of these songs.
fn browsing(simfiles: &[&str]) -> (Game, TempDir) {
    let folder = TempDir::new().unwrap();
    for (index, simfile) in simfiles.iter().enumerate() {
        write_song(&folder, &format!("Pack/{index}"), simfile);
    }
    let mut game = Demo::title(&assets(), 0).unwrap();
    game.profile.settings.calibration_offered = true;
    game.drop_file(folder.path().to_owned(), true);
    game.use_library(Scan::start(game.profile.songs.preferences.folders.clone(), None).finish());
    load_song(&mut game);
    (game, folder)
}

fn begin(game: &mut Game, presses: &str) {
    tap(game, presses);
    rehearsal::start_music(game);
}

fn parade(game: &Game) -> &Parade {
    game.run.parade.as_ref().unwrap()
}

fn browser(game: &Game) -> &SongBrowser {
    game.screens.find().unwrap()
}

fn showing(game: &Game) -> &'static str {
    game.screens.top_info().unwrap().trace_name
}

fn play_for(game: &mut Game, keys: &mut KeyScript, millis: i64) {
    for _ in 0..millis / 20 {
        keys.play_until(game.run.session.now + Micros::from_millis(20), game);
        game.clear_events();
    }
}

fn wait(game: &mut Game, millis: i64) {
    play_for(game, &mut KeyScript::default(), millis);
}

fn dance(game: &mut Game, late_millis: i64) {
    let mut keys = rehearsal::keys(game, |_, _| Some(Micros::from_millis(late_millis)));
    play_for(game, &mut keys, 15_000);
}

fn percentages(game: &Game) -> Vec<u32> {
    parade(game).dancers.iter().map(|dancer| dancer.judge.score.percentage().0).collect()
}

fn send(game: &mut Game, event: EventKind) {
    game.handle(game.run.session.now, event);
}

#[test]
fn steps_on_time_score_in_full_through_a_stop_and_a_warp_and_a_worse_dance_leaves_the_best() {
    let (mut game, _folder) = browsing(&[GIMMICKS]);
    begin(&mut game, "Enter Enter");
    let times: Vec<_> = parade(&game).dancers[0].judge.notes.iter().map(|note| note.at.0 / 1000).collect();
    assert_eq!(times, [0, 500, 1000, 1000, 1800, 2300, 3050, 3300, 3800, 4050, 4300, 4550, 4800]);
    dance(&mut game, 0);
    assert_eq!((showing(&game), percentages(&game)), ("parade-results", vec![10_000]));
    begin(&mut game, "Down Enter");
    dance(&mut game, 60);
    let dancer = &parade(&game).dancers[0];
    assert_eq!(
        (dancer.judge.score.count(Judgement::Great), dancer.judge.score.rows, dancer.is_new_best),
        (11, 11, false)
    );
    let bests: Vec<_> = game
        .profile
        .parade
        .records
        .bests
        .iter()
        .map(|(key, it)| (&**key, it.percentage, it.ending))
        .collect();
    // Stored bests are found by this key, so it must not change.
    assert_eq!(bests, [("4bf20b29-13-240", 10_000, Ending::FullChain)]);
    let sitting = game.profile.parade.sitting;
    assert_eq!((sitting.songs_ended, sitting.steps, sitting.danced.0 / 1_000_000), (2, 26, 13));
    tap(&mut game, "Enter");
    assert!(showing(&game) == "songs" && game.run.parade.is_none());
}

#[test]
fn standing_still_fails_the_song_unless_she_has_asked_not_to_fail() {
    for (no_fail, ending, misses) in [(false, Ending::Failed, 5), (true, Ending::NoFail, 11)] {
        let (mut game, _folder) = browsing(&[GIMMICKS]);
        game.profile.settings.no_fail = no_fail;
        begin(&mut game, "Enter Enter");
        wait(&mut game, 15_000);
        let best = game.profile.parade.records.bests.values().next().unwrap();
        assert_eq!(
            (showing(&game), best.ending, best.judged[Judgement::Miss as usize]),
            ("parade-results", ending, misses)
        );
    }
}

#[test]
fn a_pause_in_the_middle_of_a_hold_loses_nothing() {
    for interruption in [
        Game::interrupt,
        |game: &mut Game| send(game, EventKind::FocusLost),
        |game: &mut Game| tap(game, "Escape"),
    ] {
        let (mut game, _folder) = browsing(&[GIMMICKS]);
        begin(&mut game, "Enter Enter");
        let mut keys = rehearsal::keys(&game, |_, _| Some(Micros(0)));
        while parade(&game).now < Micros::from_millis(2350) {
            play_for(&mut game, &mut keys, 20);
        }
        interruption(&mut game);
        wait(&mut game, 30_000);
        assert_eq!(showing(&game), "parade-pause");
        begin(&mut game, "Enter");
        // Her foot has stayed on the hold.
        while parade(&game).now < Micros::from_millis(2800) {
            wait(&mut game, 20);
        }
        send(&mut game, EventKind::Released(Button::Key(hecatia_engine::input::Key::ArrowLeft)));
        dance(&mut game, 0);
        assert_eq!(percentages(&game), [10_000]);
    }
}

#[test]
fn two_players_each_have_their_own_chart_and_score_and_a_double_spans_both_sides() {
    let (mut game, _folder) = browsing(&[GIMMICKS]);
    begin(&mut game, "Enter Down Right Down Right Enter");
    assert_eq!(parade(&game).style, DanceStyle::Versus);
    let mut keys = rehearsal::keys(&game, |player, _| Some(Micros::from_millis(30 * player as i64)));
    play_for(&mut game, &mut keys, 15_000);
    assert_eq!(percentages(&game), [10_000, 8000]);

    let (mut game, _folder) = browsing(&[GIMMICKS]);
    begin(&mut game, "Enter Down Left Up Enter");
    dance(&mut game, 0);
    assert_eq!((parade(&game).style, percentages(&game)), (DanceStyle::Double, vec![10_000]));
}

#[test]
fn mats_take_the_sides_before_gamepads_and_can_be_swapped() {
    let mut game = Demo::title(&assets(), 0).unwrap();
    for (id, kind) in [PadKind::Gamepad(Family::Xbox), PadKind::Mat, PadKind::Mat].into_iter().enumerate() {
        game.plug(PadId::new(id), PadInfo::new("Pad", id.to_string(), kind));
    }
    let lanes = |game: &Game, button, style| {
        [0, 1, 2].map(|id| {
            Panel::of(Button::Pad(PadId::new(id), button), style, &game.state())
                .map(|it| (it.dancer, it.lane))
        })
    };
    assert_eq!(lanes(&game, PadButton::Up, DanceStyle::Double), [None, Some((0, 2)), Some((0, 6))]);
    assert_eq!(lanes(&game, PadButton::East, DanceStyle::Single), [Some((0, 3)), None, None]);
    game.profile.settings.swap_sides = true;
    assert_eq!(lanes(&game, PadButton::Left, DanceStyle::Versus), [None, Some((1, 0)), Some((0, 0))]);
}

#[test]
fn a_foot_that_brushes_start_does_not_pause_and_one_that_stays_does() {
    let (mut game, _folder) = browsing(&[GIMMICKS]);
    game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat));
    begin(&mut game, "Enter Enter");
    for (millis, wanted) in [(300, "parade"), (1600, "parade-pause")] {
        send(&mut game, EventKind::Pressed(Button::Pad(PAD, PadButton::Start)));
        wait(&mut game, millis);
        send(&mut game, EventKind::Released(Button::Pad(PAD, PadButton::Start)));
        wait(&mut game, 20);
        assert_eq!(showing(&game), wanted);
    }
}

#[test]
fn a_held_arrow_on_a_mat_scrolls_faster_and_faster_and_stops_when_it_lifts() {
    let (mut game, _folder) = browsing(&[GIMMICKS; 100]);
    game.plug(PAD, PadInfo::new("Mat", "mat", PadKind::Mat));
    send(&mut game, EventKind::Pressed(Button::Pad(PAD, PadButton::Down)));
    let mut cursor_after = |millis| {
        wait(&mut game, millis);
        browser(&game).cursor
    };
    let [tapped, first, second] = [380, 1000, 1000].map(&mut cursor_after);
    assert!(
        tapped == 1 && first > 8 && second - first > 3 * (first - tapped) / 2,
        "{tapped} {first} {second}"
    );
    send(&mut game, EventKind::Released(Button::Pad(PAD, PadButton::Down)));
    wait(&mut game, 1000);
    assert_eq!(browser(&game).cursor, second);
}

#[test]
fn the_browser_sorts_four_ways_and_keeps_favourites_and_picks_at_random() {
    let song = |title, bpm, meter| {
        format!("#TITLE:{title};#BPMS:0={bpm};#NOTES:dance-single::Easy:{meter}::1000\n0100\n0010\n0001\n;")
    };
    let (mut game, _folder) =
        browsing(&[&song("Ash", 250, 15), &song("Birch", 210, 16), &song("Cedar", 230, 14)]);
    let listed = |game: &Game| -> String {
        let songs = browser(game)
            .rows
            .iter()
            .filter_map(|row| if let Entry::Song(song) = row { Some(*song) } else { None });
        songs.map(|song| &browser(game).library.songs()[song].details.title.native[..1]).collect()
    };
    assert_eq!(listed(&game), "ABC");
    for (presses, wanted) in
        [("Up Up Enter", "ABC"), ("Enter", "BCA"), ("Enter", "CAB"), ("Left Left Left", "B")]
    {
        tap(&mut game, presses);
        assert_eq!(listed(&game), wanted, "{presses}");
    }
    assert_eq!(browser(&game).folder, Folder::Level(16));
    tap(&mut game, "Enter Up Up Up Enter Escape Right");
    assert_eq!((browser(&game).folder, &*listed(&game)), (Folder::Favourites, "B"));
    let picks: std::collections::BTreeSet<_> = (0..40)
        .map(|_| {
            let to_all = if browser(&game).folder == Folder::All { "Left Right" } else { "Right Right" };
            tap(&mut game, &format!("{to_all} Up Enter"));
            assert!(browser(&game).selected_id(&game.profile).is_some());
            browser(&game).cursor
        })
        .collect();
    assert!(picks.len() > 8, "{picks:?}");
}

#[test]
fn every_piece_has_four_charts_that_get_harder_and_never_leave_her_standing_long() {
    let tracks = piece_tracks(&assets());
    assert_eq!(tracks.len(), crate::soundtrack::PIECES.len());

    for track in tracks {
        let counts: Vec<_> = track.charts.iter().map(|chart| chart.notes.len()).collect();
        assert!(
            counts.len() == 4 && counts[0] >= 30 && counts.is_sorted_by(|one, next| one < next),
            "{} {counts:?}",
            track.title
        );
        let hard = &track.charts[3];
        let holds = hard.notes.iter().filter(|note| note.until().is_some()).count();
        let jumps = hard.notes.windows(2).filter(|pair| pair[0].at == pair[1].at).count();
        assert!(holds > 0 && jumps > 0, "{} has {holds} holds and {jumps} jumps", track.title);
        let longest_wait =
            track.charts[0].notes.windows(2).map(|pair| pair[1].at - pair[0].at).max().unwrap();
        assert!(longest_wait < Micros::from_millis(6000), "{} {longest_wait:?}", track.title);
    }
}

#[test]
fn a_simfile_with_no_chart_for_a_mat_gets_generated_ones() {
    let bars = ["10000\n00100\n00001\n00100\n"; 8].join(",");
    let (game, _folder) =
        browsing(&[&format!("#TITLE:Five;#BPMS:0=120;#NOTES:pump-single::Hard:9::{bars};")]);
    let track = &game.profile.songs.playing.as_ref().unwrap().track;
    assert!(track.charts.len() == 4 && track.charts.iter().all(|chart| chart.lanes == 4));
}

#[test]
fn a_parade_is_danced_and_drawn_without_allocating() {
    let mut game = Demo::title(&assets(), 0).unwrap();
    game.profile.settings.calibration_offered = true;
    game.profile
        .parade
        .choose(ChartChoice { style: DanceStyle::Versus, ..ChartChoice::new(Difficulty::Hard) });
    begin(&mut game, "Left Left Left Left Enter Enter Enter");
    let keys = rehearsal::keys(&game, |player, note| (player == 0 || note % 20 != 0).then_some(Micros(0)));
    let mut demo = Demo::new(game, keys).unwrap();
    demo.play_for(Beats(1)).unwrap();
    assert_eq!(allocation_counter::measure(|| demo.play_for(Beats(80)).unwrap()).count_total, 0);
    assert!(parade(&demo.game).is_dancing() && parade(&demo.game).dancers[0].judge.score.chain > 80);
}

#[test]
fn a_hallway_takes_its_passage_of_her_chart_and_replays_without_the_song() {
    let folder = TempDir::new().unwrap();
    let bars = ["0010\n0100\n0000\n0000\n", "1001\n0000\n0000\n0000\n"].repeat(8).join(",");
    let song = write_song(&folder, "Song", &format!("#BPMS:0=120;#NOTES:dance-single::Easy:3::{bars};"));
    let (mut game, _) = on_route(8, 0);
    game.profile.songs.choose(vec![song]);
    load_song(&mut game);
    // The hallway begins on the song's second bar.
    game.profile.songs.playing.as_mut().unwrap().began = Beats(-4);
    game.advance(Micros(1));
    let hazards = game.run.session.march().unwrap().course.hazards.clone();
    let first: Vec<_> = hazards.iter().take(4).map(|it| (it.step, it.dodge, it.is_sudden)).collect();
    assert_eq!(
        first,
        [(4, Dodge::Hop, true), (5, Dodge::Duck, false), (8, Dodge::Hop, false), (12, Dodge::Hop, true)]
    );
    let mut keys = Demo::perform(&game.run.session);
    play_for(&mut game, &mut keys, 12_000);
    let tally = game.run.session.march().unwrap().tally;
    assert!(tally.passes > 15 && tally.misses == 0, "{tally:?}");
    let replayed = Arc::new(Recording::of(&game.run.session).unwrap()).play_out().unwrap();
    assert_eq!(replayed.march().unwrap().course.hazards, hazards);
}

#[test]
fn a_fast_song_plays_at_its_own_tempo_on_a_mat_unless_she_asks_for_half() {
    let folder = TempDir::new().unwrap();
    let song =
        write_song(&folder, "Song", "#BPMS:0=190;#NOTES:dance-single::Easy:3::1000\n,1000\n,1000\n,1000\n;");
    for (settings, stride) in [("", 1), ("half-tempo-on-mat = true", 2)] {
        let settings = Settings::parse(&format!("scheme = 'dance-pad'\n{settings}")).unwrap();
        let mut game = on_route(8, 0).0.with_settings(settings);
        game.profile.songs.choose(vec![song.clone()]);
        load_song(&mut game);
        assert_eq!(game.profile.songs.playing.unwrap().stride, stride);
    }
}
