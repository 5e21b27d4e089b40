//! What reaches the bodies, and how a fallen one is raised.

use super::{FoeId, RoomEvent, RoomSim};
use crate::content::FoeKind;
use crate::party::{HarmSource, Strike};
use crate::units::{Beats, Body, Direction, Ticks, Tile, TileSet};

/// After a hit she cannot be hit again for this long.
const MERCY: Ticks = Beats(2).ticks();
/// How long a fallen body lies before a sister can raise her.
const REVIVAL: Ticks = Beats(4).ticks();

/// A foe's attack on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FoeStrike {
    pub by: FoeId,
    pub kind: FoeKind,
    pub strike: Strike,
}

/// An attack that has reached a body, and lands a quarter of a beat later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    body: Body,
    assault: FoeStrike,
    /// The tiles on which it still catches her.
    reach: TileSet,
    /// The way that it shoves.
    heading: Direction,
    lands: Ticks,
}

impl RoomSim {
    pub fn is_spared(&self, body: Body) -> bool {
        self.bodies[body].hurt_at.is_some_and(|hurt_at| self.now < hurt_at + MERCY)
    }

    /// An attack arrives at `tile`, travelling by `stride`. Says whether a body is there to stop it.
    pub(super) fn threaten(&mut self, tile: Tile, stride: Tile, assault: FoeStrike) -> bool {
        // One who is stepping toward it has not yet left this tile, and must not swap places with it.
        let leaving = || Body::ALL.into_iter().find(|&body| self.bodies[body].is_leaving(tile, self.now));
        let reach = TileSet::from_iter([tile - stride, tile, tile + stride]);
        self.body_at(tile).or_else(leaving).is_some_and(|body| self.flash(body, reach, stride, assault))
    }

    /// An attack from `source` goes off on all of `zone` at once.
    pub(super) fn threaten_zone(&mut self, zone: TileSet, source: Tile, assault: FoeStrike) {
        for body in Body::ALL {
            self.flash(body, zone, self.bodies[body].tile - source, assault);
        }
    }

    pub(super) fn land_threats(&mut self) {
        while let Some(threat) = self.threats.first().copied().filter(|threat| threat.lands <= self.now) {
            self.threats.remove(0);
            let Threat { body, assault, heading, .. } = threat;
            if self.is_caught(threat)
                && let Some(landing) = self.party.suffer(body, assault.strike)
            {
                self.bodies[body].hurt_at = Some(self.now);
                self.groove.lose();
                self.party.blame = Some(HarmSource::Foe(assault.kind));
                if landing.shoves {
                    self.shove(body, heading);
                }
                if assault.strike.steals {
                    self.rob(body, assault.by);
                }
            }
        }
    }

    /// A sister next to a fallen body gives her half of her own HP.
    pub(super) fn revive_fallen(&mut self) {
        for body in Body::ALL {
            let state = &mut self.bodies[body];
            state.fell_at = (!self.party.is_standing(body)).then(|| state.fell_at.unwrap_or(self.now));
            if state.fell_at.is_none_or(|fell_at| self.now < fell_at + REVIVAL) {
                continue;
            }
            let beside = self
                .party
                .standing()
                .filter(|&sister| self.bodies[sister].tile.steps_to(self.bodies[body].tile) == 1);
            if let Some((gift, donor)) =
                beside.map(|sister| (self.party[sister].gift(), sister)).max().filter(|gift| gift.0 > 0)
            {
                self.party[donor].wounds += gift;
                let gift = self.party.mend(donor, gift);
                self.party.on(body).heal(gift);
            }
        }
    }

    fn flash(&mut self, body: Body, reach: TileSet, way: Tile, assault: FoeStrike) -> bool {
        let threat = Threat {
            body,
            assault,
            reach,
            heading: Direction::of(way),
            lands: self.now + Ticks::QUARTER_BEAT,
        };
        let is_caught = self.is_caught(threat);
        if is_caught {
            self.threats.push(threat);
            self.events.push(RoomEvent::Threatened { body });
        }
        is_caught
    }

    /// A body in mid-step is safe if either of her tiles is.
    fn is_caught(&self, Threat { body, reach, .. }: Threat) -> bool {
        self.party.is_standing(body)
            && !self.is_spared(body)
            && self.footing(body).iter().all(|spot| spot.tiles().any(|tile| reach.contains(tile)))
    }
}
