//! Dance With Intensity's files.

use hecatia_songs::{Seconds, Song, limits};

use crate::support::{Disk, assert_near, mistakes, read, written};

fn notes(chart: &str) -> Vec<String> {
    written(&read("a.dwi", format!("#BPM:60;#{chart};")).unwrap().charts[0])
}

#[test]
fn events_are_placed_in_quarters_of_a_beat_and_timed_in_milliseconds() {
    for changes in ["CHANGEBPM", "BPMCHANGE"] {
        let song = read(
            "a.dwi",
            format!("#BPM:60;#GAP:-100;#{changes}:8=120;#FREEZE:4=250;#SINGLE:BASIC:1:00000002;"),
        )
        .unwrap();
        assert_near(&song.timing.beats, &[-0.1, 0.9, 2.15, 2.65], 1e-9);
    }
}

#[test]
fn brackets_shorten_the_steps() {
    let times = ["0 0", "0.5 1", "0.75 2", "1 3", "1.167 0", "1.333 1", "1.396 2", "1.417 3"]
        .map(|note| format!("{note} Tap"));
    assert_eq!(notes("SINGLE:BASIC:1:4(28)\n[64]{2}`8'6"), times);
    assert_eq!(notes("SINGLE:BASIC:1:<402>6"), ["0 0 Tap", "0.042 1 Tap", "0.063 3 Tap"]);
}

#[test]
fn a_character_or_a_bracket_is_a_jump_and_a_hold_ends_at_its_next_step() {
    assert_eq!(notes("SINGLE:BASIC:1:B!4<28>04"), ["0-1.5 0 Hold", "0 3 Tap", "0.5 1 Tap", "0.5 2 Tap"]);
}

#[test]
fn doubles_have_two_pads_and_solo_six_panels() {
    assert_eq!(notes("DOUBLE:ANOTHER:5:60:04"), ["0 3 Tap", "0.5 4 Tap"]);
    assert_eq!(notes("SOLO:BASIC:5:M6"), ["0 1 Tap", "0 4 Tap", "0.5 5 Tap"]);
}

#[test]
fn it_finds_its_audio_and_banner_unnamed_and_its_preview_in_any_unit() {
    let disk = Disk::new();
    let audio = disk.audio("tune.ogg");
    disk.write("a-bg.png", "");
    let banner = disk.write("a.bmp", "");
    for start in ["1500", "1.5", "0:01.5"] {
        let song = Song::read(&disk.write("a.dwi", format!("#BPM:60;#SAMPLESTART:{start};")), &[]).unwrap();
        assert_eq!((&song.audio.unwrap().path, song.details.banner.as_ref()), (&audio, Some(&banner)));
        assert_eq!((song.details.preview.start, song.warnings), (Seconds(1.5), vec![]));
    }
}

#[test]
fn mistakes_are_warnings_but_no_tempo_or_too_many_beats_is_an_error() {
    let song = read("a.dwi", "#BPM:60;#CHANGEBPM:4=0;\n#SINGLE:BASIC;\n#SINGLE:BASIC:1:?28!8;").unwrap();
    assert_eq!(written(&song.charts[0]), ["0.5 1 Tap"]);
    assert_eq!(
        mistakes(&song),
        [
            "1: `4=0` is not a tempo, PLACE=BPM; it is skipped",
            "2: this chart is not DIFFICULTY:METER:STEPS; it is left out",
            "3: `?` in this chart is not a step; it is a rest",
            "3: the hold on beat 1.00 of this chart never ends; it is left out",
        ]
    );
    for (text, cause) in [
        ("#TITLE:A;".to_owned(), "it has no #BPM, so no tempo"),
        ("#BPM:0;".to_owned(), "`0` is not a tempo"),
        (
            format!("#BPM:60;#SINGLE:::{}2;", "00".repeat(limits::BEATS)),
            "the chart is over the limit of 100000 beats",
        ),
        (
            format!("#BPM:60;#SINGLE:::`{};", "B".repeat(limits::NOTES)),
            "it is over the limit of 1000000 notes",
        ),
    ] {
        assert_eq!(read("a.dwi", text).unwrap_err().cause, cause);
    }
}
