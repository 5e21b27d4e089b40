//! Which door a dash would go to: the one that the gold arrows point at, unless an arrow has just picked another.

use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Beats, Body, Direction, Door, Ground, Ticks, Tile, Trio};

use super::Run;

/// An arrow this soon after a win was meant for the fight.
const WAIT_BEFORE_PICKING: Ticks = Beats(2).ticks();

/// A door that a dash can go to, and the arrow that picks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DashDoor {
    pub door: Door,
    pub tile: Tile,
    pub side: Direction,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DoorPick {
    door: Door,
    /// The tick at which they came into the room, and where they stood at the pick.
    arrival: Ticks,
    tiles: Trio<Tile>,
}

impl Run {
    /// Yields the doors that a dash could go to now. A secret one must have been found.
    pub fn dash_doors(&self) -> impl Iterator<Item = DashDoor> + Clone {
        let journey =
            self.session.journey.as_ref().filter(|it| it.outcome.is_none() && it.departure.is_none());
        let place = journey.zip(self.session.sim().filter(|sim| sim.is_ready_to_dash()));
        place.into_iter().flat_map(|(journey, sim)| {
            let links = &journey.world.rooms[journey.room].links;
            let is_known = move |door: Door| {
                links.get(door.0).is_none_or(|&link| journey.exploration.knows_link(&journey.world, link))
            };
            let doors = (0..links.len()).map(Door).chain([Door::EXIT]);
            doors.filter(move |&door| is_known(door) && sim.can_dash_to(door)).filter_map(move |door| {
                let tile = sim.room.door(door)?;
                Some(DashDoor { door, tile, side: side_of(sim, tile) })
            })
        })
    }

    /// Returns the door that a dash would go to now. A pick lapses once they walk on, since it was then only a step.
    pub fn dash_door(&self) -> Option<DashDoor> {
        let (journey, sim) = self.session.journey.as_ref().zip(self.session.sim())?;
        let stands = |pick: &DoorPick| {
            pick.arrival == journey.arrival.at
                && Body::ALL.into_iter().all(|body| sim.bodies[body].tile.steps_to(pick.tiles[body]) <= 1)
        };
        let wanted = self
            .door_pick
            .filter(stands)
            .map(|pick| pick.door)
            .or(journey.guided_door())
            .unwrap_or(Door::EXIT);
        self.dash_doors().find(|it| it.door == wanted).or_else(|| self.dash_doors().next())
    }

    pub fn can_pick_door(&self) -> bool {
        let ended = self.session.sim().and_then(|sim| sim.outcome);
        ended.is_some_and(|(_, at)| self.session.tick >= at + WAIT_BEFORE_PICKING)
    }

    /// Picks the door on `side`, or the next of them if there are several. With none, the pick is dropped.
    pub fn pick_door(&mut self, side: Direction) {
        let (Some(journey), Some(sim), Some(chosen)) =
            (&self.session.journey, self.session.sim(), self.dash_door())
        else {
            return;
        };
        let doors = self.dash_doors().filter(|it| it.side == side && self.can_pick_door());
        let next = doors.clone().skip_while(|&it| it != chosen).skip(1).chain(doors).next();
        let tiles = Trio::from_fn(|body| sim.bodies[body].tile);
        self.door_pick = next.map(|it| DoorPick { door: it.door, arrival: journey.arrival.at, tiles });
    }
}

/// Returns the wall that a door is in. A portal belongs to the side of the room that it lies toward.
fn side_of(sim: &RoomSim, tile: Tile) -> Direction {
    match sim.room.ground(tile) {
        Ground::Portal(_) => Direction::of(tile * 2 - sim.room.size()),
        _ => sim.room.outward(tile),
    }
}
