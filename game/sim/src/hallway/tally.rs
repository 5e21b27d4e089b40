use serde::{Deserialize, Serialize};

/// A run is still clean with this many beats on which the wrong body moved.
const STRAYS_FORGIVEN: u32 = 2;

/// How a march is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HallwayTally {
    pub passes: u32,
    pub misses: u32,
    pub strays: u32,
    /// Notes passed since the last miss or stray.
    pub streak: u32,
    pub segments: u32,
}

impl HallwayTally {
    pub fn is_clean(self) -> bool {
        self.misses == 0 && self.strays <= STRAYS_FORGIVEN
    }
}
