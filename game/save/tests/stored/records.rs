//! The records, their practice worlds, and a file that changes while the game is open.

use std::fs;

use hecatia_save::{FileWarning, JsonFile, Records, SaveManager};
use hecatia_worldgen::fingerprint;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;
use tempfile::TempDir;

use crate::manager::{Sitting, open, warnings};
use crate::{BUILT_IN, EXPEDITION, path, sample, seeded, with_mods};

const SAMPLES: [&str; 3] =
    ["records-1.json", "release-1/campaign-whole.records.json", "format-2/records.json"];

fn text(name: &str) -> String {
    fs::read_to_string(path("samples").join(name)).unwrap()
}

#[test]
fn each_sample_opens_whole() {
    for name in SAMPLES {
        let mut stored: Value = serde_json::from_str(&text(name)).unwrap();
        stored["format"] = 2.into();
        assert_eq!(serde_json::to_value(Records::parse(&text(name)).unwrap()).unwrap(), stored, "{name}");
    }
}

#[test]
fn a_place_is_practised_in_the_world_where_it_was_met() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("records.json"), text(SAMPLES[1])).unwrap();
    let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
    sitting.play_segments(5);
    sitting.quit();

    let print = |saves: &SaveManager, index: usize, data| {
        let world = saves.world_of(&saves.records.worlds[index], data).unwrap();
        fingerprint(&world.world, &world.content)
    };
    let saves = open(home.path());
    assert_eq!((saves.records.worlds[0].rooms.len(), saves.records.worlds[0].hallways.len()), (1, 1));
    assert_eq!(
        [print(&saves, 0, &with_mods(&[path("cases/retuned")])), print(&saves, 1, &BUILT_IN)],
        [0x542f_9876, 0x1364_2e2d]
    );
}

#[test]
fn the_sample_of_a_practice_world_opens_whole() {
    let saves = SaveManager::open(path("samples/format-2"), &BUILT_IN);
    let world = saves.world_of(&saves.records.worlds[0], &with_mods(&[path("cases/retuned")])).unwrap();
    assert_eq!(world.world, sample("format-2/expedition-song.save").world().world);
}

#[test]
fn a_campaign_of_release_1_that_goes_on_adds_to_its_own_record() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("records.json"), text(SAMPLES[1])).unwrap();
    let before = open(home.path()).records;
    let mut sitting = Sitting::begin(home.path(), &sample("release-1/campaign-whole.replay"));
    sitting.play_segments(2);
    sitting.quit();
    let after = open(home.path());
    assert!(after.records.worlds.len() == 1 && after.records.worlds[0].rooms == before.worlds[0].rooms);
    assert!(
        after.records.scores == before.scores && after.world_of(&after.records.worlds[0], &BUILT_IN).is_ok()
    );
}

#[test]
fn what_is_put_in_the_file_while_the_game_is_open_is_never_lost() {
    let valid = serde_json::to_string(&Records::parse(&text(SAMPLES[0])).unwrap()).unwrap();
    let annotated = valid.replacen('{', "{\"note\": \"mine\", ", 1);
    for (put, kept_as, scores) in [
        (valid.as_str(), None, 2),
        (&annotated, Some("records.copy-1.json"), 2),
        (&valid[..90], Some("records.damaged-1.json"), 1),
        ("{\"format\": 3}", Some("records.json"), 0),
    ] {
        let home = TempDir::new().unwrap();
        let mut sitting = Sitting::begin(home.path(), &EXPEDITION);
        sitting.play_segments(5);
        sitting.saves.flush().unwrap();
        fs::write(home.path().join("records.json"), put).unwrap();
        sitting.play_while(|_| true);
        drop(sitting);
        assert_eq!(
            kept_as.map(|name| fs::read_to_string(home.path().join(name)).unwrap()).as_deref(),
            kept_as.and(Some(put))
        );
        assert_eq!(open(home.path()).records.scores.len(), scores, "{put}");
    }
}

#[test]
fn a_damaged_file_is_set_aside_when_the_game_opens() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("records.json"), "{\n\"format\": 2,").unwrap();
    let told = warnings(&mut open(home.path()));
    assert!(
        matches!(&told[..], [FileWarning::SetAside { aside, error }] if aside.exists() && error.line == Some(2)),
        "{told:?}"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_slip_anywhere_is_harmless_or_an_error_within_the_file(which: Index, place: Index, slip in "[-0-9a-z\",{}\\[\\] ]{0,12}") {
        let mut text = text(which.get::<&str>(&SAMPLES));
        let at = place.index(text.len());
        text.replace_range(at..=at, &slip);
        prop_assert!(Records::parse(&text).err().is_none_or(|error| error.line <= text.lines().count() + 1));
    }
}
