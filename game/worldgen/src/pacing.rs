//! Makes each ordinary room a fight, a puzzle or a rest, so that no three in a row are alike.

use std::collections::VecDeque;

use super::draft::WorldDraft;
use super::tuning::PacingTuning;
use hecatia_sim::units::Dice;
use hecatia_sim::world::{RoomId, RoomRole};

/// Gives each room its role. A room that has no role left makes its neighbours choose again.
pub fn give_roles(draft: &mut WorldDraft, tuning: &PacingTuning, dice: &mut Dice) -> Option<()> {
    let world = &draft.world;
    let fewer = if world.is_expedition { 0 } else { tuning.fewer_puzzles_in_campaign };
    let puzzle = tuning.puzzle * (100 - fewer) / 100;
    let weights =
        [(RoomRole::Fight, tuning.fight), (RoomRole::Puzzle, puzzle), (RoomRole::Rest, tuning.rest)];
    // The first room is a fight, and so is an exit that was planned as one.
    let is_open = |room: RoomId| {
        world.rooms[room].role == RoomRole::Fight && room != draft.spine[1] && room != world.exit
    };
    let rooms = 0..world.rooms.len();
    let mut roles: Vec<_> =
        rooms.clone().map(|room| (!is_open(room)).then_some(world.rooms[room].role)).collect();
    let mut waiting: VecDeque<_> = rooms.clone().filter(|&room| is_open(room)).collect();
    for _ in 0..tuning.tries * roles.len() {
        let Some(room) = waiting.pop_front() else { break };
        let fits = |&(role, _): &(RoomRole, usize)| {
            let must_fight = tuning.keys_are_fought_for && !world.rooms[room].keys.is_empty();
            (role == RoomRole::Fight || !must_fight)
                && suits(draft, room, role)
                && (tuning.allows_three_alike || !makes_three(draft, &roles, room, role))
        };
        roles[room] = dice.weighted(weights.into_iter().filter(fits));
        if roles[room].is_none() {
            let near = draft.neighbours(room).flat_map(|next| draft.neighbours(next).chain([next]));
            for other in near.filter(|&other| is_open(other)) {
                if roles[other].take().is_some() {
                    waiting.push_front(other);
                }
            }
            waiting.push_front(room);
        }
    }
    let settled: Vec<RoomRole> = roles.iter().copied().collect::<Option<_>>()?;
    if !tuning.allows_three_alike
        && rooms
            .into_iter()
            .any(|room| settled[room] != RoomRole::Garden && makes_three(draft, &roles, room, settled[room]))
    {
        return None;
    }
    for (room, role) in draft.world.rooms.iter_mut().zip(settled) {
        room.role = role;
    }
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
