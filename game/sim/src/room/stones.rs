//! Cherry stones, which hatch fairies until they are destroyed.

use super::{RoomEvent, RoomSim};
use crate::content::Content;
use crate::units::{Beats, Direction, Ticks, Tile, Trio};
use crate::world::{GoalKind, Room};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stone {
    pub tile: Tile,
    pub hp: i32,
    pub hit_at: Option<Ticks>,
    /// Whether it is glowing, about to hatch.
    pub is_stirring: bool,
    /// The bar line on which a buried stone will come up, once that is known.
    pub rises_on: Option<Beats>,
    /// The tile that it last moved from, and when.
    pub from: Tile,
    pub moved_at: Ticks,
    /// The percent of a hit's damage that it takes.
    pub(super) takes: i32,
    pub(super) hit_by: Trio<Option<Ticks>>,
    /// Whether its goal keeps it from hatching.
    pub(super) is_barren: bool,
    pub(super) is_buried: bool,
    next_hatch: Beats,
    /// Its position in the room's brood.
    hatched: usize,
}

impl Stone {
    pub(super) const TAKES_ALL: i32 = 100;

    /// Places the room's stones. Their first hatchings are staggered, so that foes come at an even rate.
    pub(super) fn place_all(room: &Room, content: &Content, now: Beats) -> Vec<Self> {
        let class = &content.cast.stone;
        let standing = room.stones_at_once.map_or(usize::MAX, usize::from).min(room.stones.len());
        let place = |(index, &tile)| Self {
            tile,
            hp: class.hp,
            hit_at: None,
            is_stirring: false,
            rises_on: None,
            from: tile,
            moved_at: now.ticks(),
            takes: Self::TAKES_ALL,
            hit_by: Trio::default(),
            is_barren: false,
            is_buried: index >= standing,
            next_hatch: now
                + content.rules.stones.first_hatch
                + Beats(class.every.0 * index as i64 / standing as i64),
            hatched: index,
        };
        room.stones.iter().enumerate().map(place).collect()
    }

    pub fn is_whole(&self) -> bool {
        self.hp > 0
    }

    /// Whether it waits in the floor for another to break. It is in the way of feet, but not of the bodies' shots.
    pub fn is_buried(&self) -> bool {
        self.is_buried && self.is_whole()
    }

    /// Whether only its goal can break it.
    pub fn is_warded(&self) -> bool {
        self.takes == 0
    }

    pub(super) fn move_to(&mut self, tile: Tile, now: Ticks) {
        self.from = std::mem::replace(&mut self.tile, tile);
        self.moved_at = now;
    }

    /// Whether it can be hit.
    pub fn is_standing(&self) -> bool {
        !self.is_buried && self.is_whole()
    }
}

impl RoomSim {
    /// Has the next buried stone come up on the next bar line.
    pub(super) fn wake_a_stone(&mut self) {
        if self.goal.kind == GoalKind::Waves {
            return;
        }
        let beat = self.now.beat();
        if let Some(stone) =
            self.stones.iter_mut().find(|stone| stone.is_buried() && stone.rises_on.is_none())
        {
            stone.rises_on = Some(beat + Beats(Beats::BAR.0 - beat.within_bar()));
        }
    }

    /// Brings up the stones that are due. Each begins to hatch at once.
    pub(super) fn raise_stones(&mut self) {
        let beat = self.now.beat();
        for stone in self.stones.iter_mut().filter(|stone| stone.is_buried() && stone.rises_on == Some(beat))
        {
            stone.is_buried = false;
            stone.next_hatch = beat + self.content.cast.stone.warning;
            self.events.push(RoomEvent::StoneRose { at: stone.tile });
        }
    }

    pub(super) fn hatch_stones(&mut self) {
        let beat = self.now.beat();
        for index in 0..self.stones.len() {
            if self.stones[index].is_buried || self.stones[index].is_barren {
                continue;
            }
            let class = &self.content.cast.stone;
            let alive = self.foes.iter().filter(|foe| foe.mother == Some(index)).count();
            let stone = &mut self.stones[index];
            if beat == stone.next_hatch - class.warning {
                stone.is_stirring = alive < class.most_alive as usize && !self.room.brood.is_empty();
            }
            if beat >= stone.next_hatch {
                stone.next_hatch =
                    beat + self.party.difficulty.hurry(class.every).max(class.warning + Beats::ONE);
                if std::mem::take(&mut stone.is_stirring) && stone.is_whole() {
                    self.hatch(index);
                }
            }
        }
    }

    pub(super) fn hatch(&mut self, index: usize) {
        let Stone { tile: nest, hatched, .. } = self.stones[index];
        let around = self.dice.rotated(Direction::ALL).map(|direction| nest.toward(direction));
        if let Some(tile) = around.into_iter().find(|&tile| self.is_vacant(tile)) {
            self.stones[index].hatched += 1;
            self.add_foe(self.room.brood[hatched % self.room.brood.len()], nest, tile, Some(index));
            self.events.push(RoomEvent::Hatched { at: nest });
        }
    }
}
