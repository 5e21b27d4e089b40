//! One line on each foe and each condition, the first time that it is met, and advice on hunger.

use std::fmt;
use std::fmt::Display;

use hecatia_sim::content::{Content, FoeKind};
use hecatia_sim::room::{FoeState, RoomSim};
use hecatia_sim::units::{Body, Ground};

use super::DrawContext;
use super::art::Art;
use super::conditions::Condition;
use crate::GameState;
use crate::input::{Action, Scheme};
use crate::words::{HasTitle, phrase};

/// How many beats a lesson stays, which is enough to read it while playing.
const READING: f64 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstSightingHint {
    /// A foe, and the phase that she is in.
    Foe(FoeKind, usize),
    Condition(Condition),
    Dark,
    Chest,
    Trap,
    Liquids,
    Bomb,
}

pub struct FirstSightingHints {
    given: Vec<FirstSightingHint>,
    /// The beat of the room on which the last lesson began.
    began: f64,
}

impl FirstSightingHints {
    pub fn new() -> Self {
        Self { given: Vec::with_capacity(64), began: f64::NEG_INFINITY }
    }

    /// Ends the lesson that is showing, when the party moves on.
    pub fn cut_short(&mut self) {
        self.began = f64::NEG_INFINITY;
    }

    /// Forgets the bosses' lessons, so that each attempt shows them again.
    pub fn forget_bosses(&mut self, content: &Content) {
        self.given.retain(
            |lesson| !matches!(*lesson, FirstSightingHint::Foe(kind, _) if content.foe(kind).mini_boss),
        );
    }

    /// Carries the foes' lessons over to other content by name, and forgets those of foes that it lacks.
    pub fn change_content(&mut self, former: &Content, content: &Content) {
        self.given.retain_mut(|lesson| {
            let FirstSightingHint::Foe(kind, _) = lesson else { return true };
            let Some(index) = content.cast.foes.iter().position(|foe| foe.name == former.foe(*kind).name)
            else {
                return false;
            };
            *kind = FoeKind(index);
            true
        });
    }

    /// Returns the lesson to show now. Call it only when the lesson will be shown, since that marks it as given.
    pub fn current(&mut self, DrawContext { game, art, clock }: DrawContext) -> Option<FirstSightingHint> {
        let words = game.words();
        if clock.room >= self.began + READING {
            let party = game.run.session.party();
            let fight = game.run.session.sim().filter(|sim| sim.outcome.is_none());
            let conditions =
                party.members.0.iter().flat_map(Condition::all_on).filter(|it| it.lesson(words).is_some());
            let foes = fight.iter().flat_map(|sim| &sim.foes).filter(|foe| foe.state != FoeState::Hiding);
            let is_crowded = fight.is_some_and(|sim| sim.foes.len() >= 5) && party.pack.bombs() > 0;
            let boss =
                fight.and_then(|sim| sim.mini_boss()).map(|foe| FirstSightingHint::Foe(foe.kind, foe.phase));
            let mut due = boss
                .into_iter()
                .chain(conditions.map(FirstSightingHint::Condition))
                .chain(fight.filter(|sim| sim.room.is_dark).map(|_| FirstSightingHint::Dark))
                .chain(
                    fight
                        .filter(|sim| sim.hidden_foes.iter().any(|it| it.due.is_some()))
                        .map(|_| FirstSightingHint::Trap),
                )
                .chain(foes.map(|foe| FirstSightingHint::Foe(foe.kind, foe.phase)))
                .chain(fight.filter(|sim| has_odd_liquid(sim, art)).map(|_| FirstSightingHint::Liquids))
                .chain(is_crowded.then_some(FirstSightingHint::Bomb))
                .chain(fight.filter(|sim| !sim.room.chests.is_empty()).map(|_| FirstSightingHint::Chest));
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

impl FirstSightingHint {
    pub fn text(self, game: &GameState) -> impl Display {
        let words = game.words();
        let content: &Content = &game.run.session.content;
        fmt::from_fn(move |out| match self {
            // A mini boss's name is already shown over her HP bar.
            Self::Foe(kind, phase) if content.foe(kind).mini_boss => {
                out.write_str(content.foe(kind).phase(phase).0)
            }
            Self::Foe(kind, _) => write!(out, "{}: {}", content.foe(kind).title, content.foe(kind).lesson),
            Self::Condition(condition) => out.write_str(condition.lesson(words).unwrap_or_default()),
            Self::Dark => phrase!(
                words,
                "They often only graze what they cannot see. Light a torch: {game}",
                game = KeyHint::to_pack(game)
            )
            .fmt(out),
            Self::Trap => out.write_str(words.tr("Something is about to come out where the mark is")),
            Self::Liquids => {
                out.write_str(words.tr("Hell wades blood as she does lava, and Earth green ooze as water"))
            }
            Self::Chest => out.write_str(words.tr("Walk into a chest to open it")),
            Self::Bomb => {
                phrase!(words, "Crowded? Try a bomb: {game}", game = KeyHint::to_bomb(game)).fmt(out)
            }
        })
    }
}

/// Displays what to press for an action. A mat uses its quick menu, and a pad without the button the pause menu.
pub struct KeyHint<'a>(&'a GameState<'a>, Action, &'static str);

impl<'a> KeyHint<'a> {
    pub fn to_pack(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Pack, "↓ ↓")
    }

    pub fn to_feed(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Feed, "↓")
    }

    pub fn to_bomb(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Bomb, "↑")
    }

    pub fn to_map(game: &'a GameState<'a>) -> Self {
        Self(game, Action::Map, "↑")
    }
}

impl Display for KeyHint<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self(game, action, steps) = *self;
        match game.input.devices.label_of(game.input.last_device, action) {
            Some(key) => key.fmt(out),
            None if game.scheme_of(game.input.last_device) == Scheme::DancePad => {
                write!(out, "{} {steps}", game.input.label(Action::Pause))
            }
            None => game.input.label(Action::Pause).fmt(out),
        }
    }
}

/// Returns who is hungry and what to do about it, if anybody is.
pub fn hunger_advice(game: &GameState) -> Option<impl Display> {
    let words = game.words();
    let party = game.run.session.party();
    let body: Body = party.hungriest()?;
    let level = party[body].hunger_level()?.title(words);
    let feed = KeyHint::to_feed(game);
    Some(fmt::from_fn(move |out| match game.scheme_of(game.input.last_device) {
        _ if party.next_meal().is_err() => phrase!(
            words,
            "{body} is {pang}, and there is no food. Each segment adds stress",
            body = body.title(words),
            pang = level,
        )
        .fmt(out),
        Scheme::Chord => phrase!(
            words,
            "{body} is {pang}. Feed her: {key} with {feed}",
            body = body.title(words),
            pang = level,
            key = game.body_key(body),
            feed
        )
        .fmt(out),
        Scheme::Latched => phrase!(
            words,
            "{body} is {pang}. Feed her: {key}, then {feed}",
            body = body.title(words),
            pang = level,
            key = game.body_key(body),
            feed
        )
        .fmt(out),
        _ => {
            phrase!(words, "{body} is {pang}. Feed her: {feed}", body = body.title(words), pang = level, feed)
                .fmt(out)
        }
    }))
}
