//! How far the garden has grown, and how much of that the player has yet to see.

use hecatia_save::{Career, GardenVisit};

use super::{GardenPlan, Thing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    Absent,
    /// It has come since the last visit.
    New,
    Old,
}

#[derive(Clone, Debug)]
pub struct Growth {
    pub before: GardenVisit,
    pub now: GardenVisit,
}

impl Growth {
    pub fn of(career: &Career, plan: &GardenPlan) -> Self {
        let marks = plan
            .things
            .iter()
            .flat_map(|thing| thing.after.iter().chain(&thing.unless))
            .chain([&plan.ending]);
        let marks = marks.filter(|name| career.beaten.of(name) > 0 || career.heard.of(name) > 0);
        Self {
            before: career.garden.clone(),
            now: GardenVisit { fairies: Some(career.fairies), marks: marks.cloned().collect() },
        }
    }

    pub fn is_first_visit(&self) -> bool {
        self.before.fairies.is_none()
    }

    pub fn has_news(&self) -> bool {
        self.now.fairies > self.before.fairies || !self.now.marks.is_subset(&self.before.marks)
    }

    pub fn fairies(&self) -> u32 {
        self.now.fairies.unwrap_or(0)
    }

    /// Returns how many fairies have come since the last visit.
    pub fn newcomers(&self) -> u32 {
        self.fairies().saturating_sub(self.before.fairies.unwrap_or(0))
    }

    /// Returns the age of what comes with the fairy who has this number.
    pub fn age_at(&self, fairy: u32) -> Age {
        match self.fairies().checked_sub(fairy) {
            None => Age::Absent,
            Some(since) if since < self.newcomers() => Age::New,
            Some(_) => Age::Old,
        }
    }

    pub fn age_of_mark(&self, mark: &str) -> Age {
        match (self.now.marks.contains(mark), self.before.marks.contains(mark)) {
            (false, _) => Age::Absent,
            (true, false) => Age::New,
            (true, true) => Age::Old,
        }
    }

    pub fn age_of(&self, thing: &Thing) -> Age {
        let ages =
            [self.age_at(thing.from), thing.after.as_ref().map_or(Age::Old, |it| self.age_of_mark(it))];
        let is_gone = thing.until.is_some_and(|until| self.fairies() >= until)
            || thing.unless.as_ref().is_some_and(|mark| self.now.marks.contains(mark));
        if is_gone || ages.contains(&Age::Absent) {
            Age::Absent
        } else if ages.contains(&Age::New) {
            Age::New
        } else {
            Age::Old
        }
    }
}
