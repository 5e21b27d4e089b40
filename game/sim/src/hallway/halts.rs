//! Halting: to rest, to turn round, or to open a curio.

use super::{Course, CourseKind, HallwayEvent, March, place_in_file};
use crate::content::{Curio, CurioReward, ItemId};
use crate::units::{Beats, Body, Direction};

/// When a curio was opened, and with what.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenedCurio {
    pub opened_on: Beats,
    /// Which of the curio's answers was given, if any.
    pub answer: Option<usize>,
}

impl March {
    pub fn curio(&self) -> Option<&Curio> {
        self.party.content.curio(self.course.find?.thing)
    }

    /// Returns the provisions that can be offered to the curio with Up and with Down.
    pub fn offerings(&self) -> [Option<ItemId>; 2] {
        [0, 1].map(|answer| self.party.content.item_named(&self.curio()?.answers[answer].0).ok())
    }

    /// Returns the curio's reward, once it has been opened.
    pub fn reward(&self) -> Option<&CurioReward> {
        Some(self.curio()?.reward(self.opened_curio?.answer, self.course.find?.is_trap))
    }

    pub(super) fn resume(&mut self) {
        self.halts_next = false;
        self.is_choosing = false;
        self.found_on = None;
        if !std::mem::replace(&mut self.is_marching, true) {
            self.events.push(HallwayEvent::Resumed);
            if self.has_carried_over {
                self.carry_over();
            }
            self.match_moves();
        }
    }

    pub(super) fn halt(&mut self) {
        let is_played = |body| self.cue(self.step, body).is_some_and(|cue| cue.verdict.is_some());
        if self.is_over() {
            return;
        }
        if !self.is_marching {
            if self.is_safe() && (self.course.setting != CourseKind::Start || self.is_going_back()) {
                self.turn_round();
                self.resume();
            }
        } else if Body::ALL.into_iter().any(is_played) {
            self.halts_next = true;
        } else {
            self.is_marching = false;
            self.events.push(HallwayEvent::Halted);
            self.reach_curio();
        }
    }

    /// Reverses the march. The bodies cover the same steps, with Moon at the other end.
    pub(super) fn turn_round(&mut self) {
        let last = self.course.steps() - 1;
        self.step = (last + 1 - self.step + place_in_file(Body::Hell)).min(last);
        self.heading = self.backward();
        self.strides.0 = 0;
    }

    /// Acts on the curio. Up and Down offer a provision, back searches it with bare hands, and onward leaves it.
    pub(super) fn choose(&mut self, way: Direction) {
        match way {
            Direction::Up | Direction::Down => {
                if self.offerings()[way as usize].is_some_and(|item| self.party.pack.take(item)) {
                    self.open_curio(Some(way as usize));
                }
            }
            _ if way == self.heading => self.resume(),
            _ => self.open_curio(None),
        }
    }

    /// Whether to march on from a curio. That waits for whole bars, so that the last segment still falls on the phrase.
    pub(super) fn is_done_with_curio(&self) -> bool {
        self.found_on.zip(self.opened_curio).is_some_and(|(found_on, opened_curio)| {
            self.beat >= opened_curio.opened_on + self.party.content.rules.hallway.curio_time
                && (self.beat - found_on).within_bar() == 0
        })
    }

    /// Stops at the curio if they are beside it. It opens at once if they have nothing to offer it.
    fn reach_curio(&mut self) {
        if self.course.find.is_some()
            && self.opened_curio.is_none()
            && (self.step - Course::CURIO_STEP).abs() <= self.party.content.rules.hallway.curio_reach
        {
            self.found_on = Some(self.beat);
            self.is_choosing =
                self.offerings().into_iter().flatten().any(|item| self.party.pack.count(item) > 0);
            if !self.is_choosing {
                self.open_curio(None);
            }
        }
    }

    fn open_curio(&mut self, answer: Option<usize>) {
        let content = self.party.content.clone();
        let Some((find, curio)) = self.course.find.and_then(|find| Some((find, content.curio(find.thing)?)))
        else {
            return;
        };
        self.opened_curio = Some(OpenedCurio { opened_on: self.beat, answer });
        self.is_choosing = false;
        if content.rules.hallway.curios_end_streaks {
            self.tally.streak = 0;
        }
        self.events.push(HallwayEvent::Opened { bites: find.is_trap && answer.is_none() });
        self.party.reward(curio.reward(answer, find.is_trap));
    }
}
