//! The choice of a boon from three cards, and then of the body who takes it.

use std::fmt::Display;

use hecatia_engine::draw::{Align, Frame, Sprite};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::Body;

use super::menu::{MenuLayout, RowList};
use super::panel::open_panel;
use super::play::inventory::describe_change;
use super::{Menu, Next, Page, Row, ScreenInfo};
use crate::GameState;
use crate::pointer::Target;

use crate::run::Run;
use crate::views::fit::TextBox;
use crate::views::palette;
use crate::views::pen::{LINE, MIDDLE, Pen};
use crate::words::{HasTitle, Words, phrase};

const CARD: Vec2 = vec2(88.0, 116.0);

/// The boons on offer.
#[derive(Debug)]
pub struct BoonMenu;

impl Page for BoonMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Choose a boon")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let boons = &game.run.session.content.effects.boons;
        let row = |(offer, boon): (usize, usize)| {
            Row::button(&boons[boon].title, move |_| Next::open(Menu::new(BoonRecipientMenu { offer, boon })))
        };
        offered(game.run).enumerate().map(row).collect()
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { muffles_music: false, must_be_answered: true, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let run = pen.context.game.run;
        let art = pen.context.art;
        let boons = &run.session.content.effects.boons;
        let cards = offered(run).map(|boon| Card {
            picture: art.boons[boon],
            picture_y: 28.0,
            title_y: 49.0,
            lines: boons[boon].changes.0.iter().map(|&(stat, by)| describe_change(stat, by, words)).collect(),
        });
        let foot = draw_cards(pen, self.heading(words), list, cards);
        let choose = pen.confirm_label();
        pen.line(
            phrase!(words, "She keeps it for good   ·   {choose}: choose", choose),
            foot,
            palette::ASH,
            1.0,
        );
    }
}

/// The three bodies who could take a boon.
#[derive(Debug)]
pub struct BoonRecipientMenu {
    /// The boon's index among those on offer, and among all boons.
    offer: usize,
    boon: usize,
}

impl Page for BoonRecipientMenu {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let words = game.words();
        let offer = self.offer;
        let row = |body: Body| {
            Row::button(body.title(words), move |cx| {
                cx.run_with_chime(MenuCommand::Boon(offer, body));
                Next::CloseAll
            })
        };
        Body::ALL.map(row).into()
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { muffles_music: false, ..ScreenInfo::DEFAULT }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        let words = pen.words();
        let session = &pen.context.game.run.session;
        let art = pen.context.art;
        let boons = &session.content.effects.boons;
        let boon = &boons[self.boon];
        let cards = Body::ALL.map(|body| {
            let member = &session.party()[body];
            let change = boon.changes.0.first().map(|&(stat, by)| {
                format!(
                    "{}% → {}%",
                    member.stat(stat),
                    member.rules().stats.bounded(stat, member.stat(stat) + by)
                )
            });
            let owned = boons
                .iter()
                .zip(member.boons)
                .flat_map(|(boon, count)| std::iter::repeat_n(boon.title.clone(), count.into()));
            Card {
                picture: art.bodies[body].standing(),
                picture_y: 54.0,
                title_y: 59.0,
                lines: change.into_iter().chain(owned).collect(),
            }
        });
        let foot = draw_cards(pen, phrase!(words, "{boon} for whom?", boon = boon.title), list, cards);
        let choose = pen.confirm_label();
        pen.hints(
            phrase!(words, "She keeps it for good   ·   {choose}: choose", choose),
            vec2(MIDDLE, foot),
            palette::ASH,
            Align::Centre,
            &[(words.tr("Back"), Target::BACK)],
        );
    }
}

/// Returns the index of each boon on offer.
fn offered(run: &Run) -> impl Iterator<Item = usize> {
    run.session.journey.iter().flat_map(|journey| run.session.party().boons_offered(journey.world.seed))
}

/// What a card shows beside its row's label. Each y is measured from the card's top.
struct Card {
    picture: Frame,
    picture_y: f32,
    title_y: f32,
    lines: Vec<String>,
}

/// Returns the y of the line under them.
fn draw_cards(
    pen: &mut Pen,
    heading: impl Display,
    list: &RowList,
    cards: impl IntoIterator<Item = Card>,
) -> f32 {
    let top = open_panel(pen, heading, CARD.y + 22.0);
    for (index, (row, card)) in list.rows.iter().zip(cards).enumerate() {
        let middle = MIDDLE + (index as f32 - 1.0) * (CARD.x + 2.0);
        let is_current = index == list.cursor;
        let corner = vec2(middle - CARD.x / 2.0, top);
        pen.hotspot(Target::Item(index), corner, CARD);
        let bob = if is_current { (2.0 * pen.context.clock.throb()).round() } else { 0.0 };
        pen.fill(corner, CARD, if is_current { palette::GOLD } else { palette::SLATE });
        pen.fill(corner + 1.0, CARD - 2.0, if is_current { palette::DUSK } else { palette::NIGHT });
        pen.batch.push(
            Sprite::new(card.picture, vec2(middle, top + card.picture_y - bob)).scale(Vec2::splat(2.0)),
        );
        let title_y = top + card.title_y;
        pen.fit(
            &row.label,
            vec2(middle, title_y),
            CARD.x - 4.0,
            if is_current { palette::GOLD } else { palette::MARBLE },
            Align::Centre,
        );
        let rows = ((CARD.y - card.title_y) / (LINE - 1.0)).ceil() as usize - 2;
        let room = TextBox { width: CARD.x - 4.0, rows, pitch: LINE - 1.0 };
        pen.fit_paragraph(
            &card.lines.join("\n"),
            vec2(middle, title_y + LINE + 1.0),
            room,
            palette::STONE,
            Align::Centre,
        );
    }
    top + CARD.y + 5.0
}
