//! One-way routes, their locked ways back, and cycles.

use std::collections::BTreeSet;

use super::{assert_all, world, worlds};
use crate::{WorldParams, WorldSurvey};
use hecatia_sim::units::Door;
use hecatia_sim::world::Lock;

#[test]
fn half_of_the_usual_expeditions_have_a_one_way_route_and_half_a_cycle() {
    let mut survey = WorldSurvey::default();
    for seed in 0..100 {
        survey.add(&world(WorldParams { seed, ..WorldParams::default() }));
    }
    for share in [survey.with_one_way, survey.with_cycle, survey.locked_returns] {
        assert!(2 * share.part >= share.whole, "{share:?}");
    }
}

#[test]
fn keys_open_return_doors_and_switches_work_stairs_lifts_and_doors() {
    let mut met = BTreeSet::new();
    for world in worlds() {
        for link in world.links.iter().filter(|link| link.is_one_way) {
            met.extend(link.lock.map(|key| (link.kind.name(), world.keys[key].lock == Lock::Switch)));
        }
    }
    let wanted = [("door", false), ("door", true), ("lift", false), ("lift", true), ("stairs", true)];
    assert_eq!(met, BTreeSet::from(wanted));
}

#[test]
fn no_key_opens_a_way_back_from_its_far_end() {
    assert_all(|_, world| {
        world.links.iter().enumerate().filter(|(_, link)| link.is_one_way).all(|(id, link)| {
            let far_end = &world.rooms[link.to];
            let door = Door(far_end.links.iter().position(|&it| it == id).unwrap());
            let doorway = far_end.room.as_ref().unwrap().doorway(door);
            doorway.lock == Some(Lock::OtherSide) && doorway.key.is_none()
        })
    });
}
