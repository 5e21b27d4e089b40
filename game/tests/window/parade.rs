//! Mock mats dance a parade.

use std::fs;
use std::time::{Duration, UNIX_EPOCH};

use hound::{SampleFormat, WavSpec, WavWriter};
use serde_json::{Value, json};

use crate::desk::{Desk, wait_for};
use crate::mocks::{Mocks, Pad, numbered, pause};
use crate::practice::PracticeMenu;

/// At 150 BPM, with a stop of 0.3 s on beat 4 and 100 BPM from beat 8. It has taps, both jumps that a four-panel pad
/// works the menus with, a hold and a mine.
const SIMFILE: &str =
    "#MUSIC:a.wav;#OFFSET:-0.25;#BPMS:0=150,8=100;#STOPS:4=0.3;#NOTES:dance-single::Easy:3::
1000\n0100\n0010\n0001\n,1001\n0110\n1000\n0001\n,2000\n0M00\n3000\n0010\n,0100\n0001\n1000\n0010\n;";
/// Each row's lanes, and the milliseconds of the audio at which the feet land and lift.
const STEPS: [(&[usize], u64, u64); 14] = [
    (&[0], 250, 370),
    (&[1], 650, 770),
    (&[2], 1050, 1170),
    (&[3], 1450, 1570),
    (&[0, 3], 1850, 1970),
    (&[1, 2], 2550, 2670),
    (&[0], 2950, 3070),
    (&[3], 3350, 3470),
    (&[0], 3750, 4950),
    (&[2], 5550, 5670),
    (&[1], 6150, 6270),
    (&[3], 6750, 6870),
    (&[0], 7350, 7470),
    (&[2], 7950, 8070),
];

fn write_song(desk: &Desk, title: &str) {
    let folder = desk.path("songs/Pack").join(title);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("a.sm"), format!("#TITLE:{title};{SIMFILE}")).unwrap();
    let spec =
        WavSpec { channels: 1, sample_rate: 8000, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut wav = WavWriter::create(folder.join("a.wav"), spec).unwrap();
    for frame in 0..72_000 {
        wav.write_sample((3000.0 * (f64::from(frame) / 3.0).sin()) as i16).unwrap();
    }
    wav.finalize().unwrap();
}

/// Dances the parade that has this place among those of the trace. Returns its score and its judged rows.
fn dance(
    game: &PracticeMenu,
    mat: &Pad,
    arrows: [u16; 4],
    parade: usize,
    late_millis: u64,
) -> (Value, Vec<Value>) {
    let zero = wait_for("the music", || game.traced("parade").get(parade)?["unix_ms"].as_f64());
    for (lanes, down, up) in STEPS {
        let codes: Vec<_> = lanes.iter().map(|&lane| arrows[lane]).collect();
        for (millis, is_down) in [(down, true), (up, false)] {
            let due = Duration::from_secs_f64(zero / 1000.0) + Duration::from_millis(millis + late_millis);
            std::thread::sleep(due.saturating_sub(UNIX_EPOCH.elapsed().unwrap()));
            mat.stamped(&codes, is_down, due);
        }
    }
    let score = wait_for("the score", || game.traced("score").get(parade).cloned());
    // The results take no step for their first second.
    std::thread::sleep(Duration::from_millis(1200));
    (score, game.traced("judged").split_off(parade * STEPS.len()))
}

/// Goes from the title to the chart menu of the first song.
fn choose_the_first_song(game: &PracticeMenu, left: impl Fn(), confirm: impl Fn()) {
    game.expect("showing", "title");
    for _ in 0..4 {
        left();
    }
    confirm();
    game.expect("song", "First");
    confirm();
    game.expect("showing", "charts");
}

#[test]
fn a_mat_that_steps_on_time_scores_in_full_and_one_60_ms_late_gets_greats() {
    let mut desk = Desk::with_sound();
    write_song(&desk, "First");
    fs::write(desk.path("settings.toml"), "calibration-offered = true").unwrap();
    let mocks = Mocks::on(&mut desk);
    let mat = mocks.plug_mat("L-Tek", (0x03eb, 0x8041), 12, &[]);
    let arrows @ [left, down, ..] = [1, 4, 3, 2].map(numbered);
    let start = numbered(12);
    let game = PracticeMenu::start(&desk, &["--title"]);
    choose_the_first_song(&game, || mat.tap(left), || mat.tap(start));
    mat.tap(start);
    let (score, rows) = dance(&game, &mat, arrows, 0, 0);
    assert!(score["percent"].as_f64().unwrap() >= 99.0, "{score} {rows:?}");

    mat.tap(down);
    mat.tap(start);
    let (score, rows) = dance(&game, &mat, arrows, 1, 60);
    assert!(rows.len() == STEPS.len() && rows.iter().all(|row| row["judgement"] == "great"), "{rows:?}");
    // Fourteen Greats and a hold are 33 of 75 points.
    assert_eq!(score["percent"], 44.0);
    let kept: Value = serde_json::from_slice(&fs::read(desk.path("parade.json")).unwrap()).unwrap();
    let bests: Vec<_> = kept["bests"].as_object().unwrap().values().collect();
    assert!(bests.len() == 1 && bests[0]["percentage"].as_u64().unwrap() >= 9900, "{kept}");
}

#[test]
fn a_four_panel_pad_goes_from_a_first_start_through_the_set_up_and_a_song_to_the_next_song() {
    let mut desk = Desk::with_sound();
    write_song(&desk, "First");
    write_song(&desk, "Second");
    let mocks = Mocks::on(&mut desk);
    let pad = mocks.plug_mat("FSR pad", (0x16c0, 0x0487), 12, &[]);
    let arrows @ [left, down, up, right] = [2, 4, 1, 3].map(numbered);
    let jump = |codes| pad.jump(codes);
    let game = PracticeMenu::start(&desk, &["--title"]);
    for (asked, arrow) in ["left", "down", "up", "right"].into_iter().zip(arrows) {
        game.expect("asks", asked);
        pause();
        pad.tap(arrow);
    }
    game.expect("asks", "select");
    jump([left, right]);
    game.expect("pads", json!([{"name": "FSR pad", "kind": "mat"}]));
    choose_the_first_song(&game, || pad.tap(left), || jump([left, right]));
    jump([left, right]);

    // She turns down the offer to calibrate.
    game.expect("showing", "menu");
    jump([up, down]);
    let (score, rows) = dance(&game, &pad, arrows, 0, 0);
    assert!(score["percent"].as_f64().unwrap() >= 99.0, "{score} {rows:?}");
    jump([left, right]);
    game.expect("showing", "songs");
    pad.tap(down);
    game.expect("song", "Second");
    jump([left, right]);
    game.expect("showing", "charts");
    jump([left, right]);
    assert_eq!(wait_for("the next song", || game.traced("parade").get(1).cloned())["title"], "Second");

    // Staying on Up and Down pauses it.
    pad.stamped(&[up, down], true, UNIX_EPOCH.elapsed().unwrap());
    game.expect("showing", "parade-pause");
}
