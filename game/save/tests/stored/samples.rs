//! Every sample opens whole, whatever the game's content has become. `samples/README.md` says how they were made.

use std::collections::BTreeMap;
use std::fs;

use hecatia_data::{Files, GameData};
use hecatia_save::{RunWorld, SavedRun};
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring;
use hecatia_sim::world::{SkillLevel, Theme};
use hecatia_worldgen::{MonsterAmount, RegionMusicOrder, WorldParams, WorldSize, fingerprint};
use serde_json::{Value, json};

use crate::{BUILT_IN, parse, path, rewritten, sample, with_mods};

/// Each changes what release 1 could not change without breaking a file. The last is of format 2, and changes the rest.
const ALTERED: [&str; 6] = ["r-price", "r-foehp", "r-rmpearl", "r-prefab", "r-route", "retuned"];

/// Plays `run` against its checksums, and describes where it ends.
fn describe(run: &SavedRun) -> Value {
    let session = run.recording.play_out().unwrap();
    let journey = session.journey.as_ref().unwrap();
    let party = session.party();
    assert!(run.is_whole && session.last_entry() == *run.recording.entries.last().unwrap());
    json!({
        "world": journey.world.name,
        "fingerprint": format!("{:08x}", fingerprint(&journey.world, &party.content)),
        "beats": (session.tick - run.recording.start.journey.arrival.at).beat().0,
        "outcome": match session.outcome() {
            None => "playing",
            Some((Outcome::Won, _)) => "won",
            Some((Outcome::Lost, _)) => "lost",
        },
        "obols": party.pack.obols,
        "stones_left": scoring::stones_left(&session),
        "score": scoring::ScoreParts::of(&session).unwrap().total(),
        "hp": party.members.0.each_ref().map(|her| her.hp()),
        "worn": Vec::from_iter(party.members.0.iter().flat_map(|her| her.trinkets).flatten().map(|it| &party.content.item(it).name)),
        "items": party.pack.items().map(|it| party.pack.count(it)).sum::<i32>(),
        "assisted": journey.was_assisted,
    })
}

/// Returns what was noted of each sample in `folder` when it was recorded.
fn expected(folder: &str) -> BTreeMap<String, Value> {
    let folder = path("samples").join(folder);
    let expected: BTreeMap<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for name in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()) {
        let is_a_run = name.ends_with(".save") || name.ends_with(".replay");
        assert_eq!(expected.contains_key(&name), is_a_run && name != "ctrl-c.replay", "{name}");
    }
    expected
}

fn assert_opens(name: &str, data: &GameData, expected: &Value) -> SavedRun {
    let run = SavedRun::read(&path("samples").join(name), data).unwrap();
    assert_eq!(describe(&run), *expected, "{name} with {:?}", data.files.mod_names());
    run
}

#[test]
fn every_sample_of_release_1_opens_whole_and_is_the_same_in_format_2() {
    let modded = with_mods(&[path("samples/release-1/cheap-food")]);
    for (name, expected) in expected("release-1") {
        let data = if name.starts_with("mod-") { &modded } else { &*BUILT_IN };
        let run = assert_opens(&format!("release-1/{name}"), data, &expected);
        let again = parse(&rewritten(&run)).unwrap();
        assert_eq!((run.format, again.format, &again.info), (1, 2, &run.info), "{name}");
        assert!(
            again.recording.entries == run.recording.entries && again.world().world == run.world().world,
            "{name}"
        );
        assert_eq!(again.recording.start.party, run.recording.start.party, "{name}");
    }
}

#[test]
fn the_samples_of_release_1_open_under_altered_content() {
    let expected = expected("release-1");
    for data in ALTERED.map(|name| with_mods(&[path("cases").join(name)])) {
        for name in ["pilgrimage.save", "pilgrimage-latched.replay", "format-1.replay", "campaign-whole.save"]
        {
            assert_opens(&format!("release-1/{name}"), &data, &expected[name]);
        }
    }
}

#[test]
fn every_sample_of_format_2_opens_whole_under_any_content() {
    let altered = ALTERED.map(|name| with_mods(&[path("cases").join(name)]));
    for folder in ["format-2", "charms"] {
        for (name, expected) in expected(folder) {
            for data in altered.iter().chain([&*BUILT_IN]) {
                assert_eq!(assert_opens(&format!("{folder}/{name}"), data, &expected).format, 2);
            }
        }
    }
}

#[test]
fn a_sample_of_format_2_names_its_song_and_its_mods() {
    let info = sample("format-2/expedition-song.save").info;
    assert!(info.songs[0].ends_with("pips.sm") && info.mods.is_empty());
    assert_eq!(sample("format-2/mods.replay").info.mods, ["retuned", "cheap-food"]);
}

#[test]
fn a_replay_that_release_1_left_unfinished_plays_as_far_as_it_goes() {
    let run = sample("release-1/ctrl-c.replay");
    let session = run.recording.play_out().unwrap();
    assert!(!run.is_whole && !run.recording.entries.is_empty() && session.room_time == run.recording.end());
}

#[test]
fn a_save_of_format_1_belongs_to_the_mod_whose_folder_it_is_in() {
    let data = with_mods(&[path("cases/r-price")]);
    let bytes = fs::read(path("samples/release-1/bpm-60.save")).unwrap();
    for (place, price) in [("home/saves/slot-1.save", 15), ("home/mods/r-price/saves/slot-1.save", 16)] {
        let content = SavedRun::parse(&bytes, place.as_ref(), &data).unwrap().world().content;
        assert_eq!(content.item(content.item_named("food").unwrap()).price, price);
    }
}

#[test]
fn release_1s_content_still_gives_release_1s_500_worlds() {
    let data = GameData::load(Files::default().over_release_1().unwrap()).unwrap();
    let lines = fs::read_to_string(path("samples/release-1/seeds.txt")).unwrap();
    assert_eq!(lines.lines().count(), 500);
    for (seed, line) in (0..).zip(lines.lines()) {
        let world = data.world(hecatia_data::WorldSource::Generated(params_of(seed))).unwrap();
        assert_eq!(format!("{seed} {:08x}", fingerprint(&world, &data.content)), line);
    }
}

/// The choices that `seeds.txt` was recorded with.
fn params_of(seed: u64) -> WorldParams {
    use Theme::{Castle, Caves, Hamlet, Ruins, Swamp, Warrens, Wasteland, Weald};
    let size = (seed % 36) as usize;
    let round = (seed + seed / 36) as usize;
    WorldParams {
        seed,
        size: if size == 35 { WorldSize::Campaign } else { WorldSize::Rooms(size + 2) },
        theme: [Castle, Caves, Hamlet, Ruins, Swamp, Warrens, Wasteland, Weald]
            .get(round % 17)
            .copied()
            .filter(|_| size != 35),
        skill: [SkillLevel::Easy, SkillLevel::Medium, SkillLevel::Hard][round % 3],
        monsters: [MonsterAmount::Few, MonsterAmount::Normal, MonsterAmount::Many][round / 3 % 3],
        playlist: [RegionMusicOrder::ByTheme, RegionMusicOrder::Shuffled][round % 2],
        ..WorldParams::default()
    }
}

#[test]
fn a_modders_change_is_applied_to_a_run_where_it_stands() {
    let run = sample("release-1/expedition-won.save");
    let before = &run.recording.start;
    let pearls = before.party.pack.count(before.party.content.item_named("pearl").unwrap());
    assert!(pearls > 0);
    for name in ALTERED {
        let data = with_mods(&[path("cases").join(name)]);
        let new = RunWorld::generate(run.info.source, &data).unwrap();
        let after = run.with_rules_of(&new).unwrap().recording.start.clone();
        let items = |party: &hecatia_sim::party::Party| {
            party.pack.items().map(|it| party.pack.count(it)).sum::<i32>()
        };
        assert!(after.party.content == data.content && after.journey.at == before.journey.at, "{name}");
        assert_eq!(
            items(&after.party),
            items(&before.party) - if name == "r-rmpearl" { pearls } else { 0 },
            "{name}"
        );
    }
}

#[test]
fn a_run_keeps_its_own_world_when_a_modder_changes_the_map() {
    let run = sample("release-1/pilgrimage-latched.save");
    let new = RunWorld::generate(run.info.source, &with_mods(&[path("cases/r-route")])).unwrap();
    let changed = run.with_rules_of(&new).unwrap();
    assert_eq!(describe(&changed), describe(&run));
}

#[test]
fn a_sample_save_holds_its_charms_and_its_groove() {
    let party = &sample("charms/expedition-latched.save").recording.start.party;
    let worn = party.members.0.iter().flat_map(|her| her.charms).flatten().count();
    assert!(
        worn >= 4 && party.charms.picks >= 4 && party.groove.count > 0 && party.groove.tally.trinities > 0
    );
}
