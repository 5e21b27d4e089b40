//! An encounter: what is said and the choices, then which body, if the choice asks, and then what came of it.

mod draw;
mod term_text;

use hecatia_sim::content::{ItemId, Payer};
use hecatia_sim::journey::Meeting;
use hecatia_sim::party::PartyEventKind;
use hecatia_sim::session::MenuCommand;
use hecatia_sim::units::{Body, Micros};

use super::menu::{MenuLayout, RowList};
use super::{Context, Menu, Next, Page, Row, ScreenInfo};
use crate::GameState;
use crate::outbox::MenuSound;
use crate::run::Run;
use crate::views::pen::Pen;
use crate::words::{HasTitle, Words};

/// A press this soon after it opens was meant for the dash, and nothing can be taken back.
const REACTION_TIME: Micros = Micros::from_millis(900);
const INFO: ScreenInfo = ScreenInfo {
    trace_name: "encounter",
    muffles_music: false,
    must_be_answered: true,
    ..ScreenInfo::DEFAULT
};

#[derive(Debug)]
pub struct EncounterMenu;

impl EncounterMenu {
    pub fn open(run: &Run) -> Menu<Self> {
        Menu::new(Self).ignoring_input_until(run.after(REACTION_TIME))
    }
}

impl Page for EncounterMenu {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let Some(meeting) = meeting(game.run) else { return vec![Row::back(game.words())] };
        let party = game.run.session.party();
        let rows = meeting.choices.iter().enumerate().map(|(index, choice)| {
            let able = Body::ALL.into_iter().position(|body| party.can_choose(choice, body));
            match able.filter(|_| choice.who != Payer::All) {
                Some(first) => Row::button(&choice.label, move |_| {
                    Next::open(Menu::new(EncounterBodyMenu { choice: index }).with_cursor(first))
                }),
                None => Row::button(&choice.label, move |cx| choose(index, Body::Hell, cx)),
            }
        });
        rows.collect()
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::TallList
    }

    fn info(&self) -> ScreenInfo {
        INFO
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        draw::choices(pen, list.cursor);
    }
}

/// The three bodies who could pay for a choice.
#[derive(Debug)]
pub struct EncounterBodyMenu {
    pub choice: usize,
}

impl Page for EncounterBodyMenu {
    fn heading<'a>(&self, words: &'a Words) -> &'a str {
        words.tr("Which of her?")
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        let choice = self.choice;
        let row = |body: Body| Row::button(body.title(game.words()), move |cx| choose(choice, body, cx));
        // A row, since a dancer has no Back.
        Body::ALL.map(row).into_iter().chain([Row::back(game.words())]).collect()
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::Across
    }

    fn info(&self) -> ScreenInfo {
        ScreenInfo { must_be_answered: false, ..INFO }
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        draw::bodies(pen, self.heading(pen.words()), self.choice, list);
    }
}

/// What came of a choice.
#[derive(Debug)]
pub struct EncounterReply {
    choice: usize,
    body: Body,
    is_lost: bool,
    /// What chance put in the pack.
    found: Vec<ItemId>,
}

impl Page for EncounterReply {
    fn heading<'a>(&self, _: &'a Words) -> &'a str {
        ""
    }

    fn rows(&self, game: &GameState) -> Vec<Row> {
        vec![Row::button(game.words().tr("Go on"), |_| Next::CloseAll)]
    }

    fn layout(&self) -> MenuLayout {
        MenuLayout::TallList
    }

    fn info(&self) -> ScreenInfo {
        INFO
    }

    fn draw(&self, list: &RowList, pen: &mut Pen) {
        draw::reply(pen, self, list);
    }
}

/// Returns the meeting in the room that they are in.
pub fn meeting(run: &Run) -> Option<Meeting<'_>> {
    run.session.journey.as_ref()?.meeting(&run.session.content)
}

fn choose(choice: usize, body: Body, cx: &mut Context) -> Next {
    let before = cx.run.session.party().events.len();
    if cx.run.session.run(MenuCommand::Choose(choice, body)).is_err() {
        cx.outbox.chime(MenuSound::Refused);
        return Next::Stay;
    }
    let session = &cx.run.session;
    let is_lost = session.journey.iter().any(|it| it.exploration.answers.last().is_some_and(|it| it.is_lost));
    let found = session.party().events[before..].iter().filter_map(|event| match event.kind {
        PartyEventKind::Found(item) => Some(item),
        _ => None,
    });
    let reply = EncounterReply { choice, body, is_lost, found: found.collect() };
    let is_a_gamble = meeting(cx.run).is_some_and(|it| it.choices[choice].gamble.is_some());
    cx.outbox.chime(match (is_a_gamble, is_lost) {
        (false, _) => MenuSound::Cursor,
        (true, false) => MenuSound::GambleWon,
        (true, true) => MenuSound::GambleLost,
    });
    Next::replace(Menu::new(reply))
}
