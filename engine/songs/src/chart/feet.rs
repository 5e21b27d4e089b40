//! Chooses the arrow for each step. The feet take turns, and neither goes to the other's side or the other's arrow.

use crate::Seconds;

const LEFT: usize = 0;
const DOWN: usize = 1;
const UP: usize = 2;
const RIGHT: usize = 3;
/// The arrow that is each foot's alone.
const SIDES: [usize; 2] = [LEFT, RIGHT];
/// Steps that come faster than this leave no time to swing a foot between Down and Up.
const QUICK: Seconds = Seconds(0.2);

pub struct Feet {
    /// The arrow that each foot is on.
    on: [usize; 2],
    /// The foot whose turn it is.
    turn: usize,
    /// The steps in a row that moved no foot.
    steps_in_place: u32,
    /// How much each arrow has been used of late.
    wear: [f64; 4],
    random: u64,
}

impl Feet {
    pub fn new(seed: u64) -> Self {
        Self { on: SIDES, turn: 0, steps_in_place: 0, wear: [0.0; 4], random: seed }
    }

    /// Returns the arrow for a step that comes `since` after the last.
    pub fn step(&mut self, since: Seconds) -> usize {
        let foot = self.turn;
        let from = self.on[foot];
        let arrows = [SIDES[foot], DOWN, UP];
        let weights = arrows.map(|to| {
            let ease = match (from, to) {
                _ if to == self.on[1 - foot] => 0.0,
                // Staying twice makes a drill of two arrows, which is long enough.
                _ if to == from => [0.6, 0.25].get(self.steps_in_place as usize).copied().unwrap_or(0.0),
                (DOWN, UP) | (UP, DOWN) if since < QUICK => 0.0,
                (DOWN, UP) | (UP, DOWN) => 0.4,
                _ => 1.0,
            };
            ease / (1.0 + self.wear[to])
        });
        let arrow = arrows[self.choose(&weights)];
        self.steps_in_place = if arrow == from { self.steps_in_place + 1 } else { 0 };
        self.land(foot, arrow);
        self.turn = 1 - foot;
        arrow
    }

    /// Returns the arrows for a jump. Each has a side arrow, so that it is plain which foot goes where.
    pub fn jump(&mut self) -> [usize; 2] {
        let jumps = [[LEFT, RIGHT], [LEFT, DOWN], [LEFT, UP], [DOWN, RIGHT], [UP, RIGHT]];
        let arrows = jumps[self.choose(&[3.0, 1.0, 1.0, 1.0, 1.0])];
        self.land(0, arrows[0]);
        self.land(1, arrows[1]);
        self.steps_in_place = 0;
        arrows
    }

    fn land(&mut self, foot: usize, arrow: usize) {
        self.on[foot] = arrow;
        self.wear = self.wear.map(|wear| wear * 0.8);
        self.wear[arrow] += 1.0;
    }

    /// Returns an index, by its weight. At least one weight must be above 0.
    fn choose(&mut self, weights: &[f64]) -> usize {
        // Knuth's generator is written out, so that no upgrade changes a chart that a player has a score on.
        self.random =
            self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let mut left = weights.iter().sum::<f64>() * (self.random >> 40) as f64 / f64::from(1 << 24);
        for (index, weight) in weights.iter().enumerate() {
            left -= weight;
            if left < 0.0 {
                return index;
            }
        }
        0
    }
}
