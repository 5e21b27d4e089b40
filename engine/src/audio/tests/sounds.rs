//! Sound files as effects, in the samples that the callback gives.

use std::io::Cursor;

use super::rig::{Card, RATES, Rig, bpm, score};
use crate::audio::{Player, Voice};
use crate::music::{Beat, Performer, Seconds, Sound};

/// A steady level, at 48 kHz.
fn steady(level: f32, seconds: f64) -> Sound {
    Sound::from_frames(48_000, &vec![[level; 2]; (seconds * 48_000.0) as usize]).unwrap()
}

fn play(sound: &Sound, rig: &mut Rig) -> Voice {
    rig.scheduler.play_sound(sound, None, rig.now)
}

/// Plays on for a moment, and returns the last sample.
fn level(rig: &mut Rig) -> f32 {
    rig.run(0.1);
    *rig.recorded.as_ref().unwrap().last().unwrap()
}

fn wav(channels: u16, sample_rate: u32, bits_per_sample: u16, frames: u32) -> Vec<u8> {
    let spec =
        hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format: hound::SampleFormat::Int };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for index in 0..frames * u32::from(channels) {
        writer.write_sample(1 << (u32::from(bits_per_sample) - 3 - index % u32::from(channels))).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

#[test]
fn a_wav_of_any_kind_plays_at_its_own_level_and_length() {
    for (channels, rate, bits) in
        [(1, 8000, 8), (2, 44_100, 16), (1, 22_050, 16), (2, 192_000, 24), (2, 96_000, 32)]
    {
        let sound = Sound::from_bytes(&wav(channels, rate, bits, rate / 10)).unwrap();
        assert_eq!(sound.frames().next(), Some([0.25, 0.25 / f32::from(channels)]));
        let mut rig = Rig::recording(score(""), 48_000);
        play(&sound, &mut rig);
        rig.run(0.3);
        let length = rig.heard().iter().filter(|&&sample| sample > 0.125).count();
        assert!(
            length.abs_diff(4800) <= 3 && (rig.heard()[2000] - 0.25).abs() < 1e-4,
            "{length} at {rate} Hz"
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let good = wav(1, 8000, 16, 8000);
    let with_sizes = |size: u32| {
        [&good[..4], &size.saturating_add(36).to_le_bytes(), &good[8..40], &size.to_le_bytes(), &good[44..]]
            .concat()
    };
    for (bytes, cause) in [
        (
            &b"Some words, saved as a sound."[..],
            "it is not Vorbis, Opus, MP3, AAC, ALAC, FLAC, WAV or AIFF audio",
        ),
        (&good[..8044], "the audio is cut short at 0."),
        (&wav(1, 8000, 16, 0), "it has no audio"),
        (&wav(1, 4000, 16, 9), "its sample rate, 4000 Hz, is not from 8 to 384 kHz"),
        (&with_sizes(2 * Sound::MAX_FRAMES as u32 + 2), "it is over the limit of 57600000 frames"),
    ] {
        let path = folder.path().join("SHOT.WAV");
        std::fs::write(&path, bytes).unwrap();
        let error = Sound::load(&path).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{}: {cause}", path.display())), "{error}");
    }
    assert!(Sound::load("gone.ogg").unwrap_err().to_string().starts_with("gone.ogg: cannot read it: "));
    assert!(Sound::load(folder.path()).unwrap_err().to_string().ends_with(": it is not a file"));
    // As a program that writes to a pipe leaves it.
    assert_eq!(Sound::from_bytes(&with_sizes(u32::MAX)).unwrap().duration(), Seconds(1.0));
}

#[test]
fn a_sound_starts_in_the_next_buffer_even_in_the_lead_in_or_a_pause() {
    let mut rig = Rig::recording(score(""), 48_000);
    for _ in 0..2 {
        rig.recorded = Some(Vec::new());
        play(&steady(0.25, 0.01), &mut rig);
        rig.run(1.0);
        let recorded = rig.recorded.as_ref().unwrap();
        assert!(
            recorded[..480].iter().all(|&sample| sample == 0.25)
                && recorded[480..].iter().all(|&it| it == 0.0)
        );
        rig.scheduler.pause(rig.now);
        rig.run(1.0);
    }
}

#[test]
fn a_sound_on_a_beat_starts_on_the_frame_of_a_note_there_through_a_new_tempo_and_a_pause() {
    for rate in RATES {
        let beats = [0.0, 1.25, 4.0 + 1.0 / 3.0, 7.5, 9.0];
        let [files, notes] = [true, false].map(|is_file| {
            let mut rig = Rig::new(score(""), Card::perfect(rate));
            let sound = Sound::from_frames(rate, &[[0.3; 2]; 50]).unwrap();
            for beat in beats.map(Beat) {
                if is_file {
                    rig.scheduler.play_sound(&sound, Some(beat), rig.now);
                } else {
                    rig.scheduler.cue(score("").effect("tick").unwrap(), beat, 0.0);
                }
            }
            rig.run_to(2.0);
            rig.scheduler.set_tempo(bpm(133.0), rig.now);
            rig.run_to(6.0);
            rig.scheduler.pause(rig.now);
            rig.run(3.0);
            rig.scheduler.resume(rig.now);
            rig.run_to(10.0);
            assert_eq!(rig.heap_calls, 0);
            Vec::from_iter(rig.onsets.iter().map(|onset| onset.frame))
        });
        assert!(files == notes && files.len() == beats.len(), "{files:?} {notes:?}");
    }
}

#[test]
fn a_sound_that_is_asked_for_in_every_frame_sounds_once_on_its_beat_and_a_late_one_at_once() {
    let mut rig = Rig::recording(score(""), 48_000);
    let sound = steady(0.25, 0.01);
    for _ in 0..20 {
        rig.scheduler.play_sound(&sound, Some(Beat(1.0)), rig.now);
        rig.run(0.01);
    }
    rig.run_to(4.0);
    assert_eq!(rig.heard().iter().sum::<f32>(), 120.0);
    for beat in [1.0, f64::NAN, f64::NEG_INFINITY, f64::INFINITY] {
        rig.scheduler.play_sound(&sound, Some(Beat(beat)), rig.now);
    }
    rig.run(0.1);
    assert_eq!(rig.heard().iter().sum::<f32>(), 4.0 * 120.0);
}

#[test]
fn volume_pitch_and_pan_do_what_they_say() {
    let sound = steady(0.25, 0.1);
    for (changed, level, length) in [
        (sound.volume(0.5), 0.125, 4800),
        (sound.pitch(2.0), 0.25, 2400),
        (sound.pitch(f32::NAN).pan(f32::NAN), 0.25, 4800),
        (sound.pan(-1.0), 0.25 * std::f32::consts::SQRT_2, 4800),
        (sound.pan(1.0), 0.0, 0),
        (sound.volume(f32::NAN), 0.0, 0),
    ] {
        let mut rig = Rig::recording(score(""), 48_000);
        play(&changed, &mut rig);
        rig.run(0.3);
        let recorded = rig.recorded.unwrap();
        assert_eq!((recorded[9], recorded.iter().filter(|&&sample| sample != 0.0).count()), (level, length));
    }
}

#[test]
fn a_loop_glides_to_a_new_volume_outlives_its_device_and_stops_without_a_click() {
    let mut rig = Rig::recording(score(""), 48_000);
    let voice = play(&steady(0.5, 0.01).looped(), &mut rig);
    assert_eq!(level(&mut rig), 0.5);
    rig.scheduler.change_sound(voice, |sound| sound.volume(0.5), rig.now);
    assert_eq!(level(&mut rig), 0.25);
    rig.scheduler.change_mix(|mix| mix.sound_gain = 0.5);
    assert_eq!(level(&mut rig), 0.125);
    assert!(rig.heard().windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.002));

    rig.unplug();
    let missed = play(&steady(0.3, 1.0), &mut rig);
    rig.run(3.0);
    assert!(rig.scheduler.is_playing(voice, rig.now) && !rig.scheduler.is_playing(missed, rig.now));
    rig.recorded = Some(Vec::new());
    rig.plug_in(Card::perfect(96_000));
    rig.run(1.0);
    assert_eq!(level(&mut rig), 0.125);
    rig.scheduler.stop_sounds(|other| other == voice, rig.now);
    assert_eq!((level(&mut rig), rig.scheduler.is_playing(voice, rig.now)), (0.0, false));
    assert!(rig.heard().windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.002));
}

#[test]
fn a_voice_plays_until_it_is_heard_to_end_whatever_its_pitch_becomes() {
    let mut rig = Rig::recording(score(""), 48_000);
    let voice = play(&steady(0.25, 2.0), &mut rig);
    rig.run(1.0);
    rig.scheduler.change_sound(voice, |sound| sound.pitch(0.5), rig.now);
    rig.run(1.8);
    assert!(level(&mut rig) > 0.0 && rig.scheduler.is_playing(voice, rig.now));
    rig.run(0.2);
    assert!(level(&mut rig) == 0.0 && !rig.scheduler.is_playing(voice, rig.now));
}

#[test]
fn too_many_voices_stop_the_oldest_spare_a_loop_and_never_clip() {
    let mut rig = Rig::recording(score(""), 48_000);
    let step = 1.0 / 256.0;
    let hum = play(&steady(step, 0.01).looped(), &mut rig);
    let sound = steady(step, 1.0);
    let voices = Vec::from_iter((0..1000).map(|_| play(&sound, &mut rig)));
    assert_eq!(level(&mut rig), Player::MAX_VOICES as f32 * step);
    assert_eq!(
        [hum, voices[936], voices[937]].map(|it| rig.scheduler.is_playing(it, rig.now)),
        [true, false, true]
    );
    play(&sound.voices(3), &mut rig);
    assert_eq!(level(&mut rig), 4.0 * step);
    for _ in 0..50 {
        play(&steady(1.0, 1.0), &mut rig);
    }
    assert!((0.9..1.0).contains(&level(&mut rig)));
}

#[test]
fn the_callback_frees_no_sound_and_to_play_one_allocates_nothing() {
    let mut rig = Rig::new(score(""), Card::cheap(48_000));
    for round in 0..300 {
        let sound = steady(0.1, 0.05);
        let heap = allocation_counter::measure(|| _ = play(&sound.pitch(1.5), &mut rig));
        assert_eq!(heap.count_total, 0);
        let score = score("").with_sound("tick", &steady(0.1, 1.0));
        rig.scheduler.play(score.clone(), rig.now);
        rig.scheduler.cue(score.effect("tick").unwrap(), Beat(0.0), 0.0);
        rig.run(0.02 * f64::from(round % 3));
    }
    assert!(rig.heap_calls == 0 && !rig.onsets.is_empty());
}

#[test]
fn a_file_takes_the_place_of_a_scores_effect_or_adds_one() {
    let sound = steady(0.25, 0.01);
    let score = score("").with_sound("tick", &sound).with_sound("new", &sound.volume(0.5));
    let [tick, new] = ["tick", "new"].map(|name| score.effect(name).unwrap());
    let mut performer = Performer::new(score, 48_000);
    performer.cue(tick.at_volume(50), Beat(0.5), 0.0);
    performer.cue(new.raised(3), Beat(1.0), 0.0);
    let mut frames = vec![[0.0; 2]; 48_000];
    performer.render(&mut frames);
    let mut expected = vec![[0.0; 2]; 48_000];
    expected[12_000..12_480].fill([0.125; 2]);
    expected[24_000..24_240].fill([0.125; 2]);
    assert!(frames == expected);
}
