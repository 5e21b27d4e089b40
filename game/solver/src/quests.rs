//! Searches every state of room and keys that the player can get into.

use std::collections::BTreeMap;

use hecatia_sim::units::Door;
use hecatia_sim::world::{Lock, RoomId, World};

/// A bit for each room, or each key.
type Set = u128;

/// Every stone is taken to be standing unless a seal has shown that it is not, which is the worst case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    room: RoomId,
    keys: Set,
    broken: Set,
}

pub fn check(world: &World) -> Result<(), String> {
    assert!(world.rooms.len().max(world.keys.len()) <= Set::BITS as usize);
    let first = State { room: world.start, keys: 0, broken: 0 };
    let (mut states, mut places, mut edges) = (vec![first], BTreeMap::from([(first, 0)]), Vec::new());
    for from in 0.. {
        let Some(&state) = states.get(from) else { break };
        for next in moves(world, state) {
            let to = *places.entry(next).or_insert_with(|| (states.len(), states.push(next)).0);
            edges.push((from, to));
        }
    }

    let mut reach: Vec<Set> = states.iter().map(|state| 1 << state.room).collect();
    // What a seal waits for must be reached without passing it.
    let mut pass_back = |&(from, to): &(usize, usize)| {
        let further = reach[from] | reach[to] & !(states[to].broken & !states[from].broken);
        std::mem::replace(&mut reach[from], further) != further
    };
    while edges.iter().rev().chain(&edges).filter(|edge| pass_back(edge)).count() > 0 {}

    let goals = stones_among(world, Set::MAX) | 1 << world.exit;
    for (state, reach) in states.iter().zip(reach) {
        let lost = goals & !state.broken & !reach;
        if lost != 0 {
            return Err(format!(
                "from room {} with keys {:b}, room {} is out of reach",
                state.room,
                state.keys,
                lost.trailing_zeros()
            ));
        }
    }
    Ok(())
}

/// She may take a key or leave it lying.
fn moves(world: &World, state: State) -> Vec<State> {
    let world_room = &world.rooms[state.room];
    let taking = world_room.keys.iter().map(|key| State { keys: state.keys | 1 << key, ..state });
    let leaving = world_room.links.iter().enumerate().filter_map(|(door, &link)| {
        let next = State { room: world.links[link].other_end(state.room), ..state };
        let doorway = world_room.room.as_ref().map(|room| room.doorway(Door(door))).unwrap_or_default();
        match doorway.lock {
            None => Some(next),
            Some(Lock::Seal) => Some(State {
                broken: state.broken | stones_among(world, before_seal(world, state.room)),
                ..next
            }),
            Some(Lock::OtherSide) => None,
            Some(_) => doorway.key.filter(|key| state.keys >> key & 1 == 1).map(|_| next),
        }
    });
    taking.chain(leaving).collect()
}

/// The rooms whose stones the game makes a seal wait for.
fn before_seal(world: &World, room: RoomId) -> Set {
    let (mut seen, mut waiting): (Set, _) = (1 << room, vec![room]);
    while let Some(here) = waiting.pop() {
        for link in world.rooms[here].links.iter().map(|&link| &world.links[link]) {
            let next = link.other_end(here);
            if link.leads_from(here) && !link.has_no_return && seen >> next & 1 == 0 {
                seen |= 1 << next;
                waiting.push(next);
            }
        }
    }
    seen
}

fn stones_among(world: &World, rooms: Set) -> Set {
    (0..world.rooms.len()).filter(|&room| world.rooms[room].stones() > 0).fold(0, |set, room| set | 1 << room)
        & rooms
}
