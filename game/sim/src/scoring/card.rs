//! The score card: what each fight and hallway has earned, and the fights' grades.
//!
//! A fight's points depend on its size and on the share of its beats that counted, never on how many there were.

use crate::content::rules::{GradeRules, PlayScoreRules};
use crate::party::GrooveTally;
use crate::room::{Outcome, RoomSim};
use crate::world::GoalKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
pub enum Grade {
    S,
    A,
    B,
    C,
    D,
}

crate::all_variants!(Grade);
crate::variant_names!(Grade);

/// The sums of a run. Under rules with no `play` it stays empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScoreCard {
    /// The groove's levels, summed over the stones that were broken and over the clean hallways.
    pub stone_levels: u32,
    pub hallway_levels: u32,
    /// The fights' beats before par, those that counted, and their points.
    pub beats: u32,
    pub counts: u32,
    pub rhythm_points: u32,
    /// The Trinities that scored, and their points.
    pub trinities: u32,
    pub trinity_points: u32,
    /// The chain that is running, and the longest. Only a fight's counts before par are in them.
    pub chain: u32,
    pub best_chain: u32,
    pub beats_saved: u32,
    /// The spell cards that have been captured, and their points.
    pub captures: u32,
    pub capture_points: u32,
    /// The fights that have been won with each grade, and the sum of their merits.
    pub grades: [u32; Grade::ALL.len()],
    pub merit: u32,
}

/// A fight as it is being scored. It goes on the card only when it is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FightScore {
    /// The run's card, with this fight as far as it has gone.
    pub card: ScoreCard,
    pub beats: u32,
    pub counts: u32,
    pub hits: u32,
    pub par: u32,
    /// It is set when the fight is won.
    pub grade: Option<Grade>,
    /// Its stones, with what its boss counts as.
    size: u32,
    trinities: u32,
    /// The groove's multipliers, summed over the counts.
    multipliers: u32,
    /// The groove's tally, its multiplier and the stones that were left, as of the last tick.
    seen: (GrooveTally, u32, usize),
}

impl Grade {
    pub fn of(merit: u32, rules: &GradeRules) -> Self {
        let reached = [rules.s, rules.a, rules.b, rules.c].into_iter().position(|least| merit >= least);
        reached.map_or(Self::D, |index| Self::ALL[index])
    }
}

impl ScoreCard {
    /// Returns the run's grade, once a fight has been won or lost.
    pub fn grade(&self, fights_lost: u32, rules: &GradeRules) -> Option<Grade> {
        let fights = self.grades.iter().sum::<u32>() + fights_lost;
        Some(Grade::of(self.merit.checked_div(fights)?, rules))
    }
}

impl FightScore {
    pub fn begin(card: ScoreCard, sim: &RoomSim, rules: &PlayScoreRules) -> Self {
        let phases = sim.mini_boss().map_or(0, |boss| sim.content.foe(boss.kind).phases.len() + 1);
        // A goal makes a whole fight of fewer stones.
        let least = sim.content.rules.goals.as_ref().filter(|_| sim.goal.kind != GoalKind::Standing);
        let stones = sim.stones.len().max(least.map_or(0, |goals| goals.par_stones));
        let size = stones as u32 + phases as u32 * rules.boss_stones;
        let par = rules.par_to_begin + size * rules.par_a_stone;
        let seen = (sim.party.groove.tally, sim.party.groove.multiplier() as u32, sim.stones.len());
        Self {
            card,
            beats: 0,
            counts: 0,
            hits: 0,
            par,
            grade: None,
            size,
            trinities: 0,
            multipliers: 0,
            seen,
        }
    }

    /// Scores the tick that has just been played.
    pub fn watch(&mut self, sim: &RoomSim, rules: &PlayScoreRules) {
        let groove = sim.party.groove;
        let seen = (groove.tally, groove.multiplier() as u32, sim.stones_left());
        // A Trinity costs a level, and scores at the one that it was called from.
        let (before, multiplier, stones) = std::mem::replace(&mut self.seen, seen);
        self.beats += groove.tally.beats - before.beats;
        self.hits += groove.tally.hits - before.hits;

        self.card.chain = self.card.chain.min(groove.chain);
        if self.beats <= self.par {
            let counts = groove.tally.counts - before.counts;
            self.counts += counts;
            self.multipliers += counts * multiplier;
            self.card.beats += groove.tally.beats - before.beats;
            self.card.counts += counts;
            self.card.chain = (self.card.chain + counts).min(groove.chain);
            self.card.best_chain = self.card.best_chain.max(self.card.chain);
            self.card.stone_levels += stones.saturating_sub(sim.stones_left()) as u32 * (multiplier - 1);
            if groove.tally.trinities > before.trinities
                && self.trinities < self.size.div_ceil(rules.stones_a_trinity)
            {
                self.trinities += 1;
                self.card.trinities += 1;
                self.card.trinity_points += multiplier * rules.trinity;
            }
        }
        if matches!(sim.outcome, Some((Outcome::Won, _))) {
            if let Some(cards) = &sim.cards {
                self.card.captures += cards.captured.count_ones();
                self.card.capture_points += cards.points;
            }
            self.finish(rules);
        }
    }

    /// Returns the share of its beats before par that counted, in percent.
    pub fn percent_on_the_beat(&self) -> u32 {
        100 * self.counts / self.beats.min(self.par).max(self.counts).max(1)
    }

    fn finish(&mut self, rules: &PlayScoreRules) {
        let beats = self.beats.max(self.counts).max(1);
        let rhythm = u64::from(self.size * rules.rhythm) * u64::from(self.multipliers) / u64::from(beats);
        self.card.rhythm_points = self.card.rhythm_points.saturating_add(rhythm as u32);
        self.card.beats_saved += self.par.saturating_sub(beats);
        let grades = &rules.grades;
        let merit = grades.rhythm * self.percent_on_the_beat() / 100
            + grades.speed * (2 * self.par).saturating_sub(beats).min(self.par) / self.par
            + grades.unhurt.saturating_sub(grades.hit * self.hits);
        let grade = Grade::of(merit, grades);
        self.card.merit += merit;
        self.card.grades[grade as usize] += 1;
        self.grade = Some(grade);
    }
}
