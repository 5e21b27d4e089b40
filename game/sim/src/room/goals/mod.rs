//! Plays a fight's goal. Each goal has a file, and this one has what they share. `docs/goals.md` has the rules.

mod chorus;
mod collapse;
mod echo;
mod fleeing;
mod lantern;
mod push;
#[cfg(test)]
mod tests;
mod warnings;
mod waves;

pub use chorus::Chorus;
pub use collapse::{Collapse, Pit};
pub use echo::Echo;
pub use fleeing::{Fleeing, Runner};
pub use lantern::{Lantern, Moth};
pub use push::Push;
pub use warnings::GoalWarning;
pub use waves::Waves;

use super::{RoomEvent, RoomSim, Stone};
use crate::party::{EventSubject, PartyEventKind};
use crate::units::{Body, Ticks, Tile, TileSet};
use crate::world::GoalKind;

#[derive(Debug, Default)]
pub struct GoalPlay {
    /// The room's goal, until it lapses.
    pub kind: GoalKind,
    pub state: GoalState,
    pub warnings: Vec<GoalWarning>,
    /// When the goal gave way to stones that stand.
    pub lapsed_at: Option<Ticks>,
    /// When it last came nearer.
    advanced_at: Ticks,
}

#[derive(Debug, Default)]
pub enum GoalState {
    #[default]
    Standing,
    Fleeing(Fleeing),
    Waves(Waves),
    Echo(Echo),
    Push(Push),
    Lantern(Lantern),
    Chorus(Chorus),
    Collapse(Collapse),
}

/// What a goal reports, with the tile where it happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalEvent {
    Startled,
    Leapt,
    Pinned,
    WaveBegan,
    /// A note of an answer was played, rightly or not.
    Note(bool),
    Answered,
    Rolled,
    MothsCame,
    MothFell,
    FlameLost,
    LanternKept,
    /// A singer has marked a line.
    Inhaled,
    Sang(TileSet),
    FloorCracked,
    FloorFell(TileSet),
    /// The goal has broken the stone, from this tile.
    Smote(Tile),
    Lapsed,
}

impl RoomSim {
    /// Under rules that have no goals, the stones just stand.
    pub(super) fn begin_goal(&mut self) {
        let content = self.content.clone();
        let Some(rules) = &content.rules.goals else { return };
        let kind = self.room.goal.kind;
        let state = match kind {
            GoalKind::Standing => return,
            GoalKind::Fleeing => GoalState::Fleeing(Fleeing::new(rules.fleeing, self)),
            GoalKind::Waves => GoalState::Waves(Waves::new(rules.waves, self)),
            GoalKind::Echo => GoalState::Echo(Echo::new(&rules.echo, self)),
            GoalKind::Push => GoalState::Push(Push::new(rules.push, self)),
            GoalKind::Lantern => GoalState::Lantern(Lantern::new(rules.lantern, self)),
            GoalKind::Chorus => GoalState::Chorus(Chorus::new(rules.chorus, self)),
            GoalKind::Collapse => GoalState::Collapse(Collapse::new(rules.collapse, self)),
        };
        let warnings = Vec::with_capacity(GoalWarning::MOST);
        self.goal = GoalPlay { kind, state, warnings, lapsed_at: None, advanced_at: self.now };
    }

    /// Plays the goal's tick.
    pub(super) fn work_goal(&mut self) {
        if self.goal.kind == GoalKind::Standing {
            return;
        }
        let content = self.content.clone();
        let Some(rules) = &content.rules.goals else { return };
        let is_on_the_beat = self.now.within_beat() == Ticks(0);
        let mut state = std::mem::take(&mut self.goal.state);
        match &mut state {
            GoalState::Waves(waves) => waves.tick(self),
            GoalState::Lantern(lantern) => lantern.tick(self),
            GoalState::Chorus(chorus) => chorus.tick(self),
            GoalState::Collapse(collapse) if is_on_the_beat => collapse.pass_beat(self),
            GoalState::Fleeing(fleeing) if is_on_the_beat => fleeing.pass_beat(self),
            GoalState::Echo(echo) if is_on_the_beat => echo.pass_beat(&rules.echo, self),
            _ => {}
        }
        let is_overdue = self.now >= self.goal.advanced_at + rules.patience.ticks();
        let has_lapsed = match &state {
            GoalState::Lantern(lantern) => lantern.flames == 0 || is_overdue,
            GoalState::Waves(_) | GoalState::Push(_) => is_overdue,
            _ => false,
        };
        self.goal.state = state;
        if has_lapsed {
            self.lapse_goal();
        }
    }

    /// Tidies up when the room is won or lost.
    pub(super) fn end_goal(&mut self) {
        self.goal.warnings.clear();
        let mut state = std::mem::take(&mut self.goal.state);
        match &mut state {
            GoalState::Collapse(collapse) => collapse.mend(|_| true, self),
            GoalState::Lantern(lantern) => lantern.end(self),
            _ => {}
        }
        self.goal.state = state;
    }

    /// Returns the damage that a stone takes from a hit, or `None` if a ward turns it aside.
    pub(super) fn damage_to_stone(&mut self, index: usize, by: Body, damage: i32) -> Option<i32> {
        let stone = &mut self.stones[index];
        if stone.is_warded() {
            self.party.report(EventSubject::At(stone.tile), PartyEventKind::Blocked);
            return None;
        }
        stone.hit_by[by] = Some(self.now);
        Some(((i64::from(damage) * i64::from(stone.takes) + 99) / 100).min(i32::MAX.into()) as i32)
    }

    /// Drops every ward, so that no goal can strand the party.
    fn lapse_goal(&mut self) {
        let at = self.room.goal.lantern().unwrap_or(self.bodies[Body::Earth].tile);
        self.goal.kind = GoalKind::Standing;
        self.goal.state = GoalState::Standing;
        self.goal.lapsed_at = Some(self.now);
        for stone in &mut self.stones {
            stone.takes = Stone::TAKES_ALL;
            stone.is_barren = false;
        }
        self.wake_a_stone();
        self.report_goal(GoalEvent::Lapsed, at);
    }

    fn ward_stones(&mut self) {
        for stone in &mut self.stones {
            stone.takes = 0;
        }
    }

    /// Breaks a stone, past any ward.
    fn smite(&mut self, index: usize, from: Tile) {
        self.goal.advanced_at = self.now;
        self.stones[index].hit_at = Some(self.now);
        self.report_goal(GoalEvent::Smote(from), self.stones[index].tile);
        self.shatter(index, Body::Earth);
    }

    /// Returns the stone that the goal breaks next. One that stands goes before one that is buried.
    pub fn next_stone(&self) -> Option<usize> {
        self.stones
            .iter()
            .position(Stone::is_standing)
            .or_else(|| self.stones.iter().position(Stone::is_whole))
    }

    fn report_goal(&mut self, event: GoalEvent, at: Tile) {
        self.events.push(RoomEvent::Goal { event, at });
    }
}
