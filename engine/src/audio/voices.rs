//! The sounds that are playing or waiting, as the game's thread knows them.
//!
//! The callback is sent copies of the whole table, as it is of the plan. So it frees no sound, and a new device finds
//! every loop there.

use crate::music::{Beat, Seconds, Sound};

/// The most sounds that play or wait at once.
pub(super) const MAX_VOICES: usize = 64;
/// There are as many again for those that have been stopped, and are fading out.
pub(super) const SLOTS: usize = 2 * MAX_VOICES;
/// The callback plays a sound whole if it learns of it this late. So its slot is kept this long after it should end.
pub(super) const GRACE: Seconds = Seconds(0.25);

/// One playing of a [`Sound`], by which to stop or change it. Once it has ended, to do so does nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Voice {
    id: u64,
    beat: Option<Beat>,
}

impl Voice {
    /// Returns the beat that it was asked to start on, or `None` if it was to start at once.
    #[must_use]
    pub fn beat(self) -> Option<Beat> {
        self.beat
    }
}

/// Times are running times.
#[derive(Clone)]
pub(super) struct Slot {
    pub voice: Voice,
    pub sound: Sound,
    /// The earliest that it can be heard.
    pub asked: Seconds,
    /// How much of the sound's duration changes of pitch have saved.
    pub head_start: Seconds,
    pub stopped: Option<Seconds>,
}

impl Slot {
    /// Returns when it starts, given when each beat is heard.
    pub fn start(&self, time_of: impl Fn(Beat) -> Seconds) -> Seconds {
        Seconds(self.voice.beat.map_or(self.asked.0, |beat| time_of(beat).0.max(self.asked.0)))
    }

    fn end(&self, time_of: impl Fn(Beat) -> Seconds) -> Seconds {
        let length =
            if self.sound.is_looped { f64::INFINITY } else { self.sound.duration().0 - self.head_start.0 };
        self.stopped.unwrap_or_else(|| Seconds(self.start(time_of).0 + length))
    }
}

pub(super) type Slots = [Option<Slot>; SLOTS];

pub(super) fn empty_slots() -> Slots {
    [const { None }; SLOTS]
}

/// Its methods take the first running time that has not been mixed as `now`, and `time_of` gives that of a beat.
pub(super) struct Voices {
    pub slots: Slots,
    played: u64,
}

impl Voices {
    pub fn new() -> Self {
        Self { slots: empty_slots(), played: 0 }
    }

    pub fn add(
        &mut self,
        sound: &Sound,
        beat: Option<Beat>,
        now: Seconds,
        time_of: impl Fn(Beat) -> Seconds,
    ) -> Voice {
        for slot in &mut self.slots {
            slot.take_if(|slot| slot.end(&time_of).0 + GRACE.0 < now.0);
        }
        // A key that is held asks in every frame for the same sound on the same beat.
        let is_ahead = beat.is_some_and(|beat| time_of(beat) >= now);
        let is_twin =
            |slot: &&Slot| slot.voice.beat == beat && slot.sound == *sound && slot.stopped.is_none();
        if is_ahead && let Some(twin) = self.slots.iter().flatten().find(is_twin) {
            return twin.voice;
        }
        let is_playing = |slot: &Slot| slot.stopped.is_none() && slot.end(&time_of) > now;
        self.make_room(sound.voices, now, |slot| is_playing(slot) && slot.sound.is_same_file(sound));
        self.make_room(MAX_VOICES, now, is_playing);
        self.played += 1;
        let voice = Voice { id: self.played, beat };
        // With no empty slot, the one that ended first is the least likely to be fading still.
        let end = |slot: &Option<Slot>| slot.as_ref().map_or(f64::NEG_INFINITY, |slot| slot.end(&time_of).0);
        let free = self.slots.iter_mut().filter(|slot| !slot.as_ref().is_some_and(is_playing));
        if let Some(slot) = free.min_by(|one, other| end(one).total_cmp(&end(other))) {
            *slot = Some(Slot {
                voice,
                sound: sound.clone(),
                asked: now,
                head_start: Seconds(0.0),
                stopped: None,
            });
        }
        voice
    }

    /// Stops the voices that `is_chosen`.
    pub fn stop(&mut self, now: Seconds, is_chosen: impl Fn(Voice) -> bool) {
        for slot in self.slots.iter_mut().flatten().filter(|slot| is_chosen(slot.voice)) {
            slot.stopped.get_or_insert(now);
        }
    }

    /// Gives `voice` the sound that `change` makes of its own.
    pub fn change(
        &mut self,
        voice: Voice,
        change: impl FnOnce(&Sound) -> Sound,
        now: Seconds,
        time_of: impl Fn(Beat) -> Seconds,
    ) {
        let Some(slot) = self.slots.iter_mut().flatten().find(|slot| slot.voice == voice) else { return };
        let changed = change(&slot.sound);
        let elapsed = (now.0 - slot.start(time_of).0).max(0.0);
        slot.head_start.0 =
            (elapsed + slot.head_start.0) * f64::from(slot.sound.pitch / changed.pitch) - elapsed;
        slot.sound = changed;
    }

    /// Returns whether `voice` is waiting or playing at the time `heard`.
    pub fn is_playing(&self, voice: Voice, heard: Seconds, time_of: impl Fn(Beat) -> Seconds) -> bool {
        self.slots
            .iter()
            .flatten()
            .any(|slot| slot.voice == voice && slot.stopped.is_none() && slot.end(&time_of) > heard)
    }

    /// Stops the oldest of the voices that `is_counted` until they are fewer than `limit`. Loops are the last to go.
    fn make_room(&mut self, limit: usize, now: Seconds, is_counted: impl Fn(&Slot) -> bool) {
        let count = self.slots.iter().flatten().filter(|slot| is_counted(slot)).count();
        for _ in limit..=count {
            let counted = self.slots.iter_mut().flatten().filter(|slot| is_counted(slot));
            if let Some(oldest) = counted.min_by_key(|slot| (slot.sound.is_looped, slot.voice.id)) {
                oldest.stopped = Some(now);
            }
        }
    }
}
