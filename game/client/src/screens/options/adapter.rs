//! The choice of graphics adapter.

use hecatia_engine::gpu::{self, AdapterInfo};

use crate::GameState;
use crate::screens::menu::RowValue;
use crate::screens::{Menu, Next, Page, Row};
use crate::words::Words;

#[derive(Debug)]
pub struct AdapterMenu(Vec<AdapterInfo>);

impl AdapterMenu {
    /// Asking for the adapters loads every driver, so that waits until the row is chosen.
    pub fn row(words: &Words) -> Row {
        Row::button(words.tr("Graphics adapter…"), |_| Next::open(Menu::new(Self(gpu::adapters()))))
            .with_help(words.tr("For when the picture is slow or wrong, or the machine has two cards."))
    }
}

impl Page for AdapterMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Graphics adapter")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let row = |label: &str, id: String, help: &str| {
            let mark = if game.profile.settings.adapter == id { words.tr("Chosen") } else { "" };
            let choose = move |cx: &mut crate::screens::Context| {
                cx.profile.settings.adapter = id;
                cx.notify(cx.words().tr("It will be used from the next start"));
                Next::Stay
            };
            Row::button(label, choose).with_value(RowValue::Fixed(mark.to_owned())).with_help(help)
        };
        let mut rows = vec![row(words.tr("The fastest that works"), String::new(), "")];
        for adapter in &self.0 {
            let help = if adapter.is_software { words.tr("It draws on the CPU.") } else { &adapter.driver };
            rows.push(row(&adapter.id(), adapter.id(), help));
        }
        rows.push(Row::back(words));
        rows
    }
}
