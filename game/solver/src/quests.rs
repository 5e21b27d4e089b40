//! Searches every state of room and keys that the player can get into.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use crate::describe_room;
use hecatia_sim::units::Door;
use hecatia_sim::world::{Lock, RoomId, World};

/// Keys that can be taken in any order multiply the states. This limit keeps the search short.
const MOST_STATES: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PuzzlePosition {
    room: RoomId,
    keys: FixedBitSet,
    /// The rooms whose stones a seal has shown to be broken. Every other stone is taken to be whole, which is the worst case.
    broken: FixedBitSet,
}

pub fn check(world: &World) -> Result<(), String> {
    let first = PuzzlePosition {
        room: world.start,
        keys: FixedBitSet::with_capacity(world.keys.len()),
        broken: rooms_of(world, []),
    };
    let mut states = vec![first.clone()];
    let mut places = BTreeMap::from([(first, 0)]);
    let mut edges = Vec::new();
    let mut from = 0;
    while from < states.len() {
        for next in moves(world, &states[from]) {
            let to = *places.entry(next.clone()).or_insert(states.len());
            if to == states.len() {
                states.push(next);
            }
            edges.push((from, to));
        }
        if states.len() > MOST_STATES {
            return Err("it has too many rooms and keys to search".into());
        }
        from += 1;
    }

    let mut reach: Vec<_> = states.iter().map(|state| rooms_of(world, [state.room])).collect();
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for &(from, to) in edges.iter().rev().chain(&edges) {
            if reach[to].is_subset(&reach[from]) {
                continue;
            }
            // What a seal waits for must be reached without passing it.
            let mut further = reach[to].clone();
            for room in states[to].broken.difference(&states[from].broken) {
                further.remove(room);
            }
            has_grown |= !further.is_subset(&reach[from]);
            reach[from].union_with(&further);
        }
    }

    let goals: Vec<_> =
        (0..world.rooms.len()).filter(|&room| room == world.exit || world.rooms[room].stones() > 0).collect();
    for (state, reach) in states.iter().zip(reach) {
        if let Some(&lost) = goals.iter().find(|&&room| !state.broken.contains(room) && !reach.contains(room))
        {
            return Err(format!(
                "{} is out of reach from {}, with {} of the keys",
                describe_room(world, lost),
                describe_room(world, state.room),
                state.keys.count_ones(..)
            ));
        }
    }
    Ok(())
}

/// Returns the states that follow from taking one key or one door. The player may leave a key lying.
fn moves(world: &World, state: &PuzzlePosition) -> Vec<PuzzlePosition> {
    let world_room = &world.rooms[state.room];
    let mut moves = Vec::new();
    for &key in &world_room.keys {
        let mut next = state.clone();
        next.keys.insert(key);
        moves.push(next);
    }
    for (door, &link) in world_room.links.iter().enumerate() {
        let mut next = PuzzlePosition { room: world.links[link].other_end(state.room), ..state.clone() };
        let doorway = world_room.room.as_ref().map(|room| room.doorway(Door(door))).unwrap_or_default();
        match doorway.lock {
            None => {}
            Some(Lock::Seal) => next
                .broken
                .extend(before_seal(world, state.room).ones().filter(|&room| world.rooms[room].stones() > 0)),
            Some(Lock::Key(_) | Lock::Switch) if doorway.key.is_some_and(|key| state.keys.contains(key)) => {}
            Some(Lock::Key(_) | Lock::Switch | Lock::OtherSide) => continue,
        }
        moves.push(next);
    }
    moves
}

/// Returns the rooms whose stones a seal in `room` waits for.
fn before_seal(world: &World, room: RoomId) -> FixedBitSet {
    let mut seen = rooms_of(world, [room]);
    let mut waiting = vec![room];
    while let Some(here) = waiting.pop() {
        for link in world.rooms[here].links.iter().map(|&link| &world.links[link]) {
            let next = link.other_end(here);
            if link.leads_from(here) && !link.has_no_return && !seen.put(next) {
                waiting.push(next);
            }
        }
    }
    seen
}

fn rooms_of<const N: usize>(world: &World, rooms: [RoomId; N]) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(world.rooms.len());
    set.extend(rooms);
    set
}
