//! The Trinity: a triangle of light between the three bodies.

use super::{RoomEvent, RoomSim};
use crate::content::{AttackRange, CharmCause, CharmLook};
use crate::units::{Body, Tile, TileSet, Trio, raised};

/// A tile is on an edge if its middle is within this many tenths of a tile of it.
const EDGE_REACH: i32 = 7;

impl RoomSim {
    /// Returns the tiles that a Trinity would strike now: those in or on the triangle, or the whole line if it is flat.
    pub fn trinity_zone(&self) -> TileSet {
        let [a, b, c] = Body::ALL.map(|body| self.bodies[body].tile);
        let is_flat = self.is_trinity_a_beam();
        let is_bunched = self.is_trinity_a_burst();
        let burst = self.content.rules.rhythm.map_or(0, |rules| rules.trinity_burst);
        let is_struck = |&tile: &Tile| {
            let edges = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from, tile - from));
            let is_inside = |side: i32| edges.iter().all(|&(edge, to_tile)| cross(edge, to_tile) * side > 0);
            let is_on = |&(edge, to_tile): &(Tile, Tile)| {
                let length = dot(edge, edge);
                100 * cross(edge, to_tile).pow(2) <= EDGE_REACH.pow(2) * length
                    && (is_flat || (0..=length).contains(&dot(edge, to_tile)))
            };
            let is_in_the_burst = is_bunched && [a, b, c].iter().any(|corner| corner.reach_to(tile) <= burst);
            is_inside(1) || is_inside(-1) || edges.iter().any(is_on) || is_in_the_burst
        };
        self.room
            .tiles()
            .map(|(tile, _)| tile)
            .filter(is_struck)
            .filter(|&tile| !self.room.ground(tile).is_solid())
            .collect()
    }

    /// Whether the three stand in one line, at any angle.
    pub fn is_trinity_a_beam(&self) -> bool {
        let [a, b, c] = Body::ALL.map(|body| self.bodies[body].tile);
        cross(b - a, c - a) == 0
    }

    /// Whether the three are bunched, so that their triangle alone would strike nothing.
    fn is_trinity_a_burst(&self) -> bool {
        let [a, b, c] = Body::ALL.map(|body| self.bodies[body].tile);
        let longest = a.reach_to(b).max(b.reach_to(c)).max(c.reach_to(a));
        !self.is_trinity_a_beam()
            && self.content.rules.rhythm.is_some_and(|rules| longest <= rules.trinity_burst)
    }

    /// Strikes with the Trinity if the groove is high enough, which costs it a level.
    pub fn call_trinity(&mut self) {
        let Some(rules) = self.content.rules.rhythm.filter(|_| self.party.groove.can_call_trinity()) else {
            return;
        };
        let zone = self.trinity_zone();
        let shot =
            |body: Body| self.strike_by(body, &self.content.cast.bodies[body].shot.blow, AttackRange::Ranged);
        let damage =
            raised(self.party.standing().map(|body| shot(body).damage).sum(), rules.trinity_power - 100);
        self.events.push(RoomEvent::Trinity { corners: Trio::from_fn(|body| self.bodies[body].tile), zone });
        if self.is_trinity_a_burst() {
            let from = self.bodies[Body::Earth].tile;
            self.events.push(RoomEvent::Burst { body: Body::Earth, look: CharmLook::Light, from, zone });
        }
        self.party.groove.tally.trinities += 1;
        self.party.drop_groove();
        self.shots.retain(|shot| shot.owner().is_some());
        self.threats.clear();
        self.dispel_volleys(zone);
        self.blast(zone, damage);
        self.cause_for_all(CharmCause::Trinity, None);
    }
}

fn cross(one: Tile, other: Tile) -> i32 {
    one.x * other.y - one.y * other.x
}

fn dot(one: Tile, other: Tile) -> i32 {
    one.x * other.x + one.y * other.y
}
