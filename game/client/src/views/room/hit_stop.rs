//! Holds the picture for a moment when a heavy hit lands, and then lets it catch up.
//!
//! Only foes, friendly shots and effects are held. The bodies, the beat, warnings and hostile shots go on, and so does
//! the simulation.

use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::{RoomEvent, RoomSim, Shot};
use hecatia_sim::units::Ticks;

use super::RoomContext;
use crate::views::space::FrameBeatTime;

/// How many beats the picture is held for.
const LIGHT: f64 = 0.12;
const HEAVY: f64 = 0.2;
const CATCHES_UP_IN: f64 = 0.25;
/// The beats that must pass before a hold that is no longer than the last, so that a massacre does not stutter.
const REST: f64 = 2.0;
const MAX_SHOTS: usize = 512;

pub struct HitStop {
    /// The room's beat at which the last hold began, and its length in beats.
    began: f64,
    length: f64,
    /// The shots as they were then, and the simulation's time.
    shots: Vec<Shot>,
    shots_at: Ticks,
}

impl HitStop {
    pub fn new() -> Self {
        Self { began: -1e9, length: 0.0, shots: Vec::with_capacity(MAX_SHOTS), shots_at: Ticks(0) }
    }

    /// Begins a hold if this frame's events call for one.
    pub fn watch(&mut self, RoomContext { game, sim, clock, .. }: RoomContext) {
        let of_room = sim.events.iter().map(|event| match event {
            RoomEvent::StoneFell { .. } | RoomEvent::Trinity { .. } | RoomEvent::Rallied { .. } => HEAVY,
            RoomEvent::FoeFell { .. } => LIGHT,
            _ => 0.0,
        });
        let of_party = sim.party.events.iter().map(|event| match (event.subject, event.kind) {
            (EventSubject::Body(_), PartyEventKind::Hurt { .. }) => HEAVY,
            (_, PartyEventKind::Hurt { is_critical: true, .. }) => LIGHT,
            _ => 0.0,
        });
        let length = of_room.chain(of_party).fold(0.0, f64::max);
        let since = clock.room - self.began;
        let is_rested = since >= REST || length > self.length && since >= self.length + CATCHES_UP_IN;
        if length > 0.0 && is_rested && !game.profile.settings.calm {
            self.began = clock.room;
            self.length = length;
            self.shots.clear();
            self.shots.extend(sim.shots.iter().take(MAX_SHOTS));
            self.shots_at = sim.now;
        }
    }

    /// Returns the time that the held parts of the picture show.
    pub fn shown(&self, clock: FrameBeatTime) -> FrameBeatTime {
        let since = clock.room - self.began;
        let behind = since.min(self.length * (1.0 - (since - self.length) / CATCHES_UP_IN)).max(0.0);
        FrameBeatTime { song: clock.song - behind, room: clock.room - behind }
    }

    /// Returns the shots to draw, and how many ticks they have flown since the simulation placed them.
    pub fn shots<'a>(&'a self, sim: &'a RoomSim, clock: FrameBeatTime) -> (&'a [Shot], f32) {
        let (shots, beats) = if clock.room < self.began + self.length {
            (&self.shots, self.shown(clock).since(self.shots_at))
        } else {
            (&sim.shots, clock.since(sim.now))
        };
        (shots, beats * Ticks::BEAT.0 as f32)
    }
}
