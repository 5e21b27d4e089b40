//! Fills the fights with foes, in the order that the party will meet them. Upgrades are placed here too,
//! since they decide what the party can kill.

use super::data::Feature;
use super::draft::WorldDraft;
use super::interior::RoomBuilder;
use super::{GeneratorData, MonsterAmount, WorldParams, palettes};
use hecatia_sim::content::FoeKind;
use hecatia_sim::units::{Dice, RngStream, Tile};
use hecatia_sim::world::{
    FoePalette, FoePost, FoeUse, Monster, PickupKind, PlacedFoe, RoomRole, RoomShape, Skill, WorldRoom,
};

const MOST_KINDS: usize = 4;
/// With fewer, the one that a room always keeps would be over the easy share.
const FEWEST: usize = 3;
/// In percent of the usual number, by the Monsters setting.
const QUANTITY: [usize; 3] = [65, 100, 145];
/// In thousandths of all the monsters: those that easy and medium keep.
const KEPT: [usize; 2] = [375, 660];
/// The foes' HP that earns the first upgrade, and how much more each takes than the last.
const UPGRADE_AFTER: (i32, i32) = (500, 450);
const POSTS: [(FoePost, usize); 5] = [
    (FoePost::Free, 12),
    (FoePost::FacingDoor, 2),
    (FoePost::Closet, 3),
    (FoePost::PopUp, 2),
    (FoePost::TeleportIn, 2),
];

/// One room's foes, as they are being chosen.
struct FoePlacer<'a> {
    plot: &'a mut RoomBuilder,
    data: &'a GeneratorData,
    palette: &'a FoePalette,
    quantity: MonsterAmount,
    upgrades: i32,
    dice: &'a mut Dice,
    /// The room's own palette, and the most that it may have.
    kinds: Vec<FoeKind>,
    most_kinds: usize,
    foes: Vec<PlacedFoe>,
}

pub fn place_all(
    draft: &mut WorldDraft,
    plots: &mut [Option<RoomBuilder>],
    params: WorldParams,
    data: &GeneratorData,
) {
    let (world, dice) = (&mut draft.world, &mut Dice::new(params.seed, RngStream::Monsters));
    palettes::choose_for_levels(world, data, dice);
    let (mut upgrades, mut hp_met, mut bosses) = (0, 0, dice.below(data.bosses.len()));
    for id in world.route_rooms().collect::<Vec<_>>() {
        let keenness =
            [Feature::Traps, Feature::Sigils].map(|idea| data.keenness(idea, world, &world.rooms[id]));
        let room = &mut world.rooms[id];
        let is_new_fight = room.role.pace() == RoomRole::Fight && room.monsters.is_empty();
        let Some(plot) = plots[id].as_mut().filter(|_| is_new_fight) else { continue };
        let has_upgrade =
            hp_met >= UPGRADE_AFTER.0 + UPGRADE_AFTER.1 * upgrades && plot.leave(PickupKind::Upgrade, dice);
        let (palette, most_kinds) =
            (&world.regions[room.region].palette, 1 + dice.below(2) + dice.below(MOST_KINDS - 1));
        let mut muster = FoePlacer {
            plot,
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
            muster.add_boss(data.episode_bosses[room.region / 2]);
        } else if room.role == RoomRole::Boss {
            bosses += 1;
            muster.add_boss(data.bosses[bosses % data.bosses.len()]);
        }
        muster.fill(count(room, params.monsters), keenness);
        room.monsters =
            muster.foes.iter().map(|&planted| Monster { planted, from_skill: Skill::Hard }).collect();

        (upgrades, hp_met) = if has_upgrade { (upgrades + 1, 0) } else { (upgrades, hp_met) };
        let classes = room.monsters.iter().map(|monster| data.content.foe(monster.planted.kind));
        hp_met += classes.filter(|class| !class.mini_boss).map(|class| class.class.hp).sum::<i32>();
    }
    share_among_skills(&mut world.rooms, dice);
    for (room, plot) in world.rooms.iter().zip(plots) {
        let kept = room.monsters.iter().filter(|monster| monster.from_skill <= params.skill);
        plot.iter_mut()
            .for_each(|plot| plot.room.planted = kept.clone().map(|monster| monster.planted).collect());
    }
}

fn count(room: &WorldRoom, quantity: MonsterAmount) -> usize {
    let usual = match room.shape {
        _ if room.role == RoomRole::Boss => FEWEST,
        RoomShape::Small => 4,
        RoomShape::Rect | RoomShape::Natural => 6 + usize::from(room.links.len() == 1),
        _ => 5,
    };
    ((usual * QUANTITY[quantity as usize] + 50) / 100).max(FEWEST)
}

/// The shares are met over the whole world, with each room giving up its last foes first.
fn share_among_skills(rooms: &mut [WorldRoom], dice: &mut Dice) {
    // No whole number is within a share of four.
    if rooms.iter().map(|room| room.monsters.len()).sum::<usize>() == FEWEST + 1 {
        rooms.iter_mut().for_each(|room| room.monsters.truncate(FEWEST));
    }
    let mut ranked = Vec::new();
    for room in rooms {
        let count = room.monsters.len();
        ranked.extend(
            room.monsters.iter_mut().enumerate().map(|(at, it)| ((at * 100 / count, dice.roll()), it)),
        );
    }
    ranked.sort_by_key(|(rank, _)| *rank);
    let [easy, medium] = KEPT.map(|share| (ranked.len() * share + 500) / 1000);
    for (index, ((rank, _), monster)) in ranked.into_iter().enumerate() {
        monster.from_skill = match index {
            _ if index < easy || rank == 0 => Skill::Easy,
            _ if index < medium => Skill::Medium,
            _ => Skill::Hard,
        };
    }
}

impl FoePlacer<'_> {
    fn add_boss(&mut self, kind: FoeKind) {
        self.kinds.push(kind);
        self.foes.push(PlacedFoe { tile: RoomBuilder::BOSS, kind, post: FoePost::Free });
    }

    /// Guards come first: by keys and upgrades, and then by a stone.
    fn fill(&mut self, count: usize, [traps, sigils]: [usize; 2]) {
        let room = &self.plot.room;
        let prizes: Vec<Tile> =
            room.pickups.iter().map(|it| it.tile).chain(room.stones.first().copied()).collect();
        // The brood has a place among the kinds, whatever else takes one.
        let hatchling = self.kind_for(FoeUse::Brood);
        for prize in prizes.into_iter().take(count / 2) {
            let tile = self.plot.post_beside(prize, self.dice);
            self.add(tile, FoePost::Guard);
        }
        for (tile, post) in std::mem::take(&mut self.plot.pens) {
            self.add(Some(tile), post);
        }
        for _ in 0..4 * count {
            if self.foes.len() >= count {
                break;
            }
            let is_used = |post| post == FoePost::FacingDoor && self.foes.iter().any(|foe| foe.post == post);
            // The first is kept at every skill, so she is one who shows.
            let posts = POSTS
                .into_iter()
                .filter(|&(post, _)| !(is_used(post) || self.foes.is_empty() && post.is_a_trap()));
            let posts = posts.map(|(post, weight)| match post {
                FoePost::Closet | FoePost::PopUp => (post, weight * traps),
                FoePost::TeleportIn => (post, weight * sigils),
                _ => (post, weight),
            });
            let post = self.dice.weighted(posts).unwrap_or(FoePost::Free);
            let tile = self.plot.post_for(post, self.dice);
            self.add(tile, post);
        }
        let others =
            self.kinds.iter().copied().filter(|&kind| self.palette.of(FoeUse::Brood).any(|it| it == kind));
        self.plot.room.brood = hatchling.into_iter().chain(others).collect();
    }

    fn add(&mut self, tile: Option<Tile>, post: FoePost) {
        if let Some(tile) = tile
            && let Some(kind) = self.kind_for(FoeUse::of(post))
        {
            self.plot.occupy(tile);
            self.foes.push(PlacedFoe { tile, kind, post });
        }
    }

    /// A new kind while the room wants more, and otherwise one of those that it has.
    fn kind_for(&mut self, used: FoeUse) -> Option<FoeKind> {
        let weighed = |is_had: bool| {
            let kinds = self.palette.of(used).filter(|kind| self.kinds.contains(kind) == is_had);
            kinds
                .map(|kind| (kind, palettes::weight(self.data, kind, self.upgrades, self.quantity)))
                .collect::<Vec<_>>()
        };
        let [had, new] = [weighed(true), weighed(false)].map(|kinds| self.dice.weighted(kinds.into_iter()));
        let is_wanted = self.kinds.len() < self.most_kinds && self.dice.chance(70);
        let new = new.filter(|_| is_wanted || had.is_none() && self.kinds.len() < MOST_KINDS);
        self.kinds.extend(new);
        new.or(had)
    }
}
