//! Lists the rules that the run's lunacy and twist lay on it.

use crate::GameState;
use crate::screens::menu::RowValue;
use crate::screens::{Page, Row};
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct RunRulesMenu;

/// Returns the row that opens the list, unless no rule is in force.
pub fn row(game: &GameState) -> Option<Row> {
    let words = game.words();
    let party = game.run.session.party();
    party.content.run_rules(party.variant).next()?;
    Some(Row::submenu(RunRulesMenu, words).with_help(words.tr("What this run's lunacy or twist changes.")))
}

impl Page for RunRulesMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Rules in force")
    }

    /// The newest rule comes first.
    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let party = game.run.session.party();
        let mut rows = Vec::new();
        for (id, rule) in party.content.run_rules(party.variant) {
            let source = if id.0 < party.content.lunacy.levels.len() {
                phrase!(words, "Lunacy {level}", level = id.0 + 1).to_string()
            } else {
                words.tr("Today's twist").to_owned()
            };
            let row = Row::plain(words.tr(&rule.title)).with_value(RowValue::Fixed(source));
            rows.insert(0, row.with_help(words.tr(&rule.about)));
        }
        rows.push(Row::back(words));
        rows
    }
}
