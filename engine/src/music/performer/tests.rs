use proptest::prelude::*;

use super::super::Tempo;
use super::*;

const RATE: u32 = 48_000;
/// Frames in a beat, at `RATE` and the scores' tempo.
const BEAT: usize = 24_000;

/// Dry instruments with exact starts, and effects that use them.
const KIT: &str = "
format 1
tempo 120
beats-per-bar 1
instrument click
  noise
  envelope attack=0 decay=0.005 sustain=0
instrument hum
  sine
  pitch A1
instrument whistle
  sine
  pitch A6
instrument string
  pluck
instrument band
  saw
  pluck
  fm ratio=2 index=3 fade=0.3
  bend from=3
  vibrato
  low-pass hz=900 q=2 sweep=24
  mix db=0 reverb=0.4 echo=0.4
pattern once steps=1
  x
pattern run steps=7
  1 3! 5? 1+3+5~ - . 7
effect tick
  click x
effect root steps=1
  whistle 1
effect din steps=8
  band 1+3+5! 1'+3'+5'! 1,+5,!
";

fn score(section: &str) -> Score {
    Score::parse(&format!("{KIT}section only\n{section}\nplay only")).unwrap()
}

fn silence() -> Score {
    score(" chords A | E")
}

fn performer(section: &str) -> Performer {
    Performer::new(score(&format!(" chords A | E\n {section}")), RATE)
}

fn cue(performer: &mut Performer, name: &str, at: f64, pan: f32) {
    performer.cue(silence().effect(name).unwrap(), Beat(at), pan);
}

/// Renders over a buffer that holds rubbish, as a device's may.
fn render(performer: &mut Performer, frames: usize) -> Vec<[f32; 2]> {
    let mut out = vec![[9.0; 2]; frames];
    performer.render(&mut out);
    out
}

/// Returns the frames on which sound follows silence.
fn onsets(frames: &[[f32; 2]]) -> Vec<usize> {
    let sounds = |index: usize| frames[index] != [0.0; 2];
    (0..frames.len()).filter(|&index| sounds(index) && (index == 0 || !sounds(index - 1))).collect()
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    let samples = frames.as_flattened().iter();
    samples.fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn largest_jump(frames: &[[f32; 2]]) -> f32 {
    let jumps = frames.windows(2).map(|pair| pair[1][0] - pair[0][0]);
    jumps.fold(0.0, |largest, jump| jump.abs().max(largest))
}

#[test]
fn can_move_to_the_audio_thread() {
    fn is_send(_: impl Send) {}
    is_send(performer(""));
}

#[test]
fn notes_start_on_the_nearest_frame_loop_after_loop() {
    // At this tempo a beat is never a whole number of frames.
    let tempo = Tempo::from_bpm(397.0).unwrap();
    let score = score(" chords A\n click once").with_tempo(tempo);
    for rate in [44_100, 48_000, 96_000] {
        let frame = |beat| (f64::from(beat) * 60.0 / 397.0 * f64::from(rate)).round() as usize;
        let out = render(&mut Performer::new(score.clone(), rate), frame(40));
        assert_eq!(onsets(&out), (0..40).map(frame).collect::<Vec<_>>());
    }
}

#[test]
fn is_still_on_the_beat_after_a_month() {
    let beats = 120 * 60 * 24 * 30;
    let mut performer = performer("click once");
    performer.notes_played = beats;
    performer.frames_rendered = beats * BEAT as u64 - 10;
    assert_eq!(onsets(&render(&mut performer, 2 * BEAT)), [10, BEAT + 10]);
}

#[test]
fn a_cue_starts_on_its_beat() {
    let mut performer = Performer::new(silence(), RATE);
    cue(&mut performer, "tick", 2.3, 0.0);
    cue(&mut performer, "tick", 0.0, 0.0);
    assert_eq!(onsets(&render(&mut performer, 3 * BEAT)), [0, 55_200]);
    assert_eq!(performer.frames_rendered(), 3 * BEAT as u64);
}

#[test]
fn a_late_or_meaningless_cue_waits_for_the_fine_grid() {
    for at in [0.0, -5.0, f64::NAN, f64::INFINITY] {
        let mut performer = Performer::new(silence(), RATE);
        render(&mut performer, 100);
        cue(&mut performer, "tick", at, f32::NAN);
        assert_eq!(onsets(&render(&mut performer, BEAT)), [BEAT / 8 - 100]);
    }
}

#[test]
fn simultaneous_cues_sound_once_at_their_average_pan() {
    let play = |pans: &[f32]| {
        let mut performer = Performer::new(silence(), RATE);
        for &pan in pans {
            cue(&mut performer, "tick", 0.0, pan);
        }
        render(&mut performer, 1000)
    };
    assert_eq!(play(&[-1.0, 0.0, -0.5]), play(&[-0.5]));
    assert!(play(&[-1.0]).iter().all(|[_, right]| *right == 0.0));
}

#[test]
fn a_full_queue_drops_the_cue_that_starts_last() {
    let mut performer = Performer::new(silence(), RATE);
    for beat in (0..500).rev() {
        cue(&mut performer, "tick", f64::from(beat) / 16.0, 0.0);
    }
    let heard = onsets(&render(&mut performer, 5 * BEAT));
    assert_eq!(heard, (0..64).map(|n| n * BEAT / 16).collect::<Vec<_>>());
}

#[test]
fn an_effect_from_a_richer_score_is_silent() {
    let mut performer = Performer::new(silence(), RATE);
    performer.cue(Effect { index: 99, percent: 100, steps_up: 0 }, Beat(0.0), 0.0);
    assert_eq!(peak(&render(&mut performer, 1000)), 0.0);
}

#[test]
fn effects_take_the_chord_of_their_moment() {
    for (beat, hertz) in [(0, 1760), (1, 2637), (2, 1760)] {
        let mut performer = Performer::new(silence(), RATE);
        cue(&mut performer, "root", beat as f64, 0.0);
        let out = render(&mut performer, (beat + 1) * BEAT);
        let rises = |pair: &&[[f32; 2]]| pair[0][0] < 0.0 && pair[1][0] >= 0.0;
        let cycles_per_second = 2 * out.windows(2).filter(rises).count();
        assert!(cycles_per_second.abs_diff(hertz) < 5, "{cycles_per_second}");
    }
}

#[test]
fn the_muffle_takes_the_musics_treble_but_not_its_bass_or_the_effects() {
    let kept = |part: &str| {
        let [clear, muffled] = [false, true].map(|on| {
            let mut performer = performer(part);
            performer.muffle(on);
            if part.is_empty() {
                cue(&mut performer, "root", 1.0, 0.0);
            }
            peak(&render(&mut performer, 2 * BEAT)[3 * BEAT / 2..])
        });
        muffled / clear
    };
    assert!(kept("whistle once") < 0.15);
    assert!(kept("hum once") > 0.95);
    assert_eq!(kept(""), 1.0);
}

/// Returns a held whistle's distance from its pitch in each twentieth of a second, in cents.
fn cents_off(frames: &[[f32; 2]], hertz: f32) -> Vec<f32> {
    let measure = |window: &[[f32; 2]]| {
        let rise = |(index, pair): (usize, &[[f32; 2]])| {
            let before = pair[0][0];
            let after = pair[1][0];
            (before < 0.0 && after >= 0.0).then(|| index as f32 + before / (before - after))
        };
        let rises: Vec<_> = window.windows(2).enumerate().filter_map(rise).collect();
        let period = (rises[rises.len() - 1] - rises[0]) / (rises.len() - 1) as f32;
        1200.0 * (RATE as f32 / period / hertz).log2()
    };
    frames.chunks(BEAT / 10).map(measure).collect()
}

/// Returns the performer of one note that is held for 32 beats.
fn holding(instrument: &str, pitch: &str) -> Performer {
    let held = " | -".repeat(31);
    let chords = " | A".repeat(31);
    let piece = format!("pattern long steps=1\n {pitch}{held}\nsection only\n chords A{chords}");
    Performer::new(Score::parse(&format!("{KIT}{piece}\n {instrument} long\nplay only")).unwrap(), RATE)
}

fn warped(mut performer: Performer, amount: f32, beats: usize) -> Vec<[f32; 2]> {
    performer.warp(amount);
    render(&mut performer, beats * BEAT)
}

/// Returns the middle of the range that `values` cover, and half its width.
fn centre_and_swing(values: &[f32]) -> (f32, f32) {
    let [least, most] = [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap());
    (least.midpoint(most), (most - least) / 2.0)
}

#[test]
fn the_warp_wobbles_the_pitch_in_proportion_and_keeps_the_level() {
    let level = peak(&warped(holding("whistle", "A6"), 0.0, 1));
    for amount in [0.5, 1.0] {
        let out = warped(holding("whistle", "A6"), amount, 16);
        let (_, swing) = centre_and_swing(&cents_off(&out[6 * BEAT..], 1760.0));
        assert!((28.0..51.0).contains(&(swing / amount)), "{swing} cents at {amount}");
        assert!(out.chunks(BEAT / 10).all(|window| (peak(window) / level - 1.0).abs() < 0.01));
    }
}

#[test]
fn the_warp_puts_octaves_out_of_tune_with_each_other() {
    let [low, high] = [("A5", 880.0), ("A6", 1760.0)].map(|(pitch, hertz)| {
        centre_and_swing(&cents_off(&warped(holding("whistle", pitch), 1.0, 10)[6 * BEAT..], hertz)).0
    });
    assert!((15.0..50.0).contains(&(low - high).abs()), "{low} and {high} cents");
}

#[test]
fn the_warp_reaches_strings() {
    assert!(warped(performer("string once"), 1.0, 3) != warped(performer("string once"), 0.0, 3));
}

#[test]
fn the_warp_leaves_the_beat_the_bass_and_the_effects_alone() {
    let clicks = warped(performer("click once"), 1.0, 8);
    assert_eq!(onsets(&clicks), (0..8).map(|beat| beat * BEAT).collect::<Vec<_>>());
    let [plain, sour] = [0.0, 1.0].map(|amount| {
        let mut performer = performer("hum once");
        cue(&mut performer, "din", 2.0, 0.0);
        warped(performer, amount, 4)
    });
    assert!(plain == sour);
}

#[test]
fn the_warp_glides_in_and_out_without_a_click() {
    let mut performer = holding("whistle", "A6");
    let mut out = render(&mut performer, BEAT);
    let natural = largest_jump(&out);
    for (amount, beats) in [(1.0, 6), (0.0, 1), (1.0, 1), (0.0, 8)] {
        performer.warp(amount);
        out.extend(render(&mut performer, beats * BEAT));
    }
    assert!(largest_jump(&out) <= natural * 1.05);
    let cents = cents_off(&out, 1760.0);
    assert!(cents.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 18.0));
    assert!(cents[cents.len() - 1].abs() < 0.1);
}

#[test]
fn a_meaningless_warp_is_none_and_too_much_is_the_most() {
    let play = |amount| warped(performer("band run"), amount, 1);
    let composed = render(&mut performer("band run"), BEAT);
    assert!([0.0, -1.0, f32::NAN, f32::NEG_INFINITY].into_iter().all(|amount| play(amount) == composed));
    assert!(play(f32::INFINITY) == play(1.0) && play(1.0) != composed);
}

#[test]
fn the_gain_fades_without_a_click() {
    let mut performer = performer("hum once");
    let mut out = render(&mut performer, 1100);
    let natural = largest_jump(&out);
    performer.set_gain(0.0);
    out.extend(render(&mut performer, BEAT));
    assert!(largest_jump(&out) <= natural * 1.05);
    assert_eq!(peak(&out[BEAT..]), 0.0);
}

#[test]
fn a_performance_muted_beforehand_is_silent_from_the_first_frame() {
    for gain in [0.0, -1.0, f32::NAN] {
        let mut performer = performer("click once");
        performer.set_gain(gain);
        assert_eq!(peak(&render(&mut performer, 1000)), 0.0);
    }
}

#[test]
fn far_too_many_loud_notes_leave_headroom_at_any_sample_rate() {
    for rate in [0, 44_100, 96_000, u32::MAX] {
        let mut performer = Performer::new(score(" chords A\n band run"), rate);
        for step in 0..60 {
            cue(&mut performer, "din", f64::from(step) / 100.0, 1.0);
        }
        let out = render(&mut performer, BEAT);
        assert!(out.as_flattened().iter().all(|sample| sample.abs() < 0.75));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn skipping_silence_does_not_change_a_sample(sizes in prop::collection::vec(0..700_usize, 150..200)) {
        let [mut whole, mut pieces] = [(); 2].map(|()| performer("click once"));
        let joined: Vec<_> = sizes.iter().flat_map(|&size| render(&mut pieces, size)).collect();
        prop_assert!(joined == render(&mut whole, joined.len()));
    }

    #[test]
    fn block_sizes_do_not_change_a_sample(sizes in prop::collection::vec(0..700_usize, 60..120)) {
        let [mut whole, mut pieces] = [(); 2].map(|()| {
            let mut performer = performer("band run");
            performer.muffle(true);
            performer.warp(1.0);
            for step in 0..9 {
                cue(&mut performer, "din", f64::from(step) / 9.0, 0.3);
            }
            performer
        });
        let joined: Vec<_> = sizes.iter().flat_map(|&size| render(&mut pieces, size)).collect();
        prop_assert!(joined == render(&mut whole, joined.len()));
    }
}

#[test]
fn a_muted_instrument_is_silent_in_the_music_and_whole_in_an_effect() {
    let mut performer = Performer::new(score("  chords A\n  click once").muting(&["click"]), RATE);
    cue(&mut performer, "tick", 1.5, 0.0);
    assert_eq!(onsets(&render(&mut performer, 3 * BEAT)), [3 * BEAT / 2]);
}

#[test]
fn the_music_and_an_effect_each_have_their_own_volume() {
    let peaks = |gain: f32, percent: u8| {
        let mut performer = performer("click once");
        performer.set_music_gain(gain);
        performer.cue(silence().effect("root").unwrap().at_volume(percent), Beat(0.5), 0.0);
        [0; 2].map(|_| peak(&render(&mut performer, BEAT / 2)))
    };
    let [music, effect] = peaks(1.0, 100);
    for (got, wanted) in [(peaks(0.5, 100), [music / 2.0, effect]), (peaks(1.0, 50), [music, effect / 2.0])] {
        assert!(
            got.into_iter().zip(wanted).all(|(got, wanted)| (got / wanted - 1.0).abs() < 0.02),
            "{got:?} {wanted:?}"
        );
    }
}

/// Renders two beats of `effect`, which is cued for beat 0 once `late` frames have gone.
fn cued_on_beat_0(steps: &str, raised_by: i8, late: usize) -> Vec<[f32; 2]> {
    let text = format!("{KIT}\nsection s\n  chords Am\nplay s\neffect tried steps=2\n  whistle {steps}");
    let score = Score::parse(&text).unwrap();
    let effect = score.effect("tried").unwrap().raised(raised_by);
    let mut performer = Performer::new(score, RATE);
    let mut out = vec![[0.0; 2]; 2 * BEAT];
    performer.render(&mut out[..late]);
    performer.cue(effect, Beat(0.0), 0.0);
    performer.render(&mut out[late..]);
    out
}

#[test]
fn a_raised_effect_climbs_the_chord_and_leaves_named_pitches_alone() {
    assert!(cued_on_beat_0("1, 5, A4", 2, 0) == cued_on_beat_0("5, 3 A4", 0, 0));
    assert!(cued_on_beat_0("1 3", -1, 0) == cued_on_beat_0("5, 1", 0, 0));
    assert!(cued_on_beat_0("1 3", 1, 0) != cued_on_beat_0("1 3", 0, 0));
}

#[test]
fn an_effect_that_opens_with_a_rest_is_in_time_until_its_first_note() {
    assert!(cued_on_beat_0(". 1", 0, BEAT / 3) == cued_on_beat_0(". 1", 0, 0));
}
