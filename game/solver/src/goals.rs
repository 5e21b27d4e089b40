//! Checks that a fight's goal can be met as it is meant to be. That its stones can also be shot, which is what is left
//! when a goal lapses, is checked for every room.

use crate::describe_tile;
use hecatia_sim::units::{Body, Direction, Tile, TileSet, Trio};
use hecatia_sim::world::{GoalKind, Room};

/// `floors` has the tiles that each body can reach, with every stone whole.
pub fn check(room: &Room, floors: &Trio<TileSet>) -> Result<(), String> {
    room.check_goal()?;
    let require_all = |what: &str, tile: Tile, can: &dyn Fn(TileSet) -> bool| {
        let unable = Body::ALL.into_iter().find(|&body| !can(floors[body]));
        unable.map_or(Ok(()), |body| Err(format!("{body:?} cannot reach {what} at {}", describe_tile(tile))))
    };
    match room.goal.kind {
        // Anybody may have to take a leg, from wherever she is when the stone stops.
        GoalKind::Push => room.goal.track().try_for_each(|step| {
            require_all("the back of the round stone", step.tile, &|floor| {
                let floor =
                    (floor | TileSet::from_iter([room.goal.sites[0]])) - TileSet::from_iter([step.tile]);
                floor.contains(step.post()) && floor.is_connected()
            })
        }),
        GoalKind::Lantern => Direction::ALL.into_iter().try_for_each(|way| {
            let Some(mouth) = room.lane(room.goal.sites[0], way).next() else { return Ok(()) };
            require_all("the lantern's lane", mouth, &|floor| floor.contains(mouth))
        }),
        // Stones land, and bodies who fall are set down, anywhere on the main floor.
        GoalKind::Fleeing | GoalKind::Collapse => room
            .main_floor()
            .iter()
            .try_for_each(|tile| require_all("the floor", tile, &|floor| floor.contains(tile))),
        // A chorus ends by itself, a call is answered from anywhere, and keepers come to the bodies.
        GoalKind::Standing | GoalKind::Waves | GoalKind::Echo | GoalKind::Chorus => Ok(()),
    }
}
