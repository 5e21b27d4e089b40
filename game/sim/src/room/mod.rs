//! What happens in a room, tick by tick. Orders go in and events come out.
//!
//! It is all whole numbers, so a seed and a list of orders give the same game on every machine.

mod accents;
mod arena;
mod aspects;
mod bodies;
mod bombs;
mod cards;
mod charms;
mod dash;
mod doors;
mod event;
mod flight;
mod foes;
mod goals;
mod harm;
mod hazards;
mod lessons;
mod marks;
mod pickups;
mod practice;
mod puzzle;
mod run_rules;

mod shots;
mod stances;
mod stones;
mod strikes;
#[cfg(test)]
mod tests;
mod trinity;

use std::sync::Arc;

pub use arena::ArenaState;
pub use aspects::{AspectEvent, AspectState, CHAIN_LINKS, StrideMap};
pub use bodies::BodyState;
pub use bombs::Bomb;
pub use cards::{CardFight, CardState, Volley};
pub use charms::Field;
pub use dash::Dash;
pub use event::RoomEvent;
pub use foes::{Foe, FoeId, FoeState, Grip, HiddenFoe, SpecialAim};
pub use goals::{
    Chorus, Collapse, Echo, Fleeing, GoalEvent, GoalPlay, GoalState, GoalWarning, Lantern, Moth, Pit, Push,
    Runner, Waves,
};
pub use puzzle::PuzzleState;
pub use run_rules::{FallenCherries, RuleEvent, RuleMark, RunRuleState};
pub use shots::Shot;
pub use stones::Stone;

use crate::content::{Ailment, Content};
use crate::party::Party;
use crate::units::{Body, Dice, RngStream, RuleOptions, Ticks, Tile, TileSet, Trio};
use crate::world::Room;
use charms::CharmState;
use harm::Threat;
use lessons::RhythmLessons;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

#[derive(Debug)]
pub struct RoomSim {
    pub content: Arc<Content>,
    pub room: Room,
    pub arena: ArenaState,
    pub party: Party,
    pub now: Ticks,
    pub bodies: Trio<BodyState>,
    pub foes: Vec<Foe>,
    /// The foes in traps.
    pub hidden_foes: Vec<HiddenFoe>,
    /// The fight with a boss who has spell cards.
    pub cards: Option<CardFight>,
    pub puzzle_state: PuzzleState,
    pub stones: Vec<Stone>,
    pub goal: GoalPlay,
    pub run_rules: RunRuleState,
    pub aspect_state: AspectState,
    pub shots: Vec<Shot>,
    /// The chests that are open, and the pickups that have been taken.
    pub opened: TileSet,
    /// Whether stones in other rooms keep its seals shut.
    pub is_sealed: bool,
    /// The patches of floor that charms have left.
    pub fields: Vec<Field>,
    /// A bomb that goes off on the next tick.
    pub fuse: Option<Bomb>,
    /// The dash that the bodies are making. They do not obey during one.
    pub dash: Option<Dash>,
    /// How the room ended, and when.
    pub outcome: Option<(Outcome, Ticks)>,
    /// The events since the client last cleared them.
    pub events: Vec<RoomEvent>,
    options: RuleOptions,
    /// The wounds at which a boss gives up, when one phase of hers is being practised.
    gives_up_at: Option<i32>,
    /// The supplies that have been reported as not fitting in the pack.
    left_behind: TileSet,
    threats: Vec<Threat>,
    /// The beat from which the hazards' loops are counted.
    hazards_begin: crate::units::Beats,
    lessons: RhythmLessons,
    dice: Dice,
    foes_added: u32,
    /// How many strikes have done harm, by which a shot knows whether it has.
    hits: u64,
    /// The strokes in a row that began on the beat, under rules that have a streak.
    streak: u32,
    stroked_at: Ticks,
    charm_state: CharmState,
}

impl RoomSim {
    pub fn new(party: Party, room: Room, seed: u64, now: Ticks) -> Self {
        let content = party.content.clone();
        // Any of them may split.
        let most_foes = content.rules.quirks.splits.max(2)
            * (room.planted.len() + room.stones.len() * content.cast.stone.most_alive as usize);
        let starts = room.starts.unwrap_or_default();
        let mut sim = Self {
            hidden_foes: Vec::new(),
            cards: None,
            puzzle_state: PuzzleState::default(),
            bodies: Trio::from_fn(|body| BodyState::new(starts[body], now)),
            foes: Vec::with_capacity(most_foes),
            stones: Stone::place_all(&room, &content, now.beat()),
            goal: GoalPlay::default(),
            run_rules: RunRuleState::default(),
            aspect_state: AspectState::default(),
            shots: Vec::with_capacity(Shot::MOST_FROM_CHARMS + 48 + most_foes * 4),
            threats: Vec::with_capacity(16),
            hazards_begin: Self::first_hazard_beat(now.beat(), content.rules.foes.first_warning),
            events: Vec::with_capacity(2048),
            dice: Dice::new(seed, RngStream::Foes),
            opened: TileSet::default(),
            is_sealed: false,
            arena: ArenaState::default(),
            streak: 0,
            fields: Vec::with_capacity(Field::MOST),
            charm_state: CharmState::default(),
            options: RuleOptions::default(),
            fuse: None,
            gives_up_at: None,
            dash: None,
            left_behind: TileSet::default(),
            outcome: None,
            foes_added: 0,
            lessons: RhythmLessons::default(),
            hits: 0,
            stroked_at: now,
            now,
            content,
            party,
            room,
        };
        sim.plant_foes();
        sim.begin_goal();
        sim.begin_run_rules();
        sim.begin_aspect();
        sim.take_stances();
        sim.scale_boss();
        if sim.room.puzzle.is_some() {
            sim.give_second_wind();
        }
        sim
    }

    /// Plays one tick. Conditions are frozen in a puzzle, and once the room is won or lost.
    pub fn tick(&mut self) {
        self.take_strides();
        self.now = self.now + Ticks(1);
        let is_on_the_beat = self.now.within_beat() == Ticks(0);
        self.take_stances();
        if let Some(bomb) = self.fuse.take() {
            self.explode(bomb);
        }
        self.move_shots();
        if is_on_the_beat {
            self.revive_fallen();
            self.work_arena();
        }
        self.run_dash();
        self.gather_supplies();
        if self.outcome.is_some() {
            return;
        }
        self.watch_warnings();
        if is_on_the_beat && self.room.puzzle.is_none() {
            for body in Body::ALL {
                self.party.on(body).pass_beat();
            }
            self.raise_stones();
            self.hatch_stones();
            self.spring_traps();
            self.work_hazards();
            self.work_run_rules();
            self.steer_foes();
        }
        self.move_chargers();
        self.work_aspect();
        self.fire_bodies();
        self.land_threats();
        self.work_charms();
        self.work_goal();
        self.take_cherries();
        self.hold_phases();
        self.play_cards();
        self.work_puzzle();
        self.end_practised_phase();
        self.follow_lessons();
        self.notice_defeat();
        self.judge();
    }

    /// Whether the room is still being fought. A puzzle is no fight.
    pub fn is_fighting(&self) -> bool {
        self.outcome.is_none() && self.room.puzzle.is_none()
    }

    pub fn stones_left(&self) -> usize {
        self.stones.iter().filter(|stone| stone.is_whole()).count()
    }

    /// Ends the room if it is won or lost. A room with no stones and no mini boss is for practice, and cannot be won.
    fn judge(&mut self) {
        let outcome =
            if self.room.is_a_fight(&self.content) && self.stones_left() == 0 && self.mini_boss().is_none() {
                Outcome::Won
            } else if self.party.has_fallen() {
                Outcome::Lost
            } else {
                return;
            };
        self.outcome = Some((outcome, self.now));
        self.shots.clear();
        self.fields.clear();
        for foe in &mut self.foes {
            foe.interrupt(self.now, &self.content.rules.foes);
        }
        if outcome == Outcome::Won {
            while let Some(foe) = self.foes.pop() {
                self.dismiss(&foe);
            }
            for hidden in &mut self.hidden_foes {
                hidden.is_gone = true;
            }
            self.give_second_wind();
            self.work_puzzle();
        }
        self.end_goal();
        self.end_run_rules();
        self.events.push(RoomEvent::Ended(outcome));
    }

    /// Raises the fallen, and cures stun and darkness.
    fn give_second_wind(&mut self) {
        for body in Body::ALL {
            let amount =
                if self.party.is_standing(body) { 0 } else { self.content.rules.revival.second_wind };
            let mut her = self.party.on(body);
            her.heal(amount);
            for ailment in [Ailment::Stun, Ailment::Darkness] {
                her.cure(ailment);
            }
        }
    }

    fn body_at(&self, tile: Tile) -> Option<Body> {
        Body::ALL.into_iter().find(|&body| self.bodies[body].spot().overlaps(tile))
    }

    /// Whether a wall, a prop, a chest or a stone is there.
    fn is_solid(&self, tile: Tile) -> bool {
        self.room.ground(tile).is_solid()
            || self.room.chests.contains(&tile)
            || self.stones.iter().any(|stone| stone.tile == tile && stone.is_whole())
    }

    /// Whether a foe could move to `tile`.
    fn is_vacant(&self, tile: Tile) -> bool {
        !self.is_solid(tile)
            && !self.room.ground(tile).is_a_pen()
            && self.body_at(tile).is_none()
            && self.foes.iter().all(|foe| !foe.covers(tile))
    }
}
