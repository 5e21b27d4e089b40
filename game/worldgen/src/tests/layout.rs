//! How generated rooms are linked.

use std::collections::BTreeSet;

use super::{assert_all, worlds};
use crate::{WorldSize, WorldSurvey};
use hecatia_sim::world::{ExtraLinkKind, Link, LinkKind, RoomId, RoomRole, World};

/// Returns the rooms that can be got to from `from` by the links that `is_open`, whatever their locks.
fn reach(world: &World, from: RoomId, is_open: impl Fn(&Link) -> bool) -> BTreeSet<RoomId> {
    let mut seen = BTreeSet::from([from]);
    let mut waiting = vec![from];
    while let Some(room) = waiting.pop() {
        let links = world.rooms[room].links.iter().map(|&link| &world.links[link]);
        let ways = links.filter(|link| link.leads_from(room) && is_open(link));
        waiting.extend(ways.map(|link| link.other_end(room)).filter(|&next| seen.insert(next)));
    }
    seen
}

#[test]
fn a_world_has_the_rooms_that_were_asked_for_each_in_a_cell_of_its_own() {
    assert_all(|params, world| {
        let is_inside =
            |&(x, y): &(i32, i32)| (0..world.grid.x).contains(&x) && (0..world.grid.y).contains(&y);
        let cells: BTreeSet<_> =
            world.rooms.iter().map(|room| (room.cell.x, room.cell.y)).filter(is_inside).collect();
        cells.len() == world.rooms.len()
            && [WorldSize::Campaign, WorldSize::Rooms(cells.len())].contains(&params.size)
    });
}

#[test]
fn each_rule_holds_in_nine_rooms_of_ten_and_little_is_walked_twice() {
    let mut survey = WorldSurvey::default();
    for world in worlds() {
        survey.add(world);
    }
    for (number, _, share) in survey.rules() {
        assert!(share.whole >= 30 && share.part * 10 >= share.whole * 9, "rule {number}: {share:?}");
    }
    assert_eq!(survey.within_mega_hub_limit.part, survey.worlds);
    assert!(survey.most_walks.part * 2 <= survey.most_walks.whole * 3, "{:?}", survey.most_walks);
    assert!((15..35).contains(&(100 * survey.hubs.part / survey.hubs.whole)), "{:?}", survey.hubs);
    assert_eq!((survey.shapes.len(), survey.links.len()), (6, 14), "{survey:?}");
}

#[test]
fn the_planned_route_is_walkable_with_the_keys_that_it_finds_and_passes_every_stone() {
    assert_all(|_, world| {
        let mut keys = Vec::new();
        let mut passed = BTreeSet::new();
        for (room, link) in world.route_rooms().zip(world.route.iter().map(|&link| &world.links[link])) {
            keys.extend(world.rooms[room].keys.iter().copied());
            passed.insert(room);
            if ![link.from, link.to].contains(&room)
                || !link.leads_from(room)
                || link.lock.is_some_and(|it| !keys.contains(&it))
            {
                return false;
            }
        }
        let mut left = (0..world.rooms.len()).filter(|room| !passed.contains(room) && *room != world.exit);
        world.route_rooms().last() == Some(world.exit) && left.all(|room| world.rooms[room].stones() == 0)
    });
}

#[test]
fn a_teleporter_is_never_locked_and_other_links_join_walls_that_face_each_other() {
    assert_all(|_, world| {
        world.links.iter().all(|link| {
            let from = world.rooms[link.from].cell;
            let to = world.rooms[link.to].cell;
            match link.ports {
                None => link.kind == LinkKind::Teleporter && link.lock.is_none(),
                Some([out, back]) if link.extra == Some(ExtraLinkKind::Loop) => {
                    from.toward(out.side) == to.toward(back.side)
                }
                Some([out, back]) => from.toward(out.side) == to && out.side == back.side.opposite(),
            }
        })
    });
}

#[test]
fn a_door_is_seen_before_its_key_is_found() {
    assert_all(|_, world| {
        (0..world.keys.len()).all(|key| {
            let doors: Vec<_> = world
                .links
                .iter()
                .filter(|link| link.lock == Some(key))
                .flat_map(|link| [link.from, link.to])
                .collect();
            let unseen = reach(world, world.start, |link| {
                // Keys are numbered in the order that they are found.
                !doors.contains(&link.from)
                    && !doors.contains(&link.to)
                    && link.lock.is_none_or(|it| it < key)
            });
            !doors.is_empty() && unseen.into_iter().all(|room| !world.rooms[room].keys.contains(&key))
        })
    });
}

#[test]
fn a_one_way_route_splits_a_quest_and_has_a_one_way_way_back_unless_it_is_true() {
    assert_all(|_, world| {
        let mut routes = world.links.iter().filter(|link| link.is_one_way && link.extra.is_none());
        routes.all(|link| {
            let comes_back = |is_open: fn(&Link) -> bool| reach(world, link.to, is_open).contains(&link.from);
            world.rooms[link.from].quest != world.rooms[link.to].quest
                && link.lock.is_none()
                && !comes_back(|it| !it.is_one_way)
                && comes_back(|_| true) != link.has_no_return
        })
    });
}

#[test]
fn a_true_one_way_route_comes_once_at_most_from_a_high_hub_of_one_quest_and_opens_the_campaign() {
    assert_all(|params, world| {
        let drops: Vec<_> = world.links.iter().filter(|link| link.has_no_return).collect();
        let high = reach(world, world.start, |link| !link.has_no_return);
        match drops[..] {
            [] => params.size != WorldSize::Campaign,
            [drop] => drop.kind == LinkKind::Drop && high.iter().all(|&room| world.rooms[room].quest == 0),
            _ => false,
        }
    });
}

#[test]
fn a_cycle_keeps_to_one_quest_unless_it_is_a_locked_shortcut_or_one_way() {
    assert_all(|_, world| {
        world
            .links
            .iter()
            .filter(|link| link.closes_a_cycle() && !link.is_one_way)
            .all(|link| (world.rooms[link.from].quest == world.rooms[link.to].quest) == link.lock.is_none())
    });
}

#[test]
fn no_three_rooms_in_a_row_are_alike() {
    assert_all(|_, world| {
        world.rooms.iter().enumerate().all(|(id, room)| {
            let neighbours = room.links.iter().map(|&link| world.links[link].other_end(id));
            neighbours
                .filter(|&it| world.rooms[it].role.pace() == room.role.pace())
                .collect::<BTreeSet<_>>()
                .len()
                < 2
                || room.role == RoomRole::Garden
        })
    });
}

#[test]
fn the_campaign_has_four_episodes_of_two_regions_with_a_camp_in_each_and_a_boss_at_each_end() {
    for world in worlds().filter(|world| !world.is_expedition) {
        let regions_of = |role| {
            Vec::from_iter(world.rooms.iter().filter(|room| room.role == role).map(|room| room.region))
        };
        assert_eq!(
            (regions_of(RoomRole::Camp), regions_of(RoomRole::Boss)),
            (Vec::from_iter(0..8), Vec::from_iter(1..8))
        );
        assert_eq!(world.regions.iter().map(|region| region.theme).collect::<BTreeSet<_>>().len(), 8);
        assert!(
            world
                .regions
                .chunks(2)
                .zip(0..)
                .all(|(pair, episode)| pair.iter().all(|it| it.episode == episode && it.sky == pair[0].sky))
        );
    }
}
