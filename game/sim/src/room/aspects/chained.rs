//! The chained trio. The chain cuts what it crosses, and tows whoever is left behind. It never holds a step back.

use super::AspectEvent;
use crate::room::{Foe, Grip, RoomEvent, RoomSim};
use crate::units::{Body, DistanceField, Ticks, Tile, TileSet, Trio};

/// The ends of each length of the chain.
pub const CHAIN_LINKS: [[Body; 2]; 2] = [[Body::Hell, Body::Earth], [Body::Moon, Body::Earth]];
/// The chain cuts a tile whose middle is within this many tenths of a tile of it.
const CUT_REACH: i32 = 7;

impl RoomSim {
    /// Returns the steps that linked sisters may be apart. It pays out as far as a spider's thread asks.
    pub fn chain_length(&self) -> i32 {
        let threads = self.foes.iter().filter_map(Foe::grip).filter_map(|grip| match grip {
            Grip::Thread { length, .. } => Some(length),
            Grip::Gaze { .. } | Grip::Circle { .. } => None,
        });
        threads.fold(self.trio_rules().map_or(0, |rules| rules.chained.length), i32::max)
    }

    /// Returns the tiles that a length of chain between these two cuts. One that is snagged and overstretched cuts none.
    pub fn chain_zone(&self, from: Tile, to: Tile) -> TileSet {
        if from.steps_to(to) > self.chain_length() + 1 {
            return TileSet::default();
        }
        let way = to - from;
        let corner = Tile::new(from.x.min(to.x), from.y.min(to.y));
        let around = TileSet::rectangle(corner, Tile::new(way.x.abs() + 1, way.y.abs() + 1));
        let is_on =
            |&tile: &Tile| 100 * (tile - from).across(way).pow(2) <= CUT_REACH.pow(2) * way.along(way);
        around.iter().filter(is_on).collect()
    }

    /// Returns each body who follows `leader`, after the sister who tows her.
    pub fn chain_from(leader: Body) -> [[Body; 2]; 2] {
        match leader {
            Body::Hell => [[Body::Hell, Body::Earth], [Body::Earth, Body::Moon]],
            Body::Earth => [[Body::Earth, Body::Hell], [Body::Earth, Body::Moon]],
            Body::Moon => [[Body::Moon, Body::Earth], [Body::Earth, Body::Hell]],
        }
    }

    /// Returns the tile of `open` that the chain pulls `follower` to, if the three stand on `tiles` and it is taut.
    pub fn tow(&self, [tower, follower]: [Body; 2], tiles: Trio<Tile>, open: TileSet) -> Option<Tile> {
        let (anchor, here, length) = (tiles[tower], tiles[follower], self.chain_length());
        if here.steps_to(anchor) <= length {
            return None;
        }
        let open = (open - TileSet::from_iter(tiles.0)) | TileSet::from_iter([here]);
        let slack = (0..length).fold(TileSet::from_iter([anchor]), |near, _| near.beside());
        DistanceField::to(slack & open, open).downhill(here).map(|way| here.toward(way))
    }

    pub(super) fn work_chain(&mut self) {
        let leader = Body::ALL.into_iter().max_by_key(|&body| self.bodies[body].steered_at);
        for link in Self::chain_from(leader.unwrap_or(Body::Earth)) {
            self.pull(link);
        }
        for link @ [one, _] in CHAIN_LINKS {
            let owner = link.into_iter().find(|&body| self.can_act(body));
            if let Some(body) = owner.filter(|_| self.now.within_beat() == Ticks(0))
                && self.cut(link, body, 100)
            {
                self.report_aspect(AspectEvent::Lashed, one);
            }
        }
    }

    /// Strikes again with each length that `body` holds.
    pub(super) fn crack_chain(&mut self, body: Body, share: i32) {
        for link in CHAIN_LINKS.into_iter().filter(|link| link.contains(&body)) {
            self.cut(link, body, share);
            self.report_aspect(AspectEvent::Lashed, link[0]);
        }
    }

    fn cut(&mut self, [one, other]: [Body; 2], by: Body, share: i32) -> bool {
        let power = self.trio_rules().map_or(0, |rules| rules.chained.cut_power) * share / 100;
        let zone = self.chain_zone(self.bodies[one].tile, self.bodies[other].tile);
        self.clear_shots_in(zone);
        self.strike_by_aspect(by, zone, power)
    }

    /// Tows the follower a tile, unless she is being steered. She keeps her aim, and is never towed into danger.
    fn pull(&mut self, link @ [tower, follower]: [Body; 2]) {
        let tiles = Trio::from_fn(|body| self.bodies[body].tile);
        let from = tiles[follower];
        if from.steps_to(tiles[tower]) <= self.chain_length() || !self.bodies[follower].is_at_rest(self.now) {
            return;
        }
        let sisters = Body::ALL.into_iter().flat_map(|body| self.bodies[body].spot().tiles());
        let taken = self.foes.iter().flat_map(Foe::tiles).chain(sisters).collect();
        if let Some(to) = self.tow(link, tiles, self.walkable(follower) - self.unsafe_tiles(None) - taken) {
            self.bodies[follower].glide_to(to, self.now + Ticks::HALF_BEAT);
            self.events.push(RoomEvent::Stepped { body: follower, from, to, beat: self.now.beat() });
            self.report_aspect(AspectEvent::Towed, follower);
            self.pick_up(follower);
        }
    }
}
