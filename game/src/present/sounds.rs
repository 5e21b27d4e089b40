//! Chooses the sounds for what happens. The score says what each is; one that it lacks is silent.

use hecatia_engine::music::{Beat, Effect, Score};

use super::stage;
use crate::content::Attack;
use crate::rules::{Body, Ticks, Tile, Trio};
use crate::screens::Game;
use crate::session::{Phase, Session, Site};
use crate::sim::{Doing, Happening, Outcome, Sim};

/// What can be foreseen is cued this long before it is mixed, so that a slow frame does not miss its tick.
const LOOKAHEAD: Ticks = Ticks(6);
const SHOTS: Trio<&str> = Trio(["shot-hell", "shot-earth", "shot-moon"]);

pub struct Sounds {
    score: Score,
    /// The last tick of the song that has been looked ahead to.
    foreseen: Ticks,
    attempt: u64,
}

impl Sounds {
    pub fn new(score: Score) -> Self {
        Self { score, foreseen: Ticks(-1), attempt: 0 }
    }

    /// Calls `cue` with each new sound, its beat and its place from left (−1) to right (1).
    /// Ticks before `soonest` have been mixed already.
    pub fn update(&mut self, game: &Game, soonest: Ticks, mut cue: impl FnMut(Effect, Beat, f32)) {
        let session = &game.session;
        let now = session.pulse.tick_at(session.now);
        let pan = |place: Option<Tile>| {
            place
                .zip(session.sim())
                .map_or(0.0, |(tile, sim)| ((tile.x as f32 + 0.5) / sim.room.size().x as f32 - 0.5) * 1.4)
        };
        let mut play = |name: &str, tick: Ticks, pan: f32| {
            if let Some(effect) = self.score.effect(name) {
                cue(effect, Beat(tick.0 as f64 / Ticks::BEAT.0 as f64), pan);
            }
        };
        if std::mem::replace(&mut self.attempt, game.attempt) != game.attempt {
            play("confirm", now, 0.0);
        }
        if let Some(sim) = session.sim() {
            for (name, place) in sim.happenings.iter().filter_map(|&happening| sound_of(happening, sim)) {
                play(name, now, pan(place));
            }
        }
        if let Some(march) = session.march() {
            for (name, tick, pan) in
                march.events.iter().filter_map(|&event| stage::sounds::sound_of(event, march))
            {
                play(name, tick.map_or(now, |tick| now.max(tick + session.lag.ticks())), pan);
            }
        }
        let horizon = soonest.max(now) + LOOKAHEAD;
        for tick in (self.foreseen.max(now).0 + 1..=horizon.0).map(Ticks) {
            foresee(session, tick, |name, place| play(name, tick, pan(place)));
        }
        self.foreseen = self.foreseen.max(horizon);
    }
}

fn sound_of(happening: Happening, sim: &Sim) -> Option<(&'static str, Option<Tile>)> {
    let at_body = |body: Body| Some(sim.bodies[body].tile);
    Some(match happening {
        Happening::Stepped { to, .. } => ("step", Some(to)),
        Happening::Bumped { body } => ("bump", at_body(body)),
        Happening::Struck { body, .. } => ("melee", at_body(body)),
        Happening::Hurt { body } => ("hurt", at_body(body)),
        Happening::Fell { body } => ("fall", at_body(body)),
        Happening::Revived { body } => ("revive", at_body(body)),
        Happening::Hit { at, .. } => ("hit", Some(at)),
        Happening::Hatched { at } => ("hatch", Some(at)),
        Happening::Warned { at } => ("warn", Some(at)),
        Happening::FoeFell { at } => ("foe-down", Some(at)),
        Happening::StoneFell { at } => ("stone-down", Some(at)),
        Happening::Ended(Outcome::Won) => ("win", None),
        Happening::Ended(Outcome::Lost) => ("lose", None),
        Happening::Threatened { .. } | Happening::Healed { .. } => return None,
    })
}

/// The sounds that `tick` of the song will have, if nothing changes before it.
fn foresee(session: &Session, tick: Ticks, mut play: impl FnMut(&str, Option<Tile>)) {
    let room_tick = tick - session.lag.ticks();
    match session.phase {
        Phase::Paused => return,
        Phase::CountingIn(until) if tick <= until => {
            if tick.within_beat() == Ticks(0) {
                play("count", None);
            }
            return;
        }
        _ => {}
    }
    if session.journey.as_ref().and_then(|it| it.departure).is_some_and(|leaving| leaving.at == room_tick) {
        return play("door", None);
    }
    match &session.site {
        Site::Room(bout) => foresee_in_room(&bout.sim, room_tick, play),
        Site::SideView(march) if room_tick.within_beat() == Ticks(0) => {
            stage::sounds::foresee(march, room_tick.beat(), |name| play(name, None));
        }
        Site::SideView(_) => {}
    }
}

fn foresee_in_room(sim: &Sim, room_tick: Ticks, mut play: impl FnMut(&str, Option<Tile>)) {
    for body in Body::ALL.into_iter().filter(|&body| sim.fires_on(body, room_tick)) {
        play(SHOTS[body], Some(sim.bodies[body].tile));
    }
    for foe in sim
        .foes
        .iter()
        .filter(|foe| matches!(foe.doing, Doing::Warning { until } if until.ticks() == room_tick))
    {
        let is_charge = matches!(sim.content.foe(foe.kind).attack, Attack::Charge { .. });
        play(if is_charge { "charge" } else { "foe-shot" }, Some(foe.tile));
    }
}
