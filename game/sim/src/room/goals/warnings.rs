//! The tiles that a goal marks, and the harm that it does on them.

use crate::content::rules::GoalBlow;
use crate::content::{AttackRange, Blow};
use crate::party::{HarmSource, Strike};
use crate::room::RoomSim;
use crate::room::harm::Harm;
use crate::units::{Beats, Body, DistanceField, Tile, TileSet, Trio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalWarning {
    pub zone: TileSet,
    /// The singer's tile, or a tile of the floor that falls.
    pub from: Tile,
    pub began: Beats,
    pub due: Beats,
}

impl GoalWarning {
    pub(super) const MOST: usize = 16;
}

impl RoomSim {
    /// Returns the tiles that the goal is about to hit.
    pub fn goal_marks(&self) -> TileSet {
        self.goal.warnings.iter().fold(TileSet::default(), |all, warning| all | warning.zone)
    }

    /// Whether each of `bodies` who is in `zone` can walk to a tile that is not marked, within `steps`.
    pub(super) fn can_escape(&self, zone: TileSet, bodies: Trio<bool>, steps: i32) -> bool {
        let is_in = |&body: &Body| bodies[body] && zone.contains(self.bodies[body].tile);
        let foes = self.foes.iter().flat_map(|foe| foe.tiles());
        let taken: TileSet = self.bodies.0.iter().map(|state| state.tile).chain(foes).collect();
        self.party.standing().filter(is_in).all(|body| {
            let open = self.walkable(body) - taken;
            let here = self.bodies[body].tile;
            let refuges = self
                .hazard_marks()
                .fold(open - zone - self.goal_marks() - self.rule_marks(), |safe, mark| safe - mark.2);
            DistanceField::to(refuges, open | TileSet::from_iter([here])).at(here) <= steps
        })
    }

    /// Takes the warning that is due on this beat.
    pub(super) fn take_due_warning(&mut self) -> Option<GoalWarning> {
        let due = self.goal.warnings.iter().position(|warning| self.now >= warning.due.ticks())?;
        Some(self.goal.warnings.remove(due))
    }

    pub(super) fn threaten_by_goal(
        &mut self,
        zone: TileSet,
        from: Tile,
        GoalBlow { damage, acc, stress }: GoalBlow,
    ) {
        let blow = Blow { damage, acc, stress, ..Blow::default() };
        let strike = Strike::new(&blow, AttackRange::Ranged, &self.content, |_| 0);
        self.threaten_zone(
            zone,
            from,
            Harm { strike, source: HarmSource::Goal(self.goal.kind), thief: None, grip: None },
        );
    }
}
