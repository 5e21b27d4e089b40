//! How foes guard themselves, steal and fall.

use super::{Foe, FoeId, FoeState};
use crate::content::{AttackRange, CharmCause, FoeQuirk, StrikeCause};
use crate::party::{EventSubject, PartyEventKind, Strike};
use crate::room::{RoomEvent, RoomSim};
use crate::units::{Body, Direction, Tile};

impl RoomSim {
    /// Whether a hit by `body` still counts against a foe with [`FoeQuirk::Heads`].
    pub fn has_lately_hit(&self, body: Body, foe: &Foe) -> bool {
        foe.hit_at[body]
            .is_some_and(|hit_at| self.now < hit_at + self.content.rules.quirks.heads_memory.ticks())
    }

    pub fn twin_of(&self, foe: &Foe) -> Option<&Foe> {
        self.foes.iter().find(|other| Some(other.id) == foe.twin)
    }

    /// Applies `foe`'s quirk to `body`'s strike, which travels by `stride`. Returns `None` if it is blocked.
    pub(in crate::room) fn guard(
        &self,
        foe: &Foe,
        body: Body,
        stride: Tile,
        strike: Strike,
    ) -> Option<Strike> {
        let Some(quirk) = &self.content.foe(foe.kind).quirk else { return Some(strike) };
        let rules = &self.content.rules.quirks;
        let stance = self.party[body].stance;
        let damage = match quirk {
            FoeQuirk::Shield | FoeQuirk::Watchful if stride == foe.aim * -1 && foe.character.stun == 0 => {
                return None;
            }
            FoeQuirk::Attuned if strike.range == AttackRange::Ranged || self.attuned_to() != Some(body) => {
                return None;
            }
            FoeQuirk::Heads => {
                let heads =
                    Body::ALL.into_iter().filter(|&other| other == body || self.has_lately_hit(other, foe));
                rules.heads_share.ceil_of(strike.damage * heads.count() as i32).min(strike.damage)
            }
            FoeQuirk::Ranks if !stance.is_in_line => rules.ranks_share.ceil_of(strike.damage),
            FoeQuirk::Entangling if !stance.is_apart => rules.entangling_share.ceil_of(strike.damage),
            FoeQuirk::Shield
            | FoeQuirk::Watchful
            | FoeQuirk::Attuned
            | FoeQuirk::Ranks
            | FoeQuirk::Entangling
            | FoeQuirk::Splits(_)
            | FoeQuirk::Disguise
            | FoeQuirk::Twin => strike.damage,
        };
        Some(Strike { damage, ..strike })
    }

    pub(in crate::room) fn unmask(&mut self, foe: &mut Foe) {
        if foe.state == FoeState::Hiding {
            foe.state = FoeState::Roaming;
            foe.next_attack = self.now.beat() + self.content.rules.quirks.disguise_delay;
            self.events.push(RoomEvent::Unmasked { at: foe.tile });
        }
    }

    pub(in crate::room) fn rob(&mut self, body: Body, thief: FoeId) {
        let thief = self.foes.iter_mut().find(|foe| foe.id == thief);
        if let Some((thief, meal)) = thief.zip(self.party.next_meal().ok()) {
            self.party.pack.take(meal);
            self.party.report(EventSubject::Body(body), PartyEventKind::Robbed(meal));
            thief.stolen = Some(meal);
            thief.state = FoeState::Fleeing { until: self.now.beat() + self.content.rules.thieves.getaway };
        }
    }

    pub(super) fn let_thieves_escape(&mut self) {
        let has_escaped =
            |foe: &mut Foe| matches!(foe.state, FoeState::Fleeing { until } if self.now.beat() >= until);
        self.events
            .extend(self.foes.extract_if(.., has_escaped).map(|foe| RoomEvent::Escaped { at: foe.tile }));
    }

    pub(super) fn rise(&mut self, foe: &mut Foe) {
        foe.character = self.character_of(foe.kind);
        foe.state = FoeState::Roaming;
        foe.next_attack = self.now.beat() + self.content.rules.quirks.twin_rest;
        self.events.push(RoomEvent::Rose { at: foe.tile });
    }

    /// Removes the fallen foes, except a twin whose sister stands.
    pub(in crate::room) fn bury_foes(&mut self) {
        let mut index = 0;
        while let Some(foe) = self.foes.get(index) {
            if foe.character.is_standing() {
                index += 1;
            } else if self.twin_of(foe).is_some_and(|twin| twin.character.is_standing()) {
                if !matches!(foe.state, FoeState::Down { .. }) {
                    self.foes[index].state =
                        FoeState::Down { until: self.now + self.content.rules.quirks.twin_window.ticks() };
                }
                index += 1;
            } else {
                let foe = self.foes.remove(index);
                self.spill(&foe);
            }
        }
    }

    /// Reports a foe's fall and returns what she stole. A foe who vanishes with the last stone gives no more than this.
    pub(in crate::room) fn dismiss(&mut self, foe: &Foe) {
        self.events.push(RoomEvent::FoeFell { kind: foe.kind, at: foe.tile });
        match foe.stolen {
            Some(meal) if self.party.pack.add(meal) => {
                self.party.report(EventSubject::At(foe.tile), PartyEventKind::Found(meal))
            }
            Some(meal) => self.party.pick_up(meal, Body::Hell),
            None => {}
        }
    }

    fn spill(&mut self, foe: &Foe) {
        self.dismiss(foe);
        let content = self.content.clone();
        let class = content.foe(foe.kind);
        let slayer = Body::ALL.into_iter().max_by_key(|&body| foe.hit_at[body]);
        if let Some(slayer) = slayer {
            self.cause(CharmCause::FoeFell, slayer, Some(foe.tile));
            if !class.mini_boss {
                self.provoke(StrikeCause::FoeFell, foe.tile, slayer, Some(foe.kind));
            }
        }
        // A prize for every hatchling lets the player farm a stone.
        if let Some(slayer) =
            slayer.filter(|_| foe.mother.is_none() || content.rules.foes.hatchlings_have_prizes)
        {
            self.party.perform(&class.prize, slayer);
        }
        if let Some(half) = class.splits_into()
            && let Ok(half) = content.foe_named(half)
        {
            let around = self.dice.rotated(Direction::ALL).map(|way| foe.tile.toward(way));
            let mut places = around.into_iter().chain([foe.tile]);
            for _ in 0..content.rules.quirks.splits {
                if let Some(tile) = places.find(|&tile| self.is_vacant(tile)) {
                    self.add_foe(half, foe.tile, tile, foe.mother);
                }
            }
        }
    }
}
