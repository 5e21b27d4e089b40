//! Searches every state that all three bodies can reach in a puzzle.

use crate::puzzle_model::{Model, Move, State};
use hecatia_sim::units::{Body, Direction};

pub struct Findings {
    pub states: usize,
    /// A shortest one, from the first start.
    pub solution: Option<Vec<Move>>,
    /// States that can be got into, and from which it cannot be solved.
    pub dead: usize,
}

impl Model {
    pub fn search(&self, starts: &[State]) -> Findings {
        let key = |state: State| self.number(state);
        // One more than each state's place in `states`, so that untouched memory means unseen.
        let mut numbers = vec![0_u32; self.states()];
        let (mut states, mut came_by, mut nexts) = (Vec::new(), Vec::new(), Vec::<[u32; 12]>::new());
        let mut solution = None;
        for &start in starts {
            let mut number = |state: State, by: Option<(usize, Move)>, states: &mut Vec<State>| {
                if numbers[key(state)] == 0 {
                    states.push(state);
                    came_by.push(by);
                    numbers[key(state)] = states.len() as u32;
                }
                numbers[key(state)] - 1
            };
            number(start, None, &mut states);
            while let Some(&state) = states.get(nexts.len()) {
                let (here, is_solved) = (nexts.len(), self.is_solved(state));
                solution = solution.or((is_solved && start == starts[0]).then_some(here));
                nexts.push(std::array::from_fn(|index| {
                    let step = (Body::ALL[index / 4], Direction::ALL[index % 4]);
                    if is_solved {
                        here as u32
                    } else {
                        number(self.after(state, step), Some((here, step)), &mut states)
                    }
                }));
            }
        }
        let mut is_alive: Vec<bool> = states.iter().map(|&state| self.is_solved(state)).collect();
        let mut revive = |here: &usize| {
            let revives = !is_alive[*here] && nexts[*here].iter().any(|&next| is_alive[next as usize]);
            is_alive[*here] |= revives;
            revives
        };
        while (0..states.len()).rev().chain(0..states.len()).filter(&mut revive).count() > 0 {}
        let moves_to = |end: usize| {
            let back = std::iter::successors(came_by[end], |&(from, _)| came_by[from]);
            back.map(|(_, step)| step).collect::<Vec<_>>().into_iter().rev().collect()
        };
        Findings {
            states: states.len(),
            solution: solution.map(moves_to),
            dead: is_alive.iter().filter(|&&it| !it).count(),
        }
    }
}
