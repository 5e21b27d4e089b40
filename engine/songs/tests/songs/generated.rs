//! The charts that are made for music that has none.

use hecatia_songs::{Bpm, Chart, Correction, Difficulty, NoteKind, Onset, Seconds, Timing};
use proptest::prelude::*;

use crate::detection::steady_song;
use crate::fuzz::assert_sound_chart;
use crate::support::seeded;

fn timing(bpm: f64) -> Timing {
    Timing::steady(Bpm(bpm), Seconds(0.0), 129, 4).unwrap()
}

/// Repeats one bar's beats through 32 bars at 120 BPM.
fn onsets(bar: &[f64], length: f64) -> Vec<Onset> {
    let beats = (0..32).flat_map(|count| bar.iter().map(move |beat| f64::from(4 * count) + beat));
    beats.map(|beat| Onset::new(Seconds(beat / 2.0), 1.0, Seconds(length))).collect()
}

/// Checks that the feet can take turns from the left, without crossing or sharing an arrow, and that no step comes
/// while a foot is held.
fn assert_danceable(chart: &Chart) {
    let mut on = [0, 3];
    let mut foot = 0;
    let mut free_at = Seconds(f64::MIN);
    for row in chart.notes.chunk_by(|a, b| a.at == b.at) {
        assert!(row[0].at.0 - free_at.0 > 0.1, "{row:?}");
        free_at = row[0].until.unwrap_or(row[0].at);
        if let [left, right] = row {
            on = [left.lane, right.lane];
        } else {
            assert_eq!(row.len(), 1);
            on[foot] = row[0].lane;
            foot = 1 - foot;
        }
        assert!(on[0] != on[1] && on[0] != 3 && on[1] != 0, "{row:?}");
    }
}

#[test]
fn dense_music_gives_four_levels_that_rise_and_use_every_arrow() {
    let sixteenths: Vec<_> = (0..16).map(|part| f64::from(part) / 4.0).collect();
    let charts = Chart::generate(&timing(120.0), &onsets(&sixteenths, 0.1));
    let difficulties = Vec::from_iter(charts.iter().map(|chart| chart.header.difficulty));
    assert_eq!(difficulties, [Difficulty::Beginner, Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]);
    assert!(
        charts
            .is_sorted_by(|a, b| a.header.meter < b.header.meter && a.notes.len() * 13 < b.notes.len() * 10)
    );
    for (chart, finest) in charts.iter().zip([1.0, 1.0, 2.0, 4.0]) {
        assert!(chart.notes.iter().all(|note| (note.beat * finest).fract() == 0.0));
        for lane in 0..4 {
            assert!(chart.notes.iter().filter(|note| note.lane == lane).count() * 7 > chart.notes.len());
        }
    }
    let has_jumps = |chart: &Chart| chart.notes.windows(2).any(|pair| pair[0].at == pair[1].at);
    assert_eq!([&charts[0], &charts[2]].map(has_jumps), [false, true]);
}

#[test]
fn the_hardest_level_has_a_sparse_rhythm_exactly_whether_it_is_straight_or_swung() {
    for bar in [[0.0, 1.5, 2.0, 3.5], [0.0, 2.0 / 3.0, 2.0, 8.0 / 3.0]] {
        let onsets = onsets(&bar, 0.1);
        let mut steps = Chart::generate(&timing(120.0), &onsets).remove(3).notes;
        steps.dedup_by_key(|note| note.at);
        assert_eq!(steps.len(), onsets.len());
        assert!(steps.iter().zip(&onsets).all(|(step, onset)| (step.at.0 - onset.at.0).abs() < 1e-9));
    }
}

#[test]
fn a_long_sound_is_held_and_silence_has_no_steps() {
    let first = Chart::generate(&timing(120.0), &onsets(&[0.0], 1.0))[3].notes[0];
    assert_eq!((first.kind, first.until), (NoteKind::Hold, Some(Seconds(1.0))));
    assert!(Chart::generate(&timing(120.0), &[]).iter().all(|chart| chart.notes.is_empty()));
}

#[test]
fn plain_audio_is_stepped_on_its_drums_and_again_when_it_is_recounted() {
    let song = steady_song(120.0);
    assert!(
        song.charts.is_sorted_by(|a, b| a.notes.len() < b.notes.len()) && song.charts[0].notes.len() > 10
    );
    for note in song.charts.iter().flat_map(|chart| &chart.notes) {
        let eighths = (note.at.0 - 0.2) * 4.0;
        assert!((eighths - eighths.round()).abs() < 0.02, "{note:?}");
    }
    let corrected = song.corrected(&Correction::new(None, -1, Seconds(0.1)));
    assert!(
        corrected.charts[1].notes.iter().all(|note| note.at == corrected.timing.beats[note.beat as usize])
    );
}

#[test]
fn a_steady_timing_needs_beats_that_rise() {
    for (bpm, count, bar) in
        [(0.0, 8, 4), (-60.0, 8, 4), (f64::NAN, 8, 4), (60.0, 1, 4), (60.0, usize::MAX, 4), (60.0, 8, 0)]
    {
        assert_eq!(Timing::steady(Bpm(bpm), Seconds(0.0), count, bar), None);
    }
}

fn any_onset() -> impl Strategy<Value = Onset> {
    let number = |usual: std::ops::Range<f64>| prop_oneof![30 => usual, 1 => prop::num::f64::ANY];
    (number(-1.0..40.0), number(0.0..9.0), number(0.0..3.0))
        .prop_map(|(at, strength, length)| Onset::new(Seconds(at), strength, Seconds(length)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_onsets_give_charts_on_them_that_feet_can_take_in_turn(bpm in 40.0..300.0, onsets in prop::collection::vec(any_onset(), 0..600)) {
        let charts = Chart::generate(&timing(bpm), &onsets);
        for chart in &charts {
            assert_sound_chart(chart);
            assert_danceable(chart);
            prop_assert!(chart.notes.iter().all(|note| onsets.iter().any(|onset| (onset.at.0 - note.at.0).abs() <= 0.025)));
        }
        for pair in charts.windows(2) {
            prop_assert!(pair[0].notes.iter().all(|easy| pair[1].notes.iter().any(|hard| hard.at == easy.at)));
        }
    }
}
