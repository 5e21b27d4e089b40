//! The groove: the count of beats that have been played in time, and the levels that it reaches.

use super::Party;
use crate::content::rules::RhythmRules;
use crate::units::{Beats, Body};

/// It goes from place to place with the party. Under rules with no `rhythm` it stays at nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groove {
    pub count: u32,
    /// The counts since the last hit or lapse.
    pub chain: u32,
    /// The live beats since the last count.
    pub idle: Beats,
    pub tally: GrooveTally,
    /// The last beat that counted in this place.
    pub counted_on: Option<Beats>,
    /// Whether it can rise and fall: in a fight, or in a hallway with hazards.
    pub is_live: bool,
    rules: Option<RhythmRules>,
    round: [Option<Body>; 3],
    /// The beats in which a hit costs no further level. One attack may hit all three, and a parked body is often hit twice.
    grace: Beats,
}

/// The sums of a run's play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GrooveTally {
    /// The beats on which the groove was live.
    pub beats: u32,
    pub counts: u32,
    pub accents: u32,
    pub trinities: u32,
    pub hits: u32,
    pub best_chain: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GrooveEvent {
    Counted,
    Accented {
        body: Body,
    },
    /// Her key was tapped off the beat.
    OffBeat {
        body: Body,
        is_late: bool,
    },
    Rose,
    Dropped,
}

impl Groove {
    pub const TOP_LEVEL: usize = 3;

    pub fn new(rules: Option<RhythmRules>) -> Self {
        Self {
            count: 0,
            chain: 0,
            idle: Beats(0),
            tally: GrooveTally::default(),
            counted_on: None,
            is_live: false,
            round: [None; 3],
            grace: Beats(0),
            rules,
        }
    }

    /// Returns the level, from 0 to [`Self::TOP_LEVEL`].
    pub fn level(&self) -> usize {
        self.thresholds().iter().rposition(|&threshold| self.count >= threshold).unwrap_or(0)
    }

    /// Returns what obols and score are multiplied by.
    pub fn multiplier(&self) -> i32 {
        self.level() as i32 + 1
    }

    /// Returns the counts made toward the next level, and how many it takes. The top level is always full.
    pub fn progress(&self) -> (u32, u32) {
        let thresholds = self.thresholds();
        let level = self.level().min(Self::TOP_LEVEL - 1);
        (self.count - thresholds[level], thresholds[level + 1] - thresholds[level])
    }

    /// Returns the percent that is added to the bodies' damage.
    pub fn damage_bonus(&self) -> i32 {
        self.rules.map_or(0, |rules| rules.level_damage * self.level() as i32)
    }

    /// Returns the beats that may still pass without a count.
    pub fn beats_left(&self) -> Beats {
        self.rules.map_or(Beats(0), |rules| rules.lapse - self.idle)
    }

    /// Returns the bodies that have been played so far toward a Trinity, in order.
    pub fn round(&self) -> impl Iterator<Item = Body> + Clone + use<> {
        self.round.into_iter().flatten()
    }

    pub fn can_call_trinity(&self) -> bool {
        self.is_live && self.rules.is_some_and(|rules| self.level() + 1 >= rules.trinity_level)
    }

    pub(crate) fn set_round(&mut self, round: [Option<Body>; 3]) {
        self.round = round;
    }

    /// Forgets what belongs to the place that is being left.
    pub(crate) fn leave_place(&mut self) {
        *self = Self {
            count: self.count,
            chain: self.chain,
            idle: self.idle,
            tally: self.tally,
            ..Self::new(self.rules)
        };
    }

    fn thresholds(&self) -> [u32; 4] {
        self.rules.map_or([0, 1, 2, 3], |rules| rules.thresholds())
    }
}

impl Party {
    /// Counts `beat` if it has not counted yet, and returns whether that raised the level.
    pub fn count_beat(&mut self, beat: Beats) -> bool {
        let groove = &mut self.groove;
        if !groove.is_live || groove.counted_on >= Some(beat) {
            return false;
        }
        let level = groove.level();
        groove.counted_on = Some(beat);
        groove.idle = Beats(0);
        groove.count = (groove.count + 1).min(groove.thresholds()[Groove::TOP_LEVEL]);
        groove.chain += 1;
        groove.tally.counts += 1;
        groove.tally.best_chain = groove.tally.best_chain.max(groove.chain);
        self.groove_events.push(GrooveEvent::Counted);
        let has_risen = groove.level() > level;
        if has_risen {
            self.groove_events.push(GrooveEvent::Rose);
        }
        has_risen
    }

    /// Lets a live beat pass. Where it `can_lapse`, too many without a count cost a level.
    pub(crate) fn age_groove(&mut self, can_lapse: bool) {
        let groove = &mut self.groove;
        groove.grace = (groove.grace - Beats::ONE).max(Beats(0));
        groove.tally.beats += 1;
        groove.idle = if can_lapse { groove.idle + Beats::ONE } else { Beats(0) };
        if groove.beats_left() < Beats(0) {
            groove.idle = Beats::ONE;
            groove.chain = 0;
            self.drop_groove();
        }
    }

    pub(super) fn break_chain(&mut self) {
        let groove = &mut self.groove;
        let Some(rules) = groove.rules.filter(|_| groove.is_live) else { return };
        groove.chain = 0;
        groove.tally.hits += u32::from(groove.grace < rules.hit_grace);
        if groove.grace == Beats(0) {
            groove.grace = rules.hit_grace;
            self.drop_groove();
        }
    }

    /// Puts the count back to the start of the level below.
    pub(crate) fn drop_groove(&mut self) {
        let level = self.groove.level();
        self.groove.count = self.groove.thresholds()[level.saturating_sub(1)];
        if level > 0 {
            self.groove_events.push(GrooveEvent::Dropped);
        }
    }
}
