//! A race against the ghost of a replay.
//!
//! Both clocks count beats from leaving the start, so shopping is free, tempo gives no edge, and the ghost steps in time
//! with the music. Progress is stones broken, which does not depend on the way that was taken.

#[cfg(test)]
mod tests;
mod track;

use std::cmp::Ordering;
use std::path::PathBuf;
use std::sync::Arc;

use hecatia_data::GameData;
use hecatia_save::{RunResult, SavedRun};
use hecatia_sim::journey::Place;
use hecatia_sim::scoring::stones_left;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Ticks};
pub use track::{GhostTrack, Sample, Stance};

use crate::Game;
use crate::background::Background;
use crate::outbox::MenuSound;

/// The lead must be this wide before a change of leader is sounded.
const CLEAR_LEAD: Beats = Beats(3);

#[derive(Debug)]
pub struct Race {
    /// The replay, which has the world and the rules.
    pub file: SavedRun,
    /// It is `None` for a replay whose beginning cannot be found.
    track: Background<Option<GhostTrack>>,
    progress: RaceProgress,
    was_ahead: Option<bool>,
}

/// How far one side has come.
#[derive(Clone, Copy, Debug, Default)]
struct RaceProgress {
    /// The tick on which they left the start, which is on a bar line.
    began: Option<Ticks>,
    /// The most stones that have been broken, and when the last of them was.
    stones: usize,
    last_stone: Beats,
}

/// How one side ended. A ghost may have stopped without winning or losing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub beats: Beats,
    pub stones: usize,
    pub is_over: bool,
    pub result: RunResult,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    NotBegun,
    /// It is negative while she is behind.
    By(Beats),
    /// She has broken more stones than the ghost ever did.
    Past,
}

impl Race {
    /// `path` is where `file` was read from. Its earlier parts are looked for beside it.
    pub fn against(file: SavedRun, path: PathBuf, data: &Arc<GameData>) -> Self {
        let (part, data) = (file.clone(), Arc::clone(data));
        let track = Background::start(move || {
            let whole = part.with_earlier_parts(&path, &data);
            whole.is_from_the_start().then(|| GhostTrack::of(whole.recording))
        });
        Self { file, track, progress: RaceProgress::default(), was_ahead: None }
    }

    pub fn begun_again(self) -> Self {
        Self { progress: RaceProgress::default(), was_ahead: None, ..self }
    }

    pub fn track(&self) -> Option<&GhostTrack> {
        self.track.get()?.as_ref()
    }

    /// Returns the ghost and its clock, if it is in the party's place at this beat of their room.
    pub fn ghost_in_sight(&self, session: &Session, room_beat: f64) -> Option<(&GhostTrack, Sample, f64)> {
        let beat = room_beat - self.progress.began?.beat().0 as f64;
        let track = self.track()?;
        Some((track, track.sample(beat, session.journey.as_ref()?.at)?, beat))
    }

    /// Returns her lead at the last stone, or less if the ghost has since broken the next sooner.
    pub fn lead(&self, session: &Session) -> Lead {
        let Some(track) = self.track().filter(|_| self.progress.began.is_some()) else {
            return Lead::NotBegun;
        };
        let Some(split) = track.split(self.progress.stones) else { return Lead::Past };
        let lead = split - self.progress.last_stone;
        let next = track.split(self.progress.stones + 1).or(track
            .finish
            .result
            .is_won
            .then_some(track.finish.beats));
        Lead::By(next.map_or(lead, |next| lead.min(next - self.progress.clock(session))))
    }

    /// Returns how she and the ghost ended.
    pub fn finishes(&self, session: &Session) -> Option<[Finish; 2]> {
        Some([self.progress.finish(session), self.track()?.finish])
    }
}

impl Finish {
    /// A win beats a defeat, the quicker of two wins is the better, and of two defeats the one with more stones.
    pub fn compare(self, other: Self) -> Ordering {
        let rank =
            |it: Self| (it.result.is_won, if it.result.is_won { -it.beats.0 } else { it.stones as i64 });
        rank(self).cmp(&rank(other))
    }
}

impl RaceProgress {
    fn follow(&mut self, session: &Session) {
        let Some(journey) = &session.journey else { return };
        if self.began.is_none() && journey.at != Place::Room(journey.world.start) {
            self.began = Some(journey.arrival.at);
        }
        let all: usize = journey.world.rooms.iter().map(|room| room.stones()).sum();
        let broken = all.saturating_sub(stones_left(session));
        if broken > self.stones {
            self.stones = broken;
            self.last_stone = self.clock(session);
        }
    }

    /// It stops when the run is over.
    fn clock(&self, session: &Session) -> Beats {
        let now = session.outcome().map_or(session.tick, |(_, ended)| ended);
        self.began.map_or(Beats(0), |began| (now - began).beat())
    }

    fn finish(&self, session: &Session) -> Finish {
        Finish {
            beats: self.clock(session),
            stones: self.stones,
            is_over: session.outcome().is_some(),
            result: RunResult::of(session),
        }
    }
}

/// Keeps the race up with the run, and sounds each change of leader.
pub(crate) fn follow(game: &mut Game) {
    if game.run.race.take_if(|race| matches!(race.track.get(), Some(None))).is_some() {
        let text = game.assets.words.tr("That replay lacks its beginning, so there is no ghost to race");
        game.outbox.notify(text, &game.run);
    }
    let Some(race) = &mut game.run.race else { return };
    race.progress.follow(&game.run.session);
    let is_ahead = match race.lead(&game.run.session) {
        Lead::By(lead) if lead.0.abs() >= CLEAR_LEAD.0 => lead.0 > 0,
        Lead::Past => true,
        Lead::By(_) | Lead::NotBegun => return,
    };
    if race.was_ahead.replace(is_ahead) != Some(is_ahead) {
        game.outbox.chime(if is_ahead { MenuSound::GambleWon } else { MenuSound::GambleLost });
    }
}
