//! How foes guard themselves, steal and fall.

use super::{Foe, FoeId, FoeState};
use crate::content::Quirk;
use crate::party::{Character, EventSubject, PartyEventKind, Strike};
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Beats, Body, Direction, Ticks, Tile};

impl Foe {
    /// Time to catch a thief.
    pub const GETAWAY: Beats = Beats(16);

    /// Whether `body` has hit her in the last bar.
    pub fn is_harried_by(&self, body: Body, now: Ticks) -> bool {
        self.hit_at[body].is_some_and(|hit_at| now < hit_at + Beats::BAR.ticks())
    }
}

impl RoomSim {
    pub fn twin_of(&self, foe: &Foe) -> Option<&Foe> {
        self.foes.iter().find(|other| Some(other.id) == foe.twin)
    }

    /// What is left of `body`'s swing, going by `stride`, once `foe` has guarded against it.
    pub(in crate::room) fn guard(
        &self,
        foe: &Foe,
        body: Body,
        stride: Tile,
        strike: Strike,
    ) -> Option<Strike> {
        match self.content.foe(foe.kind).quirk {
            Some(Quirk::Shield | Quirk::Watchful) if stride == foe.aim * -1 && foe.character.stun == 0 => {
                None
            }
            Some(Quirk::Heads) => {
                let heads = Body::ALL
                    .into_iter()
                    .filter(|&other| other == body || foe.is_harried_by(other, self.now));
                Some(Strike { damage: (strike.damage * heads.count() as i32 + 2) / 3, ..strike })
            }
            Some(ref quirk) => self.test_skill(quirk, body, strike),
            None => Some(strike),
        }
    }

    pub(in crate::room) fn unmask(&mut self, foe: &mut Foe) {
        if foe.state == FoeState::Hiding {
            (foe.state, foe.next_attack) = (FoeState::Roaming, self.now.beat() + Beats::ONE);
            self.events.push(RoomEvent::Unmasked { at: foe.tile });
        }
    }

    pub(in crate::room) fn rob(&mut self, body: Body, thief: FoeId) {
        let thief = self.foes.iter_mut().find(|foe| foe.id == thief);
        if let Some((thief, meal)) = thief.zip(self.party.next_meal()) {
            self.party.pack.take(meal);
            self.party.report(EventSubject::Body(body), PartyEventKind::Robbed(meal));
            (thief.stolen, thief.state) =
                (Some(meal), FoeState::Fleeing { until: self.now.beat() + Foe::GETAWAY });
        }
    }

    pub(super) fn let_thieves_escape(&mut self) {
        let has_escaped =
            |foe: &mut Foe| matches!(foe.state, FoeState::Fleeing { until } if self.now.beat() >= until);
        self.events
            .extend(self.foes.extract_if(.., has_escaped).map(|foe| RoomEvent::Escaped { at: foe.tile }));
    }

    pub(super) fn rise(&mut self, foe: &mut Foe) {
        foe.character = Character::new(&self.content, foe.character.role);
        (foe.state, foe.next_attack) = (FoeState::Roaming, self.now.beat() + Beats::BAR);
        self.events.push(RoomEvent::Rose { at: foe.tile });
    }

    /// Takes away those who have fallen, but for a twin whose sister stands.
    pub(in crate::room) fn bury_foes(&mut self) {
        let mut index = 0;
        while let Some(foe) = self.foes.get(index) {
            if foe.character.is_standing() {
                index += 1;
            } else if self.twin_of(foe).is_some_and(|twin| twin.character.is_standing()) {
                if !matches!(foe.state, FoeState::Down { .. }) {
                    self.foes[index].state = FoeState::Down { until: self.now + Beats::BAR.ticks() };
                }
                index += 1;
            } else {
                let foe = self.foes.remove(index);
                self.spill(&foe);
            }
        }
    }

    /// A fairy who only vanishes with the last stone gives back what she stole, and no more.
    pub(in crate::room) fn dismiss(&mut self, foe: &Foe) {
        self.events.push(RoomEvent::FoeFell { kind: foe.kind, at: foe.tile });
        if let Some(meal) = foe.stolen.filter(|&meal| self.party.pack.add(meal)) {
            self.party.report(EventSubject::At(foe.tile), PartyEventKind::Found(meal));
        }
    }

    fn spill(&mut self, foe: &Foe) {
        self.dismiss(foe);
        let content = self.content.clone();
        let (class, slayer) =
            (content.foe(foe.kind), Body::ALL.into_iter().max_by_key(|&body| foe.hit_at[body]));
        // Otherwise a stone could be farmed.
        if let Some(slayer) = slayer.filter(|_| foe.mother.is_none()) {
            self.party.perform(&class.prize, slayer);
        }
        if let Some(Quirk::Splits(half)) = &class.quirk
            && let Ok(half) = content.foe_named(half)
        {
            let around = self.dice.rotated(Direction::ALL).map(|way| foe.tile.toward(way));
            let mut places = around.into_iter().chain([foe.tile]);
            for _ in 0..2 {
                if let Some(tile) = places.find(|&tile| self.is_vacant(tile)) {
                    self.add_foe(half, foe.tile, tile, foe.mother);
                }
            }
        }
    }
}
