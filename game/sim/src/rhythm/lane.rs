//! One body's strokes, and the steps that they come to. With half steps, a beat here is half of one.

use std::collections::VecDeque;

use super::BeatGrid;
use super::moments::ChordWindows;
use crate::units::{
    Beats, Direction, EightWayDirection, Micros, RuleOptions, SteeringOrder, Step, StepDirection, Ticks,
};

/// Rule 5: a shorter overlap of a new key and an old one is a finger rolling, and no stroke.
const ROLLOVER: Micros = Micros::from_millis(40);

#[derive(Clone, Copy, Debug)]
struct Stroke {
    style: StepDirection,
    start: Micros,
    /// How far its beats are from the song's. In free mode a stroke's start is its first beat.
    shift: Micros,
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
pub enum StrokeEnd {
    /// A newer direction went down.
    Superseded,
    /// One of its keys lifted, having gone down at this moment.
    Lifted { held_since: Micros },
}

/// The last stroke that moved a body.
#[derive(Clone, Copy, Debug)]
pub struct LastMove {
    pub last_beat: Beats,
    pub start: Micros,
    pub end: Micros,
}

/// A step that is not yet certain, which the picture shows as a lean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PendingStep {
    pub style: StepDirection,
    pub since: Micros,
}

#[derive(Debug)]
pub struct BodyStrokes {
    /// Each body has her own moments, so that in co-op one player's keys never change the timing of another's.
    pub moments: ChordWindows,
    /// The way that she should face once her steps are done.
    pub aim: Direction,
    pub last_move: Option<LastMove>,
    grid: BeatGrid,
    options: RuleOptions,
    /// The strokes with steps still to decide, oldest first. Only the last can still be held.
    strokes: VecDeque<Stroke>,
    /// Rule 3: the last beat that she has stepped on, and the one step that can wait for the next.
    used_beat: Beats,
    waiting: Option<(StepDirection, Beats)>,
    /// The way she was last told to face.
    facing: Direction,
}

impl Stroke {
    fn owes_first_step(&self) -> bool {
        self.is_fresh && self.next_beat == self.first_beat
    }

    fn is_spent(&self) -> bool {
        self.end_beat.is_some_and(|end| self.next_beat >= end)
    }
}

impl BodyStrokes {
    pub fn new(grid: BeatGrid) -> Self {
        Self {
            moments: ChordWindows::default(),
            aim: Direction::default(),
            last_move: None,
            grid,
            options: RuleOptions::default(),
            strokes: VecDeque::with_capacity(8),
            used_beat: Beats(i64::MIN),
            waiting: None,
            facing: Direction::default(),
        }
    }

    /// Sets the options. A change to or from half steps drops the strokes, which were counted on another grid.
    pub fn set_options(&mut self, options: RuleOptions) {
        if std::mem::replace(&mut self.options, options).half_steps != options.half_steps {
            self.strokes.clear();
            self.used_beat = Beats(i64::MIN);
            self.waiting = None;
            self.last_move = None;
        }
    }

    /// Returns the heading of the stroke that is being held.
    pub fn held(&self) -> Option<EightWayDirection> {
        self.strokes.back().filter(|stroke| stroke.end_beat.is_none()).map(|stroke| stroke.style.heading)
    }

    pub fn begin(&mut self, heading: EightWayDirection, start: Micros, is_fresh: bool) {
        let beat = self.grid().nearest_beat(start);
        self.strokes.push_back(Stroke {
            style: heading.into(),
            start,
            shift: if self.options.is_free { start - self.grid().time_of(beat.ticks()) } else { Micros(0) },
            is_fresh,
            first_beat: beat,
            next_beat: beat,
            end_beat: None,
        });
    }

    /// Makes the held stroke strafe to its end, so that a strafe key lifted a little early is harmless.
    pub fn strafe(&mut self) {
        if let Some(stroke) = self.strokes.back_mut().filter(|stroke| stroke.end_beat.is_none()) {
            stroke.style.is_strafing = true;
        }
    }

    /// Ends the stroke that is being held, if any, and returns whether it was only a slip of the fingers.
    pub fn end(&mut self, moment: Micros, ending: StrokeEnd) -> bool {
        let Some(mut stroke) = self.strokes.pop_back_if(|stroke| stroke.end_beat.is_none()) else {
            return false;
        };
        let is_slip = stroke.owes_first_step()
            && match ending {
                StrokeEnd::Superseded => moment == stroke.start,
                StrokeEnd::Lifted { held_since } => {
                    held_since < stroke.start && moment - stroke.start < self.options.to_song_time(ROLLOVER)
                }
            };
        // Rule 1: a fresh stroke is at least one step.
        let soonest = stroke.first_beat + Beats(stroke.is_fresh.into());
        let end_beat = self.grid().nearest_beat(moment - stroke.shift).max(soonest);
        if is_slip || end_beat == stroke.first_beat {
            return is_slip;
        }
        self.aim = stroke.style.facing().unwrap_or(self.aim);
        self.last_move =
            Some(LastMove { last_beat: end_beat - Beats::ONE, start: stroke.start, end: moment });
        stroke.end_beat = Some(end_beat);
        if !stroke.is_spent() {
            self.strokes.push_back(stroke);
        }
        false
    }

    /// Ends the stroke that is being held after one step.
    pub fn end_as_tap(&mut self) {
        if let Some(stroke) = self.strokes.back() {
            self.end(stroke.start + Micros(1), StrokeEnd::Lifted { held_since: stroke.start });
        }
    }

    /// Returns when the next step becomes certain, unless a key changes first.
    pub fn due(&self) -> Option<Micros> {
        self.stroke_due().into_iter().chain(self.waiting_due()).min()
    }

    /// Decides what is due by `now`. A step may have to wait, so there is not always an order.
    pub fn decide(&mut self, now: Micros) -> Option<SteeringOrder> {
        if self.stroke_due().is_none_or(|due| due > now) {
            let (style, meant) = self.waiting.take()?;
            return Some(self.step(style, self.used_beat + Beats::ONE, meant, Micros(0)));
        }
        let stroke = self.strokes.front_mut()?;
        let Stroke { style, is_fresh, next_beat: beat, shift, .. } = *stroke;
        stroke.next_beat = beat + Beats::ONE;
        self.strokes.pop_front_if(|stroke| stroke.is_spent());
        if beat > self.used_beat || self.options.is_free {
            self.waiting = None;
            return Some(self.step(style, beat, beat, shift));
        }
        if is_fresh {
            self.waiting = Some((style, beat));
        }
        None
    }

    /// Turns her to her aim, if she is not facing it.
    pub fn turn(&mut self) -> Option<SteeringOrder> {
        (std::mem::replace(&mut self.facing, self.aim) != self.aim).then_some(SteeringOrder::Turn(self.aim))
    }

    /// Takes note of a turn that the player did not make.
    pub fn face(&mut self, facing: Direction) {
        if self.is_idle() {
            self.facing = facing;
            self.aim = facing;
        }
    }

    pub fn is_idle(&self) -> bool {
        self.strokes.is_empty() && self.waiting.is_none()
    }

    pub fn intent(&self) -> Option<PendingStep> {
        let Some(stroke) = self.strokes.back() else {
            return self
                .waiting
                .map(|(style, _)| PendingStep { style, since: self.grid().half_past(self.used_beat) });
        };
        let on_its_beat = self.grid().time_of(stroke.next_beat.ticks()) + stroke.shift;
        let since = if stroke.owes_first_step() { stroke.start } else { on_its_beat.max(stroke.start) };
        Some(PendingStep { style: stroke.style, since })
    }

    fn grid(&self) -> BeatGrid {
        self.grid.of_steps(self.options)
    }

    fn step(&mut self, style: StepDirection, beat: Beats, meant: Beats, shift: Micros) -> SteeringOrder {
        self.used_beat = beat;
        self.facing = style.facing().unwrap_or(self.facing);
        let tick = |beat: Beats| -> Ticks { self.grid.tick_at(self.grid().time_of(beat.ticks()) + shift) };
        SteeringOrder::Step(Step { style, at: tick(beat), meant: tick(meant) })
    }

    fn stroke_due(&self) -> Option<Micros> {
        let stroke = self.strokes.front()?;
        Some(self.moments.certain(if stroke.owes_first_step() {
            stroke.start + self.options.to_song_time(ROLLOVER)
        } else {
            self.grid().half_past(stroke.next_beat) + stroke.shift
        }))
    }

    fn waiting_due(&self) -> Option<Micros> {
        self.waiting.map(|_| self.moments.certain(self.grid().half_past(self.used_beat)))
    }
}
