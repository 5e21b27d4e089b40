//! A puzzle's rules, for all three bodies together and one step at a time. A chord is some order of such steps.
//!
//! There are millions of states, so this is a small model, which the tests hold to the simulation.

use hecatia_sim::content::Content;
use hecatia_sim::room::PuzzleState;
use hecatia_sim::units::{Body, Direction, Ground, Tile, TileSet};
use hecatia_sim::world::{Puzzle, Room};

pub type Move = (Body, Direction);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzlePosition {
    /// Each body's tile, counted row by row.
    pub places: [u8; 3],
    /// A bit for each circuit that has latched.
    latched: u8,
    pub is_chained: bool,
}

impl PuzzlePosition {
    fn is_occupied(self, place: u8) -> bool {
        let [hell, earth, moon] = self.places;
        place == hell || place == earth || place == moon
    }
}

pub struct PuzzleModel {
    /// The top left of the model's places, which cover the puzzle and two rings around it.
    corner: Tile,
    width: i32,
    /// Whether each body can stand on each place, with every gate open.
    bears: [Vec<bool>; 3],
    gates: Vec<Option<usize>>,
    plates: [Vec<u8>; Puzzle::CIRCUITS],
    /// The circuit that a plate on each place can latch, if it is one of three.
    latches: Vec<Option<usize>>,
    goals: Vec<(u8, Option<Body>)>,
    shackles: Vec<u8>,
    area: Vec<bool>,
    /// By body and place: the gates that lie between there and her bell, if she could hit it. Empty with no bells.
    bell_lines: Vec<Vec<Option<Vec<u8>>>>,
}

impl PuzzleModel {
    pub fn of(room: &Room, puzzle: &Puzzle, content: &Content) -> Self {
        let margin = Tile::new(2, 2);
        let [corner, last] =
            [puzzle.area.iter().next(), puzzle.area.iter().last()].map(Option::unwrap_or_default);
        let size = last - corner + margin * 2 + Tile::new(1, 1);
        let corner = corner - margin;
        let width = size.x;
        let inside = puzzle.area.grown();
        let place = |tile: Tile| ((tile.y - corner.y) * width + tile.x - corner.x) as u8;
        let tiles = || (0..size.y).flat_map(move |y| (0..width).map(move |x| corner + Tile::new(x, y)));
        let gate = |tile| puzzle.gates.iter().find(|gate| gate.0 == tile).map(|gate| gate.1);
        let stops_shots =
            |tile| room.ground(tile).is_solid() && gate(tile).is_none() || room.stones.contains(&tile);
        let bears = |body: Body, tile| {
            let ground: Ground = room.ground(tile);
            inside.contains(tile)
                && !room.stones.contains(&tile)
                && (ground.is_firm() || ground == content.cast.bodies[body].crosses || gate(tile).is_some())
        };
        let line = |body: Body, from: Tile| {
            let bell = puzzle.bells.iter().find(|bell| bell.1 == body)?.0;
            let blocks = |tile| tile == bell || stops_shots(tile);
            let line = || {
                content
                    .shot_reach(body, None)
                    .tiles(from, Direction::of(bell - from), blocks)
                    .map(|it| it.tile)
            };
            line()
                .any(|tile| tile == bell)
                .then(|| line().filter(|&tile| gate(tile).is_some()).map(place).collect())
        };
        let latch = |tile| {
            let circuit = puzzle.plates.iter().find(|plate| plate.0 == tile)?.1;
            (puzzle.plates.iter().filter(|plate| plate.1 == circuit).count() == Body::ALL.len())
                .then_some(circuit)
        };
        Self {
            latches: tiles().map(latch).collect(),
            bears: Body::ALL.map(|body| tiles().map(|tile| bears(body, tile)).collect()),
            gates: tiles().map(gate).collect(),
            plates: std::array::from_fn(|circuit| {
                puzzle.plates.iter().filter(|it| it.1 == circuit).map(|it| place(it.0)).collect()
            }),
            goals: puzzle.goals.iter().map(|&(tile, whose)| (place(tile), whose)).collect(),
            shackles: puzzle.shackles.iter().copied().map(place).collect(),
            area: tiles().map(|tile| puzzle.area.contains(tile)).collect(),
            bell_lines: Body::ALL[..puzzle.bells.len()]
                .iter()
                .map(|&body| tiles().map(|tile| line(body, tile)).collect())
                .collect(),
            corner,
            width,
        }
    }

    /// Returns the state with the bodies on `tiles`, which must be in the puzzle or on its ring.
    pub fn state(&self, tiles: [Tile; 3], puzzle_state: PuzzleState) -> PuzzlePosition {
        let has_latched = |&circuit: &usize| puzzle_state.is_live[circuit] && self.plates[circuit].len() == 3;
        PuzzlePosition {
            places: tiles.map(|tile| ((tile.y - self.corner.y) * self.width + tile.x - self.corner.x) as u8),
            latched: (0..Puzzle::CIRCUITS).filter(has_latched).map(|circuit| 1 << circuit).sum(),
            is_chained: puzzle_state.is_chained,
        }
    }

    pub fn tile(&self, place: u8) -> Tile {
        self.corner + Tile::new(i32::from(place) % self.width, i32::from(place) / self.width)
    }

    /// Returns a unique index for `state`, below [`Self::states`].
    #[inline]
    pub fn number(&self, state: PuzzlePosition) -> usize {
        let flags = usize::from(state.latched) * 2 + usize::from(state.is_chained);
        let [hell, earth, moon] = state.places;
        let count = self.area.len();
        ((flags * count + usize::from(hell)) * count + usize::from(earth)) * count + usize::from(moon)
    }

    pub fn states(&self) -> usize {
        (2 << Puzzle::CIRCUITS) * self.area.len().pow(3)
    }

    /// Returns the tiles that `body` could stand on if every gate were open.
    pub fn floor(&self, body: Body) -> TileSet {
        self.tiles_where(self.bears[body as usize].iter().copied())
    }

    /// Returns the tiles that `body` could ring her bell from.
    pub fn bell_posts(&self, body: Body) -> Option<TileSet> {
        Some(self.tiles_where(self.bell_lines.get(body as usize)?.iter().map(Option::is_some)))
    }

    pub(crate) fn tiles_where(&self, places: impl Iterator<Item = bool>) -> TileSet {
        places.enumerate().filter(|it| it.1).map(|(place, _)| self.tile(place as u8)).collect()
    }

    #[inline]
    pub fn after(&self, mut state: PuzzlePosition, (body, way): Move) -> PuzzlePosition {
        let by = match way {
            Direction::Up => -self.width,
            Direction::Down => self.width,
            Direction::Left => -1,
            Direction::Right => 1,
        };
        if state.is_chained {
            let mut file = Body::ALL;
            let ahead = |tile: Tile| tile.x * way.offset().x + tile.y * way.offset().y;
            file.sort_by_key(|&body| -ahead(self.tile(state.places[body as usize])));
            for body in file {
                self.step(&mut state, body, by);
            }
            state.is_chained = state.places.iter().all(|&place| self.area[usize::from(place)]);
        } else {
            self.step(&mut state, body, by);
            state.is_chained =
                !self.shackles.is_empty() && self.shackles.iter().all(|it| state.is_occupied(*it));
        }
        state
    }

    pub fn is_solved(&self, state: PuzzlePosition) -> bool {
        let is_met = |&(place, whose): &(u8, Option<Body>)| {
            whose.map_or(state.is_occupied(place), |it| state.places[it as usize] == place)
        };
        let is_open = |gate: &u8| self.is_live(state, *gate) || state.is_occupied(*gate);
        let rings = |(lines, place): (&Vec<Option<Vec<u8>>>, u8)| {
            lines[usize::from(place)].as_ref().is_some_and(|gates| gates.iter().all(is_open))
        };
        (state.is_chained || self.shackles.is_empty() || self.goals.is_empty())
            && self.goals.iter().all(is_met)
            && self.bell_lines.iter().zip(state.places).all(rings)
    }

    fn is_live(&self, state: PuzzlePosition, place: u8) -> bool {
        self.gates[usize::from(place)]
            .is_none_or(|circuit| state.latched >> circuit & 1 == 1 || self.is_pressed(state, circuit))
    }

    fn is_pressed(&self, state: PuzzlePosition, circuit: usize) -> bool {
        self.plates[circuit].iter().all(|plate| state.is_occupied(*plate))
    }

    #[inline]
    fn step(&self, state: &mut PuzzlePosition, body: Body, by: i32) {
        let to = (i32::from(state.places[body as usize]) + by) as u8;
        if self.bears[body as usize][usize::from(to)] && !state.is_occupied(to) && self.is_live(*state, to) {
            state.places[body as usize] = to;
            if let Some(circuit) = self.latches[usize::from(to)] {
                state.latched |= u8::from(self.is_pressed(*state, circuit)) << circuit;
            }
        }
    }
}
