//! The queue of sound effects that are waiting or under way.

use super::note::Note;
use super::{Beat, Effect, Programme, Score, Track};

/// The most cues that the queue holds.
const CAPACITY: usize = 64;

/// Cues closer together than this are simultaneous. It allows for rounding and no more.
const SAME_MOMENT: Beat = Beat(1e-6);

struct Cue {
    track: Track,
    effect: Effect,
    start: Beat,
    /// The pans of all the requests merged into this one, added up.
    pan_sum: f32,
    requests: f32,
    notes_played: usize,
}

/// Cues in the order they came, in memory that is reserved once.
pub struct Cues(Vec<Cue>);

impl Cues {
    /// Creates an empty queue.
    pub fn new() -> Self {
        Self(Vec::with_capacity(CAPACITY + 1))
    }

    /// Adds a cue, or merges it with its twin. A full queue gives up the cue that starts last.
    pub fn add(&mut self, track: Track, effect: Effect, start: Beat, pan: f32) {
        let is_twin = |cue: &&mut Cue| {
            (cue.track, cue.effect) == (track, effect) && (cue.start.0 - start.0).abs() < SAME_MOMENT.0
        };
        if let Some(twin) = self.0.iter_mut().find(is_twin) {
            twin.pan_sum += pan;
            twin.requests += 1.0;
            return;
        }
        self.0.push(Cue { track, effect, start, pan_sum: pan, requests: 1.0, notes_played: 0 });
        if self.0.len() > CAPACITY {
            let start = |index: &usize| self.0[*index].start.0;
            let last = (0..self.0.len()).max_by(|a, b| start(a).total_cmp(&start(b)));
            self.0.remove(last.unwrap_or(CAPACITY));
        }
    }

    /// Forgets the cues that start before `beat`.
    pub fn forget_before(&mut self, beat: Beat) {
        self.0.retain(|cue| cue.start >= beat);
    }

    /// Offers each cue of a sound file, with its start and its pan, to `try_play`, and forgets those that it takes.
    pub fn offer_sounds(
        &mut self,
        programme: &Programme,
        mut try_play: impl FnMut(Track, Effect, Beat, f32) -> bool,
    ) {
        self.0.retain(|cue| {
            let is_sound = programme.score(cue.track).is_some_and(|score| score.sound(cue.effect).is_some());
            !(is_sound && try_play(cue.track, cue.effect, cue.start, cue.pan_sum / cue.requests))
        });
    }

    /// Offers each cue's next notes, with their pan, to `try_play` until it declines one, and
    /// forgets the cues that have none left.
    pub fn offer(&mut self, programme: &Programme, mut try_play: impl FnMut(&Score, Note, f32) -> bool) {
        self.0.retain_mut(|cue| {
            let Some(score) = programme.score(cue.track) else { return false };
            if score.sound(cue.effect).is_some() {
                return true;
            }
            for note in &score.phrase(cue.effect)[cue.notes_played..] {
                let velocity = note.velocity * f32::from(cue.effect.percent) / 100.0;
                let note = Note { velocity, ..note.delayed(cue.start).raised(cue.effect.steps_up) };
                if !try_play(score, note, cue.pan_sum / cue.requests) {
                    return true;
                }
                cue.notes_played += 1;
            }
            false
        });
    }
}
