//! Judges trinkets, as a player does from their text: by each change, and by how often its circumstance holds.

use hecatia_sim::content::{Circumstance, Clause, Item, ItemId, Stat};
use hecatia_sim::party::Party;
use hecatia_sim::units::Body;

/// A trinket that is worth less than this is not worth its drawback. It is in percent of ranged damage.
const WORTH_WEARING: i32 = 8;

/// Returns who should put `item` on: the body with the most free slots, or else one whose older trinket is worse.
pub fn wearer(party: &Party, item: ItemId) -> Option<Body> {
    let worth = |item: ItemId| worth(party.content.item(item));
    let gain = |body: Body| match party[body].trinkets {
        [Some(older), Some(newer)] => (0, worth(item) - worth(older).max(worth(newer))),
        slots => (slots.iter().filter(|slot| slot.is_none()).count(), worth(item)),
    };
    party.standing().filter(|&body| gain(body).1 >= WORTH_WEARING).max_by_key(|&body| gain(body))
}

pub fn worth(item: &Item) -> i32 {
    let clause = |Clause(when, changes): &Clause| {
        percent_of_the_time(*when) * changes.0.iter().map(|&(stat, by)| by * weight(stat)).sum::<i32>()
    };
    item.clauses().iter().map(clause).sum::<i32>() / 10_000
}

fn percent_of_the_time(when: Circumstance) -> i32 {
    match when {
        Circumstance::Always => 100,
        Circumstance::Parked | Circumstance::Groove => 65,
        Circumstance::Backbeat => 50,
        Circumstance::Moving | Circumstance::Apart | Circumstance::Together => 35,
        Circumstance::Downbeat | Circumstance::Wounded => 25,
        Circumstance::InLine | Circumstance::Hungry | Circumstance::DeathsDoor | Circumstance::Dark => 10,
    }
}

/// Returns what a point of `stat` is worth, where one of ranged damage is 100.
fn weight(stat: Stat) -> i32 {
    match stat {
        Stat::Prot | Stat::Dodge => 120,
        Stat::DmgRanged | Stat::MaxHp => 100,
        Stat::Speed | Stat::DeathBlow => 70,
        Stat::AccRanged | Stat::CrtRanged | Stat::StunChance => 50,
        Stat::Efficiency | Stat::HealReceived | Stat::Stress => 30,
        Stat::Appetite => -50,
        Stat::Scout => 0,
        _ => 12,
    }
}
