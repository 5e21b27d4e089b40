//! Getting to the garden and about it, and how it grows.

use hecatia_save::{Career, JsonFile, SaveManager};
use hecatia_worldgen::WorldSize;
use strum::VariantArray;

use super::*;
use crate::garden::{Age, GardenPlan, Growth, Station};
use crate::screens::RunCommand;
use crate::screens::home::garden::GardenScreen;
use crate::screens::title::new_run::NewExpeditionMenu;

fn home_with(change: impl FnOnce(&mut Career)) -> Game {
    let mut game = title();
    game.profile.settings.calibration_offered = true;
    change(&mut game.profile.career);
    tap(&mut game, "Left Enter");
    game
}

fn garden(game: &Game) -> &GardenScreen {
    game.screens.find().unwrap()
}

fn station(game: &Game) -> Station {
    garden(game).stops[garden(game).cursor].station
}

fn has(game: &Game, station: Station) -> bool {
    garden(game).stops.iter().any(|stop| stop.station == station)
}

fn wait_beats(game: &mut Game, beats: i64) {
    for _ in 0..beats {
        game.advance(game.run.session.now + game.run.session.grid.time_of(Ticks::BEAT));
    }
}

#[test]
fn two_presses_on_the_title_begin_a_run() {
    let mut game = title();
    tap(&mut game, "Enter Enter");
    assert!(!game.run.is_at_title && game.run.session.journey.as_ref().unwrap().world.is_campaign());
}

#[test]
fn with_a_save_two_presses_continue_it_and_two_others_begin_an_expedition() {
    for (presses, is_the_same) in [("Enter Enter", true), ("R Enter", false)] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = title();
        game.profile.saves = SaveManager::open(folder.path().to_owned(), &assets().data);
        game.profile.settings.calibration_offered = true;
        tap(&mut game, "Right Enter Enter");
        wait_beats(&mut game, 8);
        tap(&mut game, "Right");
        wait_beats(&mut game, 20);
        game.execute(RunCommand::GoToTitle);
        assert!(game.profile.saves.has_saves());
        tap(&mut game, presses);
        let has_begun = game.run.session.journey.as_ref().unwrap().has_begun();
        assert_eq!((game.run.is_at_title, has_begun), (false, is_the_same), "{presses}");
    }
}

#[test]
fn sideways_goes_from_one_named_size_to_the_next_and_choosing_adds_a_room() {
    let mut game = title();
    tap(&mut game, "Right Enter Down Down");
    for (press, rooms) in [("Left", 8), ("Left", 4), ("Enter", 5), ("Right", 8), ("Enter", 9), ("Left", 8)] {
        tap(&mut game, press);
        assert_eq!(game.profile.next_world.size, WorldSize::Rooms(rooms), "{press}");
    }
}

#[test]
fn the_campaign_keeps_its_mark_through_expeditions() {
    let game = home_with(|career| career.runs = 5);
    assert!(garden(&game).stops.iter().any(|stop| stop.station == Station::Campaign && stop.has_news));
}

#[test]
fn a_tap_just_after_the_shop_closes_sets_out_wherever_in_the_bar_it_falls() {
    for beats_shopping in 0..5 {
        let mut game = home_with(|_| ());
        tap(&mut game, "Down Enter Enter");
        wait_beats(&mut game, 8);
        tap(&mut game, "Q");
        assert!(!game.screens.is_empty() && game.run.session.is_at_ease());
        wait_beats(&mut game, beats_shopping);
        tap(&mut game, "Escape");
        game.advance(game.run.session.now + Micros::from_millis(50));
        tap(&mut game, "Right");
        wait_beats(&mut game, 2);
        assert!(!game.run.session.is_at_ease(), "after {beats_shopping} beats");
    }
}

#[test]
fn the_first_hallway_of_an_expedition_leaves_three_quarters_of_the_hp_of_a_party_that_never_dodges() {
    let mut game = home_with(|_| ());
    game.profile.next_world.seed = 3;
    tap(&mut game, "Down Enter Enter");
    wait_beats(&mut game, 8);
    tap(&mut game, "Right");
    while game.run.session.march().is_some() && game.run.session.tick < Beats(200).ticks() {
        wait_beats(&mut game, 1);
    }
    let members = &game.sim().party.members.0;
    assert!(members.iter().all(|her| her.hp() >= her.max_hp() * 3 / 4));
    assert!(members.iter().any(|her| her.hp() == her.max_hp() * 3 / 4));
}

#[test]
fn three_presses_in_the_garden_begin_an_expedition_and_none_waits_for_the_walk() {
    let mut game = home_with(|_| ());
    assert_eq!(station(&game), Station::Junko);
    assert_eq!(crate::music::wanted_music(&game, Ticks(0)).piece, "camp");
    tap(&mut game, "Down Enter");
    assert!(shows::<NewExpeditionMenu>(&game));
    tap(&mut game, "Enter");
    assert!(!game.run.is_at_title && game.screens.find::<GardenScreen>().is_none());
}

#[test]
fn a_gamepad_or_a_mat_reaches_every_station_and_comes_back_from_what_it_opens() {
    for (kind, confirm, back) in
        [(PadKind::Gamepad(Family::Xbox), "South", "East"), (PadKind::Mat, "Start", "Select")]
    {
        let mut game = home_with(|career| {
            for boss in ["clownpiece", "okina", "great-stone", "hisami"] {
                career.beaten.add(boss, 1);
            }
        });
        game.plug(PAD, PadInfo::new("Pad", "pad", kind));
        let press = |game: &mut Game, name: &str| {
            let at = game.run.session.now.0 / 1000 + 200;
            press_pads(game, &format!("{at}+{name} {}-{name}", at + 100));
        };
        let mut visited = Vec::new();
        for _ in 0..garden(&game).stops.len() {
            press(&mut game, "Right");
            visited.push(station(&game));
            press(&mut game, confirm);
            assert_eq!(game.screens.len(), 3, "{:?} opens nothing", station(&game));
            press(&mut game, back);
            assert!(game.screens.top_is::<GardenScreen>(), "{:?}", station(&game));
        }
        let missed: Vec<_> = Station::VARIANTS.iter().filter(|it| !visited.contains(it)).collect();
        assert_eq!(missed, [&Station::Continue], "there is no save");
        press(&mut game, back);
        assert!(shows::<TitleMenu>(&game));
    }
}

#[test]
fn a_boss_moves_in_once_she_is_beaten() {
    assert!(!has(&home_with(|_| ()), Station::Okina));
    let game = home_with(|career| career.beaten.add("okina", 1));
    assert!(has(&game, Station::Okina) && !has(&game, Station::Hisami));
}

#[test]
fn up_goes_to_the_nursery_when_something_there_is_affordable() {
    for (fairies, has_news) in [(0, false), (100, true)] {
        let mut game = home_with(|career| career.fairies = fairies);
        let mut stops = Vec::new();
        for _ in 0..Station::VARIANTS.len() {
            tap(&mut game, "Up");
            stops.push(station(&game));
        }
        assert_eq!(stops.contains(&Station::Nursery), has_news);
    }
}

#[test]
fn the_camera_shows_what_is_new_once_and_a_press_takes_it_back() {
    let mut game = home_with(|career| career.beaten.add("hisami", 1));
    let camera = |game: &Game| garden(game).camera.place(game.state().beat());
    let (junko, hisami) = (camera(&game), garden(&game).stops[0].x);
    wait_beats(&mut game, 9);
    assert_eq!(camera(&game), hisami);
    tap(&mut game, "Enter");
    wait_beats(&mut game, 2);
    assert!(camera(&game) == junko && game.screens.top_is::<GardenScreen>());

    game.execute(RunCommand::GoHome);
    wait_beats(&mut game, 9);
    assert!(camera(&game) == junko && !garden(&game).growth.has_news());
}

#[test]
fn a_won_expedition_nearly_always_brings_something_with_a_name() {
    let plan = &assets().garden;
    let gaps = (0..plan.full).map(|fairies| plan.next_news(fairies).unwrap() - fairies);
    assert!(gaps.clone().max() <= Some(41));
    assert!(gaps.filter(|&gap| gap <= 30).count() * 10 >= plan.full as usize * 9);
}

#[test]
fn the_true_ending_brings_the_sun_in_place_of_the_moon() {
    let plan = &assets().garden;
    let mut career = Career::default();
    let ages = |career: &Career| {
        let growth = Growth::of(career, plan);
        ["full-moon", "sun"].map(|prop| growth.age_of(plan.things.iter().find(|it| it.prop == prop).unwrap()))
    };
    assert_eq!(ages(&career), [Age::Old, Age::Absent]);
    career.heard.add("true-ending", 1);
    assert_eq!(ages(&career), [Age::Absent, Age::New]);
}

#[test]
fn two_copies_of_the_game_keep_all_that_either_has_seen() {
    let mut ours = home_with(|career| career.fairies = 30).profile.career;
    let theirs = home_with(|career| career.beaten.add("okina", 1)).profile.career;
    ours.apply_changes(&Career::default(), &theirs);
    assert!(ours.garden.fairies == Some(30) && ours.garden.marks.contains("okina"));
}

#[test]
fn a_fault_in_the_plan_names_its_line_and_cause() {
    let plan = |thing: &str| {
        format!(
            "(format: 1, width: 2000, full: 9, ending: \"\", flocks: [], things: [\n\
            (prop: \"junko\", station: Junko),\n(prop: \"well\", {thing})])"
        )
    };
    assert!(GardenPlan::parse(&plan("")).is_ok());
    for (thing, word) in [
        ("every: 0", "`every`"),
        ("at: (-5, 0)", "`at`"),
        ("depth: NaN", "`depth`"),
        ("blooms: (9, 1)", "`blooms`"),
        ("station: Junko", "already"),
    ] {
        let error = GardenPlan::parse(&plan(thing)).unwrap_err();
        assert!(error.line == 3 && error.cause.contains(word), "{thing}: {error:?}");
    }
}
