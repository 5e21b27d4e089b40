//! Cues, tempo changes, track changes and pauses, to the sample.

use super::rig::{Card, RATES, Rig, bpm, score, score_with};
use crate::music::{Beat, Score};

/// Returns the frames on which things start, given the seconds from each to the next.
fn frames(rate: u32, gaps: impl IntoIterator<Item = f64>) -> Vec<usize> {
    let times = gaps.into_iter().scan(0.0, |time, gap| Some(std::mem::replace(time, *time + gap)));
    times.map(|time| (time * f64::from(rate)).round() as usize).collect()
}

/// Returns the sharpest corner in a wave, as a share of its peak. A cut in a low hum would come near to 1.
fn roughness(samples: &[f32]) -> f32 {
    let corners = samples.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs());
    corners.fold(0.0, f32::max) / samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn taping(score: Score) -> Rig {
    let mut rig = Rig::new(score, Card::perfect(48_000));
    rig.recorded = Some(Vec::new());
    rig
}

#[test]
fn a_tempo_change_lands_on_the_bar_line_to_the_sample() {
    for rate in RATES {
        let mut rig = Rig::new(score("click beats").with_tempo(bpm(131.0)), Card::cheap(rate));
        rig.run_to(1.5);
        assert_eq!(rig.scheduler.set_tempo(bpm(60.0), rig.now), Beat(4.0));
        assert_eq!(rig.scheduler.set_tempo(bpm(173.0), rig.now), Beat(4.0));
        assert_eq!(rig.scheduler.tempo(rig.now), bpm(131.0));
        rig.run_to(7.3);
        assert_eq!(rig.scheduler.tempo(rig.now), bpm(173.0));
        assert_eq!(rig.onset_frames(), frames(rate, [[60.0 / 131.0; 4], [60.0 / 173.0; 4]].concat()));
    }
}

#[test]
fn a_bar_line_that_has_been_mixed_is_too_late() {
    let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
    rig.run_to(3.9);
    assert!(rig.scheduler.beat(rig.now) < Beat(4.0));
    assert_eq!(rig.scheduler.set_tempo(bpm(90.0), rig.now), Beat(8.0));
}

#[test]
fn a_track_starts_from_its_beginning_on_the_bar_line_and_bars_count_from_there() {
    let waltz = "format 1\ntempo 150\nbeats-per-bar 3\ninstrument click\n  noise\n  envelope attack=0 decay=0.005 sustain=0\n\
                 pattern limp steps=1\n  x . x\nsection only\n  chords A\n  click limp\nplay only";
    for rate in RATES {
        let mut rig = Rig::new(score("click beats"), Card::cheap(rate));
        rig.run_to(2.0);
        rig.scheduler.set_tempo(bpm(60.0), rig.now);
        assert_eq!(rig.scheduler.play(Score::parse(waltz).unwrap(), rig.now), Beat(4.0));
        rig.run_to(5.0);
        assert_eq!(rig.scheduler.play(score("click first"), rig.now), Beat(7.0));
        assert_eq!(rig.scheduler.set_tempo(bpm(200.0), rig.now), Beat(7.0));
        rig.run_to(12.0);
        assert_eq!(rig.onset_frames(), frames(rate, [0.5, 0.5, 0.5, 0.5, 0.8, 0.4, 1.2, 0.0]));
    }
}

#[test]
fn a_change_in_the_lead_in_lands_on_beat_0() {
    let mut rig = Rig::new(score("hum long"), Card::perfect(48_000));
    rig.run(0.1);
    assert_eq!(rig.scheduler.play(score("click beats").with_tempo(bpm(240.0)), rig.now), Beat(0.0));
    rig.run_to(2.1);
    assert_eq!(rig.onset_frames(), [0, 12_000, 24_000]);
}

#[test]
fn a_cue_for_the_earliest_beat_starts_on_its_sample_whatever_the_buffer() {
    for (rate, buffer) in RATES.into_iter().zip([256, 4096, 2000]) {
        let card = Card { buffer, latency: 2.0 * buffer as f64 / f64::from(rate), ..Card::cheap(rate) };
        let mut rig = Rig::new(score(""), card);
        let tick = score("").effect("tick").unwrap();
        let mut expected = Vec::new();
        for _ in 0..30 {
            let at = rig.scheduler.earliest_cue(rig.now);
            rig.scheduler.cue(tick, at, 0.0);
            expected.push((at.0 / 2.0 * f64::from(rate)).round() as usize);
            rig.run_to(at.0 + 0.1);
            let ahead = (rig.scheduler.earliest_cue(rig.now).0 - rig.scheduler.beat(rig.now).0) / 2.0;
            assert!(ahead < 1.5 * card.latency + 0.015);
        }
        assert_eq!(rig.onset_frames(), expected);
    }
}

#[test]
fn a_cue_is_of_the_score_that_was_last_given_when_it_was_sent() {
    let single = score("");
    let double = score_with("", "effect tick steps=4\n  click x x");
    let tick = single.effect("tick").unwrap();
    let mut rig = Rig::new(single, Card::perfect(48_000));
    rig.run_to(0.1);
    rig.scheduler.cue(tick, Beat(5.0), 0.0);
    rig.scheduler.play(double, rig.now);
    rig.scheduler.cue(tick, Beat(1.0), 0.0);
    rig.run_to(6.0);
    assert_eq!(rig.onset_frames(), [0, 6000, 96_000]);
}

#[test]
fn the_echo_follows_the_tempo() {
    let mut rig = Rig::new(score_with("ping first", "room echo=1 feedback=0"), Card::perfect(48_000));
    rig.run_to(1.0);
    rig.scheduler.set_tempo(bpm(80.0), rig.now);
    rig.run_to(7.0);
    assert_eq!(rig.onset_frames(), [0, 24_000, 96_000, 132_000]);
}

#[test]
fn old_notes_and_their_room_ring_out_with_no_click() {
    let mut rig = taping(score_with("hall long", "room reverb=4 echo=0.3 feedback=0.6"));
    rig.run_to(2.0);
    let silence = score_with("", "room reverb=0.5 echo=1.3 feedback=0.1").with_tempo(bpm(97.0));
    rig.scheduler.play(silence, rig.now);
    rig.run_to(4.3);
    let recorded = rig.recorded.unwrap();
    assert!(roughness(&recorded) < 0.001, "{}", roughness(&recorded));
    assert!(recorded[recorded.len() - 1000..].iter().any(|sample| sample.abs() > 0.001));
}

#[test]
fn a_pause_stops_music_and_beat_together_with_no_click_and_loses_no_sample() {
    let mut unpaused = taping(score("hum long"));
    unpaused.run_to(3.0);

    let mut rig = taping(score("hum long"));
    rig.run_to(1.0);
    for _ in 0..2 {
        rig.scheduler.pause(rig.now);
        rig.run(0.2);
    }
    let stopped = rig.scheduler.beat(rig.now);
    rig.run(1.0);
    assert_eq!((rig.scheduler.beat(rig.now), rig.scheduler.earliest_cue(rig.now)), (stopped, stopped));
    for _ in 0..2 {
        rig.scheduler.resume(rig.now);
        rig.run(0.2);
    }
    rig.run_to(3.5);

    let whole = unpaused.recorded.unwrap();
    let recorded = rig.recorded.unwrap();
    assert!(roughness(&recorded) < 0.005, "{}", roughness(&recorded));
    let [whole, heard] = [whole, recorded]
        .map(|recorded| recorded.into_iter().filter(|&sample| sample != 0.0).collect::<Vec<_>>());
    let faded: Vec<_> = (0..whole.len()).filter(|&index| whole[index] != heard[index]).collect();
    assert!(faded.len() <= 480);
    assert!((faded[faded.len() / 2] as f64 - stopped.0 * 24_000.0).abs() < 5.0);
}

#[test]
fn orders_that_reach_the_callback_late_leave_no_error_behind() {
    let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
    rig.run_to(3.5);
    let long_ago = rig.now;
    rig.look_away(0.3);
    rig.scheduler.set_tempo(bpm(150.0), long_ago);
    rig.scheduler.pause(long_ago);
    rig.run(0.5);
    let long_ago = rig.now;
    rig.look_away(0.6);
    rig.scheduler.resume(long_ago);
    rig.run_to(9.0);
    assert!(rig.worst_from(6.0) < 0.000_1);
}

#[test]
fn the_callback_neither_allocates_nor_frees() {
    let mut rig = Rig::new(score("hall long"), Card::cheap(48_000));
    // More scores than are kept, and the scheduler has the only other copy of each.
    for round in 0..12 {
        let score = score_with("hall long", "effect tick\n  hum x\n  ping x").with_tempo(bpm(400.0));
        let tick = score.effect("tick").unwrap();
        let line = rig.scheduler.play(score, rig.now);
        for index in 0..100 {
            rig.scheduler.cue(tick, Beat(line.0 + f64::from(index)), 0.5);
        }
        rig.scheduler.change_mix(|mix| (mix.gain, mix.is_muffled) = (0.5, round % 2 == 0));
        rig.scheduler.change_mix(|mix| mix.warp = (round % 3) as f32 / 2.0);
        rig.run_to(line.0);
        rig.scheduler.set_tempo(bpm(390.0), rig.now);
        rig.scheduler.pause(rig.now);
        rig.run(3.0);
        rig.scheduler.resume(rig.now);
        rig.stall(0.1, true);
        rig.run(0.7);
    }
    assert!(!rig.onsets.is_empty());
    assert_eq!(rig.heap_calls, 0);
}

#[test]
fn absurd_beats_have_an_instant() {
    let rig = Rig::new(score(""), Card::perfect(48_000));
    let instant = |beat| rig.scheduler.instant_of(Beat(beat), rig.now);
    assert!(instant(f64::INFINITY) > instant(1e6) && instant(f64::NEG_INFINITY) <= rig.now);
    assert!(instant(f64::NAN) <= rig.now);
}
