//! Judges presses against the beat: strokes that begin on it, taps that accent it, and the round that calls the Trinity.

use super::{BeatGrid, CHORD_WINDOW, Control};
use crate::content::rules::RhythmRules;
use crate::units::{Beats, Body, Direction, Micros, RuleOptions, Ticks, Trio};

/// A body's key that is held for longer than this was meant for a stroke, and is no tap.
const LONGEST_TAP: Ticks = Ticks(18);
/// In free mode, presses this far apart still follow each other in a round.
const FREE_ROUND_GAP: Beats = Beats(2);
const NEVER: Beats = Beats(i64::MIN / 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeatPlay {
    /// She has begun a stroke, which counts if it has a beat.
    Stroke {
        body: Body,
        direction: Direction,
        beat: Option<Beats>,
    },
    /// Her key was tapped on the beat. Those who are `sharing` the accent include her.
    Accent {
        body: Body,
        sharing: Trio<bool>,
        beat: Beats,
    },
    OffBeat {
        body: Body,
        is_late: bool,
    },
    /// A round has been played and then all three, or a dancer has jumped on a bar line.
    Trinity,
}

/// A press, judged against its nearest beat.
#[derive(Clone, Copy, Debug)]
pub struct TimedPress {
    at: Micros,
    /// The time of the first of the keys that went down with it.
    moment: Micros,
    /// In free mode this only numbers the presses.
    beat: Beats,
    is_on_the_beat: bool,
    is_late: bool,
}

#[derive(Debug)]
pub struct BeatReader {
    grid: BeatGrid,
    last_press: Option<TimedPress>,
    /// The body keys that are down and may yet be taps.
    waiting: Trio<Option<TimedPress>>,
    /// The latest beat that was played, and who played on each of the four beats that end with it.
    beat: Beats,
    played: [Trio<bool>; 4],
    accented: Trio<bool>,
    /// The arrow that a dancer stepped on first on that beat.
    first_arrow: Option<Direction>,
    last_stroke: Option<TimedPress>,
    /// Presses off the beat have forfeited the beats up to these.
    taps_forfeited: Beats,
    strokes_forfeited: Beats,
    /// The beats that have been accented since any other press.
    accents_running: u32,
    last_tapped: Option<Body>,
}

impl BeatReader {
    pub fn new(grid: BeatGrid) -> Self {
        Self {
            grid,
            last_press: None,
            waiting: Trio::default(),
            beat: NEVER,
            played: Default::default(),
            accented: Trio::default(),
            first_arrow: None,
            last_stroke: None,
            taps_forfeited: NEVER,
            strokes_forfeited: NEVER,
            accents_running: 0,
            last_tapped: None,
        }
    }

    /// Judges a press at `time`. A key of a ragged chord is on the beat if the chord's first key was.
    pub fn time(&self, time: Micros, rules: &RhythmRules, options: RuleOptions) -> TimedPress {
        let chord = self.last_press.filter(|last| time - last.moment <= options.to_song_time(CHORD_WINDOW));
        if let Some(first) = chord.filter(|first| first.is_on_the_beat) {
            return TimedPress { at: time, ..first };
        }
        let moment = chord.map_or(time, |first| first.moment);
        let beat = self.grid.nearest_beat(time);
        if options.is_free {
            let follows = |last: &TimedPress| time - last.at <= self.grid.time_of(FREE_ROUND_GAP.ticks());
            let gap = if self.last_press.as_ref().is_some_and(follows) { Beats::ONE } else { Beats::BAR };
            return TimedPress {
                at: time,
                moment,
                beat: self.beat + gap,
                is_on_the_beat: true,
                is_late: false,
            };
        }
        let error = options.to_wall_time(time - self.grid.time_of(beat.ticks()));
        let window = if options.is_assisted { rules.assisted_window_ms } else { rules.window_ms };
        let is_on_the_beat = error.0.abs() <= Micros::from_millis(window.into()).0;
        TimedPress { at: time, moment, beat, is_on_the_beat, is_late: error.0 > 0 }
    }

    /// Takes a press of `control`. `held` has every control that is down.
    pub fn press(
        &mut self,
        press: TimedPress,
        control: Control,
        held: &[Control],
        options: RuleOptions,
        report: &mut impl FnMut(BeatPlay),
    ) {
        self.last_press = Some(press);
        let arrow =
            held.iter().rev().find_map(|&it| if let Control::Direction(way) = it { Some(way) } else { None });
        match (control, arrow) {
            (Control::Body(body), None) => self.waiting[body] = Some(press),
            (Control::Body(body), Some(direction)) | (Control::Own { body, direction, .. }, _) => {
                self.stroke(body, direction, press, options, report);
            }
            (Control::Direction(direction), _) => {
                for body in Body::ALL.into_iter().filter(|&body| held.contains(&Control::Body(body))) {
                    self.stroke(body, direction, press, options, report);
                }
            }
            (Control::Tap(body), _) => self.tap(body, press, true, report),
            (Control::Strafe(_) | Control::Turn(_), _) => return,
        }
        if press.is_on_the_beat && press.beat > self.strokes_forfeited {
            self.open(press.beat);
            if self.completes_round() || self.is_a_jump(control, options) {
                self.played[..3].fill(Trio::default());
                report(BeatPlay::Trinity);
            }
        }
    }

    pub fn release(&mut self, time: Micros, control: Control, report: &mut impl FnMut(BeatPlay)) {
        if let Control::Body(body) = control
            && let Some(press) = self.waiting[body].take()
            && time - press.at <= self.grid.time_of(LONGEST_TAP)
        {
            self.tap(body, press, false, report);
        }
    }

    /// Makes her stroke an accent too, and returns who shares it.
    pub fn accent_stroke(&mut self, body: Body) -> Trio<bool> {
        self.accented[body] = true;
        self.accented
    }

    /// Returns the bodies of the round that is under way at `time`, in order.
    pub fn round(&self, time: Micros) -> [Option<Body>; 3] {
        let mut round = [None; 3];
        let is_fresh = self
            .last_press
            .is_some_and(|last| self.grid.nearest_beat(time) <= self.grid.nearest_beat(last.at) + Beats::ONE);
        // The latest beat is still empty while its key waits to be a tap.
        let beats = if self.played[3] == Trio::default() { &self.played[..3] } else { &self.played[1..] };
        for body in beats.iter().rev().map_while(|&bodies| alone(bodies).filter(|_| is_fresh)) {
            if round.contains(&Some(body)) {
                break;
            }
            round = [Some(body), round[0], round[1]];
        }
        round
    }

    /// Whether her key went down on the beat, and will be an accent if it comes up before a direction is pressed.
    pub fn is_about_to_accent(&self, body: Body) -> bool {
        self.waiting[body].is_some_and(|press| {
            press.is_on_the_beat
                && press.beat > self.taps_forfeited
                && !(press.beat == self.beat && self.accented[body])
        })
    }

    /// Whether `press` follows a run of accents, or makes one.
    pub fn is_drumming(&self, press: TimedPress) -> bool {
        let is_together = press.is_on_the_beat && press.beat == self.beat;
        let makes_a_run =
            self.accents_running > 0 && press.is_on_the_beat && press.beat == self.beat + Beats::ONE;
        !is_together && (self.accents_running > 1 || makes_a_run)
    }

    fn stroke(
        &mut self,
        body: Body,
        direction: Direction,
        press: TimedPress,
        options: RuleOptions,
        report: &mut impl FnMut(BeatPlay),
    ) {
        self.waiting[body] = None;
        self.accents_running = 0;
        // One stroke off the beat loses only its own count. A second in the same beat is mashing.
        let is_repeated =
            self.last_stroke.is_some_and(|last| last.beat == press.beat && last.moment != press.moment);
        if is_repeated && !press.is_on_the_beat && !options.half_steps {
            self.forfeit_after(press, true);
        }
        self.last_stroke = Some(press);
        let counts = press.is_on_the_beat && press.beat > self.strokes_forfeited;
        if counts {
            self.open(press.beat);
            self.played[3][body] = true;
        }
        report(BeatPlay::Stroke { body, direction, beat: counts.then_some(press.beat) });
    }

    /// Judges a tap. One that `selects` may be getting ready for a stroke, so it never costs a stroke its count.
    fn tap(&mut self, body: Body, press: TimedPress, selects: bool, report: &mut impl FnMut(BeatPlay)) {
        let is_repeated = self.last_tapped.replace(body) == Some(body);
        if !press.is_on_the_beat || press.beat == self.beat && self.accented[body] {
            self.accents_running = 0;
            self.forfeit_after(press, !selects);
            if is_repeated || !selects {
                report(BeatPlay::OffBeat { body, is_late: press.is_late });
            }
        } else if press.beat > self.taps_forfeited && press.beat >= self.beat {
            self.open(press.beat);
            self.accents_running += u32::from(self.accented == Trio::default());
            self.accented[body] = true;
            self.played[3][body] = true;
            let sharing = Trio::from_fn(|other| self.accented[other] || self.is_waiting(other));
            report(BeatPlay::Accent { body, sharing, beat: press.beat });
        }
    }

    /// Forfeits the next beat that could count after `press`.
    fn forfeit_after(&mut self, press: TimedPress, includes_strokes: bool) {
        let next = if press.is_late || press.is_on_the_beat { press.beat + Beats::ONE } else { press.beat };
        self.taps_forfeited = self.taps_forfeited.max(next);
        if includes_strokes {
            self.strokes_forfeited = self.taps_forfeited;
        }
    }

    fn open(&mut self, beat: Beats) {
        if beat > self.beat {
            for _ in 0..(beat - self.beat).min(Beats::BAR).0 {
                self.played = [self.played[1], self.played[2], self.played[3], Trio::default()];
            }
            self.beat = beat;
            self.accented = Trio::default();
            self.first_arrow = None;
        }
    }

    fn is_waiting(&self, body: Body) -> bool {
        self.waiting[body].is_some_and(|press| press.is_on_the_beat && press.beat == self.beat)
    }

    /// Keys that are still down count, so that the Trinity comes with the press and not with the release.
    fn completes_round(&self) -> bool {
        let round = [0, 1, 2].map(|beat| alone(self.played[beat]));
        Body::ALL
            .into_iter()
            .all(|body| round.contains(&Some(body)) && (self.played[3][body] || self.is_waiting(body)))
    }

    /// Whether `control` is a dancer's second arrow on a bar line.
    fn is_a_jump(&mut self, control: Control, options: RuleOptions) -> bool {
        let Control::Own { body, direction, .. } = control else { return false };

        let is_on_a_bar_line = options.is_free || self.beat.within_bar() == 0;
        options.is_danced(body)
            && self.first_arrow.replace(direction).is_some_and(|first| first != direction)
            && is_on_a_bar_line
    }
}

fn alone(bodies: Trio<bool>) -> Option<Body> {
    let mut played = Body::ALL.into_iter().filter(|&body| bodies[body]);
    played.next().filter(|_| played.next().is_none())
}
