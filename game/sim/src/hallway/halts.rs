//! Halting: to rest, to turn round, or to open a find.

use super::{Course, CourseKind, HallwayEvent, March, place_in_file};
use crate::content::{Curio, ItemId, Reward};
use crate::units::{Beats, Body, Direction};

/// What became of a find.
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

    /// The provisions that the find answers to, for Up and for Down.
    pub fn offerings(&self) -> [Option<ItemId>; 2] {
        [0, 1].map(|answer| self.party.content.item_named(&self.curio()?.answers[answer].0).ok())
    }

    /// What the find gave, once it has been opened.
    pub fn reward(&self) -> Option<&Reward> {
        Some(self.curio()?.reward(self.search?.answer, self.course.find?.is_trap))
    }

    pub(super) fn resume(&mut self) {
        (self.halts_next, self.is_choosing, self.found_on) = (false, false, None);
        if !std::mem::replace(&mut self.is_marching, true) {
            self.events.push(HallwayEvent::Resumed);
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
            if self.is_safe() && (self.course.setting != CourseKind::Start || self.is_going_back()) {
                self.turn_round();
                self.resume();
            }
        } else if Body::ALL.into_iter().any(is_played) {
            self.halts_next = true;
        } else {
            self.is_marching = false;
            self.events.push(HallwayEvent::Halted);
            self.reach_find();
        }
    }

    /// The file keeps its ground, and Moon goes to its other end.
    pub(super) fn turn_round(&mut self) {
        let last = self.course.steps() - 1;
        self.step = (last + 1 - self.step + place_in_file(Body::Hell)).min(last);
        (self.heading, self.strides.0) = (self.backward(), 0);
    }

    /// Up and Down each offer a provision, the way back searches with bare hands, and the way on leaves it.
    pub(super) fn choose(&mut self, way: Direction) {
        match way {
            Direction::Up | Direction::Down => {
                if self.offerings()[way as usize].is_some_and(|item| self.party.pack.take(item)) {
                    self.open_find(Some(way as usize));
                }
            }
            _ if way == self.heading => self.resume(),
            _ => self.open_find(None),
        }
    }

    /// They march on after whole bars, so that the pay-off still falls on the phrase.
    pub(super) fn is_done_searching(&self) -> bool {
        self.found_on.zip(self.search).is_some_and(|(found_on, search)| {
            self.beat >= search.opened_on + Beats::BAR && (self.beat - found_on).within_bar() == 0
        })
    }

    /// With nothing to offer it, there is nothing to choose.
    fn reach_find(&mut self) {
        if self.course.find.is_some() && self.search.is_none() && (self.step - Course::FIND_STEP).abs() <= 1 {
            self.found_on = Some(self.beat);
            self.is_choosing =
                self.offerings().into_iter().flatten().any(|item| self.party.pack.count(item) > 0);
            if !self.is_choosing {
                self.open_find(None);
            }
        }
    }

    fn open_find(&mut self, answer: Option<usize>) {
        let content = self.party.content.clone();
        let Some((find, curio)) = self.course.find.and_then(|find| Some((find, content.curio(find.thing)?)))
        else {
            return;
        };
        (self.search, self.is_choosing, self.tally.streak) =
            (Some(OpenedCurio { opened_on: self.beat, answer }), false, 0);
        self.events.push(HallwayEvent::Opened { bites: find.is_trap && answer.is_none() });
        self.party.reward(curio.reward(answer, find.is_trap));
    }
}
