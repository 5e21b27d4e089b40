//! Walks the planned route with a ledger, and leaves food, healing and bombs before they are needed.
//!
//! They are left only in rooms that every winning route goes through. Nothing that was carried is counted
//! on, be it from the shop or from before a true one-way route.

use super::draft::WorldDraft;
use super::interior::RoomBuilder;
use super::{GeneratorData, WorldParams};
use hecatia_sim::content::{Content, FoeKind, ItemAction, ItemId};
use hecatia_sim::party::Party;
use hecatia_sim::units::{Body, Dice, Fraction, Hunger, Metabolism, RngStream, Trio};
use hecatia_sim::world::{Link, PickupKind, Room, RoomId, RoomRole};

/// The blows that are expected to land: from a foe, from a stone's brood, and from a mini boss.
const BLOWS: (i32, i32, i32) = (1, 3, 8);
/// A bomb is left for so many foes, and a mini boss counts as so many.
const FOES_A_BOMB: i32 = 16;
const BOSS_WORTH: i32 = 32;
/// The chance that a rest has a provision of any kind besides.
const WINDFALL: i32 = 60;

struct Ledger<'a> {
    plots: &'a mut [Option<RoomBuilder>],
    data: &'a GeneratorData,
    dice: Dice,
    /// The rooms passed so far that supplies may be left in.
    stores: Vec<RoomId>,
    bellies: Trio<(Hunger, Metabolism)>,
    wounds: i32,
    foes: i32,
}

pub fn place_all(
    draft: &WorldDraft,
    plots: &mut [Option<RoomBuilder>],
    params: WorldParams,
    data: &GeneratorData,
) {
    let (world, party) = (&draft.world, Party::new(&data.content, 0));
    let bellies = Trio::from_fn(|body| (Hunger::default(), party[body].metabolism()));
    let dice = Dice::new(params.seed, RngStream::Supplies);
    let mut ledger = Ledger { plots, data, dice, stores: Vec::new(), bellies, wounds: 0, foes: 0 };
    let mut is_visited = vec![false; world.rooms.len()];
    for (&link, id) in world.route.iter().zip(world.route_rooms().skip(1)) {
        let is_new = !std::mem::replace(&mut is_visited[id], true);
        ledger.walk(&world.links[link], is_new);
        let Some(room) = ledger.plots[id].as_ref().map(|plot| &plot.room).filter(|_| is_new) else {
            continue;
        };
        let (is_store, threat) =
            (!room.stones.is_empty() || draft.notes[id].is_unavoidable, Threat::of(room, data));
        // With nowhere earlier, as at a landing, they lie in the room itself.
        ledger.stores.extend((ledger.stores.is_empty() && is_store).then_some(id));
        if world.rooms[id].role.pace() == RoomRole::Fight {
            ledger.fight(threat);
        }
        ledger.stores.extend(is_store.then_some(id));
    }
    let provisions = data.content.item_ids().filter(|&item| data.content.item(item).is_provision());
    for (room, plot) in world.rooms.iter().zip(ledger.plots) {
        let count = match room.role {
            RoomRole::Secret => 2,
            role => usize::from(role == RoomRole::Rest && ledger.dice.chance(WINDFALL)),
        };
        for item in (0..count).filter_map(|_| ledger.dice.choose(provisions.clone())).collect::<Vec<_>>() {
            plot.iter_mut().for_each(|plot| _ = plot.leave(PickupKind::Item(item), &mut ledger.dice));
        }
    }
}

/// What a fight is expected to cost.
#[derive(Clone, Copy)]
struct Threat {
    /// Beyond what its stones heal.
    damage: i32,
    foes: i32,
    thieves: usize,
}

impl Threat {
    fn of(room: &Room, data: &GeneratorData) -> Self {
        let content: &Content = &data.content;
        let blow = |kind: FoeKind| &content.foe(kind).attacks[0].blow;
        let (kinds, stones) = (room.planted.iter().map(|foe| foe.kind), room.stones.len() as i32);
        let for_boss = |kind, hers, usual| if content.foe(kind).mini_boss { hers } else { usual };
        let planted: i32 =
            kinds.clone().map(|kind| blow(kind).damage * for_boss(kind, BLOWS.2, BLOWS.0)).sum();
        let hatched = room.brood.iter().map(|&kind| blow(kind).damage).max().unwrap_or(0) * BLOWS.1;
        Self {
            damage: planted + stones * (hatched - content.cast.stone.heals * Body::ALL.len() as i32),
            foes: kinds.clone().map(|kind| for_boss(kind, BOSS_WORTH, 1)).sum::<i32>() + stones * 2,
            thieves: kinds.filter(|&kind| blow(kind).steals).count(),
        }
    }
}

impl Ledger<'_> {
    /// Each eats as late as she can without going hungry, when none of a meal is wasted.
    fn walk(&mut self, link: &Link, is_new: bool) {
        for body in Body::ALL {
            let (mut hunger, metabolism) = self.bellies[body];
            for _ in 0..metabolism.plan(hunger, link.segments()).safe_minimum {
                hunger.eat(Fraction::ONE, metabolism);
                self.leave(self.data.supplies.food);
            }
            (0..link.segments()).for_each(|_| hunger.grow(metabolism));
            self.bellies[body].0 = hunger;
        }
        if link.hallway.is_some() && is_new {
            self.wounds += self.data.content.cast.hazards.low.damage;
        }
        if link.has_no_return {
            self.stores.clear();
        }
    }

    fn fight(&mut self, Threat { damage, foes, thieves }: Threat) {
        let supplies = self.data.supplies;
        let heals = |action: &ItemAction| if let ItemAction::Heal(amount) = action { *amount } else { 0 };
        let dose = self.data.content.item(supplies.healing).actions().iter().map(heals).sum::<i32>().max(1);
        (self.wounds, self.foes) = ((self.wounds + damage).max(0), self.foes + foes);
        // They can bear some wounds, so one dose is left for every two doses of damage.
        for (item, count) in [
            (supplies.healing, self.wounds / (2 * dose)),
            (supplies.bomb, self.foes / FOES_A_BOMB),
            (supplies.food, thieves.min(1) as i32),
        ] {
            (0..count).for_each(|_| self.leave(item));
        }
        (self.wounds, self.foes) = (self.wounds % (2 * dose), self.foes % FOES_A_BOMB);
    }

    /// In the latest room that has space.
    fn leave(&mut self, item: ItemId) {
        let mut stores = self.stores.iter().rev();
        stores.any(|&room| {
            self.plots[room].as_mut().is_some_and(|plot| plot.leave(PickupKind::Item(item), &mut self.dice))
        });
    }
}
