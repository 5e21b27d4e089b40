//! Follows which keys are down, and gives each body her strokes.

use super::lane::{BodyStrokes, PendingStep, StrokeEnd};
use super::{BeatGrid, Control};
use crate::units::{Body, Direction, EightWayDirection, Micros, RuleOptions, SteeringOrder, Trio};

#[derive(Clone, Copy, Debug)]
struct Held {
    control: Control,
    /// The moment when it went down, for each body that it concerns.
    since: Trio<Micros>,
    /// Rule 6: the aims from before this direction turned anybody.
    undo: Option<Trio<Direction>>,
}

/// Turns keys into orders. They depend only on the keys and their times, never on how often it is advanced.
#[derive(Debug)]
pub struct StrokeReader {
    options: RuleOptions,
    /// The controls that are down, oldest first.
    held: Vec<Held>,
    lanes: Trio<BodyStrokes>,
}

impl StrokeReader {
    pub fn new(grid: BeatGrid) -> Self {
        let lanes = Trio::from_fn(|_| BodyStrokes::new(grid));
        Self { options: RuleOptions::default(), held: Vec::with_capacity(64), lanes }
    }

    pub fn set_options(&mut self, options: RuleOptions) {
        self.options = options;
        for lane in &mut self.lanes.0 {
            lane.set_options(options);
        }
    }

    /// Takes note of a turn that the player did not make.
    pub fn face(&mut self, body: Body, facing: Direction) {
        self.lanes[body].face(facing);
    }

    /// Passes `obey` every order that is certain by `now`, in the order that they became so.
    pub fn advance(&mut self, now: Micros, obey: &mut impl FnMut(Body, SteeringOrder)) {
        while let Some((due, body)) = self.next_due().filter(|&(due, _)| due <= now) {
            if let Some(step) = self.lanes[body].decide(due) {
                obey(body, step);
            }
            // A dancer's press lifts by itself, however long her foot stays.
            let holding = self.held.len();
            self.held.retain(|held| !(held.control.is_once() && held.control.concerns(body)));
            if self.held.len() < holding {
                self.lanes[body].end_as_tap();
                obey(body, SteeringOrder::Lean(None));
            }
            self.settle(body, obey);
        }
    }

    /// Takes a key's press or release. Times must not decrease from one call to the next.
    pub fn key(
        &mut self,
        time: Micros,
        control: Control,
        is_down: bool,
        obey: &mut impl FnMut(Body, SteeringOrder),
    ) {
        self.advance(time, obey);
        if self.is_down(control) == is_down {
            return;
        }
        let moments = Trio::from_fn(|body| match control.concerns(body) {
            true => self.lanes[body].moments.of(time, is_down, self.options),
            false => time,
        });
        let lifted = self.held.iter().position(|held| held.control == control).map(|at| self.held.remove(at));
        if is_down {
            self.press(control, moments, obey);
        }
        let mut has_slipped = false;
        for body in Body::ALL.into_iter().filter(|&body| control.concerns(body)) {
            let ending = lifted
                .map_or(StrokeEnd::Superseded, |held| StrokeEnd::Lifted { held_since: held.since[body] });
            has_slipped |= self.steer(body, moments[body], ending, obey);
        }
        // An arrow that only brushed the last body key was meant alone.
        if has_slipped {
            self.turn_if_alone(obey);
        }
    }

    pub fn intent(&self, body: Body) -> Option<PendingStep> {
        self.lanes[body].intent()
    }

    fn is_down(&self, control: Control) -> bool {
        self.held.iter().any(|held| held.control == control)
    }

    fn press(&mut self, control: Control, since: Trio<Micros>, obey: &mut impl FnMut(Body, SteeringOrder)) {
        self.held.push(Held { control, since, undo: None });
        if let Control::Direction(_) = control {
            self.turn_if_alone(obey);
        } else if let Control::Body(_) = control
            && let Some(oldest) = self.held.iter_mut().rev().filter_map(|held| held.undo.take()).last()
        {
            self.aim(oldest, obey);
        }
    }

    /// Brings her stroke into line with the keys, and returns whether the last one was a slip.
    fn steer(
        &mut self,
        body: Body,
        moment: Micros,
        ending: StrokeEnd,
        obey: &mut impl FnMut(Body, SteeringOrder),
    ) -> bool {
        let heading = self.heading(body);
        let is_press = matches!(ending, StrokeEnd::Superseded);
        let is_turning = self.is_down(Control::Turn(body));
        let is_strafing = self.is_down(Control::Strafe(body));
        let lane = &mut self.lanes[body];
        let wanted = heading.filter(|_| !is_turning);
        let mut has_slipped = false;
        if lane.held() != wanted {
            has_slipped = lane.end(moment, ending);
            if let Some(heading) = wanted {
                lane.begin(heading, moment, is_press);
            }
            obey(body, SteeringOrder::Lean(wanted));
        }
        if is_strafing {
            lane.strafe();
        }
        if let Some(heading) = heading.filter(|_| is_turning && is_press) {
            lane.aim = heading.direction;
        }
        self.settle(body, obey);
        has_slipped
    }

    /// Rule 4: the newest direction wins. One across it from the same moment can make a diagonal.
    fn heading(&self, body: Body) -> Option<EightWayDirection> {
        let is_key_down = self.is_down(Control::Body(body));
        let hers = |held: &Held| Some((held.control.direction_for(body, is_key_down)?, held.since[body]));
        let mut newest_first = self.held.iter().rev().filter_map(hers);
        let (direction, moment) = newest_first.next()?;
        let aside = newest_first
            .find(|&(other, since)| self.options.diagonals && since == moment && other.is_across(direction));
        Some(EightWayDirection { direction, aside: aside.map(|(other, _)| other) })
    }

    /// Rule 6: with no body key down, the newest direction turns those who moved last.
    fn turn_if_alone(&mut self, obey: &mut impl FnMut(Body, SteeringOrder)) {
        let is_alone = !Body::ALL.into_iter().any(|body| self.is_down(Control::Body(body)));
        let before = Trio::from_fn(|body| self.lanes[body].aim);
        let turned = self.moved_last();
        if is_alone
            && let Some(Held { control: Control::Direction(direction), undo, .. }) = self.held.last_mut()
        {
            *undo = Some(before);
            let aims = Trio::from_fn(|body| if turned[body] { *direction } else { before[body] });
            self.aim(aims, obey);
        }
    }

    /// Returns the bodies whose strokes overlapped the last one and ended on the same beat. At first that is all three.
    fn moved_last(&self) -> Trio<bool> {
        let moves = self.lanes.iter().filter_map(|(_, lane)| lane.last_move);
        let Some(last) = moves.max_by_key(|latest| (latest.last_beat, latest.start)) else {
            return Trio([true; 3]);
        };
        Trio::from_fn(|body| {
            self.lanes[body].last_move.is_some_and(|hers| {
                hers.last_beat == last.last_beat && (hers.start == last.start || hers.end > last.start)
            })
        })
    }

    fn aim(&mut self, aims: Trio<Direction>, obey: &mut impl FnMut(Body, SteeringOrder)) {
        for (body, &aim) in aims.iter() {
            let lane = &mut self.lanes[body];
            if std::mem::replace(&mut lane.aim, aim) != aim
                && let Some(turn) = lane.turn()
            {
                obey(body, turn);
            }
        }
    }

    /// Turns her to her aim once her steps are done, so that a late step does not undo a turn.
    fn settle(&mut self, body: Body, obey: &mut impl FnMut(Body, SteeringOrder)) {
        let lane = &mut self.lanes[body];
        if lane.is_idle()
            && let Some(turn) = lane.turn()
        {
            obey(body, turn);
        }
    }

    fn next_due(&self) -> Option<(Micros, Body)> {
        self.lanes.iter().filter_map(|(body, lane)| Some((lane.due()?, body))).min_by_key(|&(due, _)| due)
    }
}
