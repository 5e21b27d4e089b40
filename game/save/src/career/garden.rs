//! What the garden was like when the player last saw it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GardenVisit {
    /// The fairies that lived there. It is `None` until the first visit.
    pub fairies: Option<u32>,
    /// The beaten bosses and the scenes of the story that had left their mark on it.
    pub marks: BTreeSet<String>,
}

impl GardenVisit {
    /// Counts what `other` saw as seen too.
    pub fn merge(&mut self, other: &Self) {
        self.fairies = self.fairies.max(other.fairies);
        self.marks.extend(other.marks.iter().cloned());
    }
}
