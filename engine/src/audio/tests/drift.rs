//! The clock against the clicks that are really in the samples.

use proptest::prelude::*;

use super::rig::{Card, RATES, Rig, bpm, score};
use crate::audio::clock::shifted;

/// Plays for so many times 36 s, each with ten pauses and a change of tempo, and returns the worst error.
fn endure(rate: u32, rounds: u32) -> f64 {
    let mut rig = Rig::new(score("click beats"), Card::cheap(rate));
    for _ in 0..rounds {
        let tempo = bpm(70.0 + 110.0 * rig.random());
        rig.scheduler.set_tempo(tempo, rig.now);
        for _ in 0..10 {
            let [playing, paused] = [3.6 + 0.1 * rig.random(), 0.2 * rig.random()];
            rig.run(playing);
            rig.scheduler.pause(rig.now);
            rig.run(paused);
            rig.scheduler.resume(rig.now);
        }
    }
    rig.run(1.0);
    // A click that a pause cuts in two has a second onset.
    rig.onsets.dedup_by_key(|onset| onset.beat);
    assert!(
        rig.onsets.iter().zip(0..).all(|(onset, beat)| onset.beat == f64::from(beat)),
        "a click is missing"
    );
    assert!(rig.onsets.len() as f64 >= rig.scheduler.beat(rig.now).0);
    println!("{} clicks at {rate} Hz, the worst {:.3} ms out", rig.onsets.len(), rig.worst_from(0.0) * 1e3);
    rig.worst_from(0.0)
}

#[test]
fn no_click_is_a_millisecond_out_in_an_hour_with_1000_pauses_and_100_tempo_changes() {
    assert!(endure(44_100, 100) < 0.001);
}

#[test]
fn nor_in_three_minutes_of_the_same_at_the_other_rates() {
    assert!(endure(48_000, 5) < 0.001);
    assert!(endure(96_000, 5) < 0.001);
}

#[test]
fn the_beat_allows_for_the_latency_to_within_a_sample() {
    for (rate, latency) in RATES.into_iter().zip([0.006, 0.053, 0.3]) {
        let mut rig =
            Rig::new(score("click beats").with_tempo(bpm(133.0)), Card { latency, ..Card::perfect(rate) });
        assert!(rig.scheduler.beat(rig.now).0 < -1.0);
        rig.run_to(8.0);
        assert_eq!(rig.onsets[0].beat, 0.0);
        assert!(rig.worst_from(0.0) <= 1.0 / f64::from(rate));
    }
}

#[test]
fn timestamps_that_are_20_ms_out_for_15_seconds_are_not_believed() {
    for (timestamp_error, stall) in [(0.02, 0.0), (-0.02, 0.0), (0.02, 0.2), (-0.02, 0.2), (-0.02, 0.01)] {
        let mut rig = Rig::new(score("click beats"), Card { jitter: 0.002, ..Card::perfect(48_000) });
        rig.run_to(10.1);
        rig.stall(stall, stall > 0.0);
        rig.card.timestamp_error = timestamp_error;
        rig.run(15.0);
        rig.card.timestamp_error = 0.0;
        rig.run(10.0);
        assert!(rig.worst_from(13.0) < 0.001, "{timestamp_error} after {stall}: {:?}", rig.onsets);
    }
}

#[test]
fn timestamps_that_begin_early_and_overshoot_as_pulseaudios_do_are_true_after_two_beats() {
    // Seconds into the stream, and milliseconds out, after recordings on a busy machine.
    let course = [
        (0.0, -9.0),
        (0.5, -8.0),
        (1.35, 0.0),
        (3.5, 16.0),
        (5.5, 38.0),
        (10.0, 3.0),
        (16.0, 0.0),
        (99.0, 0.0),
    ];
    let mut rig = Rig::new(
        score("click beats"),
        Card { timestamp_error: -0.009, drift: 150e-6, ..Card::perfect(48_000) },
    );
    while rig.position() < 45.0 {
        let next = course.partition_point(|&(time, _)| time <= rig.position());
        let [(from, before), (until, after)] = [course[next - 1], course[next]];
        rig.card.timestamp_error =
            (before + (after - before) * (rig.position() - from) / (until - from)) / 1e3;
        rig.run(0.001);
    }
    assert!(rig.worst_from(2.0) < 0.001, "{:?}", rig.onsets);
}

#[test]
fn a_change_in_when_buffers_are_asked_for_does_not_move_the_beat() {
    for latency in [0.03, 0.07] {
        let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
        rig.run(5.0);
        rig.card.latency = latency;
        rig.run(30.0);
        assert!(rig.worst_from(0.0) < 0.001);
    }
}

#[test]
fn a_lasting_change_of_latency_is_followed_at_once_if_large_and_in_the_end_if_small() {
    for (more, beats_to_settle) in [(0.2, 2.0), (0.015, 50.0)] {
        let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
        rig.run_to(10.1);
        rig.stall(more, false);
        rig.card.latency += more;
        rig.run_to(20.0 + beats_to_settle);
        assert!(rig.worst_from(10.0 + beats_to_settle) < 0.001, "{:?}", rig.onsets);
    }
}

/// One cycle of PipeWire's, of 256 frames.
const CYCLE: f64 = 256.0 / 48_000.0;

#[test]
fn a_slip_of_one_cycle_is_followed_by_the_next_beat() {
    let mut rig = Rig::new(score("click beats"), Card { jitter: 0.001, ..Card::perfect(48_000) });
    for beat in 1..8 {
        rig.run_to(f64::from(4 * beat) + 0.05);
        rig.stall(CYCLE, false);
    }
    rig.run(3.0);
    assert!(rig.worst_from(0.0) < 0.001, "{:?}", rig.onsets);
}

#[test]
fn where_the_pace_is_true_slips_are_followed_while_the_timestamps_lag_and_overshoot() {
    let card = Card { jitter: 0.001, has_true_pace: true, ..Card::perfect(48_000) };
    for cycles in [1.0, 4.0, 20.0] {
        let mut rig = Rig::new(score("click beats"), card);
        rig.run_to(8.05);
        rig.stall(cycles * CYCLE, false);
        // After a recording: they miss the slip, go past it by a third, and settle half a long cycle early.
        for (seconds, error) in [(3.0, -cycles * CYCLE), (8.0, cycles * CYCLE / 3.0), (45.0, -0.01)] {
            rig.card.timestamp_error = error;
            rig.run(seconds);
        }
        assert!(rig.worst_from(11.0) < 0.001, "{cycles}: {:?}", rig.onsets);
    }
}

#[test]
fn where_the_pace_is_true_a_latency_that_was_learned_wrong_is_put_right_in_the_end() {
    let card = Card { timestamp_error: -0.02, has_true_pace: true, ..Card::perfect(48_000) };
    let mut rig = Rig::new(score("click beats"), card);
    rig.run(3.0);
    rig.card.timestamp_error = 0.0;
    rig.run_to(70.0);
    assert!(rig.worst_from(0.0) > 0.015 && rig.worst_from(60.0) < 0.001, "{:?}", rig.onsets);
}

#[test]
fn after_a_stall_the_music_skips_to_the_beat() {
    for is_reported in [true, false] {
        let mut rig = Rig::new(score("click beats"), Card::cheap(48_000));
        rig.run_to(4.1);
        rig.stall(0.7, is_reported);
        rig.run_to(12.0);
        assert!(rig.worst_from(7.0) < 0.001, "{:?}", rig.onsets);
    }
}

#[test]
fn a_game_that_does_not_look_for_ten_seconds_finds_the_beat_still_true() {
    let mut rig = Rig::new(score("click beats"), Card::cheap(48_000));
    rig.look_away(10.0);
    rig.run(3.0);
    assert!(rig.worst_from(22.0) < 0.001);
    assert!(rig.scheduler.take_notice().is_none());
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn whatever_is_asked_the_past_stays_as_it_was_and_clicks_keep_to_the_clock(
        script in prop::collection::vec((0..4, 0.0..0.4, 60.0..300.0), 1..25),
    ) {
        let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
        let mut seen = Vec::new();
        for (action, wait, tempo) in script {
            match action {
                0 => rig.scheduler.pause(rig.now),
                1 => rig.scheduler.resume(rig.now),
                2 => _ = rig.scheduler.set_tempo(bpm(tempo), rig.now),
                _ => _ = rig.scheduler.play(score("click beats").with_tempo(bpm(tempo)), rig.now),
            }
            rig.run(wait);
            seen.push((rig.now, rig.scheduler.beat(rig.now)));
        }
        rig.scheduler.resume(rig.now);
        rig.run(2.0);
        for (instant, beat) in seen {
            prop_assert!((rig.scheduler.beat_at(instant).0 - beat.0).abs() < 1e-6);
        }
        for seconds in -30..30 {
            let beat = rig.scheduler.beat_at(shifted(rig.now, f64::from(seconds) / 10.0));
            prop_assert!((rig.scheduler.beat_at(rig.scheduler.instant_of(beat, rig.now)).0 - beat.0).abs() < 1e-6);
        }
        rig.onsets.dedup_by_key(|onset| onset.beat);
        prop_assert!(rig.onsets.iter().zip(0..).all(|(onset, beat)| onset.beat == f64::from(beat)));
        prop_assert!(rig.worst_from(0.0) < 0.000_1);
        prop_assert_eq!(rig.heap_calls, 0);
    }
}
