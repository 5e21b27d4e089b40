//! The bodies' stances and sight.

use super::RoomSim;

use crate::party::{EventSubject, FormationFlags, PartyEventKind};
use crate::units::{Body, Ticks, Tile};

impl RoomSim {
    /// Counts a new stroke toward a streak, under rules that have one.
    pub fn time_stroke(&mut self, is_on_the_beat: bool) {
        let Some(rules) = self.content.rules.streak else { return };
        self.streak = if is_on_the_beat { self.streak.saturating_add(1) } else { 0 };
        self.stroked_at = self.now;
        let last_steered = self.party.standing().max_by_key(|&body| self.bodies[body].steered_at);
        if let Some(body) = last_steered.filter(|_| self.streak == rules.strokes && self.outcome.is_none()) {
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
        let streak = self.content.rules.streak;
        if streak.is_some_and(|rules| self.now > last_step + rules.lasts.ticks()) {
            self.streak = 0;
        }
        let is_in_groove =
            self.party.groove.level() > 0 || streak.is_some_and(|rules| self.streak >= rules.strokes);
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
                is_in_groove,
                is_unlit: (self.room.is_dark || self.run_rules.is_eclipsed) && self.outcome.is_none(),
                beat: self.now.beat(),
            };
        }
    }
}
