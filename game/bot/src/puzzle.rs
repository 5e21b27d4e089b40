//! Works a puzzle out, and plays the answer a step a beat.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::chord::Chord;
use super::floor;
use hecatia_sim::room::RoomSim;
use hecatia_sim::units::{Body, Direction, DistanceField, Ticks, Tile, TileSet, Trio};
use hecatia_sim::world::Puzzle;
use hecatia_solver::puzzle_model::{Move, PuzzleModel, PuzzlePosition};

/// Every way to give three places to three bodies.
const SHARES: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
/// The search weights its guesses by this. Its answers are a little long, and come much sooner.
const GUESS_WEIGHT: u32 = 2;
/// The steps that are guessed to be left once the chain is on.
const AFTER_SHACKLING: u32 = 40;

pub struct PuzzlePlanner {
    /// The tick at which the bodies came into the puzzle's room.
    pub arrival: Ticks,
    model: PuzzleModel,
    /// For each place that must be stood on, each body's steps to it from each of the model's places.
    goals: Vec<Trio<Vec<u8>>>,
    shackles: Vec<Trio<Vec<u8>>>,
    plan: Vec<(PuzzlePosition, Move)>,
    /// A search has found no answer. Another would take as long, and find none either.
    has_given_up: bool,
}

impl PuzzlePlanner {
    pub fn new(sim: &RoomSim, puzzle: &Puzzle, arrival: Ticks) -> Self {
        let model = PuzzleModel::of(&sim.room, puzzle, &sim.content);
        let steps_to = |tiles: TileSet, whose: Option<Body>| {
            Trio::from_fn(|body| {
                let field = if whose.is_none_or(|it| it == body) {
                    DistanceField::to(tiles, model.floor(body))
                } else {
                    DistanceField::empty()
                };
                (0..=u8::MAX).map(|place| field.at(model.tile(place)) as u8).collect()
            })
        };
        let alone = |tile: Tile| TileSet::from_iter([tile]);
        let bells =
            Body::ALL.into_iter().filter_map(|body| Some(steps_to(model.bell_posts(body)?, Some(body))));
        let goals = puzzle
            .goals
            .iter()
            .map(|&(tile, whose)| steps_to(alone(tile), whose))
            .chain(bells)
            .take(3)
            .collect();
        let shackles = puzzle.shackles.iter().map(|&tile| steps_to(alone(tile), None)).collect();
        Self { arrival, model, goals, shackles, plan: Vec::new(), has_given_up: false }
    }

    pub fn choose(&mut self, sim: &RoomSim, puzzle: &Puzzle) -> Option<Chord> {
        let near = puzzle.area.grown();
        let tiles = Trio::from_fn(|body| sim.bodies[body].tile);
        if !tiles.0.iter().all(|&tile| near.contains(tile)) {
            return gather(sim, near, puzzle.area);
        }
        let state = self.model.state(tiles.0, sim.puzzle_state);
        if self.model.is_solved(state) {
            let aim = |&(bell, body): &(Tile, Body)| Chord {
                only_turns: true,
                ..Chord::of(body, Direction::of(bell - tiles[body]))
            };
            return puzzle
                .bells
                .iter()
                .map(|bell| (bell.1, aim(bell)))
                .find(|(body, it)| sim.bodies[*body].facing != it.direction)
                .map(|it| it.1);
        }
        if !self.has_given_up && self.plan.iter().all(|step| step.0 != state) {
            self.search(state);
        }
        self.plan
            .iter()
            .find(|step| step.0 == state)
            .map(|&(_, (body, direction))| Chord::of(body, direction))
    }

    /// Plans from `from` to the solution. After a wrong step, it plans only the way back to the old plan.
    fn search(&mut self, from: PuzzlePosition) {
        let model = &self.model;
        let mut seen = vec![0_u64; self.model.states().div_ceil(64)];
        let mut is_new = |state: PuzzlePosition| {
            let word = &mut seen[model.number(state) / 64];
            let bit = 1 << (model.number(state) % 64);
            std::mem::replace(word, *word | bit) & bit == 0
        };
        is_new(from);
        let mut nodes = vec![(from, None::<(usize, Move)>)];
        let mut frontier = BinaryHeap::from([Reverse((0, 0, 0))]);
        while let Some(Reverse((_, steps, node))) = frontier.pop() {
            let state = nodes[node].0;
            if model.is_solved(state) || self.plan.iter().any(|step| step.0 == state) {
                let back = std::iter::successors(nodes[node].1, |&(parent, _)| nodes[parent].1);
                return self.plan.extend(back.map(|(parent, step)| (nodes[parent].0, step)));
            }
            for step in
                Body::ALL.into_iter().flat_map(|body| Direction::ALL.map(|direction| (body, direction)))
            {
                let next = model.after(state, step);
                if is_new(next) {
                    let guess = if self.plan.is_empty() { self.guess(next) } else { 0 };
                    frontier.push(Reverse((steps + 1 + GUESS_WEIGHT * guess, steps + 1, nodes.len())));
                    nodes.push((next, Some((node, step))));
                }
            }
        }
        self.has_given_up = true;
    }

    fn guess(&self, state: PuzzlePosition) -> u32 {
        let is_loose = !self.shackles.is_empty() && !state.is_chained;
        let places = if is_loose { &self.shackles } else { &self.goals };
        let steps = |share: [usize; 3]| {
            places
                .iter()
                .zip(share)
                .map(|(steps, body)| u32::from(steps.0[body][usize::from(state.places[body])]))
                .sum::<u32>()
        };
        SHARES.into_iter().map(steps).min().unwrap_or(0) + if is_loose { AFTER_SHACKLING } else { 0 }
    }
}

/// Brings everybody to the ring around the puzzle. One who is on it makes way for one who cannot get by.
fn gather(sim: &RoomSim, near: TileSet, area: TileSet) -> Option<Chord> {
    let way_for = |body: Body, goals: TileSet| {
        let open = floor::walkable(sim, body) - floor::sisters(sim, body);
        DistanceField::to(goals & open, open).downhill(sim.bodies[body].tile)
    };
    let outside = Body::ALL.into_iter().filter(|&body| !near.contains(sim.bodies[body].tile));
    if let Some(direction) = outside.clone().find_map(|body| way_for(body, near - area)) {
        let bodies = Trio::from_fn(|body| {
            outside.clone().any(|it| it == body) && way_for(body, near - area) == Some(direction)
        });
        return Some(Chord { bodies, ..Chord::all(direction) });
    }
    // Whoever is nearest to her is the one in her way, and must go further off.
    let waiting = outside.clone().next()?;
    let steps =
        DistanceField::to(TileSet::from_iter([sim.bodies[waiting].tile]), floor::walkable(sim, waiting));
    let mut file = Body::ALL;
    file.sort_by_key(|&body| steps.at(sim.bodies[body].tile));
    let further = |body: Body| {
        (near - area).iter().filter(|&tile| steps.at(tile) > steps.at(sim.bodies[body].tile)).collect()
    };
    file.into_iter().find_map(|body| Some(Chord::of(body, way_for(body, further(body))?)))
}
