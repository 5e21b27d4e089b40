//! The controls menu.

pub mod buttons;
pub mod co_op;
pub mod controller_test;
pub mod mat_setup;

use self::buttons::BindingsMenu;
use self::co_op::CoOpSetupScreen;
use self::controller_test::ControllerTestScreen;
use self::mat_setup::MatSetupScreen;
use super::setting_rows;
use crate::GameState;
use crate::profile::settings::SettingsPage;
use crate::screens::{Menu, Next, Page, Row};
use crate::words::Words;

#[derive(Debug)]
pub struct ControlsMenu;

impl Page for ControlsMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Controls")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let mut rows = vec![
            Row::button(words.tr("Change buttons…"), |cx| {
                Next::open(Menu::new(BindingsMenu { device: cx.input.last_device }))
            })
            .with_help(words.tr("Each device has its own, and they are remembered.")),
            Row::button(words.tr("Co-op…"), |_| Next::open(CoOpSetupScreen::default()))
                .with_help(words.tr("Up to three players, on any mix of keyboard, gamepads and mats.")),
        ];
        rows.extend(setting_rows(SettingsPage::Controls, game));
        rows.extend([
            Row::button(words.tr("Set up a mat…"), |cx| Next::open(MatSetupScreen::new(&cx.state())))
                .with_help(words.tr(
                    "For a mat that is unknown, has wrong arrows, or passes for a gamepad or a keyboard.",
                )),
            Row::button(words.tr("Test controllers…"), |_| Next::open(ControllerTestScreen::default()))
                .with_help(words.tr("Shows raw buttons, bounces, and chords that the keyboard blocks.")),
            Row::back(words),
        ]);
        rows
    }
}
