//! A boss's arena as it is stored.

use hecatia_sim::units::Beats;
use hecatia_sim::world::{self as sim, ArenaPhase, ArenaTile, BossScale};
use serde::{Deserialize, Serialize};

use super::room::{character_of, ground_of};
use super::{Checked, require};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    name: String,
    pictures: Vec<String>,
    /// Each letter with its ground, as a room's rows write that, and its sprite.
    legend: Vec<(char, char, String)>,
    /// Each with its light and its rows.
    phases: Vec<(u32, Vec<String>)>,
    warning: u8,
    ending_delay: u8,
    boss_hp: u16,
    boss_damage: u16,
    charms: u16,
}

impl Arena {
    pub fn of(arena: &sim::Arena) -> Self {
        Self {
            name: arena.name.clone(),
            pictures: arena.pictures.clone(),
            legend: arena
                .legend
                .iter()
                .map(|it| (it.letter, character_of(it.ground), it.sprite.clone()))
                .collect(),
            phases: arena.phases.iter().map(|phase| (phase.light, phase.rows.clone())).collect(),
            warning: arena.warning.0 as u8,
            ending_delay: arena.ending_delay.0 as u8,
            boss_hp: arena.scale.hp as u16,
            boss_damage: arena.scale.damage as u16,
            charms: arena.scale.charms as u16,
        }
    }

    pub fn restore(self) -> Checked<sim::Arena> {
        require(self.boss_hp.max(self.boss_damage).max(self.charms) <= 1000, "its boss is scaled too far")?;
        let tile = |(letter, ground, sprite)| Ok(ArenaTile { letter, ground: ground_of(ground)?, sprite });
        let arena = sim::Arena {
            name: self.name,
            pictures: self.pictures,
            legend: self.legend.into_iter().map(tile).collect::<Checked<_>>()?,
            phases: self.phases.into_iter().map(|(light, rows)| ArenaPhase { light, rows }).collect(),
            warning: Beats(self.warning.into()),
            ending_delay: Beats(self.ending_delay.into()),
            scale: BossScale {
                hp: self.boss_hp.into(),
                damage: self.boss_damage.into(),
                charms: self.charms.into(),
            },
        };
        arena.check().map_err(|(phase, cause)| format!("phase {} of its arena: {cause}", phase + 1))?;
        Ok(arena)
    }
}
