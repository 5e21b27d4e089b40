//! The count of cues passed and missed in a march.

use crate::content::rules::HallwayRules;

/// How a march is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CueTally {
    pub passes: u32,
    pub misses: u32,
    pub strays: u32,
    /// The cues passed since the last miss or stray.
    pub streak: u32,
    pub segments: u32,
}

impl CueTally {
    pub fn is_clean(self, rules: &HallwayRules) -> bool {
        self.misses == 0 && self.strays <= rules.strays_forgiven
    }
}
