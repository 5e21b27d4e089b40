use super::Dodge;
use crate::units::{Beats, Body, Micros};

/// How a note was met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Perfect,
    Early,
    Late,
    /// She did as the leader had done.
    Copied,
    Missed,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["perfect", "early", "late", "copied", "missed"][self as usize]
    }
}

/// Something for the player to see or hear. The march never draws or plays it itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HallwayEvent {
    /// She leaves the ground, or bows, `at` this time, which may be a little ahead.
    Moved {
        body: Body,
        dodge: Dodge,
        beat: Beats,
        at: Micros,
    },
    /// `hazard` is its place in the course.
    Judged {
        body: Body,
        dodge: Dodge,
        beat: Beats,
        hazard: usize,
        verdict: Verdict,
    },
    /// She moved on a sister's beat.
    Strayed {
        body: Body,
    },
    /// The foe behind this hazard is shot down.
    FoeFell {
        hazard: usize,
    },
    Halted,
    Resumed,
    Opened {
        bites: bool,
    },
    /// A quarter of a hallway is behind them.
    Crossed,
    /// A hallway's last hazard is behind them, for the first time.
    Cleared {
        is_clean: bool,
    },
}
