//! A hallway's hazards as a passage of the player's own step chart gives them.

use super::{Course, CourseKind, Dodge, HallwayFoe, Hazard, March};

/// The first bar stays clear, for the cues to be seen coming.
const FIRST_STEP: i32 = 4;
/// A passage with fewer cues than this would make a duller hallway than the world's own.
const FEWEST_CUES: usize = 4;
/// A round takes this many beats to pass all three bodies.
const ROUND: i32 = 3;
/// The segment that has the curio or the ambush.
const CHOICE: i32 = 2;
/// The segments in which a theme's foe attacks.
const THEME_FOE: [i32; 2] = [1, 2];

/// What the chart asks for on each step of a hallway. It goes into the journal, so a replay needs no song.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// A bit for each step, from the lowest. Where both are set, it is a hop.
    pub hops: u32,
    pub ducks: u32,
}

impl Passage {
    pub fn from_fn(dodge_on: impl Fn(i32) -> Option<Dodge>) -> Self {
        let bits = |dodge| {
            (0..Course::HALLWAY).filter(|&step| dodge_on(step) == Some(dodge)).map(|step| 1 << step).sum()
        };
        Self { hops: bits(Dodge::Hop), ducks: bits(Dodge::Duck) }
    }

    /// A step with room after it is a round, and any other is met by all three at once.
    fn hazards_in(self, course: &Course) -> Vec<Hazard> {
        let has_ambush = course.hazards.iter().any(|hazard| hazard.is_foe);
        let is_open = |step: i32| {
            let is_at_curio = course.find.is_some() && (step - Course::CURIO_STEP).abs() <= 1;
            (FIRST_STEP..Course::HALLWAY).contains(&step) && !is_at_curio
        };
        let hazard = |step: i32| {
            let dodge = self.dodge_on(step).filter(|_| is_open(step))?;
            let has_room =
                (step + 1..step + ROUND).all(|next| is_open(next) && self.dodge_on(next).is_none());
            let segment = step / Course::SEGMENT;
            let is_foe = if course.foe.is_some() {
                THEME_FOE.contains(&segment)
            } else {
                has_ambush && segment == CHOICE
            };
            Some(Hazard { step, width: 1, dodge, is_sudden: !has_room, is_foe })
        };
        (0..Course::HALLWAY).filter_map(hazard).collect()
    }

    fn dodge_on(self, step: i32) -> Option<Dodge> {
        let is_set = |bits: u32| bits >> step & 1 == 1;
        is_set(self.hops).then_some(Dodge::Hop).or(is_set(self.ducks).then_some(Dodge::Duck))
    }
}

impl March {
    /// Whether a passage may replace the hazards: they have only just entered a hallway that has some.
    /// A boss keeps her own pattern.
    pub fn awaits_passage(&self) -> bool {
        let course = &self.course;
        course.setting == CourseKind::Hallway
            && self.step == 0
            && !(self.has_passage || self.is_safe() || course.teaches)
            && self.own_foe().is_none_or(|(_, class)| !class.role.guards_a_room())
    }

    pub(crate) fn follow_passage(&mut self, passage: Passage) {
        if !self.awaits_passage() {
            return;
        }
        self.has_passage = true;
        let hazards = passage.hazards_in(&self.course);
        if hazards.len() >= FEWEST_CUES {
            self.course.hazards = hazards;
            self.chart = self.course.chart().unwrap_or_default();
            self.foes = HallwayFoe::all_in(&self.course, &self.party.content);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_passage_makes_a_hallway_that_can_be_played(hops: u32, ducks: u32, rests: u32, has_curio: bool) {
            let passage = Passage { hops: hops & rests, ducks: ducks & rests };
            let find = has_curio.then_some(crate::hallway::PlacedCurio { thing: crate::content::CurioKind::Urn, is_trap: false });
            let mut course = Course { find, ..Course::empty(CourseKind::Hallway, 0) };
            course.hazards = passage.hazards_in(&course);
            prop_assert!(course.chart().is_ok() && course.hazards.iter().all(|it| it.step >= FIRST_STEP));
        }
    }
}
