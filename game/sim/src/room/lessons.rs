//! The garden's lessons in rhythm. Each keeps a stone whole until it has been done, or the player plainly cannot do it.
//!
//! The accent has the room's first stone, and begins when that is hit. The others have the last, and begin when the
//! rest are broken.

use super::RoomSim;
use crate::party::GrooveTally;
use crate::units::Ticks;
use crate::world::TutorialStep;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RhythmLessons {
    finished: usize,
    open: Option<OpenLesson>,
}

#[derive(Clone, Copy, Debug)]
struct OpenLesson {
    /// The run's tally when it began.
    tally: GrooveTally,
    /// The furthest that she has got, and when she got there.
    best: u32,
    best_at: Ticks,
}

impl RoomSim {
    /// Returns the lesson in rhythm that is under way.
    pub fn rhythm_lesson(&self) -> Option<TutorialStep> {
        self.lessons.open.and(self.lessons_left().next())
    }

    /// Returns how much of the lesson under way has been done, and how much it takes.
    pub fn lesson_progress(&self) -> (u32, u32) {
        let (Some(step), Some(open), Some(rules)) =
            (self.rhythm_lesson(), self.lessons.open, self.content.rules.rhythm)
        else {
            return (0, 1);
        };
        let groove = &self.party.groove;
        let (done, needed) = match step {
            TutorialStep::Accent => {
                (groove.tally.accents - open.tally.accents, self.content.rules.tutorial.accents)
            }
            TutorialStep::Groove => (groove.count, rules.thresholds()[rules.trinity_level - 1]),
            _ => (groove.tally.trinities - open.tally.trinities, 1),
        };
        (done.min(needed), needed)
    }

    /// Whether a lesson keeps the stone at `index` from any more harm.
    pub fn is_kept(&self, index: usize) -> bool {
        self.kept_hp(index).is_some_and(|kept| self.stones[index].hp <= kept)
    }

    pub(super) fn follow_lessons(&mut self) {
        let Some(step) = self.lessons_left().next() else { return };
        let (done, needed) = self.lesson_progress();
        let is_ready = match step {
            TutorialStep::Accent => self.stones.first().is_some_and(|stone| stone.hit_at.is_some()),
            _ => self.stones_left() == 1,
        };
        let lessons = &mut self.lessons;
        match &mut lessons.open {
            None if is_ready => {
                lessons.open = Some(OpenLesson { tally: self.party.groove.tally, best: 0, best_at: self.now })
            }
            None => {}
            Some(_) if done == needed => {
                *lessons = RhythmLessons { finished: lessons.finished + 1, open: None };
                self.follow_lessons();
            }
            Some(open) if done > open.best => *open = OpenLesson { best: done, best_at: self.now, ..*open },
            // Each lesson needs the one before, so the rest are dropped with it.
            Some(open) if self.now >= open.best_at + self.content.rules.tutorial.patience.ticks() => {
                *lessons = RhythmLessons { finished: self.room.tutorial.len(), open: None }
            }
            Some(_) => {}
        }
    }

    /// Returns the HP that the lessons keep in a stone. It falls as they are done, so that the cracks show her progress.
    pub(super) fn kept_hp(&self, index: usize) -> Option<i32> {
        let stone_of = |step| if step == TutorialStep::Accent { 0 } else { self.stones.len() - 1 };
        let left = self.lessons_left().filter(|&step| stone_of(step) == index).count() as i32;
        let is_under_way = self.rhythm_lesson().is_some_and(|step| stone_of(step) == index);
        let (done, needed) = if is_under_way { self.lesson_progress() } else { (0, 1) };
        let parts_left = left * needed as i32 - done as i32;
        let parts = (Self::rhythm_steps(&self.room.tutorial).count() as i32 + 1) * needed as i32;
        (parts_left > 0).then(|| (self.content.cast.stone.hp * parts_left / parts).max(1))
    }

    /// Yields the lessons still to come. There are none without a groove, or without a beat to keep.
    fn lessons_left(&self) -> impl Iterator<Item = TutorialStep> {
        let applies = self.content.rules.rhythm.is_some() && !self.options.is_free && self.is_fighting();
        Self::rhythm_steps(&self.room.tutorial).skip(self.lessons.finished).filter(move |_| applies)
    }

    fn rhythm_steps(steps: &[TutorialStep]) -> impl Iterator<Item = TutorialStep> {
        steps.iter().copied().filter(|step| step.is_rhythm())
    }
}
