//! One line on each foe and each condition, the first time that it is met, and advice on hunger.

use crate::words::Titled;
use std::fmt::{self, Display};

use super::Scene;
use super::art::Art;
use super::conditions::Condition;
use crate::controls::{Action, Scheme};
use crate::screens::Game;
use crate::words::{phrase, tr};
use hecatia_sim::content::{Content, FoeKind};
use hecatia_sim::room::{FoeState, RoomSim};
use hecatia_sim::units::{Body, Ground};

/// In beats: long enough to read with half an eye.
const READING: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    /// With her phase.
    Foe(FoeKind, usize),
    Condition(Condition),
    Dark,
    Chest,
    Trap,
    Liquids,
    Bomb,
}

pub struct Lessons {
    given: Vec<Lesson>,
    /// The beat of the room on which the last one began.
    began: f64,
}

impl Lessons {
    pub fn new() -> Self {
        Self { given: Vec::with_capacity(64), began: f64::NEG_INFINITY }
    }

    /// Ends the one that is showing, since they have moved on.
    pub fn cut_short(&mut self) {
        self.began = f64::NEG_INFINITY;
    }

    /// A boss's lessons are given again on each try.
    pub fn forget_bosses(&mut self, content: &Content) {
        self.given.retain(|lesson| !matches!(*lesson, Lesson::Foe(kind, _) if content.foe(kind).mini_boss));
    }

    /// The one to show now. Call it only when it will be shown.
    pub fn current(&mut self, Scene { game, art, clock }: Scene) -> Option<Lesson> {
        if clock.room >= self.began + READING {
            let (party, fight) =
                (game.session.party(), game.session.sim().filter(|sim| sim.outcome.is_none()));
            let conditions =
                party.members.0.iter().flat_map(Condition::all_on).filter(|it| it.lesson().is_some());
            let foes = fight.iter().flat_map(|sim| &sim.foes).filter(|foe| foe.state != FoeState::Hiding);
            let is_crowded = fight.is_some_and(|sim| sim.foes.len() >= 5) && party.pack.bombs() > 0;
            let boss = fight.and_then(|sim| sim.mini_boss()).map(|foe| Lesson::Foe(foe.kind, foe.phase));
            let mut due = boss
                .into_iter()
                .chain(conditions.map(Lesson::Condition))
                .chain(fight.filter(|sim| sim.room.is_dark).map(|_| Lesson::Dark))
                .chain(
                    fight
                        .filter(|sim| sim.hidden_foes.iter().any(|it| it.due.is_some()))
                        .map(|_| Lesson::Trap),
                )
                .chain(foes.map(|foe| Lesson::Foe(foe.kind, foe.phase)))
                .chain(fight.filter(|sim| has_odd_liquid(sim, art)).map(|_| Lesson::Liquids))
                .chain(is_crowded.then_some(Lesson::Bomb))
                .chain(fight.filter(|sim| !sim.room.chests.is_empty()).map(|_| Lesson::Chest));
            let new = due.find(|lesson| !self.given.contains(lesson))?;
            self.given.push(new);
            self.began = clock.room;
        }
        self.given.last().copied()
    }
}

fn has_odd_liquid(sim: &RoomSim, art: &Art) -> bool {
    let is_there = |liquid| sim.room.tiles().any(|(_, ground)| ground == liquid);
    [Ground::Lava, Ground::Water]
        .into_iter()
        .any(|liquid| !art.liquid(&sim.room, liquid).is_plain && is_there(liquid))
}

impl Lesson {
    pub fn words(self, game: &Game) -> impl Display {
        let content: &Content = &game.session.content;
        fmt::from_fn(move |out| match self {
            // Her name is over her HP already.
            Self::Foe(kind, phase) if content.foe(kind).mini_boss => {
                out.write_str(content.foe(kind).phase(phase).0)
            }
            Self::Foe(kind, _) => write!(out, "{}: {}", content.foe(kind).title, content.foe(kind).lesson),
            Self::Condition(condition) => out.write_str(condition.lesson().unwrap_or_default()),
            Self::Dark => phrase!(
                "They often miss what they cannot see. Light a torch: {game}",
                game = Way::to_pack(game)
            )
            .fmt(out),
            Self::Trap => out.write_str(tr("Something is about to come out where the mark is")),
            Self::Liquids => {
                out.write_str(tr("Hell wades blood as she does lava, and Earth green ooze as water"))
            }
            Self::Chest => out.write_str(tr("Walk into a chest to open it")),
            Self::Bomb => phrase!("Crowded? Try a bomb: {game}", game = Way::to_bomb(game)).fmt(out),
        })
    }
}

/// What to press for an action. A dancer goes through her menu, and a pad without the button through the pause menu.
pub struct Way<'a>(&'a Game, Action, &'static str);

impl<'a> Way<'a> {
    pub fn to_pack(game: &'a Game) -> Self {
        Self(game, Action::Pack, "↓ ↓")
    }

    pub fn to_feed(game: &'a Game) -> Self {
        Self(game, Action::Feed, "↓")
    }

    pub fn to_bomb(game: &'a Game) -> Self {
        Self(game, Action::Bomb, "↑")
    }

    pub fn to_map(game: &'a Game) -> Self {
        Self(game, Action::Map, "→")
    }
}

impl Display for Way<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(game, action, steps) = *self;
        match game.devices.label_of(game.device, action) {
            Some(key) => key.fmt(out),
            None if game.scheme_of(game.device) == Scheme::DancePad => {
                write!(out, "{} {steps}", game.label(Action::Pause))
            }
            None => game.label(Action::Pause).fmt(out),
        }
    }
}

/// Who is hungry and what to do about it, for as long as anybody is.
pub fn hunger_advice(game: &Game) -> Option<impl Display> {
    let party = game.session.party();
    let body: Body = party.hungriest()?;
    let (pang, feed) = (party[body].hunger.level()?.title(), Way::to_feed(game));
    Some(fmt::from_fn(move |out| match game.scheme_of(game.device) {
        _ if party.next_meal().is_none() => phrase!(
            "{body} is {pang}, and there is no food. Each segment adds stress",
            body = body.title(),
            pang
        )
        .fmt(out),
        Scheme::Chord => phrase!(
            "{body} is {pang}. Feed her: {key} with {feed}",
            body = body.title(),
            pang,
            key = game.body_key(body),
            feed
        )
        .fmt(out),
        Scheme::Latched => phrase!(
            "{body} is {pang}. Feed her: {key}, then {feed}",
            body = body.title(),
            pang,
            key = game.body_key(body),
            feed
        )
        .fmt(out),
        _ => phrase!("{body} is {pang}. Feed her: {feed}", body = body.title(), pang, feed).fmt(out),
    }))
}
