//! A win at one level of lunacy opens the next.

use hecatia_sim::units::Lunacy;

use crate::Game;
use crate::views::rules_plaque::name_level;

/// Counts a win at the run's level, and names the level that it opens if that is a new one.
pub fn count_win(game: &mut Game) {
    let Lunacy(level) = game.run.session.party().variant.lunacy;
    let won = &mut game.profile.career.lunacies_won;
    let is_highest = won.last().is_none_or(|&best| level > best);
    won.insert(level);
    let next = Lunacy(level + 1);
    if let Some(rule) = game.assets.data.content.lunacy_rule(next).filter(|_| is_highest) {
        let title = name_level(next, rule, game.state().words());
        game.profile.earnings.opened.push(title);
    }
}
