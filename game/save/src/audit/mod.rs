//! Checks a score by playing its replay. Nothing in the file is trusted but its inputs.

mod checker;
mod parts;

use std::sync::Arc;

pub(crate) use checker::ScoreChecker;
pub use checker::Verdict;
use hecatia_data::GameData;
use hecatia_sim::journey::Journey;
use hecatia_sim::room::Outcome;
use hecatia_sim::scoring::ScoreParts;
use hecatia_sim::session::{Checkpoint, Session};
use serde::{Deserialize, Serialize};

use crate::schema::{Start, to_json};
use crate::{RunWorld, SavedRun, ScoreRecord};

/// How a run went, as the lists of scores give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunResult {
    pub points: i64,
    pub is_won: bool,
    pub seconds: i64,
    pub was_assisted: bool,
}

/// What a replay has been found to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Audit {
    pub result: RunResult,
    pub is_over: bool,
    /// Whether its world and rules are those that the game makes of its code.
    pub is_unmodified: bool,
    /// Whether it begins as a new run of its world does.
    pub is_from_the_start: bool,
}

impl RunResult {
    pub fn of(session: &Session) -> Self {
        Self {
            points: ScoreParts::of(session).map_or(0, |parts| parts.total()),
            is_won: matches!(session.outcome(), Some((Outcome::Won, _))),
            seconds: session.played.0 / 1_000_000,
            was_assisted: session.journey.as_ref().is_some_and(|journey| journey.was_assisted),
        }
    }
}

impl From<ScoreRecord> for RunResult {
    fn from(ScoreRecord { points, is_won, seconds, was_assisted, .. }: ScoreRecord) -> Self {
        Self { points, is_won, seconds, was_assisted }
    }
}

impl Audit {
    /// Whether anybody could have had this score, from the same code.
    pub fn is_checked(self) -> bool {
        self.is_over && self.is_unmodified && self.is_from_the_start
    }
}

impl SavedRun {
    /// Plays it to its end, and compares it with what `data` makes of its code. Fails as [`Self::verify`] does.
    pub fn audit(&self, data: &GameData) -> Result<Audit, String> {
        let session = self.verify()?;
        Ok(Audit {
            result: RunResult::of(&session),
            is_over: session.outcome().is_some(),
            is_unmodified: self.is_unmodified(data),
            is_from_the_start: self.is_from_the_start(),
        })
    }

    /// Whether its world and rules are those that `data` gives for its choices.
    pub fn is_unmodified(&self, data: &GameData) -> bool {
        RunWorld::generate(self.info.source, data).is_ok_and(|own| own.to_line() == self.world().to_line())
    }

    /// Any seed of the dice will do, since starting again rolls others.
    pub fn is_from_the_start(&self) -> bool {
        let start = &self.recording.start;
        let journey = Journey::new(start.journey.world.clone(), start.journey.seed, start.journey.arrival.at);
        let new = Session::on_journey(Arc::clone(&start.party.content), journey, start.grid, start.time);
        is_at(&new, start)
    }
}

/// Whether `session` came into its present place just as `checkpoint` says.
fn is_at(session: &Session, checkpoint: &Checkpoint) -> bool {
    let stored = |checkpoint: &Checkpoint| to_json(&Start::of(checkpoint));
    session.journal.as_ref().is_some_and(|journal| stored(&journal.checkpoint) == stored(checkpoint))
}
