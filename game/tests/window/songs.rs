//! One of the player's own songs, as it comes out of the sound server.

use std::fs::{self, File};

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::desk::{Desk, start, wait_for};
use crate::practice::PracticeMenu;

/// It slows from 150 to 100 BPM at beat 4, where it stops for half a second, and it is two bars long.
const SIMFILE: &str = "#TITLE:Pips;#MUSIC:PIPS.wav;#OFFSET:0;#BPMS:0=150,4=100;#STOPS:4=0.5;";
const BEATS: [f64; 9] = [0.0, 0.4, 0.8, 1.2, 1.6, 2.7, 3.3, 3.9, 4.5];

#[test]
fn a_song_is_heard_on_the_beats_of_its_simfile_and_comes_round_again_on_a_bar_line() {
    let desk = Desk::with_sound();
    fs::create_dir(desk.path("song")).unwrap();
    fs::write(desk.path("song/pips.sm"), SIMFILE).unwrap();
    let spec =
        WavSpec { channels: 1, sample_rate: 22_050, bits_per_sample: 16, sample_format: SampleFormat::Int };
    let mut wav = WavWriter::create(desk.path("song/pips.wav"), spec).unwrap();
    for time in (0..(BEATS[8] * 22_050.0) as u32).map(|frame| f64::from(frame) / 22_050.0) {
        let is_pip = BEATS.iter().any(|beat| (0.0..0.1).contains(&(time - beat)));
        wav.write_sample(if is_pip { (9000.0 * (time * 6000.0).cos()) as i16 } else { 0 }).unwrap();
    }
    wav.finalize().unwrap();
    fs::write(desk.path("settings.toml"), "effects-volume = 0\nmetronome-volume = 0").unwrap();
    let record = "-d out.monitor --raw --format=s16le --rate=8000 --channels=1 --latency-msec=50";
    let _recorder = start(
        desk.command("parec").args(record.split(' ')).stdout(File::create(desk.path("heard")).unwrap()),
    );
    let game = PracticeMenu::start(&desk, &["--song", "song"]);

    let wanted = BEATS.windows(2).map(|pair| pair[1] - pair[0]).cycle();
    let traced: Vec<f64> = (0..14).map(|beat| game.heard_at(beat) / 1000.0).collect();
    let heard = wait_for("the pips", || {
        let bytes = fs::read(desk.path("heard")).unwrap();
        let loud =
            (0..).zip(bytes.as_chunks().0).filter(|it| i16::from_le_bytes(*it.1).unsigned_abs() > 1000);
        let mut starts: Vec<f64> = loud.map(|(frame, _)| f64::from(frame) / 8000.0).collect();
        starts.dedup_by(|later, first| *later - *first < 0.2);
        Some(starts).filter(|starts| starts.len() >= 14)
    });
    for times in [&traced, &heard] {
        // A busy machine can stall the stream, which moves one gap.
        let true_gaps =
            times.windows(2).zip(wanted.clone()).filter(|(pair, gap)| (pair[1] - pair[0] - gap).abs() < 0.02);
        assert!(true_gaps.count() >= 10, "{traced:?} {heard:?}");
    }
}
