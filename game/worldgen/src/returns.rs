//! Ways back that a key or a switch opens: out of a key's branch, and up from a one-way route of the main path.

use super::draft::WorldDraft;
use super::tuning::ReturnTuning;
use hecatia_sim::units::{Dice, Direction, Tile};
use hecatia_sim::world::{
    DoorKey, DoorPosition, ExtraLinkKind, KeyId, LinkId, LinkKind, Lock, RoomId, RoomRole,
};

/// Turns some keys' branches into detours. One is entered one way, and its own key opens the way out, so it is not walked twice.
pub fn add_detours(draft: &mut WorldDraft, tuning: &ReturnTuning, dice: &mut Dice) {
    for at in 2..draft.spine.len() {
        if let Some(key) = draft.stem(draft.spine[at]).and_then(|link| link.lock)
            && dice.chance(tuning.detour)
        {
            add_detour(draft, at - 1, key, tuning, dice);
        }
    }
}

fn add_detour(
    draft: &mut WorldDraft,
    at: usize,
    key: KeyId,
    tuning: &ReturnTuning,
    dice: &mut Dice,
) -> Option<()> {
    let hub = draft.spine[at];
    let key_room = draft.world.rooms.iter().position(|room| room.keys.contains(&key))?;
    let entrance = *draft.tree_path(hub, key_room, draft.notes.len())?.get(1)?;
    // From the room before the hub they must be able to walk straight on.
    let before =
        draft.stem(hub).filter(|it| it.kind != LinkKind::Teleporter && !it.is_one_way).map(|it| it.from);
    let (home, corner) = [Some(hub), before].into_iter().flatten().find_map(|home| {
        let is_apt = (home, key_room) != (hub, entrance) && draft.can_branch(&[key_room, home]);
        Some((home, way_between(draft, key_room, home).filter(|_| is_apt)?))
    })?;

    let way_in = draft.stem_mut(entrance)?;
    way_in.kind = LinkKind::Drop;
    way_in.is_one_way = true;
    let ports = corner.map(|corner| {
        draft.take(corner, None);
        [key_room, home].map(|room| DoorPosition::on(Direction::of(corner - draft.cell(room))))
    });
    let is_keyed = draft.world.keys[key].lock != Lock::Switch;
    let kind = match corner {
        _ if !is_keyed && dice.chance(tuning.stairs) => LinkKind::Stairs,
        Some(_) => LinkKind::Lift,
        None => LinkKind::Door,
    };
    let way_back = draft.join(key_room, home, kind);
    way_back.ports = ports.or(way_back.ports);
    way_back.is_one_way = true;
    way_back.lock = Some(key);
    way_back.extra = Some(if corner.is_some() { ExtraLinkKind::Loop } else { ExtraLinkKind::WayBack });
    Some(())
}

/// Returns `Some(None)` for rooms that touch, and the empty corner between two that are diagonal.
fn way_between(draft: &WorldDraft, one: RoomId, other: RoomId) -> Option<Option<Tile>> {
    let [from, to] = [one, other].map(|room| draft.cell(room));
    match (from.steps_to(to), from.reach_to(to)) {
        (1, _) => Some(None),
        (2, 1) => [Tile::new(from.x, to.y), Tile::new(to.x, from.y)]
            .into_iter()
            .find(|&it| draft.is_free(it))
            .map(Some),
        _ => None,
    }
}

/// Locks some ways back along the main path. A door takes the key of the quest below, and anything else a switch.
pub fn lock_ways_back(draft: &mut WorldDraft, tuning: &ReturnTuning, dice: &mut Dice) {
    for id in 0..draft.world.links.len() {
        let link = &draft.world.links[id];
        let is_open = link.is_one_way && link.extra.is_some() && link.lock.is_none();
        if !is_open || !matches!(link.kind, LinkKind::Lift | LinkKind::Door) || !dice.chance(tuning.locked) {
            continue;
        }
        let quests_key = next_key(draft, link.from).filter(|_| link.kind == LinkKind::Door);
        let key = quests_key.unwrap_or_else(|| add_switch(draft, id, tuning, dice));
        draft.world.links[id].lock = Some(key);
    }
}

/// Returns the key of the next locked door on the main path, if only ordinary rooms come before that.
fn next_key(draft: &WorldDraft, room: RoomId) -> Option<KeyId> {
    let onward = draft.spine.iter().skip_while(|&&it| it != room).skip(1).map_while(|&it| draft.stem(it));
    onward
        .take_while(|link| !link.is_one_way && draft.world.rooms[link.from].role == RoomRole::Fight)
        .find_map(|link| link.lock)
}

/// Leaves a switch for `link` at its foot.
fn add_switch(draft: &mut WorldDraft, link: LinkId, tuning: &ReturnTuning, dice: &mut Dice) -> KeyId {
    let world = &mut draft.world;
    let id = world.keys.len();
    let number = 1 + world.keys.iter().filter(|key| key.lock == Lock::Switch).count();
    world.keys.push(DoorKey { lock: Lock::Switch, number });
    let link = &mut world.links[link];
    if dice.chance(tuning.stairs) {
        link.kind = LinkKind::Stairs;
    }
    world.rooms[link.from].keys.push(id);
    draft.notes[link.from].has_prize = true;
    id
}
