//! The row that sets a new run's lunacy.

use hecatia_sim::units::Lunacy;

use crate::GameState;
use crate::screens::{Row, cycle};
use crate::words::phrase;

/// Returns the row, once she has won a run and if the content has any levels.
pub fn lunacy_row(game: &GameState) -> Option<Row> {
    let words = game.words();
    let content = &game.assets.data.content;
    let level = game.profile.next_world.variant.lunacy;
    let most = game.profile.most_lunacy().max(level).0.min(content.lunacy.levels.len() as u8);
    let (value, help) = match content.lunacy_rule(level) {
        _ if most == 0 => return None,
        Some(rule) => {
            let about = words.tr(&rule.about);
            let help = match level.0 {
                1 => format!("{about}."),
                _ => phrase!(words, "{about}. The lower levels' rules hold too.", about).to_string(),
            };
            (format!("{}: {}", level.0, words.tr(&rule.title)), help)
        }
        None => (
            words.tr("None").to_owned(),
            words.tr("Each level adds a rule. A win at one opens the next.").to_owned(),
        ),
    };
    let row = Row::choice(words.tr("Lunacy"), value, move |by, cx| {
        cx.profile.next_world.variant.lunacy = Lunacy(cycle(0..=most, level.0, by));
    });
    Some(row.with_help(help))
}
