//! The tally of a dance, its percentage and its grade.

use std::fmt;

use super::Judgement;

const HELD_POINTS: i64 = 5;
const MINE_POINTS: i64 = -6;
/// The least whole percentage of each grade, from the best. A star is written `*`.
const GRADES: [(u32, &str); 17] = [
    (100, "****"),
    (99, "***"),
    (98, "**"),
    (96, "*"),
    (94, "S+"),
    (92, "S"),
    (89, "S-"),
    (86, "A+"),
    (83, "A"),
    (80, "A-"),
    (76, "B+"),
    (72, "B"),
    (68, "B-"),
    (64, "C+"),
    (60, "C"),
    (55, "C-"),
    (0, "D"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DanceScore {
    /// How many rows got each [`Judgement`]. A jump is one row.
    pub judged: [u32; Judgement::ALL.len()],
    /// The holds and rolls that were kept to their end.
    pub held: u32,
    pub mines_hit: u32,
    /// The arrows since the last row that was worse than Great. A jump adds two.
    pub chain: u32,
    pub best_chain: u32,
    /// What the whole chart has.
    pub rows: u32,
    pub holds: u32,
    pub mines: u32,
}

/// In hundredths of a percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Percentage(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// From one to four.
    Stars(usize),
    Letter(&'static str),
}

impl DanceScore {
    /// Returns the points so far as a share of the whole chart's, rounded down.
    pub fn percentage(&self) -> Percentage {
        let steps: i64 = Judgement::ALL.iter().map(|&it| it.points() * i64::from(self.count(it))).sum();
        let points = steps + HELD_POINTS * i64::from(self.held) + MINE_POINTS * i64::from(self.mines_hit);
        let most = Judgement::Fantastic.points() * i64::from(self.rows) + HELD_POINTS * i64::from(self.holds);
        Percentage((10_000 * points.max(0)).checked_div(most).unwrap_or(0) as u32)
    }

    pub fn count(&self, judgement: Judgement) -> u32 {
        self.judged[judgement as usize]
    }

    /// Returns the worst judgement so far.
    pub fn worst(&self) -> Option<Judgement> {
        Judgement::ALL.into_iter().rfind(|&it| self.count(it) > 0)
    }

    /// Whether every row kept the chain, and every hold was held.
    pub fn is_full_chain(&self) -> bool {
        self.judged.iter().sum::<u32>() == self.rows
            && self.worst().is_some_and(Judgement::keeps_chain)
            && self.held == self.holds
    }
}

impl Percentage {
    pub fn grade(self) -> Grade {
        match GRADES.iter().find(|(least, _)| self.0 >= 100 * least).map_or("D", |grade| grade.1) {
            stars if stars.starts_with('*') => Grade::Stars(stars.len()),
            letter => Grade::Letter(letter),
        }
    }
}

impl Grade {
    pub const FAILED: Self = Self::Letter("F");
}

impl fmt::Display for Percentage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{:02}%", self.0 / 100, self.0 % 100)
    }
}
