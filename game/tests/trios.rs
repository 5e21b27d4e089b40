//! A run of each trio can be saved at any point, and replayed.

use assert_cmd::cargo::cargo_bin_cmd;
use hecatia_bot::{Bot, BotKind, BotRunOutcome};
use hecatia_client::run::{GameMode, RunSetup};
use hecatia_client::{Assets, Game};
use hecatia_data::WorldSource;
use hecatia_save::{RunInfo, RunWriter, SavedRun};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{Recording, Session};
use hecatia_sim::units::{Aspect, Micros, RunVariant};
use hecatia_worldgen::{WorldParams, WorldSize};
use tempfile::TempDir;

#[test]
fn each_trio_is_continued_from_a_save_as_it_stood() {
    let assets = Assets::built_in().unwrap();
    let state = |session: &Session| {
        let room = session.sim().map(|sim| (sim.bodies.clone(), sim.spotlit(), sim.aspect_state.regainable));
        (session.party().aspect(), session.party().life(), room)
    };
    for aspect in Aspect::ALL.into_iter().skip(1) {
        let variant = RunVariant { aspect, ..RunVariant::default() };
        let source = WorldSource::Generated(WorldParams {
            size: WorldSize::Rooms(4),
            variant,
            ..WorldParams::default()
        });
        let mode = GameMode::World(assets.data.world(source).unwrap());
        let mut game =
            Game::new(assets.clone(), RunSetup::new(&assets.data, mode, BeatGrid::USUAL, 0), Micros(0));
        let info = RunInfo { source, mods: Vec::new(), songs: Vec::new() };
        let (mut beats, mut in_fights) = (0, 0);
        let report = Bot::new(BotKind::Human, 0).play_out(&mut game, |game| {
            let session = &game.run.session;
            beats += 1;
            if beats % 30 == 0 {
                let bytes = RunWriter::save(&info, &Recording::of(session).unwrap());
                let (resumed, is_exact) =
                    SavedRun::parse(&bytes, "a.save".as_ref(), &assets.data).unwrap().resume();
                assert!(is_exact, "{aspect:?} on beat {beats}");
                assert_eq!(state(&resumed), state(session), "on beat {beats}");
                in_fights += usize::from(session.sim().is_some_and(|sim| sim.aspect() == aspect));
            }
        });
        assert!(report.unwrap().ending != BotRunOutcome::Stuck && in_fights > 0, "{aspect:?}");
    }
}

#[test]
fn the_expert_wins_with_each_trio_and_its_replay_verifies() {
    let folder = TempDir::new().unwrap();
    let hecatia = |line: &str| {
        let mut command = cargo_bin_cmd!("hecatia");
        command.args(line.split(' ')).current_dir(folder.path()).env("HECATIA_HOME", folder.path());
        command.assert().success().get_output().stdout.clone()
    };
    for aspect in Aspect::ALL.into_iter().skip(1) {
        let line = format!("autoplay --rooms 5 --trio {} --record run.replay --json", aspect.name());
        let report: serde_json::Value = serde_json::from_slice(&hecatia(&line)).unwrap();
        assert_eq!(report["won"], 1, "{aspect:?}");
        hecatia("replay run.replay --verify");
    }
}
