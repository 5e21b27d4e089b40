//! The notes of StepMania's charts, and their timing.

use hecatia_songs::{Bpm, Correction, Difficulty, Seconds, Song};
use serde_json::json;

use crate::support::{mistakes, read, written};

/// Reads one chart, whose rows are parted by spaces.
fn song(name: &str, tags: &str, rows: &str) -> Song {
    read(name, format!("{tags}#NOTES:dance-single::Easy:1::\n{};", rows.replace(' ', "\n"))).unwrap()
}

fn notes(tags: &str, rows: &str) -> Vec<String> {
    written(&song("a.sm", tags, rows).charts[0])
}

#[test]
fn a_chart_is_serialized_with_its_notes_by_time_and_then_lane() {
    let chart = &song("a.sm", "#OFFSET:-1;#BPMS:0=120;", "2001 04M0 3000 0300").charts[0];
    let notes = json!([
        {"at": 1.0, "lane": 0, "kind": "hold", "until": 2.0},
        {"at": 1.0, "lane": 3, "kind": "tap"},
        {"at": 1.5, "lane": 1, "kind": "roll", "until": 2.5},
        {"at": 1.5, "lane": 2, "kind": "mine"},
    ]);
    assert_eq!(
        json!(chart),
        json!({"kind": "dance-single", "difficulty": "Easy", "meter": 1, "name": "", "lanes": 4, "notes": notes})
    );
    assert_eq!((chart.notes[2].beat, chart.notes[2].end_beat), (1.0, Some(3.0)));
}

#[test]
fn headers_are_read_from_either_format_and_filled_in_as_stepmania_does() {
    let text = "#BPMS:0=60;#NOTES:\n dance-double:\n Re\\: mix:\n Heavy:\n 9:\n 0,0:\n00000001;#NOTES:kb7-single:oni::::0000001;\
                #NOTEDATA:;#STEPSTYPE:pump-single;#DESCRIPTION:S5;#METER:5;#NOTES:;#NOTES:000011;";
    let song = read("a.ssc", text).unwrap();
    let charts = song.charts.iter().map(|it| {
        (&*it.header.kind, &*it.header.name, it.header.difficulty, it.header.meter, it.lanes, it.notes.len())
    });
    assert_eq!(
        charts.collect::<Vec<_>>(),
        [
            ("dance-double", "Re: mix", Difficulty::Hard, 9, 8, 1),
            ("kb7-single", "oni", Difficulty::Challenge, 1, 7, 1),
            ("pump-single", "S5", Difficulty::Medium, 5, 5, 1)
        ]
    );
}

#[test]
fn a_note_falls_after_its_delay_and_before_its_stop() {
    assert_eq!(
        notes("#BPMS:0=60;#DELAYS:1.333=0.25;#STOPS:1.333=0.5;", "2000 0100 3000"),
        ["0-3.417 0 Hold", "1.583 1 Tap"]
    );
}

#[test]
fn a_warp_skips_its_notes_unless_it_pauses_on_them() {
    let rows = "1000 0100 0010 0001";
    for tags in [
        "#BPMS:0=60;#WARPS:1=2;",
        "#BPMS:0=60,1=-60,2=60;",
        "#BPMS:0=60;#STOPS:1=-2;",
        "#BPMS:0=60,1=1e8,3=60;",
    ] {
        assert_eq!(notes(tags, rows), ["0 0 Tap", "1 3 Tap"], "{tags}");
    }
    assert_eq!(notes("#BPMS:0=60;#WARPS:1=2;#STOPS:2=0.5;", rows), ["0 0 Tap", "1 2 Tap", "1.5 3 Tap"]);
    assert_eq!(notes("#BPMS:0=60;#WARPS:1=2;", "2000 0200 3000 0300"), ["0-1 0 Hold"]);
    assert_eq!(
        written(&song("a.ssc", "#BPMS:0=60,1=1e8,3=60;", rows).charts[0]),
        ["0 0 Tap", "1 1 Tap", "1 2 Tap", "1 3 Tap"]
    );
}

#[test]
fn what_is_not_judged_is_left_out() {
    assert_eq!(notes("#BPMS:0=60;#FAKES:1=2;", "FLK1 1000 0M00 0010"), ["0 3 Tap", "3 2 Tap"]);
    assert_eq!(notes("#BPMS:0=60;", "{1|v|1|0}{2|n|1|0}{1|h|0|0}0 0300"), ["0 2 Tap"]);
}

#[test]
fn sounds_attacks_and_other_players_take_no_lane() {
    assert_eq!(
        notes("#BPMS:0=60;", "1[12]01{tipsy:2}0 Xy00 0300 0000&1001"),
        ["0 0 Tap", "0 2 Tap", "0 3 Tap", "1 0 Tap", "1-2 1 Hold"]
    );
}

#[test]
fn a_hold_that_never_ends_is_left_out_with_a_warning() {
    let song = song("a.sm", "#BPMS:0=60;\n", "0030 2000 1400 3000");
    assert_eq!(written(&song.charts[0]), ["2 0 Tap"]);
    assert_eq!(mistakes(&song), ["2: the hold on beat 1.00 of this chart never ends; it is left out"]);
}

#[test]
fn each_chart_keeps_its_own_timing() {
    let charts = ["", "#BPMS:0=15;", "#OFFSET:0;", "#BPMS:0=120;#STOPS:0=2;"]
        .map(|tags| format!("#NOTEDATA:;{tags}#NOTES:\n0000\n1000\n0000\n0000;"));
    let song = read("a.ssc", format!("#OFFSET:-1;#BPMS:0=60;#STOPS:0=0.5;{}", charts.concat())).unwrap();
    assert_eq!(Vec::from_iter(song.charts.iter().map(|chart| chart.notes[0].at.0)), [2.5, 5.0, 1.5, 3.5]);
}

#[test]
fn a_tempo_map_turns_times_into_beats_and_moves_with_a_nudge() {
    let song = song("a.ssc", "#BPMS:0=60,2=120;#STOPS:1=1;#WARPS:4=2;", "2000 3000");
    let chart = &song.corrected(&Correction::new(None, 0, Seconds(0.25))).charts[0];
    let map = &chart.tempo_map;
    let beats = [-1.0, 0.5, 1.5, 2.5, 3.5, 4.0, 5.0].map(|time| map.beat_at(Seconds(time + 0.25)));
    assert_eq!(beats, [-1.0, 0.5, 1.0, 1.5, 3.0, 6.0, 8.0]);
    assert_eq!([-1.0, 1.0, 5.0, 8.0].map(|beat| map.time_at(beat).0), [-0.75, 1.25, 4.25, 5.25]);
    assert_eq!([0.0, 2.0, 4.0].map(|beat| map.bpm_at(beat)), [Some(Bpm(60.0)), Some(Bpm(120.0)), None]);
    assert_eq!(Vec::from_iter(map.pauses().map(|pause| pause.start)), [Seconds(1.25)]);
    assert_eq!(written(chart), ["0.25-3.25 0 Hold"]);
}
