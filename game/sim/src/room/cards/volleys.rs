//! Marks a card's volleys, and lands them.

use super::{CardFight, CardState};
use crate::content::{Anchor, AttackRange, SpellCard, VolleyAim, VolleyPattern};
use crate::room::harm::FoeStrike;
use crate::room::{Foe, RoomSim};
use crate::units::{Beats, Body, Ticks, Tile, TileSet};

/// A volley always leaves a way out for a body who steps only once in so many beats.
const LEISURE: i64 = 2;

/// Tiles that are marked, and the moment at which they are hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volley {
    /// Its place among the card's patterns, and the digit of its note.
    pub pattern: usize,
    pub digit: usize,
    pub zone: TileSet,
    /// What it was aimed at.
    pub anchors: [Option<Anchor>; Self::MOST_ANCHORS],
    pub marked: Ticks,
    pub lands: Ticks,
}

impl Volley {
    pub const MOST_ANCHORS: usize = 6;
    /// No more are marked while so many are in the air.
    pub const MOST: usize = 32;
}

impl RoomSim {
    /// Yields the volleys that have yet to land, the soonest first.
    pub fn volleys(&self) -> impl DoubleEndedIterator<Item = &Volley> + Clone {
        let fight = self.cards.iter().filter(|it| it.state == CardState::Casting && self.outcome.is_none());
        fight.flat_map(|fight| &fight.volleys).filter(|volley| volley.lands > self.now)
    }

    /// Takes `zone` out of every volley in the air.
    pub(in crate::room) fn dispel_volleys(&mut self, zone: TileSet) {
        for volley in self.cards.iter_mut().flat_map(|fight| &mut fight.volleys) {
            volley.zone = volley.zone - zone;
        }
    }

    pub(super) fn land_volleys(&mut self, fight: &mut CardFight, card: &SpellCard, boss: usize) {
        fight.volleys.retain(|volley| self.now < volley.lands + Ticks::BEAT);
        let landing = fight.volleys.iter().filter(|volley| volley.lands == self.now);
        let zone = landing.fold(TileSet::default(), |zone, volley| zone | volley.zone);
        if !zone.is_empty() {
            let foe = &self.foes[boss];
            let strike = foe.character.strike(&card.blow, AttackRange::Ranged);
            let incoming = FoeStrike { by: foe.id, kind: foe.kind, strike, grip: None };
            self.threaten_zone(zone, foe.tile, incoming);
        }
    }

    /// Marks the volleys whose notes fall on `time` of the card.
    pub(super) fn mark_volleys(&mut self, fight: &mut CardFight, card: &SpellCard, boss: usize, time: Ticks) {
        let warning = Ticks(self.content.foe(fight.kind).warning.ticks().0 * fight.stretch);
        for (index, pattern) in card.volleys.iter().enumerate() {
            let Some(digit) = pattern.rhythm.digit_at(time).filter(|_| fight.volleys.len() < Volley::MOST)
            else {
                continue;
            };
            let anchors = self.aim_volley(fight, pattern.aim, index, digit);
            let zone = self.lay_figure(pattern, anchors, digit);
            let lands = self.now + warning;
            let zone = zone - self.ways_out(fight, &self.foes[boss], zone, lands);
            fight.last_aims[index] = anchors;
            fight.volleys.push(Volley { pattern: index, digit, zone, anchors, marked: self.now, lands });
        }
    }

    fn aim_volley(
        &mut self,
        fight: &CardFight,
        aim: VolleyAim,
        pattern: usize,
        digit: usize,
    ) -> [Option<Anchor>; Volley::MOST_ANCHORS] {
        let floor = self.open_floor();
        let size = self.room.size();
        let count = self.party.standing().count().max(1);
        std::array::from_fn(|index| {
            let body = |nth: usize| self.party.standing().nth(nth).map(|body| &self.bodies[body]);
            let tile = match aim {
                VolleyAim::Again => return fight.last_aims[pattern - 1][index],
                VolleyAim::Backs => return body(index).map(|it| Anchor { tile: it.tile, facing: it.facing }),
                VolleyAim::Each => body(index)?.tile,
                VolleyAim::Scattered(most) if index < most => self.dice.choose(floor.iter())?,
                VolleyAim::Middle if index == 0 => Tile::new(size.x / 2, size.y / 2),
                VolleyAim::Her if index == 0 => fight.tile,
                VolleyAim::InTurn if index == 0 => body(digit % count)?.tile,
                VolleyAim::Scattered(_) | VolleyAim::Middle | VolleyAim::Her | VolleyAim::InTurn => {
                    return None;
                }
            };
            Some(Anchor::upright(tile))
        })
    }

    fn lay_figure(
        &self,
        pattern: &VolleyPattern,
        anchors: [Option<Anchor>; Volley::MOST_ANCHORS],
        digit: usize,
    ) -> TileSet {
        let covers = |anchor: &Anchor, tile: Tile| {
            let way = anchor.way_to(tile);
            // She is three tiles by two, and her own tile is the middle of the lower row.
            let from_her_edge = way - Tile::new(way.x.clamp(-1, 1), way.y.clamp(-1, 0));
            let is_around_her = pattern.aim == VolleyAim::Her && pattern.places.is_empty();
            pattern.covers(if is_around_her { from_her_edge } else { way }, digit)
        };
        let is_marked = |&tile: &Tile| anchors.iter().flatten().any(|it| covers(it, tile)) != pattern.spares;
        self.open_floor().iter().filter(is_marked).collect()
    }

    fn open_floor(&self) -> TileSet {
        self.room.tiles().filter(|(_, ground)| !ground.is_solid()).map(|(tile, _)| tile).collect()
    }

    /// Returns the tiles that `zone` must leave, lest a body who has dodged the other volleys have nowhere to go.
    fn ways_out(&self, fight: &CardFight, boss: &Foe, zone: TileSet, lands: Ticks) -> TileSet {
        let mut spared = TileSet::default();
        for body in self.party.standing() {
            let reach = self.dodging_reach(fight, body, boss.tiles().collect(), lands.beat());
            if (reach - zone).is_empty() {
                let here = self.bodies[body].tile;
                let nearest = (reach - spared).iter().min_by_key(|tile| tile.steps_to(here));
                spared = spared | TileSet::from_iter(nearest);
            }
        }
        spared
    }

    /// Returns where `body` could be on the beat `until`, unhurt by the volleys in the air and going round `blocked`.
    pub(super) fn dodging_reach(
        &self,
        fight: &CardFight,
        body: Body,
        blocked: TileSet,
        until: Beats,
    ) -> TileSet {
        let open = self.walkable(body) - blocked;
        let mut reach = TileSet::from_iter([self.bodies[body].tile]);
        for beat in self.now.beat().0 + 1..=until.0 {
            if beat % LEISURE == 1 {
                reach = reach | (reach.beside() & open);
            }
            for volley in fight.volleys.iter().filter(|volley| volley.lands.beat().0 == beat) {
                reach = reach - volley.zone;
            }
        }
        reach
    }
}
