//! Finding the beat in made-up music, whose timing is exact. `tools/check_tempo.py` measures real music.

use std::f64::consts::TAU;

use hecatia_songs::{Origin, Problem, Song};

use crate::support::{Disk, assert_near};

fn noise() -> impl FnMut() -> f64 {
    let mut state = 1u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as f64 / f64::from(1 << 23) - 1.0
    }
}

/// A drummer and a bass that changes its note each bar. The first beat is the last of a bar.
fn band(beats: &[f64], bar: usize, rate: u32) -> Vec<f32> {
    let mut noise = noise();
    let mut samples = vec![0.0; (beats[0] * f64::from(rate)) as usize];
    for (beat, span) in beats.windows(2).enumerate() {
        let bars = beat.div_ceil(bar);
        let place = (beat + bar - 1) % bar;
        let note = [110.0, 146.8, 130.8, 164.8][bars % 4];
        for frame in samples.len()..(span[1] * f64::from(rate)) as usize {
            let time = frame as f64 / f64::from(rate);
            let age = time - span[0];
            let drum =
                if place == 0 || place == 2 && bar == 4 { (TAU * 60.0 * age).cos() } else { 0.6 * noise() };
            let hat = 0.1 * noise() * (-80.0 * (age % ((span[1] - span[0]) / 2.0))).exp();
            samples.push((0.5 * drum * (-25.0 * age).exp() + hat + 0.1 * (TAU * note * time).sin()) as f32);
        }
    }
    samples
}

pub fn even_beats(bpm: f64) -> Vec<f64> {
    (0..=48).map(|beat| 0.2 + f64::from(beat) * 60.0 / bpm).collect()
}

fn listen(samples: &[f32], rate: u32) -> Result<Song, Problem> {
    Song::read(&Disk::new().wav("Jam.wav", rate, 1, samples), &[])
}

pub fn steady_song(bpm: f64) -> Song {
    listen(&band(&even_beats(bpm), 4, 22_050), 22_050).unwrap()
}

#[test]
fn finds_the_tempo_beats_and_bar_lines_at_any_sample_rate() {
    for (bpm, bar, rate) in [(128.0, 4, 44_100), (97.31, 4, 48_000), (161.7, 4, 22_050), (140.5, 3, 32_000)] {
        let beats = even_beats(bpm);
        let song = listen(&band(&beats, bar, rate), rate).unwrap();
        assert!((song.timing.bpm.0 - bpm).abs() < 0.03, "{:?} for {bpm}", song.timing.bpm);
        assert_near(&song.timing.beats, &beats[..48], 0.005);
        assert_eq!(song.timing.bar_lines[..2], [1, 1 + bar], "{bpm}");
        assert_eq!(
            (song.title(), song.origin, song.confidence.is_doubtful()),
            ("Jam", Origin::Steady, false)
        );
        assert!(song.loudness.is_some() && song.warnings.is_empty());
    }
}

#[test]
fn follows_a_band_that_speeds_up_and_slows_down() {
    let beats: Vec<f64> =
        (0..=128).map(|beat| 0.2 + 0.5 * f64::from(beat) + 0.15 * (f64::from(beat) / 12.0).sin()).collect();
    let song = listen(&band(&beats, 4, 22_050), 22_050).unwrap();
    assert_eq!(song.origin, Origin::Drifting);
    assert_near(&song.timing.beats, &beats[..127], 0.02);
}

#[test]
fn noise_is_doubtful_and_silence_or_a_blip_is_an_error() {
    let mut noise = noise();
    let hiss: Vec<f32> = (0..8000 * 30).map(|_| noise() as f32 / 4.0).collect();
    let song = listen(&hiss, 8000).unwrap();
    assert!(song.confidence.0 < 0.2, "{:?}", song.confidence);
    assert_eq!(song.warnings[0].cause, "its beat is hard to hear, and may need correcting");

    assert_eq!(listen(&[0.0; 80_000], 8000).unwrap_err().cause, "it is silent, so it has no beat");
    assert!(listen(&hiss[..8000], 8000).unwrap_err().cause.contains("too short"));
    assert!(listen(&[], 8000).is_err());
}
