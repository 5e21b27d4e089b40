//! Stones that come up in waves. Each is warded by the keeper whom it hatches, and breaks when she falls.

use super::GoalEvent;
use crate::content::rules::WaveRules;
use crate::room::{Foe, FoeId, RoomSim, Stone};
use crate::units::{Beats, Ticks, Tile};

#[derive(Debug)]
pub struct Waves {
    /// The wave that is out, from 0.
    pub number: usize,
    pub count: usize,
    /// The bar line on which its stones came up, or will.
    pub began: Beats,
    rules: WaveRules,
    /// For each stone, its keeper and where she was last seen.
    keepers: Vec<Option<(FoeId, Tile)>>,
}

impl Waves {
    pub(super) fn new(rules: WaveRules, sim: &mut RoomSim) -> Self {
        sim.ward_stones();
        for (index, stone) in sim.stones.iter_mut().enumerate() {
            stone.is_buried = index >= rules.first;
            stone.is_barren = true;
        }
        let stones = sim.stones.len();
        let in_first = |waves: usize| (0..waves).map(|wave| rules.first + wave * rules.growth).sum::<usize>();
        let count = (1..stones).find(|&waves| in_first(waves) >= stones).unwrap_or(stones);
        Self { number: 0, count, began: sim.now.beat() + Beats(2), keepers: vec![None; stones], rules }
    }

    /// Yields each keeper with the stone that she wards.
    pub fn keepers<'a>(&'a self, sim: &'a RoomSim) -> impl Iterator<Item = (&'a Foe, &'a Stone)> {
        self.keepers.iter().zip(&sim.stones).filter_map(|(keeper, stone)| {
            let (id, _) = (*keeper)?;
            Some((sim.foes.iter().find(|foe| foe.id == id)?, stone))
        })
    }

    pub(super) fn tick(&mut self, sim: &mut RoomSim) {
        for index in 0..self.keepers.len() {
            let Some((id, seen_at)) = self.keepers[index] else { continue };
            self.keepers[index] = sim.foes.iter().find(|foe| foe.id == id).map(|foe| (id, foe.tile));
            if self.keepers[index].is_none() && sim.stones[index].is_whole() {
                sim.smite(index, seen_at);
            }
        }
        if sim.now.within_beat() == Ticks(0) {
            self.hatch_keepers(sim);
            self.call_next_wave(sim);
        }
    }

    fn hatch_keepers(&mut self, sim: &mut RoomSim) {
        let is_due = sim.now.beat() >= self.began + sim.content.cast.stone.warning;
        for index in 0..sim.stones.len() {
            let stone = &mut sim.stones[index];
            if !stone.is_standing() || !stone.is_warded() || self.keepers[index].is_some() {
                continue;
            }
            stone.is_stirring = !is_due;
            if is_due {
                let foes = sim.foes.len();
                sim.hatch(index);
                self.keepers[index] = sim.foes.get(foes).map(|foe| (foe.id, foe.tile));
                // One that is hemmed in has nobody to hide behind.
                if self.keepers[index].is_none() {
                    sim.stones[index].takes = Stone::TAKES_ALL;
                }
            }
        }
    }

    fn call_next_wave(&mut self, sim: &mut RoomSim) {
        let is_out = |stone: &Stone| stone.is_standing() || stone.is_buried() && stone.rises_on.is_some();
        let Some(first) = sim.next_stone().filter(|_| !sim.stones.iter().any(is_out)) else { return };
        self.number += 1;
        self.began = (sim.now.beat() + Beats::ONE).ceil_to_bar();
        let size = self.rules.first + self.number * self.rules.growth;
        for stone in sim.stones.iter_mut().filter(|stone| stone.is_buried()).take(size) {
            stone.rises_on = Some(self.began);
        }
        sim.report_goal(GoalEvent::WaveBegan, sim.stones[first].tile);
    }
}
