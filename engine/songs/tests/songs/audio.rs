//! Decoding, seeking and loudness.

use std::f32::consts::TAU;
use std::fs;
use std::path::{Path, PathBuf};

use hecatia_songs::{Decoder, Frame, Loudness, Lufs, Seconds, Song, Start};

use crate::support::{Disk, patch, sample};

const RATE: u32 = 44_100;
pub const ENCODED: [&str; 5] =
    ["pings.ogg", "pings.flac", "pings-info.mp3", "pings-xing.mp3", "pings-untagged.mp3"];

/// Each with the most frames of padding that are left at its end.
pub const ALSO_ENCODED: [(&str, usize); 5] = [
    ("pings.opus", 0),
    ("pings-opus.m4a", 960),
    ("pings-aac.m4a", 1024),
    ("pings-alac.m4a", 0),
    ("pings-ima.wav", 2041),
];

/// What the samples were encoded from: four rising notes in two seconds.
fn pings() -> Vec<f32> {
    pings_at(RATE)
}

fn pings_at(rate: u32) -> Vec<f32> {
    let ping = |frame: u32| {
        let note = frame / (rate / 2) + 1;
        let age = (frame % (rate / 2)) as f32 / rate as f32 - 0.25;
        if age < 0.0 { 0.0 } else { 0.5 * (TAU * 440.0 * note as f32 * age).sin() * (-30.0 * age).exp() }
    };
    (0..2 * rate).map(ping).collect()
}

fn every_format(disk: &Disk) -> Vec<PathBuf> {
    ENCODED.map(sample).into_iter().chain([disk.wav("pings.wav", RATE, 1, &pings())]).collect()
}

pub fn rest_of(decoder: &mut Decoder) -> Vec<Frame> {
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

    let mut bytes = fs::read(sample("pings-aac.m4a")).unwrap();
    bytes[3000..4000].fill(0x55);
    assert_eq!(lateness(&decode(&Disk::new().write("a.m4a", bytes)), 66_150), 0);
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

/// Returns how large the difference from the pings is, as a share of their energy. One frame late is over 0.02.
fn distortion(frames: &[Frame], rate: u32, from: usize) -> f32 {
    let pings = &pings_at(rate)[from..];
    let error: f32 = frames.iter().zip(pings).map(|(frame, ping)| (frame[0] - ping).powi(2)).sum();
    error / pings.iter().map(|ping| ping * ping).sum::<f32>()
}

#[test]
fn opus_aac_alac_and_adpcm_start_and_seek_on_their_frame() {
    for (name, padding) in ALSO_ENCODED {
        for start in [Start::Trimmed, Start::AsInStepMania] {
            let mut decoder = Decoder::open(&sample(name), start).unwrap();
            let rate = decoder.sample_rate();
            for from in [0, 56_001, 11_000, 70_000] {
                decoder.seek(Seconds(from as f64 / f64::from(rate))).unwrap();
                let frames = rest_of(&mut decoder);
                let length = 2 * rate as usize;
                assert!(
                    (length..=length + padding).contains(&(from + frames.len())),
                    "{name} has {}",
                    frames.len()
                );
                assert!(
                    distortion(&frames, rate, from) < 0.02,
                    "{name} from {from}: {}",
                    distortion(&frames, rate, from)
                );
            }
        }
    }
}

#[test]
fn an_m4a_from_itunes_gives_its_delay_in_a_tag() {
    let boxed =
        |name: &[u8], contents: &[u8]| [&(contents.len() as u32 + 8).to_be_bytes(), name, contents].concat();
    let mut bytes = fs::read(sample("pings-aac.m4a")).unwrap();
    patch(&mut bytes, b"edts", b"free");
    let disk = Disk::new();
    assert_eq!(lateness(&decode(&disk.write("a.m4a", &bytes)), 0), 1024);

    // The sample ends with its `moov`, which ends with its `udta`.
    let start_of = |name: &[u8]| bytes.windows(4).rposition(|word| word == name).unwrap() - 4;
    let tag = [
        boxed(b"mean", b"\0\0\0\0com.apple.iTunes"),
        boxed(b"name", b"\0\0\0\0iTunSMPB"),
        boxed(b"data", b"\0\0\0\x01\0\0\0\0 00000000 00000400 00000378 0000000000015888"),
    ];
    let list = boxed(b"ilst", &boxed(b"----", &tag.concat()));
    let user_data = boxed(b"udta", &boxed(b"meta", &[&[0; 4], &list[..]].concat()));
    let movie = boxed(b"moov", &[&bytes[start_of(b"moov") + 8..start_of(b"udta")], &user_data].concat());
    assert_eq!(lateness(&decode(&disk.write("a.m4a", [&bytes[..start_of(b"moov")], &movie].concat())), 0), 0);
}

#[test]
fn an_mp3_in_a_riff_wrapper_is_the_same_as_the_bare_one() {
    let mp3 = fs::read(sample("pings-xing.mp3")).unwrap();
    let chunk = |name: &[u8], contents: &[u8]| {
        [name, &(contents.len() as u32).to_le_bytes(), contents, &[0][..contents.len() % 2]].concat()
    };
    let wave = chunk(
        b"RIFF",
        &[&b"WAVE"[..], &chunk(b"fmt ", &[0x55, 0, 1, 0]), &chunk(b"odd ", b"x"), &chunk(b"data", &mp3)]
            .concat(),
    );
    let tagged = [&b"ID3\x03\0\0\0\0\0\x02\0\0"[..], &wave].concat();
    let older = chunk(b"RIFF", &[&b"RMP3"[..], &chunk(b"data", &mp3)].concat());
    for bytes in [wave, tagged, older] {
        assert!(decode(&Disk::new().write("a.wav", bytes)) == decode(&sample("pings-xing.mp3")));
    }
}

#[test]
fn an_aiff_is_read() {
    // One channel, two frames, 16 bits, 44,100 Hz.
    let aiff = b"FORM\0\0\0\x32AIFFCOMM\0\0\0\x12\0\x01\0\0\0\x02\0\x10\x40\x0e\xac\x44\0\0\0\0\0\0SSND\0\0\0\x0c\0\0\0\0\0\0\0\0\x40\0\xc0\0";
    assert_eq!(decode(&Disk::new().write("a.aiff", aiff)), [[0.5; 2], [-0.5; 2]]);
}
