//! Carries what happens in a run over to the career. Practice and replays earn nothing, and assists change nothing.

mod fairies;
mod history;
mod lunacy;

use hecatia_sim::room::Outcome;
use hecatia_sim::units::UnlockId;

use crate::Game;

/// What one run has earned since it was begun or continued.
#[derive(Clone, Debug, Default)]
pub struct Earnings {
    pub fairies: u32,
    pub present: Option<UnlockId>,
    /// The names of the feats.
    pub feats: Vec<String>,
    /// The titles of what has been opened, such as a trio or a level of lunacy.
    pub opened: Vec<String>,
    /// Whether the run's end has been counted.
    pub is_final: bool,
}

/// Call when a run that counts is begun or continued.
pub fn begin(game: &mut Game) {
    crate::remarks::begin(game);
    game.profile.earnings = Earnings { is_final: history::was_won_before(game), ..Earnings::default() };
    crate::feats::begin(game);
}

/// Call once a frame, before the session's events are cleared.
pub fn follow(game: &mut Game) {
    if game.profile.saves.active().is_none() {
        return;
    }
    fairies::follow(game);
    crate::feats::follow(game);
    crate::remarks::follow(game);
    if let Some((outcome, _)) = game.run.session.outcome()
        && !std::mem::replace(&mut game.profile.earnings.is_final, true)
    {
        finish(game, outcome);
        fairies::finish(game);
        crate::remarks::finish(game, outcome);
    }
}

/// Call when a run is left, which may be in the middle of a fight.
pub fn leave(game: &mut Game) {
    if game.profile.saves.active().is_some() {
        crate::feats::write_down(game);
    }
}

fn finish(game: &mut Game, outcome: Outcome) {
    let career = &mut game.profile.career;
    career.runs = career.runs.saturating_add(1);
    if outcome == Outcome::Won {
        career.wins = career.wins.saturating_add(1);
        lunacy::count_win(game);
    }
    history::finish(game);
}
