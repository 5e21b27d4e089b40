//! Leaving one place and arriving at the next, and what happens when all three fall.

use super::{Journey, Place, PlaceChange, TravelKind};
use crate::content::rules::{BoonRules, PartyWipeOutcome, PartyWipeRules};
use crate::hallway::March;
use crate::party::Party;
use crate::room::{Outcome, RoomSim};
use crate::scoring::FightScore;
use crate::units::{Beats, Body, Door, Ticks};
use crate::world::{LinkId, PickupKind, RoomRole};

impl Journey {
    /// Schedules leaving a side view, once they have walked off its end or fallen.
    pub fn watch_march(&mut self, march: &March, now: Ticks) {
        if march.party.has_fallen() {
            return self.fall(now, &march.party.content.rules.falls);
        }
        self.depart_retracing(now + march.party.content.rules.travel.leave_side_view);
        let by = match (self.at, &self.world.rooms[self.room].links[..]) {
            (Place::Hallway(link), _) => Some(link),
            (_, [left, _, ..]) if march.is_going_back() => Some(*left),
            (_, links) => links.last().copied().filter(|_| !march.is_going_back()),
        };
        if march.is_over() && self.is_practice {
            self.outcome.get_or_insert((Outcome::Won, now));
        } else if march.is_over() {
            self.depart(
                if march.is_going_back() { TravelKind::Back } else { TravelKind::Onward },
                by,
                now + march.party.content.rules.travel.leave_side_view,
            );
        }
    }

    /// Earns the party a share of a charm, on the tick that a room is first won. The last room's would be of no use.
    pub fn award_charms(&self, sim: &mut RoomSim) {
        let is_new = sim.are_doors_open() && !self.exploration.rooms[self.room].is_cleared;
        if !is_new || self.is_practice || self.room == self.world.exit {
            return;
        }
        let rules = sim.content.rules.charms;
        let earnings = if self.world.is_campaign() { rules.campaign } else { rules.expedition };
        sim.party.earn_charms(match self.world.rooms[self.room].role {
            RoomRole::Fight => earnings.fight,
            RoomRole::Puzzle => earnings.puzzle,
            RoomRole::Boss => earnings.boss + sim.room.arena.as_ref().map_or(0, |arena| arena.scale.charms),
            RoomRole::Start | RoomRole::Camp | RoomRole::Rest | RoomRole::Secret | RoomRole::Garden => 0,
        });
    }

    /// Scores a tick of a fight, up to the one on which it is won.
    fn score_fight(&mut self, sim: &RoomSim) {
        let is_a_fight =
            sim.room.is_a_fight(&sim.content) && sim.room.puzzle.is_none() && sim.room.tutorial.is_empty();
        let is_won = self.exploration.rooms[self.room].is_cleared;
        if let Some(rules) = sim.content.rules.score.play.filter(|_| is_a_fight && !is_won) {
            let fight = self.fight.get_or_insert_with(|| FightScore::begin(self.score, sim, &rules));
            fight.watch(sim, &rules);
            if fight.grade.is_some() {
                self.score = fight.card;
            }
        }
    }

    /// Records a room's progress, and schedules leaving it once a body has reached a door or all have fallen.
    pub fn watch_room(&mut self, sim: &RoomSim) {
        self.score_fight(sim);
        let exploration = &mut self.exploration.rooms[self.room];
        exploration.opened = sim.opened;
        exploration.is_cleared = sim.are_doors_open();
        for pickup in sim.room.pickups.iter().filter(|pickup| sim.opened.contains(pickup.tile)) {
            if let PickupKind::Key(key, _) = pickup.gift {
                self.exploration.keys[key] = true;
            }
        }
        let rules = sim.content.rules.travel;
        // After a dash all three are at the door already.
        let soonest = sim.now + if sim.dash.is_some() { rules.leave_side_view } else { rules.leave_room };
        self.retrace = self.retrace.filter(|_| sim.dash.is_some());
        match (sim.outcome, sim.door_reached()) {
            (Some((Outcome::Lost, _)), _) => self.fall(sim.now, &sim.content.rules.falls),
            (Some(won), _) if self.is_practice => self.outcome = Some(won),
            (Some((_, won_at)), _)
                if let Some(arena) = self.world.finale().filter(|_| self.room == self.world.exit) =>
            {
                let is_over = sim.now >= won_at + arena.ending_delay.ticks();
                self.outcome = self.outcome.or(is_over.then_some((Outcome::Won, sim.now)));
            }
            (_, Some(Door::EXIT)) => _ = self.outcome.get_or_insert((Outcome::Won, sim.now)),
            (_, Some(_)) if self.retrace.is_some() => self.depart_retracing(soonest),
            (_, Some(door)) => {
                let by = self.world.rooms[self.room].links.get(door.0).copied();
                let is_back = by.is_some_and(|link| {
                    self.exploration.walked_from[link].is_some_and(|from| from != self.room)
                });
                self.depart(if is_back { TravelKind::Back } else { TravelKind::Onward }, by, soonest);
            }
            _ => {}
        }
    }

    /// Acts on any scouting that `party` has just done.
    pub fn apply_scouting(&mut self, party: &mut Party) {
        if std::mem::take(&mut party.has_scouted) {
            let around = match self.at {
                Place::Room(room) => room,
                Place::Hallway(link) => self.world.links[link].other_end(self.room),
            };
            self.exploration.scout(&self.world, around);
        }
    }

    fn fall(&mut self, now: Ticks, rules: &PartyWipeRules) {
        let is_at_a_boss = self.world_room().is_some_and(|room| room.role == RoomRole::Boss);
        let outcome = if self.is_practice {
            PartyWipeOutcome::Lose
        } else if self.world.is_expedition {
            rules.on_expedition
        } else if self.world.is_campaign() && is_at_a_boss {
            rules.at_campaign_boss
        } else {
            rules.elsewhere
        };
        match outcome {
            PartyWipeOutcome::Lose => _ = self.outcome.get_or_insert((Outcome::Lost, now)),
            PartyWipeOutcome::Retry => self.depart(TravelKind::Again, None, now + rules.retry_delay.ticks()),
            PartyWipeOutcome::Wake => self.depart(TravelKind::Waking, None, now + rules.wake_delay.ticks()),
        }
    }

    pub(super) fn depart(&mut self, way: TravelKind, by: Option<LinkId>, soonest: Ticks) {
        let bar = Beats::BAR.ticks().0;
        let at = Ticks((soonest.0 + bar - 1).div_euclid(bar) * bar);
        self.departure.get_or_insert(PlaceChange { way, by, at });
    }

    /// Goes to another place, from the side view's `march` or from a room.
    pub fn travel(&mut self, transition: PlaceChange, march: Option<&March>, party: &mut Party) {
        let has_fallen = transition.way == TravelKind::Waking;
        self.last_run = march.filter(|march| !march.is_safe() && !has_fallen).map(|march| march.tally);
        if self.last_run.is_some_and(|run| run.is_clean(&party.content.rules.hallway)) {
            self.clean_runs += 1;
            self.score.hallway_levels +=
                party.content.rules.score.play.map_or(0, |_| party.groove.level() as u32);
        }
        self.fight = None;
        match (self.retrace, march.filter(|_| self.world_room().is_none())) {
            (Some(retrace), _) => self.cross_retraced(retrace, party),
            (None, Some(march)) => self.segments += march.tally.segments,
            (None, None) => {
                self.segments += 1;
                party.cross_segment();
                if let Some(link) = transition.by {
                    self.take_link(link, party);
                }
            }
        }
        self.falls += u32::from(has_fallen);
        self.go(transition);
        self.retrace = None;
        if has_fallen {
            party.wake();
        }
        party.is_forewarned = match self.at {
            Place::Room(room) => self.exploration.rooms[room].is_scouted,
            Place::Hallway(link) => {
                self.exploration.rooms[self.world.links[link].other_end(self.room)].is_scouted
            }
        };
        party.boons_due += self.boons_earned(&party.content.rules.boons);
        if self.is_first_visit && self.world.rooms[self.room].role == RoomRole::Boss {
            let dread = party.content.rules.stress.dread;
            for body in Body::ALL {
                party.on(body).add_stress(dread);
            }
        }
        // They scout only on a first visit, or walking to and fro would always succeed in the end.
        if self.is_first_visit && self.room != self.world.exit {
            party.try_scouting();
        }
    }

    /// Boons are due on first reaching a camp, and more after an episode's boss.
    fn boons_earned(&self, rules: &BoonRules) -> i32 {
        let camp = self.world_room().filter(|world_room| {
            self.is_first_visit
                && world_room.role == RoomRole::Camp
                && world_room.region >= rules.first_region
        });
        camp.map_or(0, |camp| {
            rules.per_camp
                + rules.after_episode
                    * i32::from(self.world.is_campaign() && camp.region > 0 && camp.region % 2 == 0)
        })
    }

    /// Returns the place that a transition leads to from here.
    pub fn place_after(&self, PlaceChange { way, by, .. }: PlaceChange) -> Place {
        if let Some(retrace) = self.retrace {
            return Place::Room(retrace.to);
        }
        let Some(id) = by else {
            return Place::Room(if matches!(way, TravelKind::Waking | TravelKind::Travelling) {
                self.camp
            } else {
                self.room
            });
        };
        let link = &self.world.links[id];
        let left_end = self.exploration.walked_from[id].unwrap_or(self.room);
        match self.at {
            Place::Room(_) if link.hallway.is_some() => Place::Hallway(id),
            Place::Room(room) => Place::Room(link.other_end(room)),
            Place::Hallway(_) if way == TravelKind::Back => Place::Room(left_end),
            Place::Hallway(_) => Place::Room(link.other_end(left_end)),
        }
    }

    pub(super) fn go(&mut self, PlaceChange { way, by, at }: PlaceChange) {
        let world = self.world.clone();
        self.exploration.rooms[self.room].is_cleared |= way != TravelKind::Waking;
        if way == TravelKind::Travelling {
            self.close_garden();
        }
        self.departure = None;
        self.arrival = PlaceChange { way, by, at };
        self.is_in_a_new_region = false;
        self.is_first_visit = false;
        match self.place_after(self.arrival) {
            place @ Place::Hallway(link) => {
                // The direction in which they left a camp does not decide the hallway's direction.
                let is_back = self.exploration.walked_from[link].is_some_and(|from| from != self.room);
                self.at = place;
                self.arrival.way = if is_back { TravelKind::Back } else { TravelKind::Onward };
                return;
            }
            Place::Room(room) => {
                if let Some(link) = by {
                    self.exploration.walked_from[link].get_or_insert(self.room);
                }
                self.room = room;
            }
        }
        self.at = Place::Room(self.room);
        self.guide = self.way_onward().first().copied();
        let world_room = &world.rooms[self.room];
        // They must not wake above a drop that has no way back.
        if by.is_some_and(|link| world.links[link].has_no_return) {
            self.camp = self.room;
        }
        if world_room.role.is_side_view() {
            self.camp = self.room;
            let is_from_the_left = self.room != world.start && by == world_room.links.first().copied();
            self.arrival.way = by.map_or(TravelKind::Waking, |_| {
                if is_from_the_left { TravelKind::Onward } else { TravelKind::Back }
            });
        }
        let mut known =
            world.rooms.iter().zip(&self.exploration.rooms).filter(|(_, exploration)| exploration.is_visited);
        self.is_in_a_new_region = known.all(|(room, _)| room.region != world_room.region);
        self.is_first_visit = !std::mem::replace(&mut self.exploration.rooms[self.room].is_visited, true);
    }
}
