//! The trio's way along a course, beat by beat.
//!
//! One beat is open at a time, from half a beat before it to half a beat after. On the beat each body
//! is at the near edge of her step, and when it closes she is over the middle, where hazards stand.

use super::course::Chart;
use super::held::{HeldControls, arrow_of};
use super::judge::{BeatMove, Stroke};
use super::{Course, CourseKind, Cue, CueTally, HallwayEvent, HallwayFoe, HallwayOptions, OpenedCurio};
use crate::party::{FormationFlags, Party};
use crate::rhythm::{BeatGrid, Control};
use crate::units::{Beats, Body, Direction, Micros, Ticks, Trio};

/// A walk along one course. Its events depend only on the keys and their times, never on how often it is advanced.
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
    pub tally: CueTally,
    pub foes: Vec<HallwayFoe>,
    pub opened_curio: Option<OpenedCurio>,
    /// Whether they stand at the curio, so that the next arrow says what to do with it.
    pub is_choosing: bool,
    /// The events since the client last cleared them.
    pub events: Vec<HallwayEvent>,
    pub(super) grid: BeatGrid,
    pub(super) chart: Chart,
    pub(super) strokes: Trio<Option<Stroke>>,
    pub(super) moved: Trio<Option<BeatMove>>,
    pub(super) hurt_on: Trio<Option<Beats>>,
    held: HeldControls,
    /// The first of the keys that last went down together.
    moment: Option<Micros>,
    pub(super) has_carried_over: bool,
    /// Whether the player's step chart has had its say on the hazards.
    pub(super) has_passage: bool,
    /// Whether to halt on the next beat, because a halt came after this beat's cues were played.
    pub(super) halts_next: bool,
    /// The beat on which they halted at the curio, until they go on.
    pub(super) found_on: Option<Beats>,
}

impl March {
    /// Starts a march whose first step is on `beat`. A course that [`Course::chart`] refuses has no cues.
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
            foes: HallwayFoe::all_in(&course, &party.content),
            now: grid.time_of(beat.ticks()),
            step: 0,
            is_marching: true,
            strides: (1, 1),
            tally: CueTally::default(),
            opened_curio: None,
            is_choosing: false,
            found_on: None,
            events: Vec::with_capacity(256),
            strokes: Trio::default(),
            moved: Trio::default(),
            hurt_on: Trio::default(),
            held: HeldControls::new(),
            moment: None,
            has_carried_over: false,
            has_passage: false,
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

    pub fn cue(&self, step: i32, body: Body) -> Option<Cue> {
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

    /// Whether the course has no hazards, so that they may run and turn round.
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

    /// Takes a key's press or release. Times must not decrease from one call to the next.
    pub fn key(&mut self, time: Micros, control: Control, is_down: bool) {
        self.advance(time);
        if self.held.is_down(control) == is_down || self.party.has_fallen() {
            return;
        }
        if let Some(held_since) = self.held.release(control) {
            for body in Body::ALL {
                if self.held.request(body, self.options).map(|request| request.dodge) != self.stroke_of(body)
                {
                    self.end_stroke(body, time, held_since);
                }
            }
            return;
        }
        self.moment.take_if(|first| time - *first > self.options.moment);
        let moment = *self.moment.get_or_insert(time);
        let before = Trio::from_fn(|body| self.held.request(body, self.options));
        self.held.press(control, moment);
        if let Some(way) = arrow_of(control).filter(|_| self.is_choosing) {
            if self.is_new_press(control, moment) {
                self.choose(way);
            }
            return;
        }
        for body in Body::ALL {
            if let Some(request) =
                self.held.request(body, self.options).filter(|&request| Some(request) != before[body])
            {
                self.begin_stroke(body, request, moment, time);
            }
        }
        match arrow_of(control) {
            Some(way) if way == self.heading => self.resume(),
            Some(Direction::Left | Direction::Right) if self.is_new_press(control, moment) => self.halt(),
            _ => {}
        }
    }

    /// Takes a key that was down before they arrived. It can make them run, but is not a press.
    pub fn hold(&mut self, control: Control) {
        self.held.press(control, self.now - self.options.moment);
    }

    /// Whether this is the first control of its arrow in `moment`. One arrow may arrive once for each selected body.
    fn is_new_press(&self, control: Control, moment: Micros) -> bool {
        self.held.pressed_at(moment).filter(|&other| arrow_of(other) == arrow_of(control)).count() == 1
    }

    /// Returns when the open beat closes. That waits for a chord that began on it.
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
            let rules = self.party.content.rules.hallway;
            for body in Body::ALL {
                let mut her = self.party.on(body);
                her.heal(rules.camp_heals);
                her.calm(rules.camp_calms);
            }
        }
        let runs =
            self.is_safe() && self.course.setting == CourseKind::Hallway && self.held.holds(self.heading);
        self.strides = (
            if goes { self.strides.1 } else { 0 },
            if runs { self.party.content.rules.hallway.run_speed } else { 1 },
        );
        self.beat = self.beat + Beats::ONE;
        self.moved = Trio::default();

        let has_arrived =
            goes && self.course.setting != CourseKind::Hallway && self.step == self.course.steps() / 2;
        if std::mem::take(&mut self.halts_next) || has_arrived {
            self.halt();
            // There is no way out behind the start.
            if self.course.setting == CourseKind::Start && self.is_going_back() {
                self.turn_round();
            }
        } else if self.is_done_with_curio() {
            self.resume();
        }
    }

    fn take_steps(&mut self) {
        let before = self.step;
        let end = self.course.steps();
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
            let is_clean = self.tally.is_clean(&self.party.content.rules.hallway);
            self.events.push(HallwayEvent::Cleared { is_clean });
            let content = self.party.content.clone();
            for body in Body::ALL.into_iter().filter(|_| is_clean) {
                self.party.perform(&content.items.clean_run, body);
            }
        }
    }

    /// Runs each body's conditions for a beat. In single file they are always together and in line.
    fn pass_beat(&mut self, goes: bool) {
        for body in Body::ALL {
            self.party[body].stance = FormationFlags {
                is_together: true,
                is_in_line: true,
                is_parked: !goes,
                is_in_groove: self.party.groove.level() > 0
                    || self
                        .party
                        .content
                        .rules
                        .streak
                        .is_some_and(|streak| self.tally.streak >= streak.hallway_cues),
                beat: self.beat,
                ..FormationFlags::default()
            };
            if !self.is_over() {
                self.party.on(body).pass_beat();
            }
        }
    }
}
