//! Leaving a run or starting it again, and the questions that guard each.

use hecatia_save::SaveStatus;

use crate::GameState;
use crate::run::Run;
use crate::screens::{Context, Menu, Next, Page, Row, RunCommand};
use crate::words::Words;

/// Asks whether to lose the run's progress.
#[derive(Debug)]
pub struct ConfirmRestart;

impl Page for ConfirmRestart {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Start again?")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        Some(
            words.tr("The way that you have come will be lost.\nEvery stone will be whole again.").to_owned(),
        )
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![Row::back(words), restart_row(words)]
    }
}

/// Says whether the run is saved, and asks where to go.
#[derive(Debug)]
pub struct ConfirmQuit;

impl Page for ConfirmQuit {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Quit?")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        let saves = &game.profile.saves;
        let text = match saves.status() {
            _ if saves.active().is_none() => words.tr("It can be practised again at any time."),
            _ if !game.run.session.has_begun() => {
                words.tr("They have not set out, so there is nothing to save.")
            }
            _ if game.run.session.outcome().is_some() => {
                words.tr("The run is over, so there is nothing to save.")
            }
            SaveStatus::Saving => words.tr("Saving…"),
            SaveStatus::Saved => {
                words.tr("The game is saved as it is.\nContinue takes it up from this very beat.")
            }
            SaveStatus::Failed => {
                words.tr("The last save could not be written.\nIt will be tried again when you leave.")
            }
            SaveStatus::NotKept => words.tr("This run has no slot, so it is not saved."),
        };
        Some(text.to_owned())
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![
            Row::back(words),
            Row::button(words.tr("Close the game"), close_game),
            garden_row(words),
            title_row(words),
        ]
    }
}

/// Returns false for a campaign, which is too long to be thrown away from a menu.
pub fn can_restart(run: &Run) -> bool {
    !run.session.journey.as_ref().is_some_and(|journey| journey.world.is_campaign() && !journey.is_practice)
}

/// Starts again at once if nothing would be lost.
pub fn ask_to_restart(cx: &mut Context) -> Next {
    if cx.run.has_progress() { Next::open(Menu::new(ConfirmRestart)) } else { Next::Run(RunCommand::Restart) }
}

/// Saves first, so that the question can say whether that worked. A room that is played by itself closes the game at once.
pub fn ask_to_quit(cx: &mut Context) -> Next {
    if cx.run.session.journey.is_none() {
        return close_game(cx);
    }
    cx.profile.saves.save(&cx.run.session);
    Next::open(Menu::new(ConfirmQuit))
}

pub fn close_game(cx: &mut Context) -> Next {
    cx.outbox.wants_quit = true;
    Next::Stay
}

pub fn restart_row(words: &Words) -> Row {
    Row::button(words.tr("Start again"), |_| Next::Run(RunCommand::Restart))
}

pub fn garden_row(words: &Words) -> Row {
    Row::button(words.tr("To the garden"), |_| Next::Run(RunCommand::GoHome))
}

pub fn title_row(words: &Words) -> Row {
    Row::button(words.tr("To the title"), |_| Next::Run(RunCommand::GoToTitle))
}
