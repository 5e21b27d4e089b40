//! Draws a fight with spell cards. It keeps no state: every frame is worked out from the fight and the time.

mod backdrop;
mod banners;
mod boss;
mod flights;
mod marks;
mod painter;
mod plate;
mod sprays;

pub use plate::PLATE;

use hecatia_engine::Vec2;
use hecatia_engine::draw::{Batch, Color, Effect};
use hecatia_sim::content::{FoeClass, SpellCard};
use hecatia_sim::room::{CardFight, CardState, Outcome, RoomSim};
use hecatia_sim::units::{Beats, Ticks};

use super::impacts::Impacts;
use super::{Layers, RoomContext, palette};
use crate::views::art::BossArt;
use crate::views::pen::Pen;
use crate::views::space::feet;
use painter::BulletPainter;

pub use marks::imminent_tiles;

/// A volley's bullets set off this long before they land.
pub const BULLET_FLIGHT: Beats = Beats(4);
/// She begins to come down this long after the party has arrived.
pub const ENTRANCE_BEGINS: Beats = Beats(1);
/// The height of her hands, where her bullets come from.
const HANDS: f32 = 22.0;

#[derive(Clone, Copy)]
pub struct CardView<'a> {
    room: RoomContext<'a>,
    fight: &'a CardFight,
    class: &'a FoeClass,
    card: Option<&'a SpellCard>,
    own_art: Option<&'a BossArt>,
    /// The beats since the fight's state began.
    age: f32,
}

impl<'a> CardView<'a> {
    pub(super) fn of(room: RoomContext<'a>) -> Option<Self> {
        let fight = room.sim.cards.as_ref()?;
        let class = room.sim.content.foe(fight.kind);
        Some(Self {
            room,
            fight,
            class,
            card: fight.card(&room.sim.content),
            own_art: room.art.cards.boss(&class.name),
            age: room.clock.since(fight.since).max(0.0),
        })
    }

    pub(super) fn draw_backdrop(self, marks: &mut Batch) {
        backdrop::draw(self, marks);
    }

    /// The bullets go under the marks' outlines, and all of them under whatever stands.
    pub(super) fn draw_danger(self, marks: &mut Batch) {
        let is_lost = matches!(self.room.sim.outcome, Some((Outcome::Lost, _)));
        let Some(card) = self.card.filter(|_| !is_lost) else { return };
        let painter = &mut BulletPainter::new(self, marks);
        if painter.is_spent() {
            return;
        }
        marks::draw_insides(self.room, Vec2::ZERO, painter.batch);
        for spray in &card.sprays {
            sprays::draw(spray, self, painter);
        }
        for volley in self.fight.volleys.iter().rev() {
            flights::draw(volley, &card.volleys[volley.pattern], self, painter);
        }
        marks::draw_edges(self.room, Vec2::ZERO, painter.batch);
    }

    /// Draws the marks alone, over the dark. `origin` is the place in the room that is at the overlay's own.
    pub(super) fn draw_marks(self, origin: Vec2, overlay: &mut Batch) {
        marks::draw_insides(self.room, origin, overlay);
        marks::draw_edges(self.room, origin, overlay);
    }

    pub(super) fn draw_boss(self, impacts: &Impacts, layers: &mut Layers) {
        boss::draw(self, impacts, layers);
    }

    /// Makes the bullets glow, unless the room's last batch has a brighter glow already.
    pub(super) fn add_bloom(self, last: &mut Batch) {
        let strength = self.presence();
        if self.room.game.profile.settings.effects && strength > 0.0 && last.effects_mut().is_empty() {
            last.effects_mut().push(Effect::bloom(0.7, 0.3 * strength));
        }
    }

    pub(super) fn draw_text(self, origin: Vec2, pen: &mut Pen) {
        banners::draw(self, origin, pen);
        plate::draw(self, pen);
    }

    /// Returns how much of the card is there, from 0 to 1. It comes as she declares it, and goes after the break.
    fn presence(self) -> f32 {
        match self.fight.state {
            _ if self.card.is_none() => 0.0,
            CardState::Entering => 0.0,
            CardState::Casting => (self.age / 2.0).min(1.0),
            CardState::Broken => (1.0 - self.age / 3.0).max(0.0),
            CardState::Defeated => ((boss::BURSTS_AT + 3.0 - self.age) / 3.0).clamp(0.0, 1.0),
        }
    }

    /// Returns the beats since `tick` by the bullets' clock, which stops when the card ends.
    fn bullet_time(self, tick: Ticks) -> f32 {
        self.room.clock.since(tick) - if self.fight.state == CardState::Casting { 0.0 } else { self.age }
    }

    /// Returns where her feet were so many beats ago, by the bullets' clock.
    fn feet_before(self, beats: f32) -> Vec2 {
        self.feet_after(self.bullet_time(self.fight.left) - beats)
    }

    /// Returns where her feet are so many beats after her last glide began.
    fn feet_after(self, beats: f32) -> Vec2 {
        feet(self.fight.from).lerp(feet(self.fight.tile), ease_out(beats / CardFight::GLIDE.0 as f32))
    }

    /// Returns the colour of the card's first bullets, or of her first card's.
    fn color(self) -> Color {
        let card = self.card.or_else(|| self.class.cards().next());
        card.map_or(palette::VIOLET, |card| painter::color_of(card.volleys[0].bullets.hues[0]))
    }
}

/// Returns whether a banner may be over the room, so that other text must wait.
pub fn is_announcing(sim: &RoomSim) -> bool {
    sim.cards.as_ref().is_some_and(|fight| match fight.state {
        CardState::Entering | CardState::Broken => true,
        CardState::Casting => sim.now < fight.opens,
        CardState::Defeated => fight.is_falling(&sim.content, sim.now),
    })
}

fn ease_out(progress: f32) -> f32 {
    1.0 - (1.0 - progress.clamp(0.0, 1.0)).powi(3)
}

/// Returns an opacity that rises over `fade` beats from `first`, and falls over as many until `last`.
fn shown_between(age: f32, first: f32, last: f32, fade: f32) -> f32 {
    ((age - first).min(last - age) / fade).clamp(0.0, 1.0)
}
