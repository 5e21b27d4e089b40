//! Decides what to use, wear, buy and sell, and when to bomb.

use hecatia_sim::content::{Ailment, EffectCategory, Item, ItemAction, ItemCategory, ItemId};
use hecatia_sim::journey::Journey;
use hecatia_sim::party::Party;
use hecatia_sim::room::RoomSim;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Body, Trio};

use super::{BotKind, trinkets};

/// A body is fed at this hunger in percent, so that one more hallway does not make her hungry.
const FEED_AT_HUNGER: i32 = 58;
/// A body is healed under these percents of her HP, in peace and in a fight.
const HEAL_IN_PEACE: i32 = 50;
const HEAL_IN_A_FIGHT: i32 = 25;
/// The meals that are bought beyond the shop's advice, for thieves.
const SPARE_MEALS: i32 = 1;
/// What is bought after food, in order, and how many of each to hold. A trinket comes between the two lists.
const NEEDS: [(&str, i32); 2] = [("bandage", 2), ("bomb", 1)];
const COMFORTS: [(&str, i32); 3] = [("bandage", 4), ("happy-p", 1), ("bomb", 3)];
/// This many foes are a crowd, which is worth any bomb but those kept for healing.
const CROWD: usize = 6;
const BOMBS_KEPT: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PackTask {
    Give(ItemId, Body),
    Buy(ItemId),
    Sell(ItemId),
}

/// Returns the next thing to do in the pack or the shop.
pub fn pack_task(session: &Session) -> Option<PackTask> {
    let party = session.party();
    let shop = session
        .journey
        .as_ref()
        .filter(|it| it.has_shop() && session.march().is_some_and(|march| !march.is_marching));
    let is_won = session.sim().map(|sim| sim.outcome.is_some());
    let is_at_peace = shop.is_some() || is_won == Some(true);
    let need = |body: Body| {
        let her = &party[body];
        // One who is full would refuse anything that also feeds.
        let having = |suits: fn(&ItemAction) -> bool| {
            let is_of_use = |item: &Item| {
                item.actions().iter().any(suits) && !(item.portion().is_some() && her.hunger.is_full())
            };
            party.pack.items().find(|&item| is_of_use(party.content.item(item)))
        };
        let heal_under = is_won.map_or(0, |is_won| if is_won { HEAL_IN_PEACE } else { HEAL_IN_A_FIGHT });
        let is_afflicted = is_won == Some(true) && her.has(EffectCategory::Affliction);
        let remedies = [
            (is_at_peace && her.hunger.percent() >= FEED_AT_HUNGER, party.next_meal().ok()),
            (her.hp() * 100 < her.max_hp() * heal_under, having(|it| matches!(it, ItemAction::Heal(_)))),
            (is_afflicted, having(|it| matches!(it, ItemAction::Calm(_)))),
            (
                is_at_peace && her.suffers(Ailment::Disease),
                having(|it| *it == ItemAction::Cure(Ailment::Disease)),
            ),
        ];
        remedies
            .into_iter()
            .find_map(|(is_needed, item)| item.filter(|_| is_needed))
            .map(|item| PackTask::Give(item, body))
    };
    let wear = |item| Some(PackTask::Give(item, trinkets::wearer(party, item)?));
    (party.standing().find_map(need))
        .or_else(|| party.pack.items().filter(|_| is_at_peace).find_map(wear))
        .or_else(|| shop_task(shop?, party))
}

fn shop_task(journey: &Journey, party: &Party) -> Option<PackTask> {
    let content = &party.content;
    let is_for_selling =
        |&item: &ItemId| content.item(item).kind == ItemCategory::Loot || content.item(item).is_trinket();
    if let Some(item) = party.pack.items().find(is_for_selling) {
        return Some(PackTask::Sell(item));
    }
    let [to_shop, to_end] =
        journey.ways_ahead().map(|way| journey.food_advice(&way, party).shortfall + SPARE_MEALS);
    let food = content.item_named("food").ok();
    // Half the price of the later meals is kept back. The campaign's end is too far off to save for.
    let kept =
        food.filter(|_| !journey.world.is_campaign()).map_or(0, |food| party.price(food) * to_end.max(0) / 2);
    if let Some(food) = food
        .filter(|&food| to_shop > 0 && party.pack.has_room_for(food) && party.price(food) <= party.pack.obols)
    {
        return Some(PackTask::Buy(food));
    }
    let lacking = |&(name, count): &(&str, i32)| {
        content.item_named(name).ok().filter(|&item| party.pack.count(item) < count)
    };
    let can_buy =
        |&item: &ItemId| party.pack.has_room_for(item) && party.price(item) + kept <= party.pack.obols;
    let wares = party
        .wares(journey.shop_seed())
        .filter(can_buy)
        .filter(|&item| trinkets::wearer(party, item).is_some());
    let trinket = wares.max_by_key(|&item| trinkets::worth(content.item(item)));
    let wanted = NEEDS.iter().filter_map(lacking).chain(trinket);
    wanted.chain(COMFORTS.iter().filter_map(lacking)).find(can_buy).map(PackTask::Buy)
}

/// Returns the bodies to bomb with: when a fight goes badly, against a crowd, and against a boss with bombs to spare.
///
/// A bot that never splits up also bombs every puzzle.
pub fn bomb(sim: &RoomSim, player: BotKind) -> Option<Trio<bool>> {
    let party = &sim.party;
    let bombs = party.pack.bombs();
    if sim.outcome.is_some() || sim.fuse.is_some() || bombs == 0 {
        return None;
    }
    if sim.puzzle().is_some() {
        return (player == BotKind::Together).then_some(Trio([true, false, false]));
    }
    let can_burn = party.is_standing(Body::Hell) && bombs > BOMBS_KEPT;
    if party.members.0.iter().any(|her| her.hp() == 0) && party.is_standing(Body::Earth) {
        return Some(Trio([can_burn, true, false]));
    }
    let is_boss_hurt = sim.mini_boss().is_some_and(|boss| boss.character.hp() * 2 < boss.character.max_hp());
    (can_burn && (sim.foes.len() >= CROWD || is_boss_hurt)).then_some(Trio([true, false, false]))
}
