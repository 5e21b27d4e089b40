//! Fills the fights with foes, in the order that the party will meet them. Upgrades are placed here too,
//! since they decide what the party can kill.

use super::draft::WorldDraft;
use super::interior::RoomBuilder;
use super::monster_map::MonsterMap;
use super::tuning::MonsterTuning;
use super::world_file::RegionFeature;
use super::{GeneratorData, MonsterAmount, WorldParams, palettes, skills};
use hecatia_sim::content::FoeKind;
use hecatia_sim::units::{Dice, RngStream, Tile};
use hecatia_sim::world::{
    AllowedFoes, FoePlacement, FoeRole, Monster, PickupKind, PlacedFoe, RoomRole, RoomShape, SkillLevel,
    WorldRoom,
};

/// One room's foes, as they are being chosen.
struct FoePlacer<'a, 'data> {
    builder: &'a mut RoomBuilder,
    data: &'a GeneratorData,
    palette: &'a AllowedFoes,
    quantity: MonsterAmount,
    upgrades: i32,
    dice: &'a mut Dice,
    /// What chooses the kinds, if the tuning has one.
    map: Option<&'a mut MonsterMap<'data>>,
    /// The room's own palette, and the most that it may have.
    kinds: Vec<FoeKind>,
    most_kinds: usize,
    foes: Vec<PlacedFoe>,
}

pub fn place_all(
    draft: &mut WorldDraft,
    builders: &mut [Option<RoomBuilder>],
    params: WorldParams,
    data: &GeneratorData,
) {
    let world = &mut draft.world;
    let dice = &mut Dice::new(params.seed, RngStream::Monsters);
    let tuning = &data.tuning.monsters;
    palettes::choose_for_levels(world, data, dice);
    let mut map = MonsterMap::new(world, params.monsters, data);
    let mut upgrades = 0;
    let mut hp_met = 0;
    let mut bosses = dice.below(data.bosses.len());
    for id in world.route_rooms().collect::<Vec<_>>() {
        let weights = [RegionFeature::Traps, RegionFeature::Sigils]
            .map(|idea| data.novelty(idea, world, &world.rooms[id]).weight(&data.tuning.features));
        let room = &world.rooms[id];
        let is_new_fight = room.role.pace() == RoomRole::Fight && room.monsters.is_empty();
        let Some(builder) = builders[id].as_mut().filter(|_| is_new_fight) else { continue };
        let has_upgrade = hp_met >= tuning.first_upgrade + tuning.next_upgrade * upgrades
            && builder.leave(PickupKind::Upgrade, dice);
        let palette = &world.regions[room.region].palette;
        let most_kinds = (tuning.kinds.roll(dice) + tuning.extra_kinds.roll(dice)) as usize;
        if let Some(map) = &mut map {
            map.begin_room(world, id, most_kinds, upgrades);
        }
        let room = &mut world.rooms[id];
        let mut placer = FoePlacer {
            map: map.as_mut(),
            builder,
            data,
            palette,
            quantity: params.monsters,
            upgrades,
            dice,
            kinds: Vec::new(),
            most_kinds,
            foes: Vec::new(),
        };
        if room.role == RoomRole::Boss && !world.is_expedition && room.region % 2 == 1 {
            placer.add_boss(data.episode_bosses[room.region / 2]);
        } else if room.role == RoomRole::Boss {
            bosses += 1;
            placer.add_boss(data.bosses[bosses % data.bosses.len()]);
        }
        placer.fill(count(room, params.monsters, tuning), weights);
        room.monsters = match placer.map {
            Some(map) => map.finish_room(&placer.foes),
            None => {
                placer.foes.iter().map(|&planted| Monster { planted, from_skill: SkillLevel::Hard }).collect()
            }
        };

        if has_upgrade {
            upgrades += 1;
            hp_met = 0;
        }
        let classes = room.monsters.iter().map(|monster| data.content.foe(monster.planted.kind));
        hp_met += classes.filter(|class| !class.mini_boss).map(|class| class.class.hp).sum::<i32>();
    }
    skills::assign(&mut world.rooms, tuning, dice);
    for (room, builder) in world.rooms.iter().zip(builders) {
        let kept = room.monsters.iter().filter(|monster| monster.from_skill <= params.skill);
        for builder in builder.iter_mut() {
            builder.room.planted = kept.clone().map(|monster| monster.planted).collect();
        }
    }
}

fn count(room: &WorldRoom, quantity: MonsterAmount, tuning: &MonsterTuning) -> usize {
    let usual = match room.shape {
        _ if room.role == RoomRole::Boss => tuning.boss_room,
        RoomShape::Small => tuning.small_room,
        RoomShape::Rect | RoomShape::Natural if room.links.len() == 1 => {
            tuning.large_room + tuning.large_leaf
        }
        RoomShape::Rect | RoomShape::Natural => tuning.large_room,
        RoomShape::L(_) | RoomShape::T(_) | RoomShape::Plus => tuning.other_room,
    };
    let percent = match quantity {
        MonsterAmount::Few => tuning.amount.few,
        MonsterAmount::Normal => tuning.amount.normal,
        MonsterAmount::Many => tuning.amount.many,
    };
    ((usual * percent + 50) / 100).max(tuning.fewest)
}

impl FoePlacer<'_, '_> {
    fn add_boss(&mut self, kind: FoeKind) {
        self.kinds.push(kind);
        self.foes.push(PlacedFoe { tile: RoomBuilder::BOSS, kind, post: FoePlacement::Free });
    }

    /// Places `count` foes. Guards come first: by keys and upgrades, and then by a stone.
    fn fill(&mut self, count: usize, [traps, sigils]: [usize; 2]) {
        let tuning = self.data.tuning.monsters;
        let weights = [
            (FoePlacement::Free, tuning.posts.free),
            (FoePlacement::FacingDoor, tuning.posts.facing_door),
            (FoePlacement::Closet, tuning.posts.closet * traps),
            (FoePlacement::PopUp, tuning.posts.pop_up * traps),
            (FoePlacement::TeleportIn, tuning.posts.teleport_in * sigils),
        ];
        let room = &self.builder.room;
        let prizes: Vec<Tile> =
            room.pickups.iter().map(|it| it.tile).chain(room.stones.first().copied()).collect();
        // The brood's kind is chosen first, so that the room always has one.
        let hatchling = self.kind_for(FoeRole::Brood);
        for prize in prizes.into_iter().take(count * tuning.guards / 100) {
            let tile = self.builder.post_beside(prize, self.dice);
            self.add(tile, FoePlacement::Guard);
        }
        for (tile, post) in std::mem::take(&mut self.builder.pens) {
            self.add(Some(tile), post);
        }
        for _ in 0..tuning.tries * count {
            if self.foes.len() >= count {
                break;
            }
            let is_used =
                |post| post == FoePlacement::FacingDoor && self.foes.iter().any(|foe| foe.post == post);
            // The first foe is kept at every skill, so she must not be hidden.
            let posts = weights
                .into_iter()
                .filter(|&(post, _)| !(is_used(post) || self.foes.is_empty() && post.is_a_trap()));

            let post = self.dice.weighted(posts).unwrap_or(FoePlacement::Free);
            let tile = self.builder.post_for(post, self.dice);
            self.add(tile, post);
        }
        if self.map.is_some() && self.foes.is_empty() {
            self.add(self.builder.last_post(), FoePlacement::Free);
        }
        if let Some(map) = &mut self.map {
            self.builder.room.brood = map.brood(self.dice);
            return;
        }
        let others =
            self.kinds.iter().copied().filter(|&kind| self.palette.of(FoeRole::Brood).any(|it| it == kind));
        self.builder.room.brood = hatchling.into_iter().chain(others).collect();
    }

    fn add(&mut self, tile: Option<Tile>, post: FoePlacement) {
        if let Some(tile) = tile
            && let Some(kind) = self.kind_for(FoeRole::of(post))
        {
            self.builder.occupy(tile);
            self.foes.push(PlacedFoe { tile, kind, post });
        }
    }

    /// Picks a new kind while the room wants more, and otherwise one that it has.
    fn kind_for(&mut self, used: FoeRole) -> Option<FoeKind> {
        if let Some(map) = &mut self.map {
            return map.kind_for(used, self.dice);
        }
        let weighed = |is_had: bool| {
            let kinds = self.palette.of(used).filter(|kind| self.kinds.contains(kind) == is_had);
            kinds
                .map(|kind| (kind, palettes::weight(self.data, kind, self.upgrades, 100, self.quantity)))
                .collect::<Vec<_>>()
        };
        let [had, new] = [weighed(true), weighed(false)].map(|kinds| self.dice.weighted(kinds.into_iter()));
        let is_wanted =
            self.kinds.len() < self.most_kinds && self.dice.chance(self.data.tuning.monsters.new_kind);
        let new = new.filter(|_| {
            is_wanted || had.is_none() && self.kinds.len() < self.data.tuning.monsters.most_kinds
        });
        self.kinds.extend(new);
        new.or(had)
    }
}
