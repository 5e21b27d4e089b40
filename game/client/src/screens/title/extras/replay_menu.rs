//! One replay, her own or a friend's: what it is, whether its score holds, and what can be done with it.

use std::path::{Path, PathBuf};

use hecatia_data::WorldSource;
use hecatia_save::{Audit, RunCode, SavedRun};

use crate::GameState;
use crate::background::Background;
use crate::race::Race;
use crate::screens::{Context, Menu, Next, Page, Row, RunCommand, run_text};
use crate::views::widgets::FormattedTime;
use crate::words::{Words, phrase};

#[derive(Debug)]
pub struct ReplayMenu {
    path: PathBuf,
    source: WorldSource,
    world: String,
    audit: Background<Option<Audit>>,
}

impl ReplayMenu {
    pub fn open(path: &Path, cx: &mut Context) -> Next {
        with_file(path, cx, |file, cx| {
            let (source, world) = (file.info.source, file.world().world.name.clone());
            let (own_path, data) = (path.to_owned(), cx.assets.data.clone());
            let audit =
                Background::start(move || file.with_earlier_parts(&own_path, &data).audit(&data).ok());
            Next::open(Menu::new(Self { path: path.to_owned(), source, world, audit }))
        })
    }

    fn score(&self, words: &Words) -> String {
        let audit = match self.audit.get() {
            None => return words.tr("Checking its score…").to_owned(),
            Some(None) => return words.tr("It does not play back as it was recorded.").to_owned(),
            Some(Some(audit)) => audit,
        };
        let ending = match (audit.result.is_won, audit.is_over) {
            (true, _) => words.tr("Won"),
            (false, true) => words.tr("Fell"),
            (false, false) => words.tr("Stopped"),
        };
        let standing = match audit {
            Audit { is_unmodified: false, .. } => words.tr("under other rules"),
            Audit { is_from_the_start: false, .. } => words.tr("with no beginning"),
            _ => words.tr("✓ checked"),
        };
        let mark = if audit.result.was_assisted { "*" } else { "" };
        let time = FormattedTime(audit.result.seconds);
        let points = format!("{mark}{}", audit.result.points);
        phrase!(words, "{ending} at {time}  ·  score {points}  ·  {standing}", ending, time, points, standing)
            .to_string()
    }
}

impl Page for ReplayMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("A replay")
    }

    fn question(&self, game: &GameState) -> Option<String> {
        let about = self.source.params().map(|params| run_text::describe(params, game.assets));
        let title = [Some(self.world.clone()), about].into_iter().flatten().collect::<Vec<_>>().join(" · ");
        Some(format!("{title}\n{}", self.score(game.words())))
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let [watched, raced] = [self.path.clone(), self.path.clone()];
        let mut rows = vec![
            Row::button(words.tr("Watch it"), move |cx| watch(&watched, cx)),
            Row::button(words.tr("Race its ghost"), move |cx| race(&raced, cx)),
        ];
        rows.extend(self.source.params().map(|params| {
            let label = phrase!(words, "Play its code, {code}", code = RunCode(params)).to_string();
            Row::button(label, move |_| Next::Run(RunCommand::Start(WorldSource::Generated(params))))
        }));
        rows.push(Row::back(words));
        rows
    }
}

pub fn watch(path: &Path, cx: &mut Context) -> Next {
    with_file(path, cx, |file, _| Next::Run(RunCommand::Watch(file)))
}

pub fn race(path: &Path, cx: &mut Context) -> Next {
    with_file(path, cx, |file, cx| {
        Next::Run(RunCommand::Race(Race::against(file, path.to_owned(), &cx.assets.data).into()))
    })
}

fn with_file(path: &Path, cx: &mut Context, then: impl FnOnce(SavedRun, &mut Context) -> Next) -> Next {
    match SavedRun::read(path, &cx.assets.data) {
        Ok(file) => then(file, cx),
        Err(error) => {
            cx.refuse(error);
            Next::Stay
        }
    }
}
