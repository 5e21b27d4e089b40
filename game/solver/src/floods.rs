//! Walks each body over a room's tiles, by the simulation's own answer to "may she step there?".

use hecatia_sim::content::Content;
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, Direction, Door, Ticks, Tile, TileSet};
use hecatia_sim::world::{PickupKind, Room, RoomId, World};

/// With every stone whole, every gate shut and every door closed, since nothing is ever harder to reach later.
pub fn check(world: &World, id: RoomId, content: &std::sync::Arc<Content>) -> Result<(), String> {
    let world_room = &world.rooms[id];
    let Some(room) = &world_room.room else {
        let is_plain = |&link: &usize| {
            let link = &world.links[link];
            // It has no door to bar, but whoever came in through a locked one may go back.
            !link.is_one_way && (link.lock.is_none() || link.to == id)
        };
        return require(world_room.links.len() <= 2 && world_room.links.iter().all(is_plain), || {
            "a side view has two plain ends at most".into()
        });
    };
    let doors: Vec<Door> =
        (0..world_room.links.len()).map(Door).chain((id == world.exit).then_some(Door::EXIT)).collect();
    let mut sim = RoomSim::new(Party::new(content, 0), room.clone(), 0, Ticks(0));
    let boss = sim.mini_boss().map(|foe| foe.tile);
    sim.foes.clear();
    let mut starts = Vec::new();
    for &door in doors.iter().filter(|&&door| door != Door::EXIT) {
        let tile = room.door(door).ok_or(format!("door {} is missing", door.0))?;
        require(room.places_by(tile).is_some() || room.starts.is_some(), || {
            format!("there is no room for three by {tile:?}")
        })?;
        sim.admit(door);
        starts.push(sim.bodies.0.clone().map(|body| body.tile));
    }
    for &key in &world_room.keys {
        require(
            room.pickups.iter().any(|it| matches!(it.gift, PickupKind::Key(there, _) if there == key)),
            || "a key is missing".into(),
        )?;
    }
    for body in Body::ALL {
        let reach = flood(&mut sim, body, starts.first().ok_or("it has no way in")?[body as usize]);
        let lacks = |what: &str, tile: Tile| format!("{body:?} cannot reach the {what} at {tile:?}");
        let touches = |tile: Tile| Direction::ALL.into_iter().any(|way| reach.contains(tile.toward(way)));
        // A step can always be taken back, so every way in has the same reach.
        for start in starts.iter().map(|places| places[body as usize]) {
            require(reach.contains(start), || lacks("way in", start))?;
        }
        for &door in &doors {
            let tile = room.door(door).ok_or("a way out is missing")?;
            require(touches(tile), || lacks("way out", tile))?;
        }
        room.pickups
            .iter()
            .try_for_each(|it| require(reach.contains(it.tile), || lacks("pickup", it.tile)))?;
        room.chests.iter().try_for_each(|&chest| require(touches(chest), || lacks("chest", chest)))?;
        // An affliction halves her range.
        let range = (sim.content.cast.bodies[body].shot.range + 1) / 2;
        match &room.puzzle {
            // The search of its prefab begins on the ring around it.
            Some(puzzle) => (puzzle.area.grown() - puzzle.area)
                .iter()
                .try_for_each(|it| require(reach.contains(it), || lacks("puzzle's ring", it)))?,
            None => room
                .stones
                .iter()
                .chain(&boss)
                .try_for_each(|&it| require(can_shoot(room, reach, it, range), || lacks("target", it)))?,
        }
    }
    Ok(())
}

fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(cause()) }
}

fn flood(sim: &mut RoomSim, body: Body, from: Tile) -> TileSet {
    // Her sisters can always step aside.
    sim.bodies.0.iter_mut().for_each(|sister| sister.tile = Tile::new(-9, -9));
    let (mut seen, mut waiting) = (TileSet::from_iter([from]), vec![from]);
    while let Some(tile) = waiting.pop() {
        sim.bodies[body].tile = tile;
        for way in Direction::ALL {
            if !seen.contains(tile.toward(way)) && sim.is_way_open(body, way.into()) {
                seen.insert(tile.toward(way));
                waiting.push(tile.toward(way));
            }
        }
    }
    seen
}

fn can_shoot(room: &Room, reach: TileSet, target: Tile, range: i32) -> bool {
    Direction::ALL.into_iter().any(|way| {
        let line = target.ray(way.offset()).take(range as usize);
        line.take_while(|&tile| !room.ground(tile).is_solid() && !room.chests.contains(&tile))
            .any(|tile| reach.contains(tile))
    })
}
