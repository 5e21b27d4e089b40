//! What a trio's rule changes for a bot: where a chord leaves the bodies, and what else is worth doing.

use hecatia_sim::room::{CHAIN_LINKS, RoomSim, StrideMap};
use hecatia_sim::units::{Aspect, Body, Direction, Tile, TileSet, Trio};

use super::chord::Chord;
use super::fight::FiringPosts;

/// The worth of each target under the chain and of a vault, where a step nearer to the goal is worth 10.
const CUT_WORTH: i32 = 14;
const VAULT_WORTH: i32 = 16;
/// The cost of the step back that a strider needs after she has overshot.
const STEP_BACK: i32 = 5;

pub struct AspectScorer<'a> {
    sim: &'a RoomSim,
    strides: Option<Trio<StrideMap>>,
    /// The tiles that the chain tows nobody onto.
    marked: TileSet,
    /// The tiles of the foes, and of the stones that can be hurt.
    prey: TileSet,
}

impl<'a> AspectScorer<'a> {
    pub fn new(sim: &'a RoomSim) -> Self {
        let aspect = sim.aspect();
        Self {
            strides: (aspect == Aspect::Striding).then(|| Trio::from_fn(|body| sim.stride_map(body))),
            marked: if aspect == Aspect::Chained { sim.unsafe_tiles(None) } else { TileSet::default() },
            prey: prey(sim),
            sim,
        }
    }

    /// Returns where `chord` leaves the bodies.
    pub fn moves(&self, chord: Chord, tiles: Trio<Tile>, open: &Trio<TileSet>) -> Trio<Tile> {
        self.moves_after(self.sim.aspect_state.last_strides, chord, tiles, open)
    }

    /// Returns where `chord` would leave the bodies, had each last moved the way of `last`.
    pub fn moves_after(
        &self,
        last: Trio<Tile>,
        chord: Chord,
        mut tiles: Trio<Tile>,
        open: &Trio<TileSet>,
    ) -> Trio<Tile> {
        let steps = |body: &Body| chord.bodies[*body] && !chord.only_turns;
        if let Some(maps) = &self.strides {
            let way = chord.direction.offset();
            let mut file = Body::ALL;
            file.sort_by_key(|&body| -tiles[body].along(way));
            for body in file.into_iter().filter(steps) {
                let last = last[body];
                let is_long = maps[body].is_long(
                    tiles[body],
                    chord.direction.into(),
                    last,
                    TileSet::from_iter(tiles.0),
                );
                if is_long {
                    tiles[body] = tiles[body] + way * 2;
                } else {
                    tiles = Chord::of(body, chord.direction).moves(tiles, open);
                }
            }
            return tiles;
        }
        tiles = chord.moves(tiles, open);
        let leader = Body::ALL.into_iter().rfind(steps).filter(|_| self.sim.aspect() == Aspect::Chained);
        for link @ [_, follower] in leader.into_iter().flat_map(RoomSim::chain_from) {
            if !steps(&follower)
                && let Some(to) = self.sim.tow(link, tiles, open[follower] - self.marked)
            {
                tiles[follower] = to;
            }
        }
        tiles
    }

    /// Returns the cost of going from `before` to `after`. A stride is nearly as good as the tile that it clears.
    pub fn place_cost(&self, posts: &FiringPosts, before: Tile, after: Tile, facing: Direction) -> i32 {
        let cost = posts.cost(after, facing);
        match self.cleared(before, after) {
            Some(over) => cost.min(posts.cost(over, facing.opposite()) + STEP_BACK),
            None => cost,
        }
    }

    /// Returns the worth of what the chain or a vault would strike.
    pub fn worth(&self, before: Trio<Tile>, after: Trio<Tile>) -> i32 {
        if self.sim.aspect() == Aspect::Chained {
            let cut =
                CHAIN_LINKS.map(|[one, other]| self.sim.chain_zone(after[one], after[other]) & self.prey);
            return CUT_WORTH * cut.into_iter().map(|zone| zone.len().min(2) as i32).sum::<i32>();
        }
        let cleared = self.sim.party.standing().filter_map(|body| self.cleared(before[body], after[body]));
        VAULT_WORTH * cleared.filter(|&over| self.prey.contains(over)).count() as i32
    }

    fn cleared(&self, before: Tile, after: Tile) -> Option<Tile> {
        (self.strides.is_some() && before.steps_to(after) == 2)
            .then(|| before.toward(Direction::of(after - before)))
    }
}

/// Adds the turns to `chords`, where a step toward the target would overshoot or tow a sister.
pub fn with_turns(sim: &RoomSim, chords: impl Iterator<Item = Chord> + Clone) -> impl Iterator<Item = Chord> {
    let needs_turns = matches!(sim.aspect(), Aspect::Striding | Aspect::Chained);
    chords.clone().chain(chords.filter(move |_| needs_turns).map(|chord| Chord { only_turns: true, ..chord }))
}

/// Whether `body` should let the chain take her where it will, since a sister has the round stone to push.
pub fn is_in_tow(sim: &RoomSim, body: Body) -> bool {
    let is_in_the_way = |post: Tile| post.reach_to(sim.bodies[body].tile) <= 1;
    sim.aspect() == Aspect::Chained
        && sim
            .track_ahead()
            .next()
            .is_some_and(|step| !sim.may_push(body, step) && !is_in_the_way(step.post()))
}

/// Whether an accent of `body`'s would strike something.
pub fn would_hit(sim: &RoomSim, body: Body) -> bool {
    let tile = sim.bodies[body].tile;
    match sim.content.rules.trios.filter(|_| sim.aspect() == Aspect::Brawling) {
        Some(rules) => {
            let zone = RoomSim::whirl_zone(TileSet::from_iter([tile]), rules.brawling.accent_radius);
            !(zone & prey(sim)).is_empty()
        }
        None => sim.is_aiming_at_a_target(body, sim.bodies[body].facing),
    }
}

fn prey(sim: &RoomSim) -> TileSet {
    let stones = sim.stones.iter().filter(|stone| stone.is_standing() && !stone.is_warded());
    stones.map(|stone| stone.tile).chain(sim.foes.iter().flat_map(|foe| foe.tiles())).collect()
}
