//! Chooses the trio of a new run.

use hecatia_sim::units::Aspect;

use crate::GameState;
use crate::screens::menu::RowValue;
use crate::screens::{Menu, Next, Page, Row, cycle};
use crate::words::{HasTitle, Words, phrase, trios};

/// Lists every trio. One that is closed says how it is won.
#[derive(Debug)]
pub struct TrioMenu;

impl Page for TrioMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Trio")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let row = |aspect: Aspect| {
            if !game.profile.has_aspect(aspect) {
                return closed_row(aspect, game);
            }
            let is_chosen = aspect == game.profile.next_world.variant.aspect;
            let row = Row::button(aspect.title(words), move |cx| {
                cx.profile.next_world.variant.aspect = aspect;
                Next::Close
            });
            row.with_value(RowValue::Fixed(if is_chosen { words.tr("Chosen") } else { "" }.to_owned()))
                .with_help(trios::rule(aspect, words))
        };
        Aspect::ALL.into_iter().map(row).chain([Row::back(words)]).collect()
    }
}

/// Returns the forms' row. Left and right go through the trios that are open, and choosing it lists them all.
pub fn row(game: &GameState) -> Row {
    let words = game.words();
    let aspect = game.profile.next_world.variant.aspect;
    let help = match aspect {
        Aspect::Usual => {
            words.tr("Five more trios play by rules of their own. Choose this to see how each is won.")
        }
        _ => trios::rule(aspect, words),
    };
    Row::choice(words.tr("Trio"), aspect.title(words), move |by, cx| {
        let open =
            Vec::from_iter(Aspect::ALL.into_iter().filter(|&it| it == aspect || cx.profile.has_aspect(it)));
        cx.profile.next_world.variant.aspect = cycle(open, aspect, by);
    })
    .on_choose(|_| Next::open(Menu::new(TrioMenu)))
    .with_help(help)
}

fn closed_row(aspect: Aspect, game: &GameState) -> Row {
    let words = game.words();
    let (state, help) = match game.assets.feats.that_wins(aspect) {
        Some(feat) => (
            words.tr(&feat.title),
            phrase!(words, "To win it: {feat}.", feat = words.tr(&feat.about)).to_string(),
        ),
        None => (words.tr("Closed"), trios::rule(aspect, words).to_owned()),
    };
    Row::plain(aspect.title(words)).with_value(RowValue::Fixed(state.to_owned())).with_help(help)
}
