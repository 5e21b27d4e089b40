//! A stretch of the side view as it is laid out, and the cues that its hazards give.

use crate::content::CurioKind;
use crate::hallway::CueVerdict;
use crate::parse::quoted;
use crate::units::{Body, Trio};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Dodge {
    Hop,
    Duck,
}

crate::variant_names!(Dodge);

impl Dodge {
    /// Reads one step of a pattern, which may be a rest.
    pub(super) fn written_as(character: char) -> Result<Option<Self>, String> {
        match character {
            '.' => Ok(None),
            '^' | 'A' => Ok(Some(Self::Hop)),
            'v' | 'V' => Ok(Some(Self::Duck)),
            _ => Err(format!("{} is not one of . ^ v A V", quoted(&character.to_string()))),
        }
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
    /// The width in steps. Each step is a cue for each body.
    pub width: i32,
    pub dodge: Dodge,
    /// Whether it covers all three bodies at once, and fires on one beat.
    pub is_sudden: bool,
    /// Whether it is an ambusher's attack.
    pub is_foe: bool,
}

/// A curio that the party can halt at.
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
    pub verdict: Option<CueVerdict>,
}

/// The cues for each of the leader's steps.
pub type Chart = [Trio<Option<Cue>>; Course::HALLWAY as usize];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub setting: CourseKind,
    /// The hazards in order of step.
    pub hazards: Vec<Hazard>,
    pub find: Option<PlacedCurio>,
    /// The name of the hallway foe who makes all of its attacks. Without one, a common foe makes each.
    pub foe: Option<String>,
    pub is_indoors: bool,
    /// Whether the march waits at its first hop and its first duck until they have been played.
    pub teaches: bool,
    /// The seed of its scenery.
    pub seed: u64,
}

/// Returns how many steps behind the leader `body` walks.
pub fn place_in_file(body: Body) -> i32 {
    Body::Moon as i32 - body as i32
}

impl Hazard {
    /// Yields each body that meets the hazard, with the leader's step at that moment.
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
    /// The step at which the leader halts to open a curio.
    pub const CURIO_STEP: i32 = 20;

    pub fn empty(setting: CourseKind, seed: u64) -> Self {
        Self { setting, hazards: Vec::new(), find: None, foe: None, is_indoors: false, teaches: false, seed }
    }

    pub fn steps(&self) -> i32 {
        if self.setting == CourseKind::Hallway { Self::HALLWAY } else { Self::SEGMENT }
    }

    /// Works out every cue. Fails with the step that cannot be played, and why.
    pub fn chart(&self) -> Result<Chart, (i32, &'static str)> {
        let mut chart = Chart::default();
        for (index, hazard) in self.hazards.iter().enumerate() {
            for (body, step) in hazard.meetings() {
                let cues = chart.get_mut(step as usize).ok_or((step, "it is past the hallway's end"))?;
                if cues.0.iter().flatten().any(|cue| cue.dodge != hazard.dodge) {
                    return Err((step, "it needs a hop and a duck at once"));
                }
                if cues[body].replace(Cue { dodge: hazard.dodge, hazard: index, verdict: None }).is_some() {
                    return Err((step, "one body meets two hazards"));
                }
            }
        }
        Ok(chart)
    }
}
