//! The performer and the voices as a kira sound. This runs in the audio callback: it neither allocates nor locks.

use std::convert::Infallible;

use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};

use super::link::{Cue, Mix, Plan};
use super::voice_mixer::VoiceMixer;
use crate::music::{Beat, Performer, Seconds, clamp_or_zero};

const BLOCK: usize = 128;
/// The music fades for this long into a pause, and out of one.
pub(super) const FADE: Seconds = Seconds(0.005);

/// Plays, on each frame of a stream, the frame of music that the plan gives it.
///
/// The place is worked out afresh for every block, so a plan that comes late costs a gap or a skip,
/// and leaves no error behind.
pub(super) struct MusicSound {
    pub performer: Performer,
    pub voices: VoiceMixer,
    pub rate: f64,
    pub plan: triple_buffer::Output<Plan>,
    pub mix: triple_buffer::Output<Mix>,
    pub cues: rtrb::Consumer<Cue>,
    /// The stream's next frame.
    pub frame: i64,
    /// The fade's factor on the last frame played.
    pub level: f32,
}

/// What comes next, and for how many frames.
enum Next {
    Silence(i64),
    Music { from: i64, frames: i64 },
}

impl MusicSound {
    fn next(&self) -> Next {
        let plan = self.plan.output_buffer();
        let Some(origin) = plan.origin else { return Next::Silence(i64::MAX) };
        let frames = |time: f64| (time * self.rate).round() as i64;
        for stretch in plan.pauses.stretches() {
            let due = self.frame + frames(origin.0 - stretch.delay.0);
            let first = frames(stretch.from.0).max(self.performer.frames_rendered() as i64);
            let end = frames(stretch.until.0);
            if due.max(first) < end {
                return if due < first {
                    Next::Silence(first - due)
                } else {
                    Next::Music { from: due, frames: end - due }
                };
            }
        }
        Next::Silence(i64::MAX)
    }

    /// Fills `out` with the music from its frame `from`, which is `remaining` frames from a pause.
    fn play(&mut self, out: &mut [[f32; 2]], from: u64, remaining: i64) {
        if from != self.performer.frames_rendered() {
            self.performer.skip_to(from);
        }
        self.performer.render(out);
        let step = (FADE.0 * self.rate).recip() as f32;
        let mut ceiling = remaining as f32 * step;
        for frame in out {
            self.level = (self.level + step).min(ceiling).min(1.0);
            ceiling -= step;
            *frame = frame.map(|sample| sample * self.level);
        }
    }

    /// Adds the voices to the stream's next frames. They sound in the lead-in and in a pause as well.
    fn add_voices(&mut self, out: &mut [[f32; 2]]) {
        let plan = self.plan.output_buffer();
        let Some(origin) = plan.origin else { return };
        let frames = |time: f64| (time * self.rate).round() as i64;
        // It rounds as the music does, so that a sound and a note on one beat start on one frame.
        let frames_until = |beat: Beat| {
            let music = self.performer.programme().time_of(beat);
            let stretch = plan.pauses.stretches().iter().find(|stretch| music < stretch.until);
            stretch.map_or(i64::MAX, |it| {
                frames(music.0).saturating_sub(self.frame + frames(origin.0 - it.delay.0))
            })
        };
        self.voices.add_to(out, Seconds(origin.0 + self.frame as f64 / self.rate), frames_until);
    }
}

impl SoundData for MusicSound {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for MusicSound {
    fn on_start_processing(&mut self) {
        // Counted first, so that no cue is taken before the plan that has its score.
        let cues = self.cues.slots();
        self.voices.slots.update();
        if self.plan.update() {
            self.performer.swap_programme(&mut self.plan.output_buffer_mut().programme);
        }
        if self.mix.update() {
            let mix = *self.mix.output_buffer();
            self.performer.set_gain(mix.gain);
            self.performer.set_music_gain(mix.music_gain);
            self.voices.gain = clamp_or_zero(mix.gain, 0.0, 1.0) * clamp_or_zero(mix.sound_gain, 0.0, 1.0);
            self.performer.muffle(mix.is_muffled);
            self.performer.warp(mix.warp);
        }
        for cue in std::iter::from_fn(|| self.cues.pop().ok()).take(cues) {
            self.performer.cue_from(cue.track, cue.effect, cue.at, cue.pan);
        }
    }

    fn process(&mut self, mut out: &mut [Frame], _: f64, _: &Info) {
        while !out.is_empty() {
            let next = self.next();
            let (Next::Silence(frames) | Next::Music { frames, .. }) = next;
            let (mixed, rest) = out.split_at_mut(frames.min(out.len().min(BLOCK) as i64) as usize);
            let block = &mut [[0.0; 2]; BLOCK][..mixed.len()];
            if let Next::Music { from, .. } = next {
                self.play(block, from as u64, frames);
            } else {
                // The very first note needs no fade, and keeps its attack.
                self.level = if self.performer.frames_rendered() == 0 { 1.0 } else { 0.0 };
            }
            self.add_voices(block);
            for (frame, &[left, right]) in mixed.iter_mut().zip(&*block) {
                *frame = Frame { left, right };
            }
            self.frame += block.len() as i64;
            out = rest;
        }
    }

    fn finished(&self) -> bool {
        false
    }
}
