//! Chooses the sounds for what happens. The score says what each is; one that it lacks is silent.

mod party;
mod room;
mod stage;

use hecatia_engine::music::{Beat, Effect, Score};

use crate::screens::Game;
use hecatia_sim::content::Content;
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::RoomEvent;
use hecatia_sim::session::{ActivePlace, Phase, Session};
use hecatia_sim::units::{Ticks, Tile};
use hecatia_sim::world::{Link, LinkKind};

/// What can be foreseen is cued this long before it is mixed, so that a slow frame does not miss its tick.
const LOOKAHEAD: Ticks = Ticks(6);

/// The metronome's.
const CLICK: &str = "count";

pub struct Sounds {
    score: Score,
    /// The name of each foe's warning.
    warnings: Vec<String>,
    /// What has been cued in this update. One sound several times over would only be louder.
    cued: Vec<(Effect, Ticks)>,
    /// The last tick of the song that has been looked ahead to.
    foreseen: Ticks,
    attempt: u64,
}

impl Sounds {
    pub fn new(score: Score, content: &Content) -> Self {
        let own = content.cast.foes.iter().map(|foe| format!("warn-{}", foe.name));
        let warnings =
            own.map(|name| if score.effect(&name).is_some() { name } else { "warn".to_owned() }).collect();
        Self { score, warnings, cued: Vec::with_capacity(128), foreseen: Ticks(-1), attempt: 0 }
    }

    /// Another piece has begun, which has the same effects.
    pub fn use_score(&mut self, score: Score) {
        self.score = score;
    }

    /// Calls `cue` with each new sound, its beat and its place from left (−1) to right (1).
    /// Ticks before `soonest` have been mixed already.
    pub fn update(&mut self, game: &Game, soonest: Ticks, mut cue: impl FnMut(Effect, Beat, f32)) {
        let session = &game.session;
        let now = session.grid.tick_at(session.now);
        let pan = |place: Option<Tile>| {
            place
                .zip(session.sim())
                .map_or(0.0, |(tile, sim)| ((tile.x as f32 + 0.5) / sim.room.size().x as f32 - 0.5) * 1.4)
        };
        self.cued.clear();
        let mut play = |name: &str, tick: Ticks, pan: f32| {
            let volume =
                if name == CLICK { game.settings.metronome_volume } else { game.settings.effects_volume };
            let effect = self.score.effect(name).map(|effect| effect.at_volume(volume.amplitude()));
            if let Some(effect) = effect.filter(|&effect| !self.cued.contains(&(effect, tick))) {
                self.cued.push((effect, tick));
                cue(effect, Beat(tick.0 as f64 / Ticks::BEAT.0 as f64), pan);
            }
        };
        if std::mem::replace(&mut self.attempt, game.attempt) != game.attempt {
            play("confirm", now, 0.0);
        }
        if let Some(sim) = session.sim() {
            for &happening in &sim.events {
                match (happening, room::sound_of(happening, sim)) {
                    (RoomEvent::Warned { kind, at }, _) => play(&self.warnings[kind.0], now, pan(Some(at))),
                    (_, sound) => sound.into_iter().for_each(|(name, place)| play(name, now, pan(place))),
                }
            }
        }
        for &news in &session.party().events {
            let place = match news.subject {
                EventSubject::Body(body) => session.sim().map(|sim| sim.bodies[body].tile),
                EventSubject::At(tile) => Some(tile),
            };
            let is_the_end = news.kind == PartyEventKind::Fell
                && session.march().is_some()
                && session.party().has_fallen();
            let name = if is_the_end { Some("lose") } else { party::sound_of(news, &session.content) };
            name.into_iter().for_each(|name| play(name, now, pan(place)));
        }
        game.chimes.iter().for_each(|&chime| play(party::sound_of_chime(chime), now, 0.0));
        if let Some(march) = session.march() {
            for (name, tick, pan) in march.events.iter().filter_map(|&event| stage::sound_of(event, march)) {
                play(name, tick.map_or(now, |tick| now.max(tick + session.lag.ticks())), pan);
            }
        }
        let horizon = soonest.max(now) + LOOKAHEAD;
        for tick in (self.foreseen.max(now).0 + 1..=horizon.0).map(Ticks) {
            if game.clicks_each_beat() && tick.within_beat() == Ticks(0) {
                play(CLICK, tick, 0.0);
            }
            foresee(session, tick, |name, place| play(name, tick, pan(place)));
        }
        self.foreseen = self.foreseen.max(horizon);
    }
}

/// The sounds that `tick` of the song will have, if nothing changes before it.
fn foresee(session: &Session, tick: Ticks, mut play: impl FnMut(&str, Option<Tile>)) {
    let room_tick = tick - session.lag.ticks();
    match session.phase {
        Phase::Paused => return,
        Phase::CountingIn(until) if tick <= until => {
            if tick.within_beat() == Ticks(0) {
                play(CLICK, None);
            }
            return;
        }
        _ => {}
    }
    if let Some(journey) = &session.journey
        && let Some(leaving) = journey.departure.filter(|leaving| leaving.at == room_tick)
    {
        let name = match leaving.by.map(|link| &journey.world.links[link]) {
            Some(link) if link.is_secret && !journey.exploration.rooms[link.to].is_visited => "secret",
            Some(Link { kind: LinkKind::Teleporter, .. }) => "teleport",
            Some(Link { kind: LinkKind::Drop, .. }) => "drop",
            Some(Link { kind: LinkKind::Lift, .. }) => "lift",
            _ => "door",
        };
        return play(name, None);
    }
    if room_tick.within_beat() == Ticks(0) && session.outcome().is_none() {
        party::foresee(session.party(), room_tick.beat(), |name| play(name, None));
    }
    match &session.place {
        ActivePlace::Room(active) => room::foresee(&active.sim, room_tick, play),
        ActivePlace::SideView(march) if room_tick.within_beat() == Ticks(0) => {
            stage::foresee(march, room_tick.beat(), |name| play(name, None));
        }
        ActivePlace::SideView(_) => {}
    }
}
