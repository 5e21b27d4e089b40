//! The side view's rules: the trio marches in single file, and hops and ducks to the beat.
//! `docs/hallways.md` describes them.
//!
//! Timed keys go in and events come out. Like the rooms, it is all whole numbers.

mod course;
mod event;
mod foe_patterns;
#[cfg(test)]
mod foe_tests;
mod foes;
mod halts;
mod held;
mod judge;
mod march;
mod passage;
mod patterns;
mod tally;
#[cfg(test)]
mod tests;

pub use course::{Course, CourseKind, Cue, Dodge, Hazard, PlacedCurio, place_in_file};
pub use event::{CueVerdict, HallwayEvent};
pub use foe_patterns::{CALL_STEPS, THROW_STEPS, parse_foe_pattern};
pub use foes::HallwayFoe;
pub use halts::OpenedCurio;
pub use held::HallwayOptions;
pub use march::March;
pub use passage::Passage;
pub use patterns::{HallwayEncounter, HallwayPatterns, PatternTuning};
pub use tally::CueTally;
