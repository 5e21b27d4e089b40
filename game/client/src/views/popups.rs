//! Shows the party's events as icons, words and numbers that rise from their subject, in either view.

use std::fmt;
use std::fmt::Display;

use hecatia_engine::draw::{Align, Color, Frame, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::content::{Ailment, Content};
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::units::{HungerLevel, Tile};

use super::art::Art;
use super::conditions::Condition;
use super::pen::Pen;
use super::placard::Area;
use super::room::BusyTiles;
use super::space::{SCREEN, TILE, room_camera};
use super::{DrawContext, palette};
use crate::words::{HasTitle, Words};

const MAX_POPUPS: usize = 96;
/// The beats between two popups from one subject, and the most beats that a popup waits for its turn.
const GAP: f64 = 0.55;
const MAX_WAIT: f64 = 4.0;
/// The beats between two popups from foes who stand close together.
const FOE_GAP: f64 = 1.0;
/// Two bodies' words would overprint within this many tiles of each other.
const NEIGHBOURS: Tile = Tile::new(3, 1);
/// A foe's popup starts this many pixels higher, clear of her damage.
const OVER_THE_NUMBER: f32 = 12.0;
/// A popup's speed in pixels a beat, which keeps popups a line apart.
const RISE: f32 = 17.0;
const HEIGHT: f32 = 7.0;
/// Where a popup may rise from, the best first: to the right or left of its subject, and so many tiles down.
const PLACES: [Vec2; 6] =
    [Vec2::ZERO, vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, 3.0), vec2(-1.0, 3.0), vec2(0.0, 5.0)];

pub struct Popups(Vec<Popup>);

struct Popup {
    event: PartyEvent,
    /// The room's beat at which it appears, so that what is done in the pack shows once the pack is closed.
    born: f64,
    /// An index into [`PLACES`]. It moves only when it is in the way.
    place: usize,
}

impl Popups {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MAX_POPUPS))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Draws the popups. `head_of` returns the place on the screen that a subject's popups rise from.
    pub fn draw(&mut self, pen: &mut Pen, head_of: impl Fn(EventSubject) -> Vec2) {
        let DrawContext { game, art, clock } = pen.context;
        for &event in game.run.session.party().events.iter() {
            self.add(event, pen.context);
        }
        self.0.retain(|popup| ((clock.room - popup.born) as f32) < popup.life());
        let room = game.run.session.sim().filter(|_| !self.0.is_empty());
        let room = room.map(|sim| (BusyTiles::of(sim), room_camera(&sim.room, Vec2::ZERO).position));
        for popup in self.0.iter_mut().filter(|popup| popup.born <= clock.room) {
            let age = (clock.room - popup.born) as f32;
            let kind = popup.event.kind;
            let (icon, color) = look(kind, art, &game.run.session.content);
            let text = text_of(kind, &game.run.session.content, game.words());
            let inset = match kind {
                PartyEventKind::Found(_) | PartyEventKind::Robbed(_) | PartyEventKind::NoRoom(_) => 17.0,
                _ => icon.map_or(0.0, |_| 10.0),
            };
            let width = pen.width(&text) + inset;
            let is_body = matches!(popup.event.subject, EventSubject::Body(_));
            let head = head_of(popup.event.subject) - Vec2::Y * if is_body { 0.0 } else { OVER_THE_NUMBER };
            let size = vec2(width, HEIGHT);
            let corner_at = |place: usize| {
                let middle = head + PLACES[place] * vec2(width / 2.0 + TILE, TILE) - Vec2::Y * age * RISE;
                vec2((middle.x - width / 2.0).clamp(1.0, SCREEN.x - width - 1.0), middle.y.max(2.0)).round()
            };
            let is_clear = |&place: &usize| {
                room.is_none_or(|(busy, origin)| {
                    busy.is_clear(Area { corner: corner_at(place), size }, origin)
                })
            };
            let Some(place) = [popup.place].into_iter().chain(0..PLACES.len()).find(is_clear) else {
                continue;
            };
            popup.place = place;
            let left = corner_at(place);
            let opacity = ((popup.life() - age) * 4.0).min(1.0);
            let icon_at = left + vec2((inset / 2.0).floor() - 1.0, 3.0);
            pen.batch.extend(icon.map(|icon| Sprite::new(icon, icon_at).tint(Color::WHITE.faded(opacity))));
            let style =
                TextStyle::new(color.faded(opacity)).outline(palette::INK.faded(opacity)).align(Align::Left);
            art.font.draw(pen.batch, &text, left + Vec2::X * inset, style);
        }
    }

    /// Queues a popup. Foes are hit several times a beat, so each shows one at a time, and none beside another's. The room
    /// shows their damage itself.
    fn add(&mut self, event: PartyEvent, DrawContext { game, clock, .. }: DrawContext) {
        let is_fresh =
            |popup: &&mut Popup| popup.event.subject == event.subject && popup.born + GAP > clock.room;
        if self.0.iter_mut().filter(is_fresh).any(|popup| popup.absorb(event.kind)) {
            return;
        }
        let is_a_neighbour =
            |popup: &Popup| match (popup.event.subject, event.subject, game.run.session.sim()) {
                (EventSubject::Body(one), EventSubject::Body(other), Some(sim)) if one != other => {
                    let way = sim.bodies[one].tile - sim.bodies[other].tile;
                    way.x.abs() <= NEIGHBOURS.x && way.y.abs() <= NEIGHBOURS.y
                }
                _ => false,
            };
        // Bodies who stand together share one word, and take turns with different ones.
        let says_it = |popup: &Popup| popup.event.kind == event.kind && popup.born + GAP > clock.room;
        if !is_damage(event.kind) && self.0.iter().any(|popup| says_it(popup) && is_a_neighbour(popup)) {
            return;
        }
        let is_in_the_way = |popup: &&Popup| match (popup.event.subject, event.subject) {
            (EventSubject::At(one), EventSubject::At(other)) => {
                (one.x - other.x).abs() <= 2 && (one.y - other.y).abs() <= 1
            }
            _ if is_a_neighbour(popup) => !(is_damage(event.kind) && is_damage(popup.event.kind)),
            (one, other) => one == other,
        };
        let is_body = matches!(event.subject, EventSubject::Body(_));
        let gap = if is_body { GAP } else { FOE_GAP };
        let born =
            self.0.iter().filter(is_in_the_way).map(|popup| popup.born + gap).fold(clock.room, f64::max);
        let max_wait = match event.kind {
            PartyEventKind::Equipped | PartyEventKind::Obols(_) | PartyEventKind::Mended => return,
            PartyEventKind::Calmed(_) | PartyEventKind::Healed(_) if game.run.is_at_a_shop() => 0.0,
            _ if is_body => MAX_WAIT,
            PartyEventKind::Fell
            | PartyEventKind::Hurt { .. }
            | PartyEventKind::HurtOverTime(..)
            | PartyEventKind::Missed
            | PartyEventKind::Moved => return,
            PartyEventKind::Found(_) | PartyEventKind::AtDeathsDoor => MAX_WAIT,
            _ => 0.0,
        };
        if born <= clock.room + max_wait && self.0.len() < MAX_POPUPS {
            self.0.push(Popup { event, born, place: 0 });
        }
    }
}

impl Popup {
    /// Takes in an event that it can stand for, adding up any amounts. Returns whether it did.
    fn absorb(&mut self, kind: PartyEventKind) -> bool {
        use PartyEventKind::{Calmed, Found, Healed, Hurt, HurtOverTime, Stressed};
        match (&mut self.event.kind, kind) {
            (Healed(sum), Healed(more))
            | (Stressed(sum), Stressed(more))
            | (Calmed(sum), Calmed(more))
            | (Hurt { damage: sum, .. }, Hurt { damage: more, .. }) => *sum += more,
            (_, Found(_) | HurtOverTime(..)) => return false,
            (own, _) => return *own == kind,
        }
        true
    }

    fn life(&self) -> f32 {
        match self.event {
            PartyEvent {
                kind:
                    PartyEventKind::Hungered(_)
                    | PartyEventKind::AtDeathsDoor
                    | PartyEventKind::Gained(_)
                    | PartyEventKind::Found(_)
                    | PartyEventKind::NoRoom(_)
                    | PartyEventKind::Robbed(_),
                ..
            } => 2.6,
            PartyEvent { subject: EventSubject::Body(_), .. } => 1.6,
            _ => 1.0,
        }
    }
}

/// Whether its popup is a number that is narrow enough to stand beside another.
fn is_damage(kind: PartyEventKind) -> bool {
    matches!(kind, PartyEventKind::Hurt { .. } | PartyEventKind::HurtOverTime(..))
}

fn look(kind: PartyEventKind, art: &Art, content: &Content) -> (Option<Frame>, Color) {
    let icons = &art.icons;
    let of = |condition: Condition| Some(condition.icon(art));
    let (strip, color) = match kind {
        PartyEventKind::Hurt { is_critical: true, .. } => (icons.critical, palette::FIRE),
        PartyEventKind::Hurt { is_protected: true, .. } | PartyEventKind::Blocked => {
            (icons.protection, palette::STONE)
        }
        PartyEventKind::Hurt { .. } => return (None, palette::EMBER),
        PartyEventKind::HurtOverTime(ailment, _) | PartyEventKind::Caught(ailment) => {
            return (
                of(ailment.into()),
                if ailment == Ailment::Blight { palette::LEAF } else { palette::EMBER },
            );
        }
        PartyEventKind::Gained(effect) => return (of(content.effect(effect).kind.into()), palette::MARBLE),
        PartyEventKind::Found(item) => return (Some(art.items[item.0]), palette::GOLD),
        PartyEventKind::Robbed(item) | PartyEventKind::NoRoom(item) => {
            return (Some(art.items[item.0]), palette::EMBER);
        }
        PartyEventKind::Resisted | PartyEventKind::Equipped => return (None, palette::STONE),
        PartyEventKind::Missed => (icons.graze, palette::STONE),
        PartyEventKind::Dodged => (icons.dodge, palette::FROST),
        PartyEventKind::Moved => (icons.moved, palette::MARBLE),
        PartyEventKind::Stressed(_) => (icons.stress, palette::VIOLET),
        PartyEventKind::Calmed(_) => (icons.stress, palette::FROST),
        PartyEventKind::Recovered => (icons.affliction, palette::FROST),
        PartyEventKind::AtDeathsDoor => (icons.deaths_door, palette::EMBER),
        PartyEventKind::HeldOn => (icons.deaths_door, palette::GOLD),
        PartyEventKind::Fell => (icons.deathblow, palette::EMBER),
        PartyEventKind::Healed(_) | PartyEventKind::Revived | PartyEventKind::Cured => {
            (icons.mended, palette::LEAF)
        }
        PartyEventKind::Mended => (icons.heal, palette::LEAF),
        PartyEventKind::Hungered(_) => (icons.hunger, palette::FIRE),
        PartyEventKind::Ate | PartyEventKind::Refused => (icons.hunger, palette::SAND),
        PartyEventKind::Obols(_) => (icons.obol, palette::GOLD),
        PartyEventKind::Scouted => (icons.scouting, palette::LEAF),
        PartyEventKind::Grooved => (icons.groove, palette::GOLD),
    };
    (Some(strip.frame(0)), color)
}

fn text_of(kind: PartyEventKind, content: &Content, words: &Words) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_str(match kind {
            PartyEventKind::Hurt { damage, .. } | PartyEventKind::HurtOverTime(_, damage) => {
                return write!(out, "{damage}");
            }
            PartyEventKind::Stressed(amount)
            | PartyEventKind::Healed(amount)
            | PartyEventKind::Obols(amount) => {
                return write!(out, "+{amount}");
            }
            PartyEventKind::Calmed(amount) => return write!(out, "-{amount}"),
            PartyEventKind::Caught(ailment) => ailment.title(words),
            PartyEventKind::Gained(effect) => &content.effect(effect).title,
            PartyEventKind::Found(item) => &content.item(item).title,
            PartyEventKind::Robbed(_) => words.tr("Stolen!"),
            PartyEventKind::NoRoom(_) => words.tr("No room"),
            // "Miss" is kept for the player's own timing.
            PartyEventKind::Missed => words.tr("Graze"),
            PartyEventKind::Dodged => words.tr("Dodge"),
            PartyEventKind::Resisted => words.tr("Resist"),
            PartyEventKind::Cured => words.tr("Cured"),
            PartyEventKind::Recovered => words.tr("Herself again"),
            PartyEventKind::AtDeathsDoor => words.tr("Death's Door"),
            PartyEventKind::HeldOn => words.tr("Holds on"),
            PartyEventKind::Fell => words.tr("DeathBlow"),
            PartyEventKind::Revived => words.tr("Raised"),
            PartyEventKind::Hungered(HungerLevel::Hungry) => words.tr("Hungry"),
            PartyEventKind::Hungered(HungerLevel::VeryHungry) => words.tr("Very hungry"),
            PartyEventKind::Hungered(HungerLevel::Starving) => words.tr("Starving!"),
            PartyEventKind::Ate => words.tr("Mmm"),
            PartyEventKind::Refused => words.tr("Full"),
            PartyEventKind::Scouted => words.tr("Scouted"),
            PartyEventKind::Grooved => words.tr("Groove"),
            PartyEventKind::Blocked
            | PartyEventKind::Moved
            | PartyEventKind::Mended
            | PartyEventKind::Equipped => "",
        })
    })
}
