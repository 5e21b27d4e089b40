//! The cherries that broken stones drop, which a body takes by coming beside them.

use super::RuleEvent;
use crate::content::RunRuleId;
use crate::room::RoomSim;
use crate::units::{Beats, Body, Ticks, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FallenCherries {
    pub tile: Tile,
    pub fell_at: Ticks,
    pub rot_on: Beats,
    /// The HP that they give each body.
    pub healing: i32,
    rule: RunRuleId,
}

impl FallenCherries {
    /// A body takes them from this near, counting diagonals.
    pub const REACH: i32 = 1;
}

impl RoomSim {
    /// Drops the cherries of the stone that has just broken on `tile`. Returns what is left of its `healing`.
    pub(in crate::room) fn drop_cherries(&mut self, tile: Tile, healing: i32) -> i32 {
        let content = self.content.clone();
        let broken = self.stones.len() - self.stones_left();
        let found = content.mechanism(self.party.variant, |rule| rule.cherries.as_ref());
        let Some((rule, cherries)) =
            found.filter(|it| self.has_run_rules() && broken.is_multiple_of(it.1.every))
        else {
            return healing;
        };
        let held = if cherries.hold_healing { healing } else { 0 };
        let rot_on = self.now.beat() + self.allowing_for_dancers(cherries.lasts);
        self.run_rules.cherries.push(FallenCherries { tile, fell_at: self.now, rot_on, healing: held, rule });
        self.report_rule(rule, RuleEvent::CherriesFell, tile);
        healing - held
    }

    /// Lets the bodies take the cherries beside them. They lie for a beat first, so that they are seen.
    pub(in crate::room) fn take_cherries(&mut self) {
        for index in (0..self.run_rules.cherries.len()).rev() {
            let FallenCherries { tile, fell_at, .. } = self.run_rules.cherries[index];
            let is_near = |&body: &Body| self.bodies[body].tile.reach_to(tile) <= FallenCherries::REACH;
            if let Some(body) =
                self.party.standing().find(is_near).filter(|_| self.now >= fell_at + Ticks::BEAT)
            {
                let cherries = self.run_rules.cherries.remove(index);
                self.eat_cherries(cherries, body);
            }
        }
    }

    pub(super) fn rot_cherries(&mut self) {
        while let Some(index) = self.run_rules.cherries.iter().position(|it| self.now.beat() >= it.rot_on) {
            let FallenCherries { rule, tile, .. } = self.run_rules.cherries.remove(index);
            self.report_rule(rule, RuleEvent::CherriesRotted, tile);
        }
    }

    /// Gives the winners whatever has not rotted, so that nobody has to walk to each.
    pub(super) fn sweep_cherries(&mut self) {
        while let Some(cherries) = self.run_rules.cherries.pop() {
            let nearest =
                self.party.standing().min_by_key(|&body| self.bodies[body].tile.steps_to(cherries.tile));
            if let Some(body) = nearest {
                self.eat_cherries(cherries, body);
            }
        }
    }

    fn eat_cherries(&mut self, FallenCherries { tile, healing, rule, .. }: FallenCherries, by: Body) {
        self.report_rule(rule, RuleEvent::CherriesTaken(by), tile);
        for body in Body::ALL {
            self.party.on(body).heal(healing);
        }
        let content = self.content.clone();
        if let Some(cherries) = &content.run_rule(rule).cherries {
            self.party.perform(&cherries.gives, by);
        }
    }
}
