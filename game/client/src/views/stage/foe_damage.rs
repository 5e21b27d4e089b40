//! What the party's shots do to a hallway's foes: the numbers that rise from them, and the bars that they shorten.

use hecatia_engine::draw::Align;
use hecatia_engine::{Vec2, vec2};
use hecatia_sim::hallway::HallwayFoe;
use hecatia_sim::party::{EventSubject, PartyEvent, PartyEventKind};

use super::ambush;
use super::context::{StageContext, ramp};
use crate::views::palette;
use crate::views::pen::{LARGE, Pen};
use crate::views::space::ZOOM;

/// A shot is rolled half a beat after its cue, and is seen to land this many beats later.
const LANDS: f64 = 0.25;
const STAYS: f32 = 1.3;
const BAR: Vec2 = vec2(26.0, 3.0);

#[derive(Default)]
pub struct FoeDamage {
    /// The newest is last.
    numbers: [Option<Number>; 9],
    count: usize,
    /// The share of her HP that has been lost, which trails the truth so that each hit's bite is seen.
    lost: f32,
}

#[derive(Clone, Copy)]
struct Number {
    kind: PartyEventKind,
    at: Vec2,
    born: f64,
}

impl FoeDamage {
    /// `head` is where the foe who is being fought is, on the overlay.
    pub fn on_party_event(
        &mut self,
        PartyEvent { subject, kind }: PartyEvent,
        head: Vec2,
        view: StageContext,
    ) {
        use PartyEventKind::{Hurt, HurtOverTime, Missed};
        if matches!((subject, kind), (EventSubject::At(_), Hurt { .. } | HurtOverTime(..) | Missed)) {
            // Three shots may land on one beat.
            let place = (self.count % 3) as f32;
            let at = head + vec2(19.0 * (place - 1.0), 48.0 - 5.0 * (place % 2.0));
            self.count += 1;
            self.numbers.rotate_left(1);
            self.numbers[self.numbers.len() - 1] = Some(Number { kind, at, born: view.now() + LANDS });
        }
    }

    /// Eases the bar of the hallway's own foe toward her HP, and returns the share of it that is full.
    pub fn follow(&mut self, foe: &HallwayFoe, elapsed: f32) -> f32 {
        self.lost += (1.0 - health(foe) - self.lost) * (1.0 - (-2.5 * elapsed).exp());
        1.0 - self.lost
    }

    pub fn draw(&self, view: StageContext, pen: &mut Pen) {
        for foe in view.march.foes.iter().filter(|_| view.march.own_foe().is_none()) {
            let hazard = view.march.course.hazards[*foe.attacks.start()];
            let since = view.travelled - hazard.step as f32;
            if (-3.0..3.0).contains(&since) && !foe.is_beaten() {
                let corner = (ambush::head(hazard, view) / ZOOM - BAR / 2.0).round();
                pen.fill(corner - 1.0, BAR + 2.0, palette::INK);
                pen.fill(corner, vec2((BAR.x * health(foe)).ceil(), BAR.y), palette::VIOLET);
            }
        }
        for &Number { kind, at, born } in self.numbers.iter().flatten() {
            let age = view.since(born);
            if !(0.0..STAYS).contains(&age) {
                continue;
            }
            let (at, opacity) = ((at - Vec2::Y * 16.0 * age.sqrt()).round(), ramp(age, STAYS, STAYS - 0.4));
            let (damage, color, scale) = match kind {
                PartyEventKind::Hurt { damage, is_critical: true, .. } => (damage, palette::FIRE, 2.0),
                PartyEventKind::Hurt { damage, is_protected: true, .. } => (damage, palette::STONE, LARGE),
                PartyEventKind::Hurt { damage, .. } => (damage, palette::MARBLE, LARGE),
                PartyEventKind::HurtOverTime(_, damage) => (damage, palette::LEAF, 1.0),
                _ => {
                    pen.small(pen.words().tr("Graze"), at, palette::STONE.faded(opacity), Align::Centre);
                    continue;
                }
            };
            pen.scaled(damage, at, color.faded(opacity), Align::Centre, scale);
        }
    }
}

fn health(foe: &HallwayFoe) -> f32 {
    foe.character.hp() as f32 / foe.character.max_hp() as f32
}
