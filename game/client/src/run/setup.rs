//! What is to be played, and how a session of it begins.

use std::sync::Arc;

use hecatia_data::GameData;
use hecatia_sim::content::Content;
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::party::Party;
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::Session;
use hecatia_sim::units::{Beats, Micros};
use hecatia_sim::world::{Room, RoomId, World};

#[derive(Clone, Debug)]
pub enum GameMode {
    /// One room by itself.
    Room(Box<Room>),
    World(Arc<World>),
    /// One place of a world by itself.
    Practice {
        world: Arc<World>,
        place: Place,
        upgrades: i32,
    },
    /// One spell card of the boss in `room`, by her phase from 0.
    Card {
        world: Arc<World>,
        room: RoomId,
        phase: usize,
        upgrades: i32,
    },
}

/// Everything that is needed to start a run again.
#[derive(Clone, Debug)]
pub struct RunSetup {
    /// The rules that `mode` was made with.
    pub content: Arc<Content>,
    pub mode: GameMode,
    pub grid: BeatGrid,
    pub seed: u64,
}

impl RunSetup {
    pub fn new(data: &GameData, mode: GameMode, grid: BeatGrid, seed: u64) -> Self {
        Self { content: data.content.clone(), mode, grid, seed }
    }

    /// Changes what is played. A world brings its own seed.
    pub fn set_mode(&mut self, mode: GameMode, content: Arc<Content>) {
        if let GameMode::World(world) | GameMode::Practice { world, .. } | GameMode::Card { world, .. } =
            &mode
        {
            self.seed = world.seed;
        }
        self.mode = mode;
        self.content = content;
    }

    /// Begins a session at `now`. Each attempt rolls different dice.
    pub fn begin(&self, now: Micros, attempt: u64) -> Session {
        let content = self.content.clone();
        let grid = self.grid;
        let seed = self.seed.wrapping_add(attempt);
        match &self.mode {
            GameMode::Room(room) => Session::in_room(content, Room::clone(room), seed, grid, now),
            GameMode::World(world) => {
                Session::on_journey(content, Journey::new(world.clone(), seed, grid.tick_at(now)), grid, now)
            }
            GameMode::Practice { world, place, upgrades } => {
                self.practise(world, (*place, None), *upgrades, now, seed)
            }
            GameMode::Card { world, room, phase, upgrades } => {
                self.practise(world, (Place::Room(*room), Some(*phase)), *upgrades, now, seed)
            }
        }
    }

    fn practise(
        &self,
        world: &Arc<World>,
        (place, phase): (Place, Option<usize>),
        upgrades: i32,
        now: Micros,
        seed: u64,
    ) -> Session {
        // The place begins on a bar line, as it would on a journey.
        let grid = self.grid;
        let beat = grid.tick_at(now).beat();
        let start = grid.time_of((beat - Beats(beat.within_bar())).ticks());
        let mut journey = Journey::new(world.clone(), seed, grid.tick_at(start));
        journey.jump_to(place);
        journey.is_practice = true;
        journey.practised_phase = phase;
        let mut party = Party::setting_out(&self.content, seed, world.variant);
        for member in &mut party.members.0 {
            member.upgrades = upgrades;
        }
        let mut session = Session::with_party(party, journey, grid, start);
        session.rejoin(now);
        session
    }
}
