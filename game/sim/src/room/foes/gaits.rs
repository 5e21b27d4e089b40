//! How each kind of foe gets about.

use super::{Foe, FoeState};
use crate::content::{Gait, Quirk, footprint};
use crate::room::routes::Routes;
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Body, Direction, Ticks, Tile};
use crate::world::FoePost;

/// A fairy that is resting hovers about this far from the bodies.
const WARY_DISTANCE: u16 = 3;
/// A guard leaves her post for a body within so many steps.
const GUARDED: i32 = 4;
const FAR_AWAY: u16 = 99;
/// A full sack is heavy.
const FLEEING_PACE: Beats = Beats(2);
/// A mini boss comes down at least this many steps from everybody.
const LANDING_ROOM: i32 = 3;

impl RoomSim {
    /// The body that `foe` is after, if she is after one alone.
    pub fn quarry_of(&self, foe: &Foe) -> Option<Body> {
        let stalks = self.content.foe(foe.kind).gait == Gait::Stalking;
        self.party.standing().min_by_key(|&body| self.bodies[body].steered_at).filter(|_| stalks)
    }

    pub(super) fn walk(&mut self, foe: &mut Foe) {
        let (class, beat) = (self.content.foe(foe.kind), self.now.beat());
        foe.post = if self.leaves_post(foe) { FoePost::Free } else { foe.post };
        if beat < foe.next_move || foe.post != FoePost::Free {
            return;
        }
        let (wanted, pace) = match class.gait {
            Gait::Rooted | Gait::Leaping => return,
            _ if matches!(foe.state, FoeState::Fleeing { .. }) => (FAR_AWAY, FLEEING_PACE),
            Gait::Bold | Gait::Stalking => (1, class.pace),
            Gait::Wary if beat >= foe.next_attack => (0, class.pace),
            Gait::Wary | Gait::Sneaking => (WARY_DISTANCE, class.pace),
        };
        foe.next_move = beat + pace;
        let quarry = self.quarry_of(foe);
        let prey = self.party.standing().filter(|&body| quarry.is_none_or(|quarry| quarry == body));
        let prey = prey.map(|body| self.bodies[body].tile);
        let routes = Routes::to(prey.clone(), |tile| self.is_solid(tile));
        let around = self.dice.rotated(Direction::ALL).map(|direction| foe.tile.toward(direction));
        let open = around.into_iter().filter(|&tile| self.is_vacant(tile));
        let best = open.min_by_key(|&tile| routes.steps(tile).abs_diff(wanted));
        if let Some(tile) = best.filter(|_| wanted != 1 || routes.steps(foe.tile) > 1) {
            foe.fly_to(tile, self.now, Ticks::BEAT);
        }
        if let Some(nearest) =
            prey.min_by_key(|tile| tile.steps_to(foe.tile)).filter(|_| class.quirk == Some(Quirk::Shield))
        {
            foe.aim = Direction::of(nearest - foe.tile).offset();
        }
    }

    fn leaves_post(&self, foe: &Foe) -> bool {
        let is_hit = foe.hit_at.0.iter().any(Option::is_some);
        let is_near = |body| self.bodies[body].tile.steps_to(foe.tile) <= GUARDED;
        match foe.post {
            FoePost::Guard => is_hit || self.party.standing().any(is_near),
            FoePost::FacingDoor => {
                is_hit || foe.attacks_made > 0 || self.now.beat() > foe.next_attack + Beats::BAR
            }
            _ => false,
        }
    }

    /// Comes out behind a body whose back is open, and says whether there was one.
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
        (foe.from, foe.tile, foe.aim) = (back, back, facing.offset());
        true
    }

    pub(super) fn leap(&mut self, foe: &mut Foe) {
        let mut dice = self.dice.clone();
        let is_clear = |tile: Tile| {
            self.room.ground(tile).is_firm()
                && self.is_vacant(tile)
                && self.bodies.0.iter().all(|body| body.tile.steps_to(tile) >= LANDING_ROOM)
        };
        let tiles = self.room.tiles().map(|(tile, _)| tile);
        // With a free ring around her she never shuts anybody in.
        let has_room = |&tile: &Tile| {
            let mut ring = (-2..=1).flat_map(|y| (-2..=2).map(move |x| tile + Tile::new(x, y)));
            footprint(true, tile).all(is_clear) && ring.all(|tile| !self.room.ground(tile).is_solid())
        };
        let landing = dice.choose(tiles.filter(has_room));
        self.dice = dice;
        landing.into_iter().for_each(|tile| foe.fly_to(tile, self.now, Ticks::BEAT));
    }
}
