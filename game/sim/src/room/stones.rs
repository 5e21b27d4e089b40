//! Cherry stones, which hatch fairies until they are destroyed.

use super::{RoomEvent, RoomSim};
use crate::content::Content;
use crate::units::{Beats, Direction, Ticks, Tile};
use crate::world::Room;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stone {
    pub tile: Tile,
    pub hp: i32,
    pub hit_at: Option<Ticks>,
    /// Whether it is glowing, about to hatch.
    pub is_stirring: bool,
    next_hatch: Beats,
    /// Its position in the room's brood.
    hatched: usize,
}

impl Stone {
    /// Places the room's stones. Their first hatchings are staggered, so that foes come at an even rate.
    pub(super) fn place_all(room: &Room, content: &Content, now: Beats) -> Vec<Self> {
        let class = &content.cast.stone;
        let place = |(index, &tile)| Self {
            tile,
            hp: class.hp,
            hit_at: None,
            is_stirring: false,
            next_hatch: now
                + content.rules.stones.first_hatch
                + Beats(class.every.0 * index as i64 / room.stones.len() as i64),
            hatched: index,
        };
        room.stones.iter().enumerate().map(place).collect()
    }

    pub fn is_whole(&self) -> bool {
        self.hp > 0
    }
}

impl RoomSim {
    pub(super) fn hatch_stones(&mut self) {
        let beat = self.now.beat();
        for index in 0..self.stones.len() {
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

    fn hatch(&mut self, index: usize) {
        let Stone { tile: nest, hatched, .. } = self.stones[index];
        let around = self.dice.rotated(Direction::ALL).map(|direction| nest.toward(direction));
        if let Some(tile) = around.into_iter().find(|&tile| self.is_vacant(tile)) {
            self.stones[index].hatched += 1;
            self.add_foe(self.room.brood[hatched % self.room.brood.len()], nest, tile, Some(index));
            self.events.push(RoomEvent::Hatched { at: nest });
        }
    }
}
