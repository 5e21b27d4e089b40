//! The player who never splits the trio. It searches every way that the three can go as one.

use std::collections::BTreeSet;

use hecatia_client::Game;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, Direction, DistanceField, Tile, TileSet, Trio};

use super::chord::{Chord, DangerScorer, open_tiles};
use super::dangers::Dangers;
use super::{fight, floor, won_room};

/// The search stops here. Walls re-space the three, so there are more formations than tiles.
const MOST_SEARCHED: usize = 1200;

/// Where the three can be after some steps, and the first of those steps.
#[derive(Clone, Copy)]
struct Formation {
    tiles: Trio<Tile>,
    steps: i32,
    first: Option<Direction>,
}

pub fn choose(game: &Game, sim: &RoomSim, dangers: &Dangers) -> Option<Chord> {
    let here = Trio::from_fn(|body| sim.bodies[body].tile);
    if sim.outcome.is_some() {
        return walk(sim, here, won_room::wanted(game, sim));
    }
    let open = open_tiles(sim);
    let floor = Trio::from_fn(|body| floor::walkable(sim, body));
    let danger = DangerScorer::new(sim, dangers, &open, false);
    let risk = |chord: Option<Chord>| {
        let after = chord.map_or(here, |chord| chord.moves(here, &open));
        Body::ALL.into_iter().map(|body| danger.cost(body, after[body])).sum::<i32>()
    };
    let dodges = Direction::ALL.into_iter().map(|direction| Some(Chord::all(direction)));
    let attack = attack(sim, here, &floor).or_else(|| approach(sim, here));
    [attack, None].into_iter().chain(dodges).min_by_key(|&chord| risk(chord)).flatten()
}

fn search(
    here: Trio<Tile>,
    open: &Trio<TileSet>,
    is_allowed: impl Fn(Trio<Tile>, Direction) -> bool,
) -> Vec<Formation> {
    let key = |tiles: Trio<Tile>| tiles.0.iter().fold(0, |key, tile| key << 9 | tile.y << 5 | tile.x);
    let mut found = vec![Formation { tiles: here, steps: 0, first: None }];
    let mut seen = BTreeSet::from([key(here)]);
    let mut done = 0;
    while let Some(&from) = found.get(done).filter(|_| found.len() < MOST_SEARCHED) {
        for direction in Direction::ALL.into_iter().filter(|&direction| is_allowed(from.tiles, direction)) {
            let tiles = Chord::all(direction).moves(from.tiles, open);
            found.extend(seen.insert(key(tiles)).then_some(Formation {
                tiles,
                steps: from.steps + 1,
                first: from.first.or(Some(direction)),
            }));
        }
        done += 1;
    }
    found
}

/// Steps toward `wanted`, without letting any body stray through another door.
fn walk(sim: &RoomSim, here: Trio<Tile>, wanted: TileSet) -> Option<Chord> {
    let doors = sim.room.tiles().filter(|(_, ground)| ground.door().is_some_and(|door| sim.is_open(door)));
    let wrong = doors.map(|(tile, _)| tile).collect::<TileSet>() - wanted;
    let open = open_tiles(sim);
    let meets = |tiles: Trio<Tile>, direction: Direction, set: TileSet| {
        tiles.0.iter().any(|tile| set.contains(tile.toward(direction)))
    };
    let formations = search(here, &open, |tiles, direction| !meets(tiles, direction, wrong));
    let arrival = |it: &Formation| {
        let last = Direction::ALL
            .into_iter()
            .find(|&direction| meets(it.tiles, direction, wanted) && !meets(it.tiles, direction, wrong))?;
        it.first.or(Some(last))
    };
    let nearness = |it: &&Formation| {
        it.tiles.0.iter().flat_map(|tile| wanted.iter().map(|goal| goal.steps_to(*tile))).min()
    };
    formations
        .iter()
        .find_map(arrival)
        .or_else(|| formations.iter().min_by_key(nearness)?.first)
        .map(Chord::all)
}

/// Steps toward the nearest stone, when no place to fire from is in the search's reach or a foe blocks the way to it.
fn approach(sim: &RoomSim, here: Trio<Tile>) -> Option<Chord> {
    let stones: TileSet = sim.stones.iter().filter(|it| it.is_standing()).map(|it| it.tile).collect();
    let ground = Trio::from_fn(|body| floor::ground(sim, body));
    let steps = Trio::from_fn(|body| DistanceField::to(stones, ground[body]));
    let nearness =
        |it: &Formation| sim.party.standing().map(|body| steps[body].at(it.tiles[body])).sum::<i32>();
    search(here, &ground, |_, _| true).into_iter().min_by_key(nearness)?.first.map(Chord::all)
}

/// Steps toward the place from which a target will fall soonest, counting the walk there.
fn attack(sim: &RoomSim, here: Trio<Tile>, open: &Trio<TileSet>) -> Option<Chord> {
    let stones =
        sim.stones.iter().filter(|it| it.is_standing()).map(|it| (TileSet::from_iter([it.tile]), it.hp));
    let targets: Vec<_> =
        stones.chain(sim.mini_boss().map(|foe| (foe.tiles().collect(), foe.character.hp()))).collect();
    let fixtures = floor::fixtures(sim);
    let reaches = Trio::from_fn(|body| fight::shot_reach(sim, body));
    let is_still =
        |tiles: Trio<Tile>, direction: Direction| Chord::all(direction).moves(tiles, open) == tiles;
    let harm = |tiles: Trio<Tile>, direction: Direction, mark: TileSet| {
        let hers = |body: Body| {
            let blocks =
                |tile| mark.contains(tile) || fixtures.contains(tile) || sim.room.ground(tile).is_solid();
            let hit = reaches[body]
                .tiles(tiles[body], direction, blocks)
                .last()
                .filter(|hit| mark.contains(hit.tile))?;
            let class = &sim.content.cast.bodies[body];
            let melee = if hit.distance == 1 && is_still(tiles, direction) { class.melee.damage } else { 0 };
            Some(hit.shots * class.shot.blow.damage + melee)
        };
        sim.party.standing().filter_map(hers).sum::<i32>()
    };
    let all_targets = targets.iter().fold(TileSet::default(), |all, mark| all | mark.0);
    let is_aimed = |tiles: Trio<Tile>| {
        tiles.0.iter().any(|tile| all_targets.iter().any(|it| it.x == tile.x || it.y == tile.y))
    };
    let plans = search(here, open, |_, _| true)
        .into_iter()
        .filter(|it| is_aimed(it.tiles))
        .flat_map(|it| Direction::ALL.map(|direction| (it, direction)));
    let beats = |&(it, direction): &(Formation, Direction)| {
        let each: Vec<_> = targets
            .iter()
            .map(|&(mark, hp)| (hp, harm(it.tiles, direction, mark)))
            .filter(|it| it.1 > 0)
            .collect();
        // Damage to a second stone is not wasted, so it is the rate that counts.
        let hp = each.iter().map(|it| it.0).min()?;
        let harm = each.iter().map(|it| it.1).sum::<i32>();
        Some(10 * it.steps + 10 * hp / harm)
    };
    let (_, (best, direction)) =
        plans.filter_map(|plan| Some((beats(&plan)?, plan))).min_by_key(|plan| plan.0)?;
    let is_facing = sim.bodies.0.iter().all(|body| body.facing == direction);
    match best.first {
        Some(first) => Some(Chord::all(first)),
        None if is_still(here, direction) => Some(Chord::all(direction)),
        None => (!is_facing).then_some(Chord { only_turns: true, ..Chord::all(direction) }),
    }
}
