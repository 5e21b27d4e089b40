//! The player's logic. It is given the time and the device's events, so it needs no clock or device of its own.

use std::collections::VecDeque;
use std::time::Instant;

use super::OutputInfo;
use super::clock::Clock;
use super::link::{Cue, Link, Mix, Plan};
use super::pauses::Pauses;
use super::sound::FADE;
use super::timing::{Start, Timing};
use super::voices::{Voice, Voices};
use crate::Error;
use crate::music::{Beat, Effect, Programme, Score, Seconds, Sound, Tempo};

/// Silence before beat 0.
const LEAD_IN: Seconds = Seconds(0.5);
/// Allows for a callback that comes early, and for the time it takes to act on an answer.
const MARGIN: Seconds = Seconds(0.01);
/// How long pauses and tempo changes are remembered.
const HISTORY: Seconds = Seconds(30.0);
/// Older notices are dropped if nobody takes them.
const NOTICES: usize = 16;

/// A change in the sound device. The beat goes on whatever happens to the device.
#[derive(Debug)]
#[non_exhaustive]
pub enum Notice {
    /// There was no device to start on. This comes once at most, before any other notice.
    NoDevice(Error),
    /// The device has stopped, or the system has chosen another.
    Lost(Error),
    /// After either of those, the music is on this device, in time with the beat.
    Found(OutputInfo),
}

/// What happens to the device.
pub(super) enum Event {
    /// There is a new stream, in place of any other.
    Opened(OutputInfo, Link),
    /// There is no stream, and this is why.
    Failed(Error),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Starting,
    Sounding,
    Silent,
}

struct Stream {
    info: OutputInfo,
    link: Link,
    timing: Timing,
}

pub(super) struct Scheduler {
    clock: Clock,
    plan: Plan,
    mix: Mix,
    voices: Voices,
    stream: Option<Stream>,
    state: State,
    notices: VecDeque<Notice>,
    latest: Beat,
}

impl Scheduler {
    /// The lead-in begins again when the first stream is ready, or is known to have failed.
    pub fn new(score: Score, now: Instant) -> Self {
        Self {
            clock: lead_in(now),
            plan: Plan { origin: None, pauses: Pauses::none(), programme: Programme::new(score) },
            mix: Mix::AS_COMPOSED,
            voices: Voices::new(),
            stream: None,
            state: State::Starting,
            notices: VecDeque::new(),
            latest: Beat(f64::NEG_INFINITY),
        }
    }

    pub fn is_starting(&self) -> bool {
        self.state == State::Starting
    }

    pub fn output(&self) -> Option<OutputInfo> {
        self.stream
            .as_ref()
            .map(|stream| OutputInfo { latency: stream.timing.latency(), ..stream.info.clone() })
    }

    pub fn handle(&mut self, event: Event, now: Instant) {
        self.plan.origin = None;
        self.stream = match event {
            Event::Opened(info, mut link) => {
                link.mix.write(self.mix);
                link.plan.write(self.plan.clone());
                link.voices.write(self.voices.slots.clone());
                Some(Stream { info, link, timing: Timing::new(now) })
            }
            Event::Failed(error) => {
                self.fall_silent(error, now);
                None
            }
        };
    }

    /// Says that nothing can be heard, unless that is known. A stream that is opening may yet join.
    pub fn fall_silent(&mut self, error: Error, now: Instant) {
        match std::mem::replace(&mut self.state, State::Silent) {
            State::Starting => {
                self.clock = lead_in(now);
                self.notify(Notice::NoDevice(error));
            }
            State::Sounding => self.notify(Notice::Lost(error)),
            State::Silent => {}
        }
    }

    /// Moves the clock on, and steers it by the callback's reports.
    pub fn listen(&mut self, now: Instant) {
        self.clock.advance(now);
        while let Some(stream) = &mut self.stream
            && let Ok(report) = stream.link.reports.pop()
        {
            match (stream.timing.report(report), self.plan.origin) {
                (Some(Start::Refined(start)), Some(origin)) => self.clock.steer(start, origin),
                (Some(Start::New(start) | Start::Refined(start)), _) => self.join(start, now),
                (None, _) => {}
            }
        }
    }

    pub fn beat(&mut self, now: Instant) -> Beat {
        self.listen(now);
        // Rounding could otherwise move the beat back slightly at a change of tempo.
        self.latest = Beat(self.beat_at(now).0.max(self.latest.0));
        self.latest
    }

    pub fn beat_at(&self, instant: Instant) -> Beat {
        self.beat_of(self.clock.time_at(instant))
    }

    pub fn instant_of(&self, beat: Beat, now: Instant) -> Instant {
        let music = self.plan.programme.time_of(beat);
        self.clock.instant_of(self.plan.pauses.running_at(music, self.earliest(now)))
    }

    pub fn tempo(&self, now: Instant) -> Tempo {
        let beat = self.beat_at(now);
        self.plan.programme.span_at(beat).tempo_at(beat)
    }

    pub fn earliest_cue(&self, now: Instant) -> Beat {
        Beat(self.plan.programme.first_beat_from(self.plan.pauses.music_at(self.earliest(now))).0.max(0.0))
    }

    pub fn set_tempo(&mut self, tempo: Tempo, now: Instant) -> Beat {
        let line = self.plan.programme.set_tempo(tempo, self.earliest_cue(now));
        self.publish(now);
        line
    }

    pub fn play(&mut self, score: Score, now: Instant) -> Beat {
        let line = self.plan.programme.play(score, self.earliest_cue(now));
        self.publish(now);
        line
    }

    pub fn cut_to(&mut self, score: Score, now: Instant) -> Beat {
        let line = self.plan.programme.cut_to(score, self.earliest_cue(now));
        self.publish(now);
        line
    }

    pub fn mute(&mut self, words: &[&str], now: Instant) -> Beat {
        let line = self.plan.programme.mute(words, self.earliest_cue(now));
        self.publish(now);
        line
    }

    pub fn pause(&mut self, now: Instant) {
        if !self.plan.pauses.is_paused() {
            self.plan.pauses.pause(Seconds(self.earliest(now).0 + FADE.0));
            self.publish(now);
        }
    }

    pub fn resume(&mut self, now: Instant) {
        if self.plan.pauses.is_paused() {
            self.plan.pauses.resume(self.earliest(now));
            self.publish(now);
        }
    }

    pub fn cue(&mut self, effect: Effect, at: Beat, pan: f32) {
        if let Some(stream) = &mut self.stream {
            let _ = stream.link.cues.push(Cue { track: self.plan.programme.last_track(), effect, at, pan });
        }
    }

    /// Starts `sound` on `beat`, or at once if there is none or it is not a number.
    pub fn play_sound(&mut self, sound: &Sound, beat: Option<Beat>, now: Instant) -> Voice {
        let earliest = self.earliest(now);
        let voice = self
            .voices
            .add(sound, beat.filter(|beat| !beat.0.is_nan()), earliest, |beat| self.plan.running_at(beat));
        self.publish_voices();
        voice
    }

    pub fn stop_sounds(&mut self, is_chosen: impl Fn(Voice) -> bool, now: Instant) {
        self.voices.stop(self.earliest(now), is_chosen);
        self.publish_voices();
    }

    pub fn change_sound(&mut self, voice: Voice, change: impl FnOnce(&Sound) -> Sound, now: Instant) {
        self.voices.change(voice, change, self.earliest(now), |beat| self.plan.running_at(beat));
        self.publish_voices();
    }

    pub fn is_playing(&self, voice: Voice, now: Instant) -> bool {
        self.voices.is_playing(voice, self.clock.time_at(now), |beat| self.plan.running_at(beat))
    }

    pub fn change_mix(&mut self, change: impl FnOnce(&mut Mix)) {
        change(&mut self.mix);
        if let Some(stream) = &mut self.stream {
            stream.link.mix.write(self.mix);
        }
    }

    pub fn take_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }

    /// Puts the music in phase with the clock, on a stream whose first frame was heard at `start`.
    fn join(&mut self, start: Instant, now: Instant) {
        match (std::mem::replace(&mut self.state, State::Sounding), self.output()) {
            (State::Starting, _) => self.clock = lead_in(now),
            (State::Silent, Some(output)) => self.notify(Notice::Found(output)),
            _ => {}
        }
        let origin = self.clock.time_at(start);
        self.clock.steer(start, origin);
        self.plan.origin = Some(origin);
        self.publish(now);
    }

    /// Returns the first running time that is neither heard nor mixed yet.
    fn earliest(&self, now: Instant) -> Seconds {
        let heard = self.clock.time_at(now).0;
        let stream = self.stream.as_ref().zip(self.plan.origin);
        let mixed = stream.map_or(heard, |(stream, origin)| origin.0 + stream.timing.mixed_by(now));
        Seconds(mixed.max(heard) + MARGIN.0)
    }

    fn beat_of(&self, running: Seconds) -> Beat {
        self.plan.programme.beat_at(self.plan.pauses.music_at(running))
    }

    fn publish(&mut self, now: Instant) {
        let long_ago = Seconds(self.clock.time_at(now).0 - HISTORY.0);
        self.plan.programme.forget_before(self.plan.pauses.music_at(long_ago));
        self.plan.pauses.forget_before(long_ago);
        if let Some(stream) = &mut self.stream {
            stream.link.plan.write(self.plan.clone());
        }
    }

    fn publish_voices(&mut self) {
        if let Some(stream) = &mut self.stream {
            stream.link.voices.write(self.voices.slots.clone());
        }
    }

    fn notify(&mut self, notice: Notice) {
        if self.notices.len() == NOTICES {
            self.notices.pop_front();
        }
        self.notices.push_back(notice);
    }
}

fn lead_in(now: Instant) -> Clock {
    Clock::new(now, Seconds(-LEAD_IN.0))
}
