//! Gives each fight its goal, in the order that the party will meet them, and fits the goal to the finished room.

use std::num::NonZeroUsize;

use super::tuning::{GoalRecipe, GoalTuning};
use hecatia_sim::units::{Dice, Direction, RngStream, Tile, TileSet};
use hecatia_sim::world::{Goal, GoalKind, Room, RoomRole, World};

/// A fight has the `favourite` goal, if there is one and it fits.
pub fn give_all(world: &mut World, tuning: &GoalTuning, favourite: Option<GoalKind>) {
    let dice = &mut Dice::new(world.seed, RngStream::Goals);
    let mut is_given = vec![false; world.rooms.len()];
    let mut given: Vec<GoalKind> = Vec::new();
    for id in world.route_rooms().collect::<Vec<_>>() {
        if world.rooms[id].role != RoomRole::Fight || std::mem::replace(&mut is_given[id], true) {
            continue;
        }
        let neighbours = world.rooms[id].links.iter().map(|&link| world.links[link].other_end(id));
        let beside =
            neighbours.filter(|&other| is_given[other]).filter_map(|it| world.rooms[it].room.as_ref());
        let beside: Vec<_> = beside.map(|room| room.goal.kind).collect();
        let region = if world.is_campaign() { world.rooms[id].region } else { usize::MAX };
        let known = tuning.kinds.iter().filter(|recipe| recipe.region <= region);
        let mut recipes: Vec<_> = known.collect();
        recipes.sort_by_cached_key(|recipe| dice.below(10_000) / recipe.weight);
        // A goal that has not been met goes first, and then any but the most recent half.
        recipes.sort_by_key(|recipe| {
            let ago = given.iter().rev().position(|&kind| kind == recipe.goal);
            let is_opening = given.is_empty() && recipe.goal == tuning.first;
            let staleness = ago.map_or(usize::MAX, |ago| ago.min(tuning.kinds.len() / 2));
            (!is_opening, ago == Some(0), beside.contains(&recipe.goal), std::cmp::Reverse(staleness))
        });
        recipes.sort_by_key(|recipe| Some(recipe.goal) != favourite);
        let Some(room) = world.rooms[id].room.as_mut().filter(|room| !room.stones.is_empty()) else {
            continue;
        };
        if let Some(fitted) = recipes.into_iter().find_map(|recipe| fit(room, recipe, tuning, dice)) {
            *room = fitted;
        }
        given.push(room.goal.kind);
    }
}

/// Returns `room` with the recipe's goal, if it has the space.
fn fit(room: &Room, recipe: &GoalRecipe, tuning: &GoalTuning, dice: &mut Dice) -> Option<Room> {
    let mut room = room.clone();
    if matches!(recipe.goal, GoalKind::Fleeing | GoalKind::Waves | GoalKind::Push | GoalKind::Lantern) {
        spread_out(&mut room.stones);
    }
    room.stones.truncate(recipe.stones);
    let floor = room.main_floor();
    let free = floor - room.reserved_tiles();
    let clearings = (room.clearings(floor) & free) - room.planted.iter().map(|foe| foe.tile).collect();
    let sites = match recipe.goal {
        // These have to be seen from across the room.
        GoalKind::Waves | GoalKind::Push | GoalKind::Collapse if room.is_dark => return None,
        GoalKind::Fleeing if clearings.len() < tuning.clearings => return None,
        GoalKind::Chorus | GoalKind::Collapse if floor.len() < tuning.floor => return None,
        GoalKind::Lantern => vec![lantern_site(&room, clearings, tuning)?],
        GoalKind::Push => {
            let tracks = (0..tuning.tries).filter_map(|_| lay_track(floor, free, clearings, tuning, dice));
            let length =
                |sites: &Vec<Tile>| sites.windows(2).map(|ends| ends[0].steps_to(ends[1])).sum::<i32>();
            let track = tracks.max_by_key(length)?;
            room.stones.insert(0, track[0]);
            track
        }
        _ => Vec::new(),
    };
    room.stones_at_once = NonZeroUsize::new(recipe.at_once).filter(|most| most.get() < room.stones.len());
    room.set_goal(Goal { kind: recipe.goal, sites });
    room.check_goal().is_ok().then_some(room)
}

/// Orders the stones so that each is as far as it can be from those before it.
fn spread_out(stones: &mut [Tile]) {
    for placed in 1..stones.len() {
        let isolation = |&index: &usize| stones[..placed].iter().map(|it| it.steps_to(stones[index])).min();
        let furthest = (placed..stones.len()).max_by_key(isolation).unwrap_or(placed);
        stones.swap(placed, furthest);
    }
}

/// Returns the clearing that has the longest lanes, counting the shortest most.
fn lantern_site(room: &Room, clearings: TileSet, tuning: &GoalTuning) -> Option<Tile> {
    let merit = |tile| {
        let lanes = Direction::ALL.map(|way| room.lane(tile, way).take(2 * tuning.lane).count());
        (lanes.into_iter().min().unwrap_or(0).min(tuning.lane), lanes.into_iter().sum::<usize>())
    };
    clearings.iter().max_by_key(|&tile| merit(tile)).filter(|&tile| merit(tile).0 >= tuning.lane)
}

/// Tries to lay a track that never touches itself, and on which the stone never cuts the floor in two.
fn lay_track(
    floor: TileSet,
    free: TileSet,
    clearings: TileSet,
    tuning: &GoalTuning,
    dice: &mut Dice,
) -> Option<Vec<Tile>> {
    let mut corner = dice.choose(clearings.iter())?;
    let mut sites = vec![corner];
    let mut laid = TileSet::default();
    let mut last_way: Option<Direction> = None;
    for _ in 0..tuning.legs {
        let open = free - (laid - TileSet::from_iter([corner]).beside()).beside() - laid;
        let room_for =
            |way: Direction| corner.ray(way.offset()).take_while(|&it| open.contains(it)).count() as i32;
        let can_go = |&way: &Direction| {
            last_way.is_none_or(|last| way.is_across(last))
                && floor.contains(corner - way.offset())
                && room_for(way) >= tuning.leg.least
        };
        let Some(way) = dice.choose(Direction::ALL.into_iter().filter(can_go)) else { break };
        let length = dice.between(tuning.leg.least..=tuning.leg.most.min(room_for(way)));
        laid = laid | (0..=length).map(|steps| corner + way.offset() * steps).collect();
        corner = corner + way.offset() * length;
        sites.push(corner);
        last_way = Some(way);
    }
    let is_long_enough = laid.len() as i32 > tuning.track;
    (is_long_enough
        && (laid - clearings).iter().all(|tile| (floor - TileSet::from_iter([tile])).is_connected()))
    .then_some(sites)
}
