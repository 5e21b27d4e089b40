//! Talking to those who live in the garden.

use hecatia_save::Career;

use crate::GameState;
use crate::remarks::{MomentKind, RESIDENTS, Situation, Subject, TRUE_ENDING};
use crate::screens::story::StoryScreen;
use crate::screens::{Context, Next, Page, Row};
use crate::words::{Words, phrase};

/// Returns whether `resident` has the next chapter of her thread to tell.
pub fn has_news(game: &GameState, resident: &str) -> bool {
    choose(game, MomentKind::Chapter, resident).is_some()
}

/// Opens the next chapter of `resident`'s thread, or else a word about nothing much.
pub fn open(cx: &mut Context, resident: &str) -> Next {
    let game = cx.state();
    let chapter = choose(&game, MomentKind::Chapter, resident);
    let Some(index) = chapter.or_else(|| choose(&game, MomentKind::Chat, resident)) else {
        return Next::Stay;
    };
    let remark = &cx.assets.remarks.0[index];
    let career = &mut cx.profile.career;
    career.heard.add(&remark.name, 1);
    if chapter.is_some() {
        career.story.chapter_told_at.insert(resident.to_owned(), career.runs);
    }
    Next::open(StoryScreen::of_remark(remark, &cx.state()))
}

fn choose(game: &GameState, kind: MomentKind, resident: &str) -> Option<usize> {
    let career = &game.profile.career;
    let resident = residents(career).find(|&it| it == resident)?;
    let situation = Situation { career, session: &game.run.session };
    game.assets.remarks.choose(&[kind.about(Subject::Resident(resident))], situation)
}

fn residents(career: &Career) -> impl Iterator<Item = &'static str> {
    let (always, bosses) = RESIDENTS.split_at(2);
    always.iter().chain(bosses.iter().filter(|boss| career.beaten.of(boss) > 0)).copied()
}

/// Lists the residents, for those who go by the menus.
#[derive(Debug)]
pub struct TalkMenu;

impl Page for TalkMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Talk")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let career = &game.profile.career;
        let mut rows = Vec::new();
        for resident in residents(career) {
            let speakers = &game.assets.data.story.speakers;
            let Some(name) = speakers.iter().find(|it| it.name == resident).map(|it| &it.title) else {
                continue;
            };
            let label = if has_news(game, resident) {
                phrase!(words, "{name} has news", name).to_string()
            } else {
                name.clone()
            };
            rows.push(Row::button(label, move |cx| open(cx, resident)));
        }
        if career.heard.of(TRUE_ENDING) > 0 {
            rows.push(Row::button(words.tr("The true ending, again"), |cx| {
                let ending = cx.assets.remarks.named(TRUE_ENDING);
                ending.map_or(Next::Stay, |it| Next::open(StoryScreen::of_remark(it, &cx.state())))
            }));
        }
        rows.push(Row::back(words));
        rows
    }
}
