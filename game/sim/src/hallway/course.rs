//! A stretch of the side view as it is laid out, and the notes that its hazards come to.

use crate::content::CurioKind;
use crate::hallway::Verdict;
use crate::units::{Body, Trio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dodge {
    Hop,
    Duck,
}

impl Dodge {
    pub fn name(self) -> &'static str {
        ["hop", "duck"][self as usize]
    }

    pub fn opposite(self) -> Self {
        [Self::Duck, Self::Hop][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CourseKind {
    Start,
    Camp,
    Hallway,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hazard {
    /// The step on which the leader meets it.
    pub step: i32,
    /// In steps. Each is a note for each body.
    pub width: i32,
    pub dodge: Dodge,
    /// It covers the whole file, and fires on one beat.
    pub is_sudden: bool,
    /// It is an ambusher's attack.
    pub is_foe: bool,
}

/// Something to halt for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlacedCurio {
    pub thing: CurioKind,
    pub is_trap: bool,
}

/// What one body must do on one step of the march.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    pub dodge: Dodge,
    /// Its place in [`Course::hazards`].
    pub hazard: usize,
    pub verdict: Option<Verdict>,
}

/// The notes for each of the leader's steps.
pub type Chart = [Trio<Option<Cue>>; Course::HALLWAY as usize];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub setting: CourseKind,
    /// In order of step.
    pub hazards: Vec<Hazard>,
    pub find: Option<PlacedCurio>,
    /// The march waits at its first hop and its first duck, until they have been played.
    pub teaches: bool,
    /// Decides how it is dressed.
    pub seed: u64,
}

/// How many steps behind the leader she walks.
pub fn place_in_file(body: Body) -> i32 {
    Body::Moon as i32 - body as i32
}

impl Hazard {
    /// Who meets it, and on which of the leader's steps.
    pub fn meetings(self) -> impl Iterator<Item = (Body, i32)> {
        Body::ALL.into_iter().flat_map(move |body| {
            let first = self.step + if self.is_sudden { 0 } else { place_in_file(body) };
            (first..first + self.width).map(move |step| (body, step))
        })
    }

    pub fn last_step(self) -> i32 {
        self.meetings().map(|(_, step)| step).max().unwrap_or(self.step)
    }
}

impl Course {
    pub const SEGMENT: i32 = 8;
    pub const QUARTERS: u32 = 4;
    pub const HALLWAY: i32 = Self::QUARTERS as i32 * Self::SEGMENT;
    /// The leader halts here for a find, or a step to either side.
    pub const FIND_STEP: i32 = 20;

    pub fn empty(setting: CourseKind, seed: u64) -> Self {
        Self { setting, hazards: Vec::new(), find: None, teaches: false, seed }
    }

    pub fn steps(&self) -> i32 {
        if self.setting == CourseKind::Hallway { Self::HALLWAY } else { Self::SEGMENT }
    }

    /// Fails with the step that cannot be played, and why.
    pub fn chart(&self) -> Result<Chart, (i32, &'static str)> {
        let mut chart = Chart::default();
        for (index, hazard) in self.hazards.iter().enumerate() {
            for (body, step) in hazard.meetings() {
                let notes = chart.get_mut(step as usize).ok_or((step, "it is past the hallway's end"))?;
                if notes.0.iter().flatten().any(|note| note.dodge != hazard.dodge) {
                    return Err((step, "it needs a hop and a duck at once"));
                }
                if notes[body].replace(Cue { dodge: hazard.dodge, hazard: index, verdict: None }).is_some() {
                    return Err((step, "one body meets two hazards"));
                }
            }
        }
        Ok(chart)
    }
}
