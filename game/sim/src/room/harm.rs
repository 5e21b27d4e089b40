//! What reaches the bodies, and how a fallen one is raised.

use super::{FoeId, Grip, RoomEvent, RoomSim};
use crate::content::{CharmCause, FoeKind};
use crate::party::{HarmSource, PartyEventKind, Strike};
use crate::units::{Body, Direction, Ticks, Tile, TileSet};

/// A foe's attack on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FoeStrike {
    pub by: FoeId,
    pub kind: FoeKind,
    pub strike: Strike,
    /// With a grip it catches whoever is still in that, wherever she stands.
    pub grip: Option<Grip>,
}

/// What a body is about to suffer, from a foe or from the room.
#[derive(Clone, Copy, Debug)]
pub(super) struct Harm {
    pub strike: Strike,
    pub source: HarmSource,
    /// Who gets the meal, if it steals one.
    pub thief: Option<FoeId>,
    pub grip: Option<Grip>,
}

impl From<FoeStrike> for Harm {
    fn from(FoeStrike { by, kind, strike, grip }: FoeStrike) -> Self {
        Self { strike, source: HarmSource::Foe(kind), thief: strike.steals.then_some(by), grip }
    }
}

/// An attack that has reached a body, and lands after a short delay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    body: Body,
    incoming: Harm,
    /// The tiles on which it still catches her.
    reach: TileSet,
    /// The way that it shoves.
    heading: Direction,
    lands: Ticks,
}

impl Threat {
    pub(super) fn is_from(&self, kind: FoeKind) -> bool {
        self.incoming.source == HarmSource::Foe(kind)
    }
}

impl RoomSim {
    pub fn is_spared(&self, body: Body) -> bool {
        self.bodies[body]
            .hurt_at
            .is_some_and(|hurt_at| self.now < hurt_at + self.content.rules.combat.mercy.ticks())
    }

    /// Handles an attack that arrives at `tile` travelling by `stride`, and returns whether a body stops it.
    pub(super) fn threaten(&mut self, tile: Tile, stride: Tile, incoming: FoeStrike) -> bool {
        // A body who is stepping toward the attack has not yet left this tile, and must not swap places with it.
        let leaving = || Body::ALL.into_iter().find(|&body| self.bodies[body].is_leaving(tile, self.now));
        let reach = TileSet::from_iter([tile - stride, tile, tile + stride]);
        self.body_at(tile)
            .or_else(leaving)
            .is_some_and(|body| self.flash(body, reach, stride, incoming.into()))
    }

    /// Handles an attack from `source` that goes off on all of `zone` at once.
    pub(super) fn threaten_zone(&mut self, zone: TileSet, source: Tile, incoming: impl Into<Harm>) {
        let incoming = incoming.into();
        for body in Body::ALL {
            self.flash(body, zone, self.bodies[body].tile - source, incoming);
        }
    }

    pub(super) fn land_threats(&mut self) {
        while let Some(threat) = self.threats.first().copied().filter(|threat| threat.lands <= self.now) {
            self.threats.remove(0);
            let Threat { body, incoming, heading, .. } = threat;
            let strike = incoming.strike.scaled(self.aspect_damage_taken());
            let life = self.party.life();
            if self.is_caught(threat) && std::mem::take(&mut self.bodies[body].has_ward) {
                self.party.on(body).report(PartyEventKind::Blocked);
            } else if self.is_caught(threat)
                && let Some(landing) = self.party.suffer(body, strike)
            {
                self.bodies[body].hurt_at = Some(self.now);
                self.share_hit(life);
                if self.content.rules.streak.is_some_and(|rules| rules.is_lost_on_a_hit) {
                    self.streak = 0;
                }
                self.cause_for_all(CharmCause::Hurt, None);
                self.party.blame = Some(incoming.source);
                if landing.shoves {
                    self.shove(body, heading);
                }
                if let Some(thief) = incoming.thief {
                    self.rob(body, thief);
                }
            }
        }
    }

    /// A sister next to a fallen body raises her with some of her own HP.
    pub(super) fn revive_fallen(&mut self) {
        for body in Body::ALL {
            let state = &mut self.bodies[body];
            state.fell_at = (!self.party.is_standing(body)).then(|| state.fell_at.unwrap_or(self.now));
            if state
                .fell_at
                .is_none_or(|fell_at| self.now < fell_at + self.content.rules.revival.delay.ticks())
            {
                continue;
            }
            let beside = self.party.standing().filter(|&sister| {
                (1..=self.content.rules.revival.reach)
                    .contains(&self.bodies[sister].tile.steps_to(self.bodies[body].tile))
            });
            if let Some((gift, donor)) =
                beside.map(|sister| (self.party[sister].revival_hp(), sister)).max().filter(|gift| gift.0 > 0)
            {
                self.party[donor].wounds += gift;
                let gift = self.party.give_healing(donor, gift);
                self.party.on(body).heal(gift);
            }
        }
    }

    fn flash(&mut self, body: Body, reach: TileSet, way: Tile, incoming: Harm) -> bool {
        let threat = Threat {
            body,
            incoming,
            reach,
            heading: Direction::of(way),
            lands: self.now + self.content.rules.combat.landing_delay,
        };
        let is_caught = self.is_caught(threat);
        if is_caught {
            self.threats.push(threat);
            self.events.push(RoomEvent::Threatened { body });
        }
        is_caught
    }

    /// Whether the threat still reaches its body. A body in mid-step is safe if either of her tiles is.
    fn is_caught(&self, Threat { body, reach, incoming, .. }: Threat) -> bool {
        self.party.is_standing(body)
            && !self.is_spared(body)
            && match incoming.grip {
                Some(grip) => self.is_gripped(body, grip),
                None => self.footing(body).iter().all(|spot| spot.tiles().any(|tile| reach.contains(tile))),
            }
    }
}
