//! The profile: its sample, two copies of the game that share it, and what old records earn.

use std::fs;

use hecatia_save::{Career, FileWarning, JsonFile};
use proptest::prelude::*;
use tempfile::TempDir;

use crate::manager::open;
use crate::{BUILT_IN, path, seeded};

fn career_from(records: &str) -> Career {
    let home = TempDir::new().unwrap();
    fs::copy(path("samples").join(records), home.path().join("records.json")).unwrap();
    Career::from_records(&open(home.path()), &BUILT_IN)
}

#[test]
fn the_sample_opens_whole() {
    let text = fs::read_to_string(path("samples/profile-1.json")).unwrap();
    let stored: serde_json::Value = serde_json::from_str(&text).unwrap();
    let mut written = serde_json::to_value(Career::parse(&text).unwrap()).unwrap();
    // A sample is never rewritten, so it lacks any field that came after it.
    written.as_object_mut().unwrap().retain(|key, _| stored.get(key).is_some());
    assert_eq!(written, stored);
}

#[test]
fn the_records_of_release_1_earn_runs_wins_fairies_presents_and_lunacy() {
    let career = career_from("records-1.json");
    assert_eq!((career.runs, career.wins, career.fairies), (1, 1, 20));
    assert_eq!(Vec::from_iter(&career.unlocks), [(&"weather".to_owned(), &0)]);
    assert!(career.lunacies_won.contains(&0));
    assert_eq!(career_from("release-1/campaign-whole.records.json").fairies, 170);
}

#[test]
fn a_damaged_profile_is_set_aside_and_a_newer_one_left_alone() {
    for (text, is_opened) in [("{\"format\": 1, \"runs\": -", true), ("{\"format\": 2}", false)] {
        let home = TempDir::new().unwrap();
        fs::write(home.path().join(Career::FILE), text).unwrap();
        let mut warnings = Vec::new();
        assert_eq!(Career::open(home.path(), &mut warnings).is_some(), is_opened);
        let kept = match &warnings[..] {
            [FileWarning::SetAside { aside, .. }] => home.path().join(aside),
            [FileWarning::LeftAlone(_)] => home.path().join(Career::FILE),
            other => panic!("{other:?}"),
        };
        assert_eq!(fs::read_to_string(kept).unwrap(), text);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn two_copies_of_the_game_lose_nothing_of_each_others(turns in prop::collection::vec((0..2_usize, 0..9_u32), 1..8)) {
        let home = TempDir::new().unwrap();
        let mut copies = [(); 2].map(|()| (Career::default(), Career::default().auto_saved(home.path())));
        let mut expected = Career::default();
        for (copy, fairies) in turns {
            let (career, file) = &mut copies[copy];
            for career in [&mut *career, &mut expected] {
                career.runs += 1;
                career.fairies += fairies;
                career.unlocks.insert(format!("unlock-{fairies}"), 1);
                career.feats.insert(format!("feat-{fairies}"), 20270104);
                career.lunacies_won.insert(fairies as u8);
                career.beaten.add("okina", fairies);
                career.heard.add(&format!("line-{fairies}"), 1);
            }
            file.flush(career).unwrap();
        }
        prop_assert_eq!(Career::read(home.path()).unwrap(), expected);
    }
}
