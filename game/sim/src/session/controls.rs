//! Turns the controls that the player holds into inputs, and times each new stroke.

use super::{Session, SessionInput, SessionPhase};
use crate::rhythm::{CHORD_WINDOW, Control, StepTiming};
use crate::units::{Body, Micros};

impl Session {
    /// Sets the controls that are down, oldest first, as of the time last advanced to.
    pub fn hold(&mut self, controls: impl IntoIterator<Item = Control>) {
        self.held.clear();
        for control in controls.into_iter().filter(|_| !self.is_replayed) {
            if !self.held.contains(&control) {
                self.held.push(control);
            }
        }
        if self.phase == SessionPhase::Running {
            if self.is_new_stroke() {
                self.record_timing();
            }
            self.apply_changes();
        }
    }

    /// Whether her key is down.
    pub fn is_held(&self, body: Body) -> bool {
        self.held.contains(&Control::Body(body))
    }

    /// Whether her key, or a direction of her own, is down.
    pub fn is_steered(&self, body: Body) -> bool {
        self.held.iter().any(|&held| held == Control::Body(body) || held.direction_for(body, false).is_some())
    }

    /// Passes on the releases, and then the presses, that the place has not yet been given.
    pub(super) fn apply_changes(&mut self) {
        while let Some(&control) =
            self.applied.iter().find(|control| !self.is_replayed && !self.held.contains(control))
        {
            self.apply(SessionInput::Up(control));
        }
        while let Some(&control) = self.held.iter().find(|control| !self.applied.contains(control)) {
            self.apply(SessionInput::Down(control));
        }
    }

    fn is_new_stroke(&self) -> bool {
        let sends = |held: &[Control], control: Control, body| {
            held.contains(&control)
                && control.direction_for(body, held.contains(&Control::Body(body))).is_some()
        };
        Body::ALL.into_iter().filter(|&body| !self.held.contains(&Control::Turn(body))).any(|body| {
            self.held
                .iter()
                .any(|&control| sends(&self.held, control, body) && !sends(&self.applied, control, body))
        })
    }

    /// Records how near the beat a new stroke began. In free mode every stroke is on it.
    fn record_timing(&mut self) {
        if self.stroked_at.is_some_and(|last| last >= self.now - self.options.to_song_time(CHORD_WINDOW)) {
            return;
        }
        self.stroked_at = Some(self.now);
        let grid = self.grid.of_steps(self.options);
        let error = self.room_time - grid.time_of(grid.nearest_beat(self.room_time).ticks());
        let error = self.options.to_wall_time(error);
        if !self.options.is_free {
            self.accuracy.record(StepTiming { at: self.now, error });
        }
        if let Some(streak) = self.content.rules.streak.filter(|_| self.sim().is_some()) {
            self.apply(
                if self.options.is_free || error.0.abs() <= Micros::from_millis(streak.window_ms.into()).0 {
                    SessionInput::OnTheBeat
                } else {
                    SessionInput::OffTheBeat
                },
            );
        }
    }
}
