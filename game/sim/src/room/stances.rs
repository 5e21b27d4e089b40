//! The bodies' stances, the groove and sight.

use super::RoomSim;
use crate::content::rules::GrooveRules;
use crate::party::{EventSubject, FormationFlags, PartyEventKind};
use crate::units::{Body, Ticks, Tile};

/// Strokes in a row that began on the beat.
#[derive(Clone, Copy, Debug, Default)]
pub struct Groove(u32);

impl Groove {
    pub fn is_found(self, rules: &GrooveRules) -> bool {
        self.0 >= rules.strokes
    }

    pub(super) fn lose(&mut self) {
        self.0 = 0;
    }
}

impl RoomSim {
    /// Counts a new stroke toward the groove.
    pub fn time_stroke(&mut self, is_on_the_beat: bool) {
        self.groove.0 = if is_on_the_beat { self.groove.0.saturating_add(1) } else { 0 };
        self.stroked_at = self.now;
        let last_steered = self.party.standing().max_by_key(|&body| self.bodies[body].steered_at);
        if let Some(body) = last_steered
            .filter(|_| self.groove.0 == self.content.rules.groove.strokes && self.outcome.is_none())
        {
            self.party.report(EventSubject::Body(body), PartyEventKind::Grooved);
        }
    }

    /// Whether `tile` is within `body`'s own sight.
    pub fn sees(&self, body: Body, tile: Tile) -> bool {
        let way = tile - self.bodies[body].tile;
        self.party[body].sight().is_none_or(|sight| way.x.pow(2) + way.y.pow(2) <= sight.saturating_pow(2))
    }

    pub(super) fn take_stances(&mut self) {
        let last_step = self.bodies.0.iter().map(|state| state.steered_at).fold(self.stroked_at, Ticks::max);
        if self.now > last_step + self.content.rules.groove.lasts.ticks() {
            self.groove.lose();
        }
        let [hell, earth, moon] = Body::ALL.map(|body| self.bodies[body].tile);
        for body in Body::ALL {
            let here = self.bodies[body].tile;
            let mut sisters = [hell, earth, moon].into_iter().filter(|&tile| tile != here);
            self.party[body].stance = FormationFlags {
                is_together: sisters
                    .clone()
                    .any(|tile| tile.reach_to(here) <= self.content.rules.stance.together),
                is_apart: sisters.all(|tile| tile.steps_to(here) >= self.content.rules.stance.apart),
                is_in_line: hell.x == earth.x && earth.x == moon.x || hell.y == earth.y && earth.y == moon.y,
                is_parked: self.bodies[body].is_parked(self.now, &self.content.rules.stance),
                is_in_groove: self.groove.is_found(&self.content.rules.groove),
                is_unlit: self.room.is_dark && self.outcome.is_none(),
                beat: self.now.beat(),
            };
        }
    }
}
