//! Plays the rules of a run's lunacy and twist in a fight. `docs/lunacy.md` has them.
//!
//! None of them rolls dice or moves a body, and with no rule in force nothing here acts.

mod cherries;
mod strikes;
#[cfg(test)]
mod tests;
mod visitors;

pub use cherries::FallenCherries;
pub use strikes::RuleMark;

use super::{RoomEvent, RoomSim};
use crate::content::{RunRuleId, StrikeCause};
use crate::units::{Beats, Body, Lunacy, Tile, TileSet, Trio};

#[derive(Debug, Default)]
pub struct RunRuleState {
    /// The oldest first.
    pub marks: Vec<RuleMark>,
    pub cherries: Vec<FallenCherries>,
    /// The rules that have acted in this fight.
    pub met: Vec<RunRuleId>,
    pub is_eclipsed: bool,
    /// Each body's tile on the last beat, and the beats for which she has been on it.
    stillness: Trio<(Tile, Beats)>,
    /// Where the bodies came in.
    entry: Option<Tile>,
    /// Where the last elite was seen, and the beats since.
    last_elite: (Option<Tile>, Beats),
    crowned: u32,
    has_been_pursued: bool,
    unpursued_for: Beats,
    guards_called: i32,
}

/// What a rule reports, with the tile where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleEvent {
    Marked(StrikeCause),
    Struck(StrikeCause, TileSet),
    /// The crown has come from this tile.
    Crowned(Tile),
    Eclipsed,
    Followed,
    GuardCalled,
    CherriesFell,
    CherriesTaken(Body),
    CherriesRotted,
}

impl RoomSim {
    /// Sets aside all the space that the rules will need, so that play does not allocate.
    pub(super) fn begin_run_rules(&mut self) {
        if self.has_run_rules() {
            self.run_rules.marks.reserve(RuleMark::MOST);
            self.run_rules.cherries.reserve(self.stones.len());
            self.run_rules.met.reserve(usize::from(Lunacy::MOST.0) + 1);
            self.hidden_foes.reserve(visitors::MOST);
            self.foes.reserve(self.foes.capacity() + visitors::MOST);
        }
    }

    /// Plays the rules' beat. It comes before the foes' turn.
    pub(super) fn work_run_rules(&mut self) {
        if !self.has_run_rules() {
            return;
        }
        self.land_marks();
        self.mark_stillness();
        self.rot_cherries();
        self.pass_crown();
        self.pursue();
        self.call_guard();
        self.work_eclipse();
    }

    /// Tidies up when the room is won or lost.
    pub(super) fn end_run_rules(&mut self) {
        self.run_rules.marks.clear();
        self.run_rules.is_eclipsed = false;
        self.sweep_cherries();
    }

    /// The rules hold in fights, but not in puzzles or lessons.
    fn has_run_rules(&self) -> bool {
        self.content.run_rules(self.party.variant).next().is_some()
            && self.is_fighting()
            && self.room.tutorial.is_empty()
    }

    fn work_eclipse(&mut self) {
        let Some((rule, eclipse)) = self.content.mechanism(self.party.variant, |it| it.eclipse) else {
            return;
        };
        let Beats(elapsed) = self.now.beat() - self.hazards_begin;
        // Spell cards need the whole floor to be seen.
        let is_dark = self.cards.is_none() && elapsed >= 0 && elapsed % eclipse.every.0 < eclipse.lasts.0;
        if !std::mem::replace(&mut self.run_rules.is_eclipsed, is_dark) && is_dark {
            self.report_rule(rule, RuleEvent::Eclipsed, self.bodies[Body::Moon].tile);
        }
    }

    fn report_rule(&mut self, rule: RunRuleId, event: RuleEvent, at: Tile) {
        if !self.run_rules.met.contains(&rule) {
            self.run_rules.met.push(rule);
        }
        self.events.push(RoomEvent::Rule { event, at });
    }
}
