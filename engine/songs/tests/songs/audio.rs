//! Decoding, seeking and loudness.

use std::f32::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use hecatia_songs::{Decoder, Frame, Loudness, Lufs, Seconds, Song, Start};

use crate::support::{Disk, sample};

const RATE: u32 = 44_100;
pub const ENCODED: [&str; 5] =
    ["pings.ogg", "pings.flac", "pings-info.mp3", "pings-xing.mp3", "pings-untagged.mp3"];

/// What the samples were encoded from: four rising notes in two seconds.
fn pings() -> Vec<f32> {
    let ping = |frame: u32| {
        let note = frame / (RATE / 2) + 1;
        let age = (frame % (RATE / 2)) as f32 / RATE as f32 - 0.25;
        if age < 0.0 { 0.0 } else { 0.5 * (TAU * 440.0 * note as f32 * age).sin() * (-30.0 * age).exp() }
    };
    (0..2 * RATE).map(ping).collect()
}

fn every_format(disk: &Disk) -> Vec<PathBuf> {
    ENCODED.map(sample).into_iter().chain([disk.wav("pings.wav", RATE, 1, &pings())]).collect()
}

fn rest_of(decoder: &mut Decoder) -> Vec<Frame> {
    let mut frames = Vec::new();
    let mut piece = [[0.0; 2]; 999];
    while let count @ 1.. = decoder.read(&mut piece).unwrap() {
        frames.extend(&piece[..count]);
    }
    frames
}

fn decode(path: &Path) -> Vec<Frame> {
    rest_of(&mut Decoder::open(path, Start::Trimmed).unwrap())
}

/// How many frames late the pings are from frame `from` on, to within 3,000.
fn lateness(frames: &[Frame], from: usize) -> usize {
    let pings = pings();
    let error = |late: usize| -> f32 {
        let pairs = frames[from + late..].iter().zip(&pings[from..from + 14_000]).step_by(7);
        pairs.map(|(frame, ping)| (frame[1] - ping).powi(2)).sum()
    };
    (0..3000).min_by(|&a, &b| error(a).total_cmp(&error(b))).unwrap()
}

#[test]
fn every_format_starts_on_the_same_frame_as_its_source() {
    for path in every_format(&Disk::new()) {
        let frames = decode(&path);
        assert_eq!(lateness(&frames, 0), 0, "{path:?}");
        let padding = if path.ends_with("pings-untagged.mp3") { 0..2304 } else { 0..1 };
        assert!(padding.contains(&(frames.len() - pings().len())), "{path:?} has {}", frames.len());
    }
}

#[test]
fn a_simfiles_mp3_keeps_the_lead_in_that_stepmania_plays() {
    for (name, late) in ENCODED.into_iter().zip([0, 0, 1105 + 1152, 1105, 1105]) {
        let disk = Disk::new();
        disk.write(name, fs::read(sample(name)).unwrap());
        let audio = Song::read(&disk.write("a.sm", "#BPMS:0=120;"), &[]).unwrap().audio.unwrap();
        let frames = rest_of(&mut audio.open().unwrap());
        assert_eq!(lateness(&frames, 0), late, "{name}");
        assert_eq!(audio.length, Some(Seconds(frames.len() as f64 / f64::from(RATE))), "{name}");
    }
}

#[test]
fn a_seek_lands_on_its_frame() {
    for path in every_format(&Disk::new()) {
        for start in [Start::Trimmed, Start::AsInStepMania] {
            let mut decoder = Decoder::open(&path, start).unwrap();
            let whole = rest_of(&mut decoder);
            for frame in [77_777, 0, 56_001, 500_000, 11_500, 34_000, 88_199] {
                decoder.seek(Seconds(frame as f64 / f64::from(RATE))).unwrap();
                let rest = rest_of(&mut decoder);
                let expected = whole.get(frame..).unwrap_or_default();
                assert_eq!(rest.len(), expected.len(), "{path:?} at {frame}");
                assert!(
                    rest.iter().zip(expected).all(|(a, b)| (a[0] - b[0]).abs() < 1e-4),
                    "{path:?} at {frame}"
                );
            }
        }
    }
}

#[test]
fn the_music_after_some_damage_is_still_on_time() {
    let mut bytes = fs::read(sample("pings.flac")).unwrap();
    let middle = bytes.len() / 3;
    bytes[middle..middle + 50].fill(0x55);
    let frames = decode(&Disk::new().write("a.flac", bytes));
    assert_eq!((lateness(&frames, 66_150), frames.len()), (0, pings().len()));
}

#[test]
fn any_channels_become_stereo_and_any_sample_a_number() {
    let disk = Disk::new();
    assert_eq!(decode(&disk.wav("a.wav", RATE, 2, &[0.5, -0.5, f32::NAN, 1e30])), [[0.5, -0.5], [0.0, 4.0]]);
    assert_eq!(decode(&disk.wav("a.wav", RATE, 3, &[0.25, 0.0, 0.5])), [[0.5, 0.25]]);
}

#[test]
fn loudness_matches_the_standards_tone_and_levelling_never_clips() {
    let disk = Disk::new();
    let simfile = disk.write("a.sm", "#MUSIC:a.wav;#BPMS:0=120;");
    let tone = |decibels: f32| {
        let wave =
            (0..96_000).map(|frame| 10f32.powf(decibels / 20.0) * (TAU * (frame % 48) as f32 / 48.0).sin());
        disk.wav("a.wav", 48_000, 1, &wave.collect::<Vec<_>>());
        Loudness::measure(&Song::read(&simfile, &[]).unwrap().audio.unwrap()).unwrap()
    };
    // By EBU Tech 3341, 1 kHz at -23 dBFS on both channels is -23 LUFS.
    assert!((tone(-23.0).integrated.0 + 23.0).abs() < 0.1);
    assert!((tone(-10.0).gain_to(Lufs(-16.0)) - 0.5).abs() < 0.01);
    assert!((tone(-3.0).gain_to(Lufs(6.0)) * tone(-3.0).peak - 1.0).abs() < 1e-6);
    assert!(tone(f32::NEG_INFINITY).gain_to(Lufs(-16.0)) < 4.0);
}
