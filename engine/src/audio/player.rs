use std::time::{Duration, Instant};

use super::device_thread::{DeviceThread, SharedScheduler};
use super::output::no_sound;
use super::scheduler::Scheduler;
use super::{Notice, OutputInfo};
use crate::Error;
use crate::music::{Beat, Effect, Score, Tempo};

/// The longest that the start waits for a device.
const TIMEOUT: Duration = Duration::from_secs(3);

/// Plays music and sounds on the default device until it is dropped, and keeps its time.
///
/// With no device it keeps time in silence, and looks for one; the music then joins in where the
/// beat has got to. Only starting and dropping it ever wait for the device.
pub struct Player {
    pub(super) scheduler: SharedScheduler,
    _device_thread: DeviceThread,
}

impl Player {
    /// Starts a [`Score`] or a [`Music`](super::Music), whose beat 0 is heard half a second after this returns.
    ///
    /// It waits for the device's timestamps to settle: about a quarter of a second, and three at most.
    pub fn start(score: impl Into<Score>) -> Self {
        let score = score.into();
        let began = Instant::now();
        let scheduler = SharedScheduler::new(Scheduler::new(score, began));
        let player = Self { _device_thread: DeviceThread::start(&scheduler), scheduler };
        while player.scheduler.lock().is_starting() {
            std::thread::sleep(Duration::from_millis(5));
            let mut scheduler = player.scheduler.lock();
            let now = Instant::now();
            scheduler.listen(now);
            if now - began > TIMEOUT && scheduler.is_starting() {
                scheduler.fall_silent(no_sound("the device does not answer"), now);
            }
        }
        player
    }

    /// Starts a player with no music, for a program that wants only sounds. Its beat goes at 120 BPM, in silence.
    pub fn new() -> Self {
        Self::start(Score::silent(4))
    }

    /// Returns the beat that is leaving the speaker now. It is smooth, never falls, and is negative in the lead-in.
    pub fn beat(&mut self) -> Beat {
        self.scheduler.lock().beat(Instant::now())
    }

    /// Returns the beat that is heard at `at`, to judge an input by.
    ///
    /// It allows for the pauses and tempo changes of the last 30 seconds, and all that are to come.
    pub fn beat_at(&self, at: Instant) -> Beat {
        self.scheduler.lock().beat_at(at)
    }

    /// Returns when `beat` is heard. For a beat that a pause holds back, it is as if the pause were ended now.
    pub fn instant_of(&self, beat: Beat) -> Instant {
        self.scheduler.lock().instant_of(beat, Instant::now())
    }

    /// Returns the tempo of what is heard now.
    pub fn tempo(&self) -> Tempo {
        self.scheduler.lock().tempo(Instant::now())
    }

    /// Returns the first beat that has not been mixed yet, so that a cue sent now starts on its sample.
    ///
    /// It is further ahead of [`Player::beat`] when the buffers are longer, and is never negative.
    pub fn earliest_cue(&self) -> Beat {
        self.scheduler.lock().earliest_cue(Instant::now())
    }

    /// Changes the tempo, but not the pitch, on the first bar line that has not been mixed. Returns that line.
    ///
    /// Until the line is mixed, another call replaces this one.
    pub fn set_tempo(&mut self, tempo: Tempo) -> Beat {
        self.scheduler.lock().set_tempo(tempo, Instant::now())
    }

    /// Starts `score`, at its own tempo, on the first bar line that has not been mixed. Returns that line.
    ///
    /// Beats count on, and bars count from that line. The old notes ring out. Until the line is
    /// mixed, another call replaces this one, and [`Player::set_tempo`] sets this score's tempo.
    pub fn play(&mut self, score: impl Into<Score>) -> Beat {
        let score = score.into();
        self.scheduler.lock().play(score, Instant::now())
    }

    /// Joins `score` as soon as it can be heard, at the same place in its first bar as the music has got to in
    /// this one. Returns the bar line that it would have started on.
    pub fn cut_to(&mut self, score: impl Into<Score>) -> Beat {
        let score = score.into();
        self.scheduler.lock().cut_to(score, Instant::now())
    }

    /// Goes on with the score that was given last, [muting](Score::muting) `words`, from the first bar line
    /// that has not been mixed. Returns that line.
    pub fn mute(&mut self, words: &[&str]) -> Beat {
        self.scheduler.lock().mute(words, Instant::now())
    }

    /// Stops the music and the beat together, once what has been mixed is heard: just after
    /// [`Player::earliest_cue`]. A score's effects stop and wait with them. [Sounds](Player::play_sound) play on, but
    /// one that waits for a beat waits for the music. If paused, it does nothing.
    pub fn pause(&mut self) {
        self.scheduler.lock().pause(Instant::now());
    }

    /// Goes on from a pause, as soon as the sound can reach the speaker. Otherwise it does nothing.
    pub fn resume(&mut self) {
        self.scheduler.lock().resume(Instant::now());
    }

    /// Sounds `effect`, of the score that was given last, on beat `at`, or on the grid soon after if
    /// that is too late. `pan` runs from −1 on the left to 1.
    pub fn cue(&mut self, effect: Effect, at: Beat, pan: f32) {
        self.scheduler.lock().cue(effect, at, pan);
    }

    /// Dulls the music as if behind a door, or opens the door again.
    pub fn muffle(&mut self, on: bool) {
        self.scheduler.lock().change_mix(|mix| mix.is_muffled = on);
    }

    /// Makes the music seasick and sour: its pitch wobbles slowly, and its notes go out of tune.
    ///
    /// It glides to `amount`, from 0 (as composed) to 1. The beat, the bass and the effects are unchanged.
    pub fn warp(&mut self, amount: f32) {
        self.scheduler.lock().change_mix(|mix| mix.warp = amount);
    }

    /// Sets the volume, where 1 is as composed.
    pub fn set_gain(&mut self, gain: f32) {
        self.scheduler.lock().change_mix(|mix| mix.gain = gain);
    }

    /// Sets the volume of the music, and not of the effects.
    pub fn set_music_gain(&mut self, gain: f32) {
        self.scheduler.lock().change_mix(|mix| mix.music_gain = gain);
    }

    /// Returns the oldest notice about the device that has not been taken.
    pub fn take_notice(&mut self) -> Option<Notice> {
        self.scheduler.lock().take_notice()
    }

    /// Returns the device that a new player is on, or why there is none.
    pub(super) fn into_output(mut self) -> Result<OutputInfo, Error> {
        match self.take_notice() {
            Some(Notice::NoDevice(error)) => Err(error),
            _ => self.scheduler.lock().output().ok_or_else(|| no_sound("the device plays nothing")),
        }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::new()
    }
}
