//! What a march reports to the client.

use super::Dodge;
use crate::units::{Beats, Body, Micros};

/// How a cue was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum CueVerdict {
    Perfect,
    Early,
    Late,
    /// She did as the leader had done.
    Copied,
    Missed,
}

crate::variant_names!(CueVerdict);

/// Something for the player to see or hear. The march never draws or plays it itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HallwayEvent {
    /// She hops or ducks `at` this time, which may be a little ahead.
    Moved {
        body: Body,
        dodge: Dodge,
        beat: Beats,
        at: Micros,
    },
    /// A cue was played or missed. `hazard` is an index into the course's hazards.
    Judged {
        body: Body,
        dodge: Dodge,
        beat: Beats,
        hazard: usize,
        verdict: CueVerdict,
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
