//! Words for the sounds that tell the player something, with the side that each came from.

use std::fmt;
use std::fmt::Display;

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_sim::content::FoeKind;
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::{GoalEvent, RoomEvent, RoomSim, RuleEvent};
use hecatia_sim::units::Tile;

use super::palette;
use super::pen::{LINE, Pen};
use super::space::SCREEN;
use crate::words::{phrase, tr_later};

/// How many beats a caption stays.
const STAY: f64 = 5.0;
const TOP: f32 = 126.0;

#[derive(Clone, Copy, PartialEq)]
enum Sound {
    /// The caption, in English.
    Plain(&'static str),
    Warning(FoeKind),
}

#[derive(Default)]
pub struct SoundCaptions {
    /// Each caption's sound, its side from −1 to 1, and the song's beat. The newest is last.
    shown: [Option<(Sound, i32, f64)>; 4],
}

impl SoundCaptions {
    pub fn draw(&mut self, pen: &mut Pen) {
        let words = pen.words();
        let session = &pen.context.game.run.session;
        let now = pen.context.clock.song;
        for (sim, &event) in
            session.sim().into_iter().flat_map(|sim| sim.events.iter().map(move |it| (sim, it)))
        {
            if let Some((sound, at)) = heard(event, sim) {
                self.add(sound, at.map_or(0, |at| at.x * 3 / sim.room.size().x - 1), now);
            }
        }
        for event in
            session.party().events.iter().filter(|event| matches!(event.subject, EventSubject::Body(_)))
        {
            let text = match event.kind {
                PartyEventKind::AtDeathsDoor => tr_later("A heart pounds"),
                PartyEventKind::Hungered(_) => tr_later("A stomach growls"),
                PartyEventKind::Fell => tr_later("Her tune drops out of the music"),
                PartyEventKind::Gained(effect) if session.content.effect(effect).shots.is_some() => {
                    tr_later("The music turns sour")
                }
                _ => continue,
            };
            self.add(Sound::Plain(text), 0, now);
        }
        for (row, &(sound, side, _)) in self.shown.iter().flatten().filter(|it| now < it.2 + STAY).enumerate()
        {
            let [left, right] = [if side < 0 { "← " } else { "" }, if side > 0 { " →" } else { "" }];
            let text = fmt::from_fn(|out| match sound {
                Sound::Plain(text) => write!(out, "{left}[{}]{right}", words.tr(text)),
                Sound::Warning(kind) => {
                    let foe = &session.content.foe(kind).title;
                    phrase!(words, "{left}[{foe} winds up]{right}", left, foe, right).fmt(out)
                }
            });
            let corner = vec2(SCREEN.x - 16.0, TOP + row as f32 * LINE);
            let width = pen.width(&text);
            pen.shade(corner - vec2(width + 3.0, 2.0), vec2(width + 6.0, LINE), 0.75);
            pen.text(text, corner, palette::MARBLE, Align::Right);
        }
    }

    fn add(&mut self, sound: Sound, side: i32, now: f64) {
        let same = self.shown.iter().position(|it| it.is_some_and(|it| it.0 == sound && now < it.2 + STAY));
        if same.is_none() {
            self.shown.rotate_left(1);
        }
        self.shown[same.unwrap_or(self.shown.len() - 1)] = Some((sound, side, now));
    }
}

fn heard(event: RoomEvent, sim: &RoomSim) -> Option<(Sound, Option<Tile>)> {
    let (text, at) = match event {
        RoomEvent::Warned { kind, at } => return Some((Sound::Warning(kind), Some(at))),
        RoomEvent::Hatched { at } => (tr_later("A stone hatches"), Some(at)),
        RoomEvent::Lurked { at } => (tr_later("Something stirs"), Some(at)),
        RoomEvent::Blinked { to, .. } => (tr_later("A door swings open"), Some(to)),
        RoomEvent::Unmasked { at } => (tr_later("A chest snarls"), Some(at)),
        RoomEvent::Escaped { at } => (tr_later("A thief gets away"), Some(at)),
        RoomEvent::Foiled { at } => (tr_later("An attack is foiled"), Some(at)),
        RoomEvent::Rose { at } => (tr_later("A twin gets up"), Some(at)),
        RoomEvent::ArenaWarned => (tr_later("The ground rumbles"), None),
        RoomEvent::GateMoved { at } => (tr_later("A gate grinds"), Some(at)),
        RoomEvent::Rattled { body } => (tr_later("A lock rattles"), Some(sim.bodies[body].tile)),
        RoomEvent::StoneFell { at } => (tr_later("A stone breaks"), Some(at)),
        RoomEvent::Goal { event: GoalEvent::Startled, at } => (tr_later("A stone squeaks"), Some(at)),
        RoomEvent::Goal { event: GoalEvent::MothsCame, at } => (tr_later("Moths flutter"), Some(at)),
        RoomEvent::Goal { event: GoalEvent::FlameLost, at } => (tr_later("A flame hisses out"), Some(at)),
        RoomEvent::Goal { event: GoalEvent::Inhaled, at } => (tr_later("A singer draws breath"), Some(at)),
        RoomEvent::Goal { event: GoalEvent::FloorCracked, .. } => (tr_later("The floor creaks"), None),
        RoomEvent::Rule { event: RuleEvent::Marked(_), at } => {
            (tr_later("Something is about to go off"), Some(at))
        }
        RoomEvent::Rule { event: RuleEvent::Crowned(_) | RuleEvent::GuardCalled, at } => {
            (tr_later("A herald's trumpet"), Some(at))
        }
        RoomEvent::StoneRose { at } => (tr_later("A stone grinds up"), Some(at)),
        RoomEvent::CardDeclared { .. } => (tr_later("A spell card is declared"), None),
        RoomEvent::CardEnded { is_captured: true } => (tr_later("A fanfare"), None),
        RoomEvent::Rallied { .. } => (tr_later("The music rises"), None),
        _ => return None,
    };
    Some((Sound::Plain(text), at))
}
