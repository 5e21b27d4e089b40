//! Halting: to rest, to turn round, or to open a find.

use super::{Course, Event, March, Setting, Thing, place_in_file};
use crate::rules::Body;

const CURIO_HEALS: i32 = 3;

impl March {
    pub(super) fn resume(&mut self) {
        self.halts_next = false;
        if !std::mem::replace(&mut self.is_marching, true) {
            self.events.push(Event::Resumed);
            if self.has_carried_over {
                self.carry_over();
            }
            self.match_moves();
        }
    }

    pub(super) fn halt(&mut self) {
        let is_played = |body| self.note(self.step, body).is_some_and(|note| note.verdict.is_some());
        if self.is_over() {
            return;
        }
        if !self.is_marching {
            if self.is_safe() && (self.course.setting != Setting::Start || self.is_going_back()) {
                self.turn_round();
                self.resume();
            }
        } else if Body::ALL.into_iter().any(is_played) {
            self.halts_next = true;
        } else {
            self.is_marching = false;
            self.events.push(Event::Halted);
            self.open_find();
        }
    }

    /// The file keeps its ground, and Moon goes to its other end.
    pub(super) fn turn_round(&mut self) {
        let last = self.course.steps() - 1;
        self.step = (last + 1 - self.step + place_in_file(Body::Hell)).min(last);
        (self.heading, self.strides.0) = (self.backward(), 0);
    }

    fn open_find(&mut self) {
        let is_in_reach = (self.step - Course::FIND_STEP).abs() <= 1 && self.opened_on.is_none();
        let Some(find) = self.course.find.filter(|_| is_in_reach) else { return };
        (self.opened_on, self.tally.streak) = (Some(self.beat), 0);
        self.events.push(Event::Opened(find));
        let by_health = |&body: &Body| self.party.hearts[body];
        let (weakest, strongest) =
            (Body::ALL.into_iter().min_by_key(by_health), Body::ALL.into_iter().max_by_key(by_health));
        if find.thing == Thing::Meal {
            Body::ALL.into_iter().for_each(|body| self.heal(body, 1));
        } else if !find.is_trap {
            weakest.into_iter().for_each(|body| self.heal(body, CURIO_HEALS));
        } else if let Some(body) = strongest.filter(|&body| self.party.hearts[body] > 1) {
            self.hurt(body);
        }
    }
}
