//! A round stone that the bodies push along a track, a leg each. It cannot leave the track, so it cannot be jammed.

use super::{GoalEvent, GoalState};
use crate::content::rules::PushRules;
use crate::room::RoomSim;
use crate::units::{Body, Direction, EightWayDirection, Ticks, TileSet};
use crate::world::TrackStep;

#[derive(Clone, Copy, Debug)]
pub struct Push {
    /// The index of the round stone.
    pub stone: usize,
    /// The steps of the track that it has made.
    pub done: usize,
    rules: PushRules,
}

impl Push {
    pub(super) fn new(rules: PushRules, sim: &mut RoomSim) -> Self {
        sim.ward_stones();
        let start = sim.room.goal.sites.first().copied();
        let stone = sim.stones.iter().position(|stone| Some(stone.tile) == start).unwrap_or(0);
        if let Some(stone) = sim.stones.get_mut(stone) {
            stone.is_barren = true;
            stone.is_buried = false;
        }
        Self { stone, done: 0, rules }
    }
}

impl RoomSim {
    /// Yields the pushes that are still to be made.
    pub fn track_ahead(&self) -> impl Iterator<Item = TrackStep> + Clone {
        let done = match self.goal.state {
            GoalState::Push(push) if self.is_fighting() => push.done,
            _ => usize::MAX,
        };
        self.room.goal.track().skip(done)
    }

    /// Whether `step` is `body`'s to make. Anybody may take a fallen sister's leg.
    pub fn may_push(&self, body: Body, step: TrackStep) -> bool {
        self.party.is_standing(body) && (step.owner() == body || !self.party.is_standing(step.owner()))
    }

    /// Rolls the round stone on, if `body` is stepping into it the right way.
    pub(in crate::room) fn push_stone(&mut self, body: Body, heading: EightWayDirection) {
        let GoalState::Push(push) = self.goal.state else { return };
        let Some(step) = self.track_ahead().next() else { return };
        let spot = self.bodies[body].spot();
        let is_pushing = heading == step.way.into()
            && spot.overlaps(step.post())
            && spot.moved(heading, 1).overlaps(step.tile);
        if !is_pushing || !self.may_push(body, step) || !self.clear_track(step, push.rules) {
            return;
        }
        self.goal.state = GoalState::Push(Push { done: push.done + 1, ..push });
        self.goal.advanced_at = self.now;
        self.stones[push.stone].move_to(step.end(), self.now);
        self.report_goal(GoalEvent::Rolled, step.end());
        if self.track_ahead().next().is_none_or(|next| next.leg != step.leg) {
            self.finish_leg(push.stone, step);
        }
    }

    /// Knocks whoever is in the way aside, and returns whether the way is then clear.
    fn clear_track(&mut self, step: TrackStep, rules: PushRules) -> bool {
        let ahead = step.end();
        for way in Direction::ALL.into_iter().filter(|way| way.is_across(step.way)).chain([step.way]) {
            if let Some(sister) = self.body_at(ahead) {
                self.shove(sister, way);
            }
        }
        if let Some(index) = self.foes.iter().position(|foe| foe.covers(ahead)) {
            let around = TileSet::from_iter([ahead]).grown();
            let is_small = !self.content.foe(self.foes[index].kind).mini_boss;
            let aside = around.iter().find(|&tile| is_small && self.is_vacant(tile));
            let foe = &mut self.foes[index];
            foe.interrupt(self.now, &self.content.rules.foes);
            if let Some(tile) = aside {
                foe.fly_to(tile, self.now, Ticks::QUARTER_BEAT);
            }
            self.blast(TileSet::from_iter([aside.unwrap_or(ahead)]), rules.crush);
        }
        self.is_vacant(ahead)
    }

    /// Breaks this leg's share of the other stones. The last leg breaks the round one too.
    fn finish_leg(&mut self, round: usize, step: TrackStep) {
        let legs_left = self.room.goal.sites.len() - 1 - step.leg;
        let at = step.end();
        for _ in 0..self.stones_left().saturating_sub(1).div_ceil(legs_left) {
            let others = (0..self.stones.len()).filter(|&it| it != round && self.stones[it].is_whole());
            if let Some(index) = others.min_by_key(|&it| self.stones[it].is_buried()) {
                self.smite(index, at);
            }
        }
        if legs_left == 1 {
            self.smite(round, at);
        }
    }
}
