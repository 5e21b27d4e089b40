//! Matches timed steps to a chart's notes.

use std::ops::Range;

use super::judgement::{HOLD_WINDOW, MINE_WINDOW, ROLL_WINDOW};
use super::{DanceScore, Judgement, Life};
use crate::units::Micros;

const WIDEST: Micros = Judgement::WayOff.window();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepNote {
    pub at: Micros,
    pub lane: usize,
    pub kind: StepKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Tap,
    Hold { until: Micros },
    Roll { until: Micros },
    Mine,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoteState {
    /// How late the step on it was. A mine that has one was set off.
    pub offset: Option<Micros>,
    /// It can no longer be stepped on.
    pub is_settled: bool,
    pub hold: HoldState,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HoldState {
    #[default]
    NotBegun,
    /// It is let go after this time, unless it is a hold with a foot on it.
    Active {
        until: Micros,
    },
    Held,
    LetGo {
        at: Micros,
    },
}

/// The arrows that fall at one time, once all are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JudgedRow {
    /// The index of its first arrow.
    pub note: usize,
    pub arrows: u32,
    pub judgement: Judgement,
    /// That of the last foot to land. A miss has none.
    pub offset: Option<Micros>,
    /// The life that was left after it.
    pub life: i32,
}

/// Each index is a note's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DanceEvent {
    Stepped(usize),
    Judged(JudgedRow),
    Held(usize),
    LetGo(usize),
    MineHit(usize),
}

/// Its results depend only on the steps and their times, never on how often it is advanced.
#[derive(Clone, Debug)]
pub struct Judge {
    /// In order of time.
    pub notes: Vec<StepNote>,
    pub states: Vec<NoteState>,
    pub score: DanceScore,
    pub life: Life,
    pub history: Vec<JudgedRow>,
    /// The events since the client last cleared them.
    pub events: Vec<DanceEvent>,
    now: Micros,
    is_down: [bool; Self::MOST_LANES],
    /// The holds and rolls that are under way.
    active: Vec<usize>,
    /// The first note that has not reached its time, and the first that has not passed its last window.
    next_due: usize,
    next_overdue: usize,
}

impl StepNote {
    /// Returns when a hold or a roll ends.
    pub fn until(self) -> Option<Micros> {
        match self.kind {
            StepKind::Hold { until } | StepKind::Roll { until } => Some(until),
            StepKind::Tap | StepKind::Mine => None,
        }
    }

    pub fn is_arrow(self) -> bool {
        self.kind != StepKind::Mine
    }
}

impl Judge {
    pub const MOST_LANES: usize = 8;

    /// The notes must be in order of time, and in lanes below [`Self::MOST_LANES`].
    pub fn new(notes: Vec<StepNote>) -> Self {
        let rows = notes
            .chunk_by(|one, next| one.at == next.at)
            .filter(|row| row.iter().any(|it| it.is_arrow()))
            .count();
        let count = |counts: fn(&&StepNote) -> bool| notes.iter().filter(counts).count() as u32;
        Self {
            score: DanceScore {
                rows: rows as u32,
                holds: count(|note| note.until().is_some()),
                mines: count(|note| !note.is_arrow()),
                ..DanceScore::default()
            },
            states: vec![NoteState::default(); notes.len()],
            life: Life::default(),
            history: Vec::with_capacity(rows),
            events: Vec::with_capacity(64),
            now: Micros(i64::MIN),
            is_down: [false; Self::MOST_LANES],
            active: Vec::with_capacity(2 * Self::MOST_LANES),
            next_due: 0,
            next_overdue: 0,
            notes,
        }
    }

    pub fn is_down(&self, lane: usize) -> bool {
        self.is_down[lane]
    }

    /// Returns the holds and rolls that are under way.
    pub fn active_holds(&self) -> impl Iterator<Item = StepNote> {
        self.active.iter().map(|&index| self.notes[index])
    }

    /// Whether every note has had its judgement.
    pub fn is_over(&self) -> bool {
        self.next_overdue == self.notes.len() && self.active.is_empty()
    }

    /// Returns how late the steps were on average.
    pub fn mean_offset(&self) -> Option<Micros> {
        let offsets = || self.history.iter().filter_map(|row| row.offset);
        offsets().map(|offset| offset.0).sum::<i64>().checked_div(offsets().count() as i64).map(Micros)
    }

    /// Settles everything that was due before `now`, in order of time, since the order of gains and losses changes life.
    pub fn advance(&mut self, now: Micros) {
        self.now = self.now.max(now);
        loop {
            let due = self.notes.get(self.next_due).map(|note| note.at);
            let overdue = self.notes.get(self.next_overdue).map(|note| note.at + WIDEST);
            let ending = self.active.iter().map(|&index| (self.end_of_hold(index), index)).min();
            let soonest = [due, overdue, ending.map(|it| it.0)].into_iter().flatten().min();
            match (soonest.filter(|&time| time < self.now), ending) {
                (None, _) => return,
                (time, _) if time == due => self.pass_receptor(),
                (Some(time), Some((end, index))) if time == end => self.end_hold(index, end),
                _ => self.pass_last_window(),
            }
        }
    }

    /// Takes a step. One that is reported late is still judged by its own `time`, if its note is not yet missed.
    pub fn press(&mut self, lane: usize, time: Micros) {
        self.advance(time);
        self.is_down[lane] = true;
        self.renew_holds(lane, |kind| matches!(kind, StepKind::Roll { .. }), ROLL_WINDOW);
        let distance = |&index: &usize| (time - self.notes[index].at).0.abs();
        let is_open = |&index: &usize| self.notes[index].lane == lane && !self.states[index].is_settled;
        let Some(index) = self.between(time - WIDEST, time + WIDEST).filter(is_open).min_by_key(distance)
        else {
            return;
        };
        let note = self.notes[index];
        let offset = time - note.at;
        if !note.is_arrow() {
            if offset.0.abs() <= MINE_WINDOW.0 {
                self.set_off(index, offset);
            }
            return;
        }
        self.states[index] = NoteState { offset: Some(offset), is_settled: true, hold: HoldState::NotBegun };
        if note.until().is_some() {
            self.states[index].hold = HoldState::Active { until: time.max(note.at) + ROLL_WINDOW };
            self.active.push(index);
        }
        self.events.push(DanceEvent::Stepped(index));
        self.judge_row(note.at);
    }

    pub fn release(&mut self, lane: usize, time: Micros) {
        self.advance(time);
        if std::mem::take(&mut self.is_down[lane]) {
            self.renew_holds(lane, |kind| matches!(kind, StepKind::Hold { .. }), HOLD_WINDOW);
        }
    }

    /// Takes a foot that was already on its panel, and so is no step.
    pub fn rest_on(&mut self, lane: usize) {
        self.is_down[lane] = true;
    }

    fn between(&self, first: Micros, last: Micros) -> Range<usize> {
        self.notes.partition_point(|note| note.at < first)..self.notes.partition_point(|note| note.at <= last)
    }

    /// Gives `window` more to what is under way in `lane`. Nothing runs down before its head is due.
    fn renew_holds(&mut self, lane: usize, is_renewed: fn(StepKind) -> bool, window: Micros) {
        for &index in &self.active {
            let note = self.notes[index];
            if note.lane == lane && is_renewed(note.kind) {
                self.states[index].hold = HoldState::Active { until: self.now.max(note.at) + window };
            }
        }
    }

    /// Returns when a hold or a roll will be over, if no foot moves.
    fn end_of_hold(&self, index: usize) -> Micros {
        let note = self.notes[index];
        let tail = note.until().unwrap_or(note.at);
        match (note.kind, self.states[index].hold) {
            (StepKind::Hold { .. }, _) if self.is_down[note.lane] => tail,
            (_, HoldState::Active { until }) => tail.min(until),
            _ => tail,
        }
    }

    fn end_hold(&mut self, index: usize, at: Micros) {
        self.active.retain(|&other| other != index);
        if self.notes[index].until() == Some(at) {
            self.states[index].hold = HoldState::Held;
            self.score.held += 1;
            self.life.change(Life::HELD);
            self.events.push(DanceEvent::Held(index));
        } else {
            self.states[index].hold = HoldState::LetGo { at };
            self.life.change(Life::LET_GO);
            self.events.push(DanceEvent::LetGo(index));
        }
    }

    /// A mine goes off under a foot that is standing on its panel.
    fn pass_receptor(&mut self) {
        let index = self.next_due;
        self.next_due += 1;
        let note = self.notes[index];
        if !note.is_arrow() && !self.states[index].is_settled && self.is_down[note.lane] {
            self.set_off(index, Micros(0));
        }
    }

    fn pass_last_window(&mut self) {
        let index = self.next_overdue;
        self.next_overdue += 1;
        if !std::mem::replace(&mut self.states[index].is_settled, true) && self.notes[index].is_arrow() {
            self.judge_row(self.notes[index].at);
        }
    }

    fn set_off(&mut self, mine: usize, offset: Micros) {
        self.states[mine] = NoteState { offset: Some(offset), is_settled: true, hold: HoldState::NotBegun };
        self.score.mines_hit += 1;
        self.life.change(Life::MINE);
        self.events.push(DanceEvent::MineHit(mine));
    }

    /// Judges the arrows that fall `at` one time by the last foot to land, unless one is still open.
    fn judge_row(&mut self, at: Micros) {
        let row = self.between(at, at).filter(|&index| self.notes[index].is_arrow());
        let states = row.clone().map(|index| self.states[index]);
        let Some(note) = row.clone().next().filter(|_| states.clone().all(|it| it.is_settled)) else {
            return;
        };
        let is_missed = states.clone().any(|it| it.offset.is_none());
        let offset = states.filter_map(|it| it.offset).max().filter(|_| !is_missed);
        let arrows = row.count() as u32;
        let judgement = offset.map_or(Judgement::Miss, Judgement::of);
        let score = &mut self.score;
        score.judged[judgement as usize] += 1;
        score.chain = if judgement.keeps_chain() { score.chain + arrows } else { 0 };
        score.best_chain = score.best_chain.max(score.chain);
        self.life.change(judgement.life());
        let judged = JudgedRow { note, arrows, judgement, offset, life: self.life.amount };
        self.history.push(judged);
        self.events.push(DanceEvent::Judged(judged));
    }
}
