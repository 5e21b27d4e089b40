//! Makes each ordinary room a fight, a puzzle or a rest, so that no three in a row are alike.

use std::collections::VecDeque;

use super::draft::WorldDraft;
use hecatia_sim::units::Dice;
use hecatia_sim::world::{RoomId, RoomRole};

const WEIGHTS: [(RoomRole, usize); 3] = [(RoomRole::Fight, 66), (RoomRole::Puzzle, 12), (RoomRole::Rest, 14)];
/// For each room, before the layout is given up.
const TRIES: usize = 20;

/// A room that has no role left sends its neighbours back to choose again.
pub fn give_roles(draft: &mut WorldDraft, dice: &mut Dice) -> Option<()> {
    let world = &draft.world;
    // The first room is a fight, and so is an exit that was planned as one.
    let is_open = |room: RoomId| {
        world.rooms[room].role == RoomRole::Fight && room != draft.spine[1] && room != world.exit
    };
    let rooms = 0..world.rooms.len();
    let mut roles: Vec<_> =
        rooms.clone().map(|room| (!is_open(room)).then_some(world.rooms[room].role)).collect();
    let mut waiting: VecDeque<_> = rooms.clone().filter(|&room| is_open(room)).collect();
    for _ in 0..TRIES * roles.len() {
        let Some(room) = waiting.pop_front() else { break };
        let fits = |&(role, _): &(RoomRole, usize)| {
            suits(draft, room, role) && !makes_three(draft, &roles, room, role)
        };
        roles[room] = dice.weighted(WEIGHTS.into_iter().filter(fits));
        if roles[room].is_none() {
            let near = draft.neighbours(room).flat_map(|next| draft.neighbours(next).chain([next]));
            for other in near.filter(|&other| is_open(other)) {
                roles[other].take().into_iter().for_each(|_| waiting.push_front(other));
            }
            waiting.push_front(room);
        }
    }
    let settled: Vec<RoomRole> = roles.iter().copied().collect::<Option<_>>()?;
    if rooms
        .into_iter()
        .any(|room| settled[room] != RoomRole::Garden && makes_three(draft, &roles, room, settled[room]))
    {
        return None;
    }
    draft.world.rooms.iter_mut().zip(settled).for_each(|(room, role)| room.role = role);
    Some(())
}

fn suits(draft: &WorldDraft, room: RoomId, role: RoomRole) -> bool {
    let neighbours = || draft.neighbours(room);
    let has_twin_links = neighbours().any(|one| neighbours().filter(|&other| other == one).count() > 1);
    match role {
        RoomRole::Rest => !draft.notes[room].has_prize,
        // A puzzle needs the middle of an open room.
        RoomRole::Puzzle => !draft.has_teleporter(room) && !has_twin_links,
        _ => true,
    }
}

fn makes_three(draft: &WorldDraft, roles: &[Option<RoomRole>], room: RoomId, role: RoomRole) -> bool {
    let alike = |of: RoomId| {
        draft.neighbours(of).filter(move |&it| roles[it].map(RoomRole::pace) == Some(role.pace()))
    };
    alike(room).any(|next| alike(room).chain(alike(next)).any(|third| third != room && third != next))
}
