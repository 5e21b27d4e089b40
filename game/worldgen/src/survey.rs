//! Measures many worlds: how well they keep the rules, and how much of them is walked twice.

use std::collections::BTreeSet;

use super::draft::MOST_EXITS;
use super::rules::{ConnectionRule, RoomConnections};
use super::variety::WaysRound;
use hecatia_sim::world::{
    DoorPosition, ExtraLinkKind, Link, LinkKind, RoomRole, RoomShape, SkillLevel, World,
};

/// A count out of a total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CountOfTotal {
    pub part: usize,
    pub whole: usize,
}

#[derive(Clone, Debug, Default)]
pub struct WorldSurvey {
    pub worlds: usize,
    /// The rooms that keep each [`ConnectionRule`], among those that it applies to.
    rules: [CountOfTotal; ConnectionRule::ALL.len()],
    /// Of all rooms: those with one exit, with two, and with more.
    pub leaves: CountOfTotal,
    pub stalks: CountOfTotal,
    pub hubs: CountOfTotal,
    /// Of the worlds: those with no more four-exit rooms than half their rows.
    pub within_mega_hub_limit: CountOfTotal,
    /// Of the worlds: those with a walked one-way route that has a way back, and with a cycle that goes both ways.
    pub with_one_way: CountOfTotal,
    pub with_cycle: CountOfTotal,
    /// Of the walked ways back: those that a key or a switch opens.
    pub locked_returns: CountOfTotal,
    /// The links that the winning route walks, out of the different ones among them.
    pub walks: CountOfTotal,
    /// The same share in the world where it is highest.
    pub most_walks: CountOfTotal,
    /// Of the monsters on hard: those on easy, and on medium.
    pub kept: [CountOfTotal; 2],
    /// How many there are of each shape of room and kind of link, by name.
    pub shapes: Vec<(&'static str, usize)>,
    /// How many fights have each goal.
    pub goals: Vec<(&'static str, usize)>,
    pub links: Vec<(&'static str, usize)>,
}

impl CountOfTotal {
    pub(super) fn count(&mut self, is_in: bool) {
        *self = Self { part: self.part + usize::from(is_in), whole: self.whole + 1 };
    }

    pub(super) fn exceeds(self, other: Self) -> bool {
        other.whole == 0 || self.part * other.whole > other.part * self.whole
    }
}

impl WorldSurvey {
    pub fn add(&mut self, world: &World) {
        self.worlds += 1;
        for (id, room) in world.rooms.iter().enumerate() {
            let ports: Vec<DoorPosition> =
                room.links.iter().filter_map(|&link| world.links[link].port_in(id)).collect();
            let exits = room.links.len();
            let is_start_or_exit = id == world.start || id == world.exit;
            let layout = RoomConnections { shape: room.shape, ports: &ports, exits, is_start_or_exit };
            for (share, rule) in self.rules.iter_mut().zip(ConnectionRule::ALL) {
                if let Some(holds) = rule.holds(layout) {
                    share.count(holds);
                }
            }
            self.leaves.count(exits == 1);
            self.stalks.count(exits == 2);
            self.hubs.count(exits > 2);
            for (share, skill) in self.kept.iter_mut().zip(SkillLevel::ALL) {
                for monster in &room.monsters {
                    share.count(monster.from_skill <= skill);
                }
            }
            tally(&mut self.shapes, RoomShape::name(room.shape));
            if let Some(fight) = room.room.as_ref().filter(|_| room.role == RoomRole::Fight) {
                tally(&mut self.goals, fight.goal.kind.name());
            }
        }
        let mega_hubs = world.rooms.iter().filter(|room| room.links.len() >= MOST_EXITS).count();
        self.within_mega_hub_limit.count(mega_hubs <= world.grid.y as usize / 2);
        let ways = WaysRound::of(world);
        self.with_one_way.count(ways.one_way);
        self.with_cycle.count(ways.cycle);
        for link in world.links.iter().filter(|link| link.is_one_way && link.closes_a_cycle()) {
            self.locked_returns.count(link.lock.is_some());
        }
        for name in world.links.iter().flat_map(names_of) {
            tally(&mut self.links, name);
        }

        let walks = CountOfTotal { part: world.route.len(), whole: BTreeSet::from_iter(&world.route).len() };
        self.walks =
            CountOfTotal { part: self.walks.part + walks.part, whole: self.walks.whole + walks.whole };
        self.most_walks = if walks.exceeds(self.most_walks) { walks } else { self.most_walks };
    }

    /// Returns each rule's number in the notes, what it asks, and the rooms that keep it among those that it applies to.
    pub fn rules(&self) -> Vec<(usize, &'static str, CountOfTotal)> {
        let about = |(rule, &share): (ConnectionRule, &CountOfTotal)| (rule.about().0, rule.about().1, share);
        let mut rules: Vec<_> = ConnectionRule::ALL.into_iter().zip(&self.rules).map(about).collect();
        rules.sort_by_key(|rule| rule.0);
        rules
    }
}

fn names_of(link: &Link) -> impl Iterator<Item = &'static str> {
    let flags =
        [(link.lock.is_some(), "locked"), (link.has_no_return, "no return"), (link.is_secret, "secret")];
    let flags = flags.into_iter().filter_map(|(is_so, name)| is_so.then_some(name));
    flags.chain([LinkKind::name(link.kind)]).chain(link.extra.map(ExtraLinkKind::name))
}

fn tally(counts: &mut Vec<(&'static str, usize)>, name: &'static str) {
    match counts.binary_search_by_key(&name, |count| count.0) {
        Ok(at) => counts[at].1 += 1,
        Err(at) => counts.insert(at, (name, 1)),
    }
}
