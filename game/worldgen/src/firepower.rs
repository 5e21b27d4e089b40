//! What the party is expected to have gained by each room of the winning route.

use super::tuning::FirepowerTuning;
use hecatia_sim::content::{Content, ItemAction};
use hecatia_sim::units::Body;
use hecatia_sim::world::{RoomRole, World, WorldRoom};

/// The charms that a body wears.
const CHARM_SLOTS: i32 = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Gains {
    /// In percent of a pick.
    charms: i32,
    boons: i32,
    trinkets: i32,
    pub fights: i32,
}

impl Gains {
    /// Adds what the first visit to `room` gives. Its foes must have been placed.
    pub fn pass(&mut self, room: &WorldRoom, world: &World, content: &Content) {
        let rules = &content.rules;
        let earnings = if world.is_expedition { rules.charms.expedition } else { rules.charms.campaign };
        self.charms += match room.role {
            RoomRole::Fight => earnings.fight,
            RoomRole::Puzzle => earnings.puzzle,
            RoomRole::Boss => earnings.boss,
            _ => 0,
        };
        if room.role == RoomRole::Camp && room.region >= rules.boons.first_region {
            let follows_an_episode = !world.is_expedition && room.region > 0 && room.region.is_multiple_of(2);
            self.boons += rules.boons.per_camp + rules.boons.after_episode * i32::from(follows_an_episode);
        }
        let is_a_trinket = |prize: &&ItemAction| match prize {
            ItemAction::Give(name) => content.item_named(name).is_ok_and(|it| content.item(it).is_trinket()),
            other => **other == ItemAction::AnyTrinket,
        };
        let prizes = room.monsters.iter().flat_map(|monster| &content.foe(monster.planted.kind).prize);
        self.trinkets += prizes.filter(is_a_trinket).count() as i32;
        self.fights += i32::from(room.role.pace() == RoomRole::Fight);
    }

    /// Returns how fast the party kills, in percent of how fast it began, shot upgrades apart. Foes grow too.
    pub fn firepower(self, is_expedition: bool, tuning: FirepowerTuning, content: &Content) -> i32 {
        let rules = &content.rules;
        let most_charms = Body::ALL.len() as i32 * CHARM_SLOTS * rules.charms.top_rank;
        let charms = ((rules.charms.head_start + self.charms) / 100).min(most_charms);
        let gained = charms * tuning.charm + self.boons * tuning.boon + self.trinkets * tuning.trinket;
        let growth = if is_expedition { rules.foes.expedition_growth } else { rules.foes.campaign_growth };
        let grown = i32::from(growth.hp) * self.fights.min(growth.fights.into());
        (100 * (100 + gained) / (100 + grown)).max(1)
    }
}
