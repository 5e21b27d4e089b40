//! Devices that go, come back, or were never there.

use super::rig::{Card, RATES, Rig, bpm, score, score_with};
use crate::audio::Notice;
use crate::music::Beat;

fn notices(rig: &mut Rig) -> Vec<String> {
    let name = |notice| match notice {
        Notice::NoDevice(_) => "none".to_owned(),
        Notice::Lost(_) => "lost".to_owned(),
        Notice::Found(output) => output.sample_rate.to_string(),
    };
    std::iter::from_fn(|| rig.scheduler.take_notice()).map(name).collect()
}

fn peak(rig: &mut Rig, seconds: f64) -> f32 {
    rig.recorded = Some(Vec::new());
    rig.run(seconds);
    rig.recorded.take().unwrap().into_iter().map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn the_beat_goes_on_without_a_device_and_the_music_rejoins_in_its_place_at_any_rate() {
    for rate in RATES {
        let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
        rig.run_to(2.0);
        rig.unplug();
        let line = rig.scheduler.play(score("click first").with_tempo(bpm(150.0)), rig.now);
        let due = rig.scheduler.instant_of(Beat(20.0), rig.now);
        rig.run_to(line.0 + 5.0);
        rig.unplug();
        assert_eq!(notices(&mut rig), ["lost"]);

        rig.plug_in(Card { latency: 0.2, ..Card::perfect(rate) });
        rig.run_to(21.0);
        assert_eq!(notices(&mut rig), [rate.to_string()]);
        assert_eq!(rig.onsets.iter().map(|onset| onset.beat).collect::<Vec<_>>(), [12.0, 16.0, 20.0]);
        assert!(rig.worst_from(0.0) < 0.000_1);
        assert!((rig.scheduler.beat_at(due).0 - 20.0).abs() < 1e-5);
    }
}

#[test]
fn a_device_that_was_not_there_at_the_start_is_taken_up() {
    let mut rig = Rig::without_card(score("click beats"));
    for _ in 0..3 {
        rig.unplug();
        rig.run(1.0);
    }
    rig.plug_in(Card::cheap(44_100));
    rig.run(2.0);
    assert_eq!(notices(&mut rig), ["none", "44100"]);
    assert!(rig.worst_from(0.0) < 0.001);
}

#[test]
fn a_longer_buffer_is_no_news() {
    let mut rig = Rig::new(score("click beats"), Card::cheap(48_000));
    rig.run(2.0);
    rig.plug_in(Card { buffer: 4000, latency: 0.17, ..rig.card });
    rig.run(3.0);
    assert!(notices(&mut rig).is_empty());
    assert!(rig.worst_from(0.0) < 0.001);
}

#[test]
fn held_notes_come_back_with_the_device() {
    let mut rig = Rig::new(score("hum long").with_tempo(bpm(30.0)), Card::perfect(48_000));
    let before = peak(&mut rig, 2.0);
    rig.plug_in(Card::perfect(44_100));
    assert!((peak(&mut rig, 1.0) / before - 1.0).abs() < 0.01);
}

#[test]
fn gain_muffle_and_pause_survive_a_change_of_device() {
    let mut rig = Rig::new(score("click beats"), Card::perfect(48_000));
    let loud = peak(&mut rig, 1.0);
    let peak_on_new_device = |rig: &mut Rig| {
        rig.unplug();
        rig.plug_in(Card::perfect(48_000));
        peak(rig, 1.0) / loud
    };
    rig.scheduler.change_mix(|mix| mix.gain = 0.25);
    assert!((peak_on_new_device(&mut rig) - 0.25).abs() < 0.001);
    rig.scheduler.change_mix(|mix| (mix.gain, mix.is_muffled) = (1.0, true));
    assert!((0.01..0.3).contains(&peak_on_new_device(&mut rig)));

    rig.scheduler.pause(rig.now);
    assert_eq!(peak_on_new_device(&mut rig), 0.0);
    let stopped = rig.scheduler.beat(rig.now);
    rig.scheduler.resume(rig.now);
    rig.run(1.0);
    assert_eq!(rig.onsets[0].beat, stopped.0.ceil());
    assert!(rig.onsets[0].error.abs() < 0.000_1);
}

#[test]
fn the_warp_reaches_the_speaker_of_a_new_device() {
    let [plain, sour] = [0.0, 1.0].map(|amount| {
        let mut rig = Rig::new(score_with("flute beats", "instrument flute\n  sine"), Card::perfect(48_000));
        rig.scheduler.change_mix(|mix| mix.warp = amount);
        rig.unplug();
        rig.plug_in(Card::perfect(48_000));
        rig.recorded = Some(Vec::new());
        rig.run(1.0);
        rig.recorded
    });
    assert!(plain != sour);
}

#[test]
fn cues_that_were_due_before_a_device_joined_are_not_heard_in_a_heap() {
    let mut rig = Rig::new(score(""), Card::perfect(48_000));
    let tick = score("").effect("tick").unwrap();
    rig.run_to(4.0);
    rig.plug_in(Card::perfect(48_000));
    for beat in [1.0, 4.1, 6.0] {
        rig.scheduler.cue(tick, Beat(beat), 0.0);
    }
    rig.run_to(7.0);
    assert_eq!(rig.onsets.iter().map(|onset| onset.beat).collect::<Vec<_>>(), [6.0]);
}
