//! Gives each room the shape, and each of its links the section, that best keep the rules.

use super::draft::WorldDraft;
use super::rules::{ConnectionRule, RoomConnections};
use super::tuning::ShapeTuning;
use hecatia_sim::units::Dice;
use hecatia_sim::world::{DoorPosition, LinkId, LinkKind, RoomId, RoomRole, RoomShape};

pub fn fit_shapes(draft: &mut WorldDraft, tuning: &ShapeTuning, dice: &mut Dice) {
    for room in 0..draft.world.rooms.len() {
        fit(draft, room, tuning, dice);
    }
    // A room can only open straight into the one that lines up with it.
    for link in draft.world.links.iter_mut().filter(|link| link.kind == LinkKind::Intrusion) {
        if link.ports.is_some_and(|[from, to]| from.lane() != to.lane()) {
            link.kind = LinkKind::Hallway;
        }
    }
}

fn fit(draft: &mut WorldDraft, room: RoomId, tuning: &ShapeTuning, dice: &mut Dice) {
    if draft.notes[room].arena.is_some() {
        // An arena's doors are in the middle of its walls.
        for &id in &draft.world.rooms[room].links {
            let link = &mut draft.world.links[id];
            if let Some(ports) = &mut link.ports {
                let port = &mut ports[usize::from(room != link.from)];
                port.section = port.section.toward(port.side);
            }
        }
    }
    if draft.world.rooms[room].role == RoomRole::Garden || draft.notes[room].arena.is_some() {
        draft.world.rooms[room].shape = RoomShape::Rect;
        return;
    }
    let world = &draft.world;
    let walled = |&id: &LinkId| Some((id, world.links[id].port_in(room)?));
    let (links, sides): (Vec<LinkId>, Vec<DoorPosition>) =
        world.rooms[room].links.iter().filter_map(walled).unzip();
    // An earlier neighbour has its section already, and this room should line up with it.
    let wanted_lane = |&id: &LinkId| {
        let link = &world.links[id];
        let other = world.links[id].other_end(room);
        link.port_in(other).filter(|_| link.kind != LinkKind::Hallway && other < room).map(DoorPosition::lane)
    };
    let lanes: Vec<_> = links.iter().map(wanted_lane).collect();
    let is_start_or_exit = room == world.start || room == world.exit;

    let mut best: Option<(_, RoomShape, Vec<DoorPosition>)> = None;
    for shape in RoomShape::ALL {
        let weight_of = weight_of(draft, room, shape, tuning);
        if weight_of == 0 {
            continue;
        }
        let luck = dice.below(1000) * 100 / weight_of;
        for ports in placements(shape, &sides) {
            let layout = RoomConnections { shape, ports: &ports, exits: draft.exits(room), is_start_or_exit };
            let broken = ConnectionRule::ALL.map(|rule| rule.holds(layout) == Some(false));
            let askew =
                ports.iter().zip(&lanes).filter(|(port, lane)| lane.is_some_and(|it| it != port.lane()));
            let demerit = (broken, luck + tuning.misaligned * askew.count(), dice.below(1000));
            if best.as_ref().is_none_or(|(least, ..)| demerit < *least) {
                best = Some((demerit, shape, ports));
            }
        }
    }
    let Some((_, shape, ports)) = best else { return };
    draft.world.rooms[room].shape = shape;
    for (id, port) in links.into_iter().zip(ports) {
        let link = &mut draft.world.links[id];
        for ports in link.ports.iter_mut() {
            ports[usize::from(room != link.from)] = port;
        }
    }
}

/// Returns the weight of `shape` for `room`, apart from the seven rules.
fn weight_of(draft: &WorldDraft, room: RoomId, shape: RoomShape, tuning: &ShapeTuning) -> usize {
    let rooms = &draft.world.rooms;
    let role = draft.world.rooms[room].role;
    let is_small_exit = room == draft.world.exit && role == RoomRole::Rest;
    let usual = match (shape, role) {
        _ if role.is_side_view() || is_small_exit => return usize::from(shape == RoomShape::Small),
        (RoomShape::Natural, RoomRole::Boss) if !draft.world.is_expedition => 0,
        // The first fight shows the theme's buildings.
        (RoomShape::Natural, _) if draft.spine.get(1) == Some(&room) => 0,
        (RoomShape::Natural, _) => tuning.natural,
        (_, RoomRole::Secret) => 0,
        (RoomShape::Rect, _) => tuning.rect,
        (_, RoomRole::Boss) => 0,
        (RoomShape::Small, RoomRole::Fight) => tuning.small_fight,
        (RoomShape::Small, _) => tuning.small,
        (_, RoomRole::Puzzle) => 0,
        (RoomShape::L(_), _) => tuning.l,
        (RoomShape::T(_), _) => tuning.t,
        (RoomShape::Plus, _) => tuning.plus,
    };
    let is_repeated =
        draft.neighbours(room).any(|other| other < room && rooms[other].shape.name() == shape.name());
    if is_repeated && usual > 0 { tuning.repeated.floor_of(usual as i32).max(1) as usize } else { usual }
}

/// Returns every way to give each of `sides` a port of its own.
fn placements(shape: RoomShape, sides: &[DoorPosition]) -> Vec<Vec<DoorPosition>> {
    sides.iter().fold(vec![Vec::new()], |placements, wanted| {
        let extend = |placed: &Vec<DoorPosition>| {
            let free = shape.ports(wanted.side).filter(|port| {
                placed
                    .iter()
                    .all(|it| it.section != port.section || shape == RoomShape::Small && it.side != port.side)
            });
            free.map(|port| [placed, &[port][..]].concat()).collect::<Vec<_>>()
        };
        placements.iter().flat_map(extend).collect()
    })
}
