//! Who is met where, which rooms have an amenity, and how puzzles are dealt.

use super::{assert_all, content, world, worlds};
use crate::{WorldParams, WorldSize};
use hecatia_sim::units::{Ground, RunVariant};
use hecatia_sim::world::{PlacedEncounter, RoomId, RoomRole, World};

/// Returns the encounters in the order that the route comes to them.
fn met(world: &World) -> Vec<(RoomId, PlacedEncounter)> {
    let mut met = Vec::new();
    for room in world.route_rooms() {
        let placed = world.rooms[room].room.as_ref().and_then(|it| it.encounter).map(|it| (room, it));
        met.extend(placed.filter(|it| !met.contains(it)));
    }
    met
}

#[test]
fn a_campaign_has_about_fourteen_encounters_and_a_usual_expedition_about_two() {
    assert_all(|_, world| world.is_expedition || (13..=15).contains(&met(world).len()));
    let usual = worlds().filter(|world| (11..=13).contains(&world.rooms.len()));
    let count: usize = usual.clone().map(|world| met(world).len()).sum();
    assert!(count * 10 >= usual.count() * 18, "{count}");
}

#[test]
fn nobody_is_met_twice_but_those_who_come_back_and_they_all_do() {
    let content = content();
    assert_all(|_, world| {
        let met = met(world);
        met.iter().all(|(room, placed)| {
            let encounter = content.encounter(placed.id);
            let hers = Vec::from_iter(met.iter().filter(|it| it.1.id == placed.id).map(|it| it.1.is_return));
            let suits = encounter.themes.is_empty() || encounter.themes.contains(&world.rooms[*room].theme);
            hers == [false, true][..1 + usize::from(!encounter.returns.is_empty())]
                && (suits || placed.is_return)
                && matches!(world.rooms[*room].role, RoomRole::Rest | RoomRole::Puzzle)
        })
    });
    let mut everybody = Vec::from_iter(worlds().flat_map(met).map(|it| it.1.id.0));
    everybody.sort_unstable();
    everybody.dedup();
    assert!(everybody.len() >= 20 && everybody.len() == content.encounters.encounters.len());
}

#[test]
fn nearly_every_plain_room_has_the_amenity_of_its_type() {
    let content = content();
    let plain = worlds().flat_map(|world| {
        let rooms = world.rooms.iter().enumerate();
        rooms.filter(|(id, it)| *id != world.exit && it.role != RoomRole::Boss).flat_map(|it| &it.1.room)
    });
    let typed = plain.filter(|room| room.furnished_as.is_some());
    let amenities = typed.clone().filter_map(|room| Some((room, room.amenity?)));
    for (room, (tile, id)) in amenities.clone() {
        assert_eq!((Some(content.amenity(id).room), room.ground(tile)), (room.furnished_as, Ground::Works));
    }
    let (with, all) = (amenities.count(), typed.count());
    assert!(with * 100 >= all * 95, "{with} of {all}");
}

#[test]
fn a_campaign_repeats_no_puzzle_and_the_next_is_mostly_new() {
    // What a puzzle has tells it from the others, whichever way round it lies.
    let puzzles_of = |world: &World| {
        let rooms = world.rooms.iter().flat_map(|it| &it.room);
        Vec::from_iter(rooms.filter_map(|room| {
            let puzzle = room.puzzle.as_ref()?;
            let top = puzzle.area.iter().next()?.y;
            let mut tiles =
                Vec::from_iter(puzzle.area.iter().map(|it| format!("{} {:?}", it.y - top, room.ground(it))));
            tiles.sort();
            Some((puzzle.kind, tiles))
        }))
    };
    let campaigns = Vec::from_iter(worlds().filter(|world| world.is_campaign()).map(puzzles_of));
    for puzzles in &campaigns {
        assert!(puzzles.iter().enumerate().all(|(index, it)| !puzzles[..index].contains(it)));
    }
    let known: usize =
        campaigns.windows(2).map(|two| two[1].iter().filter(|it| two[0].contains(it)).count()).sum();
    let all: usize = campaigns[1..].iter().map(Vec::len).sum();
    println!("{known} of {all} puzzles were in the campaign before");
    assert!(known * 100 < all * 45, "{known} of {all}");
}

#[test]
fn closed_encounters_are_left_out_but_for_a_campaigns_later_episodes() {
    let content = content();
    let closed = content.unlocks.unlocks.iter().map(|unlock| unlock.id()).collect();
    let variant = RunVariant { closed, ..RunVariant::default() };
    for seed in 0..12 {
        let size = if seed == 0 { WorldSize::Campaign } else { WorldSize::default() };
        let world = world(WorldParams { seed, size, variant, ..WorldParams::default() });
        let mut withheld = met(&world);
        assert!(!withheld.is_empty());
        withheld.retain(|it| content.unlocks.withholds_encounter(closed, &content.encounter(it.1.id).name));
        assert_eq!(withheld.is_empty(), seed > 0);
        assert!(withheld.iter().all(|it| world.regions[world.rooms[it.0].region].episode > 0));
    }
}
