//! Gives each room the shape, and each of its links the section, that best keep the rules.

use super::draft::WorldDraft;
use super::rules::{Layout, Rule};
use hecatia_sim::units::Dice;
use hecatia_sim::world::{LinkId, LinkKind, Port, RoomId, RoomRole, RoomShape};

pub fn fit_shapes(draft: &mut WorldDraft, dice: &mut Dice) {
    (0..draft.world.rooms.len()).for_each(|room| fit(draft, room, dice));
    // A room can only open straight into the one that lines up with it.
    for link in draft.world.links.iter_mut().filter(|link| link.kind == LinkKind::Intrusion) {
        if link.ports.is_some_and(|[from, to]| from.lane() != to.lane()) {
            link.kind = LinkKind::Hallway;
        }
    }
}

fn fit(draft: &mut WorldDraft, room: RoomId, dice: &mut Dice) {
    if draft.world.rooms[room].role == RoomRole::Garden {
        draft.world.rooms[room].shape = RoomShape::Rect;
        return;
    }
    let world = &draft.world;
    let walled = |&id: &LinkId| Some((id, world.links[id].port_in(room)?));
    let (links, sides): (Vec<LinkId>, Vec<Port>) = world.rooms[room].links.iter().filter_map(walled).unzip();
    // An older neighbour has its section already. A younger one can best meet the middle.
    let wanted_lane = |&id: &LinkId| {
        let (link, other) = (&world.links[id], world.links[id].other_end(room));
        link.port_in(other).filter(|_| link.kind != LinkKind::Hallway && other < room).map(Port::lane)
    };
    let lanes: Vec<_> = links.iter().map(wanted_lane).collect();
    let is_start_or_exit = room == world.start || room == world.exit;

    let mut best: Option<(_, RoomShape, Vec<Port>)> = None;
    for shape in RoomShape::ALL {
        let liking = liking(draft, room, shape);
        if liking == 0 {
            continue;
        }
        let luck = dice.below(1000) * 100 / liking;
        for ports in placements(shape, &sides) {
            let layout = Layout { shape, ports: &ports, exits: draft.exits(room), is_start_or_exit };
            let broken = Rule::ALL.map(|rule| rule.holds(layout) == Some(false));
            let askew =
                ports.iter().zip(&lanes).filter(|(port, lane)| lane.is_some_and(|it| it != port.lane()));
            let demerit = (broken, luck + 400 * askew.count(), dice.below(1000));
            if best.as_ref().is_none_or(|(least, ..)| demerit < *least) {
                best = Some((demerit, shape, ports));
            }
        }
    }
    let Some((_, shape, ports)) = best else { return };
    draft.world.rooms[room].shape = shape;
    for (id, port) in links.into_iter().zip(ports) {
        let link = &mut draft.world.links[id];
        link.ports.iter_mut().for_each(|ports| ports[usize::from(room != link.from)] = port);
    }
}

/// How gladly `room` would take `shape`, the rules apart.
fn liking(draft: &WorldDraft, room: RoomId, shape: RoomShape) -> usize {
    let (rooms, role) = (&draft.world.rooms, draft.world.rooms[room].role);
    let is_small_exit = room == draft.world.exit && role == RoomRole::Rest;
    let usual = match (shape, role) {
        _ if role.is_side_view() || is_small_exit => return usize::from(shape == RoomShape::Small),
        (RoomShape::Natural, RoomRole::Boss) if !draft.world.is_expedition => 0,
        // The first fight shows what the theme builds.
        (RoomShape::Natural, _) if draft.spine.get(1) == Some(&room) => 0,
        (RoomShape::Natural, _) => 22,
        (_, RoomRole::Secret) => 0,
        (RoomShape::Rect, _) => 110,
        (_, RoomRole::Boss) => 0,
        (RoomShape::Small, RoomRole::Fight) => 40,
        (RoomShape::Small, _) => 200,
        (_, RoomRole::Puzzle) => 0,
        (RoomShape::L(_), _) => 28,
        (RoomShape::T(_), _) => 70,
        (RoomShape::Plus, _) => 110,
    };
    let is_repeated =
        draft.neighbours(room).any(|other| other < room && rooms[other].shape.name() == shape.name());
    if is_repeated { usual / 4 } else { usual }
}

/// Every way to give each of `sides` a port of its own.
fn placements(shape: RoomShape, sides: &[Port]) -> Vec<Vec<Port>> {
    sides.iter().fold(vec![Vec::new()], |placements, wanted| {
        let extend = |placed: &Vec<Port>| {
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
