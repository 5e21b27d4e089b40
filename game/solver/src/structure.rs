//! Checks that a world's numbers refer to things that exist, so that the searches can index freely.

use hecatia_sim::content::Content;
use hecatia_sim::units::{Body, Tile, TileSet};
use hecatia_sim::world::{Puzzle, Room, World};

pub fn check_links(world: &World) -> Result<(), String> {
    let rooms = world.rooms.len();
    if world.start.max(world.exit) >= rooms {
        return Err("the start or the exit is not one of the rooms".into());
    }
    if let Some(id) = world.links.iter().position(|link| link.from.max(link.to) >= rooms) {
        return Err(format!("link {id} leads to no room"));
    }
    for (id, room) in world.rooms.iter().enumerate() {
        let is_its_link =
            |&link: &usize| world.links.get(link).is_some_and(|it| it.from == id || it.to == id);
        let locks = room.room.iter().flat_map(|it| &it.doorways).flat_map(|doorway| &doorway.key);
        if !room.links.iter().all(is_its_link)
            || room.keys.iter().chain(locks).any(|&key| key >= world.keys.len())
        {
            return Err(format!("room {id} names a link or a key that the world lacks"));
        }
    }
    Ok(())
}

pub fn check_room(room: &Room, content: &Content) -> Result<(), String> {
    let width = room.rows.first().map_or(0, Vec::len);
    if !(1..=Room::MAX_WIDTH).contains(&width)
        || room.rows.len() > Room::MAX_HEIGHT
        || room.rows.iter().any(|row| row.len() != width)
    {
        return Err(format!(
            "a room is a rectangle of at most {} tiles by {}",
            Room::MAX_WIDTH,
            Room::MAX_HEIGHT
        ));
    }
    if room.planted.iter().any(|foe| foe.kind.0 >= content.cast.foes.len()) {
        return Err("it has a foe that cast.ron lacks".into());
    }
    if let Some(arena) = &room.arena {
        arena.check().map_err(|(phase, cause)| format!("phase {} of its arena: {cause}", phase + 1))?;
    }
    let things =
        room.stones.iter().chain(&room.chests).chain(room.starts.iter().flat_map(|starts| &starts.0));
    let mut tiles =
        things.chain(room.planted.iter().map(|foe| &foe.tile)).chain(room.pickups.iter().map(|it| &it.tile));
    if !tiles.all(|&tile| room.contains(tile)) {
        return Err("something in it lies outside its walls".into());
    }
    room.puzzle.as_ref().map_or(Ok(()), |puzzle| check_puzzle(room, puzzle))
}

fn check_puzzle(room: &Room, puzzle: &Puzzle) -> Result<(), String> {
    let [first, last] = [puzzle.area.iter().next(), puzzle.area.iter().last()].map(Option::unwrap_or_default);
    let size = last - first + Tile::new(1, 1);
    if puzzle.area != TileSet::rectangle(first, size)
        || size.x > Puzzle::LARGEST.x
        || size.y > Puzzle::LARGEST.y
    {
        return Err(format!(
            "a puzzle is a rectangle of at most {} tiles by {}",
            Puzzle::LARGEST.x,
            Puzzle::LARGEST.y
        ));
    }
    let ring = puzzle.area.grown() - puzzle.area;
    if ring.len() as i32 != 2 * (size.x + size.y) + 4
        || !ring.iter().all(|tile| room.ground(tile).is_firm() && !room.stones.contains(&tile))
    {
        return Err("its puzzle needs a ring of floor around it".into());
    }
    let wired = || puzzle.plates.iter().chain(&puzzle.gates);
    let mut parts = wired()
        .map(|it| it.0)
        .chain(puzzle.goals.iter().map(|it| it.0))
        .chain(puzzle.bells.iter().map(|it| it.0))
        .chain(puzzle.shackles.iter().copied());
    let has_every_bell = puzzle.bells.len() == Body::ALL.len()
        && Body::ALL.iter().all(|&body| puzzle.bells.iter().any(|it| it.1 == body));
    let is_whole = parts.all(|tile| puzzle.area.contains(tile))
        && wired().all(|it| it.1 < Puzzle::CIRCUITS)
        && (puzzle.bells.is_empty() || has_every_bell);
    if is_whole { Ok(()) } else { Err("its puzzle has a plate, a gate or a bell out of place".into()) }
}
