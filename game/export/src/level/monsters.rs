//! Chooses and places a room's monsters, by the time that the player's best weapon takes to kill each.

use hecatia_sim::content::FoeKind;
use hecatia_sim::units::{Dice, Tile, TileSet};
use hecatia_sim::world::{FoePlacement, RoomRole, SkillLevel};

use super::site::Site;
use super::{Context, Draft, Point, TILE, Thing};
use crate::base::MonsterClass;

/// The most kinds in a room, apart from its elites and its boss.
const ROOM_PALETTE: usize = 4;
/// No monster stands nearer to a way in than this many steps, if it can be helped.
const SAFE_STEPS: i32 = 5;

/// The HP and the harm of some monsters, on easy, medium and hard.
#[derive(Clone, Copy, Debug, Default)]
pub struct Threat {
    pub hp: [i32; 3],
    pub harm: [i32; 3],
}

/// Casts the monsters of one level.
pub struct Casting<'a> {
    cx: Context<'a>,
    /// The kinds that the level may use.
    palette: Vec<&'a MonsterClass>,
    /// What stands for each of the world's foes in the room in hand.
    roles: Vec<(Option<FoeKind>, &'a MonsterClass)>,
    pub firepower: i32,
    threat: Threat,
}

impl<'a> Casting<'a> {
    pub fn new(cx: Context<'a>, dice: &mut Dice) -> Self {
        let mut palette: Vec<_> = cx.game.monsters.iter().filter(|it| it.weight > 0).collect();
        // The three weakest stay, so that the first rooms always have somebody.
        while palette.len() > cx.tuning.level_palette.max(4) {
            let odds = (3..palette.len()).map(|index| (index, 100 / palette[index].weight));
            palette.remove(dice.weighted(odds).unwrap_or(3));
        }
        Self { cx, palette, roles: Vec::new(), firepower: 1, threat: Threat::default() }
    }

    fn kill_ms(&self, class: &MonsterClass) -> i32 {
        1000 * class.hp / self.firepower
    }

    fn toughest(&self, most_ms: i32, is_allowed: impl Fn(&MonsterClass) -> bool) -> &'a MonsterClass {
        let all = &self.cx.game.monsters;
        all.iter()
            .filter(|it| self.kill_ms(it) <= most_ms && is_allowed(it))
            .max_by_key(|it| it.hp)
            .unwrap_or(&all[0])
    }

    /// Returns the monster that plays `foe`. One in a pen or a closet must be small, and the first must shoot.
    fn cast(&mut self, foe: Option<FoeKind>, post: FoePlacement, dice: &mut Dice) -> &'a MonsterClass {
        let tuning = self.cx.tuning;
        let suits = |it: &MonsterClass| {
            !(post.is_a_pen() && it.is_melee)
                && (it.radius < TILE / 2 || !post.is_a_pen() && !post.is_a_trap())
        };
        if foe.is_some_and(|kind| self.cx.content.foe(kind).elite_of.is_some()) {
            return self.toughest(tuning.slowest_elite_kill_ms, |it| it.weight > 0 && suits(it));
        }
        let cast = self.roles.iter().filter(|role| suits(role.1));
        let own = cast.clone().find(|role| role.0 == foe && foe.is_some());
        if let Some(role) = own.or_else(|| {
            dice.choose(cast)
                .filter(|_| self.roles.len() >= ROOM_PALETTE || foe.is_none() && self.roles.len() > 1)
        }) {
            return role.1;
        }
        let weight = |it: &MonsterClass| match self.kill_ms(it) {
            time if time > tuning.slowest_kill_ms || !suits(it) => 0,
            _ if self.roles.iter().any(|role| role.1.thing == it.thing) => 1,
            time if time < tuning.quick_kill_ms => 2 * it.weight,
            _ => 5 * it.weight,
        };
        let class = dice.weighted(self.palette.iter().map(|&it| (it, weight(it))));
        let class = class.unwrap_or_else(|| self.toughest(tuning.slowest_kill_ms, suits));
        self.roles.push((foe, class));
        class
    }

    fn stand(&mut self, class: &MonsterClass, at: Point, facing: Point, from: SkillLevel, draft: &mut Draft) {
        let skills = SkillLevel::ALL.map(|skill| skill >= from);
        for skill in from as usize..3 {
            self.threat.hp[skill] += class.hp;
            self.threat.harm[skill] += class.harm;
        }
        draft.things.push(Thing { skills, is_monster: true, ..Thing::new(class.thing, at).facing(facing) });
    }

    /// Stands a monster on the free floor that is nearest to `near` and has room for it.
    fn place(
        &mut self,
        class: &MonsterClass,
        site: &mut Site,
        near: Tile,
        from: SkillLevel,
        draft: &mut Draft,
    ) -> bool {
        let needed = |tile: Tile| {
            let own = TileSet::from_iter([tile]);
            if class.radius < TILE / 2 { own } else { own.grown() }
        };
        let fits = |&tile: &Tile| {
            (needed(tile) - site.free).is_empty()
                && needed(tile).iter().all(|it| site.floor(it) == site.floor(tile))
        };
        let cost = |&tile: &Tile| tile.steps_to(near) + 20 * (SAFE_STEPS - site.remoteness(tile)).max(0);
        let Some(tile) = site.free.iter().filter(fits).min_by_key(cost) else { return false };
        site.occupy(needed(tile).iter());
        let door = site.point(site.entrances.first().copied().unwrap_or(near));
        self.stand(class, site.point(tile), door, from, draft);
        true
    }

    /// Fills a room, and the corridor `posts` that lead to it.
    pub fn fill(&mut self, site: &mut Site, posts: &[Point], draft: &mut Draft) -> Threat {
        let Context { world, content, tuning, .. } = self.cx;
        let room = &world.rooms[site.id];
        let door = site.point(site.entrances.first().copied().unwrap_or_default());
        self.roles.clear();
        if room.role == RoomRole::Boss || room.arena().is_some() {
            let boss = self.toughest(tuning.slowest_boss_kill_ms, |_| true);
            if !self.place(boss, site, Tile::new(12, 6), SkillLevel::Easy, draft) {
                let boss = self.toughest(tuning.slowest_boss_kill_ms, |it| it.radius < TILE / 2);
                self.place(boss, site, Tile::new(12, 6), SkillLevel::Easy, draft);
            }
        }
        // Guards are placed first, so that they get the tiles beside their prize.
        let mut monsters = room.monsters.clone();
        monsters.retain(|it| {
            !content.foe(it.planted.kind).mini_boss
                && content.foe(it.planted.kind).card.is_none()
                && !it.planted.post.is_a_trap()
        });
        monsters.sort_by_key(|it| it.planted.post != FoePlacement::Guard);
        for monster in monsters {
            let (foe, from) = (monster.planted, monster.from_skill);
            let class = self.cast(Some(foe.kind), foe.post, &mut draft.dice);
            if foe.post.is_a_pen() && site.room.ground(foe.tile).is_a_pen() {
                self.stand(class, site.point(foe.tile), door, from, draft);
                continue;
            }
            self.place(class, site, foe.tile, from, draft);
            if self.kill_ms(class) < tuning.quick_kill_ms {
                self.place(class, site, foe.tile, from.max(SkillLevel::Medium), draft);
            }
        }
        // Every third of the rest is there on easy, and two thirds on medium.
        let mut skills = SkillLevel::ALL.into_iter().cycle();
        let mut next_skill = || skills.next().unwrap_or_default();
        let is_fought = room.role.pace() != RoomRole::Rest;
        let brood = if is_fought { room.stones().clamp(tuning.brood.0, tuning.brood.1) } else { 0 };
        for index in 0..brood {
            let foe = site.room.brood.get(index % site.room.brood.len().max(1)).copied();
            let class = self.cast(foe, FoePlacement::Free, &mut draft.dice);
            let near = site.room.stones.get(index).copied().or_else(|| draft.dice.choose(site.free.iter()));
            self.place(class, site, near.unwrap_or_default(), next_skill(), draft);
        }
        for (at, facing) in site.closets.clone() {
            let class = self.cast(None, FoePlacement::Closet, &mut draft.dice);
            self.stand(class, at, facing, next_skill(), draft);
        }
        for &post in posts {
            let class = self.cast(None, FoePlacement::Closet, &mut draft.dice);
            self.stand(class, post, post + (post - door), next_skill(), draft);
        }
        std::mem::take(&mut self.threat)
    }
}
