//! The real game played by a script, with no window or sound: for pictures and benchmarks.

use std::sync::Arc;

use hecatia_assets::{SWARM_ROOM, TEMPLE_KEYS, TEMPLE_ROOM};
use hecatia_engine::draw::{Atlas, Batch, Canvas};
use hecatia_engine::gpu::{FrameStats, Renderer};
use hecatia_engine::input::{Button, EventKind, Key};

use crate::Error;
use crate::record::Keys;
use crate::screens::{Game, GameMode, Setup};
use crate::storage;
use crate::views::{self, Presenter};
use hecatia_sim::journey::{Journey, Place};
use hecatia_sim::rhythm::BeatGrid;
use hecatia_sim::session::{ActivePlace, Session};
use hecatia_sim::units::{Beats, Body, Micros, Ticks};
use hecatia_sim::world::{Room, RoomId, World};
use hecatia_worldgen::{WorldParams, WorldSize};

const FRAME: Micros = Micros(16_667);

/// A game that plays itself, a sixtieth of a second at a time. Public only for `hecatia-bench`.
pub struct Demo {
    pub game: Game,
    keys: Keys,
    pub presenter: Presenter,
    /// It plays in place of the keys.
    pub bot: Option<Box<dyn Driver>>,
}

/// Plays a game in a person's place.
pub trait Driver: Send {
    /// Presses what is due, and brings `game` to `now`.
    fn play_until(&mut self, now: Micros, game: &mut Game);
}

impl Demo {
    /// A room of many stones, once it has filled with fairies.
    pub fn busy_room() -> Result<Self, Error> {
        let setup = Self::setup(storage::builtin_room(SWARM_ROOM)?, 0)?;
        let mut demo = Self::new(Game::in_room(setup, Micros(0)), Keys::default())?;
        demo.play_for(Beats(28))?;
        Ok(demo)
    }

    /// Generates an expedition of any size, and says how many links it has.
    pub fn generate_world(seed: u64, rooms: usize) -> Result<usize, Error> {
        Ok(storage::world(WorldParams { seed, size: WorldSize::Rooms(rooms), ..WorldParams::default() })?
            .links
            .len())
    }

    /// What its batches draw from.
    pub fn atlas(&self) -> &Atlas {
        &self.presenter.atlas
    }

    /// The screen that the game draws on.
    pub fn canvas() -> Canvas {
        views::canvas()
    }

    /// Plays a frame. Bodies that have all fallen get up and fight on, so that it never ends.
    pub fn advance(&mut self) -> Result<(), Error> {
        if let ActivePlace::Room(active) = &mut self.game.session.place
            && active.sim.outcome.take().is_some()
        {
            active.sim.party.wake();
        }
        self.play_frame()
    }

    /// What to draw for the last frame.
    pub fn batches(&self) -> [&Batch; 4] {
        self.presenter.batches()
    }

    pub fn new(game: Game, keys: Keys) -> Result<Self, Error> {
        let mut presenter = Presenter::new(&game)?;
        presenter.update(&game)?;
        Ok(Self { game, keys, presenter, bot: None })
    }

    pub fn setup(room: Room, seed: u64) -> Result<Setup, Error> {
        Setup::new(GameMode::Room(room.into()), BeatGrid::USUAL, seed)
    }

    /// The first room, and keys that clear it with seed 0.
    pub fn temple(seed: u64) -> Result<(Setup, Keys), Error> {
        Ok((
            Self::setup(storage::builtin_room(TEMPLE_ROOM)?, seed)?,
            storage::builtin(TEMPLE_KEYS, Keys::parse)?,
        ))
    }

    /// A game that walks into `place` at beat 0, and keys that play its cues.
    pub fn arriving(world: &Arc<World>, place: Place) -> Result<(Game, Keys), Error> {
        let game = Self::game_in(world, |journey| journey.skip_to(place))?;
        let keys = Self::perform(&game.session);
        Ok((game, keys))
    }

    /// One that is shown each room of `world` in turn, by [`Self::visit`].
    pub fn touring(world: &Arc<World>) -> Result<Self, Error> {
        Self::new(Self::game_in(world, |_| ())?, Keys::default())
    }

    /// Shows `room` as it is first found, but lit.
    pub fn visit(&mut self, world: &Arc<World>, room: RoomId) -> Result<(), Error> {
        self.game.session = Self::game_in(world, |journey| journey.jump_to(Place::Room(room)))?.session;
        self.game.attempt += 1;
        if let ActivePlace::Room(active) = &mut self.game.session.place {
            active.sim.room.is_dark = false;
        }
        self.presenter.update(&self.game)
    }

    fn game_in(world: &Arc<World>, go: impl FnOnce(&mut Journey)) -> Result<Game, Error> {
        let setup = Setup::new(GameMode::World(world.clone()), BeatGrid::USUAL, world.seed)?;
        let (mut game, mut journey) =
            (Game::in_room(setup, Micros(0)), Journey::new(world.clone(), world.seed, Ticks(0)));
        go(&mut journey);
        game.session = Session::on_journey(game.session.content.clone(), journey, BeatGrid::USUAL, Micros(0));
        game.skip_story();
        Ok(game)
    }

    /// The usual keys for every cue of a march that has not yet halted, each on its beat.
    pub fn perform(session: &Session) -> Keys {
        let Some(march) = session.march() else { return Keys::default() };
        let mut events = Vec::new();
        for step in march.step..march.course.steps() {
            let beat = (march.beat + session.lag + Beats((step - march.step).into())).ticks();
            let cued = Body::ALL.into_iter().filter_map(|body| Some((body, march.note(step, body)?.dodge)));
            let keys = cued.flat_map(|(body, dodge)| {
                [
                    [Key::KeyZ, Key::KeyX, Key::KeyC][body as usize],
                    [Key::ArrowUp, Key::ArrowDown][dodge as usize],
                ]
            });
            let (down, up) = (session.grid.time_of(beat), session.grid.time_of(beat + Ticks::QUARTER_BEAT));
            events.extend(keys.clone().map(|key| (down, EventKind::Pressed(Button::Key(key)))));
            events.extend(keys.map(|key| (up, EventKind::Released(Button::Key(key)))));
        }
        Keys::from(events)
    }

    pub fn draw(&self, renderer: &mut Renderer) -> Result<FrameStats, Error> {
        Ok(match self.presenter.side_view() {
            Some((stage, overlay)) => renderer.draw_stage(stage, &[overlay])?,
            None => renderer.draw(&self.batches())?,
        })
    }

    pub fn play_for(&mut self, beats: Beats) -> Result<(), Error> {
        let until = self.game.session.now + self.game.session.grid.time_of(beats.ticks());
        self.play_while(|game| game.session.now < until)
    }

    pub fn play_while(&mut self, goes_on: impl Fn(&Game) -> bool) -> Result<(), Error> {
        while goes_on(&self.game) {
            self.play_frame()?;
        }
        Ok(())
    }

    pub fn tap(&mut self, key: Key) -> Result<(), Error> {
        for event in [EventKind::Pressed, EventKind::Released] {
            self.game.handle(self.game.session.now, event(Button::Key(key)));
        }
        self.play_frame()
    }

    fn play_frame(&mut self) -> Result<(), Error> {
        match &mut self.bot {
            Some(bot) => bot.play_until(self.game.session.now + FRAME, &mut self.game),
            None => self.keys.play_until(self.game.session.now + FRAME, &mut self.game),
        }
        self.presenter.update(&self.game)?;
        self.game.clear_events();
        Ok(())
    }
}
