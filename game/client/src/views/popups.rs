//! The party's news as icons, words and numbers that rise from whoever it befell, in either view.

use crate::words::Titled;
use std::fmt::{self, Display};

use hecatia_engine::draw::{Align, Color, Frame, Sprite, TextStyle};
use hecatia_engine::{Vec2, vec2};

use super::art::Art;
use super::conditions::Condition;
use super::pen::Pen;
use super::space::SCREEN;
use super::{Scene, palette};
use crate::words::tr;
use hecatia_sim::content::{Ailment, Content};
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};
use hecatia_sim::units::HungerLevel;

const MOST: usize = 96;
/// In beats: between two from one source, and the longest that one waits its turn.
const GAP: f64 = 0.55;
const PATIENCE: f64 = 4.0;
/// Pixels a beat, which keeps them a line apart.
const RISE: f32 = 17.0;

pub struct Popups(Vec<Popup>);

struct Popup {
    news: PartyEvent,
    /// A beat of the room, so that what is done in the pack shows once it is shut.
    born: f64,
}

impl Popups {
    pub fn new() -> Self {
        Self(Vec::with_capacity(MOST))
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `head_of` gives the place on the screen that one rises from.
    pub fn draw(&mut self, pen: &mut Pen, head_of: impl Fn(EventSubject) -> Vec2) {
        let Scene { game, art, clock } = pen.scene;
        game.session.party().events.iter().for_each(|&news| self.add(news, pen.scene));
        self.0.retain(|popup| ((clock.room - popup.born) as f32) < popup.life());
        for popup in self.0.iter().filter(|popup| popup.born <= clock.room) {
            let (age, fate) = ((clock.room - popup.born) as f32, popup.news.kind);
            let (icon, color) = look(fate, popup.news.subject, art, &game.session.content);
            let (words, opacity) =
                (words(fate, &game.session.content), ((popup.life() - age) * 4.0).min(1.0));
            let inset = match fate {
                PartyEventKind::Found(_) | PartyEventKind::Robbed(_) => 17.0,
                _ => icon.map_or(0.0, |_| 10.0),
            };
            let (width, head) = (pen.width(&words) + inset, head_of(popup.news.subject));
            let left = vec2(
                (head.x - width / 2.0).clamp(1.0, SCREEN.x - width - 1.0),
                (head.y - age * RISE).max(2.0),
            )
            .round();
            let icon_at = left + vec2((inset / 2.0).floor() - 1.0, 3.0);
            pen.batch.extend(icon.map(|icon| Sprite::new(icon, icon_at).tint(Color::WHITE.faded(opacity))));
            let style =
                TextStyle::new(color.faded(opacity)).outline(palette::INK.faded(opacity)).align(Align::Left);
            art.font.draw(pen.batch, &words, left + Vec2::X * inset, style);
        }
    }

    /// Foes are hit several times a beat, so their plain news is dropped rather than queued.
    fn add(&mut self, news: PartyEvent, Scene { game, clock, .. }: Scene) {
        let turns =
            self.0.iter().filter(|popup| popup.news.subject == news.subject).map(|popup| popup.born + GAP);
        let (born, is_body) =
            (turns.fold(clock.room, f64::max), matches!(news.subject, EventSubject::Body(_)));
        let is_stone = |sim: &hecatia_sim::room::RoomSim| {
            sim.stones.iter().any(|stone| EventSubject::At(stone.tile) == news.subject)
        };
        let patience = match news.kind {
            PartyEventKind::Fell if !is_body => return,
            PartyEventKind::Equipped => return,
            PartyEventKind::Calmed(_) | PartyEventKind::Healed(_) if game.is_at_a_shop() => 0.0,
            PartyEventKind::Hurt { is_critical: false, .. } if game.session.sim().is_some_and(is_stone) => {
                return;
            }
            PartyEventKind::Hurt { is_critical: false, .. }
            | PartyEventKind::Missed
            | PartyEventKind::Seeped(..)
            | PartyEventKind::Blocked
                if !is_body =>
            {
                0.0
            }
            _ if is_body => PATIENCE,
            _ => GAP,
        };
        if born <= clock.room + patience && self.0.len() < MOST {
            self.0.push(Popup { news, born });
        }
    }
}

impl Popup {
    fn life(&self) -> f32 {
        match self.news {
            PartyEvent {
                kind:
                    PartyEventKind::Hungered(_)
                    | PartyEventKind::AtDeathsDoor
                    | PartyEventKind::Gained(_)
                    | PartyEventKind::Found(_)
                    | PartyEventKind::Robbed(_),
                ..
            } => 2.6,
            PartyEvent { subject: EventSubject::Body(_), .. } => 1.6,
            _ => 1.0,
        }
    }
}

fn look(fate: PartyEventKind, who: EventSubject, art: &Art, content: &Content) -> (Option<Frame>, Color) {
    let (icons, of) = (&art.icons, |condition: Condition| Some(condition.icon(art)));
    let (strip, color) = match fate {
        PartyEventKind::Hurt { is_critical: true, .. } => (icons.critical, palette::FIRE),
        PartyEventKind::Hurt { is_protected: true, .. } | PartyEventKind::Blocked => {
            (icons.protection, palette::STONE)
        }
        PartyEventKind::Hurt { .. } => {
            return (None, if let EventSubject::Body(_) = who { palette::BLOSSOM } else { palette::MARBLE });
        }
        PartyEventKind::Seeped(ailment, _) | PartyEventKind::Caught(ailment) => {
            return (
                of(ailment.into()),
                if ailment == Ailment::Blight { palette::LEAF } else { palette::BLOSSOM },
            );
        }
        PartyEventKind::Gained(effect) => return (of(content.effect(effect).kind.into()), palette::MARBLE),
        PartyEventKind::Found(item) => return (Some(art.items[item.0]), palette::GOLD),
        PartyEventKind::Robbed(item) => return (Some(art.items[item.0]), palette::BLOSSOM),
        PartyEventKind::Resisted | PartyEventKind::Equipped => return (None, palette::STONE),
        PartyEventKind::Missed => (icons.miss, palette::STONE),
        PartyEventKind::Dodged => (icons.dodge, palette::FROST),
        PartyEventKind::Moved => (icons.moved, palette::MARBLE),
        PartyEventKind::Stressed(_) => (icons.stress, palette::VIOLET),
        PartyEventKind::Calmed(_) => (icons.stress, palette::FROST),
        PartyEventKind::Recovered => (icons.affliction, palette::FROST),
        PartyEventKind::AtDeathsDoor => (icons.deaths_door, palette::BLOSSOM),
        PartyEventKind::HeldOn => (icons.deaths_door, palette::GOLD),
        PartyEventKind::Fell => (icons.deathblow, palette::BLOSSOM),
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

fn words(fate: PartyEventKind, content: &Content) -> impl Display {
    fmt::from_fn(move |out| {
        out.write_str(match fate {
            PartyEventKind::Hurt { damage, .. } | PartyEventKind::Seeped(_, damage) => {
                return write!(out, "{damage}");
            }
            PartyEventKind::Stressed(amount)
            | PartyEventKind::Healed(amount)
            | PartyEventKind::Obols(amount) => {
                return write!(out, "+{amount}");
            }
            PartyEventKind::Calmed(amount) => return write!(out, "-{amount}"),
            PartyEventKind::Caught(ailment) => ailment.title(),
            PartyEventKind::Gained(effect) => &content.effect(effect).title,
            PartyEventKind::Found(item) => &content.item(item).title,
            PartyEventKind::Robbed(_) => tr("Stolen!"),
            PartyEventKind::Missed => tr("miss"),
            PartyEventKind::Dodged => tr("Dodge"),
            PartyEventKind::Resisted => tr("Resist"),
            PartyEventKind::Cured => tr("Cured"),
            PartyEventKind::Recovered => tr("Herself again"),
            PartyEventKind::AtDeathsDoor => tr("Death's Door"),
            PartyEventKind::HeldOn => tr("Holds on"),
            PartyEventKind::Fell => tr("DeathBlow"),
            PartyEventKind::Revived => tr("Raised"),
            PartyEventKind::Hungered(HungerLevel::Hungry) => tr("Hungry"),
            PartyEventKind::Hungered(HungerLevel::VeryHungry) => tr("Very hungry"),
            PartyEventKind::Hungered(HungerLevel::Starving) => tr("Starving!"),
            PartyEventKind::Ate => tr("Mmm"),
            PartyEventKind::Refused => tr("Full"),
            PartyEventKind::Scouted => tr("Scouted"),
            PartyEventKind::Grooved => tr("Groove"),
            PartyEventKind::Blocked
            | PartyEventKind::Moved
            | PartyEventKind::Mended
            | PartyEventKind::Equipped => "",
        })
    })
}
