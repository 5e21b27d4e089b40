//! The player's corrections.

use std::sync::LazyLock;

use hecatia_songs::{Bpm, Confidence, Correction, Seconds, Song, Tapped};
use proptest::prelude::*;

use crate::detection::steady_song;
use crate::fuzz::assert_sound;
use crate::support::{assert_near, read, seeded};

/// Beats at 0.2 s and each half second after, and bar lines from 0.7 s.
static SONG: LazyLock<Song> = LazyLock::new(|| steady_song(120.0));

/// Sixteen taps, up to 20 ms out.
fn tapping(first: f64, bpm: f64) -> Correction {
    let tap =
        |tap: usize| Seconds(first + tap as f64 * 60.0 / bpm + [0.02, -0.01, 0.0, -0.02, 0.015][tap % 5]);
    Correction::new(Tapped::from_taps(&(0..16).map(tap).collect::<Vec<_>>()), 0, Seconds(0.0))
}

#[test]
fn halving_and_doubling_keep_a_bar_line_and_undo_each_other() {
    let mut correction = Correction::default();
    correction.halve();
    let halved = SONG.corrected(&correction).timing;
    assert_near(&halved.beats, &[0.7, 1.7, 2.7], 0.005);
    assert_eq!((halved.bpm.0, &halved.bar_lines[..2]), (SONG.timing.bpm.0 / 2.0, &[0, 4][..]));
    correction.double();
    assert_eq!(SONG.corrected(&correction), *SONG);
    correction.double();
    let doubled = SONG.corrected(&correction).timing;
    assert_near(&doubled.beats, &[0.2, 0.45, 0.7], 0.005);
    assert_eq!(doubled.bar_lines[..2], [2, 6]);
}

#[test]
fn a_simfile_takes_only_the_nudge() {
    let song = read("a.sm", "#BPMS:0=60;#STOPS:0=1;").unwrap();
    let timing = song.corrected(&Correction::new(None, 1, Seconds(0.25))).timing;
    assert_eq!((timing.beats, timing.pauses[0].start), (vec![Seconds(0.25), Seconds(2.25)], Seconds(0.25)));
}

#[test]
fn taps_that_agree_with_the_pulse_keep_its_precision() {
    let off_beat = SONG.corrected(&tapping(4.98, 121.0));
    assert_eq!((off_beat.timing.bpm, off_beat.confidence), (SONG.timing.bpm, Confidence::CERTAIN));
    assert_near(&off_beat.timing.beats, &[0.45, 0.95], 0.005);
    assert_eq!(off_beat.timing.bar_lines[0], 1);
    assert!((SONG.corrected(&tapping(4.7, 81.0)).timing.bpm.0 - 80.0).abs() < 0.02);
}

#[test]
fn taps_that_do_not_agree_replace_it() {
    let timing = SONG.corrected(&tapping(3.3, 100.0)).timing;
    assert!((timing.bpm.0 - 100.0).abs() < 0.2);
    assert_near(&timing.beats, &[0.3, 0.9, 1.5], 0.02);
}

#[test]
fn a_missed_tap_or_a_bounce_is_forgiven_but_too_few_are_not() {
    let bpm = |taps: &[f64]| {
        Tapped::from_taps(&taps.iter().copied().map(Seconds).collect::<Vec<_>>())
            .map(|tapped| tapped.bpm.0.round())
    };
    assert_eq!(bpm(&[1.0, 1.5, 1.52, 2.0, 3.0, 3.5, 4.0]), Some(120.0));
    for taps in [&[][..], &[1.0], &[1.0, 1.5, 2.0], &[1.0; 8], &[f64::NAN; 8]] {
        assert_eq!(bpm(taps), None, "{taps:?}");
    }
}

#[test]
fn a_correction_is_saved_as_plain_data() {
    let tapped = Some(Tapped { bpm: Bpm(100.0), bar_line: Seconds(3.5) });
    let correction = Correction::new(tapped, -1, Seconds(0.01));
    let saved = r#"{"tapped":{"bpm":100.0,"bar_line":3.5},"doublings":-1,"nudge":0.01}"#;
    assert_eq!(serde_json::to_string(&correction).unwrap(), saved);
    assert_eq!(serde_json::from_str::<Correction>(saved).unwrap(), correction);
    assert_eq!(serde_json::from_str::<Correction>("{}").unwrap(), Correction::default());
}

fn any_number() -> impl Strategy<Value = f64> {
    prop_oneof![prop::num::f64::ANY, -10.0..700.0]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_correction_gives_a_sound_timing(taps in prop::option::of((any_number(), any_number())), doublings: i8, nudge in any_number()) {
        let tapped = taps.map(|(bpm, bar_line)| Tapped { bpm: Bpm(bpm), bar_line: Seconds(bar_line) });
        assert_sound(&SONG.corrected(&Correction::new(tapped, doublings, Seconds(nudge))).timing);
    }
}
