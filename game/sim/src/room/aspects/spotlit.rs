//! The spotlit trio. Only she who was played last fires, and an accent that takes the light fires at once.

use super::AspectEvent;
use crate::room::RoomSim;
use crate::units::{Aspect, Body, Ticks};

impl RoomSim {
    /// Returns the body who has the spotlight, while there is one.
    pub fn spotlit(&self) -> Option<Body> {
        (self.aspect() == Aspect::Spotlit).then(|| self.aspect_state.lit.unwrap_or(Body::Hell))
    }

    /// Moves the light to whoever was played last and can fire. It stays on one of a chord.
    pub(super) fn follow_with_spotlight(&mut self) {
        let able = Body::ALL.into_iter().filter(|&body| self.can_act(body));
        let latest = able.max_by_key(|&body| (self.bodies[body].playing.at, self.spotlit() == Some(body)));
        if let Some(body) = latest {
            self.light_up(body);
        }
    }

    /// Gives `body` the light for her accent. The first pass of a beat is a shot.
    pub(super) fn pass_spotlight(&mut self, body: Body) {
        let beat = (self.now + Ticks::HALF_BEAT).beat();
        if self.light_up(body) && self.aspect_state.passed_on.replace(beat) != Some(beat) {
            self.fire(body);
        }
    }

    /// Returns whether the light had to move.
    fn light_up(&mut self, body: Body) -> bool {
        let moves = self.spotlit() != Some(body);
        if moves {
            self.aspect_state.lit = Some(body);
            self.report_aspect(AspectEvent::Lit, body);
        }
        moves
    }
}
