//! Passes sounds on to be played, without those that would only add to a crowd.

use hecatia_engine::music::{Beat, Effect};
use hecatia_sim::units::Ticks;
use strum::IntoEnumIterator;

use super::effects::{SoundEffect, SoundEffectTable};
use crate::profile::settings::Settings;

/// What has lately been cued.
pub struct CueHistory {
    /// The effects of this update. A duplicate would only make a sound louder.
    fresh: Vec<(Effect, Ticks)>,
    /// The last tick of each sound, by [`SoundEffect`].
    last: Vec<Option<Ticks>>,
}

impl CueHistory {
    pub fn new() -> Self {
        Self { fresh: Vec::with_capacity(256), last: SoundEffect::iter().map(|_| None).collect() }
    }
}

/// Takes the sounds of one update. Each has a tick of the song, and a place from left (−1) to right (1).
pub struct Cues<'a> {
    pub effects: &'a SoundEffectTable,
    history: &'a mut CueHistory,
    settings: &'a Settings,
    output: &'a mut dyn FnMut(Effect, Beat, f32),
}

impl<'a> Cues<'a> {
    pub fn new(
        effects: &'a SoundEffectTable,
        history: &'a mut CueHistory,
        settings: &'a Settings,
        output: &'a mut dyn FnMut(Effect, Beat, f32),
    ) -> Self {
        history.fresh.clear();
        Self { effects, history, settings, output }
    }

    pub fn play(&mut self, sound: SoundEffect, tick: Ticks, pan: f32) {
        if self.has_sounded_within(sound, sound.least_gap(), tick) {
            return;
        }
        self.history.last[sound as usize] = Some(tick);
        let volume = if sound == SoundEffect::Count {
            self.settings.metronome_volume
        } else {
            self.settings.effects_volume
        };
        self.send(self.effects.get(sound), volume.amplitude(), tick, pan);
    }

    /// Plays an effect at `percent` of the effects' volume.
    pub fn play_effect(&mut self, effect: Option<Effect>, percent: u8, tick: Ticks, pan: f32) {
        let percent = u16::from(self.settings.effects_volume.amplitude()) * u16::from(percent) / 100;
        self.send(effect, percent as u8, tick, pan);
    }

    pub fn has_sounded_within(&self, sound: SoundEffect, gap: Ticks, tick: Ticks) -> bool {
        self.history.last[sound as usize].is_some_and(|last| (tick - last).0.abs() < gap.0)
    }

    fn send(&mut self, effect: Option<Effect>, percent: u8, tick: Ticks, pan: f32) {
        let Some(effect) = effect.map(|effect| effect.at_volume(percent)) else { return };
        if !self.history.fresh.contains(&(effect, tick)) {
            self.history.fresh.push((effect, tick));
            (self.output)(effect, Beat(tick.0 as f64 / Ticks::BEAT.0 as f64), pan);
        }
    }
}
