//! Loops, against the samples that an endless file would give.

use std::f64::consts::TAU;

use proptest::prelude::*;

use super::rig::{Card, RATES, Rig, bpm, score};
use crate::music::{Beat, BufferFiller, Music, Performer, Recording, Score, Seconds, Sound, Source};

/// Two seconds of [`tone`], each with the most that its encoder changes a sample by. An MP3 rings at its ends: by 0.118
/// as FFmpeg decodes it. A gap or a slip would be three times that.
const TONES: [(&[u8], f32); 4] = [
    (include_bytes!("tones/tone.flac"), 0.001),
    (include_bytes!("tones/tone.ogg"), 0.04),
    (include_bytes!("tones/tone.mp3"), 0.12),
    (include_bytes!("tones/untagged.mp3"), 0.12),
];

fn tone(frame: usize, rate: u32) -> f32 {
    0.4 * (TAU * 200.0 * frame as f64 / f64::from(rate)).cos() as f32
}

fn tone_frames(seconds: f64, rate: u32) -> Vec<[f32; 2]> {
    (0..(seconds * f64::from(rate)) as usize).map(|frame| [tone(frame, rate); 2]).collect()
}

/// Returns how far `heard` strays from an endless tone, once it is under way.
fn error(heard: &[f32], rate: u32) -> f32 {
    assert!(heard.len() > 4 * rate as usize);
    let errors = heard.iter().enumerate().map(|(frame, sample)| (sample - tone(frame, rate)).abs());
    errors.skip(rate as usize / 10).fold(0.0, f32::max)
}

fn render(score: impl Into<Score>, rate: u32, seconds: f64) -> Vec<f32> {
    let mut frames = vec![[0.0; 2]; (seconds * f64::from(rate)) as usize];
    Performer::new(score.into(), rate).render(&mut frames);
    frames.iter().map(|frame| frame[0]).collect()
}

/// A decoder as a user would write it.
struct Wav {
    frames: Vec<[f32; 2]>,
    next: usize,
}

impl Source for Wav {
    fn sample_rate(&self) -> u32 {
        44_100
    }

    fn seek(&mut self, time: Seconds) {
        self.next = ((time.0 * 44_100.0).round() as usize).min(self.frames.len());
    }

    fn read(&mut self, frames: &mut [[f32; 2]]) -> usize {
        let count = frames.len().min(self.frames.len() - self.next);
        frames[..count].copy_from_slice(&self.frames[self.next..][..count]);
        self.next += count;
        count
    }
}

/// A streamed tone at 120 BPM, whose beat 0 is `first_beat` seconds in.
fn streamed(seconds: f64, first_beat: f64) -> (Score, BufferFiller<Wav>) {
    let marks = vec![(Beat(0.0), Seconds(first_beat)), (Beat(1.0), Seconds(first_beat + 0.5))];
    let wav = Wav { frames: tone_frames(seconds, 44_100), next: 0 };
    let (recording, filler) = Recording::without_thread(wav, marks).unwrap();
    (score("").over(recording), filler)
}

/// Plays on to `beat`, with a decoder that runs as seldom as it does on its thread.
fn stream_to(beat: f64, rig: &mut Rig, filler: &mut BufferFiller<Wav>) {
    while rig.scheduler.beat(rig.now).0 < beat {
        filler.fill();
        rig.run(0.04);
    }
}

#[test]
fn a_recording_that_is_looped_by_playing_its_score_again_has_no_gap() {
    // Cut to the bar, short and long; with more after the loop; and with more on both sides.
    for (beats, seconds, first_beat) in
        [(4.0, 2.0, 0.0), (32.0, 16.0, 0.0), (32.0, 17.0, 0.0), (16.0, 10.0, 1.0)]
    {
        for rate in [44_100, 48_000] {
            let (score, mut filler) = streamed(seconds, first_beat);
            let mut rig = Rig::recording(score.clone(), rate);
            for pass in [1.0, 2.0] {
                stream_to(pass * beats - 1.0, &mut rig, &mut filler);
                assert_eq!(rig.scheduler.play(score.clone(), rig.now), Beat(pass * beats));
            }
            stream_to(2.5 * beats, &mut rig, &mut filler);
            let error = error(rig.heard(), rate);
            assert!(error < 0.001 && rig.heap_calls == 0, "{error} in {seconds} s at {rate} Hz");
        }
    }
}

#[test]
fn a_recording_that_is_cut_to_again_or_follows_another_has_no_gap() {
    let (long, mut filler) = streamed(30.0, 0.0);
    let (bar, _filler) = streamed(2.0, 0.0);
    let mut rig = Rig::recording(bar.clone(), 48_000);
    rig.run_to(3.0);
    rig.scheduler.play(long.clone(), rig.now);
    stream_to(37.3, &mut rig, &mut filler);
    assert_eq!(rig.scheduler.cut_to(long.clone(), rig.now), Beat(36.0));
    stream_to(61.0, &mut rig, &mut filler);
    assert_eq!(rig.scheduler.cut_to(bar, rig.now), Beat(60.0));
    rig.run_to(63.0);
    rig.scheduler.play(long, rig.now);
    stream_to(80.0, &mut rig, &mut filler);
    assert!(error(rig.heard(), 48_000) < 0.001, "{}", error(rig.heard(), 48_000));
}

#[test]
fn a_file_of_each_format_goes_round_without_a_gap_at_each_rate() {
    for (index, (bytes, allowed)) in TONES.into_iter().enumerate() {
        let music = Music::from_bytes(bytes, 120.0).unwrap();
        assert_eq!(music.length(), Beat(4.0));
        for rate in RATES {
            let error = error(&render(&music, rate, 9.0), rate);
            println!("file {index} at {rate} Hz strays by {error:.4}");
            assert!(error < allowed, "{error} in file {index} at {rate} Hz");
        }
    }
}

#[test]
fn a_looped_sound_of_each_format_has_no_gap() {
    for (index, (bytes, _)) in TONES.into_iter().enumerate() {
        let mut rig = Rig::recording(score(""), 48_000);
        rig.scheduler.play_sound(&Sound::from_bytes(bytes).unwrap().looped(), None, rig.now);
        rig.run(7.0);
        // The tone is under this level for 0.4 ms as it crosses zero.
        let quiet = rig.heard().split(|sample| sample.abs() > 0.1).map(<[f32]>::len).max();
        assert!(quiet < Some(48), "{quiet:?} frames in file {index}");
    }
}

#[test]
fn a_loop_is_the_bars_that_the_file_was_meant_to_be() {
    let length = |seconds, first_beat, bar| {
        let sound = Sound::from_frames(8000, &tone_frames(seconds, 8000)).unwrap();
        let music = Music::from_sound(&sound, 120.0).unwrap();
        music.first_beat(Seconds(first_beat)).unwrap().beats_per_bar(bar).unwrap().length().0
    };
    assert_eq!([8.0, 8.03, 9.3, 7.8].map(|seconds| length(seconds, 0.0, 4)), [16.0; 4]);
    assert_eq!([8.0, 8.5, 8.7].map(|seconds| length(seconds, 0.5, 4)), [16.0; 3]);
    assert_eq!(
        [length(3.0, 0.0, 4), length(3.1, 0.0, 3), length(1.1, 0.0, 4), length(0.01, 0.0, 4)],
        [6.0, 6.0, 2.0, 1.0]
    );
}

#[test]
fn a_pick_up_ends_each_pass_and_a_tail_rings_over_the_next() {
    let sound = Sound::from_frames(8000, &tone_frames(2.0, 8000)).unwrap();
    let music = Music::from_sound(&sound, 120.0).unwrap().first_beat(Seconds(0.25)).unwrap();
    assert!(error(&render(music, 8000, 9.0), 8000) < 0.001);

    let mut frames = vec![[0.0; 2]; 17_000];
    frames[15_000..].fill([0.25; 2]);
    let heard =
        render(Music::from_sound(&Sound::from_frames(8000, &frames).unwrap(), 120.0).unwrap(), 8000, 3.0);
    assert!(heard[..14_990].iter().chain(&heard[17_010..]).all(|&sample| sample == 0.0));
    assert!(heard[15_010..16_400].iter().all(|&sample| sample > 0.2));
    assert!(heard[15_010..].windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.001));
}

#[test]
fn music_of_no_whole_number_of_frames_or_beats_keeps_to_the_clock_through_everything() {
    let beat = 44_100.0 * 60.0 / 127.0;
    for extra in [0, 3000] {
        let mut frames = vec![[0.0; 2]; 500 + (8.0 * beat) as usize + extra];
        for click in 0..8 {
            frames[500 + (f64::from(click) * beat).round() as usize..][..100].fill([0.3; 2]);
        }
        let music = Music::from_sound(&Sound::from_frames(44_100, &frames).unwrap(), 127.0).unwrap();
        let mut rig =
            Rig::new(music.first_beat(Seconds(500.0 / 44_100.0)).unwrap().into(), Card::perfect(48_000));
        rig.run_to(600.0);
        assert!((rig.scheduler.tempo(rig.now).bpm() - 127.0).abs() < 1e-6);
        rig.scheduler.set_tempo(bpm(150.0), rig.now);
        rig.scheduler.pause(rig.now);
        rig.run(1.0);
        rig.scheduler.resume(rig.now);
        rig.run_to(620.5);
        // Resampling makes the end of a click ring through zero, which is no new click.
        rig.onsets.dedup_by(|later, first| later.frame - first.frame < 250);
        assert!(rig.onsets.iter().map(|onset| onset.beat).eq((0..=620).map(f64::from)));
        println!("the worst click is {:.3} ms out", rig.worst_from(0.0) * 1e3);
        assert!(rig.worst_from(0.0) < 0.000_1);

        rig.unplug();
        rig.run(5.0);
        rig.plug_in(Card::perfect(96_000));
        rig.run_to(650.5);
        rig.onsets.dedup_by(|later, first| later.frame - first.frame < 500);
        assert!(rig.onsets.len() > 10 && rig.worst_from(640.0) < 0.000_1 && rig.heap_calls == 0);
    }
}

#[test]
fn music_that_cannot_be_is_refused_with_the_file_and_the_cause() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/audio/tests/tones/tone.ogg");
    let music = || Music::load(path, 120.0).unwrap();
    for (result, cause) in [
        (Music::load(path, f64::NAN), "its tempo must be from 20 to 400 BPM, not NaN"),
        (music().first_beat(Seconds(2.5)), "its first beat must be from 0 to 2.00 s, not 2.5"),
        (music().beats(9), "it is 4.0 beats long, so it cannot go round after 9"),
        (music().beats_per_bar(0), "a bar must have 1 to 16 beats, not 0"),
    ] {
        assert_eq!(result.unwrap_err().to_string(), format!("{path}: {cause}"));
    }
    assert_eq!(music().beats(3).unwrap().length(), Beat(3.0));
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn any_file_at_any_tempo_repeats_on_a_whole_beat(
        frames in 1..40_000_usize, tempo in 20.0..400.0, first_beat in 0.0..1.0, bar in 1..=16_u32,
    ) {
        let sound = Sound::from_frames(8000, &vec![[0.1; 2]; frames]).unwrap();
        let music = Music::from_sound(&sound, tempo).unwrap().beats_per_bar(bar).unwrap();
        let music = music.first_beat(Seconds(first_beat * sound.duration().0)).unwrap();
        prop_assert!(music.length().0 >= 1.0 && music.length().0.fract() == 0.0);
        prop_assert!(render(music, 8000, 1.0).iter().all(|sample| sample.abs() < 0.25));
    }

    #[test]
    fn a_damaged_file_gives_a_sound_or_an_error(
        file in 0..TONES.len(), length in 0..9000_usize, damage in prop::collection::vec((0..300_usize, any::<u8>()), 0..4),
    ) {
        let mut bytes = TONES[file].0.to_vec();
        for (place, byte) in damage {
            bytes[place] = byte;
        }
        bytes.truncate(length);
        match Sound::from_bytes(&bytes) {
            Ok(sound) => prop_assert!(sound.duration() > Seconds(0.0)),
            Err(error) => prop_assert!(error.to_string().starts_with("bad recording: ")),
        }
    }
}
