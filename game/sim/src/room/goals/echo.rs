//! A stone that calls a bar, and breaks when the next bar answers it. Shots break it too, more slowly.

use super::{GoalEvent, GoalState};
use crate::content::rules::{Call, EchoRules};
use crate::room::RoomSim;
use crate::units::{Beats, Body};

#[derive(Debug)]
pub struct Echo {
    pub call: Call,
    /// The bar line on which the call begins. The answer begins on the next.
    pub called_on: Beats,
    /// Whether each note was answered rightly, once it has been played.
    pub answers: [Option<bool>; 4],
    /// The calls that have been answered in full.
    answered: usize,
}

impl Echo {
    pub(super) fn new(rules: &EchoRules, sim: &mut RoomSim) -> Self {
        for stone in &mut sim.stones {
            stone.takes = rules.takes;
        }
        Self::calling((sim.now.beat() + Beats::BAR).ceil_to_bar(), 0, rules, sim)
    }

    /// Returns the body whom the stone calls on `beat`.
    pub fn called(&self, beat: Beats) -> Option<Body> {
        *self.call.0.get(usize::try_from((beat - self.called_on).0).ok()?)?
    }

    /// Returns the body who should answer on `beat`.
    pub fn wanted(&self, beat: Beats) -> Option<Body> {
        self.called(beat - Beats::BAR)
    }

    /// Each whole answer brings a later call of the list, and the dice share its parts among the bodies.
    fn calling(called_on: Beats, answered: usize, rules: &EchoRules, sim: &mut RoomSim) -> Self {
        let pick = (2 * answered + sim.dice.below(2)) % rules.calls.len().max(1);
        let Call(notes) = rules.calls.get(pick).copied().unwrap_or(Call::ROUND);
        let parts = sim.dice.rotated(Body::ALL);
        let call = Call(notes.map(|note| note.map(|part| parts[part as usize])));
        Self { call, called_on, answers: [None; 4], answered }
    }

    pub(super) fn pass_beat(&mut self, rules: &EchoRules, sim: &mut RoomSim) {
        let beat = sim.now.beat();
        if beat < self.called_on + Beats::BAR + Beats::BAR {
            return;
        }
        let right = self.answers.iter().filter(|&&answer| answer == Some(true)).count();
        let is_whole = right == self.call.0.iter().flatten().count();
        if let Some(index) = sim.next_stone().filter(|_| right > 0) {
            let stone = &mut sim.stones[index];
            let at = stone.tile;
            let damage = sim.content.cast.stone.hp * rules.note * right as i32 / 100;
            if is_whole || damage >= stone.hp {
                sim.report_goal(GoalEvent::Answered, at);
                sim.smite(index, at);
            } else {
                stone.hp -= damage;
                stone.hit_at = Some(sim.now);
                sim.report_hit(Body::Earth, at);
            }
        }
        *self = Self::calling(beat, self.answered + usize::from(is_whole), rules, sim);
    }
}

impl RoomSim {
    /// Takes an accent or a stroke of `body`'s on `beat` as a note of the answer. A rest is free for dodging.
    pub fn answer_call(&mut self, body: Body, beat: Beats) {
        let Some(caller) = self.next_stone().filter(|_| self.is_fighting()) else { return };
        let GoalState::Echo(echo) = &mut self.goal.state else { return };
        let first = echo.called_on + Beats::BAR;
        let slot = if self.options.is_free {
            // With no beat to keep, only the order counts.
            let is_next = |&slot: &usize| echo.call.0[slot].is_some() && echo.answers[slot].is_none();
            (0..echo.answers.len()).find(is_next).filter(|_| self.now.beat() + Beats::ONE >= first)
        } else {
            echo.wanted(beat).map(|_| (beat - first).0 as usize)
        };
        let Some(slot) = slot else { return };
        // A dancer has no key for each body, so any step will do.
        let is_hers = echo.call.0[slot] == Some(body) || self.options.is_danced(body);
        let is_right = is_hers && echo.answers[slot] != Some(false);
        if echo.answers[slot].replace(is_right) != Some(is_right) {
            self.report_goal(GoalEvent::Note(is_right), self.stones[caller].tile);
        }
    }
}
