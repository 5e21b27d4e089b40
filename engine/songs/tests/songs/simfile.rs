//! What each timing tag means, and what is refused.

use std::fs::File;

use hecatia_songs::{Bpm, Pause, PauseKind, Seconds, Song, Timing, limits};

use crate::support::{Disk, assert_near, mistakes, notes, read};

fn timing(tags: &str) -> Timing {
    read("a.ssc", format!("{tags}\n{}", notes(4))).unwrap().timing
}

#[track_caller]
fn assert_beats(tags: &str, expected: &[f64]) {
    assert_near(&timing(tags).beats, expected, 1e-6);
}

#[test]
fn a_stop_follows_its_beat_and_a_delay_comes_before_it() {
    let timing = timing("#BPMS:0=60;#STOPS:1=0.5;#DELAYS:1=0.25;");
    assert_near(&timing.beats, &[0.0, 1.25, 2.75], 1e-9);
    let pause =
        |kind, start, length| Pause { kind, beat: 1.0, start: Seconds(start), length: Seconds(length) };
    assert_eq!(timing.pauses, [pause(PauseKind::Delay, 1.0, 0.25), pause(PauseKind::Stop, 1.25, 0.5)]);
}

#[test]
fn warps_negative_tempos_and_negative_stops_all_skip_beats() {
    for tags in [
        "#BPMS:0=60;#WARPS:1=2;",
        "#BPMS:0=60;#WARPS:1=1.5,1.5=0.25,2=1;",
        "#VERSION:0.6;#BPMS:0=60;#WARPS:1=3;",
        "#BPMS:0=60,1=-60,2=60;",
        "#BPMS:0=60,1=10000000,3=60;",
        "#BPMS:0=60;#STOPS:1=-2;",
    ] {
        let timing = timing(tags);
        assert_near(&timing.beats, &[0.0, 1.0, 1.0, 1.0, 2.0], 1e-9);
        assert_eq!((0..16).filter(|&beat| timing.is_skipped(beat)).collect::<Vec<_>>(), [1, 2], "{tags}");
        assert_eq!(timing.pauses, []);
    }
}

#[test]
fn a_stop_in_a_warp_is_heard_but_one_in_negative_time_first_repays_it() {
    assert_beats("#BPMS:0=60;#WARPS:1=2;#STOPS:2=0.5;", &[0.0, 1.0, 1.0, 1.5, 2.5]);
    let repaid = timing("#BPMS:0=60,1=-60,2=60;#STOPS:2=1.5;");
    assert_near(&repaid.beats, &[0.0, 1.0, 1.0, 2.5], 1e-9);
    assert_eq!(repaid.pauses[0].length, Seconds(0.5));
}

#[test]
fn the_opening_tempo_is_the_first_that_is_heard() {
    assert_eq!(timing("#BPMS:0=-100,1=150;").bpm, Bpm(150.0));
    assert_eq!(timing("#BPMS:0=100,1=150;#WARPS:0=2;").bpm, Bpm(150.0));
    assert_eq!(timing("#BPMS:0=100,0.5=150;").bpm, Bpm(100.0));
}

#[test]
fn a_song_that_ends_on_a_negative_tempo_ends_there() {
    assert_eq!(timing("#BPMS:0=60,4=-60;").beats.len(), 5);
}

#[test]
fn untidy_lists_mean_what_their_authors_meant() {
    assert_beats("#BPMS:2=120,0=30,0=60,;#FREEZES:48r=1;#OFFSET:;", &[0.0, 1.0, 3.0, 3.5]);
    assert_beats("#BPMS:-4=30,-1=60;#STOPS:-1=0.5;", &[0.5, 1.5]);
    assert_beats("#BPMS:4=60;", &[0.0, 1.0]);
}

#[test]
fn the_first_chart_with_tempos_of_its_own_takes_only_the_offset_from_the_song() {
    let song = "#OFFSET:-1;#BPMS:0=60;#STOPS:0=5;#NOTEDATA:;";
    assert_beats(&format!("{song}#BPMS:0=120;"), &[1.0, 1.5]);
    assert_beats(&format!("{song}#BPMS:0=120;#OFFSET:-2;"), &[2.0, 2.5]);
    assert_beats(&format!("{song}#OFFSET:-2;"), &[2.0, 8.0]);
    assert_beats(&format!("{song}#NOTES:1000;#NOTEDATA:;#BPMS:0=nonsense;"), &[1.0, 7.0]);
    assert_beats(&format!("#VERSION:0.6;{song}#BPMS:0=120;"), &[1.0, 7.0]);
}

#[test]
fn time_signatures_move_the_bar_lines() {
    assert_eq!(timing("#BPMS:0=60;").bar_lines, [0, 4, 8, 12]);
    let timing = timing("#BPMS:0=60;#TIMESIGNATURES:0=3=4,6=7=8;");
    assert_eq!(timing.bar_lines, [0, 3, 6, 13]);
    assert!(timing.is_bar_line(3) && !timing.is_bar_line(4));

    let song = read("a.sm", "#BPMS:0=60;\n#TIMESIGNATURES:0=4=0;").unwrap();
    assert_eq!(song.warnings[0].line, Some(2));
}

#[test]
fn the_beats_reach_the_last_note_of_the_longest_chart() {
    let beats = |notes: &str| read("a.sm", format!("#BPMS:0=60;{notes}")).unwrap().timing.beats.len();
    assert_eq!(beats("#NOTES:a:b:c:1:0,0:\n0000\n,\n0000\n1000\n,\n0000\n;"), 7);
    assert_eq!(beats("#NOTES:a:b:c:1:0,0:\n0000\n,\n0000\n1000\n0000\n&\n1000\n,\n0000;"), 7);
    assert_eq!(beats(&(notes(1) + &notes(3) + &notes(2))), 12);
}

#[test]
fn a_hundred_tempo_changes_leave_no_error_after_ten_minutes() {
    let bpm = |change: usize| 100.0 + (change * 37 % 90) as f64 + 0.123;
    let tempos: Vec<_> = (0..100).map(|change| format!("{}={}", change * 16, bpm(change))).collect();
    let song = read("a.sm", format!("#BPMS:{};{}", tempos.join(","), notes(401))).unwrap();
    let end: f64 = (0..100).map(|change| 16.0 * 60.0 / bpm(change)).sum();
    assert!(end > 600.0);
    assert_near(&song.timing.beats[1600..], &[end], 1e-6);
}

#[test]
fn names_keep_their_colons_hashes_and_escapes() {
    let title = |tags: &str| read("file.sm", format!("{tags}\n#BPMS:0=60;")).unwrap().details.title;
    assert_eq!(title(r"#TITLE: Re:Start #1\; a\\b \// c/d ;").native, r"Re:Start #1; a\b // c/d");
    assert_eq!(title("#TITLE:;").native, "file");
    assert_eq!(title("#TITLE:桜;#TITLETRANSLIT:Sakura;").latin(), "Sakura");
}

#[test]
fn a_song_with_no_tempo_is_an_error_at_its_line() {
    for (text, message) in [
        ("#TITLE:a;", "a.sm: it has no #BPMS, so no tempo"),
        ("\n#BPMS:;", "a.sm:2: #BPMS is empty, so there is no tempo"),
        ("#BPMS:0=fast,5;", "a.sm:1: `0=fast` is not a tempo, BEAT=BPM"),
        ("#BPMS:0=0;", "a.sm:1: `0=0` is not a tempo, BEAT=BPM"),
        ("#BPMS:0=NaN;", "a.sm:1: `0=NaN` is not a tempo, BEAT=BPM"),
        ("#BPMS:0=-120;", "a.sm:1: its warps or negative tempos skip the whole song"),
        ("#BPMS:0=120;#WARPS:0=1e30;", "a.sm:1: its warps or negative tempos skip the whole song"),
    ] {
        let problem = read("a.sm", text).unwrap_err().to_string();
        assert!(problem.ends_with(message), "{problem}");
    }
}

#[test]
fn what_is_over_a_limit_is_refused() {
    let tempos = |count| format!("#BPMS:{};", "0=120,".repeat(count));
    assert!(read("a.sm", tempos(limits::TIMING_EVENTS)).is_ok());
    for (text, limit) in [
        (tempos(limits::TIMING_EVENTS + 1), "20000 timing events"),
        (format!("#BPMS:0=120;{}", "#NOTES:1;".repeat(limits::CHARTS + 1)), "256 charts"),
        (format!("#BPMS:0=120;#NOTES:{};", "1111\n".repeat(limits::NOTES / 4 + 1)), "1000000 notes"),
        (
            format!(
                "#BPMS:{};{}",
                String::from_iter((0..limits::TIMING_EVENTS).map(|beat| format!("{beat}=9,"))),
                "#NOTEDATA:;#OFFSET:1;".repeat(25)
            ),
            "500000 timing events",
        ),
        ("#A:;".repeat(limits::TAGS + 1), "20000 tags"),
        (format!("#BPMS:0=120;#NOTES:{}1;", ",".repeat(limits::BEATS / 4)), "100000 beats"),
    ] {
        assert!(read("a.sm", text).unwrap_err().cause.ends_with(limit), "{limit}");
    }
    let disk = Disk::new();
    File::create(disk.path("a.sm")).unwrap().set_len(limits::SIMFILE_BYTES + 1).unwrap();
    assert_eq!(Song::read(&disk.path("a.sm"), &[]).unwrap_err().cause, "it is over the limit of 16 MiB");
}

#[test]
fn a_bad_entry_is_passed_over_with_a_warning_at_its_line() {
    for (tags, second_beat, warning) in [
        ("#BPMS:0=60, // fine\n\n0.5=fast;", 1.0, "3: `0.5=fast` is not a tempo, BEAT=BPM; it is skipped"),
        ("#BPMS:0=60,5;", 1.0, "1: `5` is not a tempo, BEAT=BPM; it is skipped"),
        ("#BPMS:0=0,4=60;", 1.0, "1: `0=0` is not a tempo, BEAT=BPM; it is skipped"),
        ("#BPMS:0=60bpm;", 1.0, "1: `0=60bpm` is not a tempo, BEAT=BPM; only its numbers are read"),
        ("#BPMS:0=60;\r#STOPS:0=inf;", 1.0, "2: `0=inf` is not a stop, BEAT=SECONDS; it is skipped"),
        (
            "#BPMS:0=60;#STOPS:0b=0.5e;",
            1.5,
            "1: `0b=0.5e` is not a stop, BEAT=SECONDS; only its numbers are read",
        ),
        ("#BPMS:0=60;#DELAYS:1=1=1,1=2;", 3.0, "1: `1=1=1` is not a delay, BEAT=SECONDS; it is skipped"),
        ("#BPMS:0=60;#WARPS:=1;", 1.0, "1: `=1` is not a warp, BEAT=BEATS; it is skipped"),
        (
            "#BPMS:0=60;\r\n#OFFSET:0,09;",
            1.0,
            "2: `0,09` is not an offset in seconds, such as -0.25; it is read as 0",
        ),
        (
            "#BPMS:0=60;#OFFSET:late;",
            1.0,
            "1: `late` is not an offset in seconds, such as -0.25; it is skipped",
        ),
    ] {
        let song = read("a.sm", tags).unwrap();
        assert_eq!(
            (song.timing.beats[1], mistakes(&song)),
            (Seconds(second_beat), vec![warning.to_owned()]),
            "{tags}"
        );
    }
    let many = mistakes(&read("a.sm", format!("#BPMS:0=60{};", ",\nx".repeat(60))).unwrap());
    assert_eq!((many.len(), &*many[limits::WARNINGS]), (limits::WARNINGS + 1, "0: it has 10 more mistakes"));
}

/// Returns an `.ssc` chart of eight beats.
fn chart(tags: &str) -> String {
    format!("#NOTEDATA:;{tags}#NOTES:\n1000\n0100\n0010\n0001\n,\n1000\n0100\n0010\n0001\n;")
}

#[test]
fn a_first_chart_at_a_fraction_of_the_tempo_does_not_time_the_song() {
    let slow = chart("#BPMS:0=30;#SCROLLS:0=4;");
    for text in [
        format!("#BPMS:0=120;{slow}"),
        format!("#BPMS:0=120;{}", chart("#BPMS:0=1.875;")),
        format!("#BPMS:0=120;{}", chart("#BPMS:0=60;")),
        format!("#BPMS:0=120;{}", chart("#BPMS:0=90;#SCROLLS:0=1.333333;")),
        format!("#BPMS:0=120;{}", chart("#BPMS:0=120,1=15;")),
        format!("#BPMS:0=120;{}", chart("#BPMS:0=30,0.25=120;")),
        format!("#DISPLAYBPM:30:120;#BPMS:0=120;{slow}"),
        // Only another chart has the song's tempo, or nothing has.
        format!("#DISPLAYBPM:120;#BPMS:0=30;{slow}{}{}", chart("#BPMS:0=60;"), chart("#BPMS:0=120;")),
        format!("#DISPLAYBPM:120;#BPMS:0=30;{slow}"),
        // The song's own tags are out of step with the notes.
        format!(
            "#OFFSET:0.06;#BPMS:0=120;{}{}",
            chart("#OFFSET:0;#BPMS:0=30;"),
            chart("#OFFSET:0;#BPMS:0=120;")
        ),
    ] {
        let song = read("a.ssc", &text).unwrap();
        assert_eq!(song.timing.bpm, Bpm(120.0), "{text}");
        assert_near(&song.timing.beats, &[0.0, 0.5, 1.0, 1.5], 1e-9);
        assert!(song.timing.beats.last() >= song.charts[0].notes.last().map(|note| &note.at), "{text}");
    }
}

#[test]
fn a_first_chart_that_is_only_slower_or_slow_for_a_while_times_the_song() {
    for (song, tags, bpm) in [
        ("", "#BPMS:0=100;", 100.0),
        ("", "#BPMS:0=60,1=120;", 60.0),
        ("", "#BPMS:0=30,0.25=131;", 30.0),
        ("#DISPLAYBPM:60;", "#BPMS:0=60;", 60.0),
    ] {
        assert_eq!(
            read("a.ssc", format!("{song}#BPMS:0=120;{}", chart(tags))).unwrap().timing.bpm,
            Bpm(bpm),
            "{tags}"
        );
    }
}

#[test]
fn a_chart_with_no_tempo_takes_the_songs_or_is_left_out() {
    let song = read("a.ssc", format!("#BPMS:0=120;{}", chart("#BPMS:0=0;"))).unwrap();
    assert_eq!(song.charts[0].notes[1].at, Seconds(0.5));
    assert!(mistakes(&song)[1].ends_with("the chart takes the song's timing"));

    let song = read("a.ssc", chart("") + &chart("#BPMS:0=90;")).unwrap();
    assert_eq!((song.timing.bpm, song.charts.len()), (Bpm(90.0), 1));
    assert_eq!(mistakes(&song), ["1: this chart has no tempo; it is left out"]);
}
