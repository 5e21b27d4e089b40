//! The dash: in a won room the bodies share out what is left to pick up, and then run to a door by themselves.

use super::{BodyState, RoomSim};
use crate::units::{Body, Direction, DistanceField, Door, Ticks, Tile, TileSet, Trio};
use crate::world::PickupKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dash {
    pub door: Door,
    door_tile: Tile,
    /// The pickup or chest that each body is running to.
    errands: Trio<Option<Tile>>,
    next_move: Ticks,
    /// They wait by the door until this tick.
    leaves_at: Ticks,
}

impl RoomSim {
    /// Whether the room has been won for long enough, and the bodies are not on their way out already.
    pub fn is_ready_to_dash(&self) -> bool {
        let won = self.outcome.filter(|_| self.are_doors_open()).zip(self.content.rules.travel.dash);
        won.is_some_and(|((_, at), rules)| self.now >= at + rules.ready_after)
            && self.dash.is_none()
            && self.door_reached().is_none()
    }

    /// Whether `door` is open, or its key lies in this room.
    pub fn can_dash_to(&self, door: Door) -> bool {
        let is_its_key =
            |gift| matches!(gift, PickupKind::Key(key, _) if self.room.doorway(door).key == Some(key));
        self.is_open(door) || self.are_doors_open() && self.pickups_left().any(|it| is_its_key(it.gift))
    }

    /// Begins a dash, and returns whether it could.
    pub fn dash_to(&mut self, door: Door) -> bool {
        let (Some(door_tile), Some((_, won_at)), Some(rules)) =
            (self.room.door(door), self.outcome, self.content.rules.travel.dash)
        else {
            return false;
        };
        let is_in_reach =
            |body| self.steps_to(door_tile, body).at(self.bodies[body].tile) < DistanceField::FAR;
        if !(self.is_ready_to_dash() && self.can_dash_to(door) && Body::ALL.into_iter().any(is_in_reach)) {
            return false;
        }
        for body in Body::ALL {
            self.put(body, self.bodies[body].tile);
        }
        let leaves_at = won_at + rules.linger.ticks();
        self.dash = Some(Dash { door, door_tile, errands: Trio::default(), next_move: self.now, leaves_at });
        true
    }

    pub(super) fn run_dash(&mut self) {
        let Some((mut dash, rules)) = self.dash.zip(self.content.rules.travel.dash) else { return };
        if self.now < dash.next_move || self.door_reached().is_some() {
            return;
        }
        dash.next_move = self.now + rules.ticks_a_tile;
        self.share_errands(&mut dash.errands);
        let mut is_anyone_busy = false;
        for body in Body::ALL {
            match dash.errands[body] {
                Some(prize) => self.fetch(body, prize),
                None if self.queue_at(body, dash.door_tile) => {}
                None => continue,
            }
            is_anyone_busy = true;
        }
        self.dash = Some(dash);
        if !is_anyone_busy && self.now >= dash.leaves_at {
            self.enter_door(dash);
        }
    }

    /// Returns the shut chests, and the pickups that the pack has room for.
    fn prizes(&self) -> TileSet {
        let pickups = self.pickups_left().filter(|&it| self.can_take(it)).map(|it| it.tile);
        pickups.chain(self.room.chests.iter().copied()).collect::<TileSet>() - self.opened
    }

    /// Gives the idle bodies the prizes that nobody is running to, the nearest pair first.
    fn share_errands(&self, errands: &mut Trio<Option<Tile>>) {
        let prizes = self.prizes();
        for errand in &mut errands.0 {
            errand.take_if(|prize| !prizes.contains(*prize));
        }
        loop {
            let unclaimed = prizes - errands.0.iter().flatten().copied().collect();
            let nearest = |body: Body| {
                let (floor, here) = (self.floor_of(body), TileSet::from_iter([self.bodies[body].tile]));
                // A chest is opened from beside it.
                let within_reach = |ring: TileSet| (ring | (ring.beside() - floor)) & unclaimed;
                let mut rings = here.flood(floor).enumerate();
                rings.find_map(|(steps, ring)| Some((steps, body, within_reach(ring).iter().next()?)))
            };
            let idle = Body::ALL.into_iter().filter(|&body| errands[body].is_none());
            let Some((_, body, prize)) = idle.filter_map(nearest).min_by_key(|it| it.0) else { return };
            errands[body] = Some(prize);
        }
    }

    /// Takes a step toward `prize`, or takes it.
    fn fetch(&mut self, body: Body, prize: Tile) {
        let here = self.bodies[body].tile;
        let next = self.steps_to(prize, body).downhill(here).map_or(here, |way| here.toward(way));
        match self.room.chests.iter().position(|&chest| chest == next) {
            Some(chest) => self.open_chest(chest, body),
            None if next == prize && !self.floor_of(body).contains(next) => {
                self.take_all(body, |it| it.tile == prize)
            }
            None => {
                self.put(body, next);
                self.pick_up(body);
            }
        }
    }

    /// Takes a step toward the door, unless she is by it or behind a sister who is. Returns whether she moved.
    fn queue_at(&mut self, body: Body, door: Tile) -> bool {
        let here = self.bodies[body].tile;
        let Some(next) = self.steps_to(door, body).downhill(here).map(|way| here.toward(way)) else {
            return false;
        };
        let is_queue = next.steps_to(door) < here.steps_to(door).min(Body::ALL.len() as i32);
        if next == door || is_queue && self.body_at(next).is_some() {
            return false;
        }
        self.put(body, next);
        true
    }

    /// Sends the first in the queue through the door. The dash is given up if its key could not be reached.
    fn enter_door(&mut self, Dash { door, door_tile, .. }: Dash) {
        match Body::ALL.into_iter().find(|&body| self.bodies[body].tile.steps_to(door_tile) == 1) {
            Some(first) if self.is_open(door) => self.put(first, door_tile),
            _ => self.dash = None,
        }
    }

    /// Returns the tiles that `body` can run over. Sisters pass each other, and doors are left out.
    fn floor_of(&self, body: Body) -> TileSet {
        let crosses = self.content.cast.bodies[body].crosses;
        let ground = self.room.tiles().filter(|&(_, ground)| ground.is_firm() || ground == crosses);
        ground.map(|(tile, _)| tile).collect::<TileSet>() - self.room.chests.iter().copied().collect()
    }

    fn steps_to(&self, goal: Tile, body: Body) -> DistanceField {
        DistanceField::to(TileSet::from_iter([goal]), self.floor_of(body))
    }

    /// Puts her squarely on `tile`, facing the way that she came.
    fn put(&mut self, body: Body, tile: Tile) {
        let BodyState { tile: from, facing, .. } = self.bodies[body];
        self.bodies[body] = BodyState::new(tile, self.now);
        self.bodies[body].facing = if tile == from { facing } else { Direction::of(tile - from) };
    }
}
