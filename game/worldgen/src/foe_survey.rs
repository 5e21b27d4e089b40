//! Measures the foes of many worlds: how varied they are, and whether each is where she should be.

use std::collections::BTreeMap;

use super::{CountOfTotal, GeneratorData};
use hecatia_sim::content::{Content, FoeKind};
use hecatia_sim::world::{FoePlacement, PickupKind, Room, World};

/// A kind counts as known once she has been met this often.
const OFTEN: usize = 3;
const COMMONEST: usize = 3;

/// An elite counts as her ordinary kind, and bosses are left out.
#[derive(Clone, Debug, Default)]
pub struct FoeSurvey {
    pub placed: FoeVariety,
    /// The same, with one hatchling for each stone.
    pub with_hatched: FoeVariety,
    /// Of the foes that a theme or a camp brings to a region with fights: those placed there.
    pub announced: CountOfTotal,
    /// Of the kinds in each level's palette: those that it places or hatches on hard.
    pub palettes_used: CountOfTotal,
    /// Of the rooms with a guard: those that use her kind for something else too.
    pub guards_reused: CountOfTotal,
    /// Of the keys and switches: those with a guard beside them.
    pub keys_guarded: CountOfTotal,
    /// The elites, out of the worlds.
    pub elites: CountOfTotal,
}

#[derive(Clone, Debug, Default)]
pub struct FoeVariety {
    /// The foes of each world's three commonest kinds, out of all.
    pub commonest: CountOfTotal,
    /// The same share in the world where it is highest.
    pub worst_commonest: CountOfTotal,
    /// The kinds that are met three times, in the world that has the fewest.
    pub fewest_kinds: Option<usize>,
    pub counts: BTreeMap<String, usize>,
}

impl FoeSurvey {
    pub fn add(&mut self, world: &World, data: &GeneratorData) {
        let content = &*data.content;
        let rooms = || world.rooms.iter().flat_map(|room| &room.room);
        let placed = || rooms().flat_map(|room| &room.planted).map(|foe| foe.kind);
        let hatched = rooms().flat_map(|room| room.brood.iter().copied().cycle().take(room.stones.len()));
        self.placed.add(placed(), content);
        self.with_hatched.add(placed().chain(hatched), content);
        self.elites.part += placed().filter(|&kind| content.foe(kind).elite_of.is_some()).count();
        self.elites.whole += 1;
        for room in rooms() {
            self.add_guards(room, data);
        }

        for (index, region) in world.regions.iter().enumerate() {
            let fights = world.rooms.iter().filter(|room| room.region == index && !room.monsters.is_empty());
            let planted = fights.clone().flat_map(|room| &room.room).flat_map(|room| &room.planted);
            for foe in data.foes.iter().filter(|_| fights.clone().any(|room| room.monsters.len() > 1)) {
                if foe.theme.map_or(!world.is_expedition && foe.region == index, |it| it == region.theme) {
                    self.announced.count(planted.clone().any(|it| it.kind == foe.kind));
                }
            }
            let used = super::palettes::kinds_used(world, index, content);
            for uses in region.palette.0.chunk_by(|one, other| one.0 == other.0) {
                self.palettes_used.count(used.contains(&uses[0].0));
            }
        }
    }

    fn add_guards(&mut self, room: &Room, data: &GeneratorData) {
        let name = |kind| data.content.foe(kind).ordinary_name();
        let (guards, others): (Vec<_>, Vec<_>) =
            room.planted.iter().copied().partition(|foe| foe.post == FoePlacement::Guard);
        if !guards.is_empty() {
            let mut kinds = others.iter().map(|foe| foe.kind).chain(room.brood.iter().copied());
            self.guards_reused.count(kinds.any(|kind| guards.iter().any(|it| name(it.kind) == name(kind))));
        }
        for key in room.pickups.iter().filter(|it| matches!(it.gift, PickupKind::Key(..))) {
            let reach = data.tuning.placing.guard_reach;
            self.keys_guarded.count(guards.iter().any(|guard| guard.tile.reach_to(key.tile) <= reach));
        }
    }
}

impl FoeVariety {
    fn add(&mut self, kinds: impl Iterator<Item = FoeKind>, content: &Content) {
        let mut met = BTreeMap::<&str, usize>::new();
        for class in kinds.map(|kind| content.foe(kind)).filter(|class| !class.mini_boss) {
            *met.entry(class.ordinary_name()).or_default() += 1;
        }
        for (&name, count) in &met {
            *self.counts.entry(name.to_owned()).or_default() += count;
        }
        let mut counts = Vec::from_iter(met.into_values());
        counts.sort_unstable();
        let share =
            CountOfTotal { part: counts.iter().rev().take(COMMONEST).sum(), whole: counts.iter().sum() };
        self.commonest.part += share.part;
        self.commonest.whole += share.whole;
        if share.exceeds(self.worst_commonest) {
            self.worst_commonest = share;
        }
        let known = counts.iter().filter(|&&count| count >= OFTEN).count();
        self.fewest_kinds = Some(self.fewest_kinds.map_or(known, |fewest| fewest.min(known)));
    }
}
