use std::fs;

use hecatia_engine::input::Key;
use hecatia_sim::units::{Body, Direction};
use tempfile::TempDir;

use super::*;
use crate::input::{Action, CustomBindings, DeviceButton, DirectionButtonGroup, Scheme};
use crate::profile::{Profile, ProfileStorage};
use crate::words::Words;

const SAMPLE: &str = include_str!("../../../../tests/cases/settings-1.toml");

#[test]
fn a_format_1_file_opens_whole_and_is_written_back_the_same() {
    let settings = Settings::parse(SAMPLE).unwrap();
    let table = |text: &str| text.parse::<toml::Table>().unwrap();
    let mut written = table(&settings.to_text().unwrap());
    // A sample is never rewritten, so it lacks any setting that came after it.
    let sample = table(SAMPLE);
    written.retain(|key, _| sample.contains_key(key));
    assert_eq!(written, sample);
    assert_eq!((settings.scheme, settings.audio_offset_ms.get()), (Scheme::DancePad, 640));
    let keys = [
        (Action::Body(Body::Hell), vec![DeviceButton::Key(Key::KeyQ), DeviceButton::Key(Key::Space)]),
        (Action::Direct(DirectionButtonGroup(1), Direction::Left), vec![DeviceButton::Key(Key::KeyJ)]),
    ];
    assert_eq!(settings.keyboard.0, keys);
}

#[test]
fn each_fault_names_its_line_and_cause() {
    for (from, to, line, cause) in [
        ("format = 1", "format = 2\nnovelty = 1", 1, "reads format 1, not 2"),
        ("\"dance-pad\"", "\"waltz\"", 2, "waltz"),
        ("rumble", "rumbel", 6, "rumbel"),
        ("= 85", "= 59", 8, "59 is not from 60 to 150"),
        ("= 640", "= 1001", 9, "-1000 to 1000"),
        ("\"Space\"", "\"Spacebar\"", 30, "`Spacebar` is not a key"),
        ("direct-2-left", "direct-9-left", 31, "`direct-9-left` is not an action"),
        ("direct-2-left = [\"KeyJ\"]", "moon = [\"KeyQ\"]", 29, "cannot share"),
        ("axis 0-", "axis zero", 37, "`axis zero`"),
        ("earth = [\"button 291\"]", "earth = [\"but", 42, "unclosed"),
    ] {
        let fault = Settings::parse(&SAMPLE.replace(from, to)).unwrap_err();
        assert!(fault.line == line && fault.cause.contains(cause), "{to} gave {fault:?}");
    }
}

#[test]
fn what_two_copies_save_is_there_on_the_next_start_even_in_a_new_folder() {
    let folder = TempDir::new().unwrap();
    let settings = Settings::parse(SAMPLE).unwrap();
    let home = folder.path().join("not/yet");
    let [mut one, mut other] = [(); 2].map(|()| open(&home).unwrap().1);
    one.flush(&settings).unwrap();
    other.flush(&Settings { frame_cap: BoundedSetting::clamped(77), ..Settings::default() }).unwrap();
    let (read, _, faults) = open(&home).unwrap();
    assert_eq!((read, faults), (Settings { frame_cap: BoundedSetting::clamped(77), ..settings }, vec![]));
}

#[test]
fn a_bad_setting_is_named_and_falls_back_alone() {
    let whole = Settings::parse(SAMPLE).unwrap();
    let usual = Settings::default();
    for (from, to, line, wanted) in [
        ("= 85", "= 59", 8, Settings { tempo_percent: usual.tempo_percent, ..whole.clone() }),
        ("= 85", "85", 8, Settings { tempo_percent: usual.tempo_percent, ..whole.clone() }),
        ("\"dance-pad\"", "[\"dance-pad\"", 2, Settings { scheme: usual.scheme, ..whole.clone() }),
        ("rumble", "rumbel", 6, Settings { rumble: usual.rumble, ..whole.clone() }),
        (
            "\"KeyJ\"",
            "\"J\"",
            31,
            Settings { keyboard: CustomBindings(whole.keyboard.0[..1].to_vec()), ..whole.clone() },
        ),
    ] {
        let SettingsText { settings, faults, .. } = SettingsText::parse(&SAMPLE.replace(from, to));
        assert_eq!(
            (settings, Vec::from_iter(faults.iter().map(|it| it.line))),
            (wanted, vec![line]),
            "{to}: {faults:?}"
        );
    }
}

#[test]
fn a_file_with_a_fault_stays_until_it_is_copied_aside_and_a_newer_one_for_good() {
    let home = TempDir::new().unwrap();
    let changed = Settings { calm: true, ..Settings::default() };
    for (text, kept_as, told) in [
        ("scheme = ", "settings.damaged-1.toml", "settings.toml:1: "),
        ("\0\0\0", "settings.damaged-2.toml", "passed over"),
        ("format = 2", "settings.toml", "will not be saved"),
    ] {
        fs::write(home.path().join("settings.toml"), text).unwrap();
        let mut files = ProfileStorage::default();
        let mut profile = Profile::default();
        let warnings = files.open_settings(Some(home.path()), &mut profile, &Words::default());
        assert!(warnings[0].contains(told) && profile.settings == Settings::default(), "{warnings:?}");
        assert_eq!(fs::read_to_string(home.path().join("settings.toml")).unwrap(), text);
        profile.settings = changed.clone();
        files.flush(&mut profile).unwrap();
        assert_eq!(fs::read_to_string(home.path().join(kept_as)).unwrap(), text);
    }
}

#[test]
fn comments_and_settings_written_while_the_game_is_open_are_kept() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("settings.toml");
    let (_, mut file, _) = open(home.path()).unwrap();
    let written = "# Mine\ncalm = false # for now\nrumble = false\n\n# Keys\n[keyboard]\nhell = [\"KeyH\"] # left hand\n# End\n";
    fs::write(&path, written).unwrap();
    let mut settings = Settings { calm: true, frame_cap: BoundedSetting::clamped(77), ..Settings::default() };
    file.flush(&settings).unwrap();
    let expected =
        written.replace("calm = false", "calm = true").replace("false\n\n", "false\nframe-cap = 77\n\n");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    settings.keyboard = Settings::parse("[keyboard]\nmoon = [\"KeyU\"]").unwrap().keyboard;
    file.flush(&settings).unwrap();
    assert_eq!(Settings::read(&path).unwrap().keyboard, settings.keyboard);
    assert_eq!(fs::read_to_string(home.path().join("settings.copy-1.toml")).unwrap(), expected);
}

#[test]
fn any_file_can_be_edited_into_any_other() {
    let texts = [
        SAMPLE,
        "",
        "# Only a comment",
        "keyboard = { hell = [\"KeyH\"] }",
        "keyboard.hell = [\"KeyH\"]",
        "pads = {}",
        "[pads.other.layout]\n\"axis 1-\" = \"Up\"",
    ];
    for (from, to) in texts.into_iter().flat_map(|from| texts.map(|to| (from, to))) {
        let wanted = Settings::parse(to).unwrap();
        let edited = SettingsText::parse(from).edited(&wanted).unwrap();
        assert_eq!(Settings::parse(&edited), Ok(wanted), "{edited}");
    }
}
