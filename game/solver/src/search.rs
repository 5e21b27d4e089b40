//! Searches every state that all three bodies can reach in a puzzle.

use crate::puzzle_model::{Move, PuzzleModel, PuzzlePosition};
use hecatia_sim::units::{Body, Direction, TileSet, Trio};

const MOVES: usize = Body::ALL.len() * Direction::ALL.len();

pub struct PuzzleSearch {
    /// A shortest solution from the first start.
    pub solution: Option<Vec<Move>>,
    /// The states that the bodies can get into, and from which the puzzle cannot be solved.
    pub dead: Vec<PuzzlePosition>,
    /// The tiles that each body can get to.
    pub visited: Trio<TileSet>,
}

/// The states that have been found, in the order of a breadth-first search.
struct Graph {
    /// One more than each state's place in `states`, by [`PuzzleModel::number`]. Zeroed memory costs nothing until it is used.
    places: Vec<u32>,
    states: Vec<PuzzlePosition>,
    /// The state and the move that first led to each.
    came_by: Vec<Option<(u32, Move)>>,
    /// The states that each move leads to from each.
    nexts: Vec<[u32; MOVES]>,
}

impl Graph {
    #[inline]
    fn place_of(&mut self, model: &PuzzleModel, state: PuzzlePosition, by: Option<(u32, Move)>) -> u32 {
        let place = &mut self.places[model.number(state)];
        if *place == 0 {
            self.states.push(state);
            self.came_by.push(by);
            *place = self.states.len() as u32;
        }
        *place - 1
    }

    fn moves_to(&self, end: usize) -> Vec<Move> {
        let back = std::iter::successors(self.came_by[end], |&(from, _)| self.came_by[from as usize]);
        let mut moves: Vec<_> = back.map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }
}

impl PuzzleModel {
    pub fn search(&self, starts: &[PuzzlePosition]) -> PuzzleSearch {
        let mut graph = Graph {
            places: vec![0; self.states()],
            states: Vec::new(),
            came_by: Vec::new(),
            nexts: Vec::new(),
        };
        let moves: [Move; MOVES] = std::array::from_fn(|index| {
            (Body::ALL[index / Direction::ALL.len()], Direction::ALL[index % Direction::ALL.len()])
        });
        let mut is_solvable = Vec::new();
        let mut first_solved = None;
        for &start in starts {
            graph.place_of(self, start, None);
            while let Some(&state) = graph.states.get(graph.nexts.len()) {
                let here = graph.nexts.len();
                let is_solved = self.is_solved(state);
                let mut nexts = [here as u32; MOVES];
                if !is_solved {
                    for (next, step) in nexts.iter_mut().zip(moves) {
                        let after = self.after(state, step);
                        *next = graph.place_of(self, after, Some((here as u32, step)));
                    }
                } else if start == starts[0] {
                    first_solved.get_or_insert(here);
                }
                graph.nexts.push(nexts);
                is_solvable.push(is_solved);
            }
        }
        // A state is solvable if a move leads to one that is. Sweeping both ways spreads that in few passes.
        let mut unsolved: Vec<usize> = (0..graph.states.len()).filter(|&here| !is_solvable[here]).collect();
        loop {
            let before = unsolved.len();
            unsolved.reverse();
            unsolved.retain(|&here| {
                is_solvable[here] = graph.nexts[here].iter().any(|&next| is_solvable[next as usize]);
                !is_solvable[here]
            });
            if unsolved.len() == before {
                break;
            }
        }
        unsolved.sort_unstable();
        let visited = Trio::from_fn(|body| {
            let mut is_visited = [false; 1 << u8::BITS];
            for state in &graph.states {
                is_visited[usize::from(state.places[body as usize])] = true;
            }
            self.tiles_where(is_visited.into_iter())
        });
        PuzzleSearch {
            visited,
            solution: first_solved.map(|end| graph.moves_to(end)),
            dead: unsolved.into_iter().map(|here| graph.states[here]).collect(),
        }
    }
}
