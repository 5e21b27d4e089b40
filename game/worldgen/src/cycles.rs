//! Joins rooms that touch, once the quests are settled: freely within a quest, and by a locked door between two.

use super::draft::WorldDraft;
use super::tuning::CycleTuning;
use hecatia_sim::units::{Dice, Direction};
use hecatia_sim::world::{ExtraLinkKind, KeyId, Link, LinkKind, RoomId, RoomRole};

pub fn add(draft: &mut WorldDraft, tuning: &CycleTuning, dice: &mut Dice) {
    let rooms = draft.world.rooms.len();
    let beside = |room| {
        [Direction::Right, Direction::Down]
            .map(|way| Some((room, draft.room_at(draft.cell(room).toward(way))?)))
    };
    let mut pairs: Vec<_> =
        (0..rooms).flat_map(beside).flatten().map(|(one, other)| (one.min(other), one.max(other))).collect();
    dice.shuffle(&mut pairs);

    let mut cycles = rooms.div_ceil(tuning.rooms_a_cycle);
    let mut shortcuts = rooms.div_ceil(tuning.rooms_a_shortcut);
    for (older, younger) in pairs {
        if !draft.can_branch(&[older, younger]) || draft.neighbours(older).any(|room| room == younger) {
            continue;
        }
        let Some(path) = draft.tree_path(older, younger, tuning.longest_shortcut) else { continue };
        let links = || path.windows(2).filter_map(|pair| draft.between(pair[0], pair[1]));
        // Nothing leads round a camp or a boss.
        if path.iter().any(|&room| draft.world.rooms[room].role != RoomRole::Fight)
            || links().any(|link| link.is_one_way || link.kind == LinkKind::Teleporter)
        {
            continue;
        }
        let (extra, lock) = match shortcut_key(draft, older, younger, links()) {
            _ if cycles > 0 && path.len() <= tuning.longest_cycle && can_reconnect(draft, &path) => {
                (ExtraLinkKind::Reconnection, None)
            }
            Some(key) if shortcuts > 0 => (ExtraLinkKind::Shortcut, Some(key)),
            _ => continue,
        };
        if lock.is_some() {
            shortcuts -= 1;
        } else {
            cycles -= 1;
        }
        let link = draft.join(older, younger, LinkKind::Intrusion);
        link.extra = Some(extra);
        link.lock = lock;
        draft.bypass(&path);
    }
}

fn locks(draft: &WorldDraft, room: RoomId) -> usize {
    draft.links(room).filter(|link| link.lock.is_some()).count()
}

/// Whether `path` may become a cycle: it keeps to one quest, skips no key's door, and has at most one lock a room.
fn can_reconnect(draft: &WorldDraft, path: &[RoomId]) -> bool {
    let first = path[0];
    let last = path[path.len() - 1];
    let branch_of = |room: RoomId| draft.notes[room].branch_of;
    let quest = draft.world.rooms[first].quest;
    branch_of(first) == branch_of(last)
        && path.iter().all(|&room| draft.world.rooms[room].quest == quest && locks(draft, room) <= 1)
}

/// Returns the key to `later`'s own quest, so that a shortcut never lets anybody in sooner.
fn shortcut_key<'a>(
    draft: &WorldDraft,
    earlier: RoomId,
    later: RoomId,
    path: impl Iterator<Item = &'a Link>,
) -> Option<KeyId> {
    let quest = |room: RoomId| draft.world.rooms[room].quest;
    let is_apt = draft.notes[later].branch_of.is_none() && locks(draft, earlier) + locks(draft, later) == 0;
    path.filter(|link| is_apt && quest(link.to) == quest(later)).find_map(|link| link.lock)
}
