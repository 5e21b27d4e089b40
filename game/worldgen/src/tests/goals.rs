//! How goals are dealt to fights.

use std::collections::BTreeSet;

use super::*;
use hecatia_sim::world::{GoalKind, RoomRole};

/// Returns the region and the goal of each fight, in the order that they are met.
fn goals_of(world: &World) -> Vec<(usize, GoalKind)> {
    let mut seen = BTreeSet::new();
    let rooms = world.route_rooms().filter(|&id| seen.insert(id)).map(|id| &world.rooms[id]);
    let fights = rooms.filter(|room| room.role == RoomRole::Fight);
    fights.filter_map(|room| Some((room.region, room.room.as_ref()?.goal.kind))).collect()
}

#[test]
fn every_goal_is_common_and_none_has_over_a_quarter_of_the_fights() {
    let all: Vec<_> = worlds().flat_map(goals_of).collect();
    for goal in GoalKind::ALL {
        let percent = 100 * all.iter().filter(|it| it.1 == goal).count() / all.len();
        assert!((5..25).contains(&percent), "{goal:?} has {percent}%");
    }
}

#[test]
fn no_two_fights_in_a_row_are_alike() {
    assert_all(|_, world| goals_of(world).windows(2).all(|pair| pair[0].1 != pair[1].1));
}

/// Only three goals fit a cramped room, so four such rooms have to repeat one.
#[test]
fn an_expeditions_first_four_goals_nearly_always_differ() {
    let expeditions = worlds().filter(|world| world.is_expedition).map(goals_of).filter(|it| it.len() >= 4);
    let repeats = expeditions
        .clone()
        .filter(|goals| BTreeSet::from_iter(goals.iter().take(4).map(|it| it.1.name())).len() < 4);
    assert!(25 * repeats.count() < expeditions.count());
}

#[test]
fn a_campaign_has_every_goal_and_none_before_its_region() {
    let recipes = &DATA.tuning.goals.as_ref().unwrap().kinds;
    assert_all(|_, world| {
        let first = |goal| goals_of(world).into_iter().find(|it| it.1 == goal).map(|it| it.0);
        !world.is_campaign()
            || recipes.iter().all(|it| first(it.goal).is_some_and(|region| region >= it.region))
    });
}
