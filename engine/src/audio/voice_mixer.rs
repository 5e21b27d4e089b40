//! Adds the player's sounds to the music. This runs in the audio callback: it neither allocates nor locks.

use super::voices::{GRACE, SLOTS, Slot, Slots, Voice};
use crate::music::{Beat, Limiter, SampleRate, Sampler, Seconds};

/// The music never comes near this amplitude, so it is limited again only under loud sounds.
const KNEE: f32 = 0.9;
const CEILING: f32 = 0.99;

#[derive(Clone, Copy)]
enum State {
    Waiting,
    Playing(Sampler),
    Ended,
}

pub(super) struct VoiceMixer {
    pub slots: triple_buffer::Output<Slots>,
    /// The factor on every sound.
    pub gain: f32,
    /// By slot, the voice that was last seen in it.
    states: Box<[Option<(Voice, State)>]>,
    rate: f64,
    limiter: Limiter,
}

impl VoiceMixer {
    pub fn new(slots: triple_buffer::Output<Slots>, sample_rate: u32) -> Self {
        let rate = SampleRate::clamped(sample_rate);
        let limiter = Limiter::between(KNEE, CEILING, rate);
        Self { slots, gain: 1.0, states: vec![None; SLOTS].into(), rate: rate.hertz(), limiter }
    }

    /// Adds to `out`, which is heard from the running time `now`. `frames_until` says how far into it a beat falls.
    pub fn add_to(&mut self, out: &mut [[f32; 2]], now: Seconds, frames_until: impl Fn(Beat) -> i64) {
        for (slot, seen) in self.slots.output_buffer().iter().zip(&mut self.states) {
            let Some(slot) = slot else { continue };
            seen.take_if(|(voice, _)| *voice != slot.voice);
            let (_, state) = seen.get_or_insert((slot.voice, State::Waiting));
            let mut wait = 0;
            if let State::Waiting = state {
                wait = slot.voice.beat().map_or(0, &frames_until);
                if slot.stopped.is_some() {
                    *state = State::Ended;
                } else if wait < out.len() as i64 {
                    *state =
                        State::Playing(start(slot, now, Seconds(now.0 + wait as f64 / self.rate), self.rate));
                }
            }
            if let State::Playing(sampler) = state {
                let gain = if slot.stopped.is_some() { 0.0 } else { self.gain };
                let has_more = sampler.add_to(&mut out[wait.max(0) as usize..], &slot.sound, gain);
                if !has_more || slot.stopped.is_some() && sampler.is_silent() {
                    *state = State::Ended;
                }
            }
        }
        for frame in out {
            *frame = self.limiter.process(*frame);
        }
    }
}

/// Starts a sound whose beat, if it has one, is at the time `beat`. One that began on another device goes on from there.
fn start(slot: &Slot, now: Seconds, beat: Seconds, rate: f64) -> Sampler {
    let late = now.0 - slot.start(|_| beat).0;
    if late > GRACE.0 {
        Sampler::joining(rate, &slot.sound, Seconds(late + slot.head_start.0))
    } else {
        Sampler::new(rate)
    }
}
