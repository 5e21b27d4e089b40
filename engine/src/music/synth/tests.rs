use std::f64::consts::TAU;

use super::super::{Beat, Performer, Score};

const RATES: [u32; 3] = [44_100, 48_000, 96_000];

/// The left side of one held note.
struct Recording {
    samples: Vec<f64>,
    rate: f64,
}

impl Recording {
    /// Records `seconds` of a note that lasts half a second.
    fn of(instrument: &str, pitch: &str, rate: u32, seconds: f64) -> Self {
        let text = format!(
            "format 1\ntempo 120\nbeats-per-bar 1\ninstrument it\n {instrument}\n\
             section all\n chords C\nplay all\n\
             effect note steps=1\n it {pitch}!"
        );
        let score = Score::parse(&text).unwrap();
        let mut performer = Performer::new(score.clone(), rate);
        performer.cue(score.effect("note").unwrap(), Beat(0.0), 0.0);
        let rate = f64::from(rate);
        let mut out = vec![[0.0; 2]; (seconds * rate) as usize];
        performer.render(&mut out);
        let samples = out.iter().map(|[left, _]| f64::from(*left)).collect();
        Self { samples, rate }
    }

    /// Returns the amplitude at `hertz` in the tenth of a second from `start`.
    fn amplitude(&self, hertz: f64, start: f64) -> f64 {
        let window = &self.samples[(start * self.rate) as usize..][..self.rate as usize / 10];
        let length = window.len() as f64;
        let mut real = 0.0;
        let mut imaginary = 0.0;
        for (index, sample) in window.iter().enumerate() {
            let hann = 1.0 - (TAU * index as f64 / length).cos();
            let (sin, cos) = (TAU * hertz * index as f64 / self.rate).sin_cos();
            real += hann * sample * cos;
            imaginary += hann * sample * sin;
        }
        2.0 * real.hypot(imaginary) / length
    }
}

fn decibels(ratio: f64) -> f64 {
    20.0 * ratio.log10()
}

#[test]
fn high_notes_have_no_audible_aliases() {
    for wave in ["saw", "pulse width=0.2", "triangle", "fm ratio=3 index=10"] {
        for rate in RATES {
            let note = Recording::of(wave, "A6", rate, 0.3);
            let harmonics = (1..60).map(|number| 1760.0 * f64::from(number));
            let (true_partials, too_high): (Vec<_>, Vec<_>) =
                harmonics.partition(|hertz| *hertz < note.rate / 2.0);
            let loudest = |partials: Vec<f64>| {
                let amplitudes = partials.iter().map(|hertz| note.amplitude(*hertz, 0.1));
                amplitudes.fold(0.0, f64::max)
            };
            // A partial that is too high and its alias give the same samples.
            let alias = decibels(loudest(too_high) / loudest(true_partials));
            assert!(alias < -60.0, "{wave} at {rate}: {alias} dB");
        }
    }
}

#[test]
fn strings_are_in_tune_within_two_cents() {
    let four_cents = (4.0_f64 / 1200.0).exp2();
    for (pitch, hertz) in [("A2", 110.0), ("A4", 440.0), ("A6", 1760.0)] {
        for rate in RATES {
            let note = Recording::of("pluck ring=5", pitch, rate, 0.3);
            let at = |hertz| note.amplitude(hertz, 0.1);
            let neighbour = at(hertz * four_cents).max(at(hertz / four_cents));
            assert!(at(hertz) > neighbour, "{pitch} at {rate}");
        }
    }
}

#[test]
fn a_string_rings_for_as_long_as_it_is_told_at_every_rate() {
    for rate in RATES {
        let note = Recording::of("pluck ring=1", "B5", rate, 0.5);
        let fall = decibels(note.amplitude(987.8, 0.35) / note.amplitude(987.8, 0.1));
        assert!((fall + 15.0).abs() < 1.0, "{fall} dB at {rate}");
    }
}

#[test]
fn a_note_settles_at_its_sustain_and_ends_after_its_release() {
    let instrument = "sine\n envelope decay=0.1 sustain=0.5 release=0.1\n mix db=-20";
    let note = Recording::of(instrument, "A4", 48_000, 0.8);
    assert!((note.amplitude(440.0, 0.3) - 0.05).abs() < 0.001);
    assert_eq!(note.amplitude(440.0, 0.65), 0.0);
}

#[test]
fn the_reverb_and_the_echo_outlast_a_note_and_then_die_away() {
    for send in ["reverb", "echo"] {
        let note = Recording::of(&format!("sine\n mix {send}=1"), "A5", 8_000, 10.0);
        assert!(note.amplitude(880.0, 0.7) > 1e-3, "{send}");
        assert!(note.amplitude(880.0, 9.8) < 1e-9, "{send}");
    }
}

#[test]
fn settings_at_the_ends_of_their_ranges_give_finite_samples() {
    let instrument = "pluck ring=0 tune=48\n pluck ring=30 tune=-48\n fm ratio=16 index=10 fade=0\n \
        bend from=72 decay=30\n vibrato depth=12 onset=0\n envelope attack=0 release=30\n \
        low-pass hz=20000 q=10 sweep=72\n high-pass hz=10 q=10 sweep=-72";
    for pitch in ["Cb0,,", "A4", "B#9''"] {
        for rate in [8_000, 44_100, 384_000] {
            let note = Recording::of(instrument, pitch, rate, 0.1);
            assert!(note.samples.iter().all(|sample| sample.is_finite()));
        }
    }
}
