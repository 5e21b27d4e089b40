//! Walks each body over a room's tiles, by the simulation's own answer to "may she step there?".

use std::sync::Arc;

use crate::{describe_room, describe_tile, goals, puzzles, structure};
use hecatia_sim::content::{Content, ShotImpairment, ShotReach};
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, Direction, Door, Ticks, Tile, TileSet, Trio};
use hecatia_sim::world::{PickupKind, Room, RoomId, RoomRole, World};

/// Checks the room with every stone whole, every gate shut and every door closed, since nothing is harder to reach later.
pub fn check(world: &World, id: RoomId, content: &Arc<Content>) -> Result<(), String> {
    let world_room = &world.rooms[id];
    let Some(room) = &world_room.room else { return check_side_view(world, id) };
    structure::check_room(room, content)?;
    let has_key =
        |key| room.pickups.iter().any(|it| matches!(it.gift, PickupKind::Key(there, _) if there == key));
    if let Some(&key) = world_room.keys.iter().find(|&&key| !has_key(key)) {
        return Err(format!("there is no space for key {key}"));
    }

    // An author may give a stone or a chest of the route to one body. A generated world must not depend on any one.
    let is_shared_out = room.starts.is_some() && world_room.role != RoomRole::Garden;
    check_floor(room, &find_doors(world, id, room)?, is_shared_out, content)
}

/// Checks a room that is played by itself, from where its bodies start. Its doors lead nowhere.
pub fn check_alone(room: &Room, content: &Arc<Content>) -> Result<(), String> {
    structure::check_room(room, content)?;
    check_floor(room, &[], true, content)
}

fn check_floor(
    room: &Room,
    doors: &[(Door, Tile)],
    is_shared_out: bool,
    content: &Arc<Content>,
) -> Result<(), String> {
    let mut sim = RoomSim::new(Party::new(content, 0), room.clone(), 0, Ticks(0));
    let boss = sim.mini_boss().map(|foe| foe.tile);
    sim.foes.clear();
    let mut entries = Vec::from_iter(room.starts.filter(|_| doors.is_empty()));
    for &(door, tile) in doors.iter().filter(|it| it.0 != Door::EXIT) {
        if room.places_by(tile).is_none() && room.starts.is_none() {
            return Err(format!("there is no space for all three by the door at {}", describe_tile(tile)));
        }
        sim.admit(door);
        entries.push(Trio::from_fn(|body| sim.bodies[body].tile));
    }
    let first_entry = *entries.first().ok_or("it has no way in")?;
    let floors =
        Trio::from_fn(|body| TileSet::from_iter([first_entry[body]]).spread(walkable(&mut sim, body)));

    let by_all = |what: &str, tile: Tile, can: &dyn Fn(Body) -> bool| match Body::ALL
        .into_iter()
        .find(|&body| !can(body))
    {
        Some(body) => Err(format!("{body:?} cannot reach {what} at {}", describe_tile(tile))),
        None => Ok(()),
    };
    let by_enough = |what: &str, tile: Tile, can: &dyn Fn(Body) -> bool| {
        if is_shared_out && Body::ALL.into_iter().any(can) { Ok(()) } else { by_all(what, tile, can) }
    };

    // A step can always be taken back, so every way in has the same reach.
    for (body, &tile) in entries.iter().flat_map(Trio::iter) {
        by_all("her place by the way in", tile, &|other| other != body || floors[body].contains(tile))?;
    }
    for &(_, tile) in doors {
        by_all("the way out", tile, &|body| floors[body].beside().contains(tile))?;
    }
    let tracks = room.hazards.iter().fold(TileSet::default(), |all, it| all | it.track(content));
    for (body, &tile) in entries.iter().flat_map(Trio::iter).filter(|(_, tile)| tracks.contains(**tile)) {
        by_all("a place that no hazard strikes", tile, &|other| other != body)?;
    }
    for hazard in &room.hazards {
        let can_leave = |body: Body| hazard.can_be_left(content, floors[body], floors[body] - tracks);
        by_all("safety from the hazard", hazard.origin, &can_leave)?;
    }
    // A room that is played by itself is won without its pickups and chests.
    for pickup in room.pickups.iter().filter(|_| !doors.is_empty()) {
        by_all("the pickup", pickup.tile, &|body| floors[body].contains(pickup.tile))?;
    }
    for &chest in room.chests.iter().filter(|_| !doors.is_empty()) {
        by_enough("the chest", chest, &|body| floors[body].beside().contains(chest))?;
    }
    if let Some(puzzle) = &room.puzzle {
        // The search of a puzzle begins on the ring around it.
        for tile in (puzzle.area.grown() - puzzle.area).iter() {
            by_all("the floor around the puzzle", tile, &|body| floors[body].contains(tile))?;
        }
        return puzzles::check_ground(room, puzzle, content)
            .map_err(|cause| format!("in its {} puzzle, {cause}", puzzle.kind.name()));
    }
    for &target in room.stones.iter().chain(&boss) {
        // An affliction can shorten her shots.
        let can_hit = |body| {
            can_shoot(room, floors[body], target, content.shot_reach(body, Some(ShotImpairment::Short)))
        };
        by_enough(if boss == Some(target) { "the boss" } else { "the stone" }, target, &can_hit)?;
    }
    goals::check(room, &floors)
}

fn check_side_view(world: &World, id: RoomId) -> Result<(), String> {
    let links = &world.rooms[id].links;
    // It has no door to lock, but whoever came in through a locked one may go back.
    let is_plain = |&link: &usize| {
        let link = &world.links[link];
        !link.is_one_way && (link.lock.is_none() || link.to == id)
    };
    if links.len() <= 2 && links.iter().all(is_plain) {
        Ok(())
    } else {
        Err("a camp or the start has at most two ways out, neither locked nor one-way".into())
    }
}

/// Returns each door that the room's links and the exit need, with its tile.
fn find_doors(world: &World, id: RoomId, room: &Room) -> Result<Vec<(Door, Tile)>, String> {
    let links = &world.rooms[id].links;
    let missing = |door: Door| {
        let (goal, mark) = match links.get(door.0) {
            Some(&link) => (
                describe_room(world, world.links[link].other_end(id)),
                if door == Door::BACK { '<' } else { '>' },
            ),
            None => ("the exit".to_owned(), 'X'),
        };
        let hint =
            if room.starts.is_some() { format!("; its room file needs a `{mark}`") } else { String::new() };
        format!("there is no door to {goal}{hint}")
    };
    let has_portal = id == world.exit && room.arena.is_none();
    let doors = (0..links.len()).map(Door).chain(has_portal.then_some(Door::EXIT));
    doors.map(|door| Ok((door, room.door(door).ok_or_else(|| missing(door))?))).collect()
}

/// Returns the tiles that `body` may step on to, with her sisters out of the way.
fn walkable(sim: &mut RoomSim, body: Body) -> TileSet {
    for sister in &mut sim.bodies.0 {
        sister.tile = Tile::new(-9, -9);
    }
    let mut open = TileSet::default();
    for tile in TileSet::rectangle(Tile::default(), sim.room.size()).iter() {
        sim.bodies[body].tile = tile.toward(Direction::Up);
        if sim.is_way_open(body, Direction::Down.into()) {
            open.insert(tile);
        }
    }
    open
}

fn can_shoot(room: &Room, floor: TileSet, target: Tile, reach: ShotReach) -> bool {
    let blocks = |tile| room.ground(tile).is_solid() || room.chests.contains(&tile);
    Direction::ALL
        .into_iter()
        .flat_map(|way| reach.tiles(target, way, blocks))
        .any(|it| !it.is_blocked && floor.contains(it.tile))
}
