//! Checks a world that was read from a file for all that the simulation and the picture take for granted.

use hecatia_sim::hallway::Course;
use hecatia_sim::units::{Door, Tile};
use hecatia_sim::world::{Link, LinkId, PickupKind, Puzzle, Room, RoomId, RoomShape, World, WorldRoom};

use super::{Checked, require};

/// Of rooms, and likewise of keys and of regions. There may be four times as many links.
const MOST_ROOMS: usize = 1024;
const MOST_LINKS_A_ROOM: usize = 16;
const TILES: usize = Room::MAX_WIDTH * Room::MAX_HEIGHT;

pub fn check(world: &World) -> Checked<()> {
    let rooms = world.rooms.len();
    let longest_list = rooms
        .max(world.keys.len())
        .max(world.regions.len())
        .max(world.links.len() / 4)
        .max(world.route.len() / 8);
    require(
        longest_list <= MOST_ROOMS && world.grid.x.max(world.grid.y) as usize <= MOST_ROOMS,
        "the world is too large",
    )?;
    require(world.start < rooms && world.exit < rooms, "the start or the exit is no room")?;
    for id in 0..world.links.len() {
        check_link(world, id).map_err(|cause| format!("link {id}: {cause}"))?;
    }
    for id in 0..rooms {
        check_room(world, id).map_err(|cause| format!("room {id}: {cause}"))?;
    }
    let mut here = world.start;
    for &link in &world.route {
        require(world.rooms[here].links.contains(&link), "the route is broken")?;
        here = world.links[link].other_end(here);
    }
    Ok(())
}

fn check_link(world: &World, id: LinkId) -> Checked<()> {
    let Link { from, to, lock, ports, hallway, .. } = &world.links[id];
    let has_it = |room: &RoomId| world.rooms.get(*room).is_some_and(|room| room.links.contains(&id));
    require(from != to && has_it(from) && has_it(to), "it does not join two rooms")?;
    require(lock.is_none_or(|key| key < world.keys.len()), "its key is missing")?;
    require(ports.iter().flatten().all(|port| RoomShape::Rect.has(port.section)), "an end is in no section")?;
    let Some(course) = hallway.as_ref().map(|hallway| &hallway.course) else { return Ok(()) };
    require(
        course.hazards.len() <= Course::HALLWAY as usize && course.hazards.iter().all(|it| it.width > 0),
        "its hazards do not fit",
    )?;
    course.chart().map(drop).map_err(|(step, cause)| format!("step {step}: {cause}"))
}

fn check_room(world: &World, id: RoomId) -> Checked<()> {
    let WorldRoom { cell, shape, role, region, links, keys, room, .. } = &world.rooms[id];
    let ends_here =
        |link: &LinkId| world.links.get(*link).is_some_and(|link| link.from == id || link.to == id);
    require(
        links.len() <= MOST_LINKS_A_ROOM && links.iter().all(ends_here),
        "it has a link that is not its own",
    )?;
    require(cell.x < world.grid.x && cell.y < world.grid.y, "it is off the grid")?;
    require(RoomShape::ALL.contains(shape), "it has no such shape")?;
    require(*region < world.regions.len(), "its region is missing")?;
    require(keys.iter().all(|&key| key < world.keys.len()), "its key is missing")?;
    require(role.is_side_view() == room.is_none(), "only a start or a camp has no tiles")?;
    room.as_ref().map_or(Ok(()), |room| check_layout(room, world.keys.len()))
}

fn check_layout(room: &Room, keys: usize) -> Checked<()> {
    let width = room.rows.first().map_or(0, Vec::len);
    let is_a_rectangle = room.rows.iter().all(|row| row.len() == width);
    require(
        is_a_rectangle && (1..=Room::MAX_WIDTH).contains(&width) && room.rows.len() <= Room::MAX_HEIGHT,
        "its rows do not fit the screen",
    )?;

    let mut tiles = [&room.stones[..], &room.chests, &room.windows, room.host.as_slice()].concat();
    tiles.extend(room.starts.iter().flat_map(|starts| starts.0));
    tiles.extend(room.fixtures());
    tiles.extend(room.pickups.iter().map(|pickup| pickup.tile));
    tiles.extend(room.planted.iter().map(|foe| foe.tile));
    tiles.extend(room.hazards.iter().map(|hazard| hazard.origin));
    if let Some(puzzle) = &room.puzzle {
        require(
            puzzle.plates.iter().chain(&puzzle.gates).all(|it| it.1 < Puzzle::CIRCUITS),
            "its puzzle has no such circuit",
        )?;
        tiles.extend(tiles_of(puzzle));
    }
    require(
        tiles.len() <= 2 * TILES && tiles.iter().all(|&tile| room.contains(tile)),
        "something is outside it",
    )?;
    require(
        room.brood.len().max(room.tutorial.len()).max(room.doorways.len()) <= TILES,
        "a list is too long",
    )?;

    room.check_goal()?;

    let pickup_keys = room
        .pickups
        .iter()
        .filter_map(|it| if let PickupKind::Key(key, _) = it.gift { Some(key) } else { None });
    require(
        pickup_keys.chain(room.doorways.iter().filter_map(|it| it.key)).all(|key| key < keys),
        "its key is missing",
    )?;
    let mut doors = room.tiles().filter_map(|(_, ground)| ground.door());
    require(doors.all(|door| door == Door::EXIT || door.0 < MOST_LINKS_A_ROOM), "a door leads nowhere")
}

fn tiles_of(puzzle: &Puzzle) -> impl Iterator<Item = Tile> {
    let circuits = puzzle.plates.iter().chain(&puzzle.gates).map(|it| it.0);
    circuits
        .chain(puzzle.goals.iter().map(|it| it.0))
        .chain(puzzle.bells.iter().map(|it| it.0))
        .chain(puzzle.shackles.iter().copied())
        .chain(puzzle.area.iter())
}
