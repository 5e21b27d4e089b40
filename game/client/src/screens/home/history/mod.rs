//! The last runs, and what can be done with each: watch it, race it or play it again.

mod draw;

use std::path::Path;

use hecatia_save::{PastRun, Verdict};

use crate::GameState;
use crate::screens::menu::{MenuLayout, RowList};
use crate::screens::title::extras::replay_menu;
use crate::screens::{Context, Menu, Next, Page, Row, RunCommand, run_text};
use crate::views::pen::Pen;
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct HistoryScreen;

#[derive(Debug)]
pub struct PastRunMenu(PastRun);

pub fn open(_: &mut Context) -> Next {
    Next::open(Menu::new(HistoryScreen))
}

impl Page for HistoryScreen {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Past runs")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let runs = game.profile.career.history.runs().iter().enumerate();
        let rows = runs.map(|(index, run)| {
            Row::button(&run.world, move |cx| {
                Next::open(Menu::new(PastRunMenu(cx.profile.career.history.runs()[index].clone())))
            })
        });
        rows.chain([Row::back(game.words())]).collect()
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::LongList
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        draw::screen(self.heading(pen.words()), list, pen);
    }
}

impl Page for PastRunMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("A past run")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let words = game.words();
        let verdict = verdict_on(&self.0, game);
        let note = match verdict.replay().and_then(Path::file_name) {
            Some(name) => phrase!(words, "For a friend: replays/{name}", name = name.display()).to_string(),
            None => run_text::explain(&verdict, words).to_owned(),
        };
        Some(format!("{}\n{note}", self.0.world))
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let source = self.0.source();
        let watched = verdict_on(&self.0, game);
        let raced = watched.clone();
        vec![
            Row::button(words.tr("Watch it"), move |cx| with_replay(&watched, cx, replay_menu::watch)),
            Row::button(words.tr("Race its ghost"), move |cx| with_replay(&raced, cx, replay_menu::race)),
            Row::button(words.tr("Play it again"), move |_| Next::Run(RunCommand::Start(source))),
            Row::back(words),
        ]
    }
}

/// Does `action` with the replay of a score, or says why there is none.
pub fn with_replay(verdict: &Verdict, cx: &mut Context, action: fn(&Path, &mut Context) -> Next) -> Next {
    let Some(path) = verdict.replay() else {
        cx.refuse(run_text::explain(verdict, cx.words()));
        return Next::Stay;
    };
    action(path, cx)
}

fn verdict_on(run: &PastRun, game: &GameState) -> Verdict {
    game.profile.saves.verdict(run.source(), run.result, &game.assets.data)
}
