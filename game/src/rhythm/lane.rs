//! One body's strokes, and the steps that they come to.

use std::collections::VecDeque;

use super::Pulse;
use super::moments::Moments;
use crate::rules::{Beats, Direction, Micros};
use crate::sim::Order;

/// Rule 5: a shorter overlap of a new key and an old one is a finger rolling, and no stroke.
const ROLLOVER: Micros = Micros::from_millis(40);

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub direction: Direction,
    pub start: Micros,
    /// False for an older direction that resumes, which has no minimum of one step.
    is_fresh: bool,
    first_beat: Beats,
    /// The beat of the next step to be decided.
    next_beat: Beats,
    /// The beat after its last step, once the stroke has ended.
    end_beat: Option<Beats>,
}

/// Why a stroke ends.
#[derive(Clone, Copy)]
pub enum Ending {
    /// A newer direction went down.
    Superseded,
    /// One of its keys lifted, having gone down at this moment.
    Lifted { held_since: Micros },
}

/// The last stroke that moved a body.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub last_beat: Beats,
    pub start: Micros,
    pub end: Micros,
}

/// A step that is not yet certain, which the picture shows as a lean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intent {
    pub direction: Direction,
    pub since: Micros,
}

#[derive(Debug)]
pub struct Lane {
    /// Oldest first. Only the last can still be held.
    strokes: VecDeque<Stroke>,
    /// Rule 3: the last beat that she has stepped on, and the one step that can wait for the next.
    used_beat: Beats,
    waiting: Option<(Direction, Beats)>,
    /// The way she was last told to face, and the way that she should once her steps are done.
    facing: Direction,
    pub aim: Direction,
    pub last_move: Option<Move>,
}

impl Default for Lane {
    fn default() -> Self {
        let facing = Direction::default();
        Self {
            strokes: VecDeque::with_capacity(8),
            used_beat: Beats(i64::MIN),
            waiting: None,
            facing,
            aim: facing,
            last_move: None,
        }
    }
}

impl Stroke {
    fn owes_first_step(&self) -> bool {
        self.is_fresh && self.next_beat == self.first_beat
    }

    fn is_spent(&self) -> bool {
        self.end_beat.is_some_and(|end| self.next_beat >= end)
    }
}

impl Lane {
    /// The direction of the stroke that is being held.
    pub fn held(&self) -> Option<Direction> {
        self.strokes.back().filter(|stroke| stroke.end_beat.is_none()).map(|stroke| stroke.direction)
    }

    pub fn begin(&mut self, direction: Direction, start: Micros, is_fresh: bool, pulse: Pulse) {
        let beat = pulse.nearest_beat(start);
        self.strokes.push_back(Stroke {
            direction,
            start,
            is_fresh,
            first_beat: beat,
            next_beat: beat,
            end_beat: None,
        });
    }

    /// Ends the stroke that is being held, if any, and says whether it was only a slip of the fingers.
    pub fn end(&mut self, moment: Micros, ending: Ending, pulse: Pulse) -> bool {
        let Some(mut stroke) = self.strokes.pop_back_if(|stroke| stroke.end_beat.is_none()) else {
            return false;
        };
        let is_slip = stroke.owes_first_step()
            && match ending {
                Ending::Superseded => moment == stroke.start,
                Ending::Lifted { held_since } => {
                    held_since < stroke.start && moment - stroke.start < ROLLOVER
                }
            };
        // Rule 1.
        let end_beat = pulse.nearest_beat(moment).max(stroke.first_beat + Beats(stroke.is_fresh.into()));
        if is_slip || end_beat == stroke.first_beat {
            return is_slip;
        }
        self.aim = stroke.direction;
        self.last_move = Some(Move { last_beat: end_beat - Beats::ONE, start: stroke.start, end: moment });
        stroke.end_beat = Some(end_beat);
        self.strokes.extend((!stroke.is_spent()).then_some(stroke));
        false
    }

    /// When the next step becomes certain, unless a key changes first.
    pub fn due(&self, moments: &Moments, pulse: Pulse) -> Option<Micros> {
        self.stroke_due(moments, pulse).into_iter().chain(self.waiting_due(moments, pulse)).min()
    }

    /// Decides what is due by `now`. A step may have to wait, so there is not always an order.
    pub fn decide(&mut self, now: Micros, moments: &Moments, pulse: Pulse) -> Option<Order> {
        if self.stroke_due(moments, pulse).is_none_or(|due| due > now) {
            return self
                .waiting
                .take()
                .map(|(direction, meant)| self.step(direction, self.used_beat + Beats::ONE, meant));
        }
        let stroke = self.strokes.front_mut()?;
        let Stroke { direction, is_fresh, next_beat: beat, .. } = *stroke;
        stroke.next_beat = beat + Beats::ONE;
        self.strokes.pop_front_if(|stroke| stroke.is_spent());
        if beat > self.used_beat {
            self.waiting = None;
            return Some(self.step(direction, beat, beat));
        }
        if is_fresh {
            self.waiting = Some((direction, beat));
        }
        None
    }

    /// Turns her to her aim, if she is not facing it.
    pub fn turn(&mut self) -> Option<Order> {
        (std::mem::replace(&mut self.facing, self.aim) != self.aim).then_some(Order::Turn(self.aim))
    }

    pub fn is_idle(&self) -> bool {
        self.strokes.is_empty() && self.waiting.is_none()
    }

    pub fn intent(&self, pulse: Pulse) -> Option<Intent> {
        let Some(stroke) = self.strokes.back() else {
            return self
                .waiting
                .map(|(direction, _)| Intent { direction, since: pulse.half_past(self.used_beat) });
        };
        let since =
            if stroke.owes_first_step() { stroke.start } else { pulse.time_of(stroke.next_beat.ticks()) };
        Some(Intent { direction: stroke.direction, since: since.max(stroke.start) })
    }

    fn step(&mut self, direction: Direction, beat: Beats, meant: Beats) -> Order {
        (self.used_beat, self.facing) = (beat, direction);
        Order::Step { direction, beat, meant }
    }

    fn stroke_due(&self, moments: &Moments, pulse: Pulse) -> Option<Micros> {
        let stroke = self.strokes.front()?;
        Some(moments.certain(if stroke.owes_first_step() {
            stroke.start + ROLLOVER
        } else {
            pulse.half_past(stroke.next_beat)
        }))
    }

    fn waiting_due(&self, moments: &Moments, pulse: Pulse) -> Option<Micros> {
        self.waiting.map(|_| moments.certain(pulse.half_past(self.used_beat)))
    }
}
