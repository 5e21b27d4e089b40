//! How each kind of foe gets about.

use super::{Foe, FoeState};
use crate::content::{FoeQuirk, Gait, footprint};

use crate::room::{RoomEvent, RoomSim};
use crate::units::{Body, Direction, DistanceField, Ticks, Tile};
use crate::world::FoePlacement;

impl RoomSim {
    /// Returns the body that `foe` is after, if she is after one alone.
    pub fn quarry_of(&self, foe: &Foe) -> Option<Body> {
        let stalks = self.content.foe(foe.kind).gait == Gait::Stalking;
        self.party.standing().min_by_key(|&body| self.bodies[body].steered_at).filter(|_| stalks)
    }

    /// Yields the bodies that face `foe`, along her lane or one beside it.
    pub fn watchers_of(&self, foe: &Foe) -> impl Iterator<Item = Body> {
        let tile = foe.tile;
        self.party.standing().filter(move |&body| {
            let state = &self.bodies[body];
            let (way, facing) = (tile - state.tile, state.facing.offset());
            way.along(facing) > 0 && way.across(facing).abs() <= 1
        })
    }

    /// Whether `foe` creeps, and has enough eyes on her to keep her still.
    pub fn is_frozen(&self, foe: &Foe) -> bool {
        let Gait::Creeping(watchers) = self.content.foe(foe.kind).gait else { return false };
        self.watchers_of(foe).count() >= watchers.min(self.party.standing().count())
    }

    pub(super) fn walk(&mut self, foe: &mut Foe) {
        let class = self.content.foe(foe.kind);
        let beat = self.now.beat();
        foe.post = if self.leaves_post(foe) { FoePlacement::Free } else { foe.post };
        if beat < foe.next_move || foe.post != FoePlacement::Free || self.is_frozen(foe) {
            return;
        }
        let rules = &self.content.rules;
        let distance = match class.gait {
            Gait::Rooted | Gait::Leaping => return,
            Gait::Bold | Gait::Stalking | Gait::Creeping(_) => 1,
            Gait::Wary if beat >= foe.next_attack => 0,
            Gait::Wary | Gait::Vaulting | Gait::Sneaking => rules.foes.wary_distance,
        };
        let is_fleeing = matches!(foe.state, FoeState::Fleeing { .. });
        let wanted = if is_fleeing { rules.thieves.distance } else { distance };
        let pace = if is_fleeing { rules.thieves.pace } else { class.pace };
        foe.next_move = beat + pace;
        let quarry = self.quarry_of(foe);
        let prey = self.party.standing().filter(|&body| quarry.is_none_or(|quarry| quarry == body));
        let prey = prey.map(|body| self.bodies[body].tile);
        let flyable = self.room.tiles().map(|(tile, _)| tile).filter(|&tile| !self.is_solid(tile));
        let distances = DistanceField::to(prey.clone().collect(), flyable.collect());
        if class.gait == Gait::Vaulting
            && let Some(tile) = self.best_vault(foe, &distances, wanted)
        {
            return foe.fly_to(tile, self.now, Ticks::HALF_BEAT);
        }
        let around = self.dice.rotated(Direction::ALL).map(|direction| foe.tile.toward(direction));
        let open = around.into_iter().filter(|&tile| self.is_vacant(tile));
        let best = open.min_by_key(|&tile| distances.at(tile).abs_diff(wanted));
        if let Some(tile) = best.filter(|_| wanted != 1 || distances.at(foe.tile) > 1) {
            foe.fly_to(tile, self.now, Ticks::BEAT);
        }
        if let Some(nearest) =
            prey.min_by_key(|tile| tile.steps_to(foe.tile)).filter(|_| class.quirk == Some(FoeQuirk::Shield))
        {
            foe.aim = Direction::of(nearest - foe.tile).offset();
        }
    }

    /// Returns the knight's move that forks the most bodies, or else that ends nearest `wanted` steps from them.
    fn best_vault(&self, foe: &Foe, distances: &DistanceField, wanted: i32) -> Option<Tile> {
        let firm = self.room.tiles().filter(|(_, ground)| ground.is_firm()).map(|(tile, _)| tile);
        let moves = firm.filter(|&tile| tile.is_a_knights_move_from(foe.tile) && self.is_vacant(tile));
        moves.min_by_key(|&tile| {
            let spared =
                self.party.standing().filter(|&it| !tile.is_a_knights_move_from(self.bodies[it].tile));
            (spared.count(), distances.at(tile).abs_diff(wanted))
        })
    }

    fn leaves_post(&self, foe: &Foe) -> bool {
        let is_hit = foe.hit_at.0.iter().any(Option::is_some);
        let is_near =
            |body| self.bodies[body].tile.steps_to(foe.tile) <= self.content.rules.foes.guard_radius;
        match foe.post {
            FoePlacement::Guard => is_hit || self.party.standing().any(is_near),
            FoePlacement::FacingDoor => {
                is_hit
                    || foe.attacks_made > 0
                    || self.now.beat() > foe.next_attack + self.content.rules.foes.door_patience
            }
            _ => false,
        }
    }

    /// Comes out behind a body whose back is open, and returns whether there was one.
    pub(super) fn sneak_up(&mut self, foe: &mut Foe) -> bool {
        let backs = self.dice.rotated(Body::ALL).map(|body| {
            let state = &self.bodies[body];
            (body, state.tile - state.facing.offset(), state.facing)
        });
        let is_open = |&(body, back, _): &(Body, Tile, _)| {
            self.party.is_standing(body) && (self.is_vacant(back) || back == foe.tile)
        };
        let Some((_, back, facing)) = backs.into_iter().find(is_open) else { return false };
        self.events.push(RoomEvent::Blinked { from: foe.tile, to: back });
        foe.from = back;
        foe.tile = back;
        foe.aim = facing.offset();
        true
    }

    pub(super) fn leap(&mut self, foe: &mut Foe) {
        let mut dice = self.dice.clone();
        let is_clear = |tile: Tile| {
            self.room.ground(tile).is_firm()
                && self.is_vacant(tile)
                && self
                    .bodies
                    .0
                    .iter()
                    .all(|body| body.tile.steps_to(tile) >= self.content.rules.foes.landing_distance)
        };
        let tiles = self.room.tiles().map(|(tile, _)| tile);
        // With a free ring around her she never shuts anybody in.
        let has_room = |&tile: &Tile| {
            let mut ring = (-2..=1).flat_map(|y| (-2..=2).map(move |x| tile + Tile::new(x, y)));
            footprint(true, tile).all(is_clear) && ring.all(|tile| !self.room.ground(tile).is_solid())
        };
        let landing = dice.choose(tiles.filter(has_room));
        self.dice = dice;
        if let Some(tile) = landing {
            foe.fly_to(tile, self.now, Ticks::BEAT);
        }
    }
}
