//! Clicks on everything in every screen, and follows where that leads.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use hecatia_data::WorldSource;
use hecatia_save::{PastRun, RunInfo, RunResult, SaveManager};
use hecatia_sim::rhythm::BeatGrid;
use tempfile::TempDir;

use super::*;
use crate::parade::rehearsal;
use crate::race::Finish;
use crate::run::GameMode;
use crate::screens::Screen;
use crate::screens::beat::BeatCorrectionMenu;
use crate::screens::boon::BoonMenu;
use crate::screens::home::history::HistoryScreen;
use crate::screens::play::dance_menu::DanceMenu;
use crate::screens::race_result::RaceResult;
use crate::screens::results::ResultsScreen;
use crate::screens::story::StoryScreen;
use crate::screens::tests::charms::at_the_pick;
use crate::screens::tests::encounters::meeting_with;
use crate::screens::tests::lunacy::at_lunacy;
use crate::screens::tests::songs::browsing;
use crate::screens::title::parade::results::ParadeResults;
use crate::screens::title::saves::ReplaceSaveMenu;
use crate::testing::game_in;

const PLAY: &str = "play";

fn opened(mut game: Game, screen: impl Screen) -> Game {
    game.open(screen);
    game
}

fn in_a_fight() -> Game {
    let (mut game, _) = on_route(2, 0);
    game.advance(Micros::from_millis(3000));
    game.screens.clear();
    game
}

fn with_a_save() -> Game {
    thread_local! {
        static HOMES: TempDir = TempDir::new().unwrap();
    }
    let home = HOMES.with(|homes| TempDir::new_in(homes).unwrap().keep());
    fs::create_dir(home.join("saves")).unwrap();
    let sample = include_bytes!("../../../../../save/tests/samples/release-1/pilgrimage.save");
    fs::write(home.join("saves/slot-1.save"), sample).unwrap();
    let mut game = title();
    game.profile.saves = SaveManager::open(home, &assets().data);
    game
}

fn with_a_past_run() -> Game {
    let mut game = title();
    game.profile.career.history.add(PastRun::default());
    opened(game, Menu::new(HistoryScreen))
}

fn at_a_songs_charts() -> Game {
    let (mut game, _) = browsing();
    tap(&mut game, "Enter");
    game
}

fn in_a_parade() -> Game {
    let mut game = title();
    game.profile.settings.calibration_offered = true;
    tap(&mut game, "Left Left Left Left Enter Enter Enter");
    frame(&mut game);
    rehearsal::start_music(&mut game);
    game
}

/// Where the walk sets out from: the title and play, and the screens that the game opens by itself.
const STARTS: &[fn() -> Game] = &[
    title,
    in_a_fight,
    with_a_save,
    in_a_parade,
    at_a_songs_charts,
    || at_the_pick(|_| ()).0,
    || meeting_with("supper"),
    with_a_past_run,
    || {
        let mut game = title();
        let sample = "../save/tests/samples/format-2/expedition-lost.replay";
        game.drop_file(Path::new(env!("CARGO_MANIFEST_DIR")).join(sample), false);
        game
    },
    || {
        let finish = Finish { beats: Beats(90), stones: 2, is_over: true, result: RunResult::default() };
        opened(title(), Menu::new(RaceResult([finish; 2])))
    },
    || opened(at_lunacy(10), Menu::new(PauseMenu)),
    || opened(in_a_fight(), Menu::new(PauseMenu)),
    || opened(in_a_parade(), Menu::new(ParadeResults)),
    || opened(title(), Menu::new(BeatCorrectionMenu)),
    || opened(title(), Menu::new(LatchedSchemeOffer)),
    || opened(title(), Menu::new(CalibrationResultMenu::default())),
    || opened(in_a_fight(), Menu::new(LagCorrectionOffer { millis: 40 })),
    || opened(in_a_fight(), DanceMenu::default()),
    || opened(in_a_fight(), StoryScreen::new(0, &title().state())),
    || {
        let info = RunInfo { source: WorldSource::Route(0), mods: Vec::new(), songs: Vec::new() };
        opened(with_a_save(), Menu::new(ReplaceSaveMenu { info }))
    },
    || {
        let mut game = in_a_fight();
        game.sim_mut().party.boons_due = 1;
        opened(game, Menu::new(BoonMenu))
    },
    || {
        let mut game = in_a_fight();
        game.lose_sound();
        game
    },
    || {
        let world = assets().data.world(WorldSource::Route(0)).unwrap();
        opened(game_in(GameMode::World(world), BeatGrid::USUAL), Menu::new(ResultsScreen))
    },
];

fn name_of_top(game: &mut Game) -> String {
    let Some(top) = game.screens.top_mut() else { return PLAY.to_owned() };
    let text = format!("{top:?}");
    let name: String =
        text.trim_start_matches("Menu { page: ").chars().take_while(|it| it.is_alphanumeric()).collect();
    if (top as &dyn Screen).is::<DanceMenu>() { "DanceMenu".to_owned() } else { name }
}

fn names_in_source(folder: &Path, names: &mut BTreeSet<String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            names_in_source(&path, names);
            continue;
        }
        for line in fs::read_to_string(path).unwrap().lines() {
            let name = line.strip_prefix("impl Screen for ").or(line.strip_prefix("impl Page for "));
            names.extend(name.map(|name| name.trim_end_matches(" {").to_owned()));
        }
    }
}

/// Lists what the screen shows, and then what the wheel brings into view.
fn targets(game: &mut Game) -> Vec<Target> {
    let mut all = Vec::new();
    loop {
        let before = all.len();
        for spot in game.input.pointer.hotspots().iter() {
            if spot.target != Target::Background && !all.contains(&spot.target) {
                all.push(spot.target);
            }
        }
        if all.len() == before || spot_of(game, Target::ScrollBar).is_none() {
            return all;
        }
        scroll(game, 5.0);
    }
}

fn walk(start: usize, path: &[Target]) -> Game {
    let mut game = STARTS[start]();
    take_mouse(&mut game);
    for &target in path {
        for _ in 0..20 {
            if spot_of(&game, target).is_none() {
                scroll(&mut game, 5.0);
            }
        }
        click(&mut game, target);
    }
    game
}

#[test]
fn every_screen_is_reached_worked_and_left_by_the_mouse_alone() {
    let mut seen = BTreeSet::new();
    let mut waiting: VecDeque<_> = (0..STARTS.len()).map(|start| (start, Vec::new())).collect();
    while let Some((start, path)) = waiting.pop_front() {
        let mut game = walk(start, &path);
        let name = name_of_top(&mut game);
        // Each start is walked even if it has been seen, since its rows may differ.
        if !seen.insert(name.clone()) && !path.is_empty() {
            continue;
        }
        let depth = game.screens.len();
        let info = game.screens.top_info();
        let mut has_a_way_out = info.is_none_or(|info| info.is_root);
        for target in targets(&mut game) {
            let path = [&path[..], &[target]].concat();
            let mut game = walk(start, &path);
            let next = name_of_top(&mut game);
            // A parade is left through its pause menu, and a boon through the choice of a body.
            let leads_on = ["ParadePauseMenu", "BoonRecipientMenu"].contains(&next.as_str());
            has_a_way_out |= next != name && (game.screens.len() <= depth || leads_on);
            if !seen.contains(&next) {
                waiting.push_back((start, path));
            }
        }
        assert!(has_a_way_out, "no click leaves {name}");
        right_click(&mut game);
        let stays = info.is_some_and(|info| info.is_root || info.must_be_answered);
        assert_eq!(name_of_top(&mut game) == name, stays, "a right click in {name}");
    }
    let mut all = BTreeSet::from([PLAY.to_owned()]);
    names_in_source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut all);
    assert_eq!(all.difference(&seen).collect::<Vec<_>>(), [""; 0], "these are not reached from STARTS");
}
