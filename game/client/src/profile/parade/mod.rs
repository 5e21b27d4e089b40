//! What outlasts a parade: the records, the chart that she last chose, and the count of her sitting.

mod records;

use std::sync::Arc;

use hecatia_sim::units::Micros;

use crate::parade::{ChartChoice, Track};
pub use records::{Best, Ending, ParadeRecords, SongOrder};

#[derive(Debug, Default)]
pub struct ParadeProfile {
    pub records: ParadeRecords,
    pub sitting: Sitting,
    /// The game's own pieces. The browser charts them when it is first opened.
    pub pieces: Vec<Arc<Track>>,
    /// The browser should move to a song by chance. It clears this when it has.
    pub wants_random_song: bool,
    /// What has been entered for the browser to search for.
    pub wanted_search: Option<String>,
    choice: Option<ChartChoice>,
}

/// What has been danced since the game was started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sitting {
    pub steps: u64,
    pub danced: Micros,
    pub songs_begun: u64,
    pub songs_ended: u64,
}

impl ParadeProfile {
    pub fn choice(&self) -> ChartChoice {
        self.choice.unwrap_or(ChartChoice::new(self.records.difficulty))
    }

    /// The left player's difficulty is remembered for the next sitting too.
    pub fn choose(&mut self, choice: ChartChoice) {
        self.choice = Some(choice);
        self.records.difficulty = choice.slots[0].0;
    }
}
