//! Leaving a run or starting it again, and the questions that guard each.

use crate::GameState;
use crate::run::{Run, SaveTarget};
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
        let text = match game.run.save_target {
            None => words.tr("It can be practised again at any time."),
            Some(_) if !game.run.session.has_begun() => {
                words.tr("They have not set out, so there is nothing to save.")
            }
            Some(_) if game.profile.saves.is_failing => words.tr(
                "The last save could not be written.\nMake room on the disk first, and it will try again.",
            ),
            Some(SaveTarget { slot: Some(_), .. }) => {
                words.tr("The game is saved as it is.\nContinue takes it up from this very beat.")
            }
            Some(SaveTarget { slot: None, .. }) => words.tr("This run has no slot, so it is not saved."),
        };
        Some(text.to_owned())
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        vec![Row::back(words), Row::button(words.tr("Close the game"), close_game), title_row(words)]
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

/// Closes the game at once from a room that is played by itself.
pub fn ask_to_quit(cx: &mut Context) -> Next {
    if cx.run.session.journey.is_some() { Next::open(Menu::new(ConfirmQuit)) } else { close_game(cx) }
}

pub fn close_game(cx: &mut Context) -> Next {
    cx.outbox.wants_quit = true;
    Next::Stay
}

pub fn restart_row(words: &Words) -> Row {
    Row::button(words.tr("Start again"), |_| Next::Run(RunCommand::Restart))
}

pub fn title_row(words: &Words) -> Row {
    Row::button(words.tr("To the title"), |_| Next::Run(RunCommand::GoToTitle))
}
