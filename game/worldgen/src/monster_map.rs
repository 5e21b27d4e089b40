//! Chooses the kinds of foe in each fight, and a preference for each.
//!
//! It remembers the rooms before, so that a level places all of its palette and no kind wears out its welcome.

use super::firepower::Gains;
use super::tuning::MonsterMapTuning;
use super::{GeneratorData, MonsterAmount, palettes};
use hecatia_sim::content::FoeKind;
use hecatia_sim::units::Dice;
use hecatia_sim::world::{AllowedFoes, FoeRole, Monster, PlacedFoe, RoomId, RoomRole, SkillLevel, World};

/// An elite is one of a room's first foes, whom the lower skills keep.
const ELITE_PLACES: usize = 2;
/// Weights are multiplied by this before they are divided, so that none rounds to nothing.
const PRECISION: usize = 1000;
/// The dice take weights that sum to 32 bits, and there are at most 250 kinds.
const MOST_WEIGHT: usize = 1 << 24;
/// With few monsters the quick to kill are likelier, and with many the slow. This many tenths of a beat is neither.
const MIDDLING: usize = 50;

pub struct MonsterMap<'a> {
    data: &'a GeneratorData,
    tuning: MonsterMapTuning,
    quantity: MonsterAmount,
    is_expedition: bool,
    gains: Gains,
    is_passed: Vec<bool>,
    /// By [`FoeKind`].
    history: Vec<KindHistory>,
    /// The percent of the next elite that is owed.
    elites_owed: usize,
    room: RoomKinds,
}

#[derive(Clone, Copy, Default)]
struct KindHistory {
    /// The rooms that have lately had her.
    rooms: usize,
    /// The last region that she was placed in.
    placed_in: Option<usize>,
    elites: usize,
}

/// What has been chosen for the room in hand.
#[derive(Default)]
struct RoomKinds {
    region: usize,
    palette: AllowedFoes,
    upgrades: i32,
    has_boss: bool,
    wanted: usize,
    /// Each kind, with the room's preference for her. A kind who only guards has none.
    kinds: Vec<(FoeKind, usize)>,
    guard: Option<FoeKind>,
}

impl<'a> MonsterMap<'a> {
    /// Returns `None` if the tuning has no monster map.
    pub fn new(world: &World, quantity: MonsterAmount, data: &'a GeneratorData) -> Option<Self> {
        Some(Self {
            tuning: data.tuning.monsters.map?,
            is_expedition: world.is_expedition,
            gains: Gains::default(),
            is_passed: vec![false; world.rooms.len()],
            history: vec![KindHistory::default(); data.content.cast.foes.len()],
            elites_owed: 0,
            room: RoomKinds::default(),
            quantity,
            data,
        })
    }

    /// Begins the fight in room `id`, which wants so many kinds besides its guard's.
    pub fn begin_room(&mut self, world: &World, id: RoomId, wanted: usize, upgrades: i32) {
        for passed in world.route_rooms().take_while(|&room| room != id) {
            if !std::mem::replace(&mut self.is_passed[passed], true) {
                self.gains.pass(&world.rooms[passed], world, &self.data.content);
            }
        }
        let region = world.rooms[id].region;
        if region != self.room.region {
            for history in &mut self.history {
                history.rooms /= 2;
            }
        }
        let palette = world.regions[region].palette.clone();
        let has_boss = world.rooms[id].role == RoomRole::Boss;
        self.room = RoomKinds { region, palette, upgrades, has_boss, wanted, ..RoomKinds::default() };
    }

    pub fn kind_for(&mut self, used: FoeRole, dice: &mut Dice) -> Option<FoeKind> {
        if used == FoeRole::Guard {
            self.room.guard = self.room.guard.or_else(|| self.choose_guard(dice));
            return self.room.guard;
        }
        let had = self.room.kinds.iter().copied().filter(|&(kind, _)| self.allows(kind, used));
        let had = dice.weighted(had);
        let liked = self.room.kinds.iter().filter(|&&(_, preference)| preference > 0).count();
        let is_wanted = liked < self.room.wanted && dice.chance(self.data.tuning.monsters.new_kind);
        let is_free = |kind| self.room.guard != Some(kind) && (self.has(kind) || self.has_space());
        let due = self.due_as(used).find(|&kind| is_free(kind));
        let new = || self.draw(used, dice).filter(|_| self.has_space() && (is_wanted || had.is_none()));
        let kind = due.or_else(new).or(had)?;
        if !self.has(kind) {
            self.room.kinds.push((kind, self.tuning.preference.roll(dice) as usize));
        }
        Some(kind)
    }

    /// Returns what the room's stones hatch in turn. A kind comes as often as the room prefers her.
    pub fn brood(&mut self, dice: &mut Dice) -> Vec<FoeKind> {
        while self.hatchlings().count() < self.tuning.brood_kinds
            && self.has_space()
            && let Some(kind) = self.draw(FoeRole::Brood, dice)
        {
            self.room.kinds.push((kind, self.tuning.preference.roll(dice) as usize));
        }
        let rounds = 0..self.tuning.preference.most as usize;
        let round = |round| self.hatchlings().filter(move |&(_, preference)| preference > round);
        rounds.flat_map(round).map(|(kind, _)| kind).collect()
    }

    /// Ends the room, and returns its monsters. One may have become an elite, and those whom every skill must keep
    /// are marked [`SkillLevel::Easy`].
    pub fn finish_room(&mut self, foes: &[PlacedFoe]) -> Vec<Monster> {
        let mut monsters = Vec::new();
        let mut promotable = Vec::new();
        for (index, &planted) in foes.iter().enumerate() {
            let is_debut = self.is_due(planted.kind);
            // The first foe is always kept, and a world of one fight has no second to spare on easy.
            let is_kept = is_debut && (!self.is_expedition || self.gains.fights > 0);
            monsters.push(Monster {
                planted,
                from_skill: if is_kept { SkillLevel::Easy } else { SkillLevel::Hard },
            });
            let history = &mut self.history[planted.kind.0];
            if index < ELITE_PLACES && !is_debut {
                promotable.push((history.elites, history.placed_in.is_none(), index));
            }
            history.placed_in = Some(self.room.region);
        }
        for &(kind, _) in &self.room.kinds {
            self.history[kind.0].rooms += 1;
        }

        let elites = self.tuning.elites;
        let in_campaign = elites.first_region + elites.each_region * self.room.region;
        self.elites_owed += if self.is_expedition { elites.expedition } else { in_campaign };
        promotable.sort_unstable();
        let elite = |&(.., index): &(usize, bool, usize)| {
            Some((index, self.data.content.elite_of(foes[index].kind)?))
        };
        if self.elites_owed >= 100
            && !self.room.has_boss
            && let Some((index, elite)) = promotable.iter().find_map(elite)
        {
            self.elites_owed -= 100;
            self.history[foes[index].kind.0].elites += 1;
            monsters[index].planted.kind = elite;
        }
        monsters
    }

    /// Chooses a kind that the room does not have. She is seldom used for anything else in it.
    fn choose_guard(&mut self, dice: &mut Dice) -> Option<FoeKind> {
        let due = self.due_as(FoeRole::Guard).find(|&kind| !self.has(kind));
        let Some(kind) = due.or_else(|| self.draw(FoeRole::Guard, dice)).filter(|_| self.has_space()) else {
            return self.room.palette.of(FoeRole::Guard).find(|&kind| self.has(kind));
        };
        self.room.kinds.push((kind, usize::from(dice.chance(self.tuning.guard_again))));
        Some(kind)
    }

    /// Draws a kind that the room does not have. If all take too long to kill, it is the quickest.
    fn draw(&self, used: FoeRole, dice: &mut Dice) -> Option<FoeKind> {
        let content = &self.data.content;
        let firepower = self.gains.firepower(self.is_expedition, self.tuning.firepower, content);
        let weight = |kind: FoeKind| {
            let KindHistory { rooms, placed_in, .. } = self.history[kind.0];
            let is_placed = placed_in.is_some_and(|region| self.is_expedition || region == self.room.region);
            let boost = match used {
                // A kind who is due is saved for a post, where she cannot be missed.
                FoeRole::Brood if self.is_due(kind) => 0,
                FoeRole::Brood => 1,
                _ if is_placed && self.is_at_home(kind) => self.tuning.at_home,
                _ if is_placed => 1,
                _ => self.tuning.unplaced,
            };
            let usual = palettes::weight(self.data, kind, self.room.upgrades, firepower, self.quantity);
            let time = palettes::tenths_to_kill(content, kind, 0).clamp(1, 1000) as usize;
            let toughness = match self.quantity {
                MonsterAmount::Few => MIDDLING.pow(2) / time,
                MonsterAmount::Normal => MIDDLING,
                MonsterAmount::Many => time,
            };
            (usual * boost * toughness * PRECISION / MIDDLING / (1 + rooms).pow(2)).min(MOST_WEIGHT)
        };
        let kinds = self.room.palette.of(used).filter(|&kind| !self.has(kind));
        let drawn = dice.weighted(kinds.clone().map(|kind| (kind, weight(kind))));
        let is_needed = used == FoeRole::Guard || self.room.kinds.is_empty();
        drawn.or_else(|| {
            kinds.filter(|_| is_needed).min_by_key(|&it| palettes::tenths_to_kill(content, it, 0))
        })
    }

    /// Yields the kinds who are due, and can be `used` so. A trap may never spring, so it is the last resort.
    fn due_as(&self, used: FoeRole) -> impl Iterator<Item = FoeKind> {
        let only_lurks = |kind| [FoeRole::Free, FoeRole::Guard].into_iter().all(|it| !self.allows(kind, it));
        self.room.palette.of(used).filter(move |&kind| {
            self.is_due(kind) && used != FoeRole::Brood && (used != FoeRole::Trap || only_lurks(kind))
        })
    }

    /// Whether `kind` is at home in this region, and is not yet placed in it.
    fn is_due(&self, kind: FoeKind) -> bool {
        self.is_at_home(kind) && self.history[kind.0].placed_in != Some(self.room.region)
    }

    /// Whether this region brings `kind`, by its theme or by its place in the campaign.
    fn is_at_home(&self, kind: FoeKind) -> bool {
        let mut recipes = self.data.foes.iter().filter(|foe| foe.kind == kind);
        recipes.any(|foe| foe.theme.is_some() || !self.is_expedition && foe.region == self.room.region)
    }

    fn hatchlings(&self) -> impl Iterator<Item = (FoeKind, usize)> {
        self.room
            .kinds
            .iter()
            .copied()
            .filter(|&(kind, liked)| liked > 0 && self.allows(kind, FoeRole::Brood))
    }

    fn allows(&self, kind: FoeKind, used: FoeRole) -> bool {
        self.room.palette.0.contains(&(kind, used))
    }

    fn has(&self, kind: FoeKind) -> bool {
        self.room.kinds.iter().any(|&(had, _)| had == kind)
    }

    fn has_space(&self) -> bool {
        self.room.kinds.len() + usize::from(self.room.has_boss) < self.data.tuning.monsters.most_kinds
    }
}
