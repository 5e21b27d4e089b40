//! The menus of save slots: continuing a run, and giving one up for a new run.

use hecatia_data::WorldSource;

use crate::GameState;
use crate::outbox::Chime;
use crate::profile::saves::SlotSummary;
use crate::screens::menu::RowValue;
use crate::screens::{Menu, Next, Page, Row, RunCommand};
use crate::views::widgets::Minutes;
use crate::words::{Words, phrase};

/// The list of slots to continue from.
#[derive(Debug)]
pub struct SavedRuns;

impl Page for SavedRuns {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Continue")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        slot_rows(game, |row, slot, place, stones| {
            row.with_help(phrase!(words, "{place}. Stones still out: {stones}.", place, stones))
                .on_choose(move |_| Next::Run(RunCommand::Resume(slot)))
        })
    }
}

/// The list of slots to give up, when a new run finds them all taken.
#[derive(Debug)]
pub struct ReplaceSave {
    pub source: WorldSource,
}

impl Page for ReplaceSave {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Every slot is taken")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let source = self.source;
        slot_rows(game, |row, slot, place, _| {
            row.with_help(phrase!(words, "Choose a run to give up. This one is in {place}.", place))
                .on_choose(move |_| Next::open(Menu::new(ConfirmOverwrite { source, slot })))
        })
    }
}

/// Asks whether the run in a slot may really be lost.
#[derive(Debug)]
pub struct ConfirmOverwrite {
    source: WorldSource,
    slot: usize,
}

impl Page for ConfirmOverwrite {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Give it up?")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        let run = slot_label(self.slot, &game.profile.saves.summaries().nth(self.slot)?, words);
        Some(phrase!(words, "{run}\nwill be lost once the new run is under way.", run).to_string())
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let command = RunCommand::Overwrite(self.source, self.slot);
        vec![Row::back(words), Row::button(words.tr("Give it up, and begin"), |_| Next::Run(command))]
    }
}

/// Lists every slot. `finish` completes the row of a saved run, from its slot, its place and its stones left.
fn slot_rows(game: &GameState, finish: impl Fn(Row, usize, &str, usize) -> Row) -> Vec<Row> {
    let words = game.words();
    let mut rows = Vec::new();
    for (slot, summary) in game.profile.saves.summaries().enumerate() {
        let row = Row::plain(slot_label(slot, &summary, words));
        rows.push(match summary {
            SlotSummary::Saved { place, stones_left, played, .. } => {
                let played = RowValue::Fixed(Minutes(played.0 / 1_000_000).to_string());
                finish(row.with_value(played), slot, &place, stones_left)
            }
            SlotSummary::Empty | SlotSummary::Barred => row.on_choose(|cx| {
                cx.outbox.chime(Chime::Refused);
                Next::Stay
            }),
        });
    }
    rows.push(Row::back(words));
    rows
}

fn slot_label(slot: usize, summary: &SlotSummary, words: &Words) -> String {
    let name = match summary {
        SlotSummary::Saved { world, .. } => world,
        SlotSummary::Empty => words.tr("Empty"),
        SlotSummary::Barred => words.tr("Not for this copy to use"),
    };
    format!("{}. {name}", slot + 1)
}
