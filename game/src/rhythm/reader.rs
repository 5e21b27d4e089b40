//! Follows which keys are down, and gives each body her strokes.

use super::Pulse;
use super::lane::{Ending, Intent, Lane};
use super::moments::Moments;
use crate::rules::{Body, Direction, Micros, Trio};
use crate::sim::Order;

/// A key that steers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Body(Body),
    Direction(Direction),
}

#[derive(Clone, Copy, Debug)]
struct Held {
    control: Control,
    since: Micros,
    /// Rule 6: the aims from before this direction turned anybody.
    undo: Option<Trio<Direction>>,
}

/// The orders depend only on the keys and their times, never on how often it is advanced.
#[derive(Debug)]
pub struct Reader {
    pulse: Pulse,
    moments: Moments,
    /// Oldest first.
    held: Vec<Held>,
    lanes: Trio<Lane>,
}

impl Reader {
    pub fn new(pulse: Pulse) -> Self {
        Self { pulse, moments: Moments::default(), held: Vec::with_capacity(7), lanes: Trio::default() }
    }

    /// Gives every order that is certain by `now`, in the order that they became so.
    pub fn advance(&mut self, now: Micros, obey: &mut impl FnMut(Body, Order)) {
        while let Some((due, body)) = self.next_due().filter(|&(due, _)| due <= now) {
            let lane = &mut self.lanes[body];
            if let Some(step) = lane.decide(due, &self.moments, self.pulse) {
                obey(body, step);
            }
            self.settle(body, obey);
        }
    }

    /// A key goes down or up. Times must not fall from one call to the next.
    pub fn key(&mut self, time: Micros, control: Control, is_down: bool, obey: &mut impl FnMut(Body, Order)) {
        self.advance(time, obey);
        if self.is_down(control) == is_down {
            return;
        }
        let moment = self.moments.of(time, is_down);
        let ending = match self.held.iter().position(|held| held.control == control) {
            Some(index) => Ending::Lifted { held_since: self.held.remove(index).since },
            None => {
                self.press(control, moment, obey);
                Ending::Superseded
            }
        };
        let mut has_slipped = false;
        for body in Body::ALL {
            // Rule 4: the newest direction wins.
            let wanted = self.newest_direction().filter(|_| self.is_down(Control::Body(body)));
            let lane = &mut self.lanes[body];
            if lane.held() != wanted {
                has_slipped |= lane.end(moment, ending, self.pulse);
                if let Some(direction) = wanted {
                    lane.begin(direction, moment, is_down, self.pulse);
                }
                obey(body, Order::Lean(wanted));
                self.settle(body, obey);
            }
        }
        // An arrow that only brushed the last body key was meant alone.
        if has_slipped {
            self.turn_if_alone(obey);
        }
    }

    pub fn is_down(&self, control: Control) -> bool {
        self.held.iter().any(|held| held.control == control)
    }

    pub fn intent(&self, body: Body) -> Option<Intent> {
        self.lanes[body].intent(self.pulse)
    }

    fn press(&mut self, control: Control, since: Micros, obey: &mut impl FnMut(Body, Order)) {
        self.held.push(Held { control, since, undo: None });
        if let Control::Direction(_) = control {
            self.turn_if_alone(obey);
        } else if let Some(oldest) = self.held.iter_mut().rev().filter_map(|held| held.undo.take()).last() {
            self.aim(oldest, obey);
        }
    }

    /// Rule 6: with no body key down, the newest direction turns those who moved last.
    fn turn_if_alone(&mut self, obey: &mut impl FnMut(Body, Order)) {
        let is_alone = !Body::ALL.into_iter().any(|body| self.is_down(Control::Body(body)));
        let (before, turned) = (Trio::from_fn(|body| self.lanes[body].aim), self.moved_last());
        if is_alone
            && let Some(Held { control: Control::Direction(direction), undo, .. }) = self.held.last_mut()
        {
            *undo = Some(before);
            let aims = Trio::from_fn(|body| if turned[body] { *direction } else { before[body] });
            self.aim(aims, obey);
        }
    }

    /// Those whose strokes overlapped the last one and ended on the same beat; at first, all.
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

    fn aim(&mut self, aims: Trio<Direction>, obey: &mut impl FnMut(Body, Order)) {
        for (body, &aim) in aims.iter() {
            let lane = &mut self.lanes[body];
            if std::mem::replace(&mut lane.aim, aim) != aim
                && let Some(turn) = lane.turn()
            {
                obey(body, turn);
            }
        }
    }

    /// A step that was still to come when she was turned must not spoil that turn.
    fn settle(&mut self, body: Body, obey: &mut impl FnMut(Body, Order)) {
        let lane = &mut self.lanes[body];
        if lane.is_idle()
            && let Some(turn) = lane.turn()
        {
            obey(body, turn);
        }
    }

    fn newest_direction(&self) -> Option<Direction> {
        self.held.iter().rev().find_map(|held| match held.control {
            Control::Direction(direction) => Some(direction),
            Control::Body(_) => None,
        })
    }

    fn next_due(&self) -> Option<(Micros, Body)> {
        let dues =
            self.lanes.iter().filter_map(|(body, lane)| Some((lane.due(&self.moments, self.pulse)?, body)));
        dues.min_by_key(|&(due, _)| due)
    }
}
