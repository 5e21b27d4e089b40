//! What playing on the beat does in a room: counts, accents, and the groove's share of each strike.

use super::RoomSim;
use crate::content::{AttackRange, Blow, CharmCause};
use crate::party::Strike;
use crate::units::{Beats, Body, Direction, Step, Ticks, Trio};

/// How the player has lately played one body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Playing {
    /// When she last began a stroke or was accented.
    pub at: Ticks,
    /// The percents that her next shot gains from an accent and from her charge.
    pub accent: i32,
    pub charge: i32,
    accented_on: Option<Beats>,
    /// Whether her stroke began on the beat, so that each of its steps counts.
    is_in_time: bool,
}

impl Playing {
    pub fn since(at: Ticks) -> Self {
        Self { at, accent: 0, charge: 0, accented_on: None, is_in_time: false }
    }
}

impl RoomSim {
    pub fn begin_stroke(&mut self, body: Body, is_on_the_beat: bool) {
        self.bodies[body].playing.is_in_time = is_on_the_beat && !self.options.is_free;
        self.release_charge(body);
    }

    pub fn count_beat(&mut self, beat: Beats) {
        let last = self.party.groove.counted_on;
        if self.party.count_beat(beat) {
            self.cause_for_all(CharmCause::GrooveRose, None);
        }
        if self.party.groove.counted_on != last {
            self.regain_life();
        }
    }

    /// Strengthens `body`'s shot of this beat, or her next if that one has landed. Those who are `sharing` split the gain.
    pub fn accent(&mut self, body: Body, sharing: Trio<bool>) {
        let Some(rules) = self.content.rules.rhythm.filter(|_| self.is_fighting()) else { return };
        let sharers = Body::ALL.into_iter().filter(|&sister| sharing[sister]);
        let count = sharers.clone().count() as i32;
        let share = rules.accent / count;
        for sister in sharers {
            let playing = &mut self.bodies[sister].playing;
            playing.accent = playing.accent.min(share);
            for shot in self.shots.iter_mut().filter_map(|shot| shot.fresh_from(sister, self.now)) {
                shot.accent = shot.accent.min(share);
            }
        }
        let mut is_spent = false;
        for shot in self.shots.iter_mut().filter_map(|shot| shot.fresh_from(body, self.now)) {
            is_spent |= shot.is_her_own && shot.accent < share;
            shot.accent = share;
        }
        if !is_spent {
            self.bodies[body].playing.accent = share;
        }
        self.release_charge(body);

        // In free mode any tap is an accent, and charms must not answer each one.
        let beat = (self.now + Ticks::HALF_BEAT).beat();
        if self.bodies[body].playing.accented_on.replace(beat) != Some(beat) {
            self.answer_foes(body);
            self.accent_aspect(body, 100 / count);
            for sister in Body::ALL {
                let kind = if sister == body { CharmCause::Accent } else { CharmCause::SisterAccent };
                self.cause_with_power(kind, sister, 100 / count);
            }
        }
    }

    /// Whether she faces `direction`, and has a target in her line of fire.
    pub fn is_aiming_at_a_target(&self, body: Body, direction: Direction) -> bool {
        self.bodies[body].facing == direction && self.distance_to_target(body, direction).is_some()
    }

    /// Returns `blow` with her stats and the groove in it.
    pub(super) fn strike_by(&self, body: Body, blow: &Blow, range: AttackRange) -> Strike {
        self.party[body].strike(blow, range).scaled(100 + self.party.groove.damage_bonus())
    }

    /// Counts a step that moved her or struck, if its stroke began on the beat.
    pub(super) fn count_step(&mut self, body: Body, step: Step) {
        self.bodies[body].playing.at = self.now;
        if self.bodies[body].playing.is_in_time && step.meant.within_beat() == Ticks(0) {
            self.count_beat(step.meant.beat());
        }
    }

    /// In free mode, each beat on which something is hit counts.
    pub(super) fn count_hit(&mut self) {
        if self.options.is_free {
            self.count_beat(self.now.beat());
        }
    }

    fn release_charge(&mut self, body: Body) {
        let state = &mut self.bodies[body];
        state.playing.at = self.now;
        state.playing.charge += std::mem::take(&mut state.charge);
    }
}
