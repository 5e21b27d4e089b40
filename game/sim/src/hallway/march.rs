//! The trio's way along a course, beat by beat.
//!
//! One beat is open at a time, from half a beat before it to half a beat after. On the beat each body
//! is at the near edge of her step, and when it closes she is over the middle, where hazards stand.

use super::course::Chart;
use super::hands::{HeldControls, arrow_of};
use super::judge::{Made, Stroke};
use super::{Course, CourseKind, Cue, HallwayEvent, HallwayOptions, HallwayTally, OpenedCurio};
use crate::party::{Party, Stance};
use crate::rhythm::{BeatGrid, Control};
use crate::units::{Beats, Body, Direction, Micros, Ticks, Trio};

/// Steps a beat, when fast-forwarding.
const RUN: i32 = 4;
/// What a camp's fire does in a beat: HP given, and stress taken.
const WARMTH: (i32, i32) = (10, 5);
/// Cues passed in a row that make a groove.
const GROOVE: u32 = 4;

/// The events depend only on the keys and their times, never on how often it is advanced.
#[derive(Debug)]
pub struct March {
    pub course: Course,
    pub options: HallwayOptions,
    pub party: Party,
    /// The way that they walk: right, or left on the way back.
    pub heading: Direction,
    pub now: Micros,
    /// The open beat, and the leader's step on it, counted the way that they walk.
    pub beat: Beats,
    pub step: i32,
    pub is_marching: bool,
    /// The steps taken on the beat before, and to be taken on this one if they march.
    pub strides: (i32, i32),
    pub tally: HallwayTally,
    pub search: Option<OpenedCurio>,
    /// They stand at the find, and the next arrow says what to do with it.
    pub is_choosing: bool,
    /// Grows until whoever shows the game clears it.
    pub events: Vec<HallwayEvent>,
    pub(super) grid: BeatGrid,
    pub(super) chart: Chart,
    pub(super) strokes: Trio<Option<Stroke>>,
    pub(super) made: Trio<Option<Made>>,
    pub(super) hurt_on: Trio<Option<Beats>>,
    hands: HeldControls,
    /// The first of the keys that last went down together.
    moment: Option<Micros>,
    pub(super) has_carried_over: bool,
    /// A halt that came after this beat's notes were played waits for the next.
    pub(super) halts_next: bool,
    /// When they halted at the find, until they go on.
    pub(super) found_on: Option<Beats>,
}

impl March {
    /// They take their first step on `beat`. A course that [`Course::chart`] refuses has no notes.
    pub fn new(
        course: Course,
        heading: Direction,
        party: Party,
        options: HallwayOptions,
        grid: BeatGrid,
        beat: Beats,
    ) -> Self {
        Self {
            chart: course.chart().unwrap_or_default(),
            now: grid.time_of(beat.ticks()),
            step: 0,
            is_marching: true,
            strides: (1, 1),
            tally: HallwayTally::default(),
            search: None,
            is_choosing: false,
            found_on: None,
            events: Vec::with_capacity(256),
            strokes: Trio::default(),
            made: Trio::default(),
            hurt_on: Trio::default(),
            hands: HeldControls::new(),
            moment: None,
            has_carried_over: false,
            halts_next: false,
            course,
            options,
            party,
            heading,
            grid,
            beat,
        }
    }

    /// Puts them where they rest in a room, as if they had walked in.
    pub fn at_rest(self) -> Self {
        Self { step: self.course.steps() / 2, is_marching: false, strides: (0, 1), ..self }
    }

    pub fn note(&self, step: i32, body: Body) -> Option<Cue> {
        self.chart.get(usize::try_from(step).ok()?)?[body]
    }

    /// Whether they have walked off its end, or all fallen.
    pub fn is_over(&self) -> bool {
        self.step >= self.course.steps() || self.party.has_fallen()
    }

    /// Whether they will take this beat's steps, as things stand.
    pub fn is_under_way(&self) -> bool {
        self.is_marching && !self.is_waiting() && !self.party.has_fallen()
    }

    pub fn is_going_back(&self) -> bool {
        self.heading == Direction::Left
    }

    pub fn backward(&self) -> Direction {
        if self.is_going_back() { Direction::Right } else { Direction::Left }
    }

    /// With nothing in the way they may run, and turn round.
    pub fn is_safe(&self) -> bool {
        self.course.hazards.is_empty()
    }

    /// Plays everything up to `now`.
    pub fn advance(&mut self, now: Micros) {
        loop {
            let due = if self.has_carried_over {
                self.closing_time()
            } else {
                self.grid.time_of(self.beat.ticks() - Ticks::QUARTER_BEAT)
            };
            self.now = self.now.max(due.min(now));
            if due > now {
                return;
            }
            self.has_carried_over ^= true;
            if !self.has_carried_over {
                self.close_beat();
            } else if self.is_marching {
                self.carry_over();
            }
        }
    }

    /// A key goes down or up. Times must not fall from one call to the next.
    pub fn key(&mut self, time: Micros, control: Control, is_down: bool) {
        self.advance(time);
        if self.hands.is_down(control) == is_down || self.party.has_fallen() {
            return;
        }
        if let Some(held_since) = self.hands.release(control) {
            for body in Body::ALL {
                if self.hands.wish(body, self.options).map(|wish| wish.dodge) != self.stroke_of(body) {
                    self.end_stroke(body, time, held_since);
                }
            }
            return;
        }
        self.moment.take_if(|first| time - *first > self.options.moment);
        let moment = *self.moment.get_or_insert(time);
        let before = Trio::from_fn(|body| self.hands.wish(body, self.options));
        self.hands.press(control, moment);
        if let Some(way) = arrow_of(control).filter(|_| self.is_choosing) {
            return if self.is_new_press(control, moment) {
                self.choose(way)
            };
        }
        for body in Body::ALL {
            if let Some(wish) = self.hands.wish(body, self.options).filter(|&wish| Some(wish) != before[body])
            {
                self.begin_stroke(body, wish, moment, time);
            }
        }
        match arrow_of(control) {
            Some(way) if way == self.heading => self.resume(),
            Some(Direction::Left | Direction::Right) if self.is_new_press(control, moment) => self.halt(),
            _ => {}
        }
    }

    /// A key that was down before they arrived. It can hurry them on, but is no press.
    pub fn hold(&mut self, control: Control) {
        self.hands.press(control, self.now - self.options.moment);
    }

    /// One arrow may arrive as a control for each selected body.
    fn is_new_press(&self, control: Control, moment: Micros) -> bool {
        self.hands.pressed_at(moment).filter(|&other| arrow_of(other) == arrow_of(control)).count() == 1
    }

    /// A chord that began on this beat is finished on it.
    fn closing_time(&self) -> Micros {
        let half_past = self.grid.half_past(self.beat);
        let chord = self.moment.filter(|&first| first < half_past);
        chord.map_or(half_past, |first| half_past.max(first + self.options.moment + Micros(1)))
    }

    fn close_beat(&mut self) {
        let goes = self.is_under_way();
        self.pass_beat(goes);
        if goes {
            self.land_hazards();
            self.take_steps();
        } else if self.course.setting == CourseKind::Camp {
            for body in Body::ALL {
                let mut her = self.party.on(body);
                her.heal(WARMTH.0);
                her.calm(WARMTH.1);
            }
        }
        let runs =
            self.is_safe() && self.course.setting == CourseKind::Hallway && self.hands.holds(self.heading);
        self.strides = (if goes { self.strides.1 } else { 0 }, if runs { RUN } else { 1 });
        (self.beat, self.made) = (self.beat + Beats::ONE, Trio::default());

        let has_arrived =
            goes && self.course.setting != CourseKind::Hallway && self.step == self.course.steps() / 2;
        if std::mem::take(&mut self.halts_next) || has_arrived {
            self.halt();
            // There is no way out behind the start.
            if self.course.setting == CourseKind::Start && self.is_going_back() {
                self.turn_round();
            }
        } else if self.is_done_searching() {
            self.resume();
        }
    }

    fn take_steps(&mut self) {
        let (before, end) = (self.step, self.course.steps());
        self.step += self.strides.1;
        if self.course.setting != CourseKind::Hallway || before >= end || self.party.has_fallen() {
            return;
        }
        if before / Course::SEGMENT != self.step / Course::SEGMENT {
            self.tally.segments += 1;
            self.events.push(HallwayEvent::Crossed);
            self.party.cross_segment();
        }
        if self.step >= end && !self.is_safe() && !self.party.has_fallen() {
            let is_clean = self.tally.is_clean();
            self.events.push(HallwayEvent::Cleared { is_clean });
            let content = self.party.content.clone();
            for body in Body::ALL.into_iter().filter(|_| is_clean) {
                self.party.perform(&content.items.clean_run, body);
            }
        }
    }

    /// In single file they are always together and in line.
    fn pass_beat(&mut self, goes: bool) {
        for body in Body::ALL {
            self.party[body].stance = Stance {
                is_together: true,
                is_in_line: true,
                is_parked: !goes,
                is_in_groove: self.tally.streak >= GROOVE,
                beat: self.beat,
                ..Stance::default()
            };
            if !self.is_over() {
                self.party.on(body).pass_beat();
            }
        }
    }
}
