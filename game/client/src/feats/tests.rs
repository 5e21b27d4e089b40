use std::collections::BTreeSet;

use hecatia_data::WorldSource;
use hecatia_save::{JsonFile, SaveManager, ScoreRecord};
use hecatia_sim::journey::Place;
use hecatia_sim::room::RoomEvent;
use hecatia_sim::units::{Beats, Body, Micros, Ticks};
use hecatia_sim::world::{RoomRole, SkillLevel};
use hecatia_worldgen::{WorldParams, WorldSize};

use super::*;
use crate::Game;
use crate::bestiary::{self, Entry};
use crate::demo::Demo;
use crate::outbox::MenuSound;
use crate::screens::RunCommand;
use crate::testing::{assets, content};

fn in_room(role: RoomRole, saves: SaveManager) -> Game {
    let source = WorldSource::Generated(WorldParams::default());
    let world = assets().data.world(source).unwrap();
    let room = world.route_rooms().find(|&room| world.rooms[room].role == role).unwrap();
    let (mut game, _) = Demo::arriving(&assets(), &world, Place::Room(room));
    game.profile.saves = saves;
    game.record_run(source);
    game
}

fn pass_beat(game: &mut Game) {
    game.advance(game.run.session.now + game.run.session.grid.time_of(Ticks::BEAT));
    game.clear_events();
}

fn awarded(size: WorldSize, skill: SkillLevel, is_won: bool, seconds: i64) -> Career {
    let params = WorldParams { size, skill, ..WorldParams::default() };
    let score = ScoreRecord { params, points: 9000, is_won, seconds, date: 20_260_101, was_assisted: true };
    let mut career = Career::default();
    award_from_score(&mut career, &score, &assets());
    let once = career.clone();
    award_from_score(&mut career, &score, &assets());
    assert_eq!(career, once);
    career
}

#[test]
fn each_trio_has_a_feat_and_each_foe_a_note() {
    let assets = assets();
    for aspect in Aspect::ALL {
        assert_eq!(assets.feats.that_wins(aspect).is_some(), aspect != Aspect::Usual, "{aspect:?}");
    }
    let notes: BTreeSet<_> = bestiary::entries(&assets.data.content)
        .map(|entry| assets.bestiary.on(entry).unwrap_or_else(|| panic!("{} has no note", entry.name())))
        .collect();
    assert_eq!(notes.len(), bestiary::entries(&assets.data.content).count());
    let index = assets.data.files.text("baked/index.ron").unwrap();
    assert!(assets.feats.all.iter().all(|feat| index.contains(&format!("\"feat/{}\"", feat.name))));
}

#[test]
fn a_faulty_feat_is_refused_at_its_line() {
    for (feat, cause) in [
        (r#"name: "trio-chaned", reach: (Won, 1)"#, "the nearest is `chained`"),
        (r#"name: "a", reach: (Wun, 1)"#, "the nearest is `Won`"),
        (r#"name: "a", reach: (Won, 0)"#, "at least 1"),
        (r#"name: "a", reach: (Won, 1), given: [AtMost(Blows, 0)]"#, "when a save is continued"),
    ] {
        let text = format!("(format: 2, feats: [\n({feat}, title: \"\", about: \"\", kind: Dare)])");
        let error = Feats::parse(&text).unwrap_err();
        assert!(error.line == 2 && error.cause.contains(cause), "{error:?}");
    }
}

#[test]
fn a_feat_is_announced_once_and_opens_its_trio() {
    let mut game = in_room(RoomRole::Fight, SaveManager::default());
    assert!(!game.profile.has_aspect(Aspect::Brawling));
    let mut chimes = 0;
    for _ in 0..3 {
        let blow = RoomEvent::Struck { body: Body::Hell, direction: Default::default() };
        game.sim_mut().events.extend([blow; 40]);
        pass_beat(&mut game);
        chimes += game.outbox.chimes.iter().filter(|&&chime| chime == MenuSound::Feat).count();
    }
    assert_eq!((chimes, game.profile.feats.cards.len()), (1, 1));
    assert_eq!(game.profile.earnings.feats, ["trio-brawling"]);
    assert!(game.profile.has_aspect(Aspect::Brawling) && !game.profile.has_aspect(Aspect::Chained));
}

#[test]
fn the_profile_waits_for_a_pause_and_a_continued_run_keeps_its_hits_and_counts_no_foe_twice() {
    let home = tempfile::TempDir::new().unwrap();
    let mut game = in_room(RoomRole::Fight, SaveManager::open(home.path().to_owned(), &assets().data));
    pass_beat(&mut game);
    let before = game.profile.career.clone();
    while FeatTracker::read(&game, Measure::Hurts) == Some(0) {
        assert!(game.run.session.tick < Beats(400).ticks(), "nobody was hurt");
        pass_beat(&mut game);
    }
    assert_eq!(game.profile.career.met, before.met);
    game.interrupt();
    game.clear_events();
    let hurts = FeatTracker::read(&game, Measure::Hurts);
    let career = game.profile.career.clone();
    assert!(!career.met.is_empty());

    game.execute(RunCommand::GoToTitle);
    game.execute(RunCommand::Resume(0));
    game.advance(game.run.session.now + Micros(1));
    game.clear_events();
    assert!(!game.run.is_at_title);
    assert_eq!(FeatTracker::read(&game, Measure::Hurts), hurts);
    assert_eq!(game.profile.career.beaten, career.beaten);
}

#[test]
fn an_old_score_earns_what_it_proves_and_no_more() {
    let names = |career: &Career| Vec::from_iter(career.feats.keys().cloned()).join(" ");
    assert_eq!(names(&awarded(WorldSize::Rooms(36), SkillLevel::Hard, false, 60)), "");
    let short = awarded(WorldSize::Rooms(6), SkillLevel::Hard, true, 60);
    assert_eq!((names(&short).as_str(), short.feats["win"]), ("first-fight win", 20_260_101));
    assert_eq!(short.feat_progress.of("points"), 9000);
    assert_eq!(
        names(&awarded(WorldSize::Rooms(12), SkillLevel::Hard, true, 300)),
        "first-fight hard quick win"
    );
    assert_eq!(
        names(&awarded(WorldSize::Rooms(36), SkillLevel::Easy, true, 2000)),
        "first-fight marathon win"
    );
    let campaign = awarded(WorldSize::Campaign, SkillLevel::Easy, true, 8000);
    assert_eq!((names(&campaign).as_str(), campaign.beaten.of("okina")), ("campaign first-fight", 1));
}

#[test]
fn old_visits_meet_a_rooms_foes_and_beat_those_on_the_only_way_on() {
    let source = WorldSource::Generated(WorldParams { size: WorldSize::BossRush, ..WorldParams::default() });
    let world = assets().data.world(source).unwrap();
    let arenas = Vec::from_iter(world.route_rooms().filter(|&room| world.rooms[room].role == RoomRole::Boss));
    let mut game = in_room(RoomRole::Fight, SaveManager::default());
    pass_beat(&mut game);
    let mut visited = game.profile.saves.records.worlds[0].clone();
    visited.rooms = arenas[..2].iter().copied().collect();
    visited.hallways.clear();
    let (mut career, content) = (Career::default(), content());
    assert_eq!(carry_over::note_visits(&mut career, &visited, &world, &content), 1);
    let known = ["clownpiece", "okina", "hisami"].map(|name| {
        let entry = Entry::Room(content.foe(content.foe_named(name).unwrap()));
        (entry.is_met(&career), entry.times_beaten(&career))
    });
    assert_eq!(known, [(true, 1), (true, 0), (false, 0)]);
}

#[test]
fn two_copies_of_the_game_keep_the_best_progress_and_all_that_either_met() {
    let [before, mut ours, mut theirs] = [(); 3].map(|()| Career::default());
    for (career, progress, foe) in [(&mut ours, 5, "bat"), (&mut theirs, 7, "toad")] {
        career.feat_progress.raise("accents", progress);
        career.met.insert(foe.to_owned());
    }
    theirs.outfit = "seaside".to_owned();
    theirs.apply_changes(&before, &ours);
    assert_eq!(
        (theirs.feat_progress.of("accents"), theirs.met.len(), theirs.outfit.as_str()),
        (7, 2, "seaside")
    );
}
