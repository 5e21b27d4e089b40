//! Gives each body something to shoot at, and the places that she can do it from.

use std::ops::RangeInclusive;

use super::{floor, goals};
use hecatia_sim::content::{FoeQuirk, ShotReach};
use hecatia_sim::room::{Foe, RoomSim};
use hecatia_sim::units::{Aspect, Body, Direction, DistanceField, Tile, TileSet, Trio};

/// The steps that it is worth walking so that every row of stones has a body firing at it.
const UNATTENDED: i32 = 6;
/// The steps that it is worth walking, for each further stone of a row, to fire along the row and not across it.
const ALONG_THE_ROW: i32 = 3;
const ANY_DISTANCE: RangeInclusive<i32> = 1..=i32::MAX;

#[derive(Clone)]
pub struct FiringPosts {
    /// For each direction that she might face, the distance from each firing post to her target.
    posts: [DistanceField; 4],
    /// The steps to the nearest post.
    distance: DistanceField,
    /// What each tile between a post and the target costs.
    nearness: i32,
}
impl FiringPosts {
    /// Returns the cost of being on `tile` and facing this way. Each step from a post costs 10.
    pub fn cost(&self, tile: Tile, facing: Direction) -> i32 {
        let nearness = |post: &DistanceField| self.nearness * post.at(tile).min(12);
        match self.distance.at(tile) {
            0 if self.posts[facing as usize].at(tile) < DistanceField::FAR => {
                nearness(&self.posts[facing as usize])
            }
            0 => 9 + self.posts.iter().map(nearness).min().unwrap_or(0),
            steps => 30 + 10 * steps,
        }
    }

    fn nowhere() -> Self {
        Self {
            posts: std::array::from_fn(|_| DistanceField::empty()),
            distance: DistanceField::empty(),
            nearness: 2,
        }
    }

    fn is_in_reach(&self, sim: &RoomSim, body: Body) -> bool {
        self.distance.at(sim.bodies[body].tile) < DistanceField::FAR
    }
}

/// Shares out the targets among the bodies. Routes go round a body that `is_parked`.
pub fn goals(sim: &RoomSim, is_parked: Trio<bool>) -> Trio<FiringPosts> {
    let stones = goals::marks(sim).unwrap_or_else(|| rows_of_stones(sim));
    let choices = Trio::from_fn(|body| {
        let parked = Body::ALL.into_iter().filter(|&sister| sister != body && is_parked[sister]);
        let floor = floor::walkable(sim, body);
        let parked = parked.map(|sister| sim.bodies[sister].tile).collect();
        let either_way = |find: &dyn Fn(TileSet) -> FiringPosts| {
            // A guard who blocks the only way stays there until somebody walks up to her.
            let mut goals = [floor - parked, floor, floor::ground(sim, body)].into_iter().map(find);
            goals.find(|goal| goal.is_in_reach(sim, body)).unwrap_or_else(|| find(floor))
        };
        let on_row = |row: &TileSet| {
            let facing = |directions| {
                either_way(&|open| firing_on(row.iter(), directions, ANY_DISTANCE, body, open, sim))
            };
            let any_way = facing(&Direction::ALL);
            let along = facing(&[Direction::Left, Direction::Right]);
            let steps = |posts: &FiringPosts| posts.distance.at(sim.bodies[body].tile);
            let is_worth_it = steps(&along) < steps(&any_way) + ALONG_THE_ROW * (row.len() as i32 - 1);
            // A stone does not move, so any distance will do, and the beat is better spent on an accent.
            // A strider walks up to it all the same, to vault it.
            let nearness = i32::from(sim.aspect() == Aspect::Striding) * 2;
            FiringPosts { nearness, ..if is_worth_it { along } else { any_way } }
        };
        match sim.mini_boss() {
            Some(_) if !sim.party.is_standing(body) => vec![either_way(&|open| beside_a_sister(sim, open))],
            _ if !sim.party.is_standing(body) => vec![FiringPosts::nowhere()],
            _ if super::aspect::is_in_tow(sim, body) => vec![FiringPosts::nowhere()],
            _ if let Some(places) = goals::places(sim, body) => {
                places.into_iter().map(|place| either_way(&|open| standing_on(place, open))).collect()
            }
            Some(boss) if stones.is_empty() => vec![either_way(&|open| on_boss(boss, body, open, sim))],
            _ if stones.is_empty() => vec![FiringPosts::nowhere()],
            _ => stones.iter().map(on_row).collect::<Vec<_>>(),
        }
    });
    let counts = choices.0.each_ref().map(Vec::len);
    let shares = (0..counts.iter().product())
        .map(|it: usize| Trio([it % counts[0], it / counts[0] % counts[1], it / counts[0] / counts[1]]));
    let effort = |share: &Trio<usize>| {
        let cost =
            |body: Body| choices[body][share[body]].cost(sim.bodies[body].tile, sim.bodies[body].facing);
        let unattended =
            (0..stones.len()).filter(|&stone| sim.party.standing().all(|body| share[body] != stone));
        // The chain would only have sisters with different targets tow each other off them.
        let is_split = sim.party.standing().any(|body| share[body] != share[Body::Earth]);
        let spread = if sim.aspect() == Aspect::Chained && sim.moths().is_empty() {
            100 * i32::from(is_split)
        } else {
            unattended.count() as i32
        };
        sim.party.standing().map(cost).sum::<i32>() + 10 * UNATTENDED * spread
    };
    let share = shares.min_by_key(effort).unwrap_or_default();
    Trio::from_fn(|body| choices[body][share[body]].clone())
}

/// Returns the stones that stand or are about to, joined into rows.
fn rows_of_stones(sim: &RoomSim) -> Vec<TileSet> {
    let stones = sim
        .stones
        .iter()
        .filter(|stone| stone.is_standing() || stone.is_buried() && stone.rises_on.is_some());
    let mut rows: Vec<TileSet> = Vec::new();
    for tile in stones.map(|stone| stone.tile).collect::<TileSet>().iter() {
        match rows.last_mut().filter(|row| row.contains(tile.toward(Direction::Left))) {
            Some(row) => row.insert(tile),
            None => rows.push(TileSet::from_iter([tile])),
        }
    }
    rows
}

pub fn shot_reach(sim: &RoomSim, body: Body) -> ShotReach {
    sim.content.shot_reach(body, sim.party[body].shot_flaw())
}

/// Returns the posts that the boss's quirk calls for, or else any from which she can be hurt.
fn on_boss(boss: &Foe, body: Body, open: TileSet, sim: &RoomSim) -> FiringPosts {
    use Direction::*;
    let quirk = &sim.content.foe(boss.kind).quirk;

    let own_side: &[Direction] = [&[Right][..], &[Left], &[Up, Down]][body as usize];
    let (directions, distances): (&[Direction], _) = match quirk {
        Some(FoeQuirk::Ranks) => (&[Right], ANY_DISTANCE),
        Some(FoeQuirk::Watchful) if sim.party.standing().count() > 1 => (own_side, ANY_DISTANCE),
        Some(FoeQuirk::Entangling) => (own_side, 2..=i32::MAX),
        Some(FoeQuirk::Attuned) => (&Direction::ALL, 1..=1),
        _ => (&[], ANY_DISTANCE),
    };
    let is_unguarded = |direction: &Direction| {
        *quirk != Some(FoeQuirk::Watchful) || boss.aim != direction.opposite().offset()
    };
    let any_way: Vec<_> = Direction::ALL.into_iter().filter(is_unguarded).collect();
    let asked = Some(firing_on(boss.tiles(), directions, distances, body, open, sim))
        .filter(|goal| goal.is_in_reach(sim, body));
    asked.unwrap_or_else(|| firing_on(boss.tiles(), &any_way, ANY_DISTANCE, body, open, sim))
}

fn firing_on(
    mark: impl Iterator<Item = Tile> + Clone,
    directions: &[Direction],
    distances: RangeInclusive<i32>,
    body: Body,
    open: TileSet,
    sim: &RoomSim,
) -> FiringPosts {
    let mut goal = FiringPosts::nowhere();
    let mut posts = TileSet::default();
    if sim.aspect() == Aspect::Brawling && !(sim.within_whirling_reach() & mark.clone().collect()).is_empty()
    {
        return standing_on(RoomSim::whirl_zone(mark.collect(), 1) & open, open);
    }
    let stops_shots = floor::fixtures(sim) | mark.clone().collect();
    for (tile, &direction) in mark.flat_map(|tile| directions.iter().map(move |direction| (tile, direction)))
    {
        let blocks = |tile| sim.room.ground(tile).is_solid() || stops_shots.contains(tile);
        for post in shot_reach(sim, body).tiles(tile, direction.opposite(), blocks) {
            if !post.is_blocked && distances.contains(&post.distance) && open.contains(post.tile) {
                goal.posts[direction as usize].lower(post.tile, post.distance);
                posts.insert(post.tile);
            }
        }
    }
    FiringPosts { distance: DistanceField::to(posts, open), ..goal }
}

/// Returns the tiles beside a standing sister, where a fallen body is raised.
fn beside_a_sister(sim: &RoomSim, open: TileSet) -> FiringPosts {
    let sisters: TileSet = sim.party.standing().map(|body| sim.bodies[body].tile).collect();
    standing_on((sisters.beside() - sisters) & open, open)
}

fn standing_on(places: TileSet, open: TileSet) -> FiringPosts {
    let mut goal = FiringPosts::nowhere();
    for tile in places.iter() {
        for post in &mut goal.posts {
            post.lower(tile, 1);
        }
    }
    FiringPosts { distance: DistanceField::to(places, open), ..goal }
}
