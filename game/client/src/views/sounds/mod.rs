//! Chooses the sounds for what happens. The score says how each one sounds.

mod effects;
mod party;
mod room;
mod stage;

use std::sync::Arc;

use hecatia_engine::music::{Beat, Effect, Score};
use hecatia_sim::content::Content;
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::session::{ActivePlace, Session, SessionPhase};
use hecatia_sim::units::{Ticks, Tile};
use hecatia_sim::world::{Link, LinkKind};

use crate::GameState;
use crate::profile::settings::Volume;
use effects::SoundEffectTable;

pub use effects::{SoundEffect, check_sound_effects};

/// A predictable sound is cued this long before it is mixed, so that a slow frame does not miss its tick.
const LOOKAHEAD: Ticks = Ticks(6);

pub struct Sounds {
    effects: SoundEffectTable,
    /// The effects that this update has cued. A duplicate would only make a sound louder.
    cued: Vec<(Effect, Ticks)>,
    /// The last tick of the song whose sounds have been predicted.
    predicted_until: Ticks,
    attempt: u64,
}

impl Sounds {
    /// Makes the sounds of a game whose first piece is `score`.
    pub fn new(score: Score, content: &Arc<Content>) -> Self {
        Self {
            effects: SoundEffectTable::new(score, content),
            cued: Vec::with_capacity(128),
            predicted_until: Ticks(-1),
            attempt: 0,
        }
    }

    /// Takes the effects from `score`, which has begun to play.
    pub fn use_score(&mut self, score: Score) {
        self.effects.use_score(score);
    }

    /// Calls `cue` with each new sound, its beat and its place from left (−1) to right (1).
    /// Ticks before `soonest` have been mixed already.
    pub fn update(
        &mut self,
        game: &GameState,
        clicks_each_beat: bool,
        soonest: Ticks,
        mut cue: impl FnMut(Effect, Beat, f32),
    ) {
        let session = &game.run.session;
        let now = session.grid.tick_at(session.now);
        let pan = |place: Option<Tile>| {
            place
                .zip(session.sim())
                .map_or(0.0, |(tile, sim)| ((tile.x as f32 + 0.5) / sim.room.size().x as f32 - 0.5) * 1.4)
        };
        self.cued.clear();
        self.effects.use_content(&session.content);
        let mut cue_once = |effect: Option<Effect>, volume: Volume, tick: Ticks, pan: f32| {
            let effect = effect.map(|effect| effect.at_volume(volume.amplitude()));
            if let Some(effect) = effect.filter(|&effect| !self.cued.contains(&(effect, tick))) {
                self.cued.push((effect, tick));
                cue(effect, Beat(tick.0 as f64 / Ticks::BEAT.0 as f64), pan);
            }
        };
        let volume_of = |sound| {
            if sound == SoundEffect::Count {
                game.profile.settings.metronome_volume
            } else {
                game.profile.settings.effects_volume
            }
        };

        if std::mem::replace(&mut self.attempt, game.run.attempt) != game.run.attempt {
            cue_once(self.effects.get(SoundEffect::Confirm), volume_of(SoundEffect::Confirm), now, 0.0);
        }
        if let Some(sim) = session.sim() {
            for &event in &sim.events {
                let Some((sound, place)) = room::sound_of(event, sim) else { continue };
                let effect = match event {
                    RoomEvent::Warned { kind, .. } => self.effects.warning(kind),
                    _ => self.effects.get(sound),
                };
                cue_once(effect, volume_of(sound), now, pan(place));
            }
        }

        let mut play = |sound, tick, pan| cue_once(self.effects.get(sound), volume_of(sound), tick, pan);
        for &event in &session.party().events {
            let place = match event.subject {
                EventSubject::Body(body) => session.sim().map(|sim| sim.bodies[body].tile),
                EventSubject::At(tile) => Some(tile),
            };
            let is_the_end = event.kind == PartyEventKind::Fell
                && session.march().is_some()
                && session.party().has_fallen();
            let sound =
                if is_the_end { Some(SoundEffect::Lose) } else { party::sound_of(event, &session.content) };
            if let Some(sound) = sound {
                play(sound, now, pan(place));
            }
        }
        for &chime in &game.outbox.chimes {
            play(party::sound_of_chime(chime), now, 0.0);
        }
        if let Some(march) = session.march() {
            for (sound, tick, pan) in march.events.iter().filter_map(|&event| stage::sound_of(event, march)) {
                play(sound, tick.map_or(now, |tick| now.max(tick + session.lag.ticks())), pan);
            }
        }
        let horizon = soonest.max(now) + LOOKAHEAD;
        for tick in (self.predicted_until.max(now).0 + 1..=horizon.0).map(Ticks) {
            if clicks_each_beat && tick.within_beat() == Ticks(0) {
                play(SoundEffect::Count, tick, 0.0);
            }
            predict(session, tick, |sound, place| play(sound, tick, pan(place)));
        }
        self.predicted_until = self.predicted_until.max(horizon);
    }
}

/// Plays the sounds that `tick` of the song will have, if nothing changes before it.
fn predict(session: &Session, tick: Ticks, mut play: impl FnMut(SoundEffect, Option<Tile>)) {
    let room_tick = tick - session.lag.ticks();
    match session.phase {
        SessionPhase::Paused => return,
        SessionPhase::CountingIn(until) if tick <= until => {
            if tick.within_beat() == Ticks(0) {
                play(SoundEffect::Count, None);
            }
            return;
        }
        _ => {}
    }
    if let Some(journey) = &session.journey
        && let Some(leaving) = journey.departure.filter(|leaving| leaving.at == room_tick)
    {
        let sound = match leaving.by.map(|link| &journey.world.links[link]) {
            Some(link) if link.is_secret && !journey.exploration.rooms[link.to].is_visited => {
                SoundEffect::Secret
            }
            Some(Link { kind: LinkKind::Teleporter, .. }) => SoundEffect::Teleport,
            Some(Link { kind: LinkKind::Drop, .. }) => SoundEffect::Drop,
            Some(Link { kind: LinkKind::Lift, .. }) => SoundEffect::Lift,
            _ => SoundEffect::Door,
        };
        return play(sound, None);
    }
    if room_tick.within_beat() == Ticks(0) && session.outcome().is_none() {
        party::predict(session.party(), room_tick.beat(), |sound| play(sound, None));
    }
    match &session.place {
        ActivePlace::Room(active) => room::predict(&active.sim, room_tick, play),
        ActivePlace::SideView(march) if room_tick.within_beat() == Ticks(0) => {
            stage::predict(march, room_tick.beat(), |sound| play(sound, None));
        }
        ActivePlace::SideView(_) => {}
    }
}
