//! Words for the sounds that tell the player something, with the side that each came from.

use std::fmt::{self, Display};

use hecatia_engine::draw::Align;
use hecatia_engine::vec2;
use hecatia_sim::content::FoeKind;
use hecatia_sim::party::{EventSubject, PartyEventKind};
use hecatia_sim::room::{RoomEvent, RoomSim};
use hecatia_sim::units::Tile;

use super::palette;
use super::pen::{LINE, Pen};
use super::space::SCREEN;
use crate::words::{phrase, tr};

/// How many beats a caption stays.
const STAY: f64 = 5.0;
const TOP: f32 = 126.0;

#[derive(Clone, Copy, PartialEq)]
enum Sound {
    Plain(&'static str),
    Warning(FoeKind),
}

#[derive(Default)]
pub struct Captions {
    /// Each caption's sound, its side from −1 to 1, and the song's beat. The newest is last.
    shown: [Option<(Sound, i32, f64)>; 4],
}

impl Captions {
    pub fn draw(&mut self, pen: &mut Pen) {
        let session = &pen.scene.game.session;
        let now = pen.scene.clock.song;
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
            let words = match event.kind {
                PartyEventKind::AtDeathsDoor => tr("A heart pounds"),
                PartyEventKind::Hungered(_) => tr("A stomach growls"),
                PartyEventKind::Fell => tr("Her tune drops out of the music"),
                PartyEventKind::Gained(effect) if session.content.effect(effect).shots.is_some() => {
                    tr("The music turns sour")
                }
                _ => continue,
            };
            self.add(Sound::Plain(words), 0, now);
        }
        for (row, &(sound, side, _)) in self.shown.iter().flatten().filter(|it| now < it.2 + STAY).enumerate()
        {
            let [left, right] = [if side < 0 { "← " } else { "" }, if side > 0 { " →" } else { "" }];
            let text = fmt::from_fn(|out| match sound {
                Sound::Plain(words) => write!(out, "{left}[{words}]{right}"),
                Sound::Warning(kind) => {
                    let foe = &session.content.foe(kind).title;
                    phrase!("{left}[{foe} winds up]{right}", left, foe, right).fmt(out)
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
    let (words, at) = match event {
        RoomEvent::Warned { kind, at } => return Some((Sound::Warning(kind), Some(at))),
        RoomEvent::Hatched { at } => (tr("A stone hatches"), Some(at)),
        RoomEvent::Lurked { at } => (tr("Something stirs"), Some(at)),
        RoomEvent::Blinked { to, .. } => (tr("A door swings open"), Some(to)),
        RoomEvent::Unmasked { at } => (tr("A chest snarls"), Some(at)),
        RoomEvent::Escaped { at } => (tr("A thief gets away"), Some(at)),
        RoomEvent::Rose { at } => (tr("A twin gets up"), Some(at)),
        RoomEvent::GateMoved { at } => (tr("A gate grinds"), Some(at)),
        RoomEvent::Rattled { body } => (tr("A lock rattles"), Some(sim.bodies[body].tile)),
        RoomEvent::StoneFell { at } => (tr("A stone breaks, and the music swells"), Some(at)),
        RoomEvent::Rallied { .. } => (tr("The music rises"), None),
        _ => return None,
    };
    Some((Sound::Plain(words), at))
}
