//! Chooses the sounds for what happens. The score says how each one sounds.

mod aspects;
mod cards;
mod cues;
mod effects;
mod goals;
mod groove;
mod party;
mod room;
mod run_rules;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use hecatia_engine::music::{Beat, Effect, Score};
use hecatia_sim::content::Content;
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::session::{ActivePlace, Session, SessionPhase};
use hecatia_sim::units::{Ticks, Tile};
use hecatia_sim::world::{Link, LinkKind};

use crate::GameState;
use crate::outbox::MenuSound;
use cues::{CueHistory, Cues};
use effects::SoundEffectTable;
use groove::MotifPlayer;

pub use effects::{SoundEffect, check_sound_effects};

/// A predictable sound is cued this long before it is mixed, so that a slow frame does not miss its tick.
const LOOKAHEAD: Ticks = Ticks(6);

pub struct Sounds {
    effects: SoundEffectTable,
    history: CueHistory,
    motifs: MotifPlayer,
    /// The last tick of the song whose sounds have been predicted.
    predicted_until: Ticks,
    attempt: u64,
}

impl Sounds {
    /// Makes the sounds of a game whose first piece is `score`.
    pub fn new(score: Score, content: &Arc<Content>) -> Self {
        Self {
            effects: SoundEffectTable::new(score, content),
            history: CueHistory::new(),
            motifs: MotifPlayer::default(),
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
        let pan = |place| pan_of(session, place);
        self.effects.use_content(&session.content);
        let cues = &mut Cues::new(&self.effects, &mut self.history, &game.profile.settings, &mut cue);
        if std::mem::replace(&mut self.attempt, game.run.attempt) != game.run.attempt {
            cues.play(SoundEffect::Confirm, now, 0.0);
        }
        let mut stones_broken = 0;
        if let Some(sim) = session.sim() {
            for &event in &sim.events {
                room::play(event, session, sim, now, cues);
                stones_broken += i32::from(matches!(event, RoomEvent::StoneFell { .. }));
            }
        }
        self.motifs.update(game, now, cues);
        for &event in &session.party().events {
            // A stone's obols are heard as they reach the purse.
            if stones_broken > 0 && matches!(event.kind, PartyEventKind::Obols(_)) {
                stones_broken -= 1;
                continue;
            }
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
                cues.play(sound, now, pan(place));
            }
        }
        for &chime in &game.outbox.chimes {
            if let Some(sound) = party::sound_of_chime(chime) {
                cues.play(sound, now, 0.0);
            }
            if let MenuSound::Motif(body) = chime {
                self.motifs.preview(body, now, game, cues);
            }
        }
        if let Some(march) = session.march() {
            for (sound, tick, pan) in march.events.iter().filter_map(|&event| stage::sound_of(event, march)) {
                cues.play(sound, tick.map_or(now, |tick| now.max(tick + session.lag.ticks())), pan);
            }
        }

        let horizon = soonest.max(now) + LOOKAHEAD;
        for tick in (self.predicted_until.max(now).0 + 1..=horizon.0).map(Ticks) {
            if clicks_each_beat && tick.within_beat() == Ticks(0) {
                cues.play(SoundEffect::Count, tick, 0.0);
            }
            predict(session, tick, |sound, place| cues.play(sound, tick, pan(place)));
            predict_hazards(session, tick, cues);
            stage::predict_calls(session, tick, cues);
        }
        self.predicted_until = self.predicted_until.max(horizon);
    }
}

/// Plays the hazards that will strike on `tick` of the song.
fn predict_hazards(session: &Session, tick: Ticks, cues: &mut Cues) {
    let room_tick = tick - session.lag.ticks();
    let is_held = session.phase == SessionPhase::Paused
        || matches!(session.phase, SessionPhase::CountingIn(until) if tick <= until);
    let is_due = !is_held && room_tick.within_beat() == Ticks(0);
    let Some(sim) = session.sim().filter(|sim| is_due && sim.is_fighting()) else { return };
    for &hazard in &sim.room.hazards {
        if let Some(tile) = sim.hazard_zone(hazard, room_tick.beat()).iter().next() {
            cues.play_effect(cues.effects.hazard(hazard.kind), 100, tick, pan_of(session, Some(tile)));
        }
    }
}

/// Returns the place of a tile from left to right.
fn pan_of(session: &Session, place: Option<Tile>) -> f32 {
    place
        .zip(session.sim())
        .map_or(0.0, |(tile, sim)| ((tile.x as f32 + 0.5) / sim.room.size().x as f32 - 0.5) * 1.4)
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
            Some(Link { kind: LinkKind::Lift | LinkKind::Stairs, .. }) => SoundEffect::Lift,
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
