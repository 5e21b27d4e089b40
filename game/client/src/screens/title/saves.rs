//! The menus of save slots: continuing a run, and giving one up for a new run.

use hecatia_save::{RunInfo, Slot};

use crate::GameState;
use crate::outbox::MenuSound;

use crate::screens::menu::RowValue;
use crate::screens::{Menu, Next, Page, Row, RunCommand};
use crate::views::widgets::FormattedTime;
use crate::words::{Words, phrase};

/// The list of slots to continue from.
#[derive(Debug)]
pub struct ContinueMenu;

impl Page for ContinueMenu {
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

/// Asks where a new run is to be saved, when the usual slots are taken.
#[derive(Debug)]
pub struct ReplaceSaveMenu {
    pub info: RunInfo,
}

impl Page for ReplaceSaveMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Where shall it be saved?")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = slot_rows(game, |row, slot, place, _| {
            let info = self.info.clone();
            row.with_help(phrase!(words, "Choose a run to give up. This one is in {place}.", place))
                .on_choose(move |_| Next::open(Menu::new(ConfirmOverwrite { info, slot })))
        });
        if let Some(slot) = game.profile.saves.free_slot() {
            let command = RunCommand::StartInSlot(self.info.clone(), slot);
            let row = Row::button(words.tr("Keep them all, and begin"), |_| Next::Run(command));
            rows.insert(
                0,
                row.with_help(phrase!(words, "The new run is saved in slot {slot}.", slot = slot + 1)),
            );
        }
        rows
    }
}

/// Asks whether the run in a slot may really be lost.
#[derive(Debug)]
pub struct ConfirmOverwrite {
    info: RunInfo,
    slot: usize,
}

impl Page for ConfirmOverwrite {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Give it up?")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        let run = slot_label(self.slot, game.profile.saves.slot(self.slot), words);
        Some(phrase!(words, "{run}\nwill be lost once the new run is under way.", run).to_string())
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let command = RunCommand::StartInSlot(self.info.clone(), self.slot);
        vec![Row::back(words), Row::button(words.tr("Give it up, and begin"), |_| Next::Run(command))]
    }
}

/// Lists every slot. `finish` completes the row of a saved run, from its slot, its place and its stones left.
fn slot_rows(game: &GameState, finish: impl Fn(Row, usize, &str, usize) -> Row) -> Vec<Row> {
    let words = game.words();
    let mut rows = Vec::new();
    for index in 0..game.profile.saves.slot_count() {
        let slot = game.profile.saves.slot(index);
        let row = Row::plain(slot_label(index, slot, words));
        rows.push(match slot {
            Slot::Saved(run, summary) => {
                let journey = &run.recording.start.journey;
                let played = RowValue::Fixed(FormattedTime(summary.played.0 / 1_000_000).to_string());
                finish(row.with_value(played), index, journey.title_of(journey.at), summary.stones_left)
            }
            Slot::Empty | Slot::Barred => row.on_choose(|cx| {
                cx.outbox.chime(MenuSound::Refused);
                Next::Stay
            }),
        });
    }
    rows.push(Row::back(words));
    rows
}

fn slot_label(index: usize, slot: &Slot, words: &Words) -> String {
    let name = match slot {
        Slot::Saved(run, _) => &run.recording.start.journey.world.name,
        Slot::Empty => words.tr("Empty"),
        Slot::Barred => words.tr("Not for this copy to use"),
    };
    format!("{}. {name}", index + 1)
}
