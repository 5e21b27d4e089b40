//! Walks the planned route with a ledger, and leaves food, healing and bombs before they are needed.
//!
//! They are left only in rooms that every winning route goes through. The skill leaves a share of the
//! food to be bought. Nothing else that was carried is counted on, even from before a true one-way route.

use super::draft::WorldDraft;
use super::interior::RoomBuilder;
use super::{GeneratorData, WorldParams};
use hecatia_sim::content::{AmenityId, Content, FoeKind, ItemAction, ItemId};
use hecatia_sim::party::Party;
use hecatia_sim::units::{Body, Dice, Fraction, Hunger, Metabolism, RngStream, Trio};
use hecatia_sim::world::{Link, PickupKind, Room, RoomId, RoomRole};

struct Ledger<'a> {
    builders: &'a mut [Option<RoomBuilder>],
    data: &'a GeneratorData,
    dice: Dice,
    /// The rooms passed so far that supplies may be left in.
    stores: Vec<RoomId>,
    hungers: Trio<(Hunger, Metabolism)>,
    /// The percent of the meals that are left to be bought.
    bought_share: i32,
    /// The meals that have been needed since the last shop, and how many of them are to be bought.
    meals: (i32, i32),
    /// The meals that amenities have given, and that have not yet taken the place of one that would be left.
    stored_meals: usize,
    /// The most meals that the last shop is counted on for.
    most_bought: i32,
    wounds: i32,
    foes: i32,
}

pub fn place_all(
    draft: &WorldDraft,
    builders: &mut [Option<RoomBuilder>],
    params: WorldParams,
    data: &GeneratorData,
) {
    let world = &draft.world;
    let party = Party::new(&data.content, 0);
    let hungers = Trio::from_fn(|body| (Hunger::default(), party[body].metabolism()));
    let dice = Dice::new(params.seed, RngStream::Supplies);
    let bought = data.tuning.supplies.bought;
    let bought_share = [bought.easy, bought.medium, bought.hard][params.skill as usize];
    let mut ledger = Ledger {
        builders,
        data,
        dice,
        stores: Vec::new(),
        hungers,
        bought_share,
        meals: (0, 0),
        stored_meals: 0,
        most_bought: bought.most_a_shop,
        wounds: 0,
        foes: 0,
    };
    let mut is_visited = vec![false; world.rooms.len()];
    for (&link, id) in world.route.iter().zip(world.route_rooms().skip(1)) {
        let is_new = !std::mem::replace(&mut is_visited[id], true);
        ledger.walk(&world.links[link], is_new);
        if world.rooms[id].role == RoomRole::Camp {
            ledger.meals = (0, 0);
            // The pack must also hold a meal for each body that is found before it is needed.
            let limit = party.pack.limit(data.supplies.food) - Body::ALL.len() as i32;
            let space = (limit - ledger.most_bought).max(0);
            ledger.most_bought += bought.more_a_camp.min(space) * i32::from(is_new);
        }
        let Some(room) = ledger.builders[id].as_ref().map(|builder| &builder.room).filter(|_| is_new) else {
            continue;
        };
        let is_store = !room.stones.is_empty() || draft.notes[id].is_unavoidable;
        let threat = Threat::of(room, data);
        if is_store {
            ledger.count_amenity(id);
        }
        // With no earlier room, as after a drop, supplies lie in the room itself.
        if ledger.stores.is_empty() && is_store {
            ledger.stores.push(id);
        }
        if world.rooms[id].role.pace() == RoomRole::Fight {
            ledger.fight(threat);
        }
        if is_store {
            ledger.stores.push(id);
        }
    }
    let provisions = data.content.item_ids().filter(|&item| data.content.item(item).is_provision());
    for (room, builder) in world.rooms.iter().zip(ledger.builders) {
        let count = match room.role {
            RoomRole::Secret => data.tuning.supplies.secret_provisions,
            role => {
                usize::from(role == RoomRole::Rest && ledger.dice.chance(data.tuning.supplies.rest_provision))
            }
        };
        for item in (0..count).filter_map(|_| ledger.dice.choose(provisions.clone())).collect::<Vec<_>>() {
            for builder in builder.iter_mut() {
                builder.leave(PickupKind::Item(item), &mut ledger.dice);
            }
        }
    }
}

/// What a fight is expected to cost.
#[derive(Clone, Copy)]
struct Threat {
    /// The damage beyond what the room's stones heal.
    damage: i32,
    foes: i32,
    thieves: usize,
}

impl Threat {
    fn of(room: &Room, data: &GeneratorData) -> Self {
        let content: &Content = &data.content;
        let tuning = data.tuning.supplies;
        let blow = |kind: FoeKind| content.foe(kind).first_blow();
        let kinds = room.planted.iter().map(|foe| foe.kind);
        let stones = room.stones.len() as i32;
        let for_boss = |kind, hers, usual| if content.foe(kind).mini_boss { hers } else { usual };
        let planted: i32 = kinds
            .clone()
            .map(|kind| blow(kind).damage * for_boss(kind, tuning.boss_blows, tuning.foe_blows))
            .sum();
        let hatched =
            room.brood.iter().map(|&kind| blow(kind).damage).max().unwrap_or(0) * tuning.brood_blows;
        Self {
            damage: planted + stones * (hatched - content.cast.stone.heals * Body::ALL.len() as i32),
            foes: kinds.clone().map(|kind| for_boss(kind, tuning.boss_worth, 1)).sum::<i32>()
                + stones * tuning.stone_worth,
            thieves: kinds.filter(|&kind| blow(kind).steals).count(),
        }
    }
}

impl Ledger<'_> {
    /// Leaves the food for `link`. Each body eats as late as she can without going hungry, so no food is wasted.
    fn walk(&mut self, link: &Link, is_new: bool) {
        for body in Body::ALL {
            let (mut hunger, metabolism) = self.hungers[body];
            for _ in 0..metabolism.plan(hunger, link.segments()).safe_minimum {
                hunger.eat(Fraction::ONE, metabolism);
                self.provide_meal();
            }
            for _ in 0..link.segments() {
                hunger.grow(metabolism);
            }
            self.hungers[body].0 = hunger;
        }
        if link.hallway.is_some() && is_new {
            self.wounds +=
                self.data.content.cast.hazards.low.damage * self.data.tuning.supplies.hallway_blows;
        }
        if link.has_no_return {
            self.stores.clear();
            self.stored_meals = 0;
        }
    }

    /// Counts the meals of a room's amenity. While an earlier one's is still spare, the room has another amenity of its
    /// type instead, so that a run of storerooms does not do away with shopping.
    fn count_amenity(&mut self, room: RoomId) {
        let content = &self.data.content;
        let Some((_, id)) = self.builders[room].as_mut().and_then(|it| it.room.amenity.as_mut()) else {
            return;
        };
        let has_no_meal = |&it: &AmenityId| content.meals_from(it) == 0;
        if self.stored_meals > 0 && !has_no_meal(id) {
            *id = content.amenities_for(content.amenity(*id).room).find(has_no_meal).unwrap_or(*id);
        }
        self.stored_meals += content.meals_from(*id);
    }

    /// Leaves a meal, unless it is one of those to be bought, or a store has given it.
    fn provide_meal(&mut self) {
        let (needed, bought) = &mut self.meals;
        *needed += 1;
        if *bought * 100 < *needed * self.bought_share && *bought < self.most_bought {
            *bought += 1;
        } else if self.stored_meals > 0 {
            self.stored_meals -= 1;
        } else {
            self.leave(self.data.supplies.food);
        }
    }

    fn fight(&mut self, Threat { damage, foes, thieves }: Threat) {
        let supplies = self.data.supplies;
        let tuning = self.data.tuning.supplies;
        let heals = |action: &ItemAction| if let ItemAction::Heal(amount) = action { *amount } else { 0 };
        let dose = self.data.content.item(supplies.healing).actions().iter().map(heals).sum::<i32>().max(1);
        self.wounds = (self.wounds + damage).max(0);
        self.foes += foes;
        // They can bear some wounds, so less healing is left than they are expected to need.
        let damage_a_dose = dose.saturating_mul(tuning.damage_a_dose);
        let most_doses = if tuning.most_doses > 0 { tuning.most_doses } else { i32::MAX };
        for (item, count) in [
            (supplies.healing, most_doses.min(self.wounds / damage_a_dose)),
            (supplies.bomb, self.foes / tuning.foes_a_bomb),
            (supplies.food, thieves.min(tuning.thief_meals) as i32),
        ] {
            for _ in 0..count {
                if !self.leave(item) {
                    break;
                }
            }
        }
        self.wounds %= damage_a_dose;
        self.foes %= tuning.foes_a_bomb;
    }

    /// Leaves `item` in the latest room that has space, and returns whether one had.
    fn leave(&mut self, item: ItemId) -> bool {
        let mut stores = self.stores.iter().rev();
        stores.any(|&room| {
            self.builders[room]
                .as_mut()
                .is_some_and(|builder| builder.leave(PickupKind::Item(item), &mut self.dice))
        })
    }
}
