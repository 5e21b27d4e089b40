//! Turns links of the main path into one-way routes, each with a one-way way back.

use super::draft::WorldDraft;
use super::returns;
use super::tuning::OneWayTuning;
use hecatia_sim::units::{Dice, Direction, Tile};
use hecatia_sim::world::{DoorPosition, ExtraLinkKind, Link, LinkKind, RoomId, RoomRole};

pub fn add(draft: &mut WorldDraft, tuning: &OneWayTuning, dice: &mut Dice) {
    let mut at = 1;
    while at + 1 < draft.spine.len() {
        let mut passed = None;
        if dice.chance(tuning.lift_loop) {
            passed = add_loop(draft, at);
        }
        if passed.is_none() && dice.chance(tuning.route) {
            passed = add_route(draft, at, tuning, dice);
        }
        at += passed.map_or(1, |rooms| rooms + tuning.gap);
    }
    if let Some(tuning) = &tuning.returns {
        returns::lock_ways_back(draft, tuning, dice);
        returns::add_detours(draft, tuning, dice);
    }
}

/// Whether the link into `room` can be walked both ways with no key, between two top-down rooms.
fn is_plain(draft: &WorldDraft, room: RoomId) -> bool {
    draft.stem(room).is_some_and(|link| {
        let is_ordinary =
            |room: RoomId| draft.world.rooms[room].role == RoomRole::Fight && !draft.notes[room].is_high;
        link.lock.is_none() && !link.is_one_way && is_ordinary(link.from) && is_ordinary(link.to)
    })
}

fn is_walked(draft: &WorldDraft, room: RoomId) -> bool {
    is_plain(draft, room) && draft.stem(room).is_some_and(|link| link.kind != LinkKind::Teleporter)
}

/// Turns three rooms into two drops and a lift back, whose shaft goes round the empty corner.
fn add_loop(draft: &mut WorldDraft, at: usize) -> Option<usize> {
    let &[top, middle, bottom] = draft.spine.get(at..at + 3)? else { return None };
    let corner: Tile = draft.cell(top) + draft.cell(bottom) - draft.cell(middle);
    if !(is_walked(draft, middle)
        && is_walked(draft, bottom)
        && draft.is_free(corner)
        && draft.can_branch(&[top, bottom]))
    {
        return None;
    }
    draft.take(corner, None);
    for room in [middle, bottom] {
        make_one_way(draft.stem_mut(room)?, LinkKind::Drop);
    }
    let ports = [bottom, top].map(|room| DoorPosition::on(Direction::of(corner - draft.cell(room))));
    let lift = draft.join(bottom, top, LinkKind::Lift);
    lift.ports = Some(ports);
    lift.is_one_way = true;
    lift.extra = Some(ExtraLinkKind::Loop);
    Some(2)
}

fn add_route(draft: &mut WorldDraft, at: usize, tuning: &OneWayTuning, dice: &mut Dice) -> Option<usize> {
    let high = draft.spine[at];
    let low = draft.spine[at + 1];
    let is_teleporter = draft.stem(low).filter(|_| is_plain(draft, low))?.kind == LinkKind::Teleporter;
    let spine = &draft.spine;
    let before =
        (1..=at).rev().take(tuning.reach).take_while(|&it| it == at || is_walked(draft, spine[it + 1]));
    let after = (at + 1..spine.len())
        .take(tuning.reach)
        .take_while(|&it| it == at + 1 || is_walked(draft, spine[it]));
    // A way back beside the way in needs a T's two tips on one wall in both rooms.
    let allows_twin = draft.exits(high) == 2 && draft.exits(low) == 2 && dice.chance(tuning.twin);
    let can_return = |&(from, to): &(usize, usize)| {
        let ends = [spine[from], spine[to]];
        draft.can_branch(&ends)
            && match ends.iter().any(|&room| draft.has_teleporter(room)) {
                has_one if is_teleporter => !has_one,
                has_one if ends == [low, high] => allows_twin && !has_one,
                _ => draft.cell(ends[0]).steps_to(draft.cell(ends[1])) == 1,
            }
    };
    let pairs = after.flat_map(|from| before.clone().map(move |to| (from, to)));
    let (from, to) = pairs.filter(can_return).max_by_key(|&(from, to)| from - to)?;
    let ends = (spine[from], spine[to]);

    let weights = tuning.kinds;
    let kinds = [
        ((LinkKind::Drop, LinkKind::Lift), weights.drop_and_lift),
        ((LinkKind::Drop, LinkKind::Door), weights.drop_and_door),
        ((LinkKind::Lift, LinkKind::Drop), weights.lift_and_drop),
        ((LinkKind::Door, LinkKind::Door), weights.doors),
    ];
    let walked = dice.weighted(kinds.into_iter())?;
    let (down, back) = if is_teleporter { (LinkKind::Teleporter, LinkKind::Teleporter) } else { walked };
    make_one_way(draft.stem_mut(low)?, down);
    let way_back = draft.join(ends.0, ends.1, back);
    way_back.is_one_way = true;
    way_back.extra = Some(ExtraLinkKind::WayBack);
    Some(from - at)
}

fn make_one_way(link: &mut Link, kind: LinkKind) {
    link.kind = kind;
    link.is_one_way = true;
}
